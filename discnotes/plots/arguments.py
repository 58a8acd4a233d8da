"""Read what a figure is given, and refuse it before anything is drawn."""

from collections.abc import Hashable, Sequence
from typing import Any

from matplotlib.axes import Axes

from discnotes._inputs.samples import Sample, labelled
from discnotes.classifier import GaussianClassifier
from discnotes.roots import Canonical

MOST_CLASSES = 500  # each takes a few milliseconds to draw, and far fewer can be told apart


def classifier(model: Any) -> GaussianClassifier:
    """Return a model, or the model inside a fitted estimator."""
    inside = getattr(model, "model_", model)
    if not isinstance(inside, GaussianClassifier):
        raise ValueError(
            "model must be a dn.GaussianClassifier, the result of dn.fit(X, y), or a "
            f"GaussianDiscriminant that has been fitted; got {type(model).__name__}."
        )
    return inside


def analysis(c: Any) -> Canonical:
    """Return a canonical analysis, or the one inside a fitted estimator."""
    inside = getattr(c, "canonical_", c)
    if not isinstance(inside, Canonical):
        raise ValueError(
            "c must be the result of dn.canonical(X, y), or a CanonicalVariates that has been "
            f"fitted; got {type(c).__name__}."
        )
    return inside


def labels_and_axes(y: Any, ax: Axes | None) -> tuple[Any, Axes | None]:
    """Return y and ax. After a Dataset, which needs no y, the axes come one place early."""
    return (None, y) if isinstance(y, Axes) and ax is None else (y, ax)


def rows(X: Any, y: Any, feature_names: Sequence[Hashable] | None = None) -> Sample:
    """Return finite rows with their labels. One class is enough for a picture."""
    if isinstance(X, Axes):
        raise ValueError("The axes come after the rows, as in plots.points(X, y, ax).")
    sample = labelled(X, y, feature_names, least_classes=1)
    require_few_classes(len(sample.classes))
    sample.require_finite()
    return sample


def require_few_classes(K: int) -> None:
    """Refuse more classes than a figure can hold."""
    if K > MOST_CLASSES:
        raise ValueError(
            f"A figure holds at most {MOST_CLASSES} classes, but there are {K:,}. "
            "Draw some of them, and check that the labels are not measurements."
        )


def require_features(d: int, wanted: int, what: str) -> None:
    """Refuse a number of features that this figure cannot show."""
    if d != wanted:
        raise ValueError(
            f"plots.{what} needs d = {wanted} feature{'s' * (wanted > 1)}, but there are {d}."
        )
