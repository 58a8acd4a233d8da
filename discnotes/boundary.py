"""The surface on which two classes tie (chapters 2 to 4)."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import norm

from discnotes import display
from discnotes.coefficients import linear_terms
from discnotes.factors import Factor
from discnotes.inputs import Names, frozen
from discnotes.pairs import Pair
from discnotes.quadrics import HYPERPLANE, Quadric, quadric
from discnotes.tables import Record


class Boundary(Record, shown=display.boundary):
    """The surface g_i − g_j = xᵀQx + lᵀx + c = 0.

    Q, l and c are `quadratic`, `linear` and `constant`, and `kind` names the shape. A
    hyperplane also has a unit `normal`, towards class i, and the `point` x₀ at which it cuts
    the line through the means; for any other shape these are None.

    >>> model = dn.GaussianClassifier([[0, 0], [2, 0]], 1.0, priors=[0.9, 0.1])
    >>> model.boundary(0, 1).point.round(3)
    array([2.099, 0.   ])
    """

    classes: NDArray
    feature_names: Names
    _means: NDArray
    _factors: Sequence[Factor]
    _log_priors: NDArray

    @cached_property
    def linear(self) -> NDArray:
        """l = Σ_i⁻¹μ_i − Σ_j⁻¹μ_j."""
        if self._factors[0] is self._factors[1]:
            return frozen(self._w)  # subtracting the means first keeps digits
        return frozen(np.subtract(*self._terms[0]))

    @cached_property
    def constant(self) -> float:
        """c = w_i0 − w_j0."""
        (first, second), log_odds = self._factors, np.subtract(*self._log_priors)
        if first is second:
            return float(log_odds - self._w @ self._means.mean(axis=0))
        return float(log_odds + np.subtract(*self._terms[1]) - (first.log_det - second.log_det) / 2)

    @cached_property
    def quadratic(self) -> NDArray:
        """Q = ½ (Σ_j⁻¹ − Σ_i⁻¹)."""
        (first, second), d = self._factors, self._means.shape[1]
        if first is second:
            return np.broadcast_to(0.0, (d, d))
        return frozen((second.matrix(d, inverse=True) - first.matrix(d, inverse=True)) / 2)

    @cached_property
    def kind(self) -> str:
        """The name of the shape, allowing for rounding in the parameters.

        * One feature: "point", "two points", "double point" or "whole line".
        * Two: "line", "parallel lines", "crossing lines", "double line", "ellipse" (which
          includes a circle), "parabola", "hyperbola", "point" or "whole plane".
        * Three: "plane", "parallel planes", "crossing planes", "double plane", "ellipsoid",
          "hyperboloid of one sheet", "hyperboloid of two sheets", "cone", "elliptic paraboloid",
          "hyperbolic paraboloid", "elliptic cylinder", "parabolic cylinder",
          "hyperbolic cylinder", "line", "point" or "whole space".
        * More: as for three, with "hyperplane" for "plane", a plain "hyperboloid", and
          "affine subspace" for a flat between a line and a hyperplane.

        It is "empty" if one class is ahead everywhere, as it is when the other has prior 0.

        >>> model = dn.GaussianClassifier([[0, 0], [3, 0]], [np.eye(2), 4 * np.eye(2)])
        >>> model.boundary(0, 1).kind
        'ellipse'
        """
        return self._shape.name(self._means.shape[1])

    @cached_property
    def normal(self) -> NDArray | None:
        """The unit normal of a hyperplane, towards class i."""
        return frozen(self._w / norm(self._w)) if self._shape == HYPERPLANE else None

    @cached_property
    def point(self) -> NDArray | None:
        """The point x₀ at which a hyperplane cuts the line through the means."""
        if self._shape != HYPERPLANE:
            return None
        gap, midpoint = self._means[0] - self._means[1], self._means.mean(axis=0)
        return frozen(midpoint - np.subtract(*self._log_priors) / (self._w @ gap) * gap)

    @cached_property
    def _shape(self) -> Quadric:
        if not np.isfinite(self._log_priors).all():
            return Quadric(rising=0, falling=0, sloped=False, height=1)
        return quadric(Pair(self._means, self._factors), self._log_priors)

    @cached_property
    def _terms(self) -> tuple[NDArray, NDArray]:
        return linear_terms(self._means, self._factors)

    @cached_property
    def _w(self) -> NDArray:
        """Σ⁻¹(μ_i − μ_j), if the classes share Σ."""
        return self._factors[0].solve(self._means[:1] - self._means[1:])[0]
