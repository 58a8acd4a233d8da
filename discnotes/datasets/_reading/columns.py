"""Find the columns that a user names, or choose the features for one who names none."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes._inputs.messages import listed
from discnotes._inputs.values import is_count
from discnotes.datasets._reading.cells import QUANTITY, is_number, tidy
from discnotes.datasets._reading.layout import NO_NAME, Layout
from discnotes.datasets._reading.measurements import worded
from discnotes.datasets.identifiers import Kind, kind_of_column, named_like_identifier

EMPTY = "empty"


def find_columns(wanted: Sequence[Any], layout: Layout) -> list[str]:
    """Return the file's own names for different columns, given by name or by position."""
    spellings: dict[str, list[str]] = {}
    for name in layout.names:
        spellings.setdefault(name.casefold(), []).append(name)
    found = [_find(column, spellings, layout) for column in wanted]
    if len(set(found)) < len(found):
        raise ValueError(
            f"Name each feature once, and not the label or the groups; got {listed(found)}."
        )
    return found


def _find(column: Any, spellings: dict[str, list[str]], layout: Layout) -> str:
    name, width = tidy(column), len(layout.names)
    alike = spellings.get(name.casefold(), [])
    if name in alike:
        return name
    if len(alike) == 1:
        return alike[0]
    if alike:
        raise ValueError(f"{name!r} could be any of the columns {listed(alike)}. Write it exactly.")
    if is_count(column, 1, width):
        return layout.names[column - 1]
    if is_count(column, -width, -1):
        return layout.names[column]
    hint = ""
    if not layout.has_header:
        hint = f" Line {layout.rows[0].line} was taken for data; if it is not, pass header=True."
    raise ValueError(
        f"There is no column {column!r}. The columns are {listed(layout.names, 40)}, or by "
        f"position 1 to {width}, with -1 for the last.{hint}"
    )


def require_classes(table: Any, name: str, position: int) -> None:
    """Refuse a label given by position that may have been miscounted, or counted from 0."""
    column = list({tidy(cell): None for cell in table[name].unique()})
    after = table.columns.get_loc(name) + 1
    numeric = all(is_number(cell) for cell in column if cell)
    too_many = len(column) > max(len(table) / 2, 8)
    fractions = numeric and len(column) > 8 and any("." in cell for cell in column)
    next_is_likelier = (
        numeric
        and 0 < position < table.shape[1]
        and 1 < table.iloc[:, after].nunique() <= len(column) / 2
    )
    if too_many or fractions or next_is_likelier:
        raise ValueError(
            f"label={position} is the column {name!r}, since positions are counted from 1. It "
            f"holds {len(column):,} different values, such as {listed(column[:3])}, and may not "
            f"be the classes. Give another position or, if it is the one, pass label={name!r}."
        )


def unused_columns(reasons: dict[str, str], layout: Layout) -> dict[str, str]:
    """Put the columns passed over in the file's order, less those that only make space."""
    spacers = {name for name in reasons if NO_NAME.fullmatch(name) and reasons[name] == EMPTY}
    return {name: reasons[name] for name in layout.names if name in reasons and name not in spacers}


def text_columns(table: Any) -> dict[str, str]:
    """Return the columns that hold text and not numbers, with the reasons.

    One number is enough to keep a column, so that a slip in its other cells cannot hide it.
    """
    reasons = {}
    for name in worded(table):
        cells = [str(cell).strip() for cell in table[name].dropna().unique().tolist()]
        if not any(map(QUANTITY.fullmatch, cells)):
            reasons[name] = "text"
        elif named_like_identifier(name) and _are_codes(cells):
            reasons[name] = Kind.IDENTIFIER.value
    return reasons


def _are_codes(cells: list[str]) -> bool:
    """Whether some cells have letters as well as digits, as in 12a, and none has anything else."""
    return all(map(str.isalnum, cells)) and not all(map(str.isdigit, cells))


def not_measured(X: NDArray, names: list[str], y: NDArray, layout: Layout) -> dict[str, str]:
    """Return the columns of X that are empty or are identifiers. Ask about any that might be."""
    import pandas as pd

    codes, _ = pd.factorize(y)
    reasons, doubtful = {}, []
    measured: list[str] = []
    empty = np.isnan(X).all(axis=0)
    for j, (name, values) in enumerate(zip(names, X.T, strict=True)):
        if empty[j]:
            reasons[name] = EMPTY
            continue
        if not NO_NAME.fullmatch(name):
            kind = kind_of_column(name, values, codes, position=j, among=len(names))
        elif not measured and not np.any(values % 1 > 0):
            kind = Kind.IDENTIFIER  # the row numbers that pandas and R write
        else:
            raise ValueError(
                f"The column that holds '{values[~np.isnan(values)][0]:.15g}' has no name. Name "
                f"column {layout.names.index(name) + 1} in the header, or list the features to use."
            )
        if kind is Kind.IDENTIFIER:
            reasons[name] = kind.value
        elif kind is Kind.DOUBTFUL:
            doubtful.append(name)
        else:
            measured.append(name)
    if doubtful:
        raise ValueError(
            f"Column {listed(doubtful)} could be an identifier or a measurement. List the "
            f"features, and include it only if it was measured: features=[{listed(measured, 40)}] "
            f"leaves it out. If it says which rows belong together, pass groups={doubtful[0]!r}."
        )
    return reasons
