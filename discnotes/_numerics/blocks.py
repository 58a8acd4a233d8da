"""Work through many rows in pieces that stay in the processor's cache."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from discnotes._inputs.samples import Sample

BLOCK = 2**17  # numbers in a piece


def row_blocks(n: int, width: int) -> list[slice]:
    """Cut n rows into pieces, keeping them tall enough to multiply quickly."""
    return _pieces(n, _height(width))


def score_blocks(n: int, d: int, K: int) -> list[slice]:
    """As `row_blocks`, for one product that gives K scores a row. Only they need stay in cache."""
    return _equal_pieces(n, min(_height(d), max(2 * BLOCK // K, d)))


def product_blocks(X: NDArray, K: int) -> list[slice]:
    """As `score_blocks`, if little follows the product. It is quicker the more rows it is given."""
    n, d = X.shape
    rows = max(8 * BLOCK // K, 256)
    copied = X.dtype != float or not X.flags.forc
    return _equal_pieces(n, min(rows, _height(d)) if copied else rows)


def _height(width: int) -> int:
    return max(4 * BLOCK // width, min(5000, 16 * BLOCK // width), 1)


def _pieces(n: int, step: int) -> list[slice]:
    return [slice(start, min(start + step, n)) for start in range(0, n, step)]


def _equal_pieces(n: int, least: int) -> list[slice]:
    """Leave no short piece at the end, for BLAS would give it only one thread."""
    return _pieces(n, math.ceil(n / max(n // least, 1))) if n else []


def class_blocks(sample: Sample, anchors: NDArray) -> Iterator[tuple[int, NDArray, NDArray]]:
    """Yield a class, the numbers of some of its rows, and those rows less the class's anchor.

    An anchor that is NaN is set to the first row of its class. Each block overwrites the last.
    """
    n, d, K = sample.shape
    # A chunk should stay in cache, yet give each class enough rows to multiply quickly.
    step = max(min(K, 4) * BLOCK // d, min(2048 * K, 16 * BLOCK // d), 1)
    buffer = np.empty((min(n, step), d), sample.values.dtype)  # fresh memory is slow to touch
    for start in range(0, n, step):
        chunk = np.ascontiguousarray(sample.values[start : start + step])
        codes = sample.codes[start : start + step]
        order, ends = codes.argsort(kind="stable"), np.bincount(codes).cumsum().tolist()
        for i, (begin, end) in enumerate(pairwise([0, *ends])):
            if begin < end:
                rows = order[begin:end]
                X = chunk.take(rows, 0, buffer[: len(rows)], "clip").astype(float, copy=False)
                if math.isnan(anchors[i, 0]):
                    anchors[i] = X[0]
                yield i, start + rows, subtract(X, anchors[i], out=X)


def subtract(X: NDArray, row: NDArray, out: NDArray | None = None) -> NDArray:
    """Return X − row, in floating point."""
    if X.size < 2**14 or not X.flags.c_contiguous:
        return np.subtract(X, row, out=out)
    # NumPy is slow on rows of up to 4,096 numbers, so lay several end to end.
    out, several = np.empty(X.shape) if out is None else out, 4096 // len(row) + 1
    whole, repeated = len(X) // several * several, row[None].repeat(several, axis=0).ravel()
    shape = -1, len(repeated)
    np.subtract(X[:whole].reshape(shape), repeated, out=out[:whole].reshape(shape))
    np.subtract(X[whole:], row, out=out[whole:])
    return out


def products_of(X: NDArray, full: bool = True) -> NDArray:
    """Return XᵀX in full, or else only its diagonal."""
    if not full:
        return np.einsum("ij,ij->j", X, X)
    n, d = X.shape
    thin = 400_000 // d**2
    if not 16 < d <= 64 or n < 2 * thin:
        return X.T @ X
    # At these widths, BLAS's threads spend longer passing rows between cores than they save.
    # A thin slab is too small a job for it to share out.
    slabs, rest = X[: n // thin * thin].reshape(-1, thin, d), X[n // thin * thin :]
    return (slabs.mT @ slabs).sum(axis=0) + rest.T @ rest


def work_of_svd(n: int, d: int) -> float:
    """Return the cost, in multiplications, of the thin SVD of an n × d matrix."""
    return (4 * max(n, d) + 10 * min(n, d)) * min(n, d) ** 2


def column_lengths(X: NDArray) -> NDArray:
    """Return the length of each column, even if its squares are beyond floating point."""
    if X.size > 2**10:
        squares = products_of(X, full=False)
        if ((squares > 1e-250) & (squares < np.inf)).all():
            return np.sqrt(squares)
    return np.hypot.reduce(X)
