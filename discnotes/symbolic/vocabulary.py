"""The symbols and operations that statements are written in."""

import re
from contextlib import suppress
from hashlib import sha1
from typing import Any

import sympy as sp

from .calculus import unfold
from .counterexamples import find_counterexample
from .cubature import degree
from .errors import NotProved
from .expressions import Expression, build, equation, index_like, joined, lift, size, substitute
from .indices import names_of, rename, size_of
from .integrals import work_out
from .limits import HIGHEST_MOMENT, refuse_beyond
from .names import checked, subscripts_among, with_slots
from .normal_form import NormalForm
from .reading import refuse_clashing_indices, refuse_namesakes
from .signs import Signs
from .tree import SCALAR, Shape, Size, occurs


def dimension(name: str, over: Any = ()) -> Expression:
    """Return a symbol for any positive integer, to be used as a size or as a scalar.

    With ``over``, there is one for each value of an `index`.

    >>> d = dimension("d")
    >>> vector("x", d).shape
    (d, 1)
    """
    if _indices(over):
        return _symbol(name, ("invertible", "semidefinite", "size"), SCALAR, over)
    return lift(Size(name, integer=True, positive=True))


def index(name: str, n: Any, fixed: bool = False) -> Expression:
    """Return an index that runs from 1 to n, which is a `dimension` or an integer.

    A claim or a hypothesis holds for all values of a free index. A ``fixed`` index is instead one
    particular value, the same throughout a proof, such as the last root that is kept.

    >>> i = index("i", dimension("K"))
    >>> j = index("j", dimension("n", over=i))
    >>> vector("x", dimension("d"), over=(i, j))
    x_ij
    """
    if not re.fullmatch(r"[^\W\d_]+'*", checked(name)):
        raise NotProved(f"An index is named by a letter, not {name!r}")
    last = lift(n) if lift(n).is_size else lift(size(n))
    if last.free and (fixed or name in names_of(last.free)):
        raise NotProved(f"An index that runs to {last} cannot be fixed, or share its subscript")
    return Expression("index", (name, last, bool(fixed)))


def _indices(over: Any) -> list[Expression]:
    indices = list(map(lift, over if isinstance(over, tuple | list) else [over]))
    if any(i.op != "index" or i.is_numeral for i in indices) or len(names_of(indices)) < len(
        indices
    ):
        raise NotProved(f"over takes an index, or several different ones, not {over}")
    if missing := [k for i in indices for k in i.free if k not in indices]:
        raise NotProved(f"over must list {missing[0]} too, since it decides the range of another")
    return sorted(indices, key=lambda i: len(i.free))


def _labelled(
    op: str, name: str, about: Any, shape: Shape, indices: list[Expression]
) -> Expression:
    """Return a symbol, name or normal vector, with a stamp that renaming its indices will keep."""
    by_name = {i.parts[0]: i for i in indices}
    label, order = with_slots(checked(name), list(by_name))
    subscripts = [by_name[letter] for letter in order]
    blank: dict[Expression, Expression] = {}
    for i in indices:
        blank[i] = i.having(f"#{subscripts.index(i)}", rename(size_of(i), blank), False)
    essence = rename(Expression("family", (about, *subscripts)), blank)
    stamp = sha1(essence.key.encode()).hexdigest()[:12] if indices else ""
    return Expression(op, (label, about, stamp, *subscripts), shape)


def _symbol(name: str, facts: tuple[str, ...], shape: Shape, over: Any) -> Expression:
    return _labelled("symbol", name, facts, shape, _indices(over))


def scalar(name: str, positive: bool = False, over: Any = ()) -> Expression:
    """Return a symbol for any real number, or any positive one. ``over`` gives it indices.

    >>> sigma = scalar("sigma", positive=True)
    >>> sigma**2 / sigma
    sigma**2/sigma
    """
    if _indices(over):
        return _symbol(name, ("invertible", "semidefinite") * bool(positive), SCALAR, over)
    return lift(sp.Symbol(name, positive=True) if positive else sp.Symbol(name, real=True))


def vector(name: str, d: Any, over: Any = ()) -> Expression:
    """Return a symbol for any real column of d entries; d is a `dimension` or an integer.

    With ``over``, an `index` or a tuple of them, it is a family with a member for each value.

    >>> vector("x", 2) - vector("mu_1", 2)
    x - mu_1
    """
    return _symbol(name, (), (size(d), 1), over)


def matrix(
    name: str,
    d: Any,
    symmetric: bool = False,
    positive_definite: bool = False,
    *,
    positive_semidefinite: bool = False,
    invertible: bool = False,
    columns: Any = None,
    over: Any = (),
) -> Expression:
    """Return a symbol for any real matrix of d rows, square unless ``columns`` says otherwise.

    Positive semidefinite implies symmetric. Positive definite also implies invertible.
    ``over`` gives it indices.

    >>> matrix("A", dimension("d"), columns=dimension("r")).T.shape
    (r, d)
    """
    semidefinite = positive_definite or positive_semidefinite
    flags = {
        "invertible": invertible or positive_definite,
        "semidefinite": semidefinite,
        "symmetric": symmetric or semidefinite,
    }
    facts = tuple(fact for fact, holds in flags.items() if holds)
    shape = size(d), size(d if columns is None else columns)
    if facts and shape[0] != shape[1]:
        raise NotProved(f"{name} is not square, so it cannot be {facts[0]}")
    return _symbol(name, facts, shape, over)


def normal(name: str, mean: Any, covariance: Any, over: Any = ()) -> Expression:
    """Return a normal vector or scalar, independent of every other name and every other member.

    The covariance must be seen to be semidefinite. A mean of 0 has any size.

    >>> d = dimension("d")
    >>> normal("X", vector("mu", d), matrix("Sigma", d, positive_definite=True))
    X ~ N(mu, Sigma)
    """
    covariance, indices = lift(covariance), _indices(over)
    n = covariance.shape[0]
    mean, _ = equation(mean, Expression("zero", (), (n, 1)))
    law = Expression("law", (mean, covariance))
    if law.is_random or any(i not in indices for i in law.running):
        raise NotProved(f"The law of {name} cannot be random, or have an index that is not in over")
    signs = Signs(NormalForm(), by_algebra=True)
    if covariance.shape != (n, n) or not signs.is_definite(work_out(covariance)):
        raise NotProved(f"{covariance} is not known to be semidefinite, as a covariance must be")
    return _labelled("normal", name, law, (n, 1), indices)


def total(e: Any, over: Any, *more: Any) -> Expression:
    """Return the sum of e over an index. ``total(e, j, i)`` sums over j and then over i.

    For part of a range, give a comparison with another index of that range: ``total(e, s < r)``.

    >>> i = index("i", dimension("K"))
    >>> total(scalar("P", over=i) * vector("mu", 2, over=i), i)
    total(P_i*mu_i, i)
    """
    e, over = lift(e), lift(over)
    partial = over.op in ("<", "<=", ">", ">=")
    i = over.parts[0] if partial else over
    if i.op != "index" or i.parts[2] or partial and over.parts[1] == i:
        raise NotProved(
            f"A total is over an index that is not fixed, or part of its range, not {over}"
        )
    for k in (k for k in e.free if k != i):
        if i in k.free:
            raise NotProved(f"Sum over {k} before {i}, since it runs to {size_of(k)}")
        if k.parts[0] == i.parts[0]:
            raise NotProved(f"In {e}, the index {k} runs to {size_of(k)}, and not to {size_of(i)}")
    result = build("total", e, i, *[over] * partial)
    return total(result, *more) if more else result


def delta(i: Any, k: Any) -> Expression:
    """Return Kronecker's delta, which is 1 if two indices of one range are equal, and otherwise 0.

    >>> r, s = (index(name, dimension("d")) for name in "rs")
    >>> delta(r, s)
    delta(r, s)
    """
    i, k = lift(i), lift(k)
    if "index" not in (i.op, k.op):
        raise NotProved(f"delta compares two indices, not {i} and {k}")
    if i.op == k.op and size_of(i).family == size_of(k).family:  # rows of two classes
        return build("delta", i, k)
    like = i if i.op == "index" else k
    return build("delta", index_like(like, i), index_like(like, k))


def expect(e: Any) -> Expression:
    """Return the expectation of a polynomial in vectors made by `normal`.

    >>> Z = normal("Z", 0, 1)
    >>> from discnotes.symbolic import expand
    >>> expand(expect(Z**4))
    3
    """
    refuse_beyond(degree(unfold(lift(e))), HIGHEST_MOMENT, "normal factors in one term")
    return build("expect", e)


def blocks(rows: Any) -> Expression:
    """Return a matrix made of blocks, given as a list of rows. A flat list is stacked in a column.

    >>> x, y = vector("x", dimension("p")), vector("y", dimension("q"))
    >>> blocks([x, y]).shape
    (p + q, 1)
    """
    rows = [list(map(lift, row if isinstance(row, list | tuple) else [row])) for row in rows]
    if not rows or not rows[0] or len({*map(len, rows)}) > 1:
        raise NotProved("blocks takes a list of rows, each with the same number of blocks")

    def shaped(block: Expression, row: list[Expression], column: Any) -> Expression:
        """A bare 0 takes its height and width from its neighbours."""
        shape = [
            next((b.shape[k] for b in line if b != lift(0)), 1)
            for k, line in enumerate((row, column))
        ]
        return Expression("zero", (), (shape[0], shape[1])) if block == lift(0) else block

    columns = list(zip(*rows, strict=True))
    return joined([[shaped(b, row, columns[k]) for k, b in enumerate(row)] for row in rows])


def dot(u: Any, v: Any) -> Expression:
    """Return the scalar uᵀv. ``dot(x, x)`` is set as ‖x‖²; write ``x.T * x`` to see xᵀx.

    >>> x, S = vector("x", 3), matrix("Sigma", 3)
    >>> dot(x, S * x)
    dot(x, Sigma*x)
    """
    return build("dot", u, v)


def inv(S: Any) -> Expression:
    """Return S⁻¹, or raise `NotProved` unless S is known to be invertible.

    Known are: symbols declared so, their products and positive multiples, a positive definite
    matrix plus semidefinite ones, and explicit matrices whose determinant does not reduce to zero.
    Any other must be marked `invertible`.

    >>> S = matrix("Sigma", dimension("d"), positive_definite=True)
    >>> inv(2 * S)
    inv(2*Sigma)
    """
    inverse = build("inv", S)
    worked = work_out(inverse)
    explicit = occurs("array", worked)
    # One determinant that is not zero settles an explicit matrix, and is far quicker to find.
    fixed = explicit and worked.has_fixed_shape
    if not (fixed and find_counterexample(det(worked.parts[0]), lift(0), [], range(3))):
        try:
            NormalForm(entrywise=explicit).form(worked)
        except NotProved:
            if not _is_invertible_at_zero(worked):
                raise
    return inverse


def _is_invertible_at_zero(inverse: Expression) -> bool:
    """Σ + tH may be written for the sake of a derivative at t = 0. A proof will check it again."""
    for t in inverse.variables:
        with suppress(NotProved):
            if t.op == "plain" and not t.is_size:
                return bool(NormalForm().form(substitute(inverse, lift(t.parts[0]), lift(0))))
    return False


def invertible(S: Any) -> Expression:
    """Return the matrix S, assumed to be invertible. A proof that uses it shows the assumption.

    >>> i = index("i", dimension("n"))
    >>> x = vector("x", 2, over=i)
    >>> inv(invertible(total(x * x.T, i)))
    inv(total(x_i*x_i.T, i))
    given total(x_i*x_i.T, i) is invertible
    """
    return build("invertible", S)


def det(S: Any) -> Expression:
    """Return the determinant of a square matrix.

    >>> det(matrix("Sigma", dimension("d")))
    det(Sigma)
    """
    return build("det", S)


def trace(S: Any) -> Expression:
    """Return the sum of the diagonal of a square matrix.

    >>> trace(matrix("B", dimension("d")))
    trace(B)
    """
    return build("trace", S)


def define(name: str, expression: Any) -> Expression:
    """Return an expression that prints as its name and proves as its value.

    The free indices of the value become subscripts, where the name does not show them already.

    >>> define("w", vector("mu_1", 2) - vector("mu_2", 2))
    w = mu_1 - mu_2
    """
    e = lift(expression)
    refuse_clashing_indices((e,))
    shown = subscripts_among(checked(name), list(names_of(e.free)))
    indices = [i for i in e.free if i in e.running or i.parts[0] in shown]
    named = _labelled("name", name, e, e.shape, indices)
    refuse_namesakes((named,))  # its display is an equation too, and x = x + 1 would be false
    return named
