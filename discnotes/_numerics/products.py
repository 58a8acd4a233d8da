"""X wᵀ + w0, in whichever arrangement is quickest for its shape.

On some processors, BLAS's threads need nearly twice as long to store scores column by column as
row by row. But NumPy is slow along short rows, so whatever follows the product is quickest on
columns. The more features there are, the more the product matters.
"""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from discnotes._numerics.blocks import subtract


def affine(X: NDArray, w: NDArray, w0: NDArray, out: NDArray) -> NDArray:
    """Write X wᵀ + w0 into `out`, and return that."""
    K, d = w.shape
    if 5 * d < K:  # a row of ones costs less than a pass over the scores
        V = np.ones((d + 1, len(X)))
        V[:d] = X.T
        return np.matmul(np.column_stack([w, w0]), V, out=out.T).T

    X = X.astype(float, copy=False)
    if K <= 2 and d >= 8:  # BLAS first copies a matrix that it multiplies by more than a vector
        for w_i, column in zip(w, out.T, strict=True):
            np.matmul(X, w_i, out=column)
    elif out.flags.c_contiguous:
        return subtract(np.matmul(X, w.T, out=out), -w0, out=out)
    elif is_wide(X) and min(d / 4, 32) > K:  # few enough scores to copy from rows into columns
        out[:] = (X @ padded(w).T)[:, :K]
    else:
        np.matmul(w, X.T, out=out.T)
    out += w0
    return out


def is_wide(X: NDArray) -> bool:
    """Whether the product is most of the work of scoring these rows."""
    return X.shape[1] >= 24 and X.size > 2**15


def padded(w: NDArray) -> NDArray:
    """Add zeros to make a multiple of four scores. BLAS finds eight sooner than seven."""
    return np.concatenate([w, np.zeros((-len(w) % 4, *w.shape[1:]))])


@contextmanager
def scoring() -> Iterator[None]:
    """Set NumPy for work on scores. It warns of nothing, so the caller must look for overflow."""
    with np.errstate(all="ignore"):  # leaving this also restores the buffer
        np.setbufsize(1024)  # NumPy copies any run of under half its buffer, which triples the time
        yield
