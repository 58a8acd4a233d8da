"""Lift an exercise out of its chapter: its words, its answer cell, and the lines that it needs."""

import ast
import json
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

IN_WHEEL = Path(__file__).parents[1] / "_chapters"
BOOK = IN_WHEEL if IN_WHEEL.exists() else Path(__file__).parents[2] / "chapters"
Cell = tuple[str, str]  # its type and its source
OPENING = r"\*\*Exercise (\d+\.\d+)\.?\*\*"
CHECK = re.compile(r"""check\.answer\(\s*["']([^"']+)["']""")
THREE_DOTS = re.compile(r"^[^#\n]*(=|:|return| {4}) *\.\.\. *(#.*)?$", re.MULTILINE)
SYMBOLIC = ("sympy", "discnotes.symbolic")


@dataclass(frozen=True)
class Exercise:
    """An exercise's `cells` in order, and the statements of the code that comes `before` it."""

    cells: list[Cell]
    before: list[ast.stmt]

    @property
    def answer_cell(self) -> str:
        return next((s for kind, s in self.cells if kind == "code" and "check.answer" in s), "")

    def needs(self, symbols: set[str] | None) -> list[str]:
        """Return the chapter's statements on which the exercise's code depends.

        A formula also needs its `symbols`, any others that its cell mentions, and the words in
        which to write it.
        """
        code = [source for kind, source in self.cells if kind == "code"]
        wanted, bound = set[str](), {"check"}
        for statement in ast.parse("\n".join(code)).body:
            wanted |= _used(statement) - bound
            bound |= _bound(statement)
        imports = [s for s in self.before if _is_symbolic_import(s)]
        vocabulary = {name for statement in imports for name in _bound(statement)}
        mentioned = set(re.findall(r"\w+", self.answer_cell)) - bound
        unseen = set(symbols or ())

        kept = []
        for statement in reversed(self.before):
            names = _bound(statement)
            declares = symbols is not None and _declares(statement, vocabulary)
            if (
                names & wanted
                or (declares and (names & mentioned or _quoted(statement) & unseen))
                or (symbols is not None and statement in imports)
            ):
                kept.append(statement)
                wanted = (wanted - names) | _used(statement)
                mentioned -= names
                unseen -= _quoted(statement)
        return [ast.unparse(statement) for statement in reversed(kept)]


def find(number: str, book: Path) -> Exercise:
    chapters = sorted(book.glob(f"{number.split('.')[0]:0>2}-*.ipynb"))
    if not any(book.glob("[0-9][0-9]-*.ipynb")):
        raise ValueError(
            f"The words of exercise {number} are in its chapter, and there are no chapters in "
            f"{book}. Give the folder of the book's notebooks with --book."
        )
    for chapter in chapters:
        if number in exercises(chapter):
            return exercises(chapter)[number]
    raise ValueError(f"The book has no exercise {number}.")


@cache
def exercises(chapter: Path) -> dict[str, Exercise]:
    """Return a chapter's exercises by number. Each runs on to the next, or to a heading."""
    found: dict[str, Exercise] = {}
    before: list[ast.stmt] = []
    current, refreshed = None, False
    for cell in json.loads(chapter.read_bytes())["cells"]:
        kind, source = cell["cell_type"], "".join(cell["source"])
        if current or "blank" in cell["metadata"]:
            source = blank(cell) or source
        if kind == "markdown" and (opening := re.match(OPENING, source)):
            current = found[opening[1]] = Exercise([], list(before))
            refreshed = is_refreshed(cell)
        elif current and refreshed and not is_refreshed(cell):
            continue  # someone's working, which would give the answer away
        elif kind == "markdown" and source.startswith("#"):
            current = None
        if current:
            current.cells.append((kind, source))
        if kind == "code":
            with suppress(SyntaxError):  # such as IPython's `solve?`
                for statement in ast.parse(re.sub(r"(?m)^[%!].*", "", source)).body:
                    before += _one_by_one(statement)
    return found


def blank(cell: dict[str, Any]) -> str:
    """Return an answer cell as it was before anyone typed in it, or "" for any other cell."""
    source, recorded = "".join(cell["source"]), cell["metadata"].get("blank", "")
    numbers = CHECK.findall(source)
    if cell["cell_type"] != "code" or not numbers:
        return recorded
    if numbers[0] in CHECK.findall(recorded):  # a pasted cell remembers another exercise
        return recorded
    if THREE_DOTS.search(source):
        return source
    return f'answer = ...\ncheck.answer("{numbers[0]}", answer)'


def is_refreshed(cell: dict[str, Any]) -> bool:
    """Whether a cell has a slide type, which `make refresh` gives to all of the book's."""
    return bool(cell["metadata"].get("slideshow", {}).get("slide_type"))


def _one_by_one(statement: ast.stmt) -> list[ast.stmt]:
    """Take `a, b = 1, 2` apart, so that a need for one does not bring the other."""
    match statement:
        case ast.Assign([ast.Tuple(names)], ast.Tuple(values)) if len(names) == len(values):
            if not _bound(statement) & _used(statement):
                return [ast.Assign([n], v, lineno=0) for n, v in zip(names, values, strict=True)]
    return [statement]


def _bound(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.Import(names) | ast.ImportFrom(_, names):
            return {(alias.asname or alias.name).split(".")[0] for alias in names}
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Assign(targets):
            return {name for target in targets for name in _names(target, ast.Store)}
    return _names(statement, ast.Store) - _local(statement)


def _used(statement: ast.stmt) -> set[str]:
    return _names(statement, ast.Load) - _local(statement)


def _local(statement: ast.stmt) -> set[str]:
    """Return the names of arguments, and of the variables of functions and comprehensions."""
    local = set()
    for node in ast.walk(statement):
        if isinstance(node, ast.arg):
            local.add(node.arg)
        elif isinstance(node, ast.FunctionDef | ast.comprehension):
            local |= _names(node, ast.Store)
    return local


def _names(tree: ast.AST, use: type) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def _quoted(statement: ast.stmt) -> set[object]:
    return {node.value for node in ast.walk(statement) if isinstance(node, ast.Constant)}


def _is_symbolic_import(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.ImportFrom) and statement.module in SYMBOLIC


def _declares(statement: ast.stmt, vocabulary: set[str]) -> bool:
    """Whether this names symbols, as `x = vector("x", d)` does."""
    calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
    return (
        isinstance(statement, ast.Assign)
        and any(isinstance(constant, str) for constant in _quoted(statement))
        and bool(calls)
        and all(ast.unparse(call.func) in vocabulary - {"prove"} for call in calls)
    )
