"""Handing an expression over to plain SymPy."""

import re
from keyword import iskeyword
from typing import Any

import sympy as sp

from .errors import NotProved
from .expansion import expand
from .expressions import Expression, lift
from .indices import size_of
from .integrals import work_out
from .names import SLOT
from .normal_form import NormalForm
from .plain_text import rows_of
from .reading import refuse_namesakes
from .sympy_matrices import Determinant, Entry, Identity, Shaped, Trace


def to_sympy(expression: Any) -> Any:
    """Return an expression as plain sympy, ready for ``solve``, ``integrate`` or ``lambdify``.

    A vector or matrix symbol becomes a ``MatrixSymbol``, so a vector is passed to the result of
    ``lambdify`` as a column. A total becomes a ``Sum``, and an expectation is worked out. Indices
    count from 0, as Python's do, and a family is passed under its name, as a list of its members.

    >>> from discnotes.symbolic import dimension, dot, index, scalar, total, vector
    >>> t = scalar("t")
    >>> sp.solve(to_sympy(2 * t - 1), to_sympy(t))
    [1/2]
    >>> import numpy as np
    >>> x = vector("x", dimension("d"))
    >>> float(sp.lambdify(to_sympy(x), to_sympy(dot(x, x)))(np.array([[3], [4]])))
    25.0
    >>> i = index("i", dimension("K"))
    >>> to_sympy(total(scalar("P", over=i), i))
    Sum(P[i], (i, 0, K - 1))
    """
    e = work_out(lift(expression))
    explicit = not any(part.op in ("symbol", "normal", "index", "expect") for part in e.walk())
    if explicit and e.has_fixed_shape:
        normal = NormalForm(entrywise=True)
        entries = normal.entries(e).applyfunc(sp.factor)
        if not entries.has(*normal.meanings):
            return entries[0] if e.is_scalar else entries

    refuse_namesakes((e,))
    labels = {part.family for part in e.walk() if part.is_variable or part.op == "normal"}
    if len(set(map(_name, labels))) < len(labels):
        raise NotProved(f"Two symbols in {e} would have one name in SymPy. Rename one of them")
    result = _translate(e)
    like = {x.rows: x for x in sp.ordered(result.atoms(sp.MatrixSymbol))}
    return result.xreplace(
        {x: Identity(x.rows, like.get(x.rows)) for x in result.atoms(sp.Identity)}
    )


def _name(e: Any) -> str:
    """Return a name that `lambdify` can give to an argument."""
    if e.op == "plain":
        return str(e.parts[0])
    name = re.sub(r"\W+", "_", e.parts[0].replace(SLOT, "").replace("'", "_prime")).strip("_")
    return name if name.isidentifier() and not iskeyword(name) else f"_{name}"


def _position(index: Expression) -> sp.Expr:
    if index.is_numeral:
        return sp.Integer(index.parts[0]) - 1
    return sp.Symbol(_name(index), integer=True, nonnegative=True)


def _translate(e: Expression) -> Any:
    """Return e as it is written, with a 1 × 1 matrix as a scalar."""
    match e.node:
        case ["plain", value]:
            return value
        case ["symbol" | "normal", *_]:
            return _symbol(e)
        case ["index", *_]:
            return _position(e) + 1
        case ["expect", _]:
            return _translate(expand(e))
        case ["identity" | "zero"] if e.is_scalar:
            return sp.Integer(e.op == "identity")
        case ["identity"]:
            return sp.Identity(e.shape[0])
        case ["zero"]:
            return sp.ZeroMatrix(*e.shape)
        case ["array", *_]:
            entries = sp.ImmutableMatrix([[*map(_translate, row)] for row in rows_of(e)])
            return entries[0] if e.is_scalar else entries
        case ["blocks", *_] if not e.is_scalar:
            return sp.BlockMatrix([[*map(_as_matrix, row)] for row in rows_of(e)])
        case ["total", *_]:
            return _sum(*e.parts)
        case ["dot", a, b]:
            return _translate(a.T * b)
        case ["call", function, *arguments]:
            return function(*map(_translate, arguments))

    a, b = _translate(e.operands[0]), _translate(e.operands[-1] if len(e.operands) > 1 else lift(0))
    of_scalar = e.operands[0].is_scalar
    match e.op:
        case "+" | "-" | "neg":
            return a + b if e.op == "+" else a - b if e.op == "-" else -a
        case "*":
            return Trace(a * b).doit() if e.is_scalar and not of_scalar else a * b
        case "/":
            return a * (1 / b)
        case "**":
            return a**b
        case "inv":
            return 1 / a if of_scalar else sp.Inverse(a)
        case "T" | "det" | "trace" if not of_scalar:
            return a.T if e.op == "T" else (Determinant if e.op == "det" else Trace)(a).doit()
        case "delta":
            return sp.KroneckerDelta(a, b)
        case "<" | "<=" | ">" | ">=":
            low, high = (a, b) if "<" in e.op else (b, a)
            low += 0 if "=" in e.op else 1
            return sp.KroneckerDelta(sp.Min(low, high), low)
    return a


def _symbol(e: Expression) -> Any:
    facts = {"real": True, "positive": "invertible" in e.facts and "semidefinite" in e.facts}
    facts = {fact: True for fact, holds in (facts | {"integer": e.is_size}).items() if holds}
    if not e.subscripts:
        return sp.Symbol(_name(e), **facts) if e.is_scalar else sp.MatrixSymbol(_name(e), *e.shape)
    family = sp.IndexedBase(_name(e), **facts if e.is_scalar else {})
    member = (sp.Indexed if len(e.subscripts) == 1 else Entry)(
        family, *map(_position, e.subscripts)
    )
    return member if e.is_scalar else Shaped(member, *e.shape)


def _sum(summand: Expression, index: Expression, condition: Expression | None = None) -> Any:
    first, last = sp.S.Zero, _translate(size_of(index)) - 1
    if condition is not None and summand.is_scalar:
        cut = _position(condition.parts[1]) + {"<": -1, ">": 1}.get(condition.op, 0)
        first, last = (first, cut) if "<" in condition.op else (cut, last)
    elif condition is not None:  # an empty sum would lose its shape
        summand = condition * summand
    result = sp.Sum(_translate(summand), (_position(index), first, last))
    return result if summand.is_scalar else Shaped(result, *summand.shape)


def _as_matrix(e: Expression) -> Any:
    return sp.ImmutableMatrix([[_translate(e)]]) if e.is_scalar else _translate(e)
