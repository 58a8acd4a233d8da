"""A covariance held as a factor, Σ = RᵀR, so that Σ⁻¹ is never formed.

Vectors are rows throughout. Every factor can do three things with them:

* `whiten` takes x − μ to z, whose squared length is the squared Mahalanobis distance;
* `colour` takes z back again;
* `direction` takes a direction b among the z to the a for which aᵀ(x − μ) = bᵀz.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.blas import dtrsm, dtrsv

from discnotes.errors import require_room


class Factor(ABC):
    dimension: int  # of z
    log_det: float  # ln |Σ|

    @abstractmethod
    def whiten(self, V: NDArray, overwrite: bool = False) -> NDArray: ...

    @abstractmethod
    def colour(self, Z: NDArray) -> NDArray: ...

    @abstractmethod
    def direction(self, Z: NDArray) -> NDArray: ...

    def solve(self, V: NDArray) -> NDArray:
        """Return Σ⁻¹v for each row v."""
        return self.direction(self.whiten(V))

    def covariance(self, d: int) -> NDArray:
        """Return Σ as a d × d matrix."""
        R = self.colour(self._identity(d))
        return R.T @ R

    def precision(self, d: int) -> NDArray:
        """Return Σ⁻¹ as a d × d matrix. It is for reading: nothing is classified with it."""
        A = self.direction(self._identity(d))
        return A.T @ A

    def _identity(self, d: int) -> NDArray:
        require_room("The covariance", d, d)
        return np.eye(self.dimension)


class Sphere(Factor):
    """Σ = σ²I."""

    def __init__(self, sigma: float, dimension: int) -> None:
        self.sigma, self.dimension = sigma, dimension
        self.log_det = 2 * dimension * np.log(sigma)

    def whiten(self, V: NDArray, overwrite: bool = False) -> NDArray:
        return np.divide(V, self.sigma, out=V if overwrite else None)

    def colour(self, Z: NDArray) -> NDArray:
        return Z * self.sigma

    def direction(self, Z: NDArray) -> NDArray:
        return self.whiten(Z)


class Triangle(Factor):
    """Σ = RᵀR, with R upper triangular."""

    def __init__(self, R: NDArray) -> None:
        self.R, self.dimension = np.asfortranarray(R), len(R)

    @cached_property
    def log_det(self) -> float:  # type: ignore[override]
        return 2 * np.log(abs(self.R.diagonal())).sum()

    def whiten(self, V: NDArray, overwrite: bool = False) -> NDArray:
        return self._divide(V, False, overwrite)

    def colour(self, Z: NDArray) -> NDArray:
        return Z @ self.R

    def direction(self, Z: NDArray) -> NDArray:
        return self._divide(Z, True, False)

    def _divide(self, V: NDArray, transposed: bool, overwrite: bool) -> NDArray:
        """Solve Z R = V for Z, or Z Rᵀ = V."""
        if 0 < len(V) <= 32 < self.dimension:
            # For so little work, waking SciPy's threads while NumPy's are busy takes far longer.
            return np.array([dtrsv(self.R, v, trans=not transposed) for v in V])
        return dtrsm(1.0, self.R, V, side=1, trans_a=transposed, overwrite_b=overwrite)


class Restricted(Factor):
    """A covariance of the m coordinates x @ basis. The rest of x is ignored."""

    def __init__(self, inner: Factor, basis: NDArray, axes: NDArray) -> None:
        self.inner, self.basis, self.axes = inner, basis, axes  # axesᵀ basis = I
        self.dimension, self.log_det = inner.dimension, inner.log_det

    def whiten(self, V: NDArray, overwrite: bool = False) -> NDArray:
        return self.inner.whiten(V @ self.basis)

    def colour(self, Z: NDArray) -> NDArray:
        return self.inner.colour(Z) @ self.axes.T

    def direction(self, Z: NDArray) -> NDArray:
        return self.inner.direction(Z) @ self.basis.T


class Ridged(Factor):
    """A covariance that is `inner` on a few orthonormal axes and σ²I on all the others.

    Shrinking the covariance of a few rows of very many features gives one of these.
    """

    def __init__(self, inner: Factor, basis: NDArray, sigma: float) -> None:
        self.inner, self.basis, self.sigma, self.dimension = inner, basis, sigma, len(basis)
        self.log_det = inner.log_det + 2 * (len(basis) - inner.dimension) * np.log(sigma)

    def whiten(self, V: NDArray, overwrite: bool = False) -> NDArray:
        return self._map(V, self.inner.whiten, 1 / self.sigma)

    def colour(self, Z: NDArray) -> NDArray:
        return self._map(Z, self.inner.colour, self.sigma)

    def direction(self, Z: NDArray) -> NDArray:
        return self._map(Z, self.inner.direction, 1 / self.sigma)

    def _map(self, V: NDArray, inside: Callable[[NDArray], NDArray], outside: float) -> NDArray:
        coordinates = V @ self.basis
        return outside * V + (inside(coordinates) - outside * coordinates) @ self.basis.T
