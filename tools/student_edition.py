"""Copy the book to another folder, without the solutions or any link to them.

python -m tools.student_edition _build/student
"""

import shutil
import sys
from pathlib import Path

import nbformat
import yaml

ROOT = Path(__file__).parents[1]


def copy_without_solutions(target: Path) -> None:
    leave_out = shutil.ignore_patterns("solutions", ".ipynb_checkpoints", "__pycache__")
    for folder in ("chapters", "discnotes"):  # each chapter links to its file in the package
        shutil.copytree(ROOT / folder, target / folder, ignore=leave_out, dirs_exist_ok=True)
    shutil.copy(ROOT / "_config.yml", target)

    contents = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8"))
    for part in contents["parts"]:
        part["chapters"] = [page for page in part["chapters"] if "solutions" not in page["file"]]
    (target / "_toc.yml").write_text(yaml.safe_dump(contents), encoding="utf-8")

    for path in target.glob("chapters/*.ipynb"):
        notebook = nbformat.read(path, as_version=4)
        notebook.cells = [cell for cell in notebook.cells if "](solutions/" not in cell.source]
        nbformat.write(notebook, path)


if __name__ == "__main__":
    copy_without_solutions(Path(sys.argv[1]))
