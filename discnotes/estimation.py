"""Estimate a classifier from labelled rows (chapters 6, 10 and 12).

Each μ_i is estimated by x̄_i, and each P_i by n_i / n. With the divisors ν_i = n_i − 1, whose
sum is ν = n − K, the covariances are

    Case 1    σ² = tr W / (ν d)
    Case 2    Σ = W / ν
    Case 3    Σ_i = W_i / ν_i

Pooling p and then shrinkage s steady a covariance that rests on few rows:

    Σ_i ← (1 − p) W_i / ν_i + p W / ν,        Σ_i ← (1 − s) Σ_i + s (tr Σ_i / d) I.

So Case 2 is Case 3 with p = 1, and Case 1 is Case 2 with s = 1.
"""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes._inputs.means_and_covariances import KnownMeans
from discnotes._inputs.options import Options, Restriction, checked_options
from discnotes._inputs.samples import Sample, labelled
from discnotes._numerics.blends import Blend, Estimate, factor_blend, require_divisors
from discnotes._numerics.covariances import Covariances
from discnotes._numerics.moments import measure
from discnotes._numerics.subspaces import subspace_for
from discnotes.classifier import GaussianClassifier
from discnotes.scatter_matrices import between_scatter


def fit(
    X: Any,
    y: Any = None,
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
    * `priors` are the class proportions unless given, in the order of the classes or by label.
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
    options = checked_options(
        covariance, divisor=divisor, shrinkage=shrinkage, pooling=pooling, restrict=restrict
    )
    return fitted_rule(sample, options, priors)


def fitted_rule(sample: Sample, options: Options, priors: Any) -> GaussianClassifier:
    """Return the Bayes rule that takes the estimates for the truth."""
    estimates = estimate(sample, options)
    means = KnownMeans(
        values=estimates.moments.means,
        classes=sample.classes,
        names=sample.names,
        numbered=False,
        counts=sample.counts,
    )
    factors = estimates.factors if options.separate else estimates.factors * len(sample.classes)
    return GaussianClassifier(means, Covariances(options.case, tuple(factors)), priors)


def estimate(sample: Sample, options: Options) -> Estimate:
    """Estimate the means, and either one covariance or one for each class."""
    nu_i = divisors(sample, options)
    nu = nu_i.sum(keepdims=True)
    p = options.pooling
    s = 1.0 if options.case == 1 else options.shrinkage

    require_divisors(sample, nu_i if options.separate else nu)
    if options.separate:
        blend = Blend(own=(1 - p) / nu_i, borrowed=p / nu.item(), shrinkage=s)
    else:
        blend = Blend(own=1 / nu, borrowed=0, shrinkage=s)

    if options.restrict is None:
        moments = measure(sample, options.separate, diagonal_only=options.case == 1)
        return factor_blend(moments, blend, subspace=None)
    moments = measure(sample, options.separate)
    subspace = subspace_for(options.restrict, moments, between_scatter(moments), euclidean=s > 0)
    return factor_blend(moments, blend, subspace)


def divisors(sample: Sample, options: Options) -> NDArray[np.intp]:
    """Return each ν_i. Maximum likelihood does not spend a row on the mean."""
    return sample.counts - 1 if options.unbiased else sample.counts
