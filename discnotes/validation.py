"""Judge each row by the rule fitted to all the others, without refitting (chapter 10).

Leaving out a row x of class i, with u = x − x̄_i and c = n_i/(n_i − 1), puts x at cu from its
class's mean and takes c uuᵀ from the scatter. The row's leverage h is the share of the scatter
that goes with it. Scores are K × rows, as in scoring.py.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import norm
from scipy.linalg.blas import dgemm

from discnotes import display
from discnotes.blocks import class_blocks, row_blocks
from discnotes.covariance import Estimate
from discnotes.errors import SingularCovarianceError, require_room
from discnotes.factors import Factor, Ridged
from discnotes.inputs import listed
from discnotes.labels import Sample, class_priors, labelled
from discnotes.rank import SIGNAL_TO_NOISE, noise_share
from discnotes.scoring import ACCURACY, TIE, DistanceScores, first_above, log_softmax
from discnotes.tables import Record

LEAST_KEPT = 0.01  # the update divides by 1 − h, so below this it would lose over two digits
Updates = Iterator[tuple[NDArray | slice, NDArray, NDArray]]  # rows, their scores, their h


class LeaveOneOut(Record, shown=display.leave_one_out):
    """The n × K `log_posterior` and the `predicted` class of each row, when it is left out.

    `confusion[i, j]` counts the rows of `classes[i]` that were assigned to `classes[j]`.

    >>> dn.leave_one_out([[0], [1], [4], [5], [6], [7]], list("aaabbb")).confusion
    array([[2, 1],
           [0, 3]])
    """

    log_posterior: NDArray
    predicted: NDArray
    confusion: NDArray
    error_rate: float
    classes: NDArray


def leave_one_out(
    X: Any,
    y: Any,
    covariance: str = "shared",
    *,
    priors: Any = None,
    divisor: str = "unbiased",
    feature_names: Sequence[Hashable] | None = None,
) -> LeaveOneOut:
    """Classify each row by the rule that `fit` estimates from all the other rows.

    The arguments are those of `fit`. The priors stay fixed, at the class proportions of the
    whole sample unless given. Ties go to the first class. If some row cannot be spared,
    because its class would be empty or a covariance singular, the error names it.

    >>> iris = dn.datasets.load("iris")
    >>> dn.leave_one_out(iris.X, iris.y)
    Leave-one-out: 3 of 150 rows wrong (2.0%)
                setosa  versicolor  virginica
    setosa          50           0          0
    versicolor       0          48          2
    virginica        0           1         49
    Rows are true classes; columns are decisions.
    """
    sample = labelled(X, y, feature_names)
    (n, _, K), codes, counts = sample.shape, sample.codes, sample.counts
    P = class_priors(priors, sample.classes, counts)
    require_room("The posteriors", n, K)
    require_room("The confusion matrix", K, K)
    if counts.min() == 1:
        refusal = SingularCovarianceError if covariance == "separate" or n == K else ValueError
        raise refusal(
            f"{_leaving_out(sample, int(counts[codes].argmin()))} empties that class. "
            "Every class needs more than one row: drop this one, or merge it with another."
        )

    whole, g, h = Estimate(sample, covariance, divisor), np.empty((K, n)), np.empty(n)
    with np.errstate(all="ignore"):  # a prior may be 0, and rows with h near 1 are done again
        for rows, scores, leverage in _separate(whole) if whole.case == 3 else _pooled(whole):
            g[:, rows], h[rows] = scores, leverage
        g += np.log(P)[:, None]

    # The leverages of a scatter matrix sum to at most 2d, so few can be near 1, whatever n is.
    least = list(map(_least_kept, whole.factors, whole.noise))
    for row in np.flatnonzero(1 - h < np.take(least, codes, mode="clip")).tolist():
        g[:, row] = _refit(sample, row, covariance, divisor, P)

    best = g.max(axis=0)
    winners = first_above(g, best - ACCURACY - TIE / LEAST_KEPT * abs(best))
    confusion = np.bincount(K * codes.astype(np.intp) + winners, minlength=K * K).reshape(K, K)
    predicted, rate = sample.classes.take(winners), float(n - confusion.trace()) / n
    return LeaveOneOut(log_softmax(g, best).T, predicted, confusion, rate, sample.classes)


def _pooled(whole: Estimate) -> Updates:
    """Cases 1 and 2. The divisor ν falls by 1, and every class feels the change in W."""
    sample, means, (factor,), (nu,) = whole.sample, whole.moments.means, whole.factors, whole.nu
    for i, rows, u in class_blocks(sample, means):
        # Whitened, x − x̄_j is z + gap_j. Measuring from a row's own mean keeps z short.
        z, gaps = factor.whiten(u), factor.whiten(means[i] - means)
        length, c = np.einsum("ij,ij->i", z, z), sample.counts[i] / (sample.counts[i] - 1)
        along = dgemm(1.0, z, gaps, trans_b=True).T + length  # zᵀ(z + gap_j)
        distances = 2 * along - length + np.vecdot(gaps, gaps)[:, None]  # ‖z + gap_j‖²
        if whole.case == 1:  # only the trace of W counts
            h = c / (nu * factor.dimension) * length
            distances /= 1 - h
        else:
            h = c / nu * length
            distances += along**2 * (c / nu / (1 - h))
        distances[i] *= c**2  # its own mean has moved away
        yield rows, distances * ((1 - nu) / (2 * nu)), h


def _separate(whole: Estimate) -> Updates:
    """Case 3. Only the row's own class changes, but its determinant changes too."""
    sample, nu, (n, d, K) = whole.sample, whole.nu, whole.sample.shape
    score = DistanceScores(whole.moments.means, whole.factors, np.ones(K))
    heights = score.heights + d / 2 * np.log1p(-1 / nu)
    c = sample.counts / (sample.counts - 1)
    for rows in row_blocks(n, max(d, K)):
        g, i = score(sample.values[rows]), sample.codes[rows].astype(np.intp)
        own = i, np.arange(len(i))
        h = (2 * c / nu)[i] * (score.heights[i] - g[own])
        g[own] = heights[i] - (((nu - 1) * c)[i] * h / (1 - h) + np.log1p(-h)) / 2
        yield rows, g, h


def _least_kept(factor: Factor, noise: NDArray) -> float:
    """Return the 1 − h below which the update may cancel, or leave only rounding noise."""
    if isinstance(factor, Ridged):  # Case 1
        share = norm(noise / factor.sigma) / np.sqrt(factor.dimension)
    else:
        share = noise_share(factor.R, noise)
    return max(LEAST_KEPT, (SIGNAL_TO_NOISE * min(share, 1)) ** 2)


def _refit(sample: Sample, row: int, covariance: str, divisor: str, P: NDArray) -> NDArray:
    """Return the log posteriors of one row, from a rule that really is fitted without it."""
    values, codes = np.delete(sample.values, row, axis=0), np.delete(sample.codes, row)
    rest = replace(sample, values=values, codes=codes, counts=np.bincount(codes))
    try:
        rule = Estimate(rest, covariance, divisor).classifier(P)
        return rule.predict_log_proba(sample.values[[row]])[0]
    except SingularCovarianceError as error:
        raise SingularCovarianceError(
            f"{_leaving_out(sample, row)} leaves too little to fit. {error.args[0]}",
            "Drop that row or a column, or regularise with fit and validate it in folds.",
        ) from None
    except ValueError:
        raise ValueError(
            f"{_leaving_out(sample, row)} leaves it so far from every class that its scores "
            "overflow. Check its values and their units."
        ) from None


def _leaving_out(sample: Sample, row: int) -> str:
    label = listed([sample.classes[sample.codes[row]]])
    return f"Leaving out row {row} (counted from 0), of class {label},"
