"""Exercises on tests of the roots."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes.check.equivalence import same_function
from discnotes.check.tasks import Pick, Task, exercise
from discnotes.roots import canonical


@exercise("11.1")
def wilks_and_pillai(pick: Pick) -> Task:
    first, third = (pick(-3, [-1, -2, -4]), pick(-4, [-1, -2, -3])), (pick(3, [1, 2, 4]), 2)
    offsets = np.array([[1, 1], [-1, -1], [0, 1], [0, -1]])
    X = np.vstack([mean + offsets for mean in (first, (0, 2), third)])
    roots = canonical(X, np.repeat([1, 2, 3], 4)).roots

    def both(roots: NDArray) -> list[float]:
        return [np.prod(1 / (1 + roots)), np.sum(roots / (1 + roots))]

    return Task(
        both(roots),
        slips={
            "Each class counts in B as often as it has rows.": both(roots / 4),
            "W and B are sums of squares, not mean squares.": both(roots * 9 / 2),
            "The roots compare B with W, not with T.": both(roots / (1 + roots)),
            "Each statistic uses every root, not only the first.": both(roots[:1]),
            "Λ is right, but that trace is Hotelling and Lawley's.": [both(roots)[0], roots.sum()],
        },
        statement=f"Three classes have means ${first}$, $(0, 2)$ and ${third}$. Each has four "
        r"points, its mean $\pm (1, 1)$ and $\pm (0, 1)$. Give Wilks' $\Lambda$ and Pillai's $V$.",
    )


@exercise("11.2")
def two_classes(pick: Pick) -> Task:
    n, d = pick(20, [16, 24, 30, 40]), pick(3, [2, 4, 5, 6])
    root = pick(0.6, [0.25, 0.4, 0.5, 0.8, 1.2])
    return Task(
        root * (n - d - 1) / d,
        slips={
            "That F suits a direction fixed in advance. This one was chosen.": root * (n - 2),
            "Each feature after the first costs a degree of freedom.": root * (n - 2) / d,
            "The degrees of freedom are upside down.": root * d / (n - d - 1),
        },
        statement=f"Two classes have {n} rows in all, {d} features and a root of {root}. "
        "Find the $F$ for the hypothesis of equal means.",
    )


@exercise("11.3")
def permutation_p_value(pick: Pick) -> Task:
    def arguments(rng: np.random.Generator, size: int) -> dict[str, Any]:
        shuffled = rng.integers(1, 8, size=size**2) / 4  # coarse, so that there are ties
        return {"observed": rng.choice(np.arange(9) / 4), "shuffled": shuffled}

    return Task(
        lambda seen, others: (1 + np.sum(others >= seen)) / (1 + len(others)),
        same_function(arguments),
        slips={
            "The real labelling is one of the contestants too.": lambda s, o: np.mean(o >= s),
            "What should a tie count as?": lambda s, o: (1 + np.sum(o > s)) / (1 + len(o)),
            "Count the real labelling, and think about ties.": lambda s, o: np.mean(o > s),
            "Large values are the evidence.": lambda s, o: (1 + np.sum(o <= s)) / (1 + len(o)),
        },
    )
