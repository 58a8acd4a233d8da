"""Test whether the class means differ, without assuming that the covariances are equal.

Each feature gets Welch's statistic, in which a class is judged by its own variance s_i²:

    Q = Σ_i (x̄_i − m)² / (s_i² / n_i),    where m averages the x̄_i with the weights n_i / s_i².

The sum of the Q finds a difference that is spread thinly, and their maximum finds one that lies
in a single feature. Both are taken again after whitening, for a difference that correlation hides.

The four are compared with their values in two worlds of equal means. In one the labels are
shuffled, which is exact if the classes are wholly alike. In the other, each class is moved to a
common mean and resampled by itself, and so keeps its own spread and shape. The p-value is the
larger of the two.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from discnotes._display.results import Result
from discnotes._display.tables import Table
from discnotes._numerics.blocks import BLOCK, row_blocks
from discnotes._numerics.moments import means_by
from discnotes._numerics.resamples import resampled_sums, shuffled_sums
from discnotes._progress import counted
from discnotes.analysis.cells import cells_of
from discnotes.analysis.level import ALPHA
from discnotes.analysis.screening import Screening
from discnotes.analysis.standard_units import shrinkage_for, standardised
from discnotes.datasets.dataset import Dataset
from discnotes.errors import SingularCovarianceError
from discnotes.roots import Canonical, canonical

FEWEST_TO_RESAMPLE = 6  # rows; a smaller class has too few distinct resamples
STATISTICS = 4  # the sum and the maximum of Q, before and after whitening
LEAST_SQUARES = 1e-6  # in standard units, so that a class which does not vary has a finite weight
Summaries = tuple[NDArray, NDArray]  # the class means and sums of squares of many tables
World = Callable[[int], Summaries]  # draws a number of tables in which the means are equal


@dataclass(frozen=True, eq=False)
class Variates:
    """The `canonical` analysis of `data`, whose rows are independent.

    Each family has been averaged into one row. If there are fewer than two rows to spare for
    each feature, the features have been standardised and W shrunk.
    """

    data: Dataset
    codes: NDArray
    canonical: Canonical


@dataclass(frozen=True, eq=False, repr=False)
class MeansTests(Result):
    """A test of equal means, and then one for each further dimension, until one does not reject.

    `dimensions` counts the rejections. No p-value can be below 1 / (`draws` + 1). `differ_alone`
    names the features whose own means differ, allowing for their number.

    >>> dn.report(dn.datasets.load("iris")).means.dimensions
    2
    """

    p_values: tuple[float, ...]
    draws: int
    differ_alone: tuple[str, ...]

    @property
    def dimensions(self) -> int:
        """The number of dimensions in which there is evidence that the means differ."""
        return sum(p <= ALPHA for p in self.p_values)

    def tables(self) -> list[Table]:
        rows = ["any difference", *(f"beyond variate {r}" for r in range(1, len(self.p_values)))]
        note = f"With {self.draws} draws, p cannot be less than {1 / (self.draws + 1):g}."
        p = [[value] for value in self.p_values]
        return [Table("Resampling tests of the means", rows, ["p"], p, note=note, decimals=3)]


def find_variates(screening: Screening) -> Variates:
    """Find the canonical variates, from one row for each family."""
    data, codes, K = screening.data, screening.codes, len(screening.classes)
    if data.groups is not None:
        # A family that spans several classes gives a row to each.
        cells = cells_of(data.groups, codes)
        X, codes = means_by(data.X, cells.of_row), cells.codes
        data = replace(data, X=X, y=screening.classes[codes], lines=None, groups=None)

    (n, d), c = data.X.shape, None
    if d == 1 or 2 * d <= n - K:
        with suppress(SingularCovarianceError):
            c = canonical(data.X, codes, feature_names=data.feature_names)
    if c is None:
        data = replace(data, X=standardised(data.X))
        gamma = shrinkage_for(d, n - K)
        c = canonical(data.X, codes, shrinkage=gamma, feature_names=data.feature_names)
    return Variates(data, codes, replace(c, classes=screening.classes))


def means_tests(variates: Variates, rng: np.random.Generator) -> MeansTests:
    """Test the means, then what is left of them without the first variate, and so on."""
    X, codes, c = variates.data.X, variates.codes, variates.canonical
    draws = 999 if X.size <= 20_000 else 199
    p, p_alone = equal_means(X, codes, draws, rng)
    p_values = [p]

    for r in range(1, np.count_nonzero(c.roots)):
        if p_values[-1] > ALPHA:
            break
        # If r dimensions are found badly, what they miss would pass for another. Chance misleads
        # the variates in wide tables, and correlation misleads the other way, so try both.
        remainders = _without_variates(X, c, r), _without_patterns(X, codes, r)
        p_values.append(max(equal_means(rest, codes, draws, rng)[0] for rest in remainders))

    alone = [variates.data.feature_names[j] for j in np.flatnonzero(p_alone <= ALPHA)]
    return MeansTests(tuple(p_values), draws, tuple(alone))


def _without_variates(X: NDArray, c: Canonical, r: int) -> NDArray:
    """Regress each feature's class means on the first r scores, and take that part away."""
    z_means = c.transform(c.means)[:, :r]
    weighted = c.counts[:, None] * z_means
    slopes = weighted.T @ (c.means - c.mean) / (weighted * z_means).sum(axis=0)[:, None]
    return X - c.transform(X)[:, :r] @ slopes


def _without_patterns(X: NDArray, codes: NDArray, r: int) -> NDArray:
    """Take away the best fit of rank r to the class means, weighing each by its precision."""
    Z, n_i = standardised(X), np.bincount(codes)
    (means,), (squares,) = _summarise(Z[codes.argsort(kind="stable")], n_i)
    variances = (squares + LEAST_SQUARES) / (n_i - 1)[:, None]
    of_feature = np.average(variances, axis=0, weights=n_i - 1)
    of_class = (variances / of_feature).mean(axis=1) / n_i
    errors = np.sqrt(np.outer(of_class, of_feature))
    gaps = means - np.average(means, axis=0, weights=1 / of_class)
    U, sizes, V = np.linalg.svd(gaps / errors, full_matrices=False)
    return Z - (errors * (U[:, :r] * sizes[:r] @ V[:r]))[codes]


def equal_means(
    X: NDArray, codes: NDArray, draws: int, rng: np.random.Generator
) -> tuple[float, NDArray]:
    """Return the p-value for equal means, and one for each feature that allows for their number."""
    Z, n_i = _plain_and_white(X, codes), np.bincount(codes)
    Q = welch(*_summarise(Z, n_i), n_i)
    observed, Q_alone = _four_statistics(Q), Q[0, : X.shape[1]]

    width = min(16 * Z.size, BLOCK)  # so that many draws share each pass over a large table
    p, p_alone = 0.0, np.zeros(X.shape[1])
    batches = [block.stop - block.start for block in row_blocks(draws, width)]
    worlds = {"Shuffling the labels": _shuffled, "Resampling the classes": _resampled}
    for what, make in worlds.items():
        world, counts = make(Z, n_i, rng), counted(batches, f"{what}, to test the means")
        null = np.vstack([_four_statistics(welch(*world(count), n_i)) for count in counts])
        ranks = np.column_stack([_as_large(each, each) for each in np.vstack([observed, null]).T])
        # Each table is judged by its most extreme statistic, so that having four is no advantage.
        best = ranks.min(axis=1)
        p = max(p, np.mean(best <= best[0]))
        p_alone = np.maximum(p_alone, (_as_large(Q_alone, null[:, 1]) + 1) / (draws + 1))
    return float(p), p_alone


def largest_welch(X: NDArray, codes: NDArray) -> float:
    """Return the largest Q of any feature, before or after whitening."""
    Z, n_i = _plain_and_white(X, codes), np.bincount(codes)
    return float(welch(*_summarise(Z, n_i), n_i).max())


def _plain_and_white(X: NDArray, codes: NDArray) -> NDArray:
    """Return the rows in the order of the classes: d standardised columns, then d whitened."""
    Z = standardised(X[codes.argsort(kind="stable")])
    return np.hstack([Z, whitened(Z)])


def welch(means: NDArray, squares: NDArray, n_i: NDArray) -> NDArray:
    """Return Q for each table and feature, from each class's means and sums of squares."""
    weights = (n_i * (n_i - 1))[:, None] / (squares + LEAST_SQUARES)
    m = (weights * means).sum(axis=1, keepdims=True) / weights.sum(axis=1, keepdims=True)
    return (weights * (means - m) ** 2).sum(axis=1)


def whitened(Z: NDArray) -> NDArray:
    """Whiten standardised rows by their total covariance, which uses no label.

    A ridge holds back the directions that the rows cannot measure. It is negligible while d is
    small beside n, and has taken over well before d reaches n, so nothing changes abruptly.
    """
    n, d = Z.shape
    ridge = max((2 * d / n) ** 4 if d < n else 16 * d / n, 1e-12)
    U, deviations, axes = np.linalg.svd(Z / np.sqrt(n), full_matrices=False)
    return standardised(U * (deviations / np.sqrt(deviations**2 + ridge)) @ axes)


def _four_statistics(Q: NDArray) -> NDArray:
    plain, white = np.hsplit(Q, 2)
    return np.column_stack([plain.sum(1), plain.max(1), white.sum(1), white.max(1)])


def _as_large(values: NDArray, among: NDArray) -> NDArray:
    """Count those `among` that are at least as large as each value, to within rounding."""
    return len(among) - np.sort(among).searchsorted(values * (1 - 1e-9) - 1e-12)


def _summarise(Z: NDArray, n_i: NDArray) -> Summaries:
    """Summarise one table, whose rows are in the order of the classes."""
    return _from_sums(np.add.reduceat(_powers(Z), n_i.cumsum() - n_i)[None], n_i)


def _powers(Z: NDArray) -> NDArray:
    return np.hstack([Z, Z**2])


def _from_sums(sums: NDArray, n_i: NDArray) -> Summaries:
    """Summarise tables from each class's sums of the `_powers` of its rows."""
    means, mean_squares = np.split(sums / n_i[:, None], 2, axis=2)
    return means, n_i[:, None] * np.maximum(mean_squares - means**2, 0)


def _shuffled(Z: NDArray, n_i: NDArray, rng: np.random.Generator) -> World:
    """Return the world in which the labels mean nothing."""
    powers = _powers(Z)
    return lambda count: _from_sums(shuffled_sums(powers, n_i, count, rng), n_i)


def _resampled(Z: NDArray, n_i: NDArray, rng: np.random.Generator) -> World:
    """Return the world in which each class keeps its own covariance."""
    (means,), (squares,) = _summarise(Z, n_i)
    # A resample that misses the one row in which a feature varies would seem sure of its mean.
    fewest_squares = squares / 50
    powers, starts = _powers(Z - means.repeat(n_i, axis=0)), n_i.cumsum() - n_i
    about_common_mean = np.split(Z - _common_mean(means, squares, n_i), starts[1:])

    def draw(count: int) -> Summaries:
        means, squares = _from_sums(resampled_sums(powers, n_i, count, rng), n_i)
        squares = np.maximum(squares, fewest_squares)
        for i in np.flatnonzero(n_i < FEWEST_TO_RESAMPLE):
            # Mixing normal rows by a random rotation leaves their law as it was. A mean is one
            # such mixture, with equal weights, so draw others.
            rows, weights = about_common_mean[i], rng.normal(size=(count, n_i[i]))
            mixed = weights / np.linalg.norm(weights, axis=1, keepdims=True) @ rows
            means[:, i] = mixed / np.sqrt(n_i[i])
            squares[:, i] = np.maximum(np.square(rows).sum(axis=0) - mixed**2, 0)
        return means, squares

    return draw


def _common_mean(means: NDArray, squares: NDArray, n_i: NDArray) -> NDArray:
    """Weigh each class by its variance about the common mean, and repeat until that settles."""
    m, n = np.zeros(means.shape[1]), n_i[:, None]
    for _ in range(10):
        w = n**2 / (squares + LEAST_SQUARES + n * (means - m) ** 2)
        m = (w * means).sum(axis=0) / w.sum(axis=0)
    return m
