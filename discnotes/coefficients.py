"""The discriminant functions, multiplied out as chapters 2 to 4 derive them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from discnotes import display
from discnotes.factors import Factor
from discnotes.inputs import Names
from discnotes.tables import Record


class Coefficients(Record, shown=display.coefficients):
    """g_i(x) = xᵀW_i x + w_iᵀx + w_i0, less the terms that every class shares.

    `quadratic` holds the W_i (zero in Cases 1 and 2), `linear` the w_i, `constant` the w_i0.

    >>> dn.GaussianClassifier([[0, 0], [4, 0]], 2.0).coefficients().linear.round(3)
    array([[0., 0.],
           [2., 0.]])
    """

    quadratic: NDArray
    linear: NDArray
    constant: NDArray
    classes: NDArray
    feature_names: Names


def linear_terms(means: NDArray, factors: Sequence[Factor]) -> tuple[NDArray, NDArray]:
    """Return Σ_i⁻¹ μ_i and −½ μ_iᵀ Σ_i⁻¹ μ_i, for every class."""
    Z = [factor.whiten(mean[None]) for factor, mean in zip(factors, means, strict=True)]
    w = np.vstack([factor.direction(z) for factor, z in zip(factors, Z, strict=True)])
    return w, -np.square(Z).sum(axis=(1, 2)) / 2
