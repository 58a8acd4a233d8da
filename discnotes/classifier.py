"""The Bayes classifier for normal classes (chapters 1 to 5)."""

import math
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from discnotes import display
from discnotes.boundary import Boundary
from discnotes.coefficients import Coefficients, linear_terms
from discnotes.errors import require_room
from discnotes.factors import Factor, all_shared
from discnotes.inputs import Features, Names, frozen, is_count, listed, queries
from discnotes.labels import class_index, class_labels, class_priors
from discnotes.parameters import known_covariance, known_means, regrets
from discnotes.scoring import (
    TIE,
    DistanceScores,
    LinearScores,
    first_above,
    log_softmax,
    scan,
    score_all,
    softmax,
)
from discnotes.tables import Result

PARTS = "case", "factors", "classes", "means", "priors", "feature_names"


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
    tables = display.classifier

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
        Sigma, case, factors = known_covariance(covariance, labels, mu.shape[1], names)
        vars(self).update(zip(PARTS, (case, factors, labels, mu, P, names), strict=True))
        vars(self).update(covariance=Sigma, numbered=classes is None)

    @classmethod
    def _from_parts(cls, *parts: Any) -> Self:
        """Make a model from parts that have been checked, in the order of `PARTS`."""
        model = cls.__new__(cls)
        vars(model).update(zip(PARTS, parts, strict=True))
        return model

    @cached_property
    def covariance(self) -> NDArray | float:
        """σ² in Case 1, Σ in Case 2, and the K matrices Σ_i in Case 3."""
        K, d = self.means.shape
        if self.case == 1:
            sigma = math.exp(self.factors[0].log_det / self.factors[0].dimension / 2)
            return sigma * sigma
        if self.case == 2:
            return frozen(self.factors[0].matrix(d))
        require_room("The covariances", K, d, d)
        return frozen(np.array([factor.matrix(d) for factor in self.factors]))

    def discriminants(self, X: Any) -> NDArray:
        """Return the n × K values g_i(x) = ln p(x|ω_i) + ln P(ω_i), with every constant kept."""
        return score_all(self._read(X), self._distances, len(self.means))

    def predict_proba(self, X: Any) -> NDArray:
        """Return the n × K posterior probabilities: the softmax of the discriminants."""
        return score_all(self._read(X), self._scores, len(self.means), softmax)

    def predict_log_proba(self, X: Any) -> NDArray:
        """Return the logarithms of the posteriors, which keep their digits however small."""
        return score_all(self._read(X), self._scores, len(self.means), log_softmax)

    def predict(self, X: Any, loss: ArrayLike | None = None) -> NDArray:
        """Return the class of largest posterior for each row, or of least risk under `loss`.

        `loss[i][j]` is the cost of deciding class i when the truth is class j.
        Ties go to the first class.
        """
        table, regret = self._read(X), None if loss is None else regrets(loss, self.classes)
        decisions = np.empty(len(table.values), self.classes.dtype)
        for rows, g, best in scan(table, self._scores, len(self.means), to_decide=loss is None):
            rounding = self._scores.slack + TIE * abs(best)
            if regret is None:
                winners = first_above(g, best - rounding)
            else:
                risk = regret @ softmax(g, best)
                winners = first_above(-risk, -risk.min(axis=0) * (1 + TIE + rounding))
            decisions[rows] = self.classes.take(winners)
        return decisions

    def coefficients(self) -> Coefficients:
        """Return W_i, w_i and w_i0, as chapters 2 to 4 derive them."""
        (K, d), (w, w0) = self.means.shape, linear_terms(self.means, self.factors)
        W, w0 = np.broadcast_to(0.0, (K, d, d)), w0 + self._distances.log_priors
        if self.case == 3:  # otherwise these terms are common
            require_room("The quadratic terms", K, d, d)
            W = np.array([-factor.matrix(d, inverse=True) / 2 for factor in self.factors])
            w0 -= [factor.log_det / 2 for factor in self.factors]
        return Coefficients(W, w, w0, self.classes, self.feature_names)

    def boundary(self, i: Any, j: Any) -> Boundary:
        """Return the surface g_i = g_j between the classes with labels i and j."""
        pair = [class_index(label, self.classes) for label in (i, j)]
        if pair[0] == pair[1]:
            raise ValueError(f"A boundary needs two different classes; got {listed([i, j])}.")
        if not self.priors[pair].any():
            raise ValueError(f"Classes {listed([i, j])} both have prior 0, so neither can win.")
        factors, log_P = [self.factors[k] for k in pair], self._distances.log_priors[pair]
        return Boundary(self.classes[pair], self.feature_names, self.means[pair], factors, log_P)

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

    @cached_property
    def _distances(self) -> DistanceScores:
        return DistanceScores(self.means, self.factors, self.priors)

    @cached_property
    def _scores(self) -> DistanceScores | LinearScores:
        """The quickest scores that differ from the discriminants only by a common term."""
        if not all_shared(self.factors):
            return self._distances
        with np.errstate(all="ignore"):
            linear = LinearScores(self._distances)
        return linear if np.isfinite(linear.error) else self._distances

    def _read(self, X: Any) -> Features:
        return queries(X, self.feature_names, self.means.shape[1])
