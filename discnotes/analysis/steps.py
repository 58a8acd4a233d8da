"""The steps of an analysis, in order (chapter 13).

    screening.py    set aside what the method cannot use, and say why
    outliers.py     flag the rows to look up
    means.py        do the classes differ, and in how many dimensions?
    features.py     which features are needed?
    contest.py      can a new row be classified?
    conclusion.py   put the answers into words

No verdict assumes that the classes share a covariance.
"""

from dataclasses import dataclass
from html import escape
from textwrap import fill
from typing import Any

import numpy as np

from discnotes._display.results import Result
from discnotes._display.tables import NOT_MATHS, Table
from discnotes.analysis import conclusion
from discnotes.analysis.contest import Contest, hold_contest
from discnotes.analysis.features import NeededFeatures, needed_features
from discnotes.analysis.means import MeansTests, Variates, find_variates, means_tests
from discnotes.analysis.outliers import outlying_rows
from discnotes.analysis.screening import Screening, screen


def report(
    X: Any, y: Any = None, groups: Any = None, rng: np.random.Generator | int = 0
) -> "Report":
    """Find whether the classes differ, how, and whether a new row can be classified.

    `groups` names each row's family, such as its patient, if the rows are not independent.
    `rng` is a NumPy generator or a seed, for the resampling. Unlike the other functions, this
    one leaves out incomplete rows and columns that it cannot use, and names them all.

    >>> r = dn.report(dn.datasets.load("iris"))
    >>> r.means_differ, r.beats_guessing
    (True, True)
    >>> print(r)
    We analysed 150 rows in 3 classes...
    """
    rng = np.random.default_rng(rng)
    screening = screen(X, y, groups)
    variates = find_variates(screening)
    means = means_tests(variates, rng)
    return Report(
        screening=screening,
        outliers=outlying_rows(screening.data.X, screening.codes),
        variates=variates,
        means=means,
        features=needed_features(variates),
        contest=hold_contest(screening, rng),
    )


@dataclass(frozen=True, eq=False, repr=False)
class Report(Result):
    """Two verdicts at the 5% level, and the steps behind them. `str` gives the conclusion.

    * `screening` holds the `data` that was analysed, and what was set aside.
    * `outliers` holds the positions in that data of any rows to look up.
    * `variates` holds the `canonical` analysis, with the `data` that it was found from.
    * `means` holds the `p_values` of the tests of means, and the `dimensions` that they support.
    * `features` says which are `needed`. It is None if there are too many to judge.
    * `contest` holds the leave-one-out `trials` of each rule, and names the `best`.

    >>> r = dn.report(dn.datasets.load("penguins"))
    >>> r.means.dimensions, r.contest.best, r.means_differ and r.beats_guessing
    (2, 'Case 3', True)
    """

    screening: Screening
    outliers: tuple[int, ...]
    variates: Variates
    means: MeansTests
    features: NeededFeatures | None
    contest: Contest

    @property
    def means_differ(self) -> bool:
        """Whether the class means differ by more than chance."""
        return self.means.dimensions > 0

    @property
    def beats_guessing(self) -> bool:
        """Whether the best rule beats always guessing the commonest class by more than chance."""
        return self.contest.beats_guessing

    def tables(self) -> list[Table]:
        steps = self.screening, self.variates.canonical, self.means, self.features, self.contest
        return [table for step in steps if step is not None for table in step.tables()]

    def __str__(self) -> str:
        return "\n\n".join(" ".join(sentences) for sentences in self._paragraphs())

    def __repr__(self) -> str:
        paragraphs = str(self).split("\n\n")
        return "\n\n".join(fill(text, 80, break_on_hyphens=False) for text in paragraphs)

    def _repr_html_(self) -> str:
        paragraphs = [escape(" ".join(sentences)) for sentences in self._paragraphs()]
        if conclusion.alerts(self.screening):
            paragraphs[0] = f"<strong>{paragraphs[0]}</strong>"
        body = "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
        return f'<blockquote class="discnotes-report {NOT_MATHS}">{body}</blockquote>'

    def _paragraphs(self) -> list[list[str]]:
        paragraphs = [
            conclusion.alerts(self.screening),
            conclusion.of_the_data(self.screening),
            conclusion.of_the_means(self.variates, self.means, self.features),
            conclusion.of_the_rule(self.contest),
            conclusion.of_the_limits(self.screening, self.outliers, self.contest),
        ]
        return [sentences for sentences in paragraphs if sentences]
