"""Turn the columns of features into numbers, or name the cell that prevents it."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes.datasets.cells import NUMBER, SPACES, number, tidy
from discnotes.datasets.layout import MOST_CELLS, Layout

POINT_IS_USUAL = (",", SPACES)  # with these separators, 1.234 is not in doubt


def evident_decimal(layout: Layout) -> str | None:
    """Return the decimal mark, if the first rows leave no doubt of it."""
    texts = {cell for row in layout.rows for cell in row.cells[:MOST_CELLS]}
    point, comma = ({text for text in texts if NUMBER[mark].fullmatch(text)} for mark in ".,")
    if comma - point:
        return None if point - comma else ","
    usual = layout.separator in POINT_IS_USUAL and any("." in text for text in point)
    return "." if usual or point - comma else None


def worded(table: Any) -> list[str]:
    """Name the columns that pandas could not read as numbers."""
    return [name for name, dtype in table.dtypes.items() if dtype.kind not in "fiu"]


def measurements(
    table: Any, no_value: Collection[str], decimal: str | None, evident: str | None, separator: str
) -> tuple[NDArray, str]:
    """Return the cells as numbers, with NaN for an empty one, and the decimal mark."""
    cells = table[worded(table)].astype(object)
    # In a long column, pandas may have read some stretches as numbers and others as text.
    spelt = {cell: tidy(cell) for cell in set(cells.to_numpy().flat) if type(cell) in (str, bool)}
    texts = {cell: text for cell, text in spelt.items() if text not in no_value}
    values, mark = _read(cells, texts, decimal, evident, separator)

    table = table.copy(deep=False)
    for name, column in cells.items():
        _require_one_unit(column, texts, no_value)
        table[name] = [values.get(cell, np.nan) if cell in spelt else cell for cell in column]
    X = table.to_numpy(float)
    if (infinite := np.isinf(X)).any():
        i, j = np.argwhere(infinite)[0]
        raise ValueError(
            f"Line {table.index[i]}, column {table.columns[j]!r} holds an infinite number. "
            "Correct it, or empty the cell."
        )
    return X, mark


def _read(
    cells: Any, texts: dict[Any, str], decimal: str | None, evident: str | None, separator: str
) -> tuple[dict[Any, float], str]:
    """Return the number in each cell of text, and the decimal mark that they share."""
    read = {
        mark: {cell: x for cell, text in texts.items() if (x := number(text, mark)) is not None}
        for mark in NUMBER
    }
    point, comma = read["."], read[","]
    if words := texts.keys() - point.keys() - comma.keys():
        raise ValueError(
            f"{_first(cells, words)}, which is not a number. Correct it, list it in missing= if "
            "it stands for no value, or list the features without that column."
        )
    mark = decimal or evident or ("," if len(comma) > len(point) else ".")
    if strays := texts.keys() - read[mark].keys():
        raise ValueError(
            f"{_first(cells, strays)}, but the decimal mark is {mark!r}. Use one throughout."
        )
    if decimal is None:
        # The other cells may show that a mark is decimal, but not that it parts thousands.
        known = evident or len(point) != len(comma) or separator in POINT_IS_USUAL
        two_ways = {cell for cell in point.keys() & comma.keys() if point[cell] != comma[cell]}
        if doubtful := {cell for cell in two_ways if not (known and mark in cell)}:
            raise ValueError(
                f"{_first(cells, doubtful)}, which is ambiguous: the mark could be decimal or "
                "could part thousands. Say which mark is decimal, with decimal='.' or decimal=','."
            )
    return read[mark], mark


def _require_one_unit(column: Any, texts: dict[Any, str], no_value: Collection[str]) -> None:
    """Refuse a bare 40 among percentages, since it could mean 40% or 4000%."""
    filled = {cell for cell in column.dropna().unique() if tidy(cell) not in no_value}
    bare = {cell for cell in filled if not texts.get(cell, "").endswith("%")}
    if bare != filled and (bare := bare - {0, "0"}):
        raise ValueError(
            f"{_first(column.to_frame(), bare)}, but other cells there are percentages, such as "
            f"{min(filled - bare - {0, '0'})!r}. Write % in all of them or in none."
        )


def _first(cells: Any, wanted: Collection[Any]) -> str:
    i, j = np.argwhere(cells.isin(wanted).to_numpy())[0]
    return f"Line {cells.index[i]}, column {cells.columns[j]!r} holds {tidy(cells.iat[i, j])!r}"
