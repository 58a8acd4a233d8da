"""Have pandas parse the rows, after checking each one's length and noting its line."""

import csv
import warnings
from collections.abc import Collection, Iterator
from functools import cache
from itertools import chain, islice
from typing import Any

import numpy as np

from discnotes.datasets._reading.cells import SPACES, split
from discnotes.datasets._reading.layout import Layout

WHITESPACE = "".join(filter(str.isspace, map(chr, range(0x3001))))
BLANK = WHITESPACE + '"\u200b\x1a'  # the last of these ends a file from DOS


class CheckedRows:
    """A file for pandas to read, in which every row has one cell for each column.

    Left to itself, pandas would pad a short row, and so hide that its values have slipped.
    """

    def __init__(self, lines: Iterator[str], layout: Layout) -> None:
        self.layout = layout
        self.line_numbers: list[int] = []
        self.rows = self._checked(islice(enumerate(lines, 1), layout.rows[0].line - 1, None))

    def __iter__(self) -> Iterator[str]:
        return self.rows

    def read(self, size: int) -> str:
        return "".join(islice(self.rows, 1 + size // (16 * self.layout.width)))

    def _checked(self, lines: Iterator[tuple[int, str]]) -> Iterator[str]:
        separator, width = self.layout.separator, self.layout.width
        blank, padding = BLANK + separator, separator * (width - len(self.layout.names))
        for number, line in lines:
            if line[0] in blank and not line.lstrip(blank):
                continue
            self.line_numbers.append(number)
            padded = not padding or line.endswith(padding + "\n")
            if padded and _count_cells(line, separator) == width:
                yield line
            else:
                cells = self._cells(number, chain([line], (later for _, later in lines)))
                yield separator.join('"' + cell.replace('"', '""') + '"' for cell in cells) + "\n"

    def _cells(self, number: int, lines: Iterator[str]) -> list[str]:
        """Split a row that a quick count cannot vouch for."""
        separator, width, named = self.layout.separator, self.layout.width, len(self.layout.names)
        try:
            cells, _ = split(lines, separator)
        except csv.Error:
            raise ValueError(f"Line {number} has a stray quotation mark. Remove it.") from None
        if separator == "\t" and sum(map(bool, cells)) == width:
            cells = list(filter(None, cells))  # the extra tabs only line the columns up
        if len(cells) == width and not any(cells[named:]):
            return cells
        remedy = (
            "Write NA in an empty cell, name the class on every row"
            if separator == SPACES
            else "Give every row one cell for each column, even an empty one"
        )
        raise ValueError(
            f"The rows are ragged: line {number} has {len(cells)} cells, but the table has {named} "
            f"columns. {remedy}, and put quotation marks round any name or cell that contains "
            f"{separator!r}."
        )


def parse(
    lines: Iterator[str],
    layout: Layout,
    decimal: str | None,
    no_value: Collection[str],
    verbatim: Collection[str],
) -> Any:
    """Return a DataFrame indexed by line, with text wherever pandas could not read a number.

    Until the decimal mark is known, only whole numbers are read. `verbatim` columns stay text.
    """
    import pandas as pd

    rows = CheckedRows(lines, layout)
    as_text = cache(" {}".format)  # the space stops pandas from taking a class "NA" for no value
    with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
        table = pd.read_csv(
            rows,
            sep=r"\s+" if layout.separator == SPACES else layout.separator,
            header=None,
            skipinitialspace=True,
            decimal=decimal or "\x01",
            na_values=no_value,
            keep_default_na=False,
            converters={layout.names.index(name): as_text for name in verbatim},
        )
    table = table.iloc[:, : len(layout.names)]
    table.index, table.columns = np.array(rows.line_numbers), layout.names
    return table


def _count_cells(line: str, separator: str) -> int | None:
    """Count quickly, or return None unless each quotation is closed at the end of a cell."""
    if '"' in line:
        pieces = line.split('"')
        if len(pieces) - 1 != 2 * (line.count('"' + separator) + line.endswith('"\n')):
            return None
        line = "_".join(pieces[::2])
    return len(line.encode().split()) if separator == SPACES else line.count(separator) + 1
