"""Choose the subspace in which a covariance is estimated (chapter 12)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import qr, svd

from discnotes.cholesky import stack
from discnotes.errors import SingularCovarianceError
from discnotes.inputs import is_count
from discnotes.moments import Moments
from discnotes.rank import span

Restriction = str | int | None


class Subspace(NamedTuple):
    """x has the coordinates x @ basis along the columns of `axes`."""

    basis: NDArray
    axes: NDArray


def subspace(moments: Moments, restrict: Restriction, euclidean: bool) -> Subspace | None:
    """Return the subspace that `restrict` asks for, or None if that is the whole space.

    `euclidean` says that lengths matter to the model, as they do under any shrinkage.
    """
    n, d, _ = moments.sample.shape
    if restrict is None or is_count(restrict, d, d):
        return None
    to_span = isinstance(restrict, str) and restrict == "span"
    if not to_span and not is_count(restrict, 1, min(d, n - 1)):
        raise ValueError(
            f"restrict must be None, 'span', or a number of principal components from 1 to "
            f"{min(d, n - 1)}; got {restrict!r}."
        )
    F = np.vstack([stack(moments.roots), moments.between_root])  # FᵀF = W + B = T
    spread = np.hypot.reduce(F)
    if not to_span:
        # With the widest columns first, the SVD keeps the digits of the narrow ones.
        order = np.argsort(-spread, kind="stable")
        components = np.empty((d, int(restrict)))
        components[order] = svd(F[:, order].T, full_matrices=False)[0][:, : int(restrict)]
        return Subspace(components, components)

    axes = span(F, np.hypot.reduce(moments.noise))
    if axes.shape[1] == d:
        return None
    if axes.shape[1] == 0:
        raise SingularCovarianceError("No column of X varies at all, so nothing can be fitted.")
    # A new row may lie off the span. Projecting it in standard units keeps units irrelevant.
    unit = np.where(euclidean | (spread == 0), 1, spread)[:, None]
    Q = qr(axes / unit, mode="economic")[0] * axes.any(axis=1, keepdims=True)
    return Subspace(Q / unit, Q * unit)
