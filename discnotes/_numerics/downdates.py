"""Score families of rows under a rule that was fitted without them, but never refit it.

This is chapter 10's update, for several rows at once and under shrinkage or pooling. A family
takes UᵀU from a scatter matrix. In the eigenbasis of that matrix, the new ridge is a change to
the diagonal alone. Whiten by that diagonal, and the family has a leverage h along each of a few
axes. Then, as for one row, a squared distance gains h / (1 − h) of its part along each axis, and
the determinant is multiplied by each 1 − h.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import norm

from discnotes._numerics.blends import Estimate
from discnotes._numerics.blocks import row_blocks
from discnotes._numerics.cholesky import stack, triangle
from discnotes._numerics.factors import Ridged
from discnotes._numerics.rank import SIGNAL_TO_NOISE, noise_share

LEAST_KEPT = 0.01  # the update divides by 1 − h, so below this it would lose over two digits
LEAST_KEPT_SHRUNK = 1e-6  # with more features than rows, every h is close to 1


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
    scatters: list[NDArray]  # a factor of W, or of each W_i
    codes: NDArray
    counts: NDArray


@dataclass(frozen=True)
class _Target:
    """One covariance, own W_i + borrowed W before any rows leave, and the classes that have it."""

    classes: NDArray
    own: float
    borrowed: float
    variances: NDArray
    axes: NDArray  # along any others among the d, only the ridge is left
    shrinkage: float
    d: int


def least_kept(whole: Estimate) -> NDArray:
    """Return, for each covariance, the 1 − h below which an update may be only rounding."""
    shares = []
    for factor, noise in zip(whole.factors, whole.noise, strict=True):
        if isinstance(factor, Ridged) or whole.blend.shrinkage:  # it is the trace that must last
            shares.append(norm(noise / norm(factor.deviations())))
        else:
            shares.append(noise_share(factor.R, noise))
    return np.maximum(LEAST_KEPT, (SIGNAL_TO_NOISE * np.minimum(shares, 1)) ** 2)


def without_families(whole: Estimate, family: NDArray, nu_i: NDArray, pooling: float) -> Update:
    """Score each row without its family. `nu_i` holds the classes' divisors in the whole sample."""
    (n, d, K), s = whole.moments.sample.shape, whole.blend.shrinkage
    sample, least = _rescaled(whole, family), least_kept(whole)
    separate, W = len(sample.scatters) > 1, stack(sample.scatters)
    g = np.zeros((n, K), order="F")
    # There are few large families, so refitting them costs less than updating would.
    large = np.bincount(family) > max(n // 10, 100)
    doubtful = large[family]

    for i, W_i in enumerate(sample.scatters):
        counted = (sample.codes == i) & separate
        for members, m_i in _alike_families(family, counted, wanted=~large):
            nu, own_nu = nu_i.sum() - members.shape[1], nu_i[i] - m_i
            if nu <= 0 or (separate and own_nu <= 0):
                doubtful[members] = True
                continue
            own, borrowed = ((1 - pooling) / own_nu, pooling / nu) if separate else (0, 1 / nu)
            R = triangle(np.vstack([own**0.5 * W_i, borrowed**0.5 * W]))
            _, spreads, axes = np.linalg.svd(R)
            classes = np.array([i]) if separate else np.arange(K)
            target = _Target(classes, own, borrowed, spreads**2, axes, s, d)
            for block in row_blocks(len(members), members.shape[1] * len(classes) * len(axes)):
                rows = members[block]
                g[rows[..., None], classes], safe = _score(sample, rows, target, least[i])
                doubtful[rows[~safe]] = True
    return Update(g, doubtful)


def _rescaled(whole: Estimate, family: NDArray) -> _Rescaled:
    moments, sample = whole.moments, whole.moments.sample
    (n, d, K), spread = sample.shape, np.hypot.reduce(moments.spread)
    # Shrinkage depends on the units, so it allows only one scale for all the features.
    unit = 2.0 ** np.frexp(spread.max() if whole.blend.shrinkage else spread)[1]
    u = (sample.values - moments.means[sample.codes]) / unit
    means, scatters = moments.means / unit, [F / unit for F in moments.factors]
    if n < d:
        means = means - means[0]
        basis = np.linalg.qr(np.vstack([u, means[1:]]).T).Q
        u, means, scatters = u @ basis, means @ basis, [F @ basis for F in scatters]

    # When m of a class's rows leave, the others gather round a new mean, and lose more scatter.
    _, kin, m = np.unique(family * K + sample.codes, return_inverse=True, return_counts=True)
    totals = np.zeros((len(m), u.shape[1]))
    np.add.at(totals, kin, u)
    n_i, m = sample.counts[sample.codes, None], m[kin, None]
    U = u + (np.sqrt(n_i / (n_i - m)) - 1) * totals[kin] / m
    return _Rescaled(u, U, means, scatters, sample.codes, sample.counts)


def _alike_families(
    family: NDArray, counted: NDArray, wanted: NDArray
) -> Iterator[tuple[NDArray, int]]:
    """Yield the rows of families that have one size and one number of counted rows, and that."""
    sizes, counts = np.bincount(family), np.bincount(family, counted).astype(int)
    by_family, starts = family.argsort(kind="stable"), sizes.cumsum() - sizes
    kinds = sizes * (sizes.max() + 1) + counts
    for kind in np.unique(kinds[wanted]):
        alike = np.flatnonzero(kinds == kind)
        yield by_family[starts[alike, None] + np.arange(sizes[alike[0]])], int(counts[alike[0]])


def _score(
    sample: _Rescaled, rows: NDArray, target: _Target, least: float
) -> tuple[NDArray, NDArray]:
    """Return the log densities of families × rows × classes, and which families are safe."""
    s, variances, codes = target.shrinkage, target.variances, sample.codes[rows]
    weights = target.borrowed + target.own * (codes == target.classes[0])
    U = np.sqrt(weights)[..., None] * sample.U[rows] @ target.axes.T
    trace = variances.sum() - np.square(U).sum(axis=(1, 2))
    ridge = s * trace / target.d
    diagonal = (1 - s) * variances + ridge[:, None]
    unit = np.sqrt(np.where(diagonal > 0, diagonal, np.inf))[:, None]

    Z = (1 - s) ** 0.5 * U / unit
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

    safe = np.isfinite(scores).all(axis=1) & (trace >= least * variances.sum())
    safe &= 1 - h.max(axis=1) >= (LEAST_KEPT_SHRUNK if s else least)
    return scores.reshape(*rows.shape, -1), safe


def _steps(sample: _Rescaled, rows: NDArray, classes: NDArray) -> NDArray:
    """Return each row less each class's mean, as it is once the row's family has left."""
    u, codes = sample.residuals[rows], sample.codes[rows]
    member = (codes[:, None, :] == classes[:, None]).astype(float)
    retreat = member @ u / (sample.counts[classes] - member.sum(axis=2))[..., None]
    gaps = sample.means[codes][:, :, None] - sample.means[classes]
    return u[:, :, None] + gaps + retreat[:, None]
