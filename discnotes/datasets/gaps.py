"""Decide whether an empty cell costs its row or its column, and keep the account."""

from dataclasses import replace
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from discnotes._immutable import frozen
from discnotes._inputs.labels import encode
from discnotes._inputs.messages import listed
from discnotes.datasets.dataset import Dataset, Gap

FEW_ROWS = 2  # so few are never worth a column, however small the table or the class


def complete(data: Dataset, spare_columns: bool) -> Dataset:
    """Return the complete rows of a table whose X may hold NaN, and whose y may hold None.

    If columns can be spared, one is left out in place of the rows that lack it when

    * it is empty in more than a quarter of the rows, or
    * together with the fuller columns, it would cost more than half of the rows, or more than
      three quarters of one class.

    >>> from discnotes.datasets.gaps import complete
    >>> X = np.array([[1, 7], [2, np.nan], [3, np.nan], [4, np.nan]])
    >>> data = dn.datasets.Dataset(X, np.array([0, 0, 1, 1]), ("mass", "recheck"), "")
    >>> complete(data, spare_columns=True).reasons
    ('empty in 3 of 4 rows',)
    >>> complete(data, spare_columns=False).lost_classes
    {1: ('recheck',)}
    """
    empty = np.isnan(data.X)
    labelled = np.array([label is not None for label in data.y.tolist()], dtype=bool)
    costly = {}
    if spare_columns and empty.any():
        costly = _costly_columns(empty[labelled], data.y[labelled])
    columns = [j for j in range(data.X.shape[1]) if j not in costly]
    names = tuple(data.feature_names[j] for j in columns)
    X, empty = (data.X[:, columns], empty[:, columns]) if costly else (data.X, empty)
    rows = labelled & ~empty.any(axis=1)

    # Rows that were dropped before still count towards the positions of the others.
    positions = np.delete(np.arange(len(rows) + len(data.dropped)), list(data.dropped))
    gaps = dict(zip(data.dropped, data.gaps, strict=False))
    no_label = () if data.label is None else (data.label,)
    for i in np.flatnonzero(~rows):
        gaps[positions.item(i)] = Gap(
            line=None if data.lines is None else data.lines.item(i),
            label=data.y.item(i),
            columns=(*(() if labelled[i] else no_label), *compress(names, empty[i].tolist())),
        )

    y = data.y[rows]
    if y.dtype == object:  # with None gone, the labels can have a type of their own again
        classes, codes = encode(y)
        y = classes[codes]
    return replace(
        data,
        X=frozen(X[rows]),
        y=frozen(y),
        feature_names=names,
        dropped=tuple(sorted({*data.dropped, *gaps})),
        gaps=tuple(gaps[position] for position in sorted(gaps)),
        unused=(*data.unused, *(data.feature_names[j] for j in costly)),
        reasons=(*data.reasons, *costly.values()),
        lines=None if data.lines is None else frozen(data.lines[rows]),
        groups=None if data.groups is None else frozen(data.groups[rows]),
    )


def _costly_columns(empty: NDArray, y: NDArray) -> dict[int, str]:
    """Return the position of each column that would cost too many rows, with the reason."""
    gaps, total = empty.sum(axis=0), len(y)
    # A row with no features at all is lost whichever columns are kept.
    measured = ~empty.all(axis=1)
    empty, n = empty[measured], measured.sum()
    if not empty.any():
        return {}
    classes, codes = encode(y[measured])
    sizes = np.bincount(codes)

    costly, lost = {}, np.zeros(n, dtype=bool)
    fullest_first = np.argsort(gaps, kind="stable").tolist()
    for j in fullest_first:
        own, together = empty[:, j].sum(), lost | empty[:, j]
        by_class = np.bincount(codes[together], minlength=len(classes))
        ruined = by_class > np.maximum(0.75 * sizes, FEW_ROWS)
        too_many = own == n or own > max(n / 4, FEW_ROWS) or together.sum() > max(n / 2, FEW_ROWS)
        if not (too_many or ruined.any()):
            lost = together
            continue
        costly[j] = f"empty in {gaps[j]:,} of {total:,} rows"
        if 0 < ruined.sum() < len(classes) and gaps[j] < 0.75 * total:
            costly[j] += f", and would cost class {listed(classes[ruined])} most or all of its rows"
    if len(costly) == len(gaps):  # something must be left to analyse
        del costly[fullest_first[0]]
    return dict(sorted(costly.items()))
