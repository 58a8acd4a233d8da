"""Random values for symbols, which honour what was declared and meet the hypotheses."""

from collections.abc import Callable
from typing import Any

import numpy as np
import sympy as sp
from numpy.typing import NDArray

from .evaluation import Values, value_of
from .expressions import Expression
from .tree import Size, Tree

Equation = tuple[Expression, Expression]
MOST_ENTRIES = 10_000  # in one matrix
MOST_UNKNOWNS = 100  # among the symbols of the hypotheses


class NoSample(Exception):
    """No suitable values were found."""


def sample(statement: list[Expression], hypotheses: list[Equation], trial: int) -> Values:
    """Return values for the symbols of a statement, which nearly or wholly meet the hypotheses.

    The same trial gives the same values. The first few use small whole numbers.
    """
    rng = np.random.default_rng(trial)
    bound = dict.fromkeys(v for pair in hypotheses for side in pair for v in side.variables)
    symbols = dict.fromkeys(v for e in statement for v in e.variables) | bound
    # Each size goes through 2, 3, 1, 4, and later trials let two sizes be equal.
    dimensions = [v for v in symbols if isinstance(v.parts[0], Size)]
    lengths: dict[Any, Any] = {
        v.parts[0]: (2, 3, 1, 4)[(trial + i * (1 + trial // 4)) % 4]
        for i, v in enumerate(dimensions)
    }
    shapes = {part.shape for e in statement for part in e.walk()}
    if any(lengths.get(m, m) * lengths.get(n, n) > MOST_ENTRIES for m, n in shapes):
        raise NoSample

    values: Values = {}
    for v in symbols:
        if v in dimensions:
            values[v] = np.array([[float(lengths[v.parts[0]])]])
        else:
            shape = tuple(n if isinstance(n, int) else lengths[n] for n in v.shape)
            values[v] = draw(v, shape, rng, decimals=0 if trial < 3 and v not in bound else 2)
    unknowns = [v for v in bound if v.op == "symbol" or not v.parts[0].is_integer]
    return _meet(hypotheses, values, unknowns) if hypotheses else values


def draw(symbol: Tree, shape: tuple[int, ...], rng: np.random.Generator, decimals: int) -> NDArray:
    """Return a value of the kind that the symbol was declared to have."""
    facts = symbol.parts[1] if symbol.op == "symbol" else ()
    for _ in range(50):
        whole = symbol.op == "plain" and symbol.parts[0].is_integer
        value = rng.uniform(-3, 3, shape).round(0 if whole else decimals) + 0.0
        if "semidefinite" in facts:
            value = value @ value.T
        elif "symmetric" in facts:
            value = np.triu(value) + np.triu(value, 1).T
        if value.any() and _is_allowed(symbol, value):
            return value
    raise NoSample


def _is_allowed(symbol: Tree, value: NDArray) -> bool:
    """Return whether a value has what was declared, with room to spare for rounding."""
    if symbol.op == "plain":
        nearby = (sp.Rational(value.item() + shift) for shift in (-1e-4, 1e-4))
        numbers = [sp.Integer(int(value.item()))] if symbol.parts[0].is_integer else nearby
        return all(sp.check_assumptions(number, symbol.parts[0]) for number in numbers)
    return "invertible" not in symbol.parts[1] or is_far_from_singular(value)


def is_far_from_singular(value: NDArray) -> bool:
    return bool(np.linalg.svd(value, compute_uv=False).min() > 1e-4)


def _meet(hypotheses: list[Equation], values: Values, unknowns: list[Tree]) -> Values:
    """Move the unknowns until the two sides of each hypothesis agree."""
    if sum(values[v].size for v in unknowns) > MOST_UNKNOWNS:
        raise NoSample
    # A term far smaller than its neighbours is lost in rounding, and would only seem to be met.
    for part in (part for pair in hypotheses for side in pair for part in side.walk()):
        is_zero = part.op == "zero" or part.node == ("plain", 0)
        if not is_zero and not 1e-4 < abs(value_of(part, dict(values))).max() < 1e4:
            raise NoSample

    def moved(steps: NDArray) -> Values:
        ends = np.cumsum([values[v].size for v in unknowns], dtype=int)
        pieces = zip(unknowns, np.split(steps, ends), strict=False)
        return values | {v: _move(v, values[v], step) for v, step in pieces}

    def misfit(steps: NDArray) -> NDArray:
        known = moved(steps)
        gaps = (value_of(left, known) - value_of(right, known) for left, right in hypotheses)
        return np.concatenate([gap.ravel() for gap in gaps])

    result = moved(_newton(misfit, sum(values[v].size for v in unknowns)))
    if not all(_is_allowed(v, result[v]) for v in unknowns):
        raise NoSample
    return result


def _move(symbol: Tree, value: NDArray, step: NDArray) -> NDArray:
    """Change a value in a way that keeps it symmetric, semidefinite or positive, if it must be."""
    step = step.reshape(value.shape)
    if symbol.op == "plain":
        return value * np.exp(step) if symbol.parts[0].is_positive else value + step
    if "semidefinite" in symbol.parts[1]:
        factor = np.eye(len(value)) + step
        return factor @ value @ factor.T
    return value + (step + step.T if "symmetric" in symbol.parts[1] else step)


def _newton(f: Callable[[NDArray], NDArray], n: int) -> NDArray:
    """Return a point where Newton's method for f = 0 comes to rest.

    It is given few steps on purpose. It creeps towards a double root, where f is tiny long before
    the point is accurate, and such a point could seem to contradict a true claim.
    """
    x = np.zeros(n)
    for _ in range(15):
        misfit = f(x)
        slopes = np.reshape(
            [(f(x + 1e-7 * h) - misfit) / 1e-7 for h in np.eye(n)], (n, misfit.size)
        )
        if not np.isfinite(slopes).all():
            break
        step = np.linalg.lstsq(slopes.T, misfit, rcond=1e-6)[0]
        x -= step
        if np.linalg.norm(step) < 1e-11:
            return x
    raise NoSample
