"""See from the top of a file what parts its cells, what names its columns, and where rows begin."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import compress, islice
from statistics import median, mode

import numpy as np

from discnotes._inputs.messages import listed
from discnotes.datasets._reading.cells import NO_VALUE, QUANTITY, evident_decimal, is_value, tidy
from discnotes.datasets.identifiers import named_like_identifier

SPACES = " "  # as a separator, any run of spaces and tabs
SEPARATORS = ("\t", ";", "|", ",", SPACES)  # the later ones are the likelier to be inside a cell


@dataclass(frozen=True)
class Row:
    line: int
    cells: list[str]
    values: int  # how many of the cells hold a number, or a mark such as NA
    quoted: bool  # whether the first cell is


@dataclass(frozen=True)
class Layout:
    separator: str
    names: list[str]
    has_header: bool
    width: int  # more than there are names, if every row ends with a separator
    rows: list[Row]  # the first few

    def decimal_mark(self, features: list[str]) -> str | None:
        """Return the mark that the first rows show, or that is usual with the separator."""
        used = np.isin(self.names, features).tolist()
        texts = (cell for row in self.rows for cell in compress(row.cells, used))
        return evident_decimal(texts) or ("." if self.separator in (",", SPACES) else None)


def find_layout(lines: Iterator[str], label: str | int, header: bool | None) -> Layout:
    """Take the separator that shows the label's name or, failing that, lines up the rows best."""
    top = []
    for line in islice(lines, 100):
        top.append(line)
        if sum(map(len, top[:-4])) > 100_000:  # a few long lines will do
            break
    ways = {way: _rows(top, way) for way in SEPARATORS if way in "".join(top) + SPACES}
    ways = {way: rows for way, rows in ways.items() if rows}
    if not ways:
        raise ValueError(f"There is no column {label!r}: the file is empty.")
    name = tidy(label) if isinstance(label, str) and header is not False else None
    naming = {way: _naming(name, rows) if name else [] for way, rows in ways.items()}
    separator = max(ways, key=lambda way: (bool(naming[way]), _lined_up(ways[way])))

    rows = ways[separator]
    start = rows.index(next(iter(_like_data(rows)), rows[0]))
    above, below = rows[:start], rows[start:]
    headers = naming[separator] or [row for row in above if _could_name(row, below, separator)]
    if headers and header is not False:
        # A title may pass for a header, but comes earlier and is less like the table in shape.
        width = _usual_width(rows)
        best = min(reversed(headers), key=lambda row: abs(sum(map(bool, row.cells)) - width))
        return _with_header(best, rows, separator)
    if header or not any(row.values for row in rows):
        return _with_header(below[0], rows, separator)
    if header is None and _could_be_names(below):
        raise header_in_doubt(below[0])
    width = _usual_width(below)
    filled = max(j + 1 for row in below for j, cell in enumerate(row.cells[:width]) if cell)
    return Layout(separator, [f"x{j + 1}" for j in range(filled)], False, width, below)


def header_in_doubt(row: Row) -> ValueError:
    return ValueError(
        f"Line {row.line} holds {listed(row.cells)}, so it could be a header or the first row of "
        "data. Say which, with header=True or header=False. If it is a title, delete it."
    )


def split(lines: Iterable[str], separator: str) -> tuple[list[str], int]:
    """Return the cells of the first row, and how many lines it takes, since a cell may wrap."""
    if separator == SPACES:
        lines = (tidy(line) + "\n" for line in lines)
    closed = (re.sub(rf'" +(?=[{separator}]|$)', '"', line) for line in lines)
    reader = csv.reader(closed, delimiter=separator, skipinitialspace=True, strict=True)
    cells = next(reader)
    if reader.line_num > 1 and any(
        "\n" in cell and cell.count(separator) >= len(cells) - 1 for cell in cells
    ):
        raise csv.Error("two stray quotation marks have swallowed the rows between them")
    return [tidy(cell) for cell in cells], reader.line_num


def _rows(top: list[str], separator: str) -> list[Row]:
    rows, done = [], 0
    while done < len(top):
        try:
            cells, taken = split(top[done:], separator)
        except csv.Error:  # a title may have a stray quotation mark, or this is the wrong separator
            cells, taken = [tidy(cell) for cell in top[done].split(separator)], 1
        if any(cells):
            rows.append(Row(done + 1, cells, sum(map(is_value, cells)), top[done][0] == '"'))
        done += taken
    return rows


def _usual_width(rows: list[Row]) -> int:
    return mode(len(row.cells) for row in [row for row in rows if row.values] or rows)


def _lined_up(rows: list[Row]) -> float:
    """Return the share of the later rows that have the usual width, if there are values in them."""
    width, later = _usual_width(rows), rows[len(rows) // 2 :]
    full = [row for row in later if len(row.cells) == width > 1]
    parted = [row for row in full if not any(map(_is_several_values, row.cells))]
    return len(parted) / len(later) if any(row.values for row in parted) else 0


def _is_several_values(cell: str) -> bool:
    return " " in cell and not is_value(cell) and all(map(is_value, cell.split()))


def _like_data(rows: list[Row]) -> list[Row]:
    """Return the rows that fill the table, or have most of its values, or no words of their own."""
    width = _usual_width(rows)
    full = [row for row in rows if row.values and len(row.cells) == width]
    half = median([row.values for row in full] or [0]) / 2
    known = {"", *(cell for row in full for cell in row.cells)}
    return [row for row in rows if row.values > half or all(map(is_value, {*row.cells} - known))]


def _naming(label: str, rows: list[Row]) -> list[Row]:
    """Return the rows that hold the label's name, from the first down to where data begin."""
    naming = [row for row in rows if label.casefold() in map(str.casefold, row.cells)]
    data = [row.line for row in _like_data(rows)] if naming else []
    end = next((line for line in data if line >= naming[0].line), math.inf)
    # The other names may be numbers. But a name that recurs among the data is that of a class.
    if [row.line for row in naming if row.line in data] == data[:1]:
        end += 1
    return [row for row in naming if row.line < end]


def _could_name(row: Row, below: list[Row], separator: str) -> bool:
    """Whether a row above the data is a header rather than a title."""
    width = _usual_width(below)
    if separator == SPACES:  # every word of a title is a cell
        fits = len(_names(row, below, separator)) == width
        return fits and not any(map(QUANTITY.fullmatch, row.cells))
    return any(row.cells[1:]) and abs(len(row.cells) - width) <= 1


def _could_be_names(rows: list[Row]) -> bool:
    """Whether the first row numbers the columns, or has a word above a number."""
    cells = list(filter(None, rows[0].cells))
    count = [str(j) for j in range(len(cells) + 1)]
    pairs = (pair for row in rows[1:3] for pair in zip(rows[0].cells, row.cells, strict=False))
    words = any(a and not is_value(a) and is_value(b) and b not in NO_VALUE for a, b in pairs)
    return words or (len(cells) > 2 and cells in (count[:-1], count[1:]))


def _with_header(header: Row, rows: list[Row], separator: str) -> Layout:
    rows = rows[rows.index(header) + 1 :]
    if not rows:
        raise ValueError(f"There are no rows under the header, on line {header.line}.")
    names, width = _names(header, rows, separator), _usual_width(rows)
    if any(names[width:]) or any(any(row.cells[len(names) :]) for row in rows):
        width = len(names)  # the difference is more than a separator at the end of each line
    names = [name or f"Unnamed: {j}" for j, name in enumerate(names[:width])]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(
            f"More than one column is named {listed(repeated)}. Rename them, or put quotation "
            f"marks round any name that contains {separator!r}."
        )
    return Layout(separator, names, True, width, rows)


def _names(header: Row, below: list[Row], separator: str) -> list[str]:
    """Allow for NumPy, which starts a header with #, and R and pandas, which name no index."""
    names, width = header.cells, _usual_width(below)
    if len(names) == width + 1 and names[0] == "#" and separator == SPACES:
        return names[1:]
    firsts = [row.cells[0] for row in below]
    short = len(names) == width - 1 and any(row.cells[-1] for row in below)
    if short and len(set(firsts)) == len(firsts):
        # Without R's quotation marks, a decimal comma or a nameless last column is as likely.
        row_name = firsts[0] in ("0", "1") or not is_value(firsts[0])
        unquoted = row_name and separator != "," and not named_like_identifier(names[0])
        if unquoted or (header.quoted and below[0].quoted):
            return ["", *names]
    return names
