"""Factor a scatter matrix without losing the digits that squaring the data would cost.

Sums of products are quick to make, but they know a variance only to within ε of the largest.
That is plenty unless some combination of columns hardly varies. Then we go back to the rows,
and measure that combination directly.
"""

from collections.abc import Callable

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
    `left` on those leaves a small residual. Measure the residuals in the data, then `resume`.
    When no column is left, FᵀF = S.
    """

    def __init__(self, S: NDArray, unit: NDArray, least: float = LEAST_VARIANCE) -> None:
        self.F, self.left, self.unit = np.zeros_like(S), unit > 0, np.where(unit > 0, unit, 1)
        self.done: list[int] = []
        self._eliminate(S, least)

    def measurer(self) -> Callable[[NDArray], NDArray]:
        """Return a function of rows: the residuals' products with done columns, then their own."""
        found, left = self.F[: len(self.done)], np.flatnonzero(self.left)
        slopes = Triangle(found[:, self.done]).direction(found[:, left].T)

        def measure(X: NDArray) -> NDArray:
            known = X.take(self.done, axis=1)
            residuals = X.take(left, axis=1) - known @ slopes.T
            return np.hstack([residuals.T @ known, residuals.T @ residuals])

        return measure

    def resume(self, measured: NDArray) -> None:
        """Carry on, given the sum of the measurements of all the centred rows."""
        found, (cross, own) = self.F[: len(self.done)], np.hsplit(measured, [len(self.done)])
        # The regression was slightly off, so part of each residual belongs to the rows we have.
        missed, S = Triangle(found[:, self.done]).whiten(cross), np.zeros_like(self.F)
        found[:, self.left] += missed.T
        S[np.ix_(self.left, self.left)] = own - missed @ missed.T
        size = (own.diagonal() / self.unit[self.left] ** 2).max(initial=0)
        # Squaring residuals as small as √ε costs no more than the rounding of the input did.
        self._eliminate(S, size * (LEAST_VARIANCE if size > EPS else EPS))
        self.left &= size > EPS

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


def triangle(F: NDArray, ridge: float = 0.0) -> NDArray:
    """Return the upper triangular R for which RᵀR = FᵀF + ridge² I, by QR."""
    if ridge or len(F) < F.shape[1]:
        F = np.vstack([F, ridge * np.eye(F.shape[1])])
    return np.asarray(np.linalg.qr(F, mode="r"))


def stack(roots: list[NDArray]) -> NDArray:
    """Return an F, with no more rows than columns, for which FᵀF is the sum of the roots' own."""
    F = np.vstack(roots)
    return triangle(F) if len(F) > F.shape[1] else F
