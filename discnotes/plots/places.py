"""A class keeps its colour, its marker and its entry in the legend on one axes."""

from collections.abc import Hashable
from itertools import count

from matplotlib.axes import Axes
from numpy.typing import NDArray

from discnotes.plots.memory import memory


def class_places(ax: Axes, classes: NDArray, numbered: bool = False) -> list[int]:
    """Return each class's place among the colours and markers.

    A class that is already on the axes keeps its place. A new one takes its position in
    `classes` if that is free, and otherwise the first place that is.
    """
    known, labels = memory(ax).places, classes.tolist()
    kind = "none" if numbered else "numbers" if classes.dtype.kind in "fiub" else "words"
    own = known.setdefault(kind, {})
    for other in (places for each, places in known.items() if each != kind):
        for label, place in _same_classes(labels, other).items():
            if place not in own.values():
                own.setdefault(label, place)

    taken = {place for places in known.values() for place in places.values()}
    for i, label in enumerate(labels):
        if label not in own and i not in taken:
            own[label] = i
            taken.add(i)
    free = (place for place in count() if place not in taken)
    own.update({label: next(free) for label in labels if label not in own})
    return [own[label] for label in labels]


def class_entry(ax: Axes, name: str, label: str | None) -> str:
    """Return a class's entry in the legend, under the caller's `label` for the whole drawing."""
    if label in ("", "_nolegend_"):
        return ""
    entry = name if label is None else f"{label}: {name}"
    memory(ax).entries.add(entry)
    return entry


def _same_classes(labels: list[Hashable], others: dict[Hashable, int]) -> dict[Hashable, int]:
    """Return the places of those labels that are on the axes already, under another kind of label.

    Names may stand for numbers, and either for the classes of a model that was given none.
    Only their order can then pair them, and only if none is absent.
    """
    written = {str(label): place for label, place in others.items()}
    shared = {label: others.get(label, written.get(str(label))) for label in labels}
    if len(labels) == len(others) and None in shared.values():
        return dict(zip(labels, others.values(), strict=True))
    return {label: place for label, place in shared.items() if place is not None}
