"""What an axes already shows, so that the next figure drawn on it agrees with the last."""

import re
from collections.abc import Hashable, Sequence
from itertools import count

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import NDArray

from discnotes.inputs import Names, listed
from discnotes.plots.arguments import Limits
from discnotes.plots.lettering import plain

UNNAMED = {1: ["$x$"], 2: ["$x_{1}$", "$x_{2}$"]}


class Memory(Artist):
    """It is kept among the axes' artists, unseen, so that clearing the axes forgets it."""

    def __init__(self) -> None:
        super().__init__()
        self.set_visible(False)
        self.places: dict[str, dict[Hashable, int]] = {}  # by the kind of label, then by label
        self.entries: set[str] = set()  # the classes' names, as the legend gives them
        self.features: Names = None  # across, then up
        self.variates: list[int] | None = None
        self.lanes: dict[Hashable, tuple[float, str]] = {}  # each one's height and name
        self.views: dict[str, tuple[float, float]] = {}  # limits that the caller left to us


def memory(ax: Axes) -> Memory:
    """Return the memory of these axes."""
    for artist in ax.artists:
        if isinstance(artist, Memory):
            return artist
    blank = Memory()
    ax.add_artist(blank)
    return blank


def sharing(ax: Axes, axis: str) -> list[Memory]:
    """Return the memories of all the axes that share axis "x" or "y" with `ax`, its own too."""
    groups = ax.get_shared_x_axes() if axis == "x" else ax.get_shared_y_axes()
    return [memory(other) for other in groups.get_siblings(ax)]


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


def feature_order(ax: Axes, names: Names, d: int) -> list[int]:
    """Return the positions of the features that go across and up, and name the axes for them."""
    known, counted = memory(ax), tuple(range(d))
    if names is None:
        return list(counted)
    # The columns 0 and 1 of a bare DataFrame are positions, which agree with any names.
    if known.features is None or (known.features == counted and set(names) != set(counted)):
        known.features = names[::-1] if _crossed(ax, names) else names
    if set(names) != set(known.features):
        if names == counted:
            return list(counted)
        raise ValueError(
            f"These axes show {listed(known.features)}, so {listed(names)} cannot be drawn on "
            "them. Use the same names, or other axes."
        )
    if known.features != counted:
        for axis, name, unnamed in zip(
            (ax.xaxis, ax.yaxis), known.features, UNNAMED[d], strict=False
        ):
            if axis.get_label_text() in ("", unnamed):
                axis.set_label_text(plain(name))
    return [names.index(name) for name in known.features] if len(set(names)) == d else [*counted]


def name_axes(ax: Axes, names: Sequence[str]) -> None:
    """Name the axes, across and then up, but leave any name that is already there."""
    for axis, name in zip((ax.xaxis, ax.yaxis), names, strict=False):
        if not axis.get_label_text():
            axis.set_label_text(name)


def set_view(ax: Axes, axis: str, given: Limits, needed: Sequence[float]) -> tuple[float, float]:
    """Set the limits of axis "x" or "y", and return them.

    An end that is not `given` stays where the caller has put it. Failing that, it is placed
    so as to show both the range `needed` and whatever is already drawn.
    """
    views, (first, last) = memory(ax).views, _view(ax, axis)
    automatic = ax.get_autoscalex_on() if axis == "x" else ax.get_autoscaley_on()
    chosen = any(each.views.get(axis) == (first, last) for each in sharing(ax, axis))
    ours = automatic or chosen
    if ours:
        shown = [*needed, first, last] if chosen or ax.has_data() else needed
        first, last = (min(shown), max(shown)) if first < last else (max(shown), min(shown))
    view = first if given[0] is None else given[0], last if given[1] is None else given[1]
    ax.set(**{f"{axis}lim": view})
    views.pop(axis, None)
    if ours and given == (None, None):
        views[axis] = _view(ax, axis)
    return view


def view_points(ax: Axes, xy: NDArray, given: Sequence[Limits]) -> None:
    """Set any limits that are given, and widen those chosen for a model to take in the points."""
    for axis, values, ends in zip("xy", xy.T, given, strict=True):
        if ends != (None, None) or axis in memory(ax).views:
            margin = 0.02 * np.ptp(values)
            set_view(ax, axis, ends, (values.min() - margin, values.max() + margin))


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


def _view(ax: Axes, axis: str) -> tuple[float, float]:
    return ax.get_xlim() if axis == "x" else ax.get_ylim()


def _crossed(ax: Axes, names: tuple[Hashable, ...]) -> bool:
    """Whether the caller has named the axes for these two features, but the other way round."""
    if len(names) != 2:
        return False
    across, up, first, second = (
        set(re.findall(r"[^\W_]+", str(text).casefold()))
        for text in (ax.get_xlabel(), ax.get_ylabel(), *names)
    )

    def agreement(x: set[str], y: set[str]) -> int:
        # An axis's name may add to its feature's, as "Mass, kg" does to "mass".
        exact = bool(x and x == across) + bool(y and y == up)
        return exact + bool(x and y and x <= across and y <= up)

    return agreement(second, first) > agreement(first, second)
