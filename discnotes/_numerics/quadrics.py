"""The shape of the surface on which two normal classes tie (chapter 4).

In coordinates u that are measured from the first mean, whiten the first class and diagonalise
the second, whose mean is then e and whose variances are v,

    2 (g₁ − g₂) = Σ_r [(u_r − e_r)² / v_r − u_r² + ln v_r] + 2 ln (P₁ / P₂).

The shape depends on which v_r are above, below or at 1, and on what is left when the squares are
completed. Units and offsets have gone, except from the rounding error, so each quantity counts
as zero if rounding the parameters could account for it.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from discnotes._inputs.values import EPS
from discnotes._numerics.joint_axes import JointAxes

ROUNDING = 4 * EPS  # a parameter has usually been through a few operations already
SVD_ROUNDING = 1000 * EPS  # LAPACK neglects entries off the diagonal of up to about 100 ε
MOST_ROUNDING = 1e-3  # near singularity the bounds are gloomy, and would excuse anything
# An offset blurs a covariance that was fitted, but not one that was given, and a factor does not
# say which it is. So an offset is blamed for no more than this.
MOST_BLUR = 1e-7


@dataclass(frozen=True)
class Quadric:
    """The surface Σ ± u_r² + height = 0, or Σ ± u_r² + u_s = 0 if it is `sloped`."""

    rising: int  # how many squares have a plus sign
    falling: int
    sloped: bool
    height: int  # only its sign matters

    def name(self, d: int) -> str:
        """Return what the surface is called in d dimensions."""
        squares, saddle = self.rising + self.falling, bool(self.rising and self.falling)
        flat = {1: "point", 2: "line", 3: "plane"}.get(d, "hyperplane")
        if self.sloped:
            if squares == 0:
                return flat
            if squares + 1 < d:
                return "parabolic cylinder"
            if d == 2:
                return "parabola"
            return "hyperbolic paraboloid" if saddle else "elliptic paraboloid"
        if self.height == 0:
            if squares == 0:
                return {1: "whole line", 2: "whole plane"}.get(d, "whole space")
            if squares == 1:
                return f"double {flat}"
            if saddle:
                return f"crossing {flat}s" if squares == 2 else "cone"
            return {0: "point", 1: "line"}.get(d - squares, "affine subspace")
        opposed = self.falling if self.height > 0 else self.rising  # these can cancel the height
        if opposed == 0:
            return "empty"
        if squares == 1:
            return "two points" if d == 1 else f"parallel {flat}s"
        if squares < d:
            return "hyperbolic cylinder" if saddle else "elliptic cylinder"
        if not saddle:
            return "ellipse" if d == 2 else "ellipsoid"
        if d == 3:
            return "hyperboloid of two sheets" if opposed == 1 else "hyperboloid of one sheet"
        return "hyperbola" if d == 2 else "hyperboloid"


HYPERPLANE = Quadric(rising=0, falling=0, sloped=True, height=0)


def quadric(pair: JointAxes, log_priors: NDArray) -> Quadric:
    """Reduce g₁ − g₂ = 0 to its standard form, for two classes with positive priors."""
    (first, second), means = pair.factors, pair.means
    e, sd, excess, copies = pair.gaps, pair.spreads, pair.spreads**2 - 1, pair.copies

    # Rounding moves a mean in proportion to its size, and Σ_jk in proportion to σ_j σ_k.
    weights = abs(first.direction(pair.axes))
    gains = np.array([weights @ np.hypot.reduce(f.colour(pair.axes)) for f in pair.factors])
    e_noise = ROUNDING * (weights @ abs(means).sum(axis=0) + gains.sum(axis=0) + abs(e).max())
    blur = np.sqrt(np.minimum(e_noise, MOST_BLUR)) * sd
    parts = np.vstack([np.sqrt(ROUNDING) * gains, blur, np.sqrt(SVD_ROUNDING) * sd])
    v_noise = parts.T @ parts + ROUNDING * sd.max()

    curved = ~_is_rounding(excess, v_noise.diagonal())
    pull = np.divide(e, excess, out=np.zeros(len(e)), where=curved)
    sloped = not (curved | _is_rounding(e, e_noise + v_noise @ abs(pull))).all()

    log_dets = np.array([-first.log_det, second.log_det])
    terms = np.array([*e * pull, *2 * log_priors * [1, -1], log_dets.sum()])
    noise = abs(pull) @ (2 * e_noise + v_noise @ abs(pull))
    noise += copies @ (ROUNDING * (gains[0] ** 2 + (gains[1] / sd) ** 2) + (blur / sd) ** 2)
    noise += ROUNDING * (abs(terms).sum() + abs(log_dets).sum())
    noise += min(EPS / np.exp(log_priors.min()), MOST_BLUR)  # a small prior may be a rounded 1 − P
    level = sloped or _is_rounding(terms.sum(), noise)
    rising, falling = (int(copies[curved & side].sum()) for side in (excess < 0, excess > 0))
    return Quadric(rising, falling, sloped, height=0 if level else int(np.sign(terms.sum())))


def _is_rounding(value: NDArray, noise: NDArray) -> NDArray:
    return abs(value) <= np.minimum(noise, MOST_ROUNDING)
