"""The symbols and operations that statements are written in."""

from typing import Any

import sympy as sp

from .counterexamples import find_counterexample
from .errors import NotProved
from .expressions import Expression, build, lift, size
from .integrals import work_out
from .names import checked
from .normal_form import NormalForm
from .reading import refuse_namesakes
from .tree import Size


def dimension(name: str) -> Expression:
    """Return a symbol for any positive integer, to be used as a size or as a scalar.

    >>> d = dimension("d")
    >>> vector("x", d).shape
    (d, 1)
    """
    return lift(Size(name, integer=True, positive=True))


def scalar(name: str, positive: bool = False) -> Expression:
    """Return a symbol for any real number, or any positive one.

    >>> sigma = scalar("sigma", positive=True)
    >>> sigma**2 / sigma
    sigma**2/sigma
    """
    return lift(sp.Symbol(name, positive=True) if positive else sp.Symbol(name, real=True))


def vector(name: str, d: Any) -> Expression:
    """Return a symbol for any real column of d entries; d is a `dimension` or an integer.

    >>> vector("x", 2) - vector("mu_1", 2)
    x - mu_1
    """
    return Expression("symbol", (checked(name), ()), (size(d), 1))


def matrix(
    name: str,
    d: Any,
    symmetric: bool = False,
    positive_definite: bool = False,
    *,
    positive_semidefinite: bool = False,
    invertible: bool = False,
    columns: Any = None,
) -> Expression:
    """Return a symbol for any real matrix of d rows, square unless ``columns`` says otherwise.

    Positive semidefinite implies symmetric. Positive definite also implies invertible.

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
    return Expression("symbol", (checked(name), facts), shape)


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

    >>> S = matrix("Sigma", dimension("d"), positive_definite=True)
    >>> inv(2 * S)
    inv(2*Sigma)
    """
    inverse = build("inv", S)
    worked = work_out(inverse)
    explicit = any(e.op == "array" for e in worked.walk())
    # One determinant that is not zero settles an explicit matrix, and is far quicker to find.
    fixed = explicit and isinstance(worked.shape[0], int)
    if not (fixed and find_counterexample(det(worked.parts[0]), lift(0), [], range(3))):
        NormalForm(entrywise=explicit).form(worked)
    return inverse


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

    >>> define("w", vector("mu_1", 2) - vector("mu_2", 2))
    w = mu_1 - mu_2
    """
    named = build("name", expression, label=checked(name))
    refuse_namesakes((named,))  # its display is an equation too, and x = x + 1 would be false
    return named


def to_sympy(expression: Any) -> Any:
    """Return a scalar or an explicit matrix as plain sympy, ready for ``solve`` or ``integrate``.

    >>> t = scalar("t")
    >>> sp.solve(to_sympy(2 * t - 1), to_sympy(t))
    [1/2]
    """
    e = work_out(lift(expression))
    if any(x.op == "symbol" for x in e.walk()) or any(isinstance(n, Size) for n in e.shape):
        raise ValueError(f"{e} has a vector or matrix whose entries are not given")
    entries = NormalForm(entrywise=True).entries(e).applyfunc(sp.factor)
    return entries[0] if e.is_scalar else entries
