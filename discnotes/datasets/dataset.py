"""A table of features with its labels."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from discnotes._display.results import Result
from discnotes._display.tables import Table
from discnotes._inputs.messages import listed


@dataclass(frozen=True, repr=False, eq=False)
class Dataset(Result):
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

    def __post_init__(self) -> None:
        """Leave the arrays as they are, since they may be the caller's own."""

    def tables(self) -> list[Table]:
        classes, counts = np.unique(self.y, return_counts=True)
        n, d = self.X.shape
        note = f"Incomplete rows left out: {len(self.dropped)}. " if self.dropped else ""
        note += f"Columns not used: {listed(self.unused)}. " if self.unused else ""
        title = f"{n:,} rows of {d} feature{'s' * (d > 1)}"
        return [Table(title, classes, ["rows"], counts[:, None], note=note + self.credit)]
