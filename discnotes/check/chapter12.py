"""Exercises on a singular W."""

from discnotes.check.equivalence import parallel, same_counts
from discnotes.check.tasks import Pick, Task, exercise


@exercise("12.1")
def ranks(pick: Pick) -> Task:
    K, each = pick(3, [2, 4, 5, 6]), pick(10, [5, 8, 12, 15])
    n, d = K * each, pick(200, [100, 500, 2000])
    return Task(
        [n - K, n - 1, K - 1],
        same_counts,
        slips={
            "Each class spends one row on its own mean.": [n - 1, n - 1, 0],
            "Centring the whole table spends one row.": [n - K, n, K],
            "Count only the directions inside the span of the data.": [n - K, n - 1, d - n + K],
        },
        statement=f"There are {K} classes of {each} rows, and {d} features of pure noise. Give the "
        "rank of $W$, the rank of $T$, and the number of independent directions within the span of "
        "the data in which $R$ is infinite.",
    )


@exercise("12.2")
def shares(pick: Pick) -> Task:
    return Task([1, 1, 1], parallel)


@exercise("12.3")
def full_shrinkage(pick: Pick) -> Task:
    return Task(
        [1, 1],
        parallel,
        slips={
            "That is the limit as the shrinkage goes to zero.": [0, 1],
            "That is the pseudo-inverse's direction.": [1, 0],
        },
    )
