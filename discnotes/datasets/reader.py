"""Read a user's table, however it was saved. Where it could mean two things, ask which."""

import csv
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes._immutable import frozen
from discnotes._inputs.messages import listed
from discnotes._inputs.values import choice
from discnotes.datasets.dataset import Dataset

SEPARATORS = ",;\t|"
HEADER_WITHIN = 50  # lines from the top
NO_VALUE = {"", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "?", "."}
NO_NAME = re.compile(r"|Unnamed: \d+(\.\d+)?|\.\.\.\d+")  # as pandas and R save one a second time
# A number with whatever clings to it, as in <5, $3 or 12 kg. A date such as 1.2.2020 is not one.
QUANTITY = re.compile(
    r"(?!\d+\.\d\d?\.\d)[-+−<>≤≥~$£€¥( ]*[.,]?\d[\d.,'’ ]*([eE][-+−]?\d+)?[^\d]{0,6}"
)
NUMBER = {
    mark: re.compile(
        rf"[-+]?(\d+|[1-9]\d{{0,2}}([{other}'’ ]\d{{3}})+|(?=[{mark}]\d))"
        rf"([{mark}]\d*)?([eE][-+]?\d+)?"
    )
    for mark, other in (".,", ",.")
}


def read_csv(
    path: str | PathLike[str],
    label: str,
    features: Iterable[str] | None = None,
    *,
    encoding: str = "utf-8",
    decimal: str | None = None,
    missing: Iterable[str] | None = None,
) -> Dataset:
    """Read the column `label` and the columns `features` from a table with a header.

    By default the features are all the named columns that hold numbers. Rows that lack the
    label or a feature are left out, and listed in `.dropped`. Cells may be parted by commas,
    semicolons, tabs or bars. A title, empty rows and columns, stray spaces and the letter case
    of column names make no difference. Two options settle what a file leaves in doubt:

    * `decimal` is "." or ",". It is needed only if a number such as 1,234 could be read two ways.
    * `missing` lists entries that stand for no value, such as "-999". Among the features, "NA"
      and its like always do. If "NA" is among the labels, list it, or pass [] to make it a class.

    >>> data = dn.datasets.read_csv(dn.datasets.path("penguins"), "species", ["body_mass_g"])
    >>> data.X.shape, data.dropped
    ((342, 1), (3, 271))
    """
    if decimal is not None:
        choice(decimal, NUMBER, "decimal")
    label, marks = _tidy(label), {"", *_names(missing if missing is not None else [])}
    table, separator = _table(_lines(path, encoding), label)
    target = _find(label, table.columns)
    cells = table.mask(table.isin(marks | NO_VALUE | {"None"}), "").drop(columns=target)

    names = _numeric_columns(cells) if features is None else _names(features)
    columns = [_find(name, table.columns) for name in names]
    if not columns:
        raise ValueError(f"No column of numbers to use. The columns are {listed(table.columns)}.")
    if len({target, *columns}) <= len(columns):
        raise ValueError(f"Name each feature once, and not the label; got {listed(names)}.")
    unused = tuple(name for name in cells if name not in columns and not NO_NAME.fullmatch(name))

    X, decimal = _numbers(cells[columns], decimal, separator)
    complete = ~np.isnan(X).any(axis=1) & ~table[target].isin(marks).to_numpy()
    if not complete.any():
        gaps = (table[[target, *columns]].isin(marks | NO_VALUE)).sum()
        raise ValueError(
            f"No row is complete: column {gaps.idxmax()!r} is empty in {gaps.max()} of the "
            f"{len(table)} rows. Fill it in, or choose other columns."
        )
    y = _labels(table[target][complete], decimal, ask=missing is None)
    dropped = tuple(np.flatnonzero(~complete).tolist())
    credit = f"Read from {Path(path).name}."
    return Dataset(frozen(X[complete]), frozen(y), tuple(names), credit, dropped, unused)


def _tidy(text: Any) -> str:
    """Give one spelling to texts that look alike."""
    return " ".join(unicodedata.normalize("NFC", str(text)).replace("\u200b", "").split())


def _names(given: Any) -> list[str]:
    return [_tidy(name) for name in ([given] if np.isscalar(given) else given)]


def _lines(path: str | PathLike[str], encoding: str) -> list[str]:
    import pandas as pd

    # Whole lines, because pandas would pad a short row, and so hide that its values have slipped.
    whole: dict[str, Any] = {"sep": "\x1f", "quoting": csv.QUOTE_NONE, "names": ["line"]}
    verbatim: dict[str, Any] = {"dtype": str, "na_filter": False, "skip_blank_lines": False}
    try:
        return pd.read_csv(Path(path), encoding=encoding, **whole, **verbatim)["line"].tolist()
    except (UnicodeError, pd.errors.ParserError):
        raise ValueError(
            f"{Path(path).name} is not {encoding} text. Save it as 'CSV UTF-8', or name its "
            "encoding, as in encoding='cp1252' or encoding='utf-16'."
        ) from None


def _header(lines: list[str], label: str) -> tuple[int, str]:
    """Return the position of the header, and its separator. It is a line that names the label."""
    top = {}
    for i, line in enumerate(lines[:HEADER_WITHIN]):
        for separator in SEPARATORS:
            split = csv.reader([line], delimiter=separator, skipinitialspace=True)
            with suppress(csv.Error):  # a wide line, split at the wrong mark, is too long a cell
                top[i, separator] = _names(next(split, []))

    def size(place: tuple[int, str]) -> int:
        # A title may mention the label too, but has fewer cells. Row numbers have no name.
        return sum(map(bool, top[place][1:]))

    found = [place for place in top if label.casefold() in map(str.casefold, top[place])]
    if not found:
        seen = listed(top[max(top, key=size)]) if any(lines) and top else "nothing"
        raise ValueError(
            f"There is no column {label!r}. The file's header seems to hold {seen}. It must name "
            "the columns, with commas, semicolons or tabs between them."
        )
    return max(found, key=size)


def _table(lines: list[str], label: str) -> tuple[Any, str]:
    """Return the cells under the header as text, indexed by line, and their separator."""
    import pandas as pd

    start, separator = _header(lines, label)
    closed = (re.sub(rf'" +(?=[{separator}]|$)', '"', line) + "\n" for line in lines[start:])
    reader = csv.reader(closed, delimiter=separator, skipinitialspace=True, strict=True)
    rows: dict[int, list[str]] = {}
    line = start + 1
    try:
        for row in reader:
            if any("\n" in cell and cell.count(separator) >= len(row) - 1 for cell in row):
                raise csv.Error  # two stray quotation marks have swallowed the rows between them
            if any(tidied := _names(row)):
                rows[line] = tidied
            line = start + reader.line_num + 1
    except csv.Error:
        raise ValueError(f"Line {line} has a stray quotation mark. Remove it.") from None

    header = rows.pop(start + 1)
    if not rows:
        raise ValueError(f"There are no rows under the header, on line {start + 1}.")
    width = Counter(map(len, rows.values())).most_common(1)[0][0]
    if any(header[width:]) or any(any(row[len(header) :]) for row in rows.values()):
        width = len(header)  # the difference is more than a separator at the end of each line
    for line, row in rows.items():
        if len(row) != width:
            raise ValueError(
                f"The rows are ragged: line {line} has {len(row)} cells, but the header has "
                f"{len(header)}. Give every row one cell for each column, even an empty one, and "
                f"put quotation marks round any cell that contains {separator!r}."
            )
    header = [name or f"Unnamed: {j}" for j, name in enumerate(header[:width])]
    if repeated := [name for name, count in Counter(header).items() if count > 1]:
        raise ValueError(f"More than one column is named {listed(repeated)}. Rename them.")
    body = [row[: len(header)] for row in rows.values()]
    return pd.DataFrame(body, list(rows), header, dtype=object), separator


def _find(name: str, columns: Collection[str]) -> str:
    alike = [name] if name in columns else [c for c in columns if c.casefold() == name.casefold()]
    if len(alike) > 1:
        raise ValueError(f"{name!r} could be any of the columns {listed(alike)}. Write it exactly.")
    if not alike:
        raise ValueError(f"There is no column {name!r}. The columns are {listed(columns, 40)}.")
    return alike[0]


def _numeric_columns(cells: Any) -> list[str]:
    """Name the columns with any number in them, so that a slip in one cannot hide it."""
    names: list[str] = []
    for name, column in cells.items():
        if not any(map(QUANTITY.fullmatch, column)):
            continue
        if not NO_NAME.fullmatch(name):
            names.append(name)
        elif names or not all(map(str.isdigit, filter(None, column))):  # not row numbers
            raise ValueError(
                f"The column that holds {next(filter(None, column))!r} has no name. "
                "Name it in the header, or list the features to use."
            )
    return names


def _number(text: str, decimal: str) -> float | None:
    text = text.replace("−", "-")
    if not NUMBER[decimal].fullmatch(text):
        return None
    value = float(re.sub(rf"[^-+\deE{decimal}]", "", text).replace(",", "."))
    return value if abs(value) < np.inf else None


def _numbers(cells: Any, decimal: str | None, separator: str) -> tuple[NDArray, str]:
    """Return the cells as numbers, with NaN for an empty one, and the decimal mark."""

    def first(texts: Collection[str]) -> str:
        row, column = np.argwhere(cells.isin(texts).to_numpy())[0]
        line, name = cells.index[row], cells.columns[column]
        return f"Line {line}, column {name!r} holds {cells.iat[row, column]!r}"

    texts = set(cells.to_numpy().flat) - {""}
    read = {mark: {t: x for t in texts if (x := _number(t, mark)) is not None} for mark in NUMBER}
    point, comma = read["."], read[","]
    if words := texts - point.keys() - comma.keys():
        raise ValueError(
            f"{first(words)}, which is not a number. Correct it, empty the cell, or list the "
            "features without that column."
        )
    mark = decimal or ("," if len(comma) > len(point) else ".")
    if strays := texts - read[mark].keys():
        raise ValueError(f"{first(strays)}, but the decimal mark is {mark!r}. Use one throughout.")
    if decimal is None:
        # The other cells may show that a mark is decimal, but not that it parts thousands.
        known = len(point) != len(comma) or separator == ","
        two_ways = {t for t in point.keys() & comma.keys() if point[t] != comma[t]}
        if doubtful := {t for t in two_ways if not (known and mark in t)}:
            raise ValueError(
                f"{first(doubtful)}, which is ambiguous: the mark could be decimal or could part "
                "thousands. Say which mark is decimal, with decimal='.' or decimal=','."
            )
    return cells.map(lambda text: read[mark].get(text, np.nan)).to_numpy(float), mark


def _labels(column: Any, decimal: str, ask: bool) -> NDArray:
    """Return the labels: as numbers if they all are, so that 2 comes before 10."""
    lines = {text: line for line, text in column.drop_duplicates().items()}
    if ask and (doubtful := [text for text in lines if text in NO_VALUE]):
        raise ValueError(
            f"Line {lines[doubtful[0]]} has the label {doubtful[0]!r}, which could be a class or "
            f"a missing value. Pass missing={doubtful} to drop it, or missing=[] to keep it."
        )
    numbers: dict[str, Any] = {
        text: float(text.replace(",", ".")) if decimal in text else int(text)
        for text in lines
        if re.fullmatch(rf"[-+]?\d+([{decimal}]\d+)?", text)
    }
    spelling: dict[Any, str] = {}
    for text in lines:
        if (other := spelling.setdefault(numbers.get(text, text.casefold()), text)) != text:
            how = "are the same number" if text in numbers else "differ only in case"
            raise ValueError(
                f"The labels {other!r} (line {lines[other]}) and {text!r} (line {lines[text]}) "
                f"{how}. Spell them alike if they are one class, or rename one if they are two."
            )
    if len(numbers) == len(lines):
        padded = any(re.match(r"0\d", text) for text in lines)
        # Codes such as 01 keep their zeros, provided that they sort properly as they are.
        if not (padded and sorted(lines) == sorted(lines, key=numbers.__getitem__)):
            return np.array([numbers[text] for text in column])
    return np.array(column.tolist())
