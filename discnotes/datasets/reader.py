"""Read a user's table, however it was saved. Where it could mean two things, ask which."""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from discnotes._immutable import frozen
from discnotes._inputs.messages import listed
from discnotes._inputs.values import choice
from discnotes.datasets._reading import cells, columns
from discnotes.datasets._reading.layout import find_layout, header_in_doubt
from discnotes.datasets._reading.table import lines_of, open_text, parse
from discnotes.datasets.dataset import Dataset, lacking
from discnotes.datasets.gaps import complete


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
        choice(decimal, cells.NUMBER, "decimal")
    if not isinstance(header, bool | None):  # to pandas, header=0 means that there is one
        raise ValueError(f"header must be True, False or None; got {header!r}.")
    marks = None if missing is None else {cells.tidy(entry) for entry in _as_list(missing)}
    no_value = {"", "None", *cells.NO_VALUE, *(marks or ())}
    keys: list[Any] = [label] if groups is None else [label, groups]
    asked = [] if features is None else _as_list(features)

    path = Path(path).expanduser()
    try:
        with open_text(path, encoding, sheet) as file:
            layout = find_layout(lines_of(file), label, header)
            found = columns.find_columns([*keys, *asked], layout)
            keys, names = found[: len(keys)], found[len(keys) :]
            if features is None:
                names = [name for name in layout.names if name not in keys]
            mark = decimal or layout.decimal_mark(names)
            X, text = parse(file, layout, keys, names, mark, no_value)
    except UnicodeError:
        raise ValueError(
            f"{path.name} is not {encoding} text. Save it as 'CSV UTF-8' or as .xlsx, or name its "
            "encoding, as in encoding='cp1252' or encoding='utf-16'."
        ) from None

    if not isinstance(label, str) and str(label) != keys[0]:
        columns.require_classes(text[keys[0]], label, layout)
    worded = text.drop(columns=keys)
    reasons = columns.text_columns(worded, no_value) if features is None else {}
    worded = worded.drop(columns=list(reasons))
    mark = mark or cells.evident_decimal(map(cells.tidy, set(worded.to_numpy().flat)))
    for j, name in enumerate(names):
        if name in worded:
            X[:, j] = cells.read_numbers(worded[name], no_value, mark, given=bool(decimal))

    y = cells.read_labels(text[keys[0]], marks, mark or ".")
    if header is None and not layout.has_header and type(y[0]) is str and y[0] not in y[1:]:
        raise header_in_doubt(layout.rows[0])  # its other columns may be named by numbers
    if features is None and (reasons := columns.not_measured(X, names, y) | reasons):
        X = X[:, [name not in reasons for name in names]]
        names = [name for name in names if name not in reasons]
    if not names:
        raise ValueError(f"No column of numbers to use. The columns are {listed(layout.names)}.")

    reasons |= dict.fromkeys(keys[1:], "names the groups")
    unused = columns.unused(layout, {keys[0], *names}, reasons)
    for j, name in enumerate(asked):
        if isinstance(name, str):
            names[j] = cells.tidy(name)  # as the user spells it
    data = Dataset(
        X,
        y,
        tuple(names),
        credit=f"Read from {path.name}.",
        unused=tuple(unused),
        label=keys[0],
        lines=text.index.to_numpy(),
        reasons=tuple(unused.values()),
        groups=None if groups is None else cells.read_labels(text[keys[1]], marks, mark or "."),
    )
    data = complete(data, spare_columns=features is None)
    _require_rows(data)
    _refuse_totals(data)
    return data if data.groups is None else _with_whole_groups(data, keys[1])


def _as_list(given: Any) -> list[Any]:
    return [given] if np.isscalar(given) else list(given)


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
    if len(others) >= 5 and np.any(last > 3 * np.abs(others[:1000]).max(axis=0)):
        # Incomplete rows are in the totals too, so a total may exceed the sum of those kept.
        slack = min(0.001 + 2 * len(data.dropped) / len(others), 0.1)
        if np.allclose(last, others.sum(axis=0), rtol=slack, atol=0):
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
