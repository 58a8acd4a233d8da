"""Checking a chain of equations, and saying how much was shown."""

import re
import textwrap
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from .expressions import Expression, NotProved, Size, equation, lift
from .normal_form import NormalForm
from .printing import Display, latex

Chain = tuple[Expression, ...]
LARGEST_BY_ENTRIES = 4  # beyond this, the inverse of a matrix of symbols has too many terms


class Proof(Display):
    """What `prove` returns: its ``steps``, the hypotheses ``given``, and the ``mark`` they earned.

    >>> from discnotes.symbolic import prove, scalar
    >>> c = scalar("c")
    >>> prove(c + c, 2 * c).mark
    'proved'
    """

    __repr__ = Display.text
    _repr_latex_ = Display.latex


def prove(
    a: Any,
    b: Any,
    *more: Any,
    given: Iterable[tuple[Any, Any]] = (),
    where: Iterable[Expression] | None = None,
) -> Proof:
    """Establish a = b = …, step by step, and display it. Otherwise raise `NotProved`.

    The steps are scalars, vectors or matrices of one shape; 0 has any shape. ``given`` lists
    hypotheses (left, right), used to rewrite left as right. The definition of a name is shown the
    first time a display uses it; ``where`` lists the names to show instead.

    The result holds under the hypotheses, wherever no denominator is zero.

    >>> from discnotes.symbolic import dimension, dot, matrix, scalar, vector
    >>> d = dimension("d")
    >>> a, B, root = vector("a", d), matrix("B", d, symmetric=True), scalar("lambda")
    >>> prove(dot(a, B * B * a), root**2 * dot(a, a), given=[(B * a, root * a)])
    dot(a, B*B*a) = lambda**2*dot(a, a)
    given B*a = lambda*a
    proved for every d
    """
    steps = equation(a, b, *more)
    hypotheses = tuple(equation(*_pair(pair)) for pair in given)
    names = None if where is None else tuple(map(lift, where))
    if any(name.op != "name" for name in names or ()):
        raise TypeError("where lists names made by define")
    everything = [x for e in sum(hypotheses, steps + (names or ())) for x in e.walk()]
    _refuse_namesakes(everything)

    fixed = {n for e in everything for n in e.shape if isinstance(n, int)} - {1}
    explicit = any(e.op == "array" for e in everything)
    try:
        partial = _check(steps, hypotheses, entrywise=explicit)
    except NotProved:
        if explicit or not fixed or max(fixed) > LARGEST_BY_ENTRIES:
            raise
        partial = _check(steps, hypotheses, entrywise=True)
    return Proof(steps, hypotheses, names, _mark(everything, fixed, partial))


def _pair(pair: Any) -> tuple[Any, Any]:
    if not isinstance(pair, tuple | list) or len(pair) != 2:
        raise TypeError("given is a list of pairs, such as [(B * a, root * W * a)]")
    return pair[0], pair[1]


def _check(steps: Chain, hypotheses: tuple[Chain, ...], entrywise: bool) -> bool:
    """Raise unless each step equals the next. Return whether some value may be undefined."""
    normal = NormalForm(entrywise)
    # Matrix hypotheses go first, since they decide which scalars there are.
    for left, right in sorted(hypotheses, key=lambda pair: pair[0].is_scalar):
        normal.suppose(left, right)
    for left, right in hypotheses:
        normal.difference(left, right)  # one hypothesis may make another divide by zero
    for a, b in pairwise(steps):
        rest = normal.difference(a, b)
        if rest and not _inverts(normal, a, b) and not _inverts(normal, b, a):
            leftover = textwrap.shorten(normal.describe(rest), 200, placeholder=" …")
            raise NotProved(
                f"{a} = {b} was not proved. Left minus right leaves {leftover}", leftover
            )
    return normal.partial


def _inverts(normal: NormalForm, a: Expression, b: Expression) -> bool:
    """Return whether a is S⁻¹ and Sb = I."""
    identity = Expression("identity", (), a.shape)
    return a.op == "inv" and not normal.difference(a.parts[0] * b, identity)


def _refuse_namesakes(everything: list[Expression]) -> None:
    """Two things with one name could make a true statement read as a false one."""
    named = [e for e in everything if e.op in ("symbol", "name", "identity", "plain")]
    named += [lift(s) for e in everything for s in {*e.shape, *e.free_symbols} - {1}]
    meanings: dict[str, Any] = {}
    for e in named:
        meaning = e.op if e.op == "identity" else e
        if meanings.setdefault(re.sub(r"[{}\s]", "", latex(e)), meaning) != meaning:
            raise NotProved(f"Two different things are both called {e}")


def _mark(everything: list[Expression], fixed: set[int], partial: bool) -> str:
    symbols = {s for e in everything for s in (*e.shape, *e.free_symbols)}
    every = " and ".join(sorted(f"${s}$" for s in symbols if isinstance(s, Size)))
    if not fixed and not every and any(e.op == "symbol" for e in everything):
        fixed = {1}
    if every:
        scope = f" for every {every}" + ", other sizes as given" * bool(fixed)
    elif len(fixed) == 1:
        scope = f" for $d = {min(fixed)}$"
    else:
        scope = " for these sizes" * bool(fixed)
    borrowed = any(e.op == "plain" and not e.parts[0].is_Atom for e in everything)
    return f"proved{scope}" + ", wherever defined" * partial + ", using SymPy's calculus" * borrowed
