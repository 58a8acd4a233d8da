"""Decide which cells of a notebook go on slides, so that a lecture needs no second copy."""

import re

from nbformat import NotebookNode

# By default a show opens at the selected cell, which after Run All is the last.
SLIDESHOW = {"scroll": True, "transition": "none", "start_slideshow_at": "beginning"}
# A Try it box is left to the notes: it asks for an edit to code, which the slides do not show.
STATEMENT = re.compile(r"(> )?\*\*(Theorem|Definition|Predict|Exercise)|- ")


def is_projected(cell: NotebookNode) -> bool:
    """Whether a class should see the cell: a statement, list, formula, table or figure."""
    if cell.cell_type == "markdown":
        return bool(STATEMENT.match(cell.source))
    displays = any("data" in output for output in cell.outputs)
    return displays and "remove-cell" not in cell.metadata.get("tags", [])


def assign_slides(notebook: NotebookNode) -> None:
    """Give a slide type to each cell that has none. The prose becomes the speaker's notes."""
    under_heading = False
    for position, cell in enumerate(notebook.cells):
        if cell.cell_type == "markdown" and cell.source.startswith("#"):
            kind, under_heading = "slide", True
        elif position == 1 and cell.cell_type == "markdown":  # the opening question
            kind, under_heading = "subslide", False
        elif is_projected(cell):
            kind, under_heading = "-" if under_heading else "subslide", False
        else:
            kind = "notes" if cell.cell_type == "markdown" else "skip"
        cell.metadata.setdefault("slideshow", {"slide_type": kind})
