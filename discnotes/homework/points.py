"""Compare formulas by their values at seeded points, where symbols are known only by name."""

from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes.check.equivalence.comparison import SAME, Comparison
from discnotes.symbolic.evaluation import Values, value_of
from discnotes.symbolic.expressions import lift
from discnotes.symbolic.indices import size_of
from discnotes.symbolic.plain_text import text
from discnotes.symbolic.sampling import NoSample, draw, members, sample

Point = dict[str, Any]
POINTS = 24
FEWEST_DEFINED = 4  # log(a) − log(b) is undefined at some points where log(a/b) is not
TRIALS = range(3, 500)  # the first three have whole numbers, at which formulas agree by luck


def points(solution: Any) -> list[Point]:
    """Return points at which the solution is defined, and its symbols are as declared."""
    found = list(islice(filter(None, (_point(solution, trial) for trial in TRIALS)), POINTS))
    return found or [{}] * POINTS  # a constant has no symbols


def values_at(formula: Any, where: list[Point]) -> NDArray:
    return np.array([_value(lift(formula), point, k) for k, point in enumerate(where)])


def agree(got: NDArray, want: NDArray) -> Comparison:
    defined = np.isfinite(got) & np.isfinite(want)
    noise = 1e-9 * np.median(abs(want[defined])) + 1e-12 if defined.any() else 0
    if defined.sum() >= FEWEST_DEFINED and np.allclose(got[defined], want[defined], 1e-8, noise):
        return SAME
    return Comparison(False, "Your formula and the solution differ when numbers are put in.")


def _point(solution: Any, trial: int) -> Point | None:
    with suppress(NoSample), np.errstate(all="ignore"):
        point = {text(v): value for v, value in sample([lift(solution)], [], trial).items()}
        if np.isfinite(_value(lift(solution), point, trial)):
            return point
    return None


def _value(formula: Any, point: Point, trial: int) -> float:
    """A free index, or a symbol that the solution lacks and that may cancel, goes by its name."""
    values: Values = {}

    def size(n: Any) -> int:
        return int(value_of(lift(n), dict(values)).item())

    for family in [*formula.variables, *formula.free]:  # sizes come first
        for symbol in [family] if family.op == "index" else members(family, [formula], values):
            name = text(symbol)
            rng = np.random.default_rng([trial, *name.encode()])
            if name in point:
                values[symbol] = point[name]
            elif symbol.op == "index":
                values[symbol] = np.array([[1.0 + int(rng.random() * size(size_of(symbol)))]])
            else:
                values[symbol] = draw(symbol, tuple(map(size, symbol.shape)), rng, decimals=2)
    try:
        return value_of(formula, values).item()
    except (ArithmeticError, np.linalg.LinAlgError):
        return np.nan
