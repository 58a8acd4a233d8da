"""The value of a definite integral, found by adding up the integrand. No formula is sought."""

from itertools import pairwise

import numpy as np
import sympy as sp

FAR = 1e8  # how far along an endless range we look for the bulk of the integrand


def quadrature(integral: sp.Integral) -> float:
    """Return an integral in one variable, or NaN if the sum does not settle."""
    from scipy.integrate import quad  # slow to load, and seldom needed

    if [len(limits) for limits in integral.limits] != [3]:
        raise ValueError(f"{integral} is not a definite integral in one variable")
    z, lower, upper = integral.limits[0]
    f = sp.lambdify(z, integral.function, ["scipy", "numpy"])
    a, b = sorted([float(lower), float(upper)])
    with np.errstate(all="ignore"):
        # quad would step over a narrow bell far from zero, so cut the range where the bell is.
        start, stop = np.arcsinh(np.clip([a, b], -FAR, FAR))
        grid = np.sinh(np.linspace(start, stop, 100_001))[1:-1]
        heights = np.nan_to_num(abs(f(grid)) * np.ones_like(grid))
        bulk = [grid[heights >= share * heights.max()][[0, -1]] for share in (1e-16, 1e-4, 0.5)]
        cuts = np.unique([a, *np.concatenate(bulk), b])
        pieces = [
            quad(lambda x: f(np.float64(x)), *ends, epsabs=0, epsrel=1e-10, full_output=True)[:2]
            for ends in pairwise(cuts)
        ]
    areas, errors = np.reshape(pieces, (-1, 2)).T
    settled = errors.sum() <= 1e-7 * abs(areas).sum() + 1e-14 * heights.max()
    return float(areas.sum() * (1 if lower <= upper else -1)) if settled else np.nan
