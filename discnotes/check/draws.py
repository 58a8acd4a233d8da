"""Which numbers a seed gives an exercise.

Homework that has been set must never change. So a draw depends only on the seed, on the choices
that the exercise offers and on the table below, and never on how answers are judged.
"""

import random
from collections.abc import Callable, Sequence
from typing import Any

from discnotes.check.tasks import Pick, Task

# Draws that are thrown back, because a slip or the printed solution would come too close to their
# answer. Each lists an exercise's numbers in the order picked. Changing a row changes homework.
# fmt: off
THROWN_BACK: dict[str, list[tuple[float, ...]]] = {
    "1.1": [(-1, 2, 3, 3), (0.5, 2, 3, 3), (1, 3, 2, 2), (1, 4, 3, 3)],
    "2.1": [(2, 2, 0.75), (4, 0.5, 0.7)],
    "3.1": [
        (1, -2, 5, 2, 2), (1, -1, 3, -2, 3), (1, -1, 3, -1, 3), (1, -1, 3, 1, 3),
        (1, -1, 3, 2, 3), (1, 0, 3, 2, 2), (1, 0, 4, 2, 2), (1, 0, 5, 2, 2),
        (1, 1, 3, -2, 3), (1, 1, 3, -1, 3), (1, 1, 3, 1, 3), (1, 1, 3, 2, 3),
        (2, -2, 3, -2, 3), (2, -2, 3, -1, 3), (2, -2, 3, 1, 3), (2, -2, 3, 2, 3),
        (2, -1, 3, 1, 2), (2, -1, 4, 2, 3), (2, -1, 5, -2, 2), (2, -1, 5, -1, 2),
        (2, -1, 5, 1, 3), (2, 0, 3, 2, 2), (2, 0, 4, 2, 2), (2, 0, 5, 2, 2),
        (2, 1, 5, 2, 2), (3, -2, 4, -2, 2), (3, -2, 4, 1, 3), (3, -2, 5, -1, 3),
        (3, -1, 4, 1, 2), (3, -1, 5, 2, 3), (3, 0, 3, 2, 2), (3, 0, 4, 2, 2),
        (3, 0, 5, 2, 2), (4, -2, 3, 1, 2), (4, -2, 4, 2, 3), (4, -2, 5, -2, 2),
        (4, -2, 5, -1, 2), (4, -2, 5, 1, 3), (4, -1, 5, 1, 2), (4, 0, 3, 2, 2),
        (4, 0, 4, 2, 2), (4, 0, 5, 2, 2),
    ],
    "4.2": [(4, 2)],
    "5.1": [
        (1, -1, 2, 2), (2, -1, 4, 1), (2, 0, 2, 1), (2, 2, 2, 1),
        (2, 2, 3, 1), (2, 2, 4, 1), (2, 2, 5, 1), (3, -1, 4, 2),
    ],
    "8.2": [(3, 1)],
    "9.1": [
        (8, 9, 0.4), (8, 9, 0.9), (8, 9, 1.5), (8, 9, 2.5),
        (12, 14, 0.4), (12, 14, 0.9), (12, 14, 1.5), (12, 14, 2.5),
        (15, 14, 0.4), (15, 14, 0.9), (15, 14, 1.5), (15, 14, 2.5),
    ],
    "13.4": [(5, 34, 8)],
}
# fmt: on


def draw(number: str, make: Callable[[Pick], Task], seed: int | str) -> Task:
    """Make an exercise's task from the first numbers that the seed gives and we keep."""
    rng = random.Random(f"{number} {seed}")  # of its methods, only random() is fixed for ever
    picked: list[Any] = []

    def pick(printed: Any, others: Sequence[Any]) -> Any:
        picked.append(others[int(rng.random() * len(others))])
        return picked[-1]

    while True:
        picked.clear()
        task = make(pick)
        if tuple(picked) not in THROWN_BACK.get(number, []):
            return task
