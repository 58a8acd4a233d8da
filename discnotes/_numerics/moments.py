"""Class means, and the scatter about them, from one pass over the rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes._immutable import frozen
from discnotes._inputs.samples import Sample
from discnotes._inputs.values import EPS
from discnotes._numerics.blocks import class_blocks, products_of
from discnotes._numerics.cholesky import Elimination, stack, trusted_triangles
from discnotes.errors import CALL, require_room, require_time

TINY, HUGE = 1e-125, 1e150  # beyond these, a length is not safe to square
WILD = 100  # a row this many standard deviations out is too poor a place to measure from
FEWER_FEATURES = "Use fewer features or rows, or covariance='diagonal'."
Product = Callable[[NDArray], NDArray]  # of some rows with themselves


@dataclass(frozen=True, eq=False)
class Moments:
    """The class `means` of a sample, and either its one scatter W or a W_i for each class.

    Each scatter is known in three ways:

    * `spread`, the square roots of its diagonal, with the `noise` that rounding put there;
    * `products`, the matrix itself. It is None if only the diagonal was wanted, if n ≤ d, or if
      the squares are beyond floating point;
    * `factors`, an F with FᵀF the scatter: slower, but it loses nothing. It is made on demand.
    """

    sample: Sample
    means: NDArray
    spread: NDArray
    products: NDArray | None
    unit: NDArray  # each column's length as it was measured, which sets the products' rounding

    @cached_property
    def noise(self) -> NDArray:
        """The spread that each column would have from the rounding of its values alone."""
        return self.sample.eps * _lengths(self.spread, self.sample.counts, self.means)

    @cached_property
    def mean(self) -> NDArray:
        """The grand mean, exact in any column where the class means agree."""
        shares = self.sample.counts / self.sample.counts.sum()
        return self.means[0] + shares @ (self.means - self.means[0])

    @cached_property
    def triangles(self) -> list[NDArray]:
        """The Cholesky factors of the products, or none if those lack the digits."""
        return [] if self.products is None else trusted_triangles(self.products, self.unit)

    @cached_property
    def factors(self) -> list[NDArray]:
        """For each scatter, an F with FᵀF equal to it, however singular it is."""
        if self.products is None:
            values, codes = self.sample.values, self.sample.codes
            rows = [values[codes == i] - mean for i, mean in enumerate(self.means)]
            # What rounding left of each mean would otherwise pass for real spread.
            rows = [X - X.mean(axis=0) for X in rows]
            return [stack(rows)] if len(self.spread) == 1 else [stack([X]) for X in rows]
        if self.triangles:
            return self.triangles
        eliminations = list(map(Elimination, self.products, self.unit))
        while any(elimination.left.any() for elimination in eliminations):
            measurers = [elimination.measurer() for elimination in eliminations]
            _, measured = _sums(self.sample, self.means, measurers)
            for elimination, products in zip(eliminations, measured, strict=True):
                elimination.resume(products)
        return [elimination.factor for elimination in eliminations]

    def within_matrix(self) -> NDArray:
        """Write W out."""
        return products_of(self.factors[0]) if self.products is None else self.products[0]

    def rough_factor(self) -> NDArray:
        """Return a factor of W, without going back to the rows for more digits."""
        if self.products is None:
            return self.factors[0]
        return Elimination(self.products[0], self.unit[0], least=EPS).factor


def measure(sample: Sample, separate: bool = False, diagonal_only: bool = False) -> Moments:
    """Return the means of a sample, with W or, if `separate`, with each W_i."""
    n, d, K = sample.shape
    scatters, full = K if separate else 1, n > d and not diagonal_only
    if full:
        require_room("The scatter matrices", scatters, d, d)
        require_time("Fitting this table", work_to_fit(n, d, scatters), FEWER_FEATURES)

    # Measuring from a row of the class removes any offset, and leaves a constant at zero.
    with np.errstate(all="ignore"):
        moments = _measure_from(np.full((K, d), np.nan), sample, scatters, full)
        if (moments.unit > WILD * moments.spread).any():
            moments = _measure_from(moments.means, sample, scatters, full)
    if not np.isfinite(moments.means).all():
        sample.require_finite()
        raise ValueError("X is too large to add up in floating point. Change its units.")
    if _safe_to_square(moments):
        return moments
    factors = replace(moments, products=None).factors
    return replace(moments, products=None, spread=np.array([np.hypot.reduce(F) for F in factors]))


def means_by(X: NDArray, numbers: NDArray) -> NDArray:
    """Average the rows that have each number."""
    sizes = np.bincount(numbers)
    means = np.zeros((len(sizes), X.shape[1]))
    np.add.at(means, numbers, X / sizes[numbers, None])
    return means


def work_to_fit(n: int, d: int, scatters: int) -> float:
    """Return the cost, in multiplications, of measuring and factoring some scatter matrices."""
    if n > d:
        return n * d * (d / 2 + 50) + scatters * (d**3 / 2 + CALL)
    return 4 * d * n**2 + scatters * (4 * n**3 + CALL)


def _measure_from(anchors: NDArray, sample: Sample, scatters: int, full: bool) -> Moments:
    offsets, S = _sums(sample, anchors, [partial(products_of, full=full)] * scatters)
    spread = np.sqrt(np.abs([matrix.diagonal() for matrix in S] if full else S))
    return Moments(
        sample=sample,
        means=frozen(anchors + offsets),
        spread=spread,
        products=np.array(S) if full else None,
        unit=_lengths(spread, sample.counts, offsets),
    )


def _sums(sample: Sample, anchors: NDArray, products: list[Product]) -> tuple[NDArray, list]:
    """Return each mean less its anchor, and each scatter's sum of products about the means."""
    sums = np.zeros(anchors.shape)
    totals: list[Any] = [0.0] * len(products)
    for i, _, X in class_blocks(sample, anchors):
        scatter = i if len(products) > 1 else 0
        sums[i] += np.ones(len(X)) @ X
        totals[scatter] += products[scatter](X)
    counts = sample.counts[:, None]
    shifts = (sums / np.sqrt(counts)).reshape(len(products), -1, anchors.shape[1])
    for scatter, shift in enumerate(shifts):
        totals[scatter] -= products[scatter](shift)
    return sums / counts, totals


def _lengths(spread: NDArray, counts: NDArray, offsets: NDArray) -> NDArray:
    """Return the length of each scatter's columns, were each class's mean at its offset."""
    shifts = np.sqrt(counts)[:, None] * offsets
    return np.hypot(spread, shifts if len(spread) > 1 else np.hypot.reduce(shifts))


def _safe_to_square(moments: Moments) -> bool:
    """Whether no sum of squares overflowed, and any that is tiny is of a constant column."""
    if not moments.unit.max() < HUGE:
        return False
    if moments.unit.min() >= TINY:
        return True
    tiny = np.broadcast_to(moments.unit < TINY, moments.means.shape)
    return not any(X[:, tiny[i]].any() for i, _, X in class_blocks(moments.sample, moments.means))
