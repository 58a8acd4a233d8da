"""Check a table of features."""

import sys
from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes._inputs.alignment import as_frame, is_pandas, positions
from discnotes._inputs.messages import Names, listed, name_columns
from discnotes._inputs.values import EPS, precision, real_array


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


def is_dataset(X: Any) -> bool:
    """Whether X is a `Dataset`, which brings its own labels and names."""
    return hasattr(X, "feature_names") and hasattr(X, "X") and not hasattr(X, "columns")


def features(X: Any, names: Sequence[Hashable] | None = None) -> Features:
    """Read an array, nested list, DataFrame or Dataset, whose columns should be `names`."""
    X, eps = as_frame(X), None
    if hasattr(X, "columns"):
        columns = X.columns.tolist() if is_pandas(X) else list(X.columns)
        if _needs_reordering(columns, names):
            X = X[list(names or ())]
        values, eps = _frame_values(X)
        names = columns if names is None else names
    elif is_dataset(X):
        columns, values = list(X.feature_names), _rectangle(X.X)
        if _needs_reordering(columns, names):
            values = values[:, positions(list(names or ()), columns, "The columns")]
        names = columns if names is None else names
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
        entries = np.asarray(X, dtype=object) if isinstance(X, list) else values
        values, own_eps = _numbers(entries, names)
        eps = own_eps if eps is None else np.maximum(eps, own_eps)
    return Features(values, names, precision(values.dtype) if eps is None else eps)


def queries(X: Any, names: Names, d: int) -> Features:
    """Read rows to be scored by a model of d features."""
    X = as_frame(X)
    table = features(X, names if hasattr(X, "columns") or is_dataset(X) else None)
    if table.values.shape[1] != d:
        raise ValueError(f"X has {table.values.shape[1]} columns, but {d} features are expected.")
    return table


def direction(a: Any, names: Names, d: int) -> NDArray:
    """Read a direction, with a weight for each of d features."""
    if is_pandas(a) and names is not None:
        a = a.iloc[positions(names, a.index, "The weights of a")]
    a = real_array(a, "a")
    if a.shape not in {(d,), (d, 1)} or not a.any():
        raise ValueError(f"A direction must be {d} numbers, not all zero; got {a.tolist()}.")
    return a.ravel()


def _needs_reordering(columns: list[Hashable], names: Sequence[Hashable] | None) -> bool:
    """Whether the columns are `names` in another order. Any other difference is refused."""
    if len(set(columns)) < len(columns):
        repeated = [name for name, count in Counter(columns).items() if count > 1]
        raise ValueError(f"X has more than one column named {listed(repeated)}. Rename them.")
    if names is None or columns == list(names):
        return False
    if set(columns) != set(names):
        absent = listed(sorted(set(names) - set(columns), key=str))
        extra = listed(sorted(set(columns) - set(names), key=str))
        raise ValueError(
            f"X must have the columns {listed(names)} and no others. "
            f"Missing: {absent or 'none'}. Unexpected: {extra or 'none'}."
        )
    return True


def _frame_values(frame: Any) -> tuple[NDArray, NDArray | None]:
    """Return a DataFrame's values, and each column's precision if their types differ."""
    dtypes = list(frame.dtypes)
    if not is_pandas(frame) or (len(set(dtypes)) == 1 and isinstance(dtypes[0], np.dtype)):
        return np.asarray(frame), None
    # Left to itself, pandas would box a mixture of types as Python objects, one by one.
    numeric = all(dtype.kind in "fiub" for dtype in dtypes)
    values = frame.to_numpy(float, na_value=np.nan) if numeric else np.asarray(frame)
    return values, np.array([precision(dtype) for dtype in dtypes])


def _rectangle(X: Any) -> NDArray:
    if isinstance(X, np.ma.MaskedArray):
        return np.where(X.mask, np.nan, X.data)
    if hasattr(X, "toarray"):
        raise ValueError("X is a sparse matrix. Pass X.toarray().")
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


def _numbers(entries: NDArray, names: Names) -> tuple[NDArray, NDArray]:
    """Return Python objects as floats, with each column's precision, or name a bad one."""
    kinds = [set(map(type, column)) for column in entries.T]
    with suppress(OverflowError):
        if all(map(_is_real, set().union(*kinds))):
            eps = [max((precision(np.dtype(k)) for k in column), default=EPS) for column in kinds]
            return entries.astype(float), np.array(eps)
    for (row, column), value in np.ndenumerate(entries):
        if not _is_real(type(value)):
            raise _bad_value(row, column, names, f"{listed([value])}, which is not a real number")
        if abs(value) > sys.float_info.max:
            break
    raise _bad_value(row, column, names, "too large")


def _is_real(kind: type) -> bool:
    return issubclass(kind, Real | Decimal | np.bool_) and kind is not np.timedelta64


def _bad_value(row: int, column: int, names: Names, problem: str) -> ValueError:
    return ValueError(
        f"The value in row {row} (counted from 0), {name_columns([column], names)} is {problem}. "
        "Correct the value, or drop the row or the column."
    )
