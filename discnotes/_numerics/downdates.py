"""Score families of rows under a rule that was fitted without them, but never refit it.

This is chapter 10's update, for several rows at once and under shrinkage or pooling. A family
takes UᵀU from a scatter matrix. In the eigenbasis of that matrix, the new ridge is a change to
the diagonal alone. Whiten by that diagonal, and the family has a leverage h along each of a few
axes. Then, as for one row, a squared distance gains h / (1 − h) of its part along each axis, and
the determinant is multiplied by each 1 − h. A diagonal covariance just loses the diagonal of UᵀU.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import norm

from discnotes._numerics.blends import Estimate
from discnotes._numerics.blocks import class_blocks, row_blocks
from discnotes._numerics.cholesky import inverse_of_triangle, stack, triangle
from discnotes._numerics.departures import alike_families, departures
from discnotes._numerics.factors import Diagonal, Factor, Ridged, squared_distances
from discnotes._numerics.rank import SIGNAL_TO_NOISE, noise_share
from discnotes._progress import counted
from discnotes.errors import require_time

LEAST_KEPT = 0.01  # the update divides by 1 − h, so below this it would lose over two digits
LEAST_KEPT_SHRUNK = 1e-6  # with more features than rows, every h is close to 1
FEWER = "Use fewer rows or features, or judge the rule on rows that are kept back, by hold_out."


@dataclass(frozen=True)
class Update:
    """The n × K log densities of left-out rows, less a common term. Some rows need a refit."""

    log_densities: NDArray
    doubtful: NDArray


@dataclass(frozen=True)
class _Rescaled:
    """A sample, in units near 1 and on no more axes than it has rows."""

    residuals: NDArray
    U: NDArray  # a family's rows of this are what it takes from the scatter
    means: NDArray
    scatters: list[NDArray]  # a factor of W, or of each W_i; for the diagonal rule, of its diagonal
    codes: NDArray
    counts: NDArray
    unit: NDArray


@dataclass(frozen=True)
class _Target:
    """One covariance, own W_i + borrowed W before any rows leave, and the classes that have it."""

    classes: NDArray
    own: float
    borrowed: float
    variances: NDArray
    axes: NDArray  # along any others among the d, only the ridge is left
    d: int
    least: NDArray  # the least safe 1 − h or, for the diagonal rule, each least safe variance

    def shares(self, codes: NDArray) -> NDArray:
        """Return the weight in this covariance of a row of each of these classes."""
        return self.borrowed + self.own * (codes == self.classes[0])


def whitening(whole: Estimate) -> Callable[[NDArray], NDArray]:
    """Return a function that whitens by the one covariance, with NumPy's BLAS where that is safe.

    NumPy's threads have just made the products, and SciPy's solver would have to fight them.
    """
    S = whole.factors[0]
    if not whole.from_products or type(S) is not Factor:
        return S.whiten
    inverse = inverse_of_triangle(S.R)  # a factor made from products is far from singular
    return lambda V: V @ inverse


def least_kept(whole: Estimate) -> NDArray:
    """Return, for each covariance, the 1 − h below which an update may be only rounding."""
    shares = []
    for factor, noise in zip(whole.factors, whole.noise, strict=True):
        if isinstance(factor, Ridged) or whole.blend.shrinkage:  # it is the trace that must last
            shares.append(norm(noise / norm(factor.deviations())))
        else:
            shares.append(noise_share(factor.R, noise))
    return np.maximum(LEAST_KEPT, (SIGNAL_TO_NOISE * np.minimum(shares, 1)) ** 2)


def without_families(
    whole: Estimate, family: NDArray, nu_i: NDArray, pooling: float, gamma: NDArray
) -> Update:
    """Score each row without its family.

    `nu_i` holds the classes' divisors in the whole sample. `gamma` holds the shrinkage to use
    without each family, or NaN if only a refit can tell.
    """
    n, d, K = whole.moments.sample.shape
    diagonal = isinstance(whole.factors[0], Diagonal)
    sample = _rescaled(whole, family, shrunk=bool(gamma.any()), diagonal=diagonal)
    separate = len(sample.scatters) > 1
    if diagonal:
        score, least = _score_diagonal, (2 * SIGNAL_TO_NOISE * whole.noise / sample.unit) ** 2
        W = np.hypot.reduce(sample.scatters)
    else:
        score, least = _score, least_kept(whole)
        W = stack(sample.scatters)
    # There are few large families, so refitting them costs less than updating would.
    refitted = (np.bincount(family) > max(n // 10, 100)) | np.isnan(gamma)
    doubtful, gamma = refitted[family], np.nan_to_num(gamma)

    # If the classes borrow nothing from each other, a family changes only those that it is in.
    apart = separate and not pooling and (gamma == whole.blend.shrinkage).all()
    r = sample.U.shape[1]
    each = (1 if diagonal else r + np.bincount(family)[family].clip(max=r).mean()) * r + 100 * r
    require_time("Leaving out these rows", n * (each + 3000) * (1 if apart else K), FEWER)
    g = np.zeros((n, K), order="F")
    if apart:
        g = log_densities(whole, whole.moments.sample.values)
        g += np.log(np.broadcast_to(sample.unit, d)).sum()
        doubtful |= np.isnan(g).any(axis=1)

    for i in counted(range(len(sample.scatters)), "Leaving out the rows"):
        W_i, in_class, wanted = sample.scatters[i], (sample.codes == i) & separate, ~refitted
        if apart:
            wanted &= np.bincount(family[in_class], minlength=len(wanted)) > 0
        for members, m_i in alike_families(family, in_class, wanted):
            nu, own_nu = nu_i.sum() - members.shape[1], nu_i[i] - m_i
            if nu <= 0 or (separate and own_nu <= 0):
                doubtful[members] = True
                continue
            own, borrowed = ((1 - pooling) / own_nu, pooling / nu) if separate else (0, 1 / nu)
            variances, axes = _axes_of(np.vstack([own**0.5 * W_i, borrowed**0.5 * W]), diagonal)
            classes = np.array([i]) if separate else np.arange(K)
            target = _Target(classes, own, borrowed, variances, axes, d, least[i])
            blocks = row_blocks(len(members), members.shape[1] * len(classes) * len(variances))
            for block in counted(blocks, "Leaving out the rows"):
                rows = members[block]
                scores, safe = score(sample, rows, target, gamma[family[rows[:, :1]]])
                g[rows[..., None], classes] = scores
                doubtful[rows[~safe]] = True
    return Update(g, doubtful)


def log_densities(whole: Estimate, X: NDArray) -> NDArray:
    """Return the log density of each row in each class of Case 3, less a common term."""
    (n, d), K = X.shape, len(whole.factors)
    g, log_dets = np.empty((n, K), order="F"), [factor.log_det for factor in whole.factors]
    for rows in row_blocks(n, d):
        squared_distances(X[rows], whole.moments.means, whole.factors, out=g[rows])
    g += log_dets
    g *= -1 / 2
    return g


def without_single_rows(whole: Estimate, nu: int, gamma: NDArray) -> Update:
    """As `without_families`, but far faster, for single rows and one shrunk covariance.

    The determinant is then common to the classes, and no step to a mean need be written out.
    """
    moments, sample = whole.moments, whole.moments.sample
    (n, d, K), unit = sample.shape, 2.0 ** np.frexp(moments.spread.max())[1]
    variances, axes = _axes_of(moments.factors[0] / unit, diagonal=False)  # those of W
    axes, least = axes.T / unit, least_kept(whole)
    g, safe = np.empty((n, K), order="F"), np.empty(n, bool)
    for i, rows, residuals in class_blocks(sample, moments.means):
        u, gaps = residuals @ axes, (moments.means[i] - moments.means) @ axes
        c, kept = sample.counts[i] / (sample.counts[i] - 1), 1 - gamma[rows]
        trace = variances.sum() - c * np.einsum("ij,ij->i", u, u)
        weights = 1 / (np.c_[kept, gamma[rows] * trace / d] @ np.array([variances, np.ones(d)]))

        # Under these weights, the step from the mean of class j is v = u + gap_j.
        weighted = weights * u
        uu = np.einsum("ij,ij->i", weighted, u)
        uv = uu + gaps @ weighted.T
        vv = 2 * uv - uu + np.square(gaps) @ weights.T
        h = kept * c * uu
        distances = vv + uv**2 * (kept * c / (1 - h))
        distances[i] *= c**2  # for its own class, v = cu
        g.T[:, rows] = distances * (-(nu - 1) / 2)
        safe[rows] = _is_safe(h, trace / variances.sum(), gamma[rows], least)
    return Update(g, doubtful=~(safe & np.isfinite(g).all(axis=1)))


def _is_safe(h: NDArray, share_of_trace: NDArray, gamma: NDArray, least: NDArray) -> NDArray:
    """Whether enough of a covariance is left for an update to keep its digits."""
    return (share_of_trace >= least) & (1 - h >= np.where(gamma > 0, LEAST_KEPT_SHRUNK, least))


def _rescaled(whole: Estimate, family: NDArray, shrunk: bool, diagonal: bool) -> _Rescaled:
    moments, sample = whole.moments, whole.moments.sample
    (n, d, _), spread = sample.shape, np.hypot.reduce(moments.spread)
    # Shrinkage depends on the units, so it allows only one scale for all the features.
    unit = 2.0 ** np.frexp(spread.max() if shrunk else spread)[1]
    u, means = (sample.values - moments.means[sample.codes]) / unit, moments.means / unit
    scatters = [F / unit for F in (moments.spread[:, None] if diagonal else moments.factors)]
    if n < d and not diagonal:
        means = means - means[0]
        basis = np.linalg.qr(np.vstack([u, means[1:]]).T).Q
        u, means, scatters = u @ basis, means @ basis, [F @ basis for F in scatters]
    U, _, _ = departures(u, sample.codes, sample.counts, family)
    return _Rescaled(u, U, means, scatters, sample.codes, sample.counts, unit)


def _axes_of(F: NDArray, diagonal: bool) -> tuple[NDArray, NDArray]:
    """Return the variances of FᵀF along its axes, and those axes unless they are the features."""
    if diagonal:
        return np.square(F).sum(axis=0), np.empty((0, 0))
    _, spreads, axes = np.linalg.svd(triangle(F))
    return spreads**2, axes


def _score(
    sample: _Rescaled, rows: NDArray, target: _Target, gamma: NDArray
) -> tuple[NDArray, NDArray]:
    """Return the log densities of families × rows × classes, and which families are safe."""
    variances = target.variances
    U = np.sqrt(target.shares(sample.codes[rows]))[..., None] * sample.U[rows] @ target.axes.T
    trace = variances.sum() - np.square(U).sum(axis=(1, 2))
    ridge = gamma[:, 0] * trace / target.d
    diagonal = (1 - gamma) * variances + ridge[:, None]
    unit = np.sqrt(np.where(diagonal > 0, diagonal, np.inf))[:, None]

    Z = np.sqrt(1 - gamma)[..., None] * U / unit
    if Z.shape[1] > 1:  # turn the rows of Z until they are perpendicular
        _, lengths, axes = np.linalg.svd(Z, full_matrices=False)
        Z = lengths[..., None] * axes
    h = np.vecdot(Z, Z)

    steps = _steps(sample, rows, target.classes).reshape(-1, len(variances)) @ target.axes.T
    v = steps.reshape(len(rows), -1, len(variances)) / unit
    distances = np.vecdot(v, v) + ((v @ Z.mT) ** 2 / (1 - h[:, None])).sum(axis=2)
    log_det = np.log(diagonal).sum(axis=1) + np.log1p(-h).sum(axis=1)
    if target.d > len(variances):
        log_det += (target.d - len(variances)) * np.log(ridge)
    scores = -(distances + log_det[:, None]) / 2

    safe = _is_safe(h.max(axis=1), trace / variances.sum(), gamma[:, 0], target.least)
    return scores.reshape(*rows.shape, -1), safe & np.isfinite(scores).all(axis=1)


def _score_diagonal(
    sample: _Rescaled, rows: NDArray, target: _Target, gamma: NDArray
) -> tuple[NDArray, NDArray]:
    """As `_score`, for a covariance of which only the diagonal is kept."""
    before, shares = target.variances, target.shares(sample.codes[rows])
    after = before[None]
    if shares.any():
        after = before - (shares[:, None] @ np.square(sample.U[rows]))[:, 0]
    variances = (
        (1 - gamma) * after + gamma * after.mean(axis=1, keepdims=True) if gamma.any() else after
    )

    distances = (np.square(_steps(sample, rows, target.classes)) / variances[:, None, None]).sum(3)
    scores = -(distances + np.log(variances).sum(axis=1)[:, None, None]) / 2

    kept = np.where(gamma > 0, LEAST_KEPT_SHRUNK, LEAST_KEPT)
    noise = np.minimum(target.least, (2 * SIGNAL_TO_NOISE) ** 2 * before)  # none in a constant
    safe = (variances > np.maximum(kept * before, noise)).all(axis=1)
    safe &= (after > np.maximum(LEAST_KEPT * before, noise)).any(axis=1)
    return scores, safe & np.isfinite(scores).all(axis=(1, 2))


def _steps(sample: _Rescaled, rows: NDArray, classes: NDArray) -> NDArray:
    """Return each row less each class's mean, as it is once the row's family has left."""
    u, codes = sample.residuals[rows], sample.codes[rows]
    member = (codes[:, None, :] == classes[:, None]).astype(float)
    retreat = member @ u / (sample.counts[classes] - member.sum(axis=2))[..., None]
    gaps = sample.means[codes][:, :, None] - sample.means[classes]
    return u[:, :, None] + gaps + retreat[:, None]
