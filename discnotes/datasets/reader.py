"""Read a user's table, however it was saved. Where it could mean two things, ask which."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from discnotes._immutable import frozen
from discnotes._inputs.messages import listed
from discnotes._inputs.values import choice
from discnotes.datasets.cells import NO_VALUE, NUMBER, tidy
from discnotes.datasets.classes import labels
from discnotes.datasets.columns import (
    EMPTY,
    find_columns,
    not_measured,
    require_classes,
    text_columns,
)
from discnotes.datasets.dataset import Dataset, lacking
from discnotes.datasets.files import lines_of
from discnotes.datasets.gaps import complete
from discnotes.datasets.layout import NO_NAME, find_layout, header_in_doubt
from discnotes.datasets.measurements import evident_decimal, measurements
from discnotes.datasets.parsing import parse


def read_csv(
    path: str | PathLike[str],
    label: str | int,
    features: Iterable[str | int] | None = None,
    *,
    groups: str | int | None = None,
    header: bool | None = None,
    sheet: str | None = None,
    encoding: str = "utf-8",
    decimal: str | None = None,
    missing: Iterable[str] | None = None,
) -> Dataset:
    """Read the column `label` and the columns `features` from a text file or a workbook.

    Give a column by its name, or by its position: **1 is the first**, and -1 the last. With no
    header, the columns are called x1, x2, … by their positions. `groups` is a column that names
    each row's family, such as the patient. It is never a feature.

    By default the features are the columns of numbers, less any identifier and any column so
    often empty that it would cost many rows, or a class. Rows that lack the label or a feature
    are left out. The result shows what was used, what was not, and why.

    Cells may be parted by commas, semicolons, tabs, bars or spaces. A title, empty rows and
    columns, R's row names and the letter case of column names make no difference. A class may be
    named on its first row only, and 32% is 0.32. If the file leaves something in doubt, a message
    asks for `features`, or for one of these:

    * `header` says whether the first row names the columns.
    * `sheet` names one sheet of a workbook.
    * `decimal` is "." or ",", for a number such as 1,234.
    * `missing` lists entries that stand for no value, such as "-999". Among the features, "NA"
      and its like always do. If "NA" is among the labels, list it, or pass [] to make it a class.

    >>> file = dn.datasets.path("penguins")
    >>> data = dn.datasets.read_csv(file, "species", ["body_mass_g"])
    >>> data.X.shape, data.dropped
    ((342, 1), (3, 271))
    >>> dn.datasets.read_csv(file, label=1, features=[3, 4]).feature_names
    ('bill_length_mm', 'bill_depth_mm')
    """
    if decimal is not None:
        choice(decimal, NUMBER, "decimal")
    if header not in (None, True, False) or type(header) is int:  # pandas' header=0 means True
        raise ValueError(f"header must be True, False or None; got {header!r}.")
    marks = None if missing is None else {tidy(entry) for entry in _as_list(missing)}
    no_value = {*NO_VALUE, "None", *(marks or ())}

    with closing(lines_of(Path(path).expanduser(), encoding, sheet)) as text:
        top = _top(text)
        layout = find_layout(top, tidy(label) if isinstance(label, str) else label, header)
        keys = find_columns([label] if groups is None else [label, groups], layout)
        asked = [] if features is None else _as_list(features)
        names = find_columns(asked, layout)
        if len({*keys, *names}) < len(keys) + len(names):
            got = listed(keys + names)
            raise ValueError(f"Name each feature once, and not the label or the groups; got {got}.")
        evident = evident_decimal(layout)
        table = parse(chain(top, text), layout, decimal or evident, no_value, verbatim=keys)
    if not isinstance(label, str) and tidy(label) != keys[0]:
        require_classes(table, keys[0], label)
    lines, key_cells = table.index.to_numpy(), table[keys]

    if features is None:
        reasons = text_columns(table.drop(columns=keys))
        names = [name for name in layout.names if name not in keys and name not in reasons]
    else:
        others = set(layout.names) - {*keys, *names}
        reasons = {name: "not asked for" for name in others if not NO_NAME.fullmatch(name)}
    X, decimal = measurements(table[names], no_value, decimal, evident, layout.separator)
    del table  # it is as large as X

    y = labels(key_cells[keys[0]], marks, decimal)
    if header is None and not layout.has_header and type(y[0]) is str and y[0] not in y[1:]:
        raise header_in_doubt(lines[0], [y[0]])  # its other columns may be named by numbers
    if features is None and (found := not_measured(X, names, y, layout)):
        X = X[:, [name not in found for name in names]]
        names, reasons = [name for name in names if name not in found], reasons | found
    if not names:
        raise ValueError(f"No column of numbers to use. The columns are {listed(layout.names)}.")
    for j, name in enumerate(asked):
        if isinstance(name, str):
            names[j] = tidy(name)  # as the user spells it

    reasons |= dict.fromkeys(keys[1:], "names the groups")
    unused = tuple(name for name in layout.names if name in reasons)
    unused = tuple(name for name in unused if reasons[name] != EMPTY or not NO_NAME.fullmatch(name))
    data = Dataset(
        X,
        y,
        tuple(names),
        credit=f"Read from {Path(path).name}.",
        unused=unused,
        label=keys[0],
        lines=lines,
        reasons=tuple(reasons[name] for name in unused),
        groups=None if groups is None else labels(key_cells[keys[1]], marks, decimal),
    )
    data = complete(data, spare_columns=features is None)
    _require_rows(data)
    _refuse_totals(data)
    return data if data.groups is None else _with_whole_groups(data, keys[1])


def _as_list(given: Any) -> list[Any]:
    return [given] if np.isscalar(given) else list(given)


def _top(text: Iterator[str]) -> list[str]:
    """Take enough lines to see the layout: fewer if they are long."""
    top, size = [], 0
    for line in text:
        top.append(line)
        size += len(line)
        if len(top) == 80 or (len(top) >= 6 and size > 200_000):
            break
    return top


def _require_rows(data: Dataset) -> None:
    if not len(data.y):
        name, count = lacking(data.gaps).most_common(1)[0]
        raise ValueError(
            f"No row is complete: column {name!r} is empty in {count:,} of the "
            f"{len(data.gaps):,} rows. Fill it in, or choose other columns."
        )


def _refuse_totals(data: Dataset) -> None:
    """Refuse a last row that adds up the others, as a spreadsheet's often does."""
    last, others = data.X[-1], data.X[:-1]
    # Incomplete rows are in the totals too, so a total may be more than the sum of those kept.
    if len(others) >= 5 and np.any(last > 3 * np.abs(others[:1000]).max(axis=0)):
        sums = others.sum(axis=0)
        if np.allclose(last, sums, rtol=0.001 + 2 * len(data.dropped) / len(others), atol=0):
            line = np.asarray(data.lines)[-1]
            raise ValueError(f"Line {line} holds the totals of the rows above it. Delete it.")


def _with_whole_groups(data: Dataset, name: str) -> Dataset:
    """Refuse a row that is in use but has no family, and give the families a type of their own."""
    groups, lines = np.asarray(data.groups).tolist(), np.asarray(data.lines)
    if None in groups:
        raise ValueError(
            f"Line {lines[groups.index(None)]} has nothing in column {name!r}, which names the "
            "groups. Fill it in, with a new name if the row belongs with no other."
        )
    return replace(data, groups=frozen(np.array(groups)))
