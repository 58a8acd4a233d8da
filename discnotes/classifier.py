"""The Bayes classifier for normal classes (chapters 1 to 5)."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from discnotes.blocks import row_blocks
from discnotes.boundary import Boundary
from discnotes.coefficients import Coefficients, expand
from discnotes.errors import require_room
from discnotes.factors import Factor
from discnotes.inputs import Features, Names, frozen, is_count, listed, parameter, queries
from discnotes.labels import class_index, class_labels, class_priors
from discnotes.parameters import known_factors, known_means, regrets
from discnotes.scoring import (
    TIE,
    DistanceScores,
    LinearScores,
    first_above,
    log_softmax,
    require_scored,
    softmax,
)
from discnotes.tables import Result, Table, feature_labels

CASES = {1: "one spherical covariance", 2: "one shared covariance", 3: "a covariance for each"}


class GaussianClassifier(Result):
    """The Bayes rule for K normal classes with known parameters.

    `means` is K × d. The shape of `covariance` chooses the case: a number σ² for Case 1, a
    d × d matrix for Case 2, or K such matrices for Case 3. `priors` are equal unless given,
    in order or by label. `classes` are 0, …, K − 1 unless given.

    >>> model = dn.GaussianClassifier([[0, 0], [2, 0]], 1.0, priors=[0.9, 0.1])
    >>> model.predict_proba([[2, 0]]).round(3)
    array([[0.549, 0.451]])
    >>> model.discriminants([[2, 0]]).round(3), model.predict_log_proba([[2, 0]]).round(3)
    (array([[-3.943, -4.14 ]]), array([[-0.599, -0.797]]))
    >>> model.predict([[2, 0]]), model.predict([[2, 0]], loss=[[0, 20], [1, 0]])
    (array([0]), array([1]))
    >>> model.coefficients().constant.round(3), model.boundary(0, 1).kind
    (array([-0.105, -4.303]), 'line')
    >>> X, y = model.sample(100, rng=0)
    """

    case: int
    classes: NDArray
    means: NDArray
    priors: NDArray
    factors: tuple[Factor, ...]  # classes with equal covariances share one object
    feature_names: Names
    numbered: bool = False  # no labels were given, so class 0 is the book's ω₁

    def __init__(
        self,
        means: ArrayLike,
        covariance: ArrayLike,
        priors: Any = None,
        classes: Any = None,
        *,
        feature_names: Sequence[Hashable] | None = None,
    ) -> None:
        mu, names = known_means(means, feature_names)
        labels = class_labels(classes, len(mu))
        P = class_priors(priors, labels, np.ones(len(mu)))
        self._assemble(*known_factors(covariance, labels, mu.shape[1], names), labels, mu, P, names)
        Sigma = parameter(covariance, "covariance")  # kept exactly as given
        vars(self).update(
            covariance=Sigma if Sigma.ndim else float(Sigma), numbered=classes is None
        )

    @classmethod
    def _from_parts(cls, *parts: Any) -> Self:
        """Make a model from the arguments of `_assemble`, which have been checked."""
        model = cls.__new__(cls)
        model._assemble(*parts)
        return model

    def _assemble(
        self,
        case: int,
        factors: Sequence[Factor],
        classes: NDArray,
        means: NDArray,
        priors: NDArray,
        feature_names: Names,
    ) -> None:
        vars(self).update(
            case=case,
            factors=tuple(factors),
            classes=classes,
            means=frozen(means),
            priors=priors,
            feature_names=feature_names,
        )

    @cached_property
    def covariance(self) -> NDArray | float:
        """σ² in Case 1, Σ in Case 2, and the K matrices Σ_i in Case 3."""
        K, d = self.means.shape
        if self.case == 1:
            return float(np.exp(self.factors[0].log_det / self.factors[0].dimension))
        if self.case == 2:
            return frozen(self.factors[0].covariance(d))
        require_room("The covariances", K, d, d)
        return frozen(np.array([factor.covariance(d) for factor in self.factors]))

    def discriminants(self, X: Any) -> NDArray:
        """Return the n × K values g_i(x) = ln p(x|ω_i) + ln P(ω_i), with every constant kept."""
        table, g = self._prepare(X)
        for rows, scores, _ in self._score(table, self._distances):
            g[:, rows] = scores
        return g.T

    def predict_proba(self, X: Any) -> NDArray:
        """Return the n × K posterior probabilities: the softmax of the discriminants."""
        table, posterior = self._prepare(X)
        for rows, g, best in self._score(table, self._scores):
            softmax(g, best, out=posterior[:, rows])
        return posterior.T

    def predict_log_proba(self, X: Any) -> NDArray:
        """Return the logarithms of the posteriors, which keep their digits however small."""
        table, log_posterior = self._prepare(X)
        for rows, g, best in self._score(table, self._scores):
            log_softmax(g, best, out=log_posterior[:, rows])
        return log_posterior.T

    def predict(self, X: Any, loss: ArrayLike | None = None) -> NDArray:
        """Return the class of largest posterior for each row, or of least risk under `loss`.

        `loss[i][j]` is the cost of deciding class i when the truth is class j.
        Ties go to the first class.
        """
        regret = None if loss is None else regrets(loss, self.classes)
        table = queries(X, self.feature_names, self.means.shape[1])
        decisions = np.empty(len(table.values), self.classes.dtype)
        for rows, g, best in self._score(table, self._scores, to_decide=loss is None):
            rounding = self._scores.slack + TIE * abs(best)
            if regret is None:
                winners = first_above(g, best - rounding)
            else:
                risk = regret @ softmax(g, best, out=g)
                winners = first_above(-risk, -risk.min(axis=0) * (1 + TIE + rounding))
            decisions[rows] = self.classes.take(winners)
        return decisions

    def coefficients(self) -> Coefficients:
        """Return W_i, w_i and w_i0, as chapters 2 to 4 derive them."""
        terms = expand(self.case, self.means, self.factors, self._distances.log_priors)
        return Coefficients(*terms, self.classes, self.feature_names)

    def boundary(self, i: Any, j: Any) -> Boundary:
        """Return the surface g_i = g_j between the classes with labels i and j."""
        pair = [class_index(label, self.classes) for label in (i, j)]
        if pair[0] == pair[1]:
            raise ValueError(f"A boundary needs two different classes; got {listed([i, j])}.")
        if not self.priors[pair].any():
            raise ValueError(f"Classes {listed([i, j])} both have prior 0, so neither can win.")
        factors = [self.factors[k] for k in pair]
        return Boundary(
            self.classes[pair], self.means[pair], factors, self.priors[pair], self.feature_names
        )

    def sample(self, n: int, rng: np.random.Generator | int) -> tuple[NDArray, NDArray]:
        """Draw n rows X and their labels y. `rng` is a NumPy generator or a seed."""
        K, d = self.means.shape
        if not is_count(n, 0, np.inf):
            raise ValueError(f"n must be a whole number of rows; got {n!r}.")
        require_room("The sample", n, d)
        rng = np.random.default_rng(rng)
        codes = rng.choice(K, size=n, p=self.priors / self.priors.sum())
        X = self.means[codes]
        for i, factor in enumerate(self.factors):
            rows = np.flatnonzero(codes == i)
            X[rows] += factor.colour(rng.standard_normal((len(rows), factor.dimension)))
        return X, self.classes[codes]

    def tables(self) -> list[Table]:
        K, d = self.means.shape
        names = feature_labels(self.feature_names, d)
        title = f"Case {self.case}: {K} normal classes with {CASES[self.case]}"
        title += f", σ² = {self.covariance:.4g}" if self.case == 1 else ""
        header = ["prior", *(f"mean {name}" for name in names)]
        return [Table(title, self.classes, header, np.column_stack([self.priors, self.means]))]

    @cached_property
    def _distances(self) -> DistanceScores:
        return DistanceScores(self.means, self.factors, self.priors)

    @cached_property
    def _scores(self) -> DistanceScores | LinearScores:
        """The quickest scores that differ from the discriminants only by a common term."""
        if any(factor is not self.factors[0] for factor in self.factors):
            return self._distances
        with np.errstate(all="ignore"):
            linear = LinearScores(self._distances)
        return linear if np.isfinite(linear.error) else self._distances

    def _prepare(self, X: Any) -> tuple[Features, NDArray]:
        """Read X, and make room for a number for each class and row."""
        table = queries(X, self.feature_names, self.means.shape[1])
        if len(self.means) > self.means.shape[1]:
            require_room("The scores", len(table.values), len(self.means))
        return table, np.empty((len(self.means), len(table.values)))

    def _score(
        self, table: Features, scores: DistanceScores | LinearScores, to_decide: bool = False
    ) -> Iterator[tuple[slice, NDArray, NDArray]]:
        """Yield some rows, their scores and each row's best score, until all are done."""
        for rows in row_blocks(len(table.values), max(self.means.shape)):
            with np.errstate(all="ignore"):
                g = scores(table.values[rows], to_decide)
            best = g.max(axis=0)
            require_scored(best, table, rows)
            yield rows, g, best
