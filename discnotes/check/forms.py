"""Say what kind of answer a task takes, for a homework sheet or a box on the page."""

from functools import partial
from typing import Any

import numpy as np

from discnotes.check import equivalence as senses
from discnotes.check.equivalence.comparison import counted
from discnotes.check.equivalence.functions import SameFunction
from discnotes.check.equivalence.words import SameNames
from discnotes.check.tasks import Task


def sense(task: Task) -> Any:
    """Return the sense in which answers are the same, without any options given to it."""
    return task.same.func if isinstance(task.same, partial) else task.same


def is_function(task: Task) -> bool:
    return isinstance(sense(task), SameFunction)


def is_formula(task: Task) -> bool:
    return sense(task) is senses.same_expression


def first_trial(task: Task) -> dict[str, Any]:
    """Return the arguments, by name, with which a function is tried first."""
    return next(iter(sense(task).trials()))


def form(task: Task) -> str:
    """Describe the answer, as in "3 whole numbers", without giving any of it away."""
    if is_function(task):
        return f"a function of {', '.join(first_trial(task))}"
    if is_formula(task):
        return "a formula"
    if isinstance(sense(task), SameNames):
        each = "each " * (len(task.solution) > 1)
        return f"{counted(len(task.solution), 'name')}, {each}{sense(task).kind}"

    shape, size = np.shape(task.solution), np.size(task.solution)
    numbers = counted(size, "number") + ", row by row" * (np.squeeze(task.solution).ndim > 1)
    match sense(task):
        case senses.same_choices:
            return f"true or false for {'each of ' * (size > 1)}{counted(size, 'part')}"
        case senses.parallel:
            return f"a direction of {numbers}, of any length and either sign"
        case senses.each_parallel:
            return f"{shape[0]} directions of {shape[1]} numbers, of any length and either sign"
        case senses.same_span:
            return f"{shape[0]} independent directions of {shape[1]} numbers"
        case senses.same_counts:
            return numbers.replace("number", "whole number")
        case senses.close_in_any_order:
            return f"{numbers} in any order, to three significant figures"
        case senses.precise:
            return f"{numbers}, to seven significant figures"
        case senses.up_to_common_term:
            return f"{numbers}, to eight significant figures, with any term added to them all"
    return f"{numbers}, to three significant figures"
