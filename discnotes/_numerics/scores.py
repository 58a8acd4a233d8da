"""Score many rows: quickly, but never at the cost of digits.

Scores are n × K. They are stored column by column, since NumPy is slow along short rows, unless
a machine has many classes, or nothing follows a large product.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from discnotes._inputs.features import Features
from discnotes._inputs.values import EPS
from discnotes._numerics.blocks import product_blocks, row_blocks, score_blocks, subtract
from discnotes._numerics.factors import Factor
from discnotes._numerics.machines import ACCURACY, LinearMachine, QuadraticMachine, Scores
from discnotes._numerics.products import affine, is_wide, padded, scoring
from discnotes.errors import require_room, require_time

TIE = 16 * EPS  # scores this close, for their size, are equal
IN_PARTS = "Pass fewer rows at a time."
LONG_ROW = 256  # scores; from here NumPy is quicker along a row than across the columns
Blocks = Iterator[tuple[slice, NDArray, NDArray]]  # some rows, their scores, and each row's best


@dataclass(frozen=True, eq=False)
class Scorer:
    """Scores that differ from the `exact` ones by a common term, from the `machine` if any."""

    exact: Scores
    machine: LinearMachine | QuadraticMachine | None
    factors: Sequence[Factor]
    slack: float  # how far apart rounding may put two scores that should tie

    def blocks(self, table: Features, out: NDArray | None = None, deciding: bool = False) -> Blocks:
        """Score the rows a block at a time. Unless `out` keeps them, each overwrites the last."""
        (n, d), K = table.values.shape, len(self.factors)
        if not self.machine:
            require_distances(table, self.factors)
            return _scored(table, self.exact, row_blocks(n, max(K, d, 48)), K, "F", out)
        require_time("Scoring these rows", n * K * (self.machine.width + 50), IN_PARTS)
        quick = self.machine.to_decide if deciding else self.machine.to_weigh
        blocks = score_blocks(n, self.machine.width, K)
        return _scored(table, partial(quick, exact=self.exact), blocks, K, _order(K), out)

    def weighed(self, table: Features, then: Callable[[NDArray, NDArray], Any] | None) -> NDArray:
        """Return the scores of every row, after `then(g, best)` has changed them in place."""
        K = len(self.factors)
        result = _room_for(table, K, _order(K) if self.machine else "F")
        with scoring():
            for _, g, best in self.blocks(table, result):
                if then:
                    then(g, best)
        return result

    def linear(self, table: Features) -> NDArray:
        """Return the scores of classes that share Σ or, of two, the second's lead."""
        if (plain := self._plain_scores(table)) is not None:
            return plain
        g = self.weighed(table, None)
        return g[:, 1] - g[:, 0] if len(self.factors) == 2 else g

    def winners(self, table: Features) -> NDArray:
        """Return the position of the first class in each row whose score is the best."""
        machine, K = self.machine, len(self.factors)
        lead = self._plain_scores(table) if K == 2 else None
        if lead is not None and isinstance(machine, LinearMachine):
            return (lead > self.slack + TIE * abs(machine.uncentred_w0.sum() / 2)).view(np.uint8)
        decided = np.empty(len(table.values), np.min_scalar_type(K))
        with scoring():
            for rows, g, best in self.blocks(table, deciding=True):
                decided[rows] = first_largest(g, best, self.slack)
        return decided

    def _plain_scores(self, table: Features) -> NDArray | None:
        """As `linear`, if one product of the rows as they are has the digits."""
        if not isinstance(self.machine, LinearMachine) or self.machine.error > ACCURACY:
            return None
        w, w0 = self.machine.w, self.machine.uncentred_w0
        if len(w) != 2:
            return _finite_product(table, w, w0)
        lead = _finite_product(table, w[1:] - w[:1], w0[1:] - w0[:1])
        return None if lead is None else lead[:, 0]


def require_distances(table: Features, factors: Sequence[Factor]) -> None:
    """Refuse to measure so many distances, from the rows to each class, that it takes minutes."""
    n, d = table.values.shape
    require_time("Scoring these rows", n * len(factors) * factors[0].work(d), IN_PARTS)


def all_scores(table: Features, scores: Scores, K: int) -> NDArray:
    """Return the K scores of every row."""
    (n, d), result = table.values.shape, _room_for(table, K, "F")
    for _ in _scored(table, scores, row_blocks(n, max(K, d)), K, "F", result):
        pass
    return result


def centred_product(table: Features, centre: NDArray, A: NDArray) -> NDArray:
    """Return (x − centre)ᵀA for each row x, where A gives scores that vary by about 1."""
    # A large table is not worth a pass to centre it, unless it lies far from the origin.
    plain = table.values.size > 2**12 and (abs(centre) @ abs(A)).max() < 1000
    if plain and (z := _finite_product(table, A.T, -centre @ A)) is not None:
        return z
    return all_scores(table, lambda X, out: np.matmul(subtract(X, centre), A, out=out), A.shape[1])


def _order(K: int) -> Literal["C", "F"]:
    return "C" if K >= LONG_ROW else "F"


def _room_for(table: Features, K: int, order: Literal["C", "F"]) -> NDArray:
    n, d = table.values.shape
    if d < K:
        require_room("The scores", n, K)
    return np.empty((n, K), order=order)


def _finite_product(table: Features, w: NDArray, w0: NDArray) -> NDArray | None:
    """Return X wᵀ + w0, or None if some row is huge or not finite, and needs a closer look."""
    (n, d), K = table.values.shape, len(w)
    require_time("Scoring these rows", n * K * d, IN_PARTS)
    if is_wide(table.values) and 2 < K < d:
        w, w0 = padded(w), padded(w0)
        result = _room_for(table, len(w), "C")
    else:
        result = _room_for(table, K, _order(K))
    with scoring():
        for rows in product_blocks(table.values, K):
            first = affine(table.values[rows], w, w0, result[rows])[:, 0]
            if not math.isfinite(first @ first):  # a bad value spoils every score
                return None
    return result[:, :K]


def _scored(
    table: Features,
    scores: Scores,
    blocks: list[slice],
    K: int,
    order: Literal["C", "F"],
    out: NDArray | None,
) -> Blocks:
    spare = np.empty((blocks[0].stop if blocks and out is None else 0, K), order=order)
    for rows in blocks:
        X = table.values[rows]
        with np.errstate(all="ignore"):
            g = scores(X, spare[: len(X)] if out is None else out[rows])
        best = g.max(axis=1, keepdims=True)
        if not (finite := np.isfinite(best)).all():
            table.require_finite()
            raise ValueError(
                f"Row {rows.start + finite.argmin()} (counted from 0) is so far from every class "
                "that its scores overflow. Check its values and their units."
            )
        yield rows, g, best


def first_largest(g: NDArray, best: NDArray, slack: float, tie: float = TIE) -> NDArray:
    """Return the first class in each row whose score is the best, to within rounding."""
    K, tied = g.shape[1], g >= best - (slack + tie * abs(best))
    if tied.flags.c_contiguous:
        return tied.argmax(axis=1)
    # Several times faster than argmax, which cannot run down the columns.
    precedence = np.arange(K, 0, -1, dtype=np.min_scalar_type(K))
    return K - (tied.view(np.uint8) * precedence).max(axis=1)


def first_least(risk: NDArray, best: NDArray, slack: float) -> NDArray:
    """As `first_largest`, for risks that are not negative and come from scores with this best."""
    least = risk.min(axis=1, keepdims=True) * (1 + TIE + slack + TIE * abs(best))
    return first_largest(-risk, -least, slack=0, tie=0)
