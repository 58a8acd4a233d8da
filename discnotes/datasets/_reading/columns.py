"""Find the columns that a user names, or choose the features for one who names none."""

import re
from collections.abc import Collection
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes._inputs.messages import listed
from discnotes._inputs.values import is_count
from discnotes.datasets._reading.cells import QUANTITY, is_value, tidy
from discnotes.datasets._reading.layout import Layout
from discnotes.datasets.identifiers import Kind, kind_of_column, named_like_identifier

NO_NAME = re.compile(r"Unnamed: \d+(\.\d+)?|\.\.\.\d+")  # as pandas and R save one a second time


def find_columns(wanted: list[Any], layout: Layout) -> list[str]:
    """Return the file's own names for different columns, given by name or by position."""
    names, found = layout.names, []
    spellings: dict[str, list[str]] = {}
    for name in names:
        spellings.setdefault(name.casefold(), []).append(name)
    for column in wanted:
        name = tidy(column)
        alike = spellings.get(name.casefold(), [])
        if name in alike or len(alike) == 1:
            found.append(name if name in alike else alike[0])
        elif alike:
            raise ValueError(f"{name!r} could be any of the columns {listed(alike)}. Be exact.")
        elif is_count(column, -len(names), len(names)) and column != 0:
            found.append(names[column - 1 if column > 0 else column])
        else:
            hint = (
                f" Line {layout.rows[0].line} was taken for data; if it is not, pass header=True."
            )
            raise ValueError(
                f"There is no column {column!r}. The columns are {listed(names, 40)}, or by "
                f"position 1 to {len(names)}, with -1 for the last.{hint * (not layout.has_header)}"
            )
    if len(set(found)) < len(found):
        raise ValueError(
            f"Name each feature once, and not the label or the groups; got {listed(found)}."
        )
    return found


def require_classes(column: Any, position: int, layout: Layout) -> None:
    """Refuse a label given by position that may have been miscounted, or counted from 0."""
    cells = [cell for cell in map(tidy, column.unique()) if cell]
    numeric = all(map(is_value, cells))
    fractions = numeric and any("." in cell or "," in cell for cell in cells)
    too_many = len(cells) > 8 and (fractions or len(cells) > len(column) / 2)
    after = {row.cells[position] for row in layout.rows if 0 < position < len(row.cells)}
    if too_many or (numeric and 1 < len(after) <= len(cells) / 2):
        raise ValueError(
            f"label={position} is the column {column.name!r}, since positions are counted from 1. "
            f"It holds {len(cells):,} different values, such as {listed(cells[:3])}, and may not "
            f"be the classes. Give another position or, if it is right, pass label={column.name!r}."
        )


def text_columns(table: Any, no_value: Collection[str]) -> dict[str, str]:
    """Return the columns of words or codes. One number keeps a column: a slip must not hide it."""
    reasons = {}
    for name, column in table.items():
        cells = {tidy(cell) for cell in column.unique()} - {*no_value}
        codes = all(map(str.isalnum, cells)) and not all(map(str.isdigit, cells))  # such as 12b
        if not any(map(QUANTITY.fullmatch, cells)):
            reasons[name] = "text" if cells else "empty"
        elif codes and named_like_identifier(name):
            reasons[name] = Kind.IDENTIFIER.value
    return reasons


def not_measured(X: NDArray, names: list[str], y: NDArray) -> dict[str, str]:
    """Return the columns of X that are empty or are identifiers. Ask about any that might be."""
    import pandas as pd

    codes, _ = pd.factorize(y)
    filled = ~np.isnan(X).all(axis=0)
    reasons = dict.fromkeys(compress(names, ~filled), "empty")
    measured: list[str] = []
    doubtful: list[str] = []
    for j, (name, values) in enumerate(compress(zip(names, X.T, strict=True), filled)):
        if not NO_NAME.fullmatch(name):
            kind = kind_of_column(name, values, codes, position=j, among=len(names))
        elif not measured and not np.any(values % 1 > 0):
            kind = Kind.IDENTIFIER  # the row numbers that pandas and R write
        else:
            raise ValueError(
                f"The column that holds '{values[~np.isnan(values)][0]:.15g}' has no name. "
                "Name it in the header, or list the features to use."
            )
        if kind is Kind.IDENTIFIER:
            reasons[name] = kind.value
        else:
            (doubtful if kind is Kind.DOUBTFUL else measured).append(name)
    if doubtful:
        raise ValueError(
            f"Column {listed(doubtful)} could be an identifier or a measurement. List the "
            f"features, and include it only if it was measured: features=[{listed(measured, 40)}] "
            f"leaves it out. If it says which rows belong together, pass groups={doubtful[0]!r}."
        )
    return reasons


def unused(layout: Layout, used: set[str], reasons: dict[str, str]) -> dict[str, str]:
    """Give a reason for each column passed over, but not for one that only makes space."""
    return {
        name: reasons.get(name, "not asked for")
        for name in layout.names
        if name not in used
        and not (NO_NAME.fullmatch(name) and reasons.get(name, "empty") == "empty")
    }
