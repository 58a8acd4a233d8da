"""The limits of an axis: the caller's if there are any, and otherwise enough to show everything."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from discnotes._inputs.values import real_array
from discnotes.plots.memory import memory, sharing

Limits = tuple[float | None, float | None]


def limits(given: Any, what: str) -> Limits:
    """Return the two ends of an axis. As in Matplotlib, an end that is None is left to us."""
    if given is None:
        return None, None
    ends = np.asarray(given, dtype=object)
    if ends.shape == (2,):
        first, last = (None if end is None else real_array(end, what).item() for end in ends)
        if first is None or first != last:
            return first, last
    raise ValueError(f"{what} must be two different numbers; got {given!r:.60}.")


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


def _view(ax: Axes, axis: str) -> tuple[float, float]:
    return ax.get_xlim() if axis == "x" else ax.get_ylim()
