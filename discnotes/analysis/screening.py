"""Set aside the rows, classes and columns that the method cannot use, and say why."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes._display.results import Result
from discnotes._display.tables import Table, feature_labels
from discnotes._inputs.alignment import is_pandas, is_unlabelled
from discnotes._inputs.families import family_labels
from discnotes._inputs.features import is_dataset
from discnotes._inputs.labels import encode
from discnotes._inputs.messages import listed
from discnotes._inputs.options import Options
from discnotes._inputs.samples import Sample, with_gaps
from discnotes._numerics.moments import measure
from discnotes._numerics.rank import is_constant
from discnotes.analysis.cells import cells_of
from discnotes.datasets.dataset import Dataset, of_lost_classes
from discnotes.datasets.gaps import complete
from discnotes.datasets.identifiers import Kind, kind_of_column
from discnotes.errors import SingularCovarianceError, TooLargeError
from discnotes.estimation import estimate
from discnotes.scatter_matrices import between_scatter

CONSTANT = "constant"
REDUNDANT = "determined by earlier columns"
GIVEAWAY = "gives a class away"
MOST_WORK = 4e9  # about two minutes: see `_require_modest`


@dataclass(frozen=True, eq=False, repr=False)
class Screening(Result):
    """The `data` that goes on to be analysed, and what was set aside from the data as `given`.

    >>> X = [[1, 5], [2, 5], [4, 5], [6, 5], [9, 5]]
    >>> dn.report(X, list("aabbc")).screening
    We go on with 4 rows, 2 classes and 1 feature
               why it is set aside
    class c    only one row
    column x2  constant
    """

    given: Dataset  # its incomplete rows have already gone
    data: Dataset
    classes: NDArray
    codes: NDArray  # the position among the classes of each row's label
    lone_classes: tuple[Any, ...]
    columns_aside: dict[str, str]
    suspects: tuple[str, ...]  # features in use that may be identifiers
    # A row is called by a `word` and a key: its line in the file, its index or its position.
    word: str
    keys: NDArray
    gap_keys: list[Any]

    def tables(self) -> list[Table]:
        (n, d), K = self.data.X.shape, len(self.classes)
        title = f"We go on with {n:,} rows, {K:,} classes and {d:,} feature{'s' * (d > 1)}"
        lone = "only one row" if self.data.groups is None else "only one family"
        aside = {f"class {label}": [lone] for label in self.lone_classes}
        for label, columns in self.given.lost_classes.items():
            aside[f"class {label}"] = [f"no complete row, for lack of {listed(columns)}"]
        aside |= {f"column {name}": [why] for name, why in self.columns_aside.items()}
        if not aside:
            return [Table(title, [], [], [], note="Nothing more had to be set aside.")]
        return [Table(title, aside, ["why it is set aside"], aside.values())]


def screen(X: Any, y: Any, groups: Any) -> Screening:
    """Leave only complete rows, classes that can be validated, and columns that can be fitted."""
    table, labels, order = with_gaps(X, y)
    names = tuple(feature_labels(table.names, table.values.shape[1]))
    whole = X if is_dataset(X) else Dataset(table.values, labels, names, credit="")
    families = family_labels(X, groups, len(labels))
    whole = replace(whole, X=table.values, y=labels, feature_names=names, groups=families)
    given = complete(whole, spare_columns=not is_dataset(X))
    word, keys, gap_keys = _row_keys(X, given)

    lone = _lone_classes(given)
    present = set(given.y.tolist()) - set(lone)
    classes = order[[label in present for label in order.tolist()]]
    if len(classes) < 2:
        raise ValueError(_too_few_classes(given, classes, lone))
    code_of = {label: i for i, label in enumerate(classes.tolist())}
    codes = np.array([code_of.get(label, -1) for label in given.y.tolist()])
    rows = np.flatnonzero(codes >= 0)
    codes = codes[rows]

    eps = dict(zip(names, np.broadcast_to(table.eps, len(names)), strict=True))
    sample = Sample(
        values=given.X[rows],
        names=given.feature_names,
        eps=np.array([eps[name] for name in given.feature_names]),
        classes=classes,
        codes=codes,
        counts=np.bincount(codes),
    )
    _require_modest(*sample.shape)
    reasons, suspects = _judge_columns(sample, chosen=is_dataset(X))
    aside = {given.feature_names[j]: why for j, why in sorted(reasons.items())}
    columns = [j for j in range(sample.shape[1]) if j not in reasons]
    if not columns:
        raise ValueError(f"No feature is left to analyse: {aside}. Choose other columns.")

    data = Dataset(
        X=sample.values[:, columns].astype(float),
        y=classes[codes],
        feature_names=tuple(given.feature_names[j] for j in columns),
        credit=given.credit,
        label=given.label,
        lines=None if given.lines is None else given.lines[rows],
        groups=None if given.groups is None else given.groups[rows],
    )
    suspected = tuple(given.feature_names[j] for j in suspects if j not in reasons)
    return Screening(
        given, data, classes, codes, lone, aside, suspected, word, keys[rows], gap_keys
    )


def _row_keys(X: Any, given: Dataset) -> tuple[str, NDArray, list[Any]]:
    """Return a word for rows, and keys by which to find the complete rows and the others."""
    if given.lines is not None:
        return "line", given.lines, [gap.line for gap in given.gaps]
    word, keys = "row", np.arange(len(given.y) + len(given.dropped))
    if is_pandas(X) and not is_unlabelled(X.index):
        word, keys = "index", X.index.to_numpy()
    return word, np.delete(keys, list(given.dropped)), keys[list(given.dropped)].tolist()


def _lone_classes(data: Dataset) -> tuple[Any, ...]:
    """Return the classes that would vanish if one row, or one family, were left out."""
    if not len(data.y):
        return ()
    classes, codes = encode(data.y)
    return tuple(classes[np.bincount(cells_of(data.groups, codes).codes) == 1].tolist())


def _too_few_classes(given: Dataset, classes: NDArray, lone: tuple[Any, ...]) -> str:
    unit = "rows" if given.groups is None else "families"
    message = f"A report needs two or more classes of two or more {unit}, and has {len(classes)}."
    if lone:
        message += f" These have only one: {listed(lone)}."
    return " ".join([message, *of_lost_classes(given)])


def _require_modest(n: int, d: int, K: int) -> None:
    """Resampling passes over the table, and over each class's covariance, hundreds of times."""
    r = min(n, d)
    if n * (200 * d + K * (r + 20) * (r + 200) / 20) > MOST_WORK:
        raise TooLargeError(
            f"A report on {n:,} rows, {d:,} features and {K:,} classes would take many minutes. "
            "Report on a sample of the rows, or call canonical and leave_one_out, which resample "
            "nothing."
        )


def _judge_columns(sample: Sample, chosen: bool) -> tuple[dict[int, str], list[int]]:
    """Return why each unusable column is so, and the columns that may be identifiers."""
    n, d, K = sample.shape
    reasons, suspects = {}, []
    for j, name in enumerate(sample.names or ()):
        column = sample.values[:, j].astype(float)
        kind = kind_of_column(str(name), column, sample.codes, position=j, among=d)
        if kind is Kind.IDENTIFIER and not chosen:
            reasons[j] = kind.value
        elif kind is not Kind.MEASUREMENT:
            suspects.append(j)

    moments = measure(sample, diagonal_only=True)
    parted = between_scatter(moments).deviations() > moments.noise[0]
    for j in np.flatnonzero(is_constant(moments.spread[0], moments.noise[0])).tolist():
        reasons.setdefault(j, GIVEAWAY if parted[j] else CONSTANT)

    # With more columns than this, some combination gives a class away by chance.
    candidates = [j for j in range(d) if j not in reasons]
    if 0 < len(candidates) <= n - K:
        reasons |= _dependent_columns(sample, [], candidates)
    return reasons, suspects


def _dependent_columns(sample: Sample, kept: list[int], candidates: list[int]) -> dict[int, str]:
    """Find, by halves, the candidates that would make W singular beside earlier columns."""
    if _can_fit(sample, kept + candidates, Options()):
        return {}
    if len(candidates) == 1:
        redundant = _can_fit(sample, kept + candidates, Options(restrict="span"))
        return {candidates[0]: REDUNDANT if redundant else GIVEAWAY}
    first, second = candidates[: len(candidates) // 2], candidates[len(candidates) // 2 :]
    reasons = _dependent_columns(sample, kept, first)
    kept = kept + [j for j in first if j not in reasons]
    return reasons | _dependent_columns(sample, kept, second)


def _can_fit(sample: Sample, columns: list[int], options: Options) -> bool:
    eps = np.asarray(sample.eps)[columns]
    try:
        estimate(replace(sample, values=sample.values[:, columns], names=None, eps=eps), options)
    except SingularCovarianceError:
        return False
    return True
