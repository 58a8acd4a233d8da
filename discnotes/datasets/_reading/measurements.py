"""Turn the columns of features into numbers, or name the cell that prevents it."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes.datasets._reading.cells import NUMBER, SPACES, number, tidy
from discnotes.datasets._reading.layout import MOST_CELLS, Layout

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
    is_worded = table.columns.isin(worded(table))
    converted, mark = _convert(table.loc[:, is_worded], no_value, decimal, evident, separator)
    if is_worded.any():
        X = np.empty(table.shape)
        X[:, is_worded], X[:, ~is_worded] = converted, table.loc[:, ~is_worded]
    else:
        X = table.to_numpy(float)
    if (infinite := np.isinf(X)).any():
        raise ValueError(
            f"{_first(table, infinite)}, which is not a number, or one too large to store. "
            "Correct it, or empty the cell."
        )
    return X, mark


def _convert(
    cells: Any, no_value: Collection[str], decimal: str | None, evident: str | None, separator: str
) -> tuple[NDArray, str]:
    """Read the columns that pandas left as text, looking at each distinct cell once."""
    import pandas as pd

    codes, distinct = pd.factorize(cells.to_numpy(object).ravel(), use_na_sentinel=False)
    codes = codes.reshape(cells.shape)
    # In a long column, pandas may have read some stretches as numbers and others as text.
    spelt = {cell: tidy(cell) for cell in distinct if type(cell) in (str, bool)}
    texts = {cell: text for cell, text in spelt.items() if text not in no_value}
    values, mark = _read(cells, texts, decimal, evident, separator)
    X = np.array([values.get(c, np.nan) if c in spelt else c for c in distinct], float)[codes]

    # A bare 40 among percentages could mean 40% or 4000%.
    percent = np.array([texts.get(cell, "").endswith("%") for cell in distinct], bool)[codes]
    if (bare := percent.any(axis=0) & ~percent & (np.abs(X) > 0)).any():
        raise ValueError(
            f"{_first(cells, bare)}, but other cells there are percentages. "
            "Write % in all of them or in none."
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
            f"{_first(cells, cells.isin(words))}, which is not a number. Correct it, list it in "
            "missing= if it stands for no value, or list the features without that column."
        )
    mark = decimal or evident or ("," if len(comma) > len(point) else ".")
    if strays := texts.keys() - read[mark].keys():
        raise ValueError(
            f"{_first(cells, cells.isin(strays))}, but the decimal mark is {mark!r}. "
            "Use one throughout."
        )
    if decimal is None:
        # The other cells may show that a mark is decimal, but not that it parts thousands.
        known = evident or len(point) != len(comma) or separator in POINT_IS_USUAL
        two_ways = {cell for cell in point.keys() & comma.keys() if point[cell] != comma[cell]}
        if doubtful := {cell for cell in two_ways if not (known and mark in cell)}:
            raise ValueError(
                f"{_first(cells, cells.isin(doubtful))}, which is ambiguous: the mark could be "
                "decimal or could part thousands. Say which mark is decimal, with decimal='.' or "
                "decimal=','."
            )
    return read[mark], mark


def _first(cells: Any, chosen: Any) -> str:
    """Point to the first of the cells where `chosen` is true."""
    i, j = np.argwhere(chosen)[0]
    return f"Line {cells.index[i]}, column {cells.columns[j]!r} holds {tidy(cells.iat[i, j])!r}"
