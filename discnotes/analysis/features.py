"""Which features are needed, given the others?

A feature's F to remove asks whether the classes still differ in it once it has been regressed on
the other features. That test pools the residual variance, and so is too bold when a small class is
a wide one. We repeat it with each row standing for its own variance (a sandwich estimate), and
take the larger p-value. We then allow for skewness and, by Holm's method, for the number of
features.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from discnotes._display.numbers import positive
from discnotes._display.results import Result
from discnotes._display.tables import Table
from discnotes._numerics.cholesky import inverse_of_triangle
from discnotes._numerics.tails import f_tail
from discnotes.analysis.level import ALPHA
from discnotes.analysis.means import Variates
from discnotes.analysis.skewness import boldness
from discnotes.analysis.standard_units import standardised
from discnotes.comparisons import FeatureTests, feature_tests, holm


@dataclass(frozen=True, eq=False, repr=False)
class NeededFeatures(Result):
    """The usual `tests` of the features, and `p_values` that allow for unequal covariances.

    >>> dn.report(dn.datasets.load("iris")).features.needed[:2]
    ('petal_length', 'petal_width')
    """

    tests: FeatureTests
    p_values: NDArray
    feature_names: tuple[str, ...]

    @property
    def needed(self) -> tuple[str, ...]:
        """The features that add something to all the others, with the strongest first."""
        order = np.argsort(-self.tests.F_to_remove, kind="stable")
        return tuple(self.feature_names[j] for j in order if self.p_values[j] <= ALPHA)

    def tables(self) -> list[Table]:
        p = [positive(value, 2) for value in self.p_values]
        rows = zip(self.tests.F_alone, self.tests.F_to_remove, p, strict=True)
        header = ["F alone", "F to remove", "p"]
        title, note = "What each feature adds", "Each p allows for the number of features."
        return [Table(title, self.feature_names, header, rows, note=note, digits=3)]


def needed_features(variates: Variates) -> NeededFeatures | None:
    """Test each feature, unless there are too many for W to be trusted as it is."""
    if variates.canonical.shrinkage:
        return None
    X, codes, names = variates.data.X, variates.codes, variates.data.feature_names
    tests = feature_tests(X, codes, feature_names=names)
    Z = standardised(X)
    p = np.maximum(tests.p_values, _sandwich_p_values(Z, codes))
    return NeededFeatures(tests, holm(p * boldness(Z, codes)), names)


def _sandwich_p_values(X: NDArray, codes: NDArray) -> NDArray:
    """Test the classes' intercepts in the regression of each feature on all the others."""
    n_i = np.bincount(codes)
    (n, d), K = X.shape, len(n_i)
    averaging = np.eye(K)[codes] / n_i  # its transpose takes the rows to their class means
    means = averaging.T @ X
    Q, R = np.linalg.qr(X - means[codes])
    R_inverse = inverse_of_triangle(R)
    whitened_means = means @ R_inverse
    leverage = 1 / n_i[codes] + np.square(Q).sum(axis=1)
    # How each row would move each intercept, were all d features the regressors.
    influence = averaging - Q @ whitened_means.T

    # The smallest class knows its variance least well, and sets the degrees of freedom.
    df2 = (n_i.min() - 1) * (n - K - d + 1) / (n - K)
    p = np.ones(d)
    for j in range(d):
        # The part of feature j that the others cannot predict lies along one whitened axis.
        axis = R_inverse[j] / np.linalg.norm(R_inverse[j])
        residuals, intercepts = Q @ axis, whitened_means @ axis
        left_out = residuals / np.maximum(1 - leverage + residuals**2, 1e-12)
        errors = (influence + np.outer(residuals, intercepts)) * left_out[:, None]
        gaps, gap_errors = intercepts[1:] - intercepts[0], errors[:, 1:] - errors[:, :1]
        wald = gaps @ np.linalg.pinv(gap_errors.T @ gap_errors, hermitian=True) @ gaps
        p[j] = f_tail(max(wald, 0) / (K - 1), K - 1, df2)
    return p
