"""Computing an expression with NumPy, exactly as written. The normal form plays no part."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import sympy as sp
from numpy.typing import ArrayLike, NDArray

from .calculus import unfold
from .expressions import Expression, lift
from .quadrature import quadrature
from .tree import Tree

# Every value is held as a two-dimensional array, a scalar as 1 × 1.
Values = dict[Tree, NDArray]
OPERATIONS: dict[str, Any] = {
    "+": np.add,
    "-": np.subtract,
    "neg": np.negative,
    "/": np.divide,
    "T": np.transpose,
    "inv": np.linalg.inv,
    "det": np.linalg.det,
    "trace": np.trace,
    "dot": np.vdot,
}


def evaluate(expression: Any, values: Mapping[Any, ArrayLike]) -> Any:
    """Return the value of an expression: a float, a vector or a two-dimensional array.

    ``values`` gives a number or an array for each symbol. Dimensions are read from the arrays.

    >>> from discnotes.symbolic import dimension, dot, vector
    >>> d = dimension("d")
    >>> x = vector("x", d)
    >>> evaluate(dot(x, x) / d, {x: [3, 4]})
    12.5
    """
    known: Values = {}
    for key, value in values.items():
        symbol, array = lift(key), np.asarray(value, dtype=float)
        if array.ndim < 2:
            array = array.reshape(-1, 1)
        for n, length in zip(symbol.shape, array.shape, strict=True):
            expected = n if isinstance(n, int) else known.setdefault(lift(n), np.array([[length]]))
            if length != expected:
                raise ValueError(f"The value of {symbol} has the wrong shape, {np.shape(value)}")
        if not np.array_equal(known.setdefault(symbol, array), array, equal_nan=True):
            raise ValueError(f"The value of {symbol} disagrees with the sizes of the arrays")
    e = lift(expression)
    result = value_of(e, known)
    return result.item() if e.is_scalar else result[:, 0] if e.shape[1] == 1 else result


def value_of(
    e: Expression, known: Values, blur: Callable[[Tree, NDArray], NDArray] | None = None
) -> NDArray:
    """Return the value of e, and add it and the values of its parts to those known.

    ``blur`` may disturb each value as it is found, to imitate rounding.
    """

    def array(x: Expression) -> NDArray:
        return value_of(x, known, blur)

    def number(x: Any) -> float:
        return float(array(lift(x)).item())

    if e in known:
        return known[e]
    match e.node:
        case ["symbol", *_] | ["plain", sp.Symbol()]:
            raise ValueError(f"No value was given for {e}")
        case ["plain", sp.Integral() as integral]:
            result: Any = quadrature(integral.subs({s: number(s) for s in integral.free_symbols}))
        case ["plain", constant]:
            result = _real(constant)
        case ["name" | "replaced", _, value]:
            result = array(value)
        case ["diff" | "at", *_]:
            result = array(unfold(e))
        case ["identity" | "zero"]:
            rows, columns = (int(number(n)) for n in e.shape)
            result = np.eye(rows, columns) * (e.op == "identity")
        case ["array", *entries]:
            result = np.reshape([number(entry) for entry in entries], e.shape)
        case ["*", a, b]:
            multiply = np.multiply if a.is_scalar or b.is_scalar else np.matmul
            result = multiply(array(a), array(b))
        case ["**", a, b] if a.is_scalar:
            result = np.power(number(a), number(b))
        case ["**", a, b]:
            result = np.linalg.matrix_power(array(a), int(b.parts[0]))
        case ["call", function, *arguments]:
            result = _real(function(*map(number, arguments)).evalf())
        case _:
            result = OPERATIONS[e.op](*map(array, e.operands))
    result = np.atleast_2d(result)
    known[e] = blur(e, result) if blur else result
    return known[e]


def _real(value: sp.Expr) -> float:
    return float(value) if value.is_number and value.is_extended_real else np.nan
