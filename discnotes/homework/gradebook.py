"""Write the gradebook, carrying over whatever the instructor has typed in the last one.

A cell has been edited if it differs from what marking last made of it.
"""

import csv
import io
import re
from dataclasses import dataclass
from pathlib import Path

from discnotes.homework.tables import read_rows
from discnotes.homework.writing import Writer

Row = dict[str, str]
KEYS = ("homework", "file", "notebook")


def column(number: str) -> str:
    return f"exercise {number}"  # a spreadsheet would make 2.1 of a bare 2.10


@dataclass
class Gradebook:
    path: Path
    exercises: list[str]
    writer: Writer

    def update(self, fresh: list[Row]) -> list[Row]:
        """Write these rows with the instructor's edits, and return them as written."""
        # Two gradebooks may have one name, but one that has been moved is known by that alone.
        known, place, file = self.writer.gradebooks, str(self.path.resolve()), self.path.name
        earlier = {_key(row): row for row in known.get(place, known.get(file, []))}
        found = self._read() if earlier else []
        if not any(_key(row) in earlier for row in found):  # it is some other table
            found = []
        saved = {_key(row): row for row in found}
        headings = list(dict.fromkeys(name for row in fresh + found for name in row))

        rows, made = [], []
        for row in fresh:
            old, edits = earlier.get(_key(row)), {}
            if old and _key(row) in saved:
                edits = self._edits(saved[_key(row)], old)
                self._report(row, old, edits)
            made.append(row | {"total": self._total(row | edits)})
            rows.append(dict.fromkeys(headings, "") | made[-1] | edits)
        added = [row for row in found if _key(row) not in {*earlier, *map(_key, fresh)}]

        text = io.StringIO()
        table = csv.DictWriter(text, headings, quoting=csv.QUOTE_ALL)
        table.writeheader()
        table.writerows(rows + added)
        self.writer.write(self.path, text.getvalue())
        known[place] = known[file] = made
        return rows

    def _read(self) -> list[Row]:
        if not self.path.exists():
            return []
        try:
            lines = list(read_rows(self.path, "utf-8", lambda cell: cell in KEYS).values())
        except UnicodeError:
            raise ValueError(
                f"Your edits in {self.path} cannot be read. Save it as 'CSV UTF-8', or give "
                "another --out."
            ) from None
        start = next((k for k, line in enumerate(lines) if {*KEYS} <= {*line}), None)
        if start is None:
            self.writer.remarks.append(f"No edit is carried over: a column of {KEYS} is gone.")
            return []
        header = lines[start] + [""] * (max(map(len, lines)) - len(lines[start]))
        names = [
            name if name and name not in header[:j] else f"{name} column {j + 1}".strip()
            for j, name in enumerate(header)
        ]
        return [dict(zip(names, line, strict=False)) for line in lines[start + 1 :]]

    def _edits(self, saved: Row, old: Row) -> Row:
        edits = {name: cell for name, cell in saved.items() if not _same(cell, old.get(name, ""))}
        if _same(saved.get("total", ""), self._total(saved)):  # it only follows the marks
            edits.pop("total", None)
        return edits

    def _report(self, row: Row, old: Row, edits: Row) -> None:
        if edits:
            self.writer.remarks.append(f"{row['name']}: your {', '.join(edits)} stayed.")
        for name in map(column, self.exercises):
            if edits.get(name, "").strip() and _number(edits[name]) is None:
                self.writer.remarks.append(
                    f"{row['name']}: your {edits[name]!r} for {name} is not a plain number, such "
                    "as 0.5, and is not in the total."
                )
            if name in edits and row[name] != old[name]:
                self.writer.remarks.append(
                    f"{row['name']}: {name} would now get {row[name] or 'no mark'}, but your "
                    f"{edits[name] or 'blank'} stands."
                )

    def _total(self, row: Row) -> str:
        marks = [_number(row.get(column(number), "")) for number in self.exercises]
        given = [mark for mark in marks if mark is not None]
        return f"{sum(given):g}" if given else ""


def _key(row: Row) -> tuple[str, str]:
    """A row is a student's, or else an unclaimed file's. A spreadsheet may drop an apostrophe."""
    homework, file, notebook = (row.get(name, "").lstrip("'") for name in KEYS)
    return homework, file or notebook


def _number(cell: str) -> float | None:
    written = re.fullmatch(r"\s*-?(\d+[.,]?\d*|[.,]\d+)\s*", cell)
    return float(cell.replace(",", ".")) if written else None


def _same(a: str, b: str) -> bool:
    a, b = a.strip().lstrip("'"), b.strip().lstrip("'")
    return a == b or (_number(a) is not None and _number(a) == _number(b))
