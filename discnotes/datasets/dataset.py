"""A table of features with its labels."""

import numpy as np
from numpy.typing import NDArray

from discnotes.inputs import listed
from discnotes.tables import Record, Table


def _summary(data: "Dataset") -> list[Table]:
    classes, counts = np.unique(data.y, return_counts=True)
    n, d = data.X.shape
    note = f"Incomplete rows left out: {len(data.dropped)}. " if data.dropped else ""
    note += f"Columns not used: {listed(data.unused)}. " if data.unused else ""
    title = f"{n:,} rows of {d} feature{'s' * (d > 1)}"
    return [Table(title, classes, ["rows"], counts[:, None], note=note + data.credit)]


class Dataset(Record, shown=_summary):
    """The n × d features `X`, the labels `y`, the `feature_names` and a `credit`.

    `dropped` holds the positions, among the data rows and counted from 0, of any rows that
    were left out for being incomplete. `unused` names the columns that `read_csv` passed over.

    >>> dn.datasets.load("penguins").dropped
    (3, 271)
    """

    X: NDArray
    y: NDArray
    feature_names: tuple[str, ...]
    credit: str
    dropped: tuple[int, ...] = ()
    unused: tuple[str, ...] = ()
