"""Put the findings into words. Each function returns the sentences of one paragraph."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from discnotes.analysis.contest import SHRUNK, Contest
from discnotes.analysis.features import NeededFeatures
from discnotes.analysis.means import MeansTests, Variates
from discnotes.analysis.pairs import DifferingClasses
from discnotes.analysis.screening import GIVEAWAY, Screening
from discnotes.datasets.dataset import lacking

MOST_NAMED = 100  # in one list; the report's own fields hold them all
RULES = {
    "Case 1": "Case 1 (one spherical covariance)",
    "Case 2": "Case 2 (one shared covariance)",
    "Case 3": "Case 3 (a covariance for each class)",
    SHRUNK: "Case 2 with shrinkage",
}


def alerts(screening: Screening) -> list[str]:
    """What must be settled before anything else is believed."""
    said = []
    if giveaways := [name for name, why in screening.columns_aside.items() if why == GIVEAWAY]:
        said += [
            f"We set aside {_names(giveaways)}, which, alone or with other columns, can separate "
            "some classes exactly.",
            "Unless that merely copies the label, it is the main finding.",
            "What follows is about the other features alone.",
        ]
    if len(screening.suspects) > 1:
        said += [
            f"We used {_names(screening.suspects)}, which may be identifiers.",
            "If any is, remove it and start again, for what follows cannot be trusted.",
        ]
    elif screening.suspects:
        said += [
            f"We used {_names(screening.suspects)}, which may be an identifier.",
            "If it is, remove it and start again, for what follows cannot be trusted.",
        ]
    for label, columns in screening.given.lost_classes.items():
        said.append(f"The class {_name(label)} lost all its rows, for lack of {_names(columns)}.")
    return said


def of_the_data(screening: Screening) -> list[str]:
    """What was analysed, what was not, and why."""
    given, data, counts = screening.given, screening.data, np.bincount(screening.codes)
    sizes = [f"{_name(label)} ({n:,})" for label, n in zip(screening.classes, counts, strict=True)]
    of_label = "" if data.label is None else f" of {_name(data.label)}"
    said = [
        f"We analysed {len(data.y):,} rows in {len(counts):,} classes{of_label}: {_series(sizes)}.",
        f"We used {_count(len(data.feature_names), 'feature')}: {_names(data.feature_names)}.",
    ]
    reasons = dict(zip(given.unused, given.reasons, strict=False)) | screening.columns_aside
    unused = dict.fromkeys([*given.unused, *reasons])
    for why in dict.fromkeys(map(reasons.get, unused)):
        names = _names([name for name in unused if reasons.get(name) == why])
        said.append(f"We did not use {names}{f' ({why})' if why else ''}.")

    if given.dropped:
        said.append(
            f"We left out {_count(len(given.dropped), 'incomplete row')}, "
            f"at {_places(screening.word, screening.gap_keys)}."
        )
    if absent := lacking(given.gaps):
        gaps = [f"{_name(name)} ({n:,})" for name, n in absent.items()]
        said.append(f"The gaps were in {_series(gaps)}.")
    if screening.lone_classes:
        unit = "rows" if data.groups is None else "families"
        said.append(f"We set aside {_names(screening.lone_classes)}, as a class needs two {unit}.")
    if data.groups is not None:
        said.append(
            f"The rows come in {len(set(data.groups.tolist())):,} families. We averaged each "
            "family's rows to compare the classes, and left out whole families to validate."
        )
    return said


def of_the_means(
    variates: Variates, means: MeansTests, pairs: DifferingClasses | None
) -> list[str]:
    """Whether the classes differ, and how."""
    c, p = variates.canonical, _p(means.p_values[0], least=1 / (means.draws + 1))
    if not means.dimensions:
        return [
            f"The class means do not differ significantly ({p}), which does not show that they "
            "are equal."
        ]
    said = [f"The class means differ significantly ({p})."]
    if len(c.classes) > 2:
        said += _of_the_pairs(pairs)
    if len(c.roots) > 1:
        said.append(
            f"There is evidence for {_count(means.dimensions, 'dimension')} of separation, out of "
            f"a possible {len(c.roots)}."
        )
    if c.shrinkage:
        said.append(
            "The features are many for so few rows, so we standardised them and shrank W by "
            f"{c.shrinkage:g}. The sizes of such roots mean little."
        )
    for r in range(means.dimensions):
        said += _of_a_variate(variates, r)
    return said


def _of_the_pairs(pairs: DifferingClasses | None) -> list[str]:
    if pairs is None:
        return ["The classes are too many, for a table of this size, to be compared in pairs."]
    differ, shown = pairs.differ, set(pairs.differ)
    alike = [pair for pair in combinations(pairs.classes.tolist(), 2) if pair not in shown]
    if not alike:
        return ["Each class differs from every other."]
    if not differ:
        return ["No one pair of classes is shown to differ, once we allow for the number of pairs."]
    count = f"Of the {len(differ) + len(alike):,} pairs of classes, {len(differ):,}"
    count += " is shown to differ" if len(differ) == 1 else " are shown to differ"
    if len(differ) < len(alike):
        return [f"{count}: {_pairs(differ)}.", "That does not show that the others are alike."]
    return [f"{count}: all but {_pairs(alike)}."]


def _pairs(pairs: Iterable[tuple[Any, Any]]) -> str:
    return _series(f"{_name(first)} against {_name(second)}" for first, second in pairs)


def _of_a_variate(variates: Variates, r: int) -> list[str]:
    c, names = variates.canonical, variates.data.feature_names
    z = c.transform(c.means)[:, r].round(9)
    top, bottom = _name(c.classes[z.argmax()]), _name(c.classes[z.argmin()])
    if c.shrinkage:
        said = [f"Variate {r + 1} sets {top} farthest from {bottom}."]
    else:
        root = f"{c.roots[r]:,.{2 if c.roots[r] >= 0.1 else 4}f}"
        share = f" ({c.proportions[r]:.1%} of the sum)" if len(c.roots) > 1 else ""
        said = [
            f"Along variate {r + 1}, whose root is {root}{share}, the mean of {top} lies "
            f"{np.ptp(z):,.2f} within-class standard deviations above that of {bottom}."
        ]
    if len(names) > 1:
        weights = c.coefficients("standardised")[:, r].round(9)
        largest = np.argsort(-abs(weights), kind="stable")[:3]
        terms = [
            f"{_name(names[j])} ({weights[j]:+.2f})".replace("(-", "(−")
            for j in largest
            if abs(weights[j]) >= abs(weights).max() / 3
        ]
        said.append(f"It gives most weight to {_series(terms)}.")
    return said


def of_the_features(
    variates: Variates, means: MeansTests, features: NeededFeatures | None
) -> list[str]:
    """Which features carry the difference, if there is one and they are several."""
    if not means.dimensions or len(variates.canonical.mean) == 1:
        return []
    alone = f"Taken one at a time, the means differ in {_names(means.differ_alone)}."
    if features is None:
        said = [alone if means.differ_alone else "No single feature shows the difference."]
        return [*said, "There are too few rows to say which features are needed."]
    if not features.needed:
        said = ["No one feature is shown to be needed, given all the others."]
        return [*said, alone] if means.differ_alone else said
    spare = [name for name in features.feature_names if name not in features.needed]
    if not spare:
        return ["Each feature is needed: it adds to the separation of the means, given the others."]
    which = "features shown to be needed are"
    if len(features.needed) == 1:
        which = "one feature shown to be needed is"
    return [
        f"Given all the others, the {which} {_names(features.needed)}.",
        f"There is no such evidence for {_names(spare)}"
        + (", which may stand in for one another." if len(spare) > 1 else "."),
    ]


def of_the_rule(contest: Contest) -> list[str]:
    """Whether a new row can be classified."""
    trial, errors, best = contest.trials[contest.best], contest.errors, contest.best
    n, (low, high) = len(trial.predicted), contest.intervals[best]
    how = "each row" if trial.families is None else "each family"
    others = [f"{errors[name]:,} for {_rule(name)}" for name in contest.trials if name != best]
    said = [
        f"With {how} left out in turn, {RULES[best]} misclassified {errors[best]:,} of the "
        f"{n:,} rows ({errors[best] / n:.1%}; rough 95% interval {low:.1%} to {high:.1%})"
        + (f", against {_series(others)}." if others else ".")
    ]
    if best == SHRUNK:
        said.append(f"It uses standardised features, and shrinkage {contest.shrinkage:g}.")
    if contest.too_close:
        rivals = _series(map(_rule, contest.too_close))
        said.append(f"The contest with {rivals} is too close to call.")
    if absent := [name for name in RULES if name not in contest.trials and name != SHRUNK]:
        said.append(f"{_series(absent)} could not be validated, for want of rows or of variation.")

    guess = f"Always guessing the commonest class would misclassify {errors['guessing'] / n:.1%}"
    if contest.beats_guessing:
        said.append(f"{guess}. Chance does not explain the rule's lead, so the measurements help.")
    elif errors[best] < errors["guessing"]:
        said.append(f"{guess}, and the rule's lead over that could be chance.")
    else:
        said.append(f"{guess}, so the rule did no better than guessing.")

    counts = trial.confusion.sum(axis=1)
    missed = counts - trial.confusion.diagonal()
    if missed.any():
        i = (missed / counts).argmax()
        said.append(
            f"No class fared worse than {_name(trial.classes[i])}, with {missed[i]:,} of its "
            f"{counts[i]:,} rows misclassified."
        )
    return said


def of_the_limits(screening: Screening, outliers: Sequence[int], contest: Contest) -> list[str]:
    """What could make the answers wrong."""
    said = []
    if outliers:
        places = _places(screening.word, screening.keys[list(outliers)].tolist())
        said.append(
            f"We kept {_count(len(outliers), 'outlying row')}, at {places}: either a slip, or a "
            "sign that the classes are not normal."
        )
    if len(contest.trials) > 1:
        said.append(
            f"The error rate is the best of {len(contest.trials)} found on the same rows, which "
            "tends to make it optimistic."
        )
    units = "rows" if screening.data.groups is None else "families"
    return [
        *said,
        "The rule supposes that the classes will be as common as they are here.",
        f"Every verdict is at the 5% level, and assumes that the {units} are independent.",
    ]


def _name(name: Any) -> str:
    return f"‘{name}’"


def _names(names: Iterable[Any]) -> str:
    return _series(map(_name, names))


def _rule(name: str) -> str:
    return RULES[name] if name == SHRUNK else name


def _series(items: Iterable[str]) -> str:
    items = list(items)
    if len(items) > MOST_NAMED + 1:
        items = [*items[:MOST_NAMED], f"{len(items) - MOST_NAMED:,} more"]
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _count(k: int, noun: str) -> str:
    return f"{k:,} {noun}{'s' * (k != 1)}"


def _places(word: str, keys: list[Any]) -> str:
    """Say where some rows are to be found."""
    if word == "index":
        return f"index {_series(map(repr, keys))}"
    where = " of the file" if word == "line" else " (counted from 0)"
    return f"{word}{'s' * (len(keys) > 1)} {_series(map(str, keys))}{where}"


def _p(p: float, least: float) -> str:
    return f"p ≤ {p:g}" if p <= least * (1 + 1e-9) else f"p = {p:.3g}"
