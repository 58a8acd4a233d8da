"""Choose a rule by leave-one-out, and ask whether it beats guessing the commonest class.

The winner's **gain** is the number of errors that it saves. It must pass two tests. The first
asks whether a coin could have shared out the rows that only one of the two gets wrong. That takes
no account of the choosing, so the second shuffles the labels and holds the whole contest again.
"""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from discnotes._display.results import Result
from discnotes._display.tables import Table
from discnotes._numerics.cholesky import triangle
from discnotes._progress import counted
from discnotes.analysis.cells import Cells, cells_of
from discnotes.analysis.level import ALPHA
from discnotes.analysis.screening import Screening
from discnotes.analysis.standard_units import shrinkage_for, standardised
from discnotes.errors import SingularCovarianceError
from discnotes.validation import LeaveOneOut, leave_one_out

CASES = {"Case 1": "spherical", "Case 2": "shared", "Case 3": "separate"}
SHRUNK = "Case 2, shrunk"
TOSSES = 9999


@dataclass(frozen=True)
class Rule:
    """What to pass to `leave_one_out`."""

    X: NDArray
    covariance: str
    shrinkage: float = 0.0

    def tried(self, codes: NDArray, groups: NDArray | None) -> LeaveOneOut:
        return leave_one_out(
            self.X, codes, self.covariance, shrinkage=self.shrinkage, groups=groups
        )


@dataclass(frozen=True, eq=False, repr=False)
class Contest(Result):
    """The `trials` of the rules that could be validated, and the name of the `best`.

    `errors` counts the mistakes of each, and of "guessing", and `intervals` holds a rough 95%
    interval for each rate. `p_value` tests the winner against guessing. `too_close` names the
    rules that the winner has not clearly beaten. The shrunk rule, if there is one, is fitted to
    standardised features with this `shrinkage`.

    >>> contest = dn.report(dn.datasets.load("iris")).contest
    >>> contest.errors, contest.beats_guessing
    ({'Case 1': 12, 'Case 2': 3, 'Case 3': 4, 'guessing': 100}, True)
    """

    trials: dict[str, LeaveOneOut]
    best: str
    errors: dict[str, int]
    intervals: dict[str, tuple[float, float]]
    p_value: float
    too_close: tuple[str, ...]
    shrinkage: float

    @property
    def beats_guessing(self) -> bool:
        """Whether the winner passes both tests, at the 5% level."""
        return self.p_value <= ALPHA

    def tables(self) -> list[Table]:
        n = len(self.trials[self.best].predicted)
        rows = [[count, count / n, *self.intervals[name]] for name, count in self.errors.items()]
        title, header = "Errors, with 95% intervals", ["count", "rate", "low", "high"]
        return [Table(title, self.errors, header, rows, decimals=3)]


def hold_contest(screening: Screening, rng: np.random.Generator) -> Contest:
    """Validate each rule that the table can support. A tie goes to the earlier."""
    X, codes, classes = screening.data.X, screening.codes, screening.classes
    cells = cells_of(screening.data.groups, codes)
    family = cells.families[cells.of_row]
    groups = None if screening.data.groups is None else family
    d, nu = X.shape[1], len(cells.codes) - len(classes)

    rules = {name: Rule(X, covariance) for name, covariance in CASES.items()}
    rows_to_spare = len(codes) - np.bincount(family).max() - len(classes)
    if d > max(1, 0.75 * rows_to_spare):  # then one chance direction could decide every row
        del rules["Case 2"], rules["Case 3"]
    trials = _trials(rules, codes, groups)
    shrinkage = shrinkage_for(d, nu)
    if d > 1 and (5 * d > nu or "Case 2" not in trials):
        rules[SHRUNK] = _shrunk_rule(X, shrinkage)
        trials |= _trials({SHRUNK: rules[SHRUNK]}, codes, groups)
    if not trials:
        raise SingularCovarianceError(
            "No rule can be validated: leaving out one row or family leaves no spread to measure.",
            "Collect more rows, or features that vary more.",
        )

    wrong = {name: trial.predicted != codes for name, trial in trials.items()}
    best = min(trials, key=lambda name: wrong[name].sum())
    wrong["guessing"] = codes != np.bincount(codes).argmax()
    p_over = {name: _coin_test(wrong[best], wrong[name], family, rng) for name in wrong}
    p_value = p_over["guessing"]
    if p_value <= ALPHA:
        entrants = {name: rules[name] for name in trials}
        p_value = max(p_value, _shuffle_test(entrants, _gain(trials, codes), cells, groups, rng))

    return Contest(
        trials={
            name: replace(trial, classes=classes, predicted=classes[trial.predicted])
            for name, trial in trials.items()
        },
        best=best,
        errors={name: int(mistakes.sum()) for name, mistakes in wrong.items()},
        intervals={name: _wilson(mistakes, family) for name, mistakes in wrong.items()},
        p_value=p_value,
        too_close=tuple(name for name in trials if name != best and 2 * p_over[name] > ALPHA),
        shrinkage=shrinkage if SHRUNK in trials else 0.0,
    )


def _shrunk_rule(X: NDArray, gamma: float) -> Rule:
    Z, (n, d) = standardised(X), X.shape
    if d <= n:
        return Rule(Z, "shared", gamma)
    # The rows span only n dimensions. There, with the same ridge, the rule decides just the same.
    ridge = gamma * n / d
    return Rule(triangle(Z.T).T, "shared", ridge / (1 - gamma + ridge))


def _trials(
    rules: dict[str, Rule], codes: NDArray, groups: NDArray | None
) -> dict[str, LeaveOneOut]:
    trials = {}
    for name, rule in rules.items():
        with suppress(SingularCovarianceError):
            trials[name] = rule.tried(codes, groups)
    return trials


def _gain(trials: dict[str, LeaveOneOut], codes: NDArray) -> int:
    """Return how many more rows the best rule gets right than guessing does."""
    right = max((trial.confusion.trace() for trial in trials.values()), default=0)
    return int(right - np.bincount(codes).max())


def _coin_test(ours: NDArray, theirs: NDArray, family: NDArray, rng: np.random.Generator) -> float:
    """Return the chance of so large a lead, were each family as likely to favour either rule."""
    leads = np.bincount(family, theirs.astype(int) - ours)
    sizes, counts = np.unique(abs(leads), return_counts=True)
    tossed = (2 * rng.binomial(counts, 0.5, size=(TOSSES, len(counts))) - counts) @ sizes
    return float((np.count_nonzero(tossed >= leads.sum()) + 1) / (TOSSES + 1))


def _shuffle_test(
    rules: dict[str, Rule],
    gain: int,
    cells: Cells,
    groups: NDArray | None,
    rng: np.random.Generator,
) -> float:
    """Return the permutation p-value of the winner's gain (Theorem 11.2).

    Families that lie in one class trade labels with each other. A family that spans several
    classes trades them within itself.
    """
    K, X = int(cells.codes.max()) + 1, next(iter(rules.values())).X
    labels = cells.codes.copy()
    pools = np.where(np.bincount(cells.families)[cells.families] > 1, cells.families, -1)
    by_pool = pools.argsort(kind="stable")

    shuffles, as_good = (99 if K * X.size * min(X.shape) <= 10**6 else 39), 0
    for done in counted(range(1, shuffles + 1), "Shuffling the labels, to test the best rule"):
        labels[by_pool] = labels[np.lexsort((rng.random(len(labels)), pools))]
        codes = labels[cells.of_row]
        as_good += _gain(_trials(rules, codes, groups), codes) >= gain
        if as_good + 1 > ALPHA * (shuffles + 1):  # no later shuffle could change the verdict
            return as_good / done
    return (as_good + 1) / (shuffles + 1)


def _wilson(wrong: NDArray, family: NDArray) -> tuple[float, float]:
    """Return Wilson's 95% interval, for the number of independent rows that these are worth."""
    rate, z = float(wrong.mean()), 1.959964
    variance = np.square(np.bincount(family, wrong - rate)).sum() / len(wrong) ** 2
    worth = rate * (1 - rate) / variance if variance > 0 else 0
    n = np.clip(worth, family.max() + 1, len(wrong))
    centre, half = rate + z**2 / (2 * n), z * np.sqrt(rate * (1 - rate) / n + z**2 / (4 * n**2))
    low, high = np.clip([centre - half, centre + half] / (1 + z**2 / n), 0, 1)
    return float(low), float(high)
