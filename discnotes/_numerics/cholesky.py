"""Factor a scatter matrix without losing the digits that squaring the data would cost.

Sums of products are quick to make, but they know a variance only to within ε of the largest.
That is plenty unless some combination of columns hardly varies. Then we go back to the rows,
and measure that combination directly.
"""

from collections.abc import Callable

import numpy as np
from numpy.linalg import LinAlgError, cholesky, inv, qr, solve
from numpy.typing import NDArray
from scipy.linalg.blas import dtrsv
from scipy.linalg.lapack import dpocon, dpstf2

from discnotes._inputs.values import EPS

LEAST_VARIANCE = 1e-6  # in standard units; sums of products know it to about ten digits
LEAST_PIVOT = 10 * LEAST_VARIANCE  # a pivot overstates the least variance


def trusted_triangles(S: NDArray, unit: NDArray) -> list[NDArray]:
    """Return the Cholesky factors of a stack of matrices, or none if a variance is too small."""
    try:
        R = cholesky(S).mT
    except LinAlgError:
        return []
    standard = R / unit[:, None]
    # LAPACK's estimate of the least variance may be low by √d, and can miss a lone small pivot.
    least = min(dpocon(U, 1)[0] for U in standard) * S.shape[-1] ** 0.5
    return list(R) if min(least, standard.diagonal(0, 1, 2).min() ** 2) > LEAST_VARIANCE else []


class Elimination:
    """Cholesky's method, taking the widest column first, and pausing when the digits run out.

    The rows of `F` account for the columns that are `done`, in standard units. Regressing each
    column that is `left` on those leaves a small residual. Measure the residuals in the data,
    then `resume`. When no column is left, `factor` is a factor of S.
    """

    def __init__(self, S: NDArray, unit: NDArray, least: float = LEAST_PIVOT) -> None:
        self.F, self.left, self.unit = np.zeros_like(S), unit > 0, np.where(unit > 0, unit, 1)
        self.done: list[int] = []
        self._eliminate(S / self.unit / self.unit[:, None], least)

    @property
    def factor(self) -> NDArray:
        """F, in the columns' own units."""
        return self.F * self.unit

    def measurer(self) -> Callable[[NDArray], NDArray]:
        """Return a function of rows X: the columns `left` of XᵀX, with residuals in their place."""
        F, done, (left,) = self.F[: len(self.done)], self.done, self.left.nonzero()
        slopes = np.zeros((len(self.F), len(left)))
        slopes[done] = _solve(F[:, done], F[:, left]) * self.unit[left] / self.unit[done, None]
        used = done if len(done) < len(left) else slice(None)  # picking out many is slow

        def measure(X: NDArray) -> NDArray:
            residuals, products = X.take(left, axis=1), np.zeros_like(slopes)
            residuals -= X[:, used] @ slopes[used]
            products[used], products[left] = X[:, used].T @ residuals, residuals.T @ residuals
            return products

        return measure

    def resume(self, measured: NDArray) -> None:
        """Carry on, given the sum of the measurements of all the centred rows."""
        F, S = self.F[: len(self.done)], np.zeros_like(self.F)
        products = measured / self.unit[self.left] / self.unit[:, None]
        # The regression was slightly off, so part of each residual belongs to the rows we have.
        missed = _solve(F[:, self.done].T, products[self.done], lower=True)
        F[:, self.left] += missed
        S[np.ix_(self.left, self.left)] = products[self.left] - missed.T @ missed
        # Squaring residuals as small as √ε costs no more than the rounding of the input did.
        size = products[self.left].diagonal().max(initial=0)
        self._eliminate(S, size * (LEAST_PIVOT if size > EPS else EPS))
        self.left &= size > EPS

    def _eliminate(self, S: NDArray, least: float) -> None:
        """Take columns while the largest variance left exceeds `least`."""
        (left,) = self.left.nonzero()
        if not S.diagonal()[left].max(initial=0) > least:  # LAPACK would take the first regardless
            return
        # This is the unblocked routine. The other wakes SciPy's threads, which then fight NumPy's.
        R, pivots, count, _ = dpstf2(S[left][:, left], tol=least)
        order, start = left[pivots - 1], len(self.done)
        self.F[start : start + count, order] = np.triu(R[:count])
        self.done += order[:count].tolist()
        self.left[order[:count]] = False


def _solve(T: NDArray, V: NDArray, lower: bool = False) -> NDArray:
    """Return T⁻¹V for a triangular T, without waking SciPy's threads."""
    if not 0 < V.shape[1] <= 32 < len(T):
        return solve(T, V)
    T = np.asfortranarray(T)
    return np.column_stack([dtrsv(T, v, lower=lower) for v in V.T])


def inverse_of_triangle(R: NDArray) -> NDArray:
    """Invert an upper triangle by halves. NumPy's `inv` would work through all its zeros."""
    if len(R) <= 64:
        return inv(R)
    half, inverse = len(R) // 2, np.zeros_like(R)
    top = inverse[:half, :half] = inverse_of_triangle(R[:half, :half])
    bottom = inverse[half:, half:] = inverse_of_triangle(R[half:, half:])
    inverse[:half, half:] = -top @ R[:half, half:] @ bottom
    return inverse


def triangle(F: NDArray, ridge: float = 0.0) -> NDArray:
    """Return the upper triangular R for which RᵀR = FᵀF + ridge² I, by QR."""
    if ridge or len(F) < F.shape[1]:
        F = np.vstack([F, ridge * np.eye(F.shape[1])])
    return np.asarray(qr(F, mode="r"))


def stack(factors: list[NDArray]) -> NDArray:
    """Return an F, with no more rows than columns, that factors the sum of several scatters."""
    F = np.vstack(factors)
    return triangle(F) if len(F) > F.shape[1] else F
