"""Finding an answer, where `prove` only confirms one."""

from collections.abc import Iterable
from typing import Any

import sympy as sp

from .expressions import Expression, lift, mapped
from .integrals import work_out
from .limits import shallow
from .normal_form import NormalForm
from .proof import read_hypotheses
from .reading import refuse_misreadings
from .tree import occurs
from .writing import written, written_scalar


@shallow()
def expand(expression: Any, given: Iterable[tuple[Any, Any]] = ()) -> Expression:
    """Return an expression multiplied out, with its sums and expectations worked out.

    This is the normal form that `prove` compares. ``given`` lists hypotheses, as it does there.

    >>> from discnotes.symbolic import dimension, dot, vector
    >>> x, mu = (vector(name, dimension("d")) for name in ("x", "mu"))
    >>> expand(dot(x - mu, x - mu))
    dot(mu, mu) - 2*dot(mu, x) + dot(x, x)
    """
    hypotheses = read_hypotheses(given)
    sides = sum(hypotheses, ())
    refuse_misreadings((lift(expression), *sides), sides, [(lift(expression),), *hypotheses])
    e = work_out(lift(expression))
    explicit = occurs("array", e)
    normal = NormalForm(entrywise=explicit)
    normal.suppose_all([(work_out(left), work_out(right)) for left, right in hypotheses])

    if explicit and not e.is_scalar and e.has_fixed_shape:
        entries = (written_scalar(_spread(c), normal.meanings) for c in normal.entries(e))
        return Expression("array", tuple(entries), e.shape)
    form = normal.remainder(normal.form(e), e.shape)
    arrange = _spread if e.is_scalar else sp.factor
    return _unmarked(written({w: arrange(c) for w, c in form.items()}, e.shape, normal.meanings))


def _spread(c: sp.Expr) -> sp.Expr:
    """Give each term of the numerator its own denominator, unless that is a sum."""
    top, bottom = c.as_numer_denom()
    if bottom.has(sp.Add):
        return top / sp.factor(bottom)
    return sp.Add(*(term / bottom for term in sp.Add.make_args(top)))


def _unmarked(e: Expression) -> Expression:
    """Drop the mark `invertible` wherever the inverse is known to exist without it."""
    e = mapped(_unmarked, e)
    return e.parts[0] if e.op == "invertible" and NormalForm().is_definite(e.parts[0]) else e
