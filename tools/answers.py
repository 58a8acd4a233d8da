"""Keep what was typed under a chapter's exercises out of the copies that readers get."""

import re
from itertools import dropwhile, takewhile

from nbformat import NotebookNode

from discnotes.homework.book import CHECK, OPENING, THREE_DOTS, blank, is_refreshed


def exercise_cells(notebook: NotebookNode) -> list[NotebookNode]:
    """Return the cells from the heading "Exercises" to the book's first after the last exercise."""
    rest = list(dropwhile(lambda cell: cell.source.strip() != "## Exercises", notebook.cells))
    own = [k for k, cell in enumerate(rest) if blank(cell) or re.match(OPENING, cell.source)]
    after = max(own, default=0) + 1

    def is_inside(cell: NotebookNode) -> bool:
        """Someone's working may have headings too."""
        return not is_heading(cell) or (is_refreshed(rest[0]) and not is_refreshed(cell))

    return rest[1:after] + list(takewhile(is_inside, rest[after:]))


def is_heading(cell: NotebookNode) -> bool:
    return cell.cell_type == "markdown" and cell.source.startswith("## ")


def record_blanks(notebook: NotebookNode) -> None:
    """Have each empty answer cell remember itself, so that it can be emptied again."""
    for cell in exercise_cells(notebook):
        if cell.cell_type == "code" and CHECK.search(cell.source):
            cell.metadata.blank = cell.source if THREE_DOTS.search(cell.source) else blank(cell)


def remove_answers(notebook: NotebookNode) -> list[NotebookNode]:
    """Empty the answer cells. Remove the working that was added among them, and return it."""
    working = []
    for cell in exercise_cells(notebook):
        if source := blank(cell):
            cell.update(cell_type="code", source=source, outputs=[], execution_count=None)
        elif not is_refreshed(cell) and not cell.source.startswith("**Exercise "):
            working.append(cell)
    notebook.cells = [cell for cell in notebook.cells if cell not in working]
    return working
