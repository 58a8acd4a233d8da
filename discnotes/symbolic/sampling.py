"""Random values for symbols, which honour what was declared and meet the hypotheses."""

from collections.abc import Callable
from typing import Any

import numpy as np
import sympy as sp
from numpy.typing import NDArray

from .evaluation import Values, every_value, member, places, value_of
from .expressions import Expression
from .indices import size_of
from .tree import Size, Tree, one_of_each, walk

Equation = tuple[Expression, Expression]
MOST_ENTRIES = 10_000  # in one matrix
LONGEST_RANGE = 20  # of an index that runs to a given number
MOST_UNKNOWNS = 100  # among the symbols of the hypotheses


class NoSample(Exception):
    """No suitable values were found."""


def sample(statement: list[Expression], hypotheses: list[Equation], trial: int) -> Values:
    """Return values for the symbols of a statement, which nearly or wholly meet the hypotheses.

    The same trial gives the same values. The first few use small whole numbers.
    """
    rng = np.random.default_rng(trial)
    bound = [v.family for pair in hypotheses for side in pair for v in side.variables]
    symbols = one_of_each([v for e in statement for v in e.variables])
    # Each size goes through 2, 3, 1, 4, and later trials let two sizes be equal.
    dimensions = [v for v in symbols if isinstance(v.parts[0], Size)]
    lengths: dict[Any, Any] = {
        v.parts[0]: (2, 3, 1, 4)[(trial + i * (1 + trial // 4)) % 4]
        for i, v in enumerate(dimensions)
    }
    parts = list(walk(*statement))
    ranges = [size_of(i).parts[0] for i in parts if i.op == "index" and not size_of(i).is_size]
    if any(n.xreplace(lengths) > LONGEST_RANGE for n in ranges):
        raise NoSample
    for shape in {part.shape for part in parts}:
        if sp.Mul(*shape).xreplace(lengths) > MOST_ENTRIES:
            raise NoSample

    values: Values = {}
    unknowns = []
    for v in symbols:
        if v in dimensions:
            values[v] = np.array([[float(lengths[v.parts[0]])]])
        elif v.op == "index":
            values[v] = rng.integers(1, value_of(size_of(v), dict(values)) + 1).astype(float)
        else:
            shape = tuple(int(sp.sympify(n).xreplace(lengths)) for n in v.shape)
            tied = v.family in bound
            for one in members(v, statement, values):
                values[one] = draw(one, shape, rng, decimals=0 if trial < 3 and not tied else 2)
                unknowns += [one] * (tied and not one.is_whole)
    return _meet(hypotheses, values, unknowns) if hypotheses else values


def members(v: Tree, statement: list[Expression], values: Values) -> list[Tree]:
    """List the members of a family that a statement may use."""
    if not v.subscripts:
        return [v]
    uses = [part for part in walk(*statement) if part.family == v.family]
    known = dict(values)
    found = (member(use, known, at) for use in uses for at in places(use.free, known))
    return list(dict.fromkeys(found))


def draw(symbol: Tree, shape: tuple[int, ...], rng: np.random.Generator, decimals: int) -> NDArray:
    """Return a value of the kind that the symbol was declared to have."""
    facts = symbol.facts
    if "size" in facts:
        return rng.integers(1, 4, shape).astype(float)
    for _ in range(50):
        value = rng.uniform(-3, 3, shape).round(0 if symbol.is_whole else decimals) + 0.0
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
    return "invertible" not in symbol.facts or is_far_from_singular(value)


def is_far_from_singular(value: NDArray) -> bool:
    return bool(np.linalg.svd(value, compute_uv=False).min() > 1e-4)


def _meet(hypotheses: list[Equation], values: Values, unknowns: list[Tree]) -> Values:
    """Move the unknowns until the two sides of each hypothesis agree."""
    if sum(values[v].size for v in unknowns) > MOST_UNKNOWNS:
        raise NoSample
    known = dict(values)
    differences = [left - right for left, right in hypotheses]
    # A term far smaller than its neighbours is lost in rounding, and would only seem to be met.
    for part in walk(*sum(hypotheses, ())):
        if part.op == "law" or part.is_random:
            continue
        largest = abs(every_value(part, known)).max()
        if largest and not 1e-4 < largest < 1e4:
            raise NoSample

    def moved(steps: NDArray) -> Values:
        ends = np.cumsum([values[v].size for v in unknowns], dtype=int)
        pieces = zip(unknowns, np.split(steps, ends, axis=-1), strict=False)
        return values | {v: _move(v, values[v], step) for v, step in pieces}

    def misfits(steps: NDArray) -> NDArray:
        known, zero = moved(steps), np.zeros((len(steps), 1, 1, 1))
        gaps = [every_value(e, known) + zero for e in differences]
        return np.hstack([gap.reshape(len(steps), -1) for gap in gaps])

    result = moved(_newton(misfits, sum(values[v].size for v in unknowns)))
    if not all(_is_allowed(v, result[v]) for v in unknowns):
        raise NoSample
    return result


def _move(symbol: Tree, value: NDArray, step: NDArray) -> NDArray:
    """Change a value in a way that keeps it symmetric, semidefinite or positive, if it must be."""
    step = step.reshape(*step.shape[:-1], *value.shape)
    if symbol.op == "plain":
        return value * np.exp(step) if symbol.parts[0].is_positive else value + step
    if "semidefinite" in symbol.facts:
        factor = np.eye(len(value)) + step
        return factor @ value @ factor.swapaxes(-1, -2)
    return value + (step + step.swapaxes(-1, -2) if "symmetric" in symbol.facts else step)


def _newton(f: Callable[[NDArray], NDArray], n: int) -> NDArray:
    """Return a point where Newton's method for f = 0 comes to rest. f takes points as rows.

    It is given few steps on purpose. It creeps towards a double root, where f is tiny long before
    the point is accurate, and such a point could seem to contradict a true claim.
    """
    x = np.zeros(n)
    for _ in range(15):
        misfit, *nearby = f(x + 1e-7 * np.eye(n + 1, n, k=-1))
        slopes = (np.reshape(nearby, (n, misfit.size)) - misfit) / 1e-7
        if not np.isfinite(slopes).all():
            break
        step = np.linalg.lstsq(slopes.T, misfit, rcond=1e-6)[0]
        x -= step
        if np.linalg.norm(step) < 1e-11:
            return x
    raise NoSample
