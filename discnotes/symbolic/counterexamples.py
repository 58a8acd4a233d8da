"""Trying a claim on random numbers. The normal form plays no part, so this is a guard on it.

Rounding must never refute a true claim. So a difference between the sides counts only if it stands
far above the scatter that we see when every number in the calculation is slightly disturbed.
"""

from collections.abc import Iterable
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from .evaluation import Values, every_value, places, value_of
from .expressions import Expression
from .plain_text import text
from .sampling import Equation, NoSample, is_far_from_singular, sample
from .tree import COMPARISONS, Tree, walk

BLUR = 1e-10  # the relative size of a disturbance, which is far above that of rounding
MARGIN = 1000  # how many times the scatter a difference must be


def find_counterexample(
    a: Expression, b: Expression, hypotheses: list[Equation], trials: Iterable[int]
) -> str | None:
    """Describe values that meet the hypotheses and make a differ from b, if a trial finds some."""
    statement = [a, b, *(side for pair in hypotheses for side in pair)]
    for trial in trials:
        # A trial that meets a singular matrix, or the pole of a function, says nothing.
        with suppress(NoSample, ValueError, ArithmeticError), np.errstate(all="ignore"):
            values = sample(statement, hypotheses, trial)
            known = dict(values)
            where = places((a - b).running, known)
            left, right = (np.array([value_of(e, known, at=at) for at in where]) for e in (a, b))
            if np.allclose(left, right, rtol=MARGIN * BLUR, atol=0):
                continue
            if not all(np.isfinite(value).all() for value in known.values()):
                continue
            if hypotheses and not _meets(hypotheses, statement, values):
                continue
            differs = abs(left - right) > MARGIN * _scatter(a - b, values)
            if differs.any():
                k, i, j = np.argwhere(differs)[0]
                values |= {index: np.array([[n]]) for index, n in where[k].items()}
                entry = "" if a.is_scalar else f" in row {i + 1}, column {j + 1}"
                return _describe(values, left[k, i, j], right[k, i, j]) + entry
    return None


def _scatter(e: Expression, values: Values) -> NDArray:
    """Return how far each entry of e moves when the whole calculation is disturbed."""
    rng = np.random.default_rng(0)

    def blur(part: Tree, value: NDArray) -> NDArray:
        if _is_whole(part) and abs(value) < 1e15:  # exact, and (-1)ᵈ needs it to stay whole
            return value
        floor = 1 if part.is_variable else 1e-290  # a tiny result may have been rounded to zero
        return value + BLUR * (abs(value) + floor) * rng.normal(size=value.shape)

    exact = every_value(e, dict(values))
    runs = [every_value(e, {v: blur(v, x) for v, x in values.items()}, blur) for _ in range(12)]
    return abs(np.array(runs) - exact).max(axis=0)


def _is_whole(e: Tree) -> bool:
    if e.is_whole or e.op in COMPARISONS:
        return True
    return e.op in ("+", "-", "*", "neg") and all(map(_is_whole, e.operands))


def _meets(hypotheses: list[Equation], statement: list[Expression], values: Values) -> bool:
    """Return whether the hypotheses hold, and not by making some denominator zero."""
    known = dict(values)
    for left, right in hypotheses:
        if not (abs(every_value(left - right, known)) <= _scatter(left - right, values)).all():
            return False
    for part in walk(*statement):
        match part.node:
            case ["**", _, k] if _is_whole(k) and (every_value(k, known) > 0).all():
                pass
            case ["/", _, x] | ["inv", x] | ["**", x, _] | ["call", _, x]:
                if not is_far_from_singular(every_value(x, known)):
                    return False
    return True


def _describe(values: Values, left: float, right: float) -> str:
    digits = 4 if f"{left:.3g}" != f"{right:.3g}" else 10
    sides = f"the left side is {left + 0:.{digits}g} and the right is {right + 0:.{digits}g}"
    shown = [f"{text(v)} {_write(value)}" for v, value in values.items()]
    settings = ", ".join(shown)
    return f"{settings}, where {sides}" if settings else sides


def _write(value: NDArray) -> str:
    """Write = or ≈, and then a number, a vector or a matrix. Of a large one, write the corners."""
    numbers = np.array2string(
        value.squeeze() if value.shape[1] == 1 else value,
        separator=", ",
        threshold=16,
        edgeitems=1,
        max_line_width=1000,
        formatter={"float": lambda x: f"{x + 0:.4g}"},
    )
    return ("= " if (value == value.round(2)).all() else "≈ ") + numbers.replace("\n", "")
