"""Show results as tables: HTML in a notebook, plain text anywhere else."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from html import escape
from numbers import Integral, Real
from typing import Any, NoReturn, dataclass_transform

import numpy as np

from discnotes.inputs import Names, frozen

MOST_ROWS, MOST_COLUMNS, MOST_TABLES = 40, 16, 12


class Result:
    """Something immutable that displays as one or more tables."""

    def tables(self) -> list["Table"]:
        raise NotImplementedError

    def __setattr__(self, name: str, value: Any) -> NoReturn:
        raise AttributeError(f"A {type(self).__name__} cannot be changed. Make a new one.")

    def __repr__(self) -> str:
        return "\n\n".join(table.text() for table in self._shown())

    def _repr_html_(self) -> str:
        return "".join(table.html() for table in self._shown())

    def _shown(self) -> list["Table"]:
        tables = self.tables()
        more = [Table(f"… and {len(tables) - MOST_TABLES} more tables", [], [], [])]
        return tables[:MOST_TABLES] + (more if len(tables) > MOST_TABLES else [])


@dataclass_transform(eq_default=False)
class Record(Result):
    """A result with named fields, whose arrays are read-only. `shown` makes its tables."""

    def __init_subclass__(cls, shown: Callable[[Any], list["Table"]], eq: bool = False) -> None:
        dataclass(cls, frozen=True, repr=False, eq=eq)
        cls.tables = shown  # type: ignore[method-assign, assignment]

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                frozen(value)


class Table(Result):
    """A titled table. Entries may be numbers or text; labels are never read as markup.

    Each column's largest number is shown to `digits` significant figures, or to exactly
    `decimals` places if that is given. Columns that are `alike` share one format.

    >>> dn.Table("Errors", ["Case 2", "Case 3"], ["count", "rate"], [[3, 0.02], [4, 4 / 150]])
    Errors
            count     rate
    Case 2      3  0.02000
    Case 3      4  0.02667
    """

    title: str
    note: str
    cells: list[list[str]]

    def __init__(
        self,
        title: str,
        rows: Iterable[Any],
        columns: Iterable[Any],
        values: Iterable[Iterable[Any]],
        *,
        corner: str = "",
        note: str = "",
        digits: int = 4,
        decimals: int | None = None,
        alike: bool = False,
    ) -> None:
        rows, columns = list(rows), list(columns)
        shown = zip(rows[:MOST_ROWS], values, strict=len(rows) <= MOST_ROWS)
        body = [list(entries)[:MOST_COLUMNS] for _, entries in shown]
        everything = sum(body, []) if alike else []
        formatted = [
            _format(column, _style([*column, *everything], digits, decimals))
            for column in zip(*body, strict=True)
        ]
        cells = [[corner, *map(str, columns[:MOST_COLUMNS])]]
        cells += [[str(r), *entries] for r, *entries in zip(rows, *formatted, strict=False)]
        if len(rows) > MOST_ROWS or len(columns) > MOST_COLUMNS:
            note += f" Only part of this {len(rows):,} × {len(columns):,} table is shown."
        vars(self).update(title=title, note=note.strip(), cells=cells)

    def tables(self) -> list["Table"]:
        return [self]

    def text(self) -> str:
        first, *widths = (max(map(len, column)) for column in zip(*self.cells, strict=True))
        lines = [
            "  ".join([label.ljust(first), *map(str.rjust, entries, widths)]).rstrip()
            for label, *entries in self.cells
        ]
        return "\n".join(filter(None, [self.title, *lines, self.note]))

    def html(self) -> str:
        def row(cells: list[str], tag: str) -> str:
            label, *entries = map(escape, cells)
            look = "text-align:right" + ";white-space:nowrap" * (tag == "td")
            right = "".join(f'<{tag} style="{look}">{entry}</{tag}>' for entry in entries)
            return f'<tr><th style="text-align:left">{label}</th>{right}</tr>'

        body = "".join(row(cells, "td") for cells in self.cells[1:])
        # The last two classes stop MathJax from reading a label such as "$5 to $9" as maths.
        return (
            '<div class="discnotes-table tex2jax_ignore mathjax_ignore" style="margin:0.6em 0">'
            f'<strong>{escape(self.title)}</strong><div style="overflow-x:auto">'
            f'<table style="margin:0"><thead>{row(self.cells[0], "th")}</thead>'
            f"<tbody>{body}</tbody></table></div><small>{escape(self.note)}</small></div>"
        )


def feature_labels(names: Names, d: int) -> list[str]:
    """Return the features' names as text, or x1, x2, … if they have none."""
    return [f"x{j + 1}" for j in range(d)] if names is None else [str(name) for name in names]


def _is_float(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, Integral)


def _style(entries: list[Any], digits: int, decimals: int | None) -> str:
    """Choose a format that keeps decimal points in line, unless the sizes are too far apart."""
    if decimals is not None:
        return f"z.{decimals}f"
    sizes = [abs(float(v)) for v in entries if _is_float(v) and np.isfinite(float(v))]
    largest = max(sizes, default=0) or 1
    # Far below the largest entry lies rounding noise, which differs between machines.
    smallest = min((size for size in sizes if size > 1e-13 * largest), default=1)
    high, low = (int(f"{size:.{digits - 1}e}".split("e")[1]) for size in (largest, smallest))
    places = max(digits - 1 - high, 1 - low, 0)
    return f"z.{places}f" if places <= digits + 3 and high < 9 else f"z.{digits - 1}e"


def _format(entries: Iterable[Any], style: str) -> list[str]:
    return [format(float(v), style) if _is_float(v) else str(v) for v in entries]
