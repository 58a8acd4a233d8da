"""Check priors and losses, which may be given in the order of the classes or by label."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes._immutable import frozen
from discnotes._inputs.alignment import as_frame, by_class, is_pandas, positions
from discnotes._inputs.messages import listed
from discnotes._inputs.values import real_array


def class_priors(priors: Any, classes: NDArray, counts: NDArray) -> NDArray:
    """Return one prior for each class: in proportion to `counts` unless given."""
    if priors is None:
        return frozen(counts / counts.sum())
    P = real_array(by_class(priors, classes.tolist(), "priors"), "priors")
    if P.shape != classes.shape:
        raise ValueError(
            f"priors must be {len(classes)} numbers, for the classes {listed(classes)}; "
            f"got {P.tolist()}."
        )
    if P.min() < 0:
        raise ValueError(f"The prior of class {listed([classes[P.argmin()]])} is {P.min()} < 0.")
    if abs(P.sum() - 1) > 1e-6:
        raise ValueError(f"The priors sum to {P.sum():.7g}, not 1. Divide them by their sum.")
    return P


def class_losses(loss: Any, classes: NDArray) -> NDArray:
    """Return the K × K losses, with a row for each decision and a column for each truth."""
    loss = as_frame(loss)
    K, L = len(classes), real_array(loss, "loss")
    if L.shape != (K, K):
        raise ValueError(
            f"loss must be {K} × {K}, with loss[i][j] the cost of deciding class i when the "
            f"truth is class j, but its shape is {L.shape}."
        )
    if is_pandas(loss):
        decided = positions(classes.tolist(), loss.index, "The rows of loss")
        true = positions(classes.tolist(), loss.columns, "The columns of loss")
        return L[np.ix_(decided, true)]
    return L
