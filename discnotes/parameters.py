"""Check the means, covariances and losses that are given to a classifier."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes.factors import Factor, sphere
from discnotes.inputs import Names, listed, parameter, precision
from discnotes.labels import class_index
from discnotes.rank import known_root


def known_means(means: Any, feature_names: Sequence[Hashable] | None) -> tuple[NDArray, Names]:
    """Return the K × d means, and the names of the features if they have any."""
    mu = parameter(means, "means")
    if mu.ndim != 2 or len(mu) < 2 or mu.size == 0:
        raise ValueError(
            f"means must be K × d, with a row for each of at least two classes, but its shape "
            f"is {mu.shape}. With one feature, write [[0], [3]]."
        )
    names = getattr(means, "columns", None) if feature_names is None else feature_names
    if names is not None and len(names) != mu.shape[1]:
        raise ValueError(f"There are {mu.shape[1]} features, but {len(names)} names.")
    return mu, None if names is None else tuple(names)


def known_covariance(
    covariance: Any, classes: NDArray, d: int, names: Names
) -> tuple[NDArray | float, int, tuple[Factor, ...]]:
    """Return the covariance, the case that its shape stands for, and a factor for each class."""
    K, Sigma = len(classes), parameter(covariance, "covariance")
    eps = precision(np.asarray(covariance).dtype)
    if names is not None and tuple(getattr(covariance, "columns", names)) != names:
        raise ValueError(f"The covariance must have the columns {listed(names)}, in order.")
    if Sigma.shape == ():
        sigma = known_root(Sigma.reshape(1, 1), eps, "σ²I", None).item()
        return float(Sigma), 1, (sphere(sigma, d),) * K
    if Sigma.shape == (d, d):
        return Sigma, 2, (Factor(known_root(Sigma, eps, "The covariance", names)),) * K
    if Sigma.shape != (K, d, d):
        raise ValueError(
            f"For {K} classes and {d} features, covariance must be a number, {d} × {d} or "
            f"{K} × {d} × {d}, but its shape is {Sigma.shape}."
        )
    factors: dict[bytes, Factor] = {}
    for label, S in zip(classes, Sigma, strict=True):
        root = known_root(S, eps, f"The covariance of class {listed([label])}", names)
        factors.setdefault(S.tobytes(), Factor(root))
    return Sigma, 3, tuple(factors[S.tobytes()] for S in Sigma)


def regrets(loss: Any, classes: NDArray) -> NDArray:
    """Return the losses less each column's least. That changes no decision."""
    K, losses = len(classes), parameter(loss, "loss")
    if losses.shape != (K, K):
        raise ValueError(
            f"loss must be {K} × {K}, with loss[i][j] the cost of deciding class i when the "
            f"truth is class j, but its shape is {losses.shape}."
        )
    if hasattr(loss, "columns"):  # a labelled table is read by its labels
        decided, true = ([class_index(label, classes) for label in axis] for axis in loss.axes)
        losses = losses[np.ix_(np.argsort(decided), np.argsort(true))]
    return losses - losses.min(axis=0)
