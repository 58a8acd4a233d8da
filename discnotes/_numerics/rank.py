"""The one place that decides whether a covariance is singular.

A condition number cannot decide it, because that depends on the units and ignores how
precisely the data were stored. Instead, the spread in each direction is compared with the
spread that rounding the input would cause by itself.
"""

from typing import Any

import numpy as np
from numpy.linalg import norm, qr, svd
from numpy.typing import NDArray

from discnotes._inputs.messages import Names, name_columns
from discnotes._inputs.values import EPS
from discnotes._numerics.blocks import column_lengths
from discnotes._numerics.cholesky import LEAST_VARIANCE, inverse_of_triangle, trusted_triangles
from discnotes._numerics.factors import Factor
from discnotes.errors import SingularCovarianceError, require_time

SIGNAL_TO_NOISE = 10  # a smaller spread than this, in units of rounding noise, counts as none
PLAINLY_REAL = 1e9  # a spread of so many units of rounding noise needs no closer look
PRINTED = 0.01  # printing a singular matrix to three figures can make a variance this negative


def noise_share(R: NDArray, noise: NDArray, basis: NDArray | None = None) -> float:
    """Return the greatest ratio of noise to spread, where RᵀR is a scatter of x @ basis."""
    if not R.diagonal().all():
        return np.inf
    with np.errstate(all="ignore"):
        whitened = inverse_of_triangle(R)
        if basis is not None:  # changing axes rounds too, and a column of zeros has no other noise
            whitened = np.vstack([basis @ whitened, whitened])
            noise = np.append(noise, EPS * column_lengths(R))
        whitened *= noise[:, None]
        bound = norm(whitened)  # cheap, and as good as the truth when it is this small
    return float(norm(whitened, 2) if 0.01 < bound < np.inf else bound)


def is_singular(R: NDArray, noise: NDArray, basis: NDArray | None) -> bool:
    """Whether the spread in some direction is lost in the columns' noise."""
    return not SIGNAL_TO_NOISE * noise_share(R, noise, basis) < 1


def is_constant(spread: NDArray, noise: NDArray | float) -> NDArray:
    """Which columns vary by no more than rounding."""
    return spread <= SIGNAL_TO_NOISE * noise


def do_not_vary(constant: NDArray, spread: NDArray, names: Names) -> str:
    """Say that the columns in a mask do not vary."""
    verb = "does" if constant.sum() == 1 else "do"
    hedge = " much beyond rounding" if spread[constant].any() else ""
    return f"{name_columns(np.flatnonzero(constant), names)} {verb} not vary{hedge}"


def explain(F: NDArray, noise: NDArray, names: Names, basis: NDArray | None = None) -> str:
    """Say which columns make the scatter FᵀF singular."""
    spread = np.hypot.reduce(F)
    constant = is_constant(spread, noise)
    varying = np.flatnonzero(~constant)
    causes = [do_not_vary(constant, spread, names)] if constant.any() else []
    if len(varying) > 1:
        # In standard units, the size of a coefficient says whether its column takes part.
        kept = np.eye(len(varying)) if basis is None else basis[varying] * spread[varying, None]
        kept = qr(kept).Q
        _, sizes, Vt = svd(F[:, varying] / spread[varying] @ kept, full_matrices=False)
        A = Vt @ kept.T
        null = is_constant(sizes, norm(A * noise[varying] / spread[varying], axis=1))
        null[-1] |= not causes
        involved = varying[norm(A[null], axis=0) > 1e-3]
        if len(involved):
            causes.append(f"a combination of {name_columns(involved, names)} does not vary")
    return ", and ".join(causes) or "the spread is lost in rounding"


def varying_columns(W: NDArray, B: NDArray, noise: NDArray, n: int) -> NDArray:
    """Which columns of n rows vary by more than rounding explains. W and B are as in `span`."""
    within, between = column_lengths(W), column_lengths(B)
    by_chance = 3 * np.sqrt(len(B) / n) * within
    return (np.hypot(within, between) > 2 * noise) | (between > by_chance)


def span(W: NDArray, B: NDArray, noise: NDArray, n: int) -> NDArray:
    """Return columns that span the directions in which n rows really differ.

    W and B are factors of the two scatters. A direction is left out only if rounding explains
    it. One that is too faint to fit, yet parts the classes, stays in, so that it is refused.
    """
    varying = varying_columns(W, B, noise, n)
    faint = varying & is_constant(column_lengths(np.vstack([W, B])), noise)
    plain = varying & ~faint
    axes = np.zeros((len(noise), faint.sum()))
    axes[faint] = np.diag(noise[faint])
    if not plain.any():
        return axes

    kept = _real_axes(W[:, plain] / noise[plain], B[:, plain] / noise[plain])
    combined = np.zeros((len(noise), len(kept)))
    combined[plain] = (kept * noise[plain]).T
    return np.hstack([combined, axes])


def plain_redundancies(W: NDArray, B: NDArray, noise: NDArray) -> NDArray | None:
    """Return columns that span the constant combinations, if all others are far above the noise.

    That is usual, and takes a small part of the time of `span`, which must decide the rest.
    """
    spread = column_lengths(W)
    if not (spread > PLAINLY_REAL * noise).all():
        return None
    standard = W / spread
    strong = standard[norm(standard, axis=1) > LEAST_VARIANCE]
    r, d = strong.shape
    triangles = trusted_triangles((strong @ strong.T)[None], np.ones((1, r)))
    if not triangles:
        return None
    products = Factor(triangles[0])

    def outside(V: NDArray) -> NDArray:
        """Take from each row its part along the strong rows. Each turn gains six digits."""
        return V - products.solve(V @ strong.T) @ strong

    V = np.sin(np.outer(range(1, d - r + 1), range(1, d + 1)))  # any d − r rows would do
    scale = noise / spread
    V = qr((outside(outside(V)) * scale).T).Q.T / scale  # each now has one unit of noise
    A = (outside(V) / spread).T
    F = np.vstack([W, B])
    size, steps = (norm(M @ A, 2 if d - r > 1 else None) for M in (F, B))  # the greatest
    return A if _is_rounding(size, steps, 1, EPS * column_lengths((F / noise).T).max()) else None


def _real_axes(W: NDArray, B: NDArray) -> NDArray:
    """Return rows that span what rounding cannot explain, given factors in units of the noise."""
    F = np.vstack([W, B])
    U, sizes, Vt = svd(F, full_matrices=False)
    # This is the length of B v. Multiplying by v would bring in v's own rounding, many times over.
    between = sizes * norm(U[len(W) :], axis=0)
    # Noise piles up in a matrix that is wider than tall, and the SVD adds a little of its own.
    piled, own = max(1, np.sqrt(F.shape[1] / len(F))), EPS * sizes[0]
    return Vt[~_is_rounding(sizes, between / abs(Vt).sum(axis=1), piled, own)]


def _is_rounding(size: Any, steps: Any, piled: float, own: float) -> Any:
    """Whether noise explains a spread of this size, and class means so many steps apart.

    Rounding can set the means apart by one step in each column, and no further.
    """
    return is_constant(size, max(piled, own)) & (steps <= max(piled, 4 * own))


def known_factor(S: NDArray, eps: float, what: str, names: Names) -> NDArray:
    """Return the triangular factor of a covariance given as a matrix, of precision `eps`."""
    values, columns = _standard_variances(S, eps, what, names)
    # Here the entries themselves were rounded, so the noise is in the variances.
    if is_constant(values[0], eps * values[-1]):
        if is_constant(-values[0], eps * values[-1]):
            raise SingularCovarianceError(
                f"{what} is singular: a combination of {columns} has no variance. Drop a column, "
                "or estimate the model with fit, using restrict, shrinkage or pooling."
            )
        raise ValueError(
            f"{what} is not positive definite: it gives {columns} a negative variance in some "
            "direction. Check the signs, and that no correlation is too strong."
        )
    return np.linalg.cholesky((S + S.T) / 2, upper=True)


def require_scatter(S: NDArray, eps: float, what: str, names: Names) -> None:
    """Refuse a matrix that no rows could have as their scatter. It may be singular, and rounded."""
    values, columns = _standard_variances(S, eps, what, names)
    if values[0] < -PRINTED:
        raise ValueError(
            f"{what} is not a scatter matrix: it gives {columns} a negative sum of squares in some "
            "direction. Check the signs, and give its entries more figures."
        )


def _standard_variances(S: NDArray, eps: float, what: str, names: Names) -> tuple[NDArray, str]:
    """Return a symmetric matrix's eigenvalues in standard units, and the columns in the least."""
    require_time("Checking a matrix of this size", 5 * len(S) ** 3, "Use fewer features.")
    spread = np.sqrt(np.where(S.diagonal() == 0, 1, abs(S.diagonal())))
    correlation = S / spread / spread[:, None]
    asymmetry = abs(correlation - correlation.T)
    if asymmetry.max() > max(1e-8, SIGNAL_TO_NOISE * eps):
        i, j = np.unravel_index(asymmetry.argmax(), S.shape)
        raise ValueError(
            f"{what} is not symmetric: row {i}, column {j} holds {S[i, j]}, "
            f"but row {j}, column {i} holds {S[j, i]}."
        )
    values, vectors = np.linalg.eigh((correlation + correlation.T) / 2)
    return values, name_columns(np.flatnonzero(abs(vectors[:, 0]) > 1e-3), names)
