"""Flag the rows that lie farther out than any should, were the classes normal.

For normal rows with one covariance, the leverage h of chapter 10 follows a beta distribution,
with parameters d/2 and (n − K − d)/2. A wide class would fail that test for being wide, so a row
is flagged only if it also fails among the rows of its own class alone. We look at all the
features together, and at each by itself, which finds a slip even in a very wide table.
"""

import numpy as np
from numpy.typing import NDArray

from discnotes._numerics.moments import means_by
from discnotes.analysis.level import ALPHA
from discnotes.analysis.standard_units import standardised


def outlying_rows(X: NDArray, codes: NDArray) -> tuple[int, ...]:
    """Return the positions of the rows to look up."""
    X, level = standardised(X), ALPHA / 2 / len(X)
    together, singly = _beyond(X, codes, level)
    for i in np.unique(codes[together | singly.any(axis=1)]):
        own = codes == i
        own_together, own_singly = _beyond(X[own], np.zeros(own.sum(), int), level)
        together[own] &= own_together
        singly[own] &= own_singly
    return tuple(np.flatnonzero(together | singly.any(axis=1)).tolist())


def _beyond(X: NDArray, codes: NDArray, level: float) -> tuple[NDArray, NDArray]:
    """Return which rows, and which single values, have a leverage as rare as `level`."""
    n_i = np.bincount(codes)
    u, c = X - means_by(X, codes)[codes], (n_i / (n_i - 1))[codes]
    nu, d = len(X) - len(n_i), X.shape[1]

    W_jj = np.square(u).sum(axis=0)
    h_singly = c[:, None] * u**2 / np.where(W_jj > 0, W_jj, np.inf)
    singly = h_singly > _limit(1, nu, level / d)

    axes, lengths, _ = np.linalg.svd(u, full_matrices=False)
    axes = axes[:, lengths > 1e-10 * lengths[0]]
    h = c * np.square(axes).sum(axis=1)
    return h > _limit(axes.shape[1], nu, level), singly


def _limit(d: int, nu: int, level: float) -> float:
    """Return the leverage that is exceeded with this chance, in d dimensions."""
    from scipy.special import betainccinv

    if not 0 < d < nu:
        return np.inf
    limit = betainccinv(d / 2, (nu - d) / 2, level)
    return limit if limit < 1 - 1e-9 else np.inf  # nearer to 1, rounding would decide
