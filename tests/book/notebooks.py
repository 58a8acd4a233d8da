"""The book's notebooks, as the checks on them need to see them."""

import ast
import re
from functools import cache
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[2]
NOTEBOOKS = sorted(
    path for path in ROOT.glob("chapters/**/*.ipynb") if ".ipynb_checkpoints" not in path.parts
)
CHAPTERS = [path for path in NOTEBOOKS if path.parent.name == "chapters" and path.name[0].isdigit()]


def each(paths):
    def name(path):
        return path.relative_to(ROOT / "chapters").with_suffix("").as_posix()

    return pytest.mark.parametrize("path", paths, ids=name)


@cache
def cells(path):
    return nbformat.read(path, as_version=4).cells


def of_type(kind, cells):
    return [cell for cell in cells if cell.cell_type == kind]


def tagged(tag, cells):
    return [cell for cell in cells if tag in cell.metadata.get("tags", [])]


def nodes(cells):
    """Every piece of syntax in the code of some cells."""
    return [node for cell in of_type("code", cells) for node in ast.walk(ast.parse(cell.source))]


def called(node):
    """The name of the function that a piece of syntax calls, or "" if it is not a call."""
    return ast.unparse(node.func) if isinstance(node, ast.Call) else ""


def is_assertion(node):
    """Whether this is an `assert`, or a statement such as `assert_allclose(...)`."""
    if isinstance(node, ast.Expr):
        return called(node.value).split(".")[-1].startswith("assert_")
    return isinstance(node, ast.Assert)


def solutions(path):
    return path.parent / "solutions" / path.name


def outputs(cell):
    """Every text that a cell displayed."""
    return [
        text
        for out in cell.get("outputs", [])
        for text in out.get("data", {0: out.get("text")}).values()
    ]


def exercises(path):
    """The number of each exercise, with the cell that states it."""
    found = ((re.match(r"\*\*Exercise (\d+\.\d+)", cell.source), cell) for cell in cells(path))
    return {match[1]: cell for match, cell in found if match}


def sections(path):
    """The title of each second-level section, with its cells. The opening has no title."""
    parts = {"": []}
    current = parts[""]
    for cell in cells(path):
        if cell.cell_type == "markdown" and cell.source.startswith("## "):
            current = parts.setdefault(cell.source.splitlines()[0][3:], [])
        current.append(cell)
    return parts
