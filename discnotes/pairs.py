"""Axes along which the features of two normal classes are both independent (chapter 4)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.linalg.lapack import dgejsv

from discnotes.errors import require_room
from discnotes.factors import Factor, Ridged


class Pair:
    """Two classes, in coordinates that start at the first mean and whiten the first class.

    Along each of the orthonormal `axes`, the second class has its mean in `gaps` and its
    standard deviation in `spreads`. Directions in which the classes differ only by one ratio of
    scale need no axis each: the axis numbered `rest` stands for them, and `copies` counts them.
    """

    def __init__(self, means: NDArray, factors: Sequence[Factor]) -> None:
        self.means, self.factors = means, factors
        first, second = factors
        gap, m = first.whiten(means[1:] - means[:1])[0], first.dimension
        if first is second:
            special = np.empty((m, 0))
        elif isinstance(first, Ridged):
            special = first.basis
        else:
            require_room("The axes of two classes", m, means.shape[1])
            special = np.eye(m)
        Q = np.linalg.qr(np.column_stack([special, gap, np.ones(m)])).Q.T
        root = np.eye(len(Q)) if first is second else first.whiten(second.colour(Q)) @ Q.T
        # Jacobi's SVD keeps the digits of a small singular value beside a huge one.
        singular, _, V, scale, *_ = dgejsv(root, joba=2, jobr=0)
        self.spreads, self.axes = singular * (scale[0] / scale[1]), V.T @ Q
        self.gaps, self.rest = self.axes @ gap, abs(V[-1]).argmax()
        self.copies = np.ones(len(Q), int)
        self.copies[self.rest] += m - len(Q)
