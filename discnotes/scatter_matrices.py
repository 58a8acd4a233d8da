"""The within, between and total scatter of a sample (chapter 6).

    W = Σ_i Σ_j (x_ij − x̄_i)(x_ij − x̄_i)ᵀ
    B = Σ_i n_i (x̄_i − x̄)(x̄_i − x̄)ᵀ
    T = W + B

These are sums, and are not divided by anything.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes._display.results import Result
from discnotes._display.tables import Table, feature_labels
from discnotes._inputs.messages import Names
from discnotes._inputs.samples import labelled
from discnotes._numerics.moments import Moments, measure
from discnotes._numerics.outer_products import OuterProducts
from discnotes.errors import require_room


def scatter(X: Any, y: Any = None, *, feature_names: Sequence[Hashable] | None = None) -> "Scatter":
    """Return `within`, `between` and `total` scatter, with `means`, `counts` and `classes`.

    >>> s = dn.scatter([[0], [2], [7], [9]], ["a", "a", "b", "b"])
    >>> s.within, s.between.round(3)
    (array([[4.]]), array([[49.]]))
    """
    sample = labelled(X, y, feature_names)
    _, d, _ = sample.shape
    require_room("The scatter matrix", d, d)
    moments = measure(sample)  # the class means, and the sums of products about them
    with np.errstate(all="ignore"):
        W = moments.within_matrix()
        B = between_scatter(moments).matrix()
        T = W + B
    underflowed = (T.diagonal() == 0) & (moments.spread[0] > 0)
    if underflowed.any() or not np.isfinite(T).all():
        raise ValueError("The squares of X are beyond floating point. Change its units.")
    return Scatter(W, B, T, moments.means, sample.counts, sample.classes, sample.names)


def between_scatter(moments: Moments) -> OuterProducts:
    """Return B, as the sum of the outer products of the K rows √n_i (x̄_i − x̄)."""
    n_i, xbar_i, xbar = moments.sample.counts[:, None], moments.means, moments.mean
    return OuterProducts(np.sqrt(n_i) * (xbar_i - xbar))


@dataclass(frozen=True, eq=False, repr=False)
class Scatter(Result):
    """The unnormalised matrices W, B and T = W + B, with the class means and sizes."""

    within: NDArray
    between: NDArray
    total: NDArray
    means: NDArray
    counts: NDArray
    classes: NDArray
    feature_names: Names

    def tables(self) -> list[Table]:
        names = feature_labels(self.feature_names, len(self.within))
        return [
            Table("Within-class scatter W", names, names, self.within, alike=True),
            Table("Between-class scatter B", names, names, self.between, alike=True),
        ]
