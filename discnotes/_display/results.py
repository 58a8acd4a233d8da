"""The base of everything that displays as tables."""

from discnotes._display.tables import Table
from discnotes._immutable import Immutable

MOST_TABLES = 12


class Result(Immutable):
    """Something that makes its own tables: HTML in a notebook, plain text anywhere else."""

    def tables(self) -> list[Table]:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n\n".join(table.text() for table in self._shown())

    def _repr_html_(self) -> str:
        return "".join(table.html() for table in self._shown())

    def _shown(self) -> list[Table]:
        tables = self.tables()
        if len(tables) <= MOST_TABLES:
            return tables
        more = Table(f"… and {len(tables) - MOST_TABLES} more tables", [], [], [])
        return [*tables[:MOST_TABLES], more]
