"""Score many rows: quickly, but never at the cost of digits.

Scores are n × K and are stored column by column, since NumPy is slow along short rows.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes._immutable import Immutable
from discnotes._inputs.features import Features
from discnotes._inputs.values import EPS
from discnotes._numerics.blocks import row_blocks, subtract
from discnotes._numerics.factors import Factor
from discnotes.errors import require_room

ACCURACY = 1e-11  # of a log posterior
TIE = 16 * EPS  # scores this close, for their size, are equal
Scores = Callable[[NDArray, NDArray | None], NDArray]  # of some rows, and where to write them


@dataclass(frozen=True, eq=False)
class LinearMachine(Immutable):
    """w_iᵀ(x − centre) + w_i0, which differs from g_i by a common term if Σ is shared.

    Far from the origin, or with one class far from the rest, its terms are large and cancel.
    The first is cured by centring the rows, the second by going back to the `exact` scores.
    """

    w: NDArray
    w0: NDArray
    centre: NDArray
    means: NDArray
    factor: Factor

    @cached_property
    def error(self) -> float:
        """The rounding in the scores of a typical row that has not been centred."""
        return self._rounding(self.means)

    @cached_property
    def centred_error(self) -> float:
        """The same, if the rows are centred whenever that is needed."""
        return self.error if self.error <= ACCURACY else self._rounding(self.means - self.centre)

    @property
    def slack(self) -> float:
        """How far apart rounding may put two scores that should tie."""
        return 16 * self.centred_error if self.centred_error <= ACCURACY else 0.0

    def to_decide(self, X: NDArray, out: NDArray | None, exact: Scores) -> NDArray:
        """Return scores that are good enough to name the winner."""
        g = self._product(X.astype(float, copy=False), self._uncentred_w0, out)
        return _rescored(g, X, exact, 1e3 * self.error) if self.error > ACCURACY else g

    def to_weigh(self, X: NDArray, out: NDArray | None, exact: Scores) -> NDArray:
        """Return scores that are good enough to give the posteriors their digits."""
        if self.error <= ACCURACY:
            return self._product(X.astype(float, copy=False), self._uncentred_w0, out)
        g = self._product(subtract(X, self.centre), self.w0, out)
        if self.centred_error <= ACCURACY:
            return g
        return _rescored(g, X, exact, self.centred_error / ACCURACY)

    @cached_property
    def _uncentred_w0(self) -> NDArray:
        return self.w0 - self.w @ self.centre

    def _product(self, X: NDArray, w0: NDArray, out: NDArray | None) -> NDArray:
        out = None if out is None else out.T
        if len(w0) > 8 * X.shape[1]:  # a column of ones costs less than a pass over the scores
            return np.matmul(np.c_[self.w, w0], np.c_[X, np.ones(len(X))].T, out=out).T
        g = np.matmul(self.w, X.T, out=out).T
        g += w0
        return g

    def _rounding(self, means: NDArray) -> float:
        # A typical row is about a mean plus a deviation.
        deviation = abs(self.factor.colour(np.ones((1, self.factor.dimension))))
        terms = self.w * (abs(means) + deviation).max(axis=0)
        return EPS * np.vecdot(terms, terms).max() ** 0.5


def scored_blocks(
    table: Features, scores: Scores, K: int, out: NDArray | None = None
) -> Iterator[tuple[slice, NDArray, NDArray]]:
    """Yield some rows, their scores, and a column of each row's best score. `out` keeps them."""
    for rows in row_blocks(len(table.values), max(K, table.values.shape[1])):
        with np.errstate(all="ignore"):
            g = scores(table.values[rows], None if out is None else out[rows])
        best = g.max(axis=1, keepdims=True)
        if not (finite := np.isfinite(best)).all():
            table.require_finite()
            raise ValueError(
                f"Row {rows.start + finite.argmin()} (counted from 0) is so far from every class "
                "that its scores overflow. Check its values and their units."
            )
        yield rows, g, best


def all_scores(
    table: Features, scores: Scores, K: int, then: Callable[[NDArray, NDArray], Any] | None = None
) -> NDArray:
    """Return the K scores of every row, after `then(g, best)` has changed them in place."""
    n, d = table.values.shape
    if d < K:
        require_room("The scores", n, K)
    result = np.empty((n, K), order="F")
    for _, g, best in scored_blocks(table, scores, K, out=result):
        if then:
            then(g, best)
    return result


def first_largest(g: NDArray, best: NDArray, slack: float, tie: float = TIE) -> NDArray:
    """Return the first class in each row whose score is the best, to within rounding."""
    K = g.shape[1]
    # Several times faster than argmax, which cannot run down the columns.
    precedence = np.arange(K, 0, -1, dtype=np.min_scalar_type(K))
    return K - ((g >= best - (slack + tie * abs(best))) * precedence).max(axis=1)


def first_least(risk: NDArray, best: NDArray, slack: float) -> NDArray:
    """As `first_largest`, for risks that are not negative and come from scores with this best."""
    least = risk.min(axis=1, keepdims=True) * (1 + TIE + slack + TIE * abs(best))
    return first_largest(-risk, -least, slack=0, tie=0)


def _rescored(g: NDArray, X: NDArray, exact: Scores, safe_lead: float) -> NDArray:
    """Score again, exactly, each row in which the winner's lead is not safe."""
    contenders = g >= g.max(axis=1, keepdims=True) - safe_lead
    if np.count_nonzero(contenders) > len(X):
        close = contenders.sum(axis=1) > 1
        g[close] = exact(X[close], None)
    return g
