"""Estimate a classifier from labelled rows (chapters 6, 10 and 12)."""

from collections.abc import Hashable, Sequence
from typing import Any

from discnotes.classifier import GaussianClassifier
from discnotes.covariance import Estimate
from discnotes.labels import class_priors, labelled
from discnotes.restriction import Restriction


def fit(
    X: Any,
    y: Any,
    covariance: str = "shared",
    *,
    priors: Any = None,
    divisor: str = "unbiased",
    shrinkage: float = 0.0,
    pooling: float = 0.0,
    restrict: Restriction = None,
    feature_names: Sequence[Hashable] | None = None,
) -> GaussianClassifier:
    """Estimate the Bayes rule from the n × d table X and its n labels y.

    * `covariance` is "spherical" (Case 1), "shared" (Case 2) or "separate" (Case 3).
    * `priors` are the class proportions unless given, in sorted order or by label.
    * `divisor` is "unbiased" (n − K and n_i − 1, as in R) or "mle" (n and n_i).
    * `pooling` p replaces each Σ_i by (1 − p) Σ_i + p Σ_pooled.
    * `shrinkage` s then replaces each Σ by (1 − s) Σ + s (tr Σ / d) I.
    * `restrict` is "span", to drop the directions in which X does not vary at all, or a number
      m, to keep the first m principal components. It acts first, and d is then the number of
      directions kept. The model still takes rows of all the features.

    >>> iris = dn.datasets.load("iris")
    >>> model = dn.fit(iris.X, iris.y)
    >>> int((model.predict(iris.X) != iris.y).sum())
    3
    """
    sample = labelled(X, y, feature_names)
    P = class_priors(priors, sample.classes, sample.counts)
    return Estimate(sample, covariance, divisor, shrinkage, pooling, restrict).classifier(P)
