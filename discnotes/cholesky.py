"""Factor a scatter matrix without losing the digits that squaring the data would cost.

Sums of products are quick to make, but they know a variance only to within ε of the largest.
That is plenty unless some combination of columns hardly varies. Then we go back to the rows,
and measure that combination directly.
"""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.lapack import dpocon

from discnotes.factors import Triangle
from discnotes.inputs import EPS

LEAST_VARIANCE = 1e-6  # in standard units; sums of products know it to about ten digits


def trusted_triangles(S: NDArray, unit: NDArray) -> list[NDArray]:
    """Return the Cholesky factors of a stack of matrices, or none if a variance is too small."""
    try:
        R = np.linalg.cholesky(S).mT
    except np.linalg.LinAlgError:
        return []
    standard = R / unit[:, None]
    # LAPACK's estimate of the least variance may be low by √d, and can miss a lone small pivot.
    least = min(dpocon(U, 1)[0] for U in standard) * S.shape[-1] ** 0.5
    return list(R) if min(least, standard.diagonal(0, 1, 2).min() ** 2) > LEAST_VARIANCE else []


class Elimination:
    """Cholesky's method, taking the widest column first, and pausing when the digits run out.

    The rows of `F` account for the columns that are `done`. Regressing each column that is
    `left` on those leaves a small residual. `measure` the residuals in the data, then `resume`.
    When no column is left, FᵀF = S.
    """

    def __init__(self, S: NDArray, unit: NDArray) -> None:
        self.F, self.left, self.unit = np.zeros_like(S), unit > 0, np.where(unit > 0, unit, 1)
        self.done: list[int] = []
        self.weights: NDArray  # a row for each residual
        self._eliminate(S, LEAST_VARIANCE)

    def measure(self, X: NDArray) -> NDArray:
        """Return the products of the residuals with the columns of X that are done, or left."""
        residuals = X @ self.weights.T
        products = residuals.T @ X
        products[:, self.left] = residuals.T @ residuals
        return products

    def resume(self, products: NDArray) -> None:
        """Carry on, given the sum of the measurements of all the centred rows."""
        # The regression was slightly off, so part of each residual belongs to the rows we have.
        missed, S = self.R.whiten(products[:, self.done]), np.zeros_like(self.F)
        self.F[: len(self.done), self.left] += missed.T
        S[np.ix_(self.left, self.left)] = products[:, self.left] - missed @ missed.T
        size = (products[:, self.left].diagonal() / self.unit[self.left] ** 2).max(initial=0)
        # Squaring residuals as small as √ε costs no more than the rounding of the input did.
        self._eliminate(S, size * (LEAST_VARIANCE if size > EPS else EPS))
        if size <= EPS:
            self.left[:], self.weights = False, self.weights[:0]

    def _eliminate(self, S: NDArray, least: float) -> None:
        """Take columns while the largest variance left, in standard units, exceeds `least`."""
        # SciPy has this loop, but waking its threads beside NumPy's takes longer than running it.
        F, start, variance = self.F, len(self.done), self.left * S.diagonal() / self.unit**2
        while variance[j := int(variance.argmax())] > least:
            k, pivot = len(self.done), variance[j] ** 0.5 * self.unit[j]
            F[k] = self.left * (S[j] - F[start:k, j] @ F[start:k]) / pivot
            self.done.append(j)
            self.left[j] = False
            variance = self.left * (variance - (F[k] / self.unit) ** 2)
        found = F[: len(self.done)]
        self.R, self.weights = Triangle(found[:, self.done]), np.eye(len(F))[self.left]
        self.weights[:, self.done] = -self.R.direction(found[:, self.left].T)


def triangle(F: NDArray, ridge: float = 0.0) -> NDArray:
    """Return the upper triangular R for which RᵀR = FᵀF + ridge² I, by QR."""
    if ridge or len(F) < F.shape[1]:
        F = np.vstack([F, ridge * np.eye(F.shape[1])])
    return np.asarray(np.linalg.qr(F, mode="r"))


def stack(roots: list[NDArray]) -> NDArray:
    """Return an F, with no more rows than columns, for which FᵀF is the sum of the roots' own."""
    F = np.vstack(roots)
    return triangle(F) if len(F) > F.shape[1] else F
