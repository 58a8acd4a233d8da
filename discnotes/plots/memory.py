"""What an axes already shows, so that the next figure drawn on it agrees with the last."""

import re
from collections.abc import Hashable, Sequence
from itertools import count

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from numpy.typing import NDArray

from discnotes._inputs.alignment import is_unlabelled
from discnotes._inputs.messages import Names, listed
from discnotes.plots.arguments import Limits
from discnotes.plots.lettering import plain

UNNAMED = "$x_{1}$", "$x_{2}$"


class Memory(Artist):
    """It is kept among the axes' artists, unseen, so that clearing the axes forgets it."""

    def __init__(self) -> None:
        super().__init__()
        self.set_visible(False)
        self.places: dict[str, dict[Hashable, int]] = {}  # by the kind of label, then by label
        self.entries: set[str] = set()  # the classes' names, as the legend gives them
        self.features: Names = None  # across, then up
        self.stand_ins: set[str] = set()  # such as x₁, until a feature's own name is known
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
    known, as_given = memory(ax), list(range(d))
    if names is None or len(set(names)) < d:
        name_axes(ax, [plain(name) for name in names or ()])
        return as_given
    # The columns 0 and 1 of a bare DataFrame are positions, which agree with any names.
    shown = known.features
    if shown is None or (is_unlabelled(shown) and set(names) != set(shown)):
        shown = known.features = names[::-1] if _crossed(ax, names) else names
    if set(names) == set(shown):
        name_axes(ax, [] if is_unlabelled(shown) else [plain(name) for name in shown])
        return [names.index(name) for name in shown]
    if is_unlabelled(names):
        return as_given
    raise ValueError(
        f"These axes show {listed(shown)}, so {listed(names)} cannot be drawn on them. "
        "Use the same names, or other axes."
    )


def name_axes(ax: Axes, names: Sequence[str], for_now: bool = False) -> None:
    """Name the axes, across and then up. A name that is there stays, unless it was `for_now`."""
    stand_ins = memory(ax).stand_ins
    for axis, name in zip((ax.xaxis, ax.yaxis), names, strict=False):
        present = axis.get_label_text()
        if name and (not present or (present in stand_ins and not for_now)):
            axis.set_label_text(name)
            if for_now:
                stand_ins.add(name)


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
