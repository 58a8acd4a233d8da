"""The discriminants multiplied out, so that one matrix product scores every class.

Their terms can be large and cancel, so each machine estimates its own rounding.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from discnotes._immutable import Immutable
from discnotes._inputs.values import EPS
from discnotes._numerics.blocks import subtract
from discnotes._numerics.covariances import Covariances
from discnotes._numerics.factors import Factor
from discnotes._numerics.products import affine

ACCURACY = 1e-11  # of a log posterior
Scores = Callable[[NDArray, NDArray], NDArray]  # of some rows, and where to write them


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
    def width(self) -> int:
        """The number of terms in a score."""
        return len(self.centre)

    @property
    def slack(self) -> float:
        """How far apart rounding may put two scores that should tie."""
        return 16 * self.centred_error if self.centred_error <= ACCURACY else 0.0

    def to_decide(self, X: NDArray, out: NDArray, exact: Scores) -> NDArray:
        """Return scores that are good enough to name the winner."""
        g = self._product(X, self.uncentred_w0, out)
        return _rescored(g, X, exact, 1e3 * self.error) if self.error > ACCURACY else g

    def to_weigh(self, X: NDArray, out: NDArray, exact: Scores) -> NDArray:
        """Return scores that are good enough to give the posteriors their digits."""
        if self.error <= ACCURACY:
            return self._product(X, self.uncentred_w0, out)
        g = self._product(subtract(X, self.centre), self.w0, out)
        if self.centred_error <= ACCURACY:
            return g
        return _rescored(g, X, exact, self.centred_error / ACCURACY)

    @cached_property
    def uncentred_w0(self) -> NDArray:
        """The constants, for rows that have not been centred."""
        return self.w0 - self.w @ self.centre

    def _product(self, X: NDArray, w0: NDArray, out: NDArray) -> NDArray:
        if len(w0) != 2:
            return affine(X, self.w, w0, out)
        # The centre is midway between two classes, so their weights are opposite.
        first, second = out.T
        np.matmul(X.astype(float, copy=False), (self.w[1] - self.w[0]) / 2, out=second)
        np.subtract(w0[0], second, out=first)
        second += w0[1]
        return out

    def _rounding(self, means: NDArray) -> float:
        # A typical row is about a mean plus a deviation.
        deviation = abs(self.factor.colour(np.ones((1, self.factor.dimension))))
        terms = self.w * (abs(means) + deviation).max(axis=0)
        return EPS * np.vecdot(terms, terms).max() ** 0.5


@dataclass(frozen=True, eq=False)
class QuadraticMachine(Immutable):
    """Case 3, as a linear rule in the products v_j v_k, where v is x − centre and then a 1."""

    weights: NDArray  # for each class, and each j ≤ k
    centre: NDArray
    slack: float

    @property
    def width(self) -> int:
        """The number of terms in a score."""
        return self.weights.shape[1]

    def to_weigh(self, X: NDArray, out: NDArray, exact: Scores) -> NDArray:
        """Return the scores. There is no machine if they would need the `exact` ones."""
        v, products = np.ones((X.shape[1] + 1, len(X))), np.empty((self.width, len(X)))
        np.subtract(X.T, self.centre[:, None], out=v[:-1])
        start = 0
        for j, v_j in enumerate(v):
            np.multiply(v_j, v[j:], out=products[start : start + len(v) - j])
            start += len(v) - j
        return np.matmul(self.weights, products, out=out.T).T

    to_decide = to_weigh


def quadratic_machine(mu: NDArray, Sigma: Covariances, log_P: NDArray) -> QuadraticMachine | None:
    """Return the machine, if it is safe, and the classes are enough to repay the products."""
    K, d = mu.shape
    if d > 24 or max(8, d) > K:
        return None
    centre, A = mu.mean(axis=0), np.empty((K, d + 1, d + 1))  # g_i = vᵀA_i v, less a common term
    with np.errstate(all="ignore"):
        inverses, m = np.array([S.matrix(d, inverse=True) for S in Sigma.factors]), mu - centre
        w = np.vecdot(inverses, m[:, None])
        A[:, :d, :d], A[:, :d, d], A[:, d, :d] = -inverses / 2, w / 2, w / 2
        A[:, d, d] = log_P - (np.vecdot(w, m) + Sigma.log_dets) / 2
        v = np.append((abs(m) + [S.deviations() for S in Sigma.factors]).max(axis=0), 1)
        error = EPS * (abs(A) @ v @ v).max()  # for a row about a mean plus a deviation
    if not (error <= ACCURACY and v.min() > 1e-100 and v.max() < 1e100):
        return None
    j, k = np.triu_indices(d + 1)
    return QuadraticMachine(A[:, j, k] * np.where(j == k, 1, 2), centre, slack=16 * error)


def _rescored(g: NDArray, X: NDArray, exact: Scores, safe_lead: float) -> NDArray:
    """Score again, exactly, each row in which the winner's lead is not safe."""
    contenders = g >= g.max(axis=1, keepdims=True) - safe_lead
    if np.count_nonzero(contenders) > len(X):
        close = contenders.sum(axis=1) > 1
        g[close] = exact(X[close], np.empty((close.sum(), g.shape[1]), order="F"))
    return g
