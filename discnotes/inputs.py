"""Check a table of features, and the numbers that come with it."""

import sys
from collections import Counter
from collections.abc import Collection, Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

EPS, MOST = sys.float_info.epsilon, sys.float_info.max
Names = tuple[Hashable, ...] | None


@dataclass(frozen=True)
class Features:
    """An n × d table of numbers, still in the caller's own type: a copy could be large."""

    values: NDArray
    names: Names
    eps: NDArray | float  # the precision in which each column arrived

    def require_finite(self) -> None:
        """Name the first value that is NaN or infinite.

        Such a value spoils every sum it enters. Callers look at their sums, which costs
        nothing, and come here only if one is spoilt.
        """
        if not (finite := np.isfinite(self.values)).all():
            row, column = divmod(int(finite.argmin()), finite.shape[1])
            value = self.values[row, column]
            problem = "missing (NaN)" if np.isnan(value) else f"infinite ({value})"
            raise _bad_value(row, column, self.names, problem)


def features(X: Any, names: Sequence[Hashable] | None = None) -> Features:
    """Read an array, nested list or DataFrame, whose columns should be `names` if given."""
    eps = None
    if hasattr(X, "columns"):
        X, names = _by_name(X, names)
        values, eps = _frame_values(X)
    elif isinstance(X, np.ma.MaskedArray):
        values = np.where(X.mask, np.nan, X.data)
    elif hasattr(X, "toarray"):
        raise ValueError("X is a sparse matrix. Pass X.toarray().")
    else:
        values = _rectangle(X)
    if values.ndim != 2 or values.shape[1] == 0:
        raise ValueError(
            f"X must be a table of n rows and d ≥ 1 columns, but its shape is {values.shape}. "
            "Write one row as [[x1, x2]], and one feature as [[x1], [x2]]."
        )
    if names is not None:
        names = tuple(names)
        if len(names) != values.shape[1]:
            raise ValueError(f"X has {values.shape[1]} columns, but there are {len(names)} names.")
    if values.dtype.kind not in "fiub":
        # NumPy turns a whole list into text if one entry is, so look at the entries as given.
        values = _numbers(np.asarray(X, dtype=object) if isinstance(X, list) else values, names)
    return Features(values, names, precision(values.dtype) if eps is None else eps)


def queries(X: Any, names: Names, d: int) -> Features:
    """Read rows to be scored by a model of d features."""
    table = features(X, names if hasattr(X, "columns") else None)
    if table.values.shape[1] != d:
        raise ValueError(f"X has {table.values.shape[1]} columns, but {d} features are expected.")
    return table


def parameter(values: ArrayLike, what: str) -> NDArray:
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


def frozen(array: NDArray) -> NDArray:
    """Make an array that a result owns read-only."""
    array.setflags(write=False)
    return array


def listed(items: Collection[Any], most: int = 12) -> str:
    """Write labels or names for a message."""
    shown = [repr(i.item() if isinstance(i, np.generic) else i) for i in list(items)[:most]]
    return ", ".join(shown) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def name_columns(columns: Collection[int], names: Names) -> str:
    """Write "columns 'a', 'b'" for a message, or their positions if they have no names."""
    noun = "column" if len(columns) == 1 else "columns"
    if names is None:
        return f"{noun} {listed(columns)} (counted from 0)"
    return f"{noun} {listed([names[j] for j in columns])}"


def precision(dtype: Any) -> float:
    """Return the relative rounding error of numbers that arrive in this type."""
    dtype = getattr(dtype, "numpy_dtype", dtype)  # pandas wraps its nullable types
    short = isinstance(dtype, np.dtype) and dtype.kind == "f" and dtype.itemsize < 8
    return float(np.finfo(dtype).eps) if short else EPS


def _by_name(frame: Any, names: Sequence[Hashable] | None) -> tuple[Any, Sequence[Hashable]]:
    """Put a DataFrame's columns in the order of `names`. Position is never trusted."""
    columns = frame.columns.tolist() if hasattr(frame.columns, "tolist") else list(frame.columns)
    if len(set(columns)) < len(columns):
        repeated = [name for name, count in Counter(columns).items() if count > 1]
        raise ValueError(f"X has more than one column named {listed(repeated)}. Rename them.")
    if names is None or columns == list(names):
        return frame, columns
    if set(columns) != set(names):
        absent = listed(sorted(set(names) - set(columns), key=str))
        extra = listed(sorted(set(columns) - set(names), key=str))
        raise ValueError(
            f"X must have the columns {listed(names)} and no others. "
            f"Missing: {absent or 'none'}. Unexpected: {extra or 'none'}."
        )
    return frame[list(names)], names


def _frame_values(frame: Any) -> tuple[NDArray, NDArray | None]:
    """Return a DataFrame's values, and each column's precision if their types differ."""
    dtypes = list(frame.dtypes)
    if len(set(dtypes)) == 1 and isinstance(dtypes[0], np.dtype):
        return np.asarray(frame), None
    # Left to itself, pandas would box a mixture of types as Python objects, one by one.
    numeric = all(getattr(dtype, "kind", "O") in "fiub" for dtype in dtypes)
    values = frame.to_numpy(float, na_value=np.nan) if numeric else np.asarray(frame)
    return values, np.array([precision(dtype) for dtype in dtypes])


def _rectangle(X: Any) -> NDArray:
    try:
        return np.asarray(X)
    except ValueError:
        lengths = [len(row) if hasattr(row, "__len__") else 1 for row in X]
        row = next((i for i, length in enumerate(lengths) if length != lengths[0]), None)
        if row is None:
            raise ValueError("Each entry of X must be one number, but some are lists.") from None
        raise ValueError(
            f"Row {row} of X (counted from 0) has {lengths[row]} values, but row 0 has "
            f"{lengths[0]}. Every row needs one value for each feature."
        ) from None


def _numbers(values: NDArray, names: Names) -> NDArray:
    """Convert Python objects to floats, or name the first that is not a real number."""

    def is_real(kind: type) -> bool:
        return issubclass(kind, Real | Decimal | np.bool_) and kind is not np.timedelta64

    with suppress(OverflowError):
        if all(map(is_real, set(map(type, values.flat)))):
            return values.astype(float)
    (row, column), value = next(
        (place, v) for place, v in np.ndenumerate(values) if not is_real(type(v)) or abs(v) > MOST
    )
    problem = f"{listed([value])}, which is not a real number"
    raise _bad_value(row, column, names, "too large" if is_real(type(value)) else problem)


def _bad_value(row: int, column: int, names: Names, problem: str) -> ValueError:
    return ValueError(
        f"The value in row {row} (counted from 0), {name_columns([column], names)} is {problem}. "
        "Correct the value, or drop the row or the column."
    )
