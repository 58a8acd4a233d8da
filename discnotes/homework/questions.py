"""One exercise as one student is set it: its cells, and what they need."""

import keyword
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from discnotes.check.exercises import task
from discnotes.check.forms import first_trial, form, is_formula, is_function
from discnotes.check.tasks import Task, in_book
from discnotes.homework import book
from discnotes.homework.book import Cell
from discnotes.homework.records import Trials, trials_for
from discnotes.symbolic.expressions import lift
from discnotes.symbolic.plain_text import text
from discnotes.symbolic.tree import Size

FUNCTIONS = "from sympy import Rational, exp, log, pi, sqrt  # for your formula"
VOCABULARY = (
    "from discnotes.symbolic import det, dimension, dot, inv, matrix, scalar, trace, vector"
)


@dataclass(frozen=True)
class Question:
    """`form` says what the checker takes, if there is one. `statement` has a seed's numbers."""

    number: str
    cells: list[Cell]
    form: str = ""
    statement: str = ""
    trials: Trials = field(default_factory=dict)


def written(number: str, folder: Path) -> Question:
    """Return an exercise that has no checker."""
    exercise = book.find(number, folder)
    return Question(number, _alone(exercise, exercise.needs(None)))


def checked(number: str, seed: str | None, folder: Path) -> Question:
    """Return an exercise that has one."""
    as_set = task(number, seed)
    if in_book(number) and seed is None:
        exercise = book.find(number, folder)
        needs = exercise.needs(_declared_names(as_set) if is_formula(as_set) else None)
        cells = _alone(exercise, [FUNCTIONS] * is_formula(as_set) + needs)
        cells = [(kind, s.replace("check.answer(", "paper.answer(")) for kind, s in cells]
    else:
        words = ("markdown", f"**Exercise {number}.** {as_set.statement}")
        cells = [words, ("code", f'{_blank(as_set)}\npaper.answer("{number}", answer, seed=seed)')]
    return Question(number, cells, form(as_set), as_set.statement, trials_for(as_set))


def _alone(exercise: book.Exercise, needs: list[str]) -> list[Cell]:
    """Return the cells with no links, which would lead nowhere, and with what their code needs."""
    cells = []
    for kind, source in exercise.cells:
        if kind == "markdown":
            source = re.sub(r"\[([^\]]*)\]\([^)\s]*\.(ipynb|md|py)(#[^)\s]*)?\)", r"\1", source)
        elif needs:
            source, needs = "\n".join([*needs, "", source]), []
        cells.append((kind, source))
    return cells


def _blank(as_set: Task) -> str:
    """Return the code for the student to complete."""
    if is_function(as_set):
        return f"def answer({', '.join(first_trial(as_set))}): ...\n\n"
    if is_formula(as_set):
        declared = [f"{_variable(v)} = {_declaration(v)}" for v in _symbols(as_set)]
        return "\n".join([FUNCTIONS, VOCABULARY, "", *sorted(declared), "answer = ..."])
    return f"answer = ...  # {form(as_set)}"


def _symbols(as_set: Task) -> list[Any]:
    return lift(as_set.solution).variables


def _declared_names(as_set: Task) -> set[str]:
    """Return the names by which a chapter would declare the solution's symbols."""
    return {str(symbol.parts[0]) for symbol in _symbols(as_set)}


def _variable(symbol: Any) -> str:
    name = re.sub(r"\W+", "_", text(symbol)).strip("_")
    return name + "_" * keyword.iskeyword(name)


def _declaration(symbol: Any) -> str:
    """A recorded formula knows its symbols by name and shape, so no more need be declared."""
    if symbol.subscripts or symbol.op not in ("plain", "symbol"):
        raise ValueError(f"A formula of your own cannot have indices or random terms, as {symbol}.")
    rows, columns = (n if isinstance(n, int) else f"dimension({n.name!r})" for n in symbol.shape)
    if symbol.is_scalar:
        return f"{'dimension' if isinstance(symbol.parts[0], Size) else 'scalar'}({text(symbol)!r})"
    return f"{'vector' if columns == 1 else 'matrix'}({text(symbol)!r}, {rows})"
