"""Evaluate discriminant functions on many rows: quickly, but never at the cost of digits.

Scores are K × rows, so that comparing the classes runs along contiguous memory.
"""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from discnotes.blocks import row_blocks, subtract
from discnotes.errors import require_room
from discnotes.factors import Factor
from discnotes.inputs import EPS, Features

ACCURACY = 1e-11  # of a log posterior
LOG_2PI = float(np.log(2 * np.pi))
TIE = 16 * EPS  # scores this close, for their size, are equal
Scores = Callable[[NDArray, NDArray | None, bool], NDArray]  # of X, out and to_decide


class DistanceScores:
    """g_i(x) = −½ (Mahalanobis distance)² − (d/2) ln 2π − ½ ln |Σ_i| + ln P(ω_i)."""

    def __init__(self, means: NDArray, factors: Sequence[Factor], priors: NDArray) -> None:
        self.means, self.factors = means, factors
        with np.errstate(divide="ignore"):
            self.log_priors = np.log(priors)
        normalisers = [f.dimension * LOG_2PI + f.log_det for f in factors]
        self.heights = self.log_priors - np.array(normalisers) / 2
        self.slack = TIE * max(map(abs, normalisers))

    def __call__(self, X: NDArray, out: NDArray | None = None, to_decide: bool = False) -> NDArray:
        X = np.asfortranarray(X, dtype=float)
        distances = np.empty((len(self.means), len(X))) if out is None else out
        residuals = np.empty_like(X)
        for mean, factor, squared in zip(self.means, self.factors, distances, strict=True):
            Z = factor.whiten(np.subtract(X, mean, out=residuals), overwrite=True)
            np.einsum("ij,ij->i", Z, Z, out=squared)
        distances *= -0.5
        distances += self.heights[:, None]
        return distances


class LinearScores:
    """w_iᵀx + w_i0, which differs from g_i by a common term when there is one covariance.

    Far from the origin, or with one class far from the rest, its terms are large and cancel.
    The first is cured by moving the origin, the second by going back to distances.
    """

    def __init__(self, exact: DistanceScores) -> None:
        means, factor = exact.means, exact.factors[0]
        self.centre = means.sum(axis=0) / len(means)
        Z = factor.whiten(means - self.centre)
        self.exact, self.w = exact, factor.direction(Z)
        self.centred_w0 = exact.log_priors - np.vecdot(Z, Z) / 2
        self.w0 = self.centred_w0 - self.w @ self.centre

        # A typical row is about a mean plus a deviation; that sets the rounding in its scores.
        deviation = abs(factor.colour(np.ones((1, factor.dimension))))
        self.error = self.centred_error = self._rounding(abs(means) + deviation)
        if self.error > ACCURACY:
            self.centred_error = self._rounding(abs(means - self.centre) + deviation)
        self.slack = exact.slack + 16 * self.centred_error * (self.centred_error <= ACCURACY)

    def __call__(self, X: NDArray, out: NDArray | None = None, to_decide: bool = False) -> NDArray:
        # A decision needs only the sign of the lead; a posterior needs its digits.
        if to_decide or self.error <= ACCURACY:
            V, w0, error = X.astype(float, copy=False), self.w0, self.error
        else:
            V, w0, error = subtract(X, self.centre), self.centred_w0, self.centred_error
        if len(w0) > 8 * V.shape[1]:  # a column of ones costs less than a pass over the scores
            g = np.matmul(np.c_[self.w, w0], np.c_[V, np.ones(len(V))].T, out=out)
        else:
            g = np.matmul(self.w, V.T, out=out)
            g += w0[:, None]
        if error > ACCURACY:
            safe_lead = error * (1e3 if to_decide else 1 / ACCURACY)
            contenders = g >= g.max(axis=0) - safe_lead
            if np.count_nonzero(contenders) > len(X):
                close = contenders.sum(axis=0) > 1
                g[:, close] = self.exact(X[close])
        return g

    def _rounding(self, sizes: NDArray) -> float:
        terms = self.w * sizes.max(axis=0)
        return EPS * np.vecdot(terms, terms).max() ** 0.5


def scan(
    table: Features, scores: Scores, K: int, out: NDArray | None = None, to_decide: bool = False
) -> Iterator[tuple[slice, NDArray, NDArray]]:
    """Yield some rows, their scores and each row's best score. `out` keeps all the scores."""
    for rows in row_blocks(len(table.values), max(K, table.values.shape[1])):
        with np.errstate(all="ignore"):
            g = scores(table.values[rows], None if out is None else out[:, rows], to_decide)
        best = g.max(axis=0)
        if not (finite := np.isfinite(best)).all():
            table.require_finite()
            raise ValueError(
                f"Row {rows.start + finite.argmin()} (counted from 0) is so far from every class "
                "that its scores overflow. Check its values and their units."
            )
        yield rows, g, best


def score_all(table: Features, scores: Scores, K: int, finish: Callable | None = None) -> NDArray:
    """Return all n × K scores, after `finish` has worked on them in place."""
    n, d = table.values.shape
    if d < K:
        require_room("The scores", n, K)
    result = np.empty((K, n))
    for _, g, best in scan(table, scores, K, out=result):
        if finish:
            finish(g, best)
    return result.T


def first_above(scores: NDArray, threshold: NDArray) -> NDArray:
    """Return the first class in each column that reaches the threshold."""
    K = len(scores)
    # Several times faster than argmax, which cannot run along the columns.
    precedence = np.arange(K, 0, -1, dtype=np.min_scalar_type(K))[:, None]
    return K - ((scores >= threshold) * precedence).max(axis=0)


def softmax(g: NDArray, best: NDArray) -> NDArray:
    """Turn scores into posteriors, in place, given each column's `best` score."""
    g -= best  # the largest exponential is then 1, so nothing overflows
    np.exp(g, out=g)
    return np.divide(g, g.sum(axis=0), out=g)


def log_softmax(g: NDArray, best: NDArray) -> NDArray:
    """As `softmax`, for the logarithms of the posteriors."""
    g -= best
    return np.subtract(g, np.log(np.exp(g).sum(axis=0)), out=g)
