"""Class means, and the scatter about them, from one pass over the rows."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes.blocks import class_blocks, products_of
from discnotes.cholesky import Elimination, stack, trusted_triangles
from discnotes.errors import require_room
from discnotes.inputs import EPS, frozen
from discnotes.labels import Sample

TINY, HUGE = 1e-125, 1e150  # beyond these, a length is not safe to square
WILD = 100  # a row this many standard deviations out is too poor a place to measure from
Product = Callable[[NDArray], NDArray]  # of some rows with themselves


class Moments:
    """The means of a sample, and the scatter of each group of its rows.

    The groups are the K classes if `separate`, and otherwise one pool whose scatter is W.
    Each group's scatter is known in three ways:

    * `spread`, the square roots of its diagonal, with the `noise` that rounding put there;
    * `products`, the matrix itself. It is None if it was not wanted in `full`, if n ≤ d, or if
      the squares are beyond floating point;
    * `roots`, an F with FᵀF the scatter: slower, but it loses nothing. It is made on demand.
    """

    products: NDArray | None
    spread: NDArray
    unit: NDArray  # each column's length about the anchors, which sets the products' rounding

    def __init__(self, sample: Sample, separate: bool = False, full: bool = True) -> None:
        n, d, K = sample.shape
        self.sample, self.groups = sample, K if separate else 1
        if full := full and n > d:
            require_room("The scatter matrices", self.groups, d, d)

        # Measuring from a row of the class removes any offset, and leaves a constant at zero.
        with np.errstate(all="ignore"):
            self._measure(np.full((K, d), np.nan), full)
            if (self.unit > WILD * self.spread).any():
                self._measure(self.means, full)
        if not np.isfinite(self.means).all():
            sample.require_finite()
            raise ValueError("X is too large to add up in floating point. Change its units.")
        if not self._safe_to_square():
            self.products = None
            self.spread = np.array([np.hypot.reduce(F) for F in self.roots])
        self.noise = sample.eps * self._lengths_from(self.means)

    @cached_property
    def mean(self) -> NDArray:
        """The grand mean, exact in any column where the class means agree."""
        shares = self.sample.counts / self.sample.counts.sum()
        return self.means[0] + shares @ (self.means - self.means[0])

    @property
    def between_root(self) -> NDArray:
        """The K rows √n_i (x̄_i − x̄), a matrix F with FᵀF = B."""
        return np.sqrt(self.sample.counts)[:, None] * (self.means - self.mean)

    @cached_property
    def roots(self) -> list[NDArray]:
        """For each group, an F with FᵀF its scatter, however singular that is."""
        if self.products is None:
            values, codes = self.sample.values, self.sample.codes
            rows = [values[codes == i] - mean for i, mean in enumerate(self.means)]
            # What rounding left of each mean would otherwise pass for real spread.
            rows = [X - X.mean(axis=0) for X in rows]
            return [stack(rows[g :: self.groups]) for g in range(self.groups)]
        if triangles := trusted_triangles(self.products, self.unit):
            return triangles
        work = list(map(Elimination, self.products, self.unit))
        while any(group.left.any() for group in work):
            _, measured = self._scatter(self.means, [group.measurer() for group in work])
            for group, products in zip(work, measured, strict=True):
                group.resume(products)
        return [group.root for group in work]

    def rough_root(self) -> NDArray:
        """Return a root of the first scatter, without going back to the rows for more digits."""
        if self.products is None or "roots" in vars(self):
            return self.roots[0]
        return Elimination(self.products[0], self.unit[0], least=EPS).root

    def _measure(self, anchors: NDArray, full: bool) -> None:
        offsets, S = self._scatter(anchors, [lambda X: products_of(X, full)] * self.groups)
        self.means, self.products = frozen(anchors + offsets), np.array(S) if full else None
        self.spread = np.sqrt(np.abs([part.diagonal() for part in S] if full else S))
        self.unit = self._lengths_from(offsets)

    def _scatter(self, anchors: NDArray, product: list[Product]) -> tuple[NDArray, list[NDArray]]:
        """Return each mean less its anchor, and each group's sum of products about the means."""
        sums = np.zeros(anchors.shape)
        totals: list[Any] = [0.0] * self.groups
        for i, _, X in class_blocks(self.sample, anchors):
            sums[i] += np.ones(len(X)) @ X
            totals[i % self.groups] += product[i % self.groups](X)
        counts = self.sample.counts[:, None]
        shifts = (sums / np.sqrt(counts)).reshape(self.groups, -1, anchors.shape[1])
        for g, shift in enumerate(shifts):
            totals[g] -= product[g](shift)
        return sums / counts, totals

    def _lengths_from(self, offsets: NDArray) -> NDArray:
        """Return the length of each group's columns, were each class's mean at its offset."""
        shifts = np.sqrt(self.sample.counts)[:, None] * offsets
        return np.hypot(self.spread, shifts if self.groups > 1 else np.hypot.reduce(shifts))

    def _safe_to_square(self) -> bool:
        """Whether no sum of squares overflowed, and any that is tiny is of a constant column."""
        tiny = self.unit < TINY
        blocks = class_blocks(self.sample, self.means) if tiny.any() else []
        return self.unit.max() < HUGE and not any(
            X[:, tiny[i % self.groups]].any() for i, _, X in blocks
        )
