"""Canonical roots and directions: the solutions of Ba = λWa (chapters 7 to 9)."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import norm

from discnotes import display
from discnotes.blocks import subtract
from discnotes.classifier import GaussianClassifier
from discnotes.covariance import Estimate
from discnotes.factors import Factor
from discnotes.inputs import EPS, Names, choice, frozen, is_count, parameter, queries
from discnotes.labels import class_priors, labelled
from discnotes.restriction import Restriction
from discnotes.scoring import score_all
from discnotes.tables import Record, Table


def canonical(
    X: Any,
    y: Any,
    *,
    shrinkage: float = 0.0,
    restrict: Restriction = None,
    feature_names: Sequence[Hashable] | None = None,
) -> "Canonical":
    """Find the directions a that make R(a) = aᵀBa / aᵀWa largest, one after another.

    `shrinkage` and `restrict` act as in `fit`, with W for Σ.

    >>> iris = dn.datasets.load("iris")
    >>> dn.canonical(iris.X, iris.y).roots.round(3)
    array([32.192,  0.285])
    """
    sample = labelled(X, y, feature_names)
    pooled = Estimate(sample, shrinkage=shrinkage, restrict=restrict)
    moments, factor, freedom = pooled.moments, pooled.factors[0], int(pooled.nu[0])
    spread = np.hypot((1 - pooled.s) ** 0.5 * pooled.spread[0], pooled.ridge)
    plain = pooled.s == 0 and pooled.kept is None

    # Whitening makes the problem symmetric. Singular values of a root of B, unlike eigenvalues
    # of B itself, keep a small root accurate beside a huge one.
    between = moments.between_root / freedom**0.5
    q = min(factor.dimension, len(between) - 1)
    V, singular, _ = np.linalg.svd(factor.whiten(between).T, full_matrices=False)
    V, singular = V[:, :q].T, singular[:q]
    raw = factor.direction(V)

    # A root that rounding the means could have made is zero.
    size = abs(moments.means).max(axis=0) * between.any(axis=0) + 4 * spread
    rounding = EPS * (abs(raw) @ size * (len(sample.codes) / freedom) ** 0.5 + singular[0])
    singular[singular <= rounding] = 0

    # The sign rule: the first of the largest standardised coefficients is positive.
    weight = abs(raw * spread)
    leading = (weight >= (1 - 1e-9) * weight.max(axis=1, keepdims=True)).argmax(axis=1)
    signs = np.copysign(1, raw[np.arange(q), leading])[:, None]

    return Canonical(
        roots=singular**2,
        directions=(signs * raw).T / freedom**0.5 + 0.0,
        classes=sample.classes,
        counts=sample.counts,
        means=moments.means,
        mean=moments.mean,
        feature_names=sample.names,
        _factor=factor,
        _axes=signs * V,
        _within=factor.R if plain else moments.rough_root() / freedom**0.5,
        _between=between,
        _shrinkage=pooled.s,
        _ridge=pooled.ridge[0],
        _spread=spread,
    )


class Canonical(Record, shown=display.canonical):
    """The min(d, K − 1) canonical `roots`, in descending order, and what follows from them.

    `directions` is d × r, scaled so that aᵀWa = 1. Each has the sign that makes its largest
    standardised coefficient positive. `means` holds the class means and `mean` the grand mean.

    >>> iris = dn.datasets.load("iris")
    >>> c = dn.canonical(iris.X, iris.y)
    >>> c.proportions.round(4), c.transform(iris.X).shape
    (array([0.9912, 0.0088]), (150, 2))
    >>> c.correlations.round(3), round(c.ratio([0, 0, 1, 0]), 2)
    (array([0.985, 0.471]), 16.06)
    >>> c.coefficients("standardised")[:, 0].round(2), c.structure("within")[:, 0].round(2)
    (array([-0.43, -0.52,  0.95,  0.58]), array([ 0.22, -0.12,  0.71,  0.63]))
    >>> c.classifier(rank=1).predict(iris.X[:1]).tolist()
    ['setosa']
    >>> c.table("means")
    Mean scores
                variate 1  variate 2
    setosa         -7.608     0.2151
    versicolor      1.825    -0.7279
    virginica       5.783     0.5128
    """

    roots: NDArray
    directions: NDArray
    classes: NDArray
    counts: NDArray
    means: NDArray
    mean: NDArray
    feature_names: Names
    _factor: Factor  # of the pooled covariance, after any shrinkage
    _axes: NDArray  # the directions after whitening, as orthonormal rows
    _within: NDArray  # an F with FᵀF = W / (n − K)
    _between: NDArray  # an F with FᵀF = B / (n − K)
    _shrinkage: float
    _ridge: float
    _spread: NDArray  # each feature's pooled standard deviation, after any shrinkage

    @property
    def proportions(self) -> NDArray:
        """λ_r / Σλ, or NaN if every root is zero."""
        return frozen(self.roots / (self.roots.sum() or np.nan))

    @property
    def correlations(self) -> NDArray:
        """The canonical correlations √(λ / (1 + λ))."""
        return frozen(np.sqrt(self.roots / (1 + self.roots)))

    def ratio(self, a: ArrayLike) -> float:
        """Return R(a) = aᵀBa / aᵀWa, with W shrunk if it was shrunk to find the roots."""
        d = len(self.mean)
        if hasattr(a, "to_frame"):  # a pandas Series is read by its labels
            a = queries(a.to_frame().T, self.feature_names, d).values[0]
        a = parameter(a, "a")
        if a.shape not in {(d,), (d, 1)} or not a.any():
            raise ValueError(f"A direction must be {d} numbers, not all zero; got {a.tolist()}.")
        a = a.ravel() / abs(a).max()
        unshrunk = np.sqrt(1 - self._shrinkage) * norm(self._within @ a)
        within = np.hypot(unshrunk, self._ridge * norm(a))
        if within == 0:
            raise ValueError(f"R(a) is undefined for a = {a.tolist()}, because aᵀWa = 0.")
        return float((norm(self._between @ a) / within) ** 2)

    def coefficients(self, kind: str = "raw") -> NDArray:
        """Return the d × r "raw" or "standardised" coefficients.

        Raw ones give scores of unit pooled variance. Standardised ones do the same for
        features that have been scaled to unit pooled variance.
        """
        choice(kind, ("raw", "standardised"), "kind")
        raw = self.directions * np.sqrt(self.counts.sum() - len(self.counts))
        return raw if kind == "raw" else raw * self._spread[:, None]

    def structure(self, kind: str = "within") -> NDArray:
        """Return the d × r correlations of features with scores: "within" classes or "total".

        A feature that does not vary has no correlation, and gets NaN.
        """
        choice(kind, ("within", "total"), "kind")
        F = self._within if kind == "within" else np.vstack([self._within, self._between])
        scores = F @ self.directions
        with np.errstate(invalid="ignore"):
            return (F / np.hypot.reduce(F)).T @ (scores / np.hypot.reduce(scores))

    def transform(self, X: Any) -> NDArray:
        """Return the n × r canonical scores: centred, with unit pooled within-class variance."""
        table, A = queries(X, self.feature_names, len(self.mean)), self.coefficients().T
        return score_all(table, lambda X, z, _: np.matmul(A, subtract(X, self.mean).T, z), len(A))

    def classifier(self, rank: int, priors: Any = None) -> GaussianClassifier:
        """Return the rule that uses only the first `rank` scores. It takes rows of d features.

        It is Case 2, with each mean moved so that its later scores are zero.
        """
        if not is_count(rank, 1, len(self.roots)):
            raise ValueError(f"rank must be from 1 to {len(self.roots)}; got {rank!r}.")
        means = self.means
        if rank < len(self.roots):
            scores = (self.means - self.mean) @ self.coefficients()[:, :rank]
            means = self.mean + self._factor.colour(scores @ self._axes[:rank])
        P = class_priors(priors, self.classes, self.counts)
        return GaussianClassifier._from_parts(
            2, (self._factor,) * len(means), self.classes, frozen(means), P, self.feature_names
        )

    def table(self, kind: str = "roots") -> Table:
        """Return one table of the analysis, labelled for reading.

        `kind` is "roots"; "raw" or "standardised" for coefficients; "within" or "total" for
        the structure; or "means" for the classes' mean scores.
        """
        return display.canonical_part(self, kind)
