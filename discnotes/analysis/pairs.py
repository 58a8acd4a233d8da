"""Which classes differ?

Each pair gets the test of `means.py`, on the rows of those two classes alone, so that no other
class's spread or mean can sway it. We then allow for skewness and, by Holm's method, for the
number of pairs.

Among many pairs, that asks for smaller p-values than a few hundred draws can show. So if a pair
lies beyond nearly every draw, Welch's t tests of single features say how far beyond.
"""

from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes._display.numbers import positive
from discnotes._display.results import Result
from discnotes._display.tables import Table
from discnotes._numerics.tails import f_tail
from discnotes._progress import counted
from discnotes.analysis.level import ALPHA
from discnotes.analysis.means import STATISTICS, MeansTests, Variates, equal_means, largest_welch
from discnotes.analysis.skewness import boldness
from discnotes.analysis.standard_units import standardised
from discnotes.comparisons import by_pair, holm

MOST_CLASSES = 50  # which make 1,225 pairs
MOST_VALUES = 2e7  # in all the pairs' tables: about a minute


@dataclass(frozen=True, eq=False, repr=False)
class DifferingClasses(Result):
    """K × K `p_values`, in the order of `classes`, that allow for the number of pairs.

    Unlike those of `pairwise`, they do not assume equal covariances. `distances` holds each D²
    under the pooled covariance, or is None if the features are too many for it to mean much.

    >>> dn.report(dn.datasets.load("iris")).pairs.differ
    (('setosa', 'versicolor'), ('setosa', 'virginica'), ('versicolor', 'virginica'))
    """

    p_values: NDArray
    distances: NDArray | None
    classes: NDArray

    @property
    def differ(self) -> tuple[tuple[Any, Any], ...]:
        """The pairs of classes whose means are shown to differ."""
        labels = self.classes.tolist()
        pairs = combinations(range(len(labels)), 2)
        return tuple((labels[i], labels[j]) for i, j in pairs if self.p_values[i, j] <= ALPHA)

    def tables(self) -> list[Table]:
        upper = np.triu_indices(len(self.classes), 1)
        names = [f"{first} vs {second}" for first, second in combinations(self.classes, 2)]
        columns = {} if self.distances is None else {"D²": self.distances[upper].tolist()}
        columns["p"] = [positive(value, 2) for value in self.p_values[upper]]
        rows = zip(*columns.values(), strict=True)
        note = "Each p allows for the number of pairs, and is at least that for any difference."
        return [Table("Which classes differ", names, columns, rows, note=note, digits=3)]


def differing_classes(
    variates: Variates, means: MeansTests, rng: np.random.Generator
) -> DifferingClasses | None:
    """Test each pair of classes, unless that would take too long."""
    X, codes, c = variates.data.X, variates.codes, variates.canonical
    K = len(c.classes)
    values = (K - 1) * X.size
    if K > 2 and (K > MOST_CLASSES or values > MOST_VALUES):
        return None

    p = np.full(K * (K - 1) // 2, means.p_values[0])  # two classes have had their test
    if K > 2:
        draws = 999 if values <= 40_000 and K <= 12 else 199
        own = [X[codes == i] for i in range(K)]
        pairs = counted(list(combinations(own, 2)), "Comparing the pairs of classes")
        alone = np.array([_pair_test(*pair, draws, rng) for pair in pairs])
        p = np.maximum(p, holm(alone))  # no pair differs unless the means do

    z = c.transform(c.means)
    distances = None if c.shrinkage else np.square(z[:, None] - z).sum(axis=2)
    return DifferingClasses(by_pair(p, K, diagonal=1), distances, c.classes)


def _pair_test(first: NDArray, second: NDArray, draws: int, rng: np.random.Generator) -> float:
    """Return the p-value for the hypothesis that two classes have one mean."""
    X, codes = np.vstack([first, second]), np.repeat([0, 1], [len(first), len(second)])
    X = X[:, np.ptp(X, axis=0) > 0]
    if not X.size:
        return 1.0
    p, _ = equal_means(X, codes, draws, rng)
    resolution = STATISTICS / (draws + 1)  # each statistic has its own most extreme table
    if p <= resolution:
        # Q is t². Give it the smaller class's degrees of freedom, and allow for the 2d columns.
        Q, nu = largest_welch(X, codes), min(len(first), len(second)) - 1
        p = min(2 * X.shape[1] * f_tail(Q, 1, nu), resolution)
    return p * float(boldness(standardised(X), codes).mean())
