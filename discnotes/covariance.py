"""Turn scatter into the factors of covariances: restricted, pooled and shrunk, in that order."""

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import norm, qr

from discnotes.cholesky import LEAST_VARIANCE, stack, triangle, trusted_triangles
from discnotes.classifier import GaussianClassifier
from discnotes.errors import SingularCovarianceError
from discnotes.factors import Factor, Restricted, Ridged, sphere
from discnotes.inputs import choice, fraction, listed
from discnotes.labels import Sample
from discnotes.moments import Moments
from discnotes.rank import explain, is_constant, is_singular
from discnotes.restriction import Restriction, subspace

CASE_OF = {"spherical": 1, "shared": 2, "separate": 3}
REMEDIES = (
    "Drop a column, or use shrinkage, or use restrict: 'span' drops what varies nowhere "
    "in X, and a number m ≤ n − K keeps m principal components."
)


class Estimate:
    """The `moments` of a sample, and the `factors` of its covariances, with the options of `fit`.

    There is one covariance for each group of the moments. With pooling p and shrinkage s, it is

        (1 − s) Σ + ridge² I,    where    Σ = own² W_i + borrowed² W = (1 − p) W_i / ν_i + p W / ν

    and ridge² = s tr Σ / d. `spread` and `noise` are those of Σ. Sums of products are tried
    first, as the quickest way; roots can do anything, and explain what cannot be done.
    """

    def __init__(
        self,
        sample: Sample,
        covariance: str = "shared",
        divisor: str = "unbiased",
        shrinkage: float = 0.0,
        pooling: float = 0.0,
        restrict: Restriction = None,
    ) -> None:
        self.sample, self.case = sample, CASE_OF[choice(covariance, CASE_OF, "covariance")]
        nu = sample.counts - (choice(divisor, ("unbiased", "mle"), "divisor") == "unbiased")
        s, p = fraction(shrinkage, "shrinkage"), fraction(pooling, "pooling")
        separate = self.case == 3 and p < 1
        p, self.pooled = p if separate else 0, p > 0 or not separate
        self.s = 1.0 if self.case == 1 else s  # a sphere is a covariance shrunk all the way
        self.nu = nu if separate else nu.sum(keepdims=True)
        self._require_divisors()
        self.own = np.sqrt((1 - p) / self.nu)[:, None]
        self.borrowed = (p / nu.sum()) ** 0.5 if p else 0

        self.moments = Moments(sample, separate, full=self.case > 1 or restrict is not None)
        self.spread, self.noise = map(self._pool_lengths, (self.moments.spread, self.moments.noise))
        self.kept = subspace(self.moments, restrict, euclidean=self.s > 0)
        self.dimension = (self.kept.basis if self.kept else sample.values).shape[1]
        self.ridge = (self.s / self.dimension) ** 0.5 * np.hypot.reduce(self.spread, axis=1)
        self.factors = self._from_products() or self._from_roots()

    def classifier(self, priors: NDArray) -> GaussianClassifier:
        """Return the Bayes rule that takes these estimates for the truth."""
        factors = tuple(self.factors) * (len(priors) // len(self.factors))
        parts = factors, self.sample.classes, self.moments.means, priors, self.sample.names
        return GaussianClassifier._from_parts(self.case, *parts)

    def _from_products(self) -> list[Factor]:
        """Return Cholesky's factors, if they have the digits and stand well clear of the noise."""
        W, share, ridge = self.moments.products, 1 - self.s, self.ridge[:, None]
        if W is None or self.kept or share == 0:
            return []
        unit = np.hypot(share**0.5 * self._pool_lengths(self.moments.unit), ridge)
        if is_constant((LEAST_VARIANCE / self.dimension) ** 0.5 * unit, self.noise).any():
            return []
        S = share * self.own[:, None] ** 2 * W
        if self.borrowed:
            S += share * self.borrowed**2 * W.sum(axis=0)
        if self.s:
            np.einsum("gjj->gj", S)[:] += ridge**2
        return [Factor(R) for R in trusted_triangles(S, unit)]

    def _from_roots(self) -> list[Factor]:
        """Return factors made by QR, or say why a covariance is singular."""
        self._require_rows()
        (n, d, _), basis = self.sample.shape, self.kept.basis if self.kept else None
        if basis is None and self.s == 1:
            return [sphere(sigma, d) for sigma in self.ridge]
        if basis is None and n <= d:
            # These axes hold every centred row. Along all others, Σ is the ridge alone.
            basis = qr(np.vstack(self.moments.roots).T, mode="economic")[0]
        roots = self._pool([F if basis is None else F @ basis for F in self.moments.roots])
        self.ridge = (self.s / self.dimension) ** 0.5 * np.array([norm(F.ravel()) for F in roots])
        triangles = list(map(triangle, [(1 - self.s) ** 0.5 * F for F in roots], self.ridge))
        # Shrinkage mends a constant column, however large the constant is.
        noise = np.minimum(self.noise, self.spread) if self.s else self.noise
        for g, R in enumerate(triangles):
            if is_singular(R, noise[g], basis):
                F = self._pool(self.moments.roots)[g]
                cause = explain(F, self.noise[g], self.sample.names, basis)
                raise self._singular(g, f"{cause} within {'any' if self.pooled else 'that'} class")
        if self.kept:
            return [Restricted(R, *self.kept) for R in triangles]
        if basis is None:
            return [Factor(R) for R in triangles]
        return [Ridged(R, basis, ridge) for R, ridge in zip(triangles, self.ridge, strict=True)]

    def _pool(self, roots: list[NDArray]) -> list[NDArray]:
        """Take a root of each W_i to a root of its Σ."""
        borrowed = [self.borrowed * stack(roots)] if self.borrowed else []
        return [np.vstack([own * F, *borrowed]) for own, F in zip(self.own, roots, strict=True)]

    def _pool_lengths(self, lengths: NDArray) -> NDArray:
        """As `_pool`, for the lengths of the roots' columns."""
        own = self.own * lengths
        return np.hypot(own, self.borrowed * np.hypot.reduce(lengths)) if self.borrowed else own

    def _require_divisors(self) -> None:
        if len(self.sample.counts) == len(self.sample.codes):
            raise SingularCovarianceError(
                "Every class has one row, so W is zero and no covariance can be estimated.",
                "Neither restrict nor shrinkage can help. Is y really the column of labels?",
            )
        if not self.nu.all():
            raise SingularCovarianceError(
                f"Class {listed([self.sample.classes[self.nu.argmin()]])} has one row, so it has "
                "no covariance of its own.",
                "Drop it, or use pooling=1 or covariance='shared'.",
            )

    def _require_rows(self) -> None:
        """Each class spends one row on its mean. Unshrunk, every dimension needs one more."""
        (n, _, K), g = self.sample.shape, int(self.sample.counts.argmin())
        rows, means = (n, K) if self.pooled else (self.sample.counts[g], 1)
        if self.s == 0 and rows - means < self.dimension:
            needed = f"{self.dimension + means:,} rows for {self.dimension:,} dimensions"
            raise self._singular(g, f"it needs {needed}, and has {rows:,}")
        if self.s and (flat := is_constant(self.spread, self.noise).all(axis=1)).any():
            raise self._singular(int(flat.argmax()), "its rows differ by no more than rounding")

    def _singular(self, g: int, cause: str) -> SingularCovarianceError:
        what, remedies = "pooled covariance", REMEDIES
        if not self.pooled:
            what = f"covariance of class {listed([self.sample.classes[g]])}"
            remedies += " Or borrow from the other classes, with pooling or covariance='shared'."
        return SingularCovarianceError(f"The {what} is singular: {cause}.", remedies)
