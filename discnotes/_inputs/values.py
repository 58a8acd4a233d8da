"""Check an option, or a small array of numbers."""

import sys
from collections.abc import Collection
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from discnotes._immutable import frozen
from discnotes._inputs.messages import listed

EPS = sys.float_info.epsilon


def choice(value: Any, options: Collection[str], what: str) -> str:
    """Return a value that is one of the options."""
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{what} must be one of {listed(options)}; got {value!r}.")
    return value


def fraction(value: Any, what: str) -> float:
    """Return a number from 0 to 1."""
    if isinstance(value, bool) or not isinstance(value, float | Real) or not 0 <= float(value) <= 1:
        raise ValueError(f"{what} must be a number from 0 to 1; got {value!r}.")
    return float(value)


def is_count(value: Any, least: int, most: float) -> bool:
    """Whether a value is a whole number in a range."""
    whole = isinstance(value, int | np.integer) and not isinstance(value, bool)
    return whole and least <= value <= most


def real_array(values: ArrayLike, what: str) -> NDArray:
    """Return a read-only float copy of means, covariances, priors or losses."""
    try:
        given = np.asarray(values)
        if given.dtype.kind not in "fiubO":
            raise TypeError
        array = given.astype(float)
    except (TypeError, ValueError, OverflowError):
        raise ValueError(
            f"{what} must be real numbers, in rows of one length; got {values!r:.200}."
        ) from None
    if not np.isfinite(array).all():
        place = np.argwhere(~np.isfinite(array))[0].tolist()
        raise ValueError(f"{what}{place or ''} is {array[tuple(place)]}; it must be finite.")
    return frozen(array)


def precision(dtype: Any) -> float:
    """Return the relative rounding error of numbers that arrive in this type."""
    if not isinstance(dtype, np.dtype):  # pandas wraps categorical, sparse and nullable columns
        dtype = dtype.categories.dtype if hasattr(dtype, "categories") else dtype
        dtype = getattr(dtype, "subtype", dtype)
        dtype = getattr(dtype, "numpy_dtype", dtype)
    short = isinstance(dtype, np.dtype) and dtype.kind == "f" and dtype.itemsize < 8
    return float(np.finfo(dtype).eps) if short else EPS
