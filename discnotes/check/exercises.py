"""Set an exercise, and judge an answer to it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from discnotes.check.draws import draw
from discnotes.check.equivalence import WrongForm
from discnotes.check.equivalence.reading import MOST_ENTRIES
from discnotes.check.tasks import EXERCISES, Task

Seed = int | str | None


@dataclass(frozen=True, repr=False)
class Question:
    """The statement of an exercise. A notebook shows it as Markdown."""

    text: str

    def __repr__(self) -> str:
        return self.text

    _repr_markdown_ = __repr__


@dataclass(frozen=True, repr=False)
class Verdict:
    """What the checker has to say. It is true only for a right answer."""

    right: bool
    text: str

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return self.text


def question(number: str, seed: int | str) -> Question:
    """State an exercise with fresh numbers. The same seed always gives the same numbers.

    >>> check.question("2.1", seed=2027)
    **Exercise 2.1, seed 2027.** Two classes have means ...
    """
    return Question(f"**Exercise {number}, seed {seed}.** {task(number, seed).statement}")


def answer(number: str, value: Any, seed: Seed = None) -> Verdict:
    """Say whether a number, array, name, function or formula answers an exercise, and if not, why.

    Give numbers correctly rounded to three significant figures or more. Pass the `seed` too if the
    exercise was set with one.

    >>> check.answer("2.1", 1.0)
    Exercise 2.1: not yet. That is the midpoint. Have the priors had their say?
    >>> check.answer("1.3", [1, 2, 5])
    Exercise 1.3: not yet. The second entry, 2, is too high. The rest is right.
    """
    as_set = task(number, seed)
    slips = dict(as_set.slips)
    if seed is not None:
        printed = task(number).solution
        slips["That answers the exercise as printed. This seed has other numbers."] = printed
    try:
        with np.errstate(all="ignore"):  # a verdict says more than a warning of overflow
            right, remark = _judge(value, as_set, slips)
    except WrongForm as problem:
        right, remark = False, str(problem)
    except Exception as error:  # an answer may be any object, whose methods may raise anything
        right, remark = False, f"the answer could not be read ({type(error).__name__})."
    return Verdict(right, f"Exercise {number}: {remark}")


def task(number: str, seed: Seed = None) -> Task:
    """Return an exercise as the book sets it, or as a seed sets it, with its `solution`.

    >>> print(f"{check.task('2.1').solution:.3f}")
    2.099
    """
    if number not in numbers():
        raise ValueError(f'There is no checker for exercise {number!r}. Name one as in "2.1".')
    as_printed = EXERCISES[number](lambda value, others: value)
    if seed is None:
        return as_printed
    if not as_printed.statement:
        raise ValueError(f"Exercise {number} has no fresh numbers, so it takes no seed.")
    return draw(number, EXERCISES[number], seed)


@cache
def numbers() -> list[str]:
    """Return the number of every exercise that has a checker."""
    for path in Path(__file__).parent.glob("chapter*.py"):
        import_module(f"{__package__}.{path.stem}")
    return sorted(EXERCISES, key=lambda number: tuple(map(int, number.split("."))))


def with_fresh_numbers() -> list[str]:
    """Return the exercises that can be set again from a seed.

    >>> "2.1" in check.with_fresh_numbers()
    True
    """
    return [number for number in numbers() if task(number).statement]


def _judge(value: Any, task: Task, slips: dict[str, Any]) -> tuple[bool, str]:
    if value is None or value is Ellipsis:
        return False, "no answer yet."
    if isinstance(value, Iterator):  # it can be read only once
        value = list(islice(value, MOST_ENTRIES))
    comparison = task.same(value, task.solution)
    if comparison:
        return True, "right."

    with_slips = {hint: task.same(value, slip) for hint, slip in slips.items()}
    hints = [hint for hint, match in with_slips.items() if match]
    if not comparison.near:
        hints += [hint for hint, match in with_slips.items() if match.near]
    return False, f"not yet. {hints[0] if hints else comparison.remark}"
