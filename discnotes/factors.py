"""A covariance held as a factor, Σ = RᵀR, so that Σ⁻¹ is never formed. Vectors are rows."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.blas import dtrsm, dtrsv

from discnotes.errors import require_room


class Factor:
    """Σ = RᵀR, with R upper triangular. `dimension` is the length of a whitened row."""

    def __init__(self, R: NDArray) -> None:
        self.R, self.dimension = np.asfortranarray(R), len(R)

    @cached_property
    def log_det(self) -> float:
        """ln |Σ|."""
        return 2 * np.log(abs(self.R.diagonal())).sum()

    def whiten(self, V: NDArray, overwrite: bool = False) -> NDArray:
        """Take x − μ to z, whose squared length is the squared Mahalanobis distance."""
        return self._divide(V, False, overwrite)

    def colour(self, Z: NDArray) -> NDArray:
        """Take z back to x − μ."""
        return Z @ self.R

    def direction(self, Z: NDArray) -> NDArray:
        """Take a direction b among the z to the a for which aᵀ(x − μ) = bᵀz."""
        return self._divide(Z, True, False)

    def solve(self, V: NDArray) -> NDArray:
        """Return Σ⁻¹v for each row v."""
        return self.direction(self.whiten(V))

    def matrix(self, d: int, inverse: bool = False) -> NDArray:
        """Write out Σ or Σ⁻¹, which is d × d. It is for reading: nothing is classified with it."""
        require_room("The covariance", d, d)
        F = (self.direction if inverse else self.colour)(np.eye(self.dimension))
        return F.T @ F

    def _divide(self, V: NDArray, transposed: bool, overwrite: bool) -> NDArray:
        """Solve Z R = V for Z, or Z Rᵀ = V."""
        if 0 < len(V) <= 32 < len(self.R):
            # For so little work, waking SciPy's threads while NumPy's are busy takes far longer.
            return np.array([dtrsv(self.R, v, trans=not transposed) for v in V])
        return dtrsm(1.0, self.R, V, side=1, trans_a=transposed, overwrite_b=overwrite)


class Restricted(Factor):
    """RᵀR is the covariance of the coordinates x @ basis. The rest of x is ignored."""

    def __init__(self, R: NDArray, basis: NDArray, axes: NDArray) -> None:
        super().__init__(R)
        self.basis, self.axes = basis, axes  # axesᵀ basis = I

    def whiten(self, V: NDArray, overwrite: bool = False) -> NDArray:
        return super().whiten(V @ self.basis)

    def colour(self, Z: NDArray) -> NDArray:
        return super().colour(Z) @ self.axes.T

    def direction(self, Z: NDArray) -> NDArray:
        return super().direction(Z) @ self.basis.T


class Ridged(Factor):
    """Σ is RᵀR on a few orthonormal axes, the columns of `basis`, and σ²I on all the others.

    Shrinking the covariance of a few rows of very many features gives one of these.
    """

    def __init__(self, R: NDArray, basis: NDArray, sigma: float) -> None:
        super().__init__(R)
        self.basis, self.sigma, self.dimension = basis, sigma, len(basis)
        self.log_det += 2 * (len(basis) - len(R)) * np.log(sigma)

    def whiten(self, V: NDArray, overwrite: bool = False) -> NDArray:
        return self._map(V, super().whiten, np.divide)

    def colour(self, Z: NDArray) -> NDArray:
        return self._map(Z, super().colour, np.multiply)

    def direction(self, Z: NDArray) -> NDArray:
        return self._map(Z, super().direction, np.divide)

    def _map(self, V: NDArray, inside: Callable[[NDArray], NDArray], outside: np.ufunc) -> NDArray:
        Z, along = outside(V, self.sigma), V @ self.basis
        return Z + (inside(along) - outside(along, self.sigma)) @ self.basis.T if along.size else Z


def all_shared(factors: Sequence[Factor]) -> bool:
    """Whether the classes have one covariance. Equal covariances are held as one object."""
    return all(factor is factors[0] for factor in factors)


def sphere(sigma: float, d: int) -> Factor:
    """Σ = σ²I is all ridge, with no special axes."""
    return Ridged(np.empty((0, 0)), np.empty((d, 0)), sigma)
