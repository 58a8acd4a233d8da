"""Write the formulas out for two features, and print them as a JavaScript module."""

import re
from collections.abc import Callable
from functools import cache
from inspect import signature
from typing import Any

import sympy as sp

from discnotes.plots.playgrounds.formulas import FORMULAS
from discnotes.plots.playgrounds.scenes import MOST_CLASSES
from discnotes.symbolic import Expression, to_sympy


@cache
def javascript() -> str:
    """Return the text of formulas.js."""
    return "\n".join(_function(formula) for formula in FORMULAS)


def _function(formula: Callable[..., Any]) -> str:
    arguments = {name: _symbols(name) for name in signature(formula).parameters}
    value = formula(**arguments)
    value = to_sympy(value) if isinstance(value, Expression) else value
    name = re.sub(r"_(.)", lambda found: found[1].upper(), formula.__name__)
    types = "".join(f" * @param {{{_type(entries)}}} {key}\n" for key, entries in arguments.items())
    return (
        f"/**\n * {formula.__doc__}\n{types} * @returns {{{_type(value)}}}\n */\n"
        f"export function {name}({', '.join(arguments)}) {{\n  return {_code(value)};\n}}\n"
    )


def _symbols(name: str) -> Any:
    """Return an argument whose entries are named as JavaScript would index them."""

    def entry(*index: int) -> sp.Symbol:
        return sp.Symbol(name + "".join(f"[{i}]" for i in index), real=True)

    if name in ("Sigma", "W", "B", "C"):
        return sp.Matrix(2, 2, lambda i, j: entry(*sorted([i, j])))
    if name == "A":
        return sp.Matrix(2, 2, entry)
    if name in ("step", "mu", "delta", "m", "a", "u"):
        return sp.Matrix([entry(0), entry(1)])
    if name == "g":
        return sp.Matrix([entry(i) for i in range(MOST_CLASSES)])
    return sp.Symbol(name, real=True) if name == "tau" else sp.Symbol(name, positive=True)


def _type(value: Any) -> str:
    if not isinstance(value, sp.MatrixBase):
        return "number"
    return "number[]" if value.cols == 1 else "number[][]"


def _code(value: Any) -> str:
    if isinstance(value, sp.MatrixBase):
        value = list(value) if value.cols == 1 else value.tolist()
    if isinstance(value, list):
        return f"[{', '.join(map(_code, value))}]"
    # Over a common denominator, the logarithm of a prior of 0 would give ∞ − ∞.
    logs = sorted(value.atoms(sp.log), key=str)
    return sp.jscode(sp.collect(sp.expand(value), logs, sp.factor) if logs else value)
