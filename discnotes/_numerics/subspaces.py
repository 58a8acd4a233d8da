"""Choose the subspace in which a covariance is estimated (chapter 12)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import svd

from discnotes._inputs.messages import Names, name_columns
from discnotes._inputs.options import Restriction
from discnotes._inputs.values import is_count
from discnotes._numerics.blocks import work_of_svd
from discnotes._numerics.cholesky import LEAST_VARIANCE, stack, trusted_triangles
from discnotes._numerics.factors import Diagonal, Factor, Restricted
from discnotes._numerics.moments import FEWER_FEATURES, Moments
from discnotes._numerics.outer_products import OuterProducts
from discnotes._numerics.rank import is_constant, plain_redundancies, span, varying_columns
from discnotes.errors import SingularCovarianceError, require_time

NOTHING_VARIES = "No column of X varies at all, so nothing can be fitted."


@dataclass(frozen=True)
class Subspace:
    """x has the coordinates x @ basis along the columns of `axes`."""

    basis: NDArray
    axes: NDArray


def subspace_for(
    restrict: Restriction, moments: Moments, B: OuterProducts, euclidean: bool
) -> Subspace | None:
    """Return the subspace that `restrict` asks for, or None if that is the whole space.

    `euclidean` says that lengths matter to the model, as they do under any shrinkage.
    """
    _, d, _ = moments.sample.shape
    if is_count(restrict, d, d):
        return None
    if isinstance(restrict, str) and restrict == "span":
        return _span(moments, B, euclidean)
    return principal_subspace(restrict, moments, B)


def principal_subspace(restrict: Restriction, moments: Moments, B: OuterProducts) -> Subspace:
    """Return the first principal components, as many as `restrict` asks for."""
    n, d, _ = moments.sample.shape
    if restrict is None or not is_count(restrict, 1, min(d, n - 1)):
        raise ValueError(
            f"restrict must be None, 'span', or a number of principal components from 1 to "
            f"{min(d, n - 1)}; got {restrict!r}."
        )
    _require_modest(n, d)
    return _principal_components(OuterProducts(stack(moments.factors)) + B, int(restrict))


def spanning_columns(moments: Moments, B: OuterProducts) -> NDArray:
    """Return a mask of the columns that vary at all: the span, for a rule that cannot mix them."""
    spread, noise = np.hypot.reduce(moments.spread), np.hypot.reduce(moments.noise)
    kept = varying_columns(spread[None], B.rows, noise, len(moments.sample.codes))
    if not kept.any():
        raise SingularCovarianceError(NOTHING_VARIES)
    return kept


def left_out(factor: Factor, names: Names) -> str:
    """Say which columns, if any, have lost something by being restricted to their span."""
    if isinstance(factor, Diagonal) and not factor.kept.all():
        return name_columns(np.flatnonzero(~factor.kept), names)
    if not isinstance(factor, Restricted):
        return ""
    share_kept = np.vecdot(factor.basis, factor.axes)
    constant, combined = share_kept == 0, (share_kept > 0) & (share_kept < 1 - 1e-9)
    parts = []
    if constant.any():
        parts.append(name_columns(np.flatnonzero(constant), names))
    if combined.any():
        parts.append(f"a combination of {name_columns(np.flatnonzero(combined), names)}")
    return ", and ".join(parts)


def _require_modest(n: int, d: int) -> None:
    require_time("Finding this subspace", work_of_svd(min(n, d), d), FEWER_FEATURES)


def _principal_components(T: OuterProducts, m: int) -> Subspace:
    # With the widest columns first, the SVD keeps the digits of the narrow ones.
    order = np.argsort(-T.deviations(), kind="stable")
    components = np.empty((len(order), m))
    components[order] = svd(T.rows[:, order].T, full_matrices=False)[0][:, :m]
    return Subspace(basis=components, axes=components)


def _plainly_full(moments: Moments, noise: NDArray) -> bool:
    """Whether W alone spreads far beyond the noise in every direction, so that no SVD is needed."""
    if moments.products is None:
        return False
    unit = np.hypot.reduce(moments.unit)
    if is_constant((LEAST_VARIANCE / len(unit)) ** 0.5 * unit, noise).any():
        return False
    if len(moments.products) == 1:
        return bool(moments.triangles)
    return bool(trusted_triangles(moments.products.sum(axis=0, keepdims=True), unit[None]))


def _span(moments: Moments, B: OuterProducts, euclidean: bool) -> Subspace | None:
    (n, d, _), noise = moments.sample.shape, np.hypot.reduce(moments.noise)
    if _plainly_full(moments, noise):
        return None
    _require_modest(n, d)
    W = OuterProducts(stack(moments.factors))
    # A new row may lie off the span. Projecting it in standard units keeps units irrelevant.
    spread = (W + B).deviations()
    unit = np.where(euclidean | (spread == 0), 1, spread)[:, None]
    Q = _plain_span(W.rows, B.rows, noise, n, unit) if moments.products is not None else None
    if Q is None:
        axes = span(W.rows, B.rows, noise, n)
        Q = np.linalg.qr(axes / unit).Q * axes.any(axis=1, keepdims=True)
    if Q.shape[1] == 0:
        raise SingularCovarianceError(NOTHING_VARIES)
    return None if Q.shape[1] == d else Subspace(basis=Q / unit, axes=Q * unit)


def _plain_span(W: NDArray, B: NDArray, noise: NDArray, n: int, unit: NDArray) -> NDArray | None:
    """Return orthonormal axes of the span, in these units, if it is plain what lies outside it."""
    varying = varying_columns(W, B, noise, n)
    A = plain_redundancies(W[:, varying], B[:, varying], noise[varying]) if varying.any() else None
    if A is None:
        return None
    Q = np.zeros((len(noise), len(A) - A.shape[1]))
    Q[varying] = np.linalg.qr(A * unit[varying], mode="complete").Q[:, A.shape[1] :]
    return Q
