"""The within, between and total scatter of a sample (chapter 6)."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes import display
from discnotes.blocks import products_of
from discnotes.errors import require_room
from discnotes.inputs import Names
from discnotes.labels import labelled
from discnotes.moments import Moments
from discnotes.tables import Record


class Scatter(Record, shown=display.scatter):
    """The unnormalised matrices W, B and T = W + B, with the class means and sizes."""

    within: NDArray
    between: NDArray
    total: NDArray
    means: NDArray
    counts: NDArray
    classes: NDArray
    feature_names: Names


def scatter(X: Any, y: Any, *, feature_names: Sequence[Hashable] | None = None) -> Scatter:
    """Return `within`, `between` and `total` scatter, with `means`, `counts` and `classes`.

    >>> s = dn.scatter([[0], [2], [7], [9]], ["a", "a", "b", "b"])
    >>> s.within, s.between.round(3)
    (array([[4.]]), array([[49.]]))
    """
    sample = labelled(X, y, feature_names)
    _, d, _ = sample.shape
    require_room("The scatter matrix", d, d)
    moments = Moments(sample)
    with np.errstate(all="ignore"):
        W = products_of(moments.roots[0]) if moments.products is None else moments.products[0]
        B = products_of(moments.between_root)
        T = W + B
    if not np.isfinite(T).all() or ((T.diagonal() == 0) & (moments.spread[0] > 0)).any():
        raise ValueError("The squares of X are beyond floating point. Change its units.")
    return Scatter(W, B, T, moments.means, sample.counts, sample.classes, sample.names)
