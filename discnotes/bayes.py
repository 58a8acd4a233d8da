"""How often the Bayes rule is wrong, and two bounds on that (chapter 5)."""

from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from discnotes import display
from discnotes.blocks import row_blocks
from discnotes.classifier import GaussianClassifier
from discnotes.errors import require_room
from discnotes.factors import all_shared
from discnotes.overlap import Overlap
from discnotes.scoring import DistanceScores
from discnotes.tables import Record

DRAWS = 200_000  # fewer, if classes × features is over a thousand
RARE = 0.01  # below this error, most draws from the classes would be wasted
MOST_PAIRED = 40  # classes; with more, there are too many pairs to draw between


class BayesError(Record, shown=display.bayes_error, eq=True):
    """The least possible error rate. Its `standard_error` is 0 unless it was simulated.

    >>> dn.bayes_error(dn.GaussianClassifier([[0], [2]], 1.0))
    Bayes error
            value  standard error
    error  0.1587               0
    """

    value: float
    standard_error: float = 0.0


def bayes_error(
    model: GaussianClassifier, rng: np.random.Generator | int | None = None
) -> BayesError:
    """Return the chance that the model misjudges a row drawn from its own classes.

    Two classes need no sampling: one covariance has a closed form, and two are integrated to
    better than 1e-8, with a tiny error keeping its leading digits. More classes are simulated
    from `rng`, a NumPy generator or a seed; None is a fixed seed.

    For a fitted model this takes the estimates as true, so it is usually optimistic.

    >>> model = dn.GaussianClassifier([[0], [3]], [[[1]], [[4]]], priors=[1 / 3, 2 / 3])
    >>> round(dn.bayes_error(model).value, 4)
    0.1582
    """
    _require_model(model)
    present = np.flatnonzero(model.priors).tolist()
    always_likeliest = float(np.sort(model.priors)[:-1].sum())
    if len(present) == 1:
        return BayesError(0.0)
    if len(present) == 2:
        return BayesError(min(Overlap(model, *present).error(), always_likeliest))

    rng = np.random.default_rng(0 if rng is None else rng)
    if all_shared(model.factors):
        # Whitened, this is Case 1, and only the span of the means matters.
        Z = model.factors[0].whiten(model.means - model.means[present[0]])
        if abs(Z).max() < 1e6:  # or a remote class could round away the gap between two others
            model = GaussianClassifier(np.linalg.qr(Z.T).R.T, 1.0, model.priors)
    n = int(np.clip(1000 * DRAWS // model.means.size, DRAWS // 50, DRAWS))
    value, spread = _simulate(model, [(i, i) for i in present], n, rng)
    if value < RARE and len(present) <= MOST_PAIRED:
        value, spread = _simulate(model, list(combinations(present, 2)), n, rng)
    elif value < RARE:
        spread = max(spread, 1 / n)  # a rarer kind of mistake may have gone unseen
    return BayesError(min(value, always_likeliest), spread)


def bhattacharyya_bound(model: GaussianClassifier) -> float:
    """Return √(P₁P₂) exp(−k(½)), an upper bound on the Bayes error of two classes.

    >>> round(dn.bhattacharyya_bound(dn.GaussianClassifier([[0], [2]], 1.0)), 4)
    0.3033
    """
    _require_model(model, "The Bhattacharyya bound")
    return Overlap(model, 0, 1).bound(0.5, 0.5) if model.priors.all() else 0.0


def chernoff_bound(model: GaussianClassifier) -> float:
    """Return the least of the bounds P₁^s P₂^(1−s) exp(−k(s)), for s from 0 to 1.

    >>> round(dn.chernoff_bound(dn.GaussianClassifier([[0], [3]], [[[1]], [[4]]])), 4)
    0.2701
    """
    _require_model(model, "The Chernoff bound")
    if not model.priors.all():
        return 0.0
    pair = Overlap(model, 0, 1)
    return min(pair.bound(*pair.powers), pair.bound(0.5, 0.5), float(model.priors.min()))


def _simulate(
    model: GaussianClassifier, pairs: list[tuple[int, int]], n: int, rng: np.random.Generator
) -> tuple[float, float]:
    """Average the conditional error over n draws, and return it with its standard error.

    The draws come from a mixture of the densities f_i^s f_j^r. With i = j these are the classes
    themselves. With i < j they lie between the classes, where the mistakes are, and each draw is
    weighted to make up for that. Either way, no draw counts for more than 1.
    """
    sources = [Overlap(model, *pairs[0])]
    require_room("The axes of the pairs of classes", len(pairs), *sources[0].axes.shape)
    sources += [Overlap(model, *pair) for pair in pairs[1:]]
    masses = np.array([source.bound(*source.powers) for source in sources])
    if not masses.any():
        return 0.0, 0.0
    (i, j), (s, r) = np.transpose(pairs), np.transpose([source.powers for source in sources])
    errors: list[NDArray] = []
    for source, count in zip(sources, rng.multinomial(n, masses / masses.sum()), strict=True):
        # With the origin at a mean, a huge offset costs the draws no digits.
        scores = DistanceScores(model.means - source.means[0], model.factors, model.priors)
        for rows in row_blocks(count, max(len(pairs), *model.means.shape)):
            Z = source.draw(rows.stop - rows.start, rng)
            g = scores(source.factors[0].colour(Z))
            drawn = s[:, None] * g[i] + r[:, None] * g[j]
            top = drawn.max(axis=0)
            # Summing the losers keeps digits that 1 − (largest posterior) would lose.
            g[g.argmax(axis=0), np.arange(len(Z))] = -np.inf
            errors.append(np.exp(g - top).sum(axis=0) / np.exp(drawn - top).sum(axis=0))
    error, total = np.concatenate(errors), masses.sum()
    return float(total * error.mean()), float(total * error.std(ddof=1) / np.sqrt(n))


def _require_model(model: GaussianClassifier, for_two: str = "") -> None:
    if not isinstance(model, GaussianClassifier):
        raise ValueError(
            f"model must come from dn.GaussianClassifier or dn.fit; got a {type(model).__name__}."
        )
    if for_two and len(model.classes) != 2:
        raise ValueError(
            f"{for_two} is for two classes, but this model has {len(model.classes)}. "
            "Make a model of one pair, or use dn.bayes_error."
        )
