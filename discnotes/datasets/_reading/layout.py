"""See from the top of a file how its table is laid out: separator, title, header and rows."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from statistics import mode

from discnotes._inputs.messages import listed
from discnotes.datasets._reading.cells import NO_VALUE, QUANTITY, SPACES, is_number, split, tidy
from discnotes.datasets.identifiers import named_like_identifier

SEPARATORS = ("\t", ";", "|", ",", SPACES)  # the later ones are the likelier to be inside a cell
NO_NAME = re.compile(r"|Unnamed: \d+(\.\d+)?|\.\.\.\d+")  # as pandas and R save one a second time
MOST_CELLS = 100  # of one row, that are looked at to see what kind of row it is


@dataclass(frozen=True)
class Row:
    """The cells of a row that is not blank, and its line, counted from 1."""

    cells: list[str]
    line: int
    starts_quoted: bool

    @cached_property
    def numbers(self) -> int:
        return sum(map(is_number, self.cells[:MOST_CELLS]))


@dataclass(frozen=True)
class Layout:
    """How to read a table, and its first few `rows`."""

    separator: str
    names: list[str]
    width: int  # more than the names, if every row ends with a separator
    has_header: bool
    rows: list[Row]


def top_of(text: Iterator[str]) -> list[str]:
    """Take enough lines to see the layout: fewer if they are long."""
    top, size = [], 0
    for line in text:
        top.append(line)
        size += len(line)
        if len(top) == 80 or (len(top) >= 6 and size > 200_000):
            break
    return top


def find_layout(top: list[str], label: str | int, header: bool | None) -> Layout:
    """Find the header by the label's name if it has one, and otherwise by its lack of numbers."""
    text = "".join(top)
    ways = {way: _rows(top, way) for way in SEPARATORS if way in text or way == ","}
    if not all(ways.values()):
        raise ValueError(f"There is no column {label!r}: the file is empty.")
    if isinstance(label, str) and header is not False:
        named = {way: row for way in ways if (row := _row_naming(label, ways[way], way))}
        if named:
            separator = max(named, key=lambda way: _merit(named[way], ways[way], way))
            return _with_header(named[separator], ways[separator], separator)

    separator = max(ways, key=lambda way: _numbers_in_columns(ways[way]))
    rows = ways[separator]
    heading, first = _heading_and_first_row(rows, separator, header)
    if heading:
        return _with_header(heading, rows, separator)
    rows = rows[rows.index(first) :]
    width = filled = _usual_width(rows)
    while filled and not any(any(row.cells[filled - 1 :]) for row in rows):
        filled -= 1
    return Layout(separator, [f"x{j + 1}" for j in range(filled)], width, False, rows)


def header_in_doubt(line: int, cells: list[str]) -> ValueError:
    """Ask about a first line whose `cells` are unlike those below them."""
    return ValueError(
        f"Line {line} holds {listed(cells)}, so it could be a header or the first row of data. "
        "Say which, with header=True or header=False."
    )


def _rows(top: list[str], separator: str) -> list[Row]:
    rows, done = [], 0
    while done < len(top):
        try:
            cells, taken = split(top[done:], separator)
        except csv.Error:  # a title may have a stray quotation mark, or this is the wrong separator
            cells, taken = top[done].strip().split(separator), 1
        if any(cells):
            rows.append(Row(cells, done + 1, top[done].startswith('"')))
        done += taken
    return rows


def _size(row: Row) -> int:
    """Count a row's cells, but not the first, since a column of row numbers has no name."""
    return sum(map(bool, row.cells[1:]))


def _usual_width(rows: list[Row]) -> int:
    """Return the commonest number of cells, leaving aside a title's one."""
    return mode([len(row.cells) for row in rows if len(row.cells) > 1] or [1])


def _numbers_in_columns(rows: list[Row]) -> tuple[int, int]:
    """Count the numbers and rows that a separator sets in columns. The right one sets the most."""
    width = _usual_width(rows)
    full = [row for row in rows if len(row.cells) == width > 1]
    return sum(row.numbers for row in full), len(full)


def _merit(header: Row, rows: list[Row], separator: str) -> tuple[bool, bool, int]:
    """Rank the separators under which a row names the label. Spaces also part mere words."""
    extra = {len(row.cells) - len(header.cells) for row in rows if row.line > header.line}
    return len(extra) == 1 and extra <= {-1, 0, 1}, separator != SPACES, _size(header)


def _row_naming(label: str, rows: list[Row], separator: str) -> Row | None:
    """Return the header, if some row names the label."""
    name = label.casefold()
    naming = [
        row
        for row in rows
        if name in tidy(" ".join(row.cells)).casefold()
        and name in (tidy(cell).casefold() for cell in row.cells)
    ]
    # A title may mention the label too. It has fewer cells, unless each word makes one.
    fitting = []
    if separator == SPACES and naming:
        over_numbers = [row for row, under in pairwise(rows) if row in naming and under.numbers]
        fitting = [row for row in over_numbers if _fits(row, rows, separator)]
    if not (row := max(fitting or naming, key=_size, default=None)) or not row.numbers:
        return row
    # Names can be numbers, but a class given as the label must not turn its row into a header.
    data_above = any(above.numbers >= row.numbers for above in rows[: rows.index(row)])
    return None if data_above or sum(other.numbers > 0 for other in naming) > 1 else row


def _heading_and_first_row(
    rows: list[Row], separator: str, header: bool | None
) -> tuple[Row | None, Row]:
    """Return the header, if there is one, and the first row that has numbers where most do."""
    width = _usual_width(rows)
    full = [row for row in rows if len(row.cells) == width]
    numeric = [
        j
        for j in range(min(width, MOST_CELLS))
        if 2 * sum(is_number(row.cells[j]) for row in full)
        >= max(1, sum(row.cells[j] not in NO_VALUE for row in full))
    ]

    def is_data(row: Row) -> bool:
        if len(row.cells) != width:  # a ragged first row must not pass for a title
            return 2 * row.numbers > len(numeric)
        if any(row.cells[j] for j in numeric):
            return any(is_number(row.cells[j]) or row.cells[j] in NO_VALUE - {""} for j in numeric)
        # A row with no measurements is no title if it names a class that other rows have.
        return any(
            other.numbers and set(filter(None, row.cells)) & {*other.cells} for other in full
        )

    first = next(filter(is_data, rows), rows[0])
    above = [row for row in rows[: rows.index(first)] if _size(row) >= max(width / 2 - 1, 1)]
    if separator == SPACES:  # a title's words are cells too
        above = [row for row in above if not any(map(QUANTITY.fullmatch, row.cells))]
        above = [row for row in above if _fits(row, rows, separator)]
    else:
        above = [row for row in above if abs(len(row.cells) - width) <= 1]
    if above and header is False:
        return None, above[0]
    if above:
        return max(reversed(above), key=lambda row: sum(map(bool, row.cells))), first
    if header is None and len(first.cells) == width:
        header = _is_header(first, numeric, full[full.index(first) + 1 :]) if numeric else True
    return first if header else None, first


def _is_header(row: Row, numeric: list[int], below: list[Row]) -> bool:
    """Whether a row that has numbers in it is a header all the same."""
    names = [cell for cell in row.cells if cell]
    count = [str(j) for j in range(len(names) + 1)]
    whole = all(cell.isdigit() for other in below for cell in other.cells[:MOST_CELLS])
    if names == count[:-1] and len(names) > (10 if whole else 3):
        return True  # pandas numbers the columns that have no names
    words = [row.cells[j] for j in numeric if not is_number(row.cells[j])]
    words = [word for word in words if word not in NO_VALUE]
    if len(words) > row.numbers:
        return True
    if words or (names in (count[:-1], count[1:]) and len(names) > 2):
        raise header_in_doubt(row.line, words or names)
    return False


def _with_header(header: Row, rows: list[Row], separator: str) -> Layout:
    rows = rows[rows.index(header) + 1 :]
    if not rows:
        raise ValueError(f"There are no rows under the header, on line {header.line}.")
    names, width = _names(header, rows, separator), _usual_width(rows)
    if any(names[width:]) or any(any(row.cells[len(names) :]) for row in rows):
        width = len(names)  # the difference is more than a separator at the end of each line
    names = [name or f"Unnamed: {j}" for j, name in enumerate(names[:width])]
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise ValueError(f"More than one column is named {listed(repeated)}. Rename them.")
    return Layout(separator, names, width, True, rows)


def _fits(header: Row, rows: list[Row], separator: str) -> bool:
    """Whether a row would give one name to each column below it."""
    below = rows[rows.index(header) + 1 :]
    return len(_names(header, below, separator)) == _usual_width(below)


def _names(header: Row, below: list[Row], separator: str) -> list[str]:
    """Return the names in a header, allowing for the ways in which NumPy and R write one."""
    names, width = [tidy(cell) for cell in header.cells], _usual_width(below)
    if len(names) == width + 1 and names[0] == "#" and names[-1]:
        return names[1:]
    if len(names) == width - 1 and _has_row_names(header, below, separator):
        return ["", *names]
    return names


def _has_row_names(header: Row, below: list[Row], separator: str) -> bool:
    """Whether the cell that the header lacks is the first, as when R writes a table."""
    firsts = [row.cells[0] for row in below]
    if len(set(firsts)) < len(firsts) or not any(row.cells[-1] for row in below):
        return False
    if header.starts_quoted and all(row.starts_quoted for row in below):
        return True
    # Without R's quotation marks, a decimal comma or a last column with no name is as likely.
    if separator == "," or named_like_identifier(header.cells[0]):
        return False
    if all(map(str.isdecimal, firsts)):
        return firsts == sorted(firsts, key=int)
    return not any(map(is_number, firsts))
