"""What the book is made of: its pages, the package, and the files that a notebook names."""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from nbformat import NotebookNode

ROOT = Path(__file__).parents[1]
QUOTED = re.compile(r"""["']([^"'\n]+)["']""")


def package_files(root: Path) -> list[Path]:
    return files_in(root / "discnotes")


def files_in(folder: Path) -> list[Path]:
    """Return the code and data in a folder, without what Python or an editor left among them."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.is_file()
        and path.suffix not in {".pyc", ".ipynb"}
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def input_files(notebook: NotebookNode, folder: Path) -> list[Path]:
    """Return the tables and nearby modules that a notebook's code names, and that those do."""
    found: set[Path] = set()
    unread = [cell.source for cell in code_cells(notebook)]
    while unread:
        new = _named_files(unread.pop(), folder) - found
        found |= new
        unread += [path.read_text("utf-8") for path in new if path.suffix == ".py"]
    return sorted(found)


def _named_files(code: str, folder: Path) -> set[Path]:
    imports = re.findall(r"^\s*(?:from|import) .*", code, re.MULTILINE)
    modules = re.findall(r"\w+", " ".join(imports))
    names = {*QUOTED.findall(code), *(f"{module}.py" for module in modules)}
    # Path.is_file would raise on a quoted sentence that is too long for a name.
    return {folder / name for name in names if os.path.isfile(folder / name)}


def copy_files(paths: Iterable[Path], root: Path, folder: Path) -> None:
    """Copy files to the places in `folder` that they have in `root`.

    One that lies outside `root` has no such place, and is no part of the book.
    """
    for path in (Path(os.path.normpath(path)) for path in paths):
        if path.is_relative_to(root):
            copy = folder / path.relative_to(root)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
