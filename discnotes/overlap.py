"""The overlap of two weighted normal densities, f₁ = P₁p₁ and f₂ = P₂p₂ (chapter 5).

Everything comes from Chernoff's function M(s) = ∫ f₁^s f₂^(1−s) dx. For 0 < c < 1,

    min(f₁, f₂) = (1/2πi) ∫ f₁^s f₂^(1−s) / (s(1−s)) ds    along the line Re s = c,

so the Bayes error is that integral with M(s) on top: one variable, whatever the dimension.
The pair (s, r) stands for (s, 1 − s), so that either can be tiny and keep its digits.
"""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import norm

from discnotes.classifier import GaussianClassifier
from discnotes.pairs import Pair

Exponent = Callable[[Any, Any], NDArray]  # the logarithm of a function of (s, r)


class Overlap(Pair):
    """Classes i and j of a model, both of positive prior."""

    def __init__(self, model: GaussianClassifier, i: int, j: int) -> None:
        super().__init__(model.means[[i, j]], (model.factors[i], model.factors[j]))
        self.priors = model.priors[[i, j]]

    def log_chernoff(self, s: Any, r: Any) -> NDArray:
        """Return ln M(s), for real or complex s."""
        # In units that make the two variances sum to 1, no square overflows.
        unit = np.hypot(1, self.spreads)
        one, two, gaps = 1 / unit, self.spreads / unit, (self.gaps / unit).clip(-1e50, 1e50)
        mixed = np.multiply.outer(r, one**2) + np.multiply.outer(s, two**2)
        k = s * r * (gaps**2 / mixed).sum(axis=-1) / 2 + np.log(mixed) @ self.copies / 2
        heights = np.log(self.priors) + np.log([two, one]) @ self.copies
        return s * heights[0] + r * heights[1] - k

    @cached_property
    def powers(self) -> tuple[float, float]:
        """The (s, r) at which M is least."""
        return _least(self.log_chernoff)

    def bound(self, s: float, r: float) -> float:
        """Return M(s), which is at least the error."""
        return float(np.exp(self.log_chernoff(s, r)))

    def error(self) -> float:
        """Return ∫ min(f₁, f₂) dx."""
        from scipy.special import ndtr

        if self.factors[0] is not self.factors[1]:
            return _line_integral(lambda s, r: self.log_chernoff(s, r) - np.log(s * r))
        Delta = norm(self.gaps)
        if Delta == 0:
            return float(self.priors.min())
        shift = float(np.subtract(*np.log(self.priors))) / Delta
        return float(self.priors @ ndtr([-Delta / 2 - shift, -Delta / 2 + shift]))

    def draw(self, n: int, rng: np.random.Generator) -> NDArray:
        """Draw n whitened rows from the normal density f₁^s f₂^r / M(s), at the best powers."""
        s, r = np.sqrt(self.powers)
        unit = np.hypot(s * self.spreads, r)
        centre, spread = self.gaps * (r / unit) ** 2, self.spreads / unit
        Z = rng.standard_normal((n, self.axes.shape[1]))
        along = centre + (spread - spread[self.rest]) * (Z @ self.axes.T)
        return spread[self.rest] * Z + along @ self.axes


def _least(exponent: Exponent) -> tuple[float, float]:
    """Return the (s, r) that minimises a convex function on 0 < s < 1."""
    from scipy.optimize import brentq
    from scipy.special import expit

    def slope(logit: float) -> float:
        # A small imaginary step gives the derivative, with no subtraction.
        s, r = expit([logit, -logit])
        h = 1e-8 * s * r
        return float(np.arcsinh(exponent(s + 1j * h, r - 1j * h).imag / h))

    far = 300.0
    logit = -far if slope(-far) >= 0 else far if slope(far) <= 0 else brentq(slope, -far, far)
    return expit(logit), expit(-logit)


def _line_integral(exponent: Exponent) -> float:
    """Return (1/2πi) ∫ exp(exponent) ds, along the vertical line through the saddle point.

    There the integrand starts level and only shrinks, so even a tiny result keeps its digits.
    Far up it may fade as slowly as 1/s², oscillating. So the panels grow geometrically, and on
    each the integrand is a wave times a Legendre series, which integrates exactly (Filon's idea).
    """
    from scipy.special import spherical_jn

    s, r = _least(exponent)
    peak = exponent(s, r)
    if peak < -1000:
        return 0.0
    edges = np.append(0, np.exp(np.arange(np.log(min(s, r) / 64), np.log(1e13), 0.25)))
    x, weights = np.polynomial.legendre.leggauss(16)
    half, n = np.diff(edges)[:, None] / 2, np.arange(len(x))
    logs = np.array([exponent(s + t, r - t) for t in 1j * (edges[:-1, None] + half * (1 + x))])
    frequency = (logs[:, -1:] - logs[:, :1]).imag / (x[-1] - x[0])
    smooth = np.exp(logs - peak - 1j * frequency * x)
    series = (smooth * weights) @ np.polynomial.legendre.legvander(x, n[-1]) * (2 * n + 1)
    waves = (1j * np.sign(frequency)) ** n * spherical_jn(n, abs(frequency))
    return float(np.exp(peak + np.log((half * series * waves).real.sum() / np.pi)))
