"""A table of features with its labels, and an account of what was left out of it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes._display.results import Result
from discnotes._display.tables import Table
from discnotes._inputs.messages import listed

MOST_NAMES = 40  # in one sentence of the display


@dataclass(frozen=True)
class Gap:
    """A row that was left out: its `line` in the file, its class, and the `columns` it lacks.

    A row with no class has the `label` None, and the label's column among its `columns`.

    >>> dn.datasets.read_csv(dn.datasets.path("penguins"), "species", ["body_mass_g"]).gaps[0]
    Gap(line=5, label='Adelie', columns=('body_mass_g',))
    """

    line: int | None
    label: Any
    columns: tuple[str, ...]


@dataclass(frozen=True, repr=False, eq=False)
class Dataset(Result):
    """The n × d features `X`, the labels `y`, the `feature_names` and a `credit`.

    * `dropped` holds the positions, among the data rows and counted from 0, of any rows that
      were left out for being incomplete, and `gaps` says what each of them lacked.
    * `unused` names the columns that were passed over, and `reasons` says why.
    * `label` is the name of the column that y came from.
    * `lines` holds each row's line in the file that `read_csv` read, counted from 1.
    * `groups` names each row's family, such as the patient that a reading was taken from.

    >>> dn.datasets.load("penguins").dropped
    (3, 271)
    """

    X: NDArray
    y: NDArray
    feature_names: tuple[str, ...]
    credit: str
    dropped: tuple[int, ...] = ()
    unused: tuple[str, ...] = ()
    label: str | None = None
    lines: NDArray | None = None
    gaps: tuple[Gap, ...] = ()
    reasons: tuple[str, ...] = ()
    groups: NDArray | None = None

    @property
    def lost_classes(self) -> dict[Any, tuple[str, ...]]:
        """Each class that lost all its rows, with the columns that cost it.

        >>> dn.datasets.load("penguins").lost_classes
        {}
        """
        kept = {None, *np.asarray(self.y).tolist()}
        lost: dict[Any, list[Gap]] = {}
        for gap in self.gaps:
            if gap.label not in kept:
                lost.setdefault(gap.label, []).append(gap)
        return {label: _to_blame(gaps) for label, gaps in lost.items()}

    def __post_init__(self) -> None:
        """Leave the arrays as they are, since they may be the caller's own."""

    def tables(self) -> list[Table]:
        classes, counts = np.unique(self.y, return_counts=True)
        n, d = self.X.shape
        title = f"{n:,} rows of {d} feature{'s' * (d > 1)}"
        note = "\n".join([*self._account(), self.credit])
        return [Table(title, classes, ["rows"], counts[:, None], note=note)]

    def _account(self) -> list[str]:
        """Say in sentences what was used, what was not, and why."""
        said = [f"Columns used: {listed(self.feature_names, MOST_NAMES)}."]
        if self.unused:
            why = dict(zip(self.unused, self.reasons, strict=False))
            said.append(f"Columns not used: {_with_remarks(self.unused, why)}.")
        if self.dropped:
            said.append(f"Incomplete rows left out: {len(self.dropped):,}.")
        if lines := [gap.line for gap in self.gaps if gap.line is not None]:
            said.append(f"Their lines: {listed(lines)}.")
        if counts := lacking(self.gaps):
            rows = {name: f"{count:,} row{'s' * (count > 1)}" for name, count in counts.items()}
            said.append(f"They lack {_with_remarks(counts, rows)}.")
        return said + of_lost_classes(self)


def of_lost_classes(data: Dataset) -> list[str]:
    """Say which classes lost all their rows, and why."""
    return [
        f"Class {label!r} lost all its rows, for lack of {listed(columns)}."
        for label, columns in data.lost_classes.items()
    ]


def lacking(gaps: Iterable[Gap]) -> Counter[str]:
    """Count the rows that lack each column."""
    return Counter(name for gap in gaps for name in gap.columns)


def _to_blame(gaps: list[Gap]) -> tuple[str, ...]:
    """Name the columns that all these rows lack or, if there are none, that any of them does."""
    counts = lacking(gaps)
    return tuple(name for name in counts if counts[name] == len(gaps)) or tuple(counts)


def _with_remarks(names: Iterable[str], remarks: dict[str, str]) -> str:
    """Write each name with its remark in brackets."""
    entries = [f"{name!r} ({remarks[name]})" if name in remarks else repr(name) for name in names]
    more = len(entries) - MOST_NAMES
    return ", ".join(entries[:MOST_NAMES]) + (f" and {more:,} more" if more > 0 else "")
