"""Which features part the classes, alone and in company (chapter 13).

Alone, feature j has the F of a one-way analysis of variance:

    F = (B_jj / (K − 1)) / (W_jj / (n − K)).

In company, it counts for what it adds to the others. Its partial Λ is Wilks' Λ of all the
features over that of all but j, and its F to remove has K − 1 and n − K − d + 1 degrees of freedom:

    Λ_j = (T⁻¹)_jj / (W⁻¹)_jj,        F = (1 / Λ_j − 1) (n − K − d + 1) / (K − 1).
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes._display.numbers import positive
from discnotes._display.results import Result
from discnotes._display.tables import Table, feature_labels
from discnotes._inputs.messages import Names
from discnotes._inputs.options import Options
from discnotes._inputs.samples import labelled
from discnotes._numerics.tails import f_tail
from discnotes.estimation import estimate
from discnotes.inference import unregularised
from discnotes.scatter_matrices import between_scatter


def feature_tests(
    X: Any, y: Any = None, *, feature_names: Sequence[Hashable] | None = None
) -> "FeatureTests":
    """Test each feature alone, and for what it adds to all the others.

    Like `manova`, it supposes independent rows from normal classes with one covariance.

    >>> f = dn.feature_tests(dn.datasets.load("iris"))
    >>> f.F_alone.round(1), f.F_to_remove.round(1)
    (array([ 119.3,   49.2, 1180.2,  960. ]), array([ 4.7, 21.9, 35.6, 24.9]))
    """
    sample = labelled(X, y, feature_names)
    n, d, K = sample.shape
    with unregularised():
        pooled = estimate(sample, Options())
    W, B = pooled.within(), between_scatter(pooled.moments)
    T = W + B

    F_alone = (B.deviations() / W.deviations()) ** 2 * (n - K) / (K - 1)

    Lambda = np.minimum((W.residual_deviations() / T.residual_deviations()) ** 2, 1)
    df1, df2 = K - 1, n - K - d + 1
    F_to_remove = (1 / Lambda - 1) * df2 / df1
    return FeatureTests(
        F_alone=F_alone,
        partial_wilks=Lambda,
        F_to_remove=F_to_remove,
        p_values=np.array([f_tail(F, df1, df2) for F in F_to_remove]),
        feature_names=sample.names,
    )


@dataclass(frozen=True, eq=False, repr=False)
class FeatureTests(Result):
    """For each feature, its `F_alone`, its `partial_wilks` Λ and its `F_to_remove`.

    The `p_values` are those of `F_to_remove`, each on its own: they make no allowance for the
    number of features.

    >>> f = dn.feature_tests(dn.datasets.load("iris"))
    >>> f.partial_wilks.round(3), f.p_values.round(3)
    (array([0.938, 0.766, 0.669, 0.743]), array([0.01, 0.  , 0.  , 0.  ]))
    """

    F_alone: NDArray
    partial_wilks: NDArray
    F_to_remove: NDArray
    p_values: NDArray
    feature_names: Names

    def tables(self) -> list[Table]:
        names = feature_labels(self.feature_names, len(self.F_alone))
        p = [positive(value, 3) for value in self.p_values]
        rows = zip(self.F_alone, self.partial_wilks, self.F_to_remove, p, strict=True)
        header = ["F alone", "partial Λ", "F to remove", "p"]
        return [Table("Tests of features", names, header, rows)]
