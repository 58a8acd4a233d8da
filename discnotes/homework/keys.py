"""Write a solution so that it can be read, and would be accepted if it were typed in."""

import ast
import re
from typing import Any

import numpy as np

from discnotes import check
from discnotes.check.equivalence.numbers import rounded
from discnotes.check.exercises import Seed, verdict
from discnotes.check.forms import first_trial, is_formula, is_function
from discnotes.check.tasks import Task
from discnotes.homework.assignment import Assignment


def key(number: str, seed: Seed = None) -> str:
    """Return the key to any exercise that has a checker, as Python that the checker accepts.

    A function is given by where to find it, with one of its trials as a comment.

    >>> from discnotes import homework
    >>> check.answer("7.1", eval(homework.key("7.1", seed="autumn")), seed="autumn")
    Exercise 7.1: right.
    """
    task = check.task(number, seed)
    if is_function(task):
        trial = first_trial(task)
        given = ", ".join(f"{name} = {_written(value, 17)}" for name, value in trial.items())
        result = _written(task.solution(*trial.values()), 7)
        where = ", ".join(map(repr, [number] if seed is None else [number, seed]))
        return f"check.task({where}).solution  # for {given} it returns {result}"
    if is_formula(task):
        return _as_python(task.solution)
    return _shortest(number, task)


def key_sheet(assignment: Assignment) -> list[str]:
    """Return the lines of a sheet with the keys that all students share, and then each one's."""
    assignment.require_questions()
    lines = [f"Keys to {assignment.title}"]
    for number in assignment.exercises:
        if number in assignment.written:
            lines.append(f"  {number}  marked by hand: see the book's solution")
        elif number not in assignment.seeded:
            lines.append(f"  {number}  {key(number)}")
    for student in assignment.students if assignment.seeded else []:
        lines += ["", f"{student.name} ({student.file}.ipynb)"]
        lines += [f"  {number}  {key(number, student.seed)}" for number in assignment.seeded]
    return lines


def _as_python(formula: Any) -> str:
    """Python would make an inexact number of 1/3, and allows no variable called lambda."""
    exact = re.sub(r"(?<![\w.*/])(\d+)/(\d+)(?![\w.]|\*\*)", r"Rational(\1, \2)", str(formula))
    return re.sub(r"\blambda\b", 'scalar("lambda")', exact)


def _shortest(number: str, task: Task) -> str:
    """Give five figures, so that a marker can see how the third rounds, or more if need be."""
    for figures in range(5, 18):
        written = _written(task.solution, figures)
        if verdict(number, ast.literal_eval(written), task):
            return written
    raise ValueError(f"The checker of exercise {number} refuses its own solution.")


def _written(value: Any, figures: int) -> str:
    if isinstance(value, np.generic) or hasattr(value, "__array__"):
        value = np.asarray(value).tolist()
    if isinstance(value, list | tuple):
        return f"[{', '.join(_written(part, figures) for part in value)}]"
    if isinstance(value, str | int):
        return repr(value)
    if abs(value) < 1e15 and value == round(value):
        return str(int(value))
    return repr(rounded(float(value), figures))
