"""Read whatever carries labels by its labels, and never by position."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any

import numpy as np

from discnotes._inputs.messages import listed


def is_pandas(value: Any) -> bool:
    """Whether a value is a Series or a DataFrame."""
    return hasattr(value, "iloc")


def is_unlabelled(labels: Sequence[Hashable]) -> bool:
    """Whether labels are just 0, 1, 2, …, which pandas supplies when it is given none."""
    return list(labels) == list(range(len(labels)))


def positions(wanted: Sequence[Hashable], given: Sequence[Hashable], what: str) -> list[int]:
    """Return the place among the `given` labels of each that is `wanted`."""
    wanted, place = list(wanted), {label: i for i, label in enumerate(given)}
    if len(given) == len(wanted) and set(place) == set(wanted):
        return [place[label] for label in wanted]
    if len(given) == len(wanted) and is_unlabelled(given):
        return list(range(len(wanted)))
    raise ValueError(
        f"{what} are labelled {listed(given)}, but should be {listed(wanted)}, once each and in "
        "any order. Relabel them, or pass a plain array to have them read by position."
    )


def as_frame(rows: Any) -> Any:
    """Make a DataFrame of rows that are each labelled, so that their labels are matched."""
    if isinstance(rows, list | tuple) and rows and is_pandas(rows[0]) and rows[0].ndim == 1:
        import pandas as pd

        if not all(map(is_pandas, rows)):
            raise ValueError("Some rows are Series and some are not. Label all of them, or none.")
        return pd.DataFrame(list(rows)).reset_index(drop=True)
    return rows


def by_class(values: Any, classes: Sequence[Hashable], what: str) -> Any:
    """Put a dict or Series, with an entry for each class, in the order of the classes."""
    if not (isinstance(values, Mapping) or (is_pandas(values) and values.ndim == 1)):
        return values
    entries = dict(values.items())
    if len(values) == len(classes) and set(entries) == set(classes):
        return [entries[label] for label in classes]
    remedy = "Give one for each class."
    if len(values) == len(classes) and is_unlabelled(classes):
        remedy = (
            "Tools such as cross_val_predict and VotingClassifier replace the labels by numbers. "
            "There a list is needed, in the order of the sorted labels."
        )
    raise ValueError(
        f"The {what} are for {listed(values.keys())}, but the classes are {listed(classes)}. "
        + remedy
    )


def require_same_rows(X: Any, column: Any, what: str) -> None:
    """Refuse a table and a column of one length whose indexes pair their rows in another way."""
    if not (is_pandas(X) and is_pandas(column)) or X.index.equals(column.index):
        return
    for fresh, other in [(X.index, column.index), (column.index, X.index)]:
        # A fresh index says nothing, unless the other holds row numbers that have been shuffled.
        shuffled = other.dtype.kind in "iuf" and not other.is_monotonic_increasing
        if np.array_equal(fresh, np.arange(len(fresh))) and not shuffled:
            return
    pairs = enumerate(zip(X.index, column.index, strict=True))
    row = next((i for i, (ours, theirs) in pairs if ours != theirs), None)
    if row is not None:
        raise ValueError(
            f"X and {what} list their rows in different orders. From row {row} (counted from 0), "
            f"the index of X runs {listed(X.index[row:], 4)}, but that of {what} runs "
            f"{listed(column.index[row:], 4)}. Pass {what}.loc[X.index] to pair them by label, "
            f"or {what}.to_numpy() to pair them by position."
        )
