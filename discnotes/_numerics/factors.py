"""A covariance held as a factor, Σ = RᵀR, so that Σ⁻¹ is never formed. Vectors are rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.blas import dtrmm, dtrsm, dtrsv

from discnotes._immutable import Immutable, frozen
from discnotes._numerics.cholesky import stack
from discnotes.errors import require_room


@dataclass(frozen=True, eq=False)
class Factor(Immutable):
    """Σ = RᵀR, with R upper triangular."""

    R: NDArray

    @property
    def dimension(self) -> int:
        """The length of a whitened row."""
        return len(self.R)

    @cached_property
    def log_det(self) -> float:
        """ln |Σ|."""
        return 2 * np.log(abs(self.R.diagonal())).sum()

    def deviations(self) -> NDArray:
        """Return each feature's standard deviation, √Σ_jj."""
        return np.hypot.reduce(self.colour(np.eye(self.dimension)))

    def work(self, d: int) -> float:
        """Return the cost, in multiplications, of one distance among d features."""
        return self._products() + 20 * d + 100  # a pass over memory is worth many

    def _products(self) -> float:
        return self.R.size / 2

    def times(self, c: float) -> Self:
        """Return the factor of cΣ."""
        return replace(self, R=self.R * c**0.5)

    def whiten(self, V: NDArray, overwrite: bool = False) -> NDArray:
        """Take x − μ to z, whose squared length is the squared Mahalanobis distance."""
        if len(V) > max(2 * len(self.R), 256) and self._inverse is not None:
            return dtrmm(1.0, self._inverse, V, side=1, overwrite_b=overwrite)
        return self._divide(V, transposed=False, overwrite=overwrite)

    def colour(self, Z: NDArray) -> NDArray:
        """Take z back to x − μ."""
        return Z @ self.R

    def direction(self, Z: NDArray) -> NDArray:
        """Take a direction b among the z to the a for which aᵀ(x − μ) = bᵀz."""
        return self._divide(Z, transposed=True, overwrite=False)

    def solve(self, V: NDArray) -> NDArray:
        """Return Σ⁻¹v for each row v."""
        return self.direction(self.whiten(V))

    def matrix(self, d: int, inverse: bool = False) -> NDArray:
        """Write out Σ or Σ⁻¹, which is d × d. It is for reading: nothing is classified with it."""
        require_room("The covariance", d, d)
        return self._written_out(inverse)

    def _written_out(self, inverse: bool) -> NDArray:
        F = (self.direction if inverse else self.colour)(np.eye(self.dimension))
        return F.T @ F

    @cached_property
    def _by_columns(self) -> NDArray:
        """R as BLAS stores it, which would otherwise copy it at every call."""
        return frozen(np.asfortranarray(self.R))

    @cached_property
    def _inverse(self) -> NDArray | None:
        """R⁻¹, if it costs few digits. Some processors multiply by it far faster than they solve.

        The rounding in V R⁻¹ is at most about ε times the `growth`, whatever the units.
        """
        inverse = dtrsm(1.0, self._by_columns, np.eye(len(self.R)))
        growth = (abs(self.R).sum(axis=0) @ abs(inverse)).max()
        return frozen(inverse) if growth < 1e4 else None

    def _divide(self, V: NDArray, transposed: bool, overwrite: bool) -> NDArray:
        """Solve Z R = V for Z, or Z Rᵀ = V."""
        R = self._by_columns
        if 0 < len(V) <= 32 < len(R):
            # For so little work, waking SciPy's threads while NumPy's are busy takes far longer.
            return np.array([dtrsv(R, v, trans=not transposed) for v in V])
        return dtrsm(1.0, R, V, side=1, trans_a=transposed, overwrite_b=overwrite)


@dataclass(frozen=True, eq=False)
class Restricted(Factor):
    """RᵀR is the covariance of the coordinates x @ basis. The rest of x is ignored."""

    basis: NDArray
    axes: NDArray  # axesᵀ basis = I

    def _products(self) -> float:
        return self.R.size / 2 + self.basis.size

    def whiten(self, V: NDArray, overwrite: bool = False) -> NDArray:
        return super().whiten(V @ self.basis)

    def colour(self, Z: NDArray) -> NDArray:
        return super().colour(Z) @ self.axes.T

    def direction(self, Z: NDArray) -> NDArray:
        return super().direction(Z) @ self.basis.T


@dataclass(frozen=True, eq=False)
class Ridged(Factor):
    """Σ is RᵀR on a few orthonormal axes, the columns of `basis`, and σ²I on all the others.

    Shrinking the covariance of a few rows of very many features gives one of these.
    """

    basis: NDArray
    sigma: float

    @property
    def dimension(self) -> int:
        return len(self.basis)

    @cached_property
    def log_det(self) -> float:
        return super().log_det + 2 * (self.dimension - len(self.R)) * np.log(self.sigma)

    def deviations(self) -> NDArray:
        outside = self.sigma * np.sqrt(abs(1 - np.vecdot(self.basis, self.basis)))
        return np.hypot.reduce(np.vstack([self.R @ self.basis.T, outside]))

    def times(self, c: float) -> Self:
        return replace(self, R=self.R * c**0.5, sigma=self.sigma * c**0.5)

    def whiten(self, V: NDArray, overwrite: bool = False) -> NDArray:
        if not self.basis.size:
            return np.divide(V, self.sigma, out=V if overwrite else None)
        return self._map(V, super().whiten, np.divide)

    def colour(self, Z: NDArray) -> NDArray:
        return self._map(Z, super().colour, np.multiply)

    def direction(self, Z: NDArray) -> NDArray:
        return self._map(Z, super().direction, np.divide)

    def _products(self) -> float:
        return self.R.size / 2 + 2 * self.basis.size

    def _written_out(self, inverse: bool) -> NDArray:
        # Only the few axes need a product, and the ridge fills in the others.
        F = (self.direction if inverse else self.colour)(self.basis.T)
        outside = 1 / self.sigma if inverse else self.sigma
        G = outside * self.basis
        return F.T @ F - G @ G.T + np.diag(np.full(self.dimension, np.square(outside)))

    def _map(self, V: NDArray, inside: Callable[[NDArray], NDArray], outside: np.ufunc) -> NDArray:
        Z, along = outside(V, self.sigma), V @ self.basis
        return Z + (inside(along) - outside(along, self.sigma)) @ self.basis.T if along.size else Z


@dataclass(frozen=True, eq=False)
class Diagonal(Factor):
    """Independent features. R is only its diagonal, the deviations of the columns `kept`."""

    kept: NDArray  # a mask; any other column is ignored

    @cached_property
    def log_det(self) -> float:
        return 2 * np.log(self.R).sum()

    def deviations(self) -> NDArray:
        return self._widened(self.R[None])[0]

    def whiten(self, V: NDArray, overwrite: bool = False) -> NDArray:
        V = V if len(self.R) == len(self.kept) else V[:, self.kept]
        return np.divide(V, self.R, out=V if overwrite else None)

    def colour(self, Z: NDArray) -> NDArray:
        return self._widened(Z * self.R)

    def direction(self, Z: NDArray) -> NDArray:
        return self._widened(Z / self.R)

    def _written_out(self, inverse: bool) -> NDArray:
        return np.diag(self._widened(np.square(1 / self.R if inverse else self.R)[None])[0])

    def _widened(self, Z: NDArray) -> NDArray:
        if len(self.R) == len(self.kept):
            return Z
        V = np.zeros((len(Z), len(self.kept)))
        V[:, self.kept] = Z
        return V


def sphere(sigma: float, d: int) -> Factor:
    """Σ = σ²I is all ridge, with no special axes."""
    return Ridged(R=np.empty((0, 0)), basis=np.empty((d, 0)), sigma=sigma)


def squared_distances(
    X: NDArray, means: NDArray, factors: Sequence[Factor], out: NDArray | None = None
) -> NDArray:
    """Return (x − μ_i)ᵀ Σ_i⁻¹ (x − μ_i), for each row x of X and each class i."""
    X = np.asfortranarray(X, dtype=float)
    distances = np.empty((len(X), len(means)), order="F") if out is None else out
    residuals = np.empty_like(X)
    for mean, factor, squared in zip(means, factors, distances.T, strict=True):
        Z = factor.whiten(np.subtract(X, mean, out=residuals), overwrite=True)
        np.einsum("ij,ij->i", Z, Z, out=squared)
    return distances


def many_distances(
    X: NDArray, means: NDArray, factors: Sequence[Factor], out: NDArray | None = None
) -> NDArray:
    """As `squared_distances`, but if many rows meet one covariance, whiten them only once.

    They are then measured from the middle of the means, which is safe if no mean is remote.
    """
    S = factors[0]
    if len(X) * S.R.size > 10**5 and all(factor is S for factor in factors):
        centre = means.mean(axis=0)
        white_means = S.whiten(means - centre)
        if abs(white_means).max() < 100:
            X, means = S.whiten(X - centre), white_means
            factors = [sphere(1.0, S.dimension)] * len(means)
    return squared_distances(X, means, factors, out)


def sum_of(factors: Sequence[Factor], weights: NDArray) -> Factor:
    """Return the factor of Σ_i weight_i Σ_i, for covariances that are not restricted or ridged."""
    return Factor(stack([c**0.5 * factor.R for c, factor in zip(weights, factors, strict=True)]))


def divergence(own: Factor, pooled: Factor) -> float:
    """Return ln (|S| / |S_i|) + tr S⁻¹S_i − d, as a sum in which no term is negative."""
    U = pooled.whiten(own.R)  # whitened by S, S_i = UᵀU with U triangular
    logs = 2 * np.log(abs(U.diagonal()))
    return np.square(np.triu(U, 1)).sum() + (np.expm1(logs) - logs).sum()
