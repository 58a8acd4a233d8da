"""Check class labels and priors."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from discnotes.inputs import Features, features, frozen, listed, parameter


@dataclass(frozen=True)
class Sample(Features):
    """Rows of features, each with the position of its class among the sorted labels."""

    classes: NDArray
    codes: NDArray
    counts: NDArray

    @property
    def shape(self) -> tuple[int, int, int]:
        """n, d and K."""
        return len(self.values), self.values.shape[1], len(self.classes)


def labelled(X: Any, y: Any, feature_names: Sequence[Hashable] | None = None) -> Sample:
    """Pair the rows of X with their labels."""
    table = features(X, feature_names)
    classes, codes = encode(y)
    if len(codes) != len(table.values):
        raise ValueError(f"X has {len(table.values)} rows, but y has {len(codes)} labels.")
    if len(classes) < 2:
        found = f"every label is {listed(classes)}" if len(classes) else "there are no rows"
        raise ValueError(f"At least two classes are needed, but {found}.")
    counts = frozen(np.bincount(codes))
    return Sample(table.values, table.names, table.eps, frozen(classes), codes, counts)


def encode(y: Any) -> tuple[NDArray, NDArray]:
    """Return the sorted labels, and the position among them of each entry of y."""
    if isinstance(y, np.ma.MaskedArray) and y.mask.any():
        y = y.ravel().tolist()  # a masked label becomes None
    elif hasattr(y, "__array__") and not hasattr(y, "factorize"):
        y = np.asarray(y)
        y = y[:, 0] if y.shape[1:] == (1,) else y
        if y.ndim != 1:
            raise ValueError(f"y must hold one label for each row, but its shape is {y.shape}.")
        if y.dtype.kind in "iub" and 0 <= np.bitwise_or.reduce(y) < 2**16:
            # Small whole numbers can be counted, which is much quicker than sorting them.
            numbers = y.astype(np.intp, copy=False)
            (present,) = np.bincount(numbers).nonzero()
            return present.astype(y.dtype), _positions(present, numbers)

    labels, found = _distinct(y)
    missing = [i for i, label in enumerate(labels) if _is_missing(label)]
    if missing:
        raise ValueError(
            f"The label of row {np.isin(found, missing).argmax()} (counted from 0) is missing. "
            "Supply it or drop the row."
        )
    try:
        order = sorted(range(len(labels)), key=labels.__getitem__)
    except TypeError:
        kinds = {type(label): label for label in labels}.values()
        raise ValueError(f"The labels mix types, as in {listed(kinds)}. Use one type.") from None
    return _label_array([labels[i] for i in order]), _positions(np.array(order, np.intp), found)


def class_labels(classes: Any, K: int) -> NDArray:
    """Return the labels of K classes with known parameters, in the order given."""
    if classes is None:
        return frozen(np.arange(K))
    labels, codes = encode(classes)
    if not len(labels) == len(codes) == K:
        raise ValueError(f"classes must be {K} different labels; got {listed(labels[codes])}.")
    return frozen(labels[codes])


def class_index(label: Any, classes: NDArray) -> int:
    """Return the position of a label."""
    try:
        return classes.tolist().index(label)
    except ValueError:
        raise ValueError(
            f"There is no class {listed([label])}. The classes are {listed(classes)}."
        ) from None


def class_priors(priors: Any, classes: NDArray, counts: NDArray) -> NDArray:
    """Return one prior for each class: in proportion to `counts` unless given."""
    if priors is None:
        return frozen(counts / counts.sum())
    if hasattr(priors, "items"):
        by_label = dict(priors.items())
        if len(priors) != len(classes) or set(by_label) != set(classes.tolist()):
            raise ValueError(
                f"The priors are for {listed(priors.keys())}, but the classes are "
                f"{listed(classes)}. Give one prior for each class."
            )
        priors = [by_label[label] for label in classes.tolist()]
    P = parameter(priors, "priors")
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


def _distinct(y: Any) -> tuple[list, NDArray]:
    """Return the distinct labels in any order, and the position among them of each entry."""
    if hasattr(y, "factorize"):  # a pandas column, which hashes its labels far faster than we can
        found, uniques = y.factorize(use_na_sentinel=False)
        return uniques.tolist(), found
    if isinstance(y, np.ndarray) and y.dtype.kind != "O":
        uniques = np.unique(y)
        return list(uniques), uniques.searchsorted(y)
    if isinstance(y, str) or not isinstance(y, Sequence | np.ndarray):
        raise ValueError(f"y must be a list, array or column of labels; got {y!r:.60}.")
    try:
        index = {label: i for i, label in enumerate(dict.fromkeys(y))}
    except TypeError:
        raise ValueError("y must hold one label for each row, but it holds lists.") from None
    return list(index), np.fromiter(map(index.__getitem__, y), np.intp, len(y))


def _positions(distinct: NDArray, numbers: NDArray) -> NDArray:
    """Return the position in `distinct` of each of the numbers."""
    # Small codes save memory, and NumPy sorts them in linear time.
    table = np.zeros(distinct.max(initial=0) + 1, np.min_scalar_type(len(distinct)))
    table[distinct] = np.arange(len(distinct))
    return table.take(numbers)


def _is_missing(label: Any) -> bool:
    if isinstance(label, str):
        return not label.strip()
    # NaN and NaT differ from themselves; pandas' NA will not even say whether it does.
    same = label == label
    return label is None or not (isinstance(same, bool | np.bool_) and same)


def _label_array(labels: list) -> NDArray:
    if all(isinstance(label, str | int | float | np.generic) for label in labels):
        array = np.array(labels)
        if array.dtype.kind in "mM" or array.tolist() == labels:
            return array
    return np.fromiter(labels, object, len(labels))  # anything NumPy would alter
