"""Pictures of labelled rows, in one feature or two."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from discnotes._inputs.alignment import is_unlabelled
from discnotes.plots import arguments, legends
from discnotes.plots.axis_names import UNNAMED, feature_order, name_axes
from discnotes.plots.clouds import class_looks, draw_clouds
from discnotes.plots.lanes import TALLEST, fan, lanes, name_lanes
from discnotes.plots.lettering import class_name, plain
from discnotes.plots.places import class_entry, class_places
from discnotes.plots.style import canvas, equal_scales
from discnotes.plots.views import limits, view_points


def points(
    X: Any,
    y: Any = None,
    ax: Axes | None = None,
    *,
    feature_names: Sequence[Hashable] | None = None,
    xlim: ArrayLike | None = None,
    ylim: ArrayLike | None = None,
    legend: bool = True,
    label: str | None = None,
    **options: Any,
) -> Figure:
    """Plot rows of two features, with a colour and a marker for each class.

    A `label`, such as "test", goes before each class's name in the legend. Other options go to
    Matplotlib's `scatter`. A colour, size or marker may be given for each class, in order or
    by label, and a colour or size for each row.

    >>> iris = dn.datasets.load("iris")
    >>> fig = plots.points(iris.X[:, 2:], iris.y, feature_names=iris.feature_names[2:])
    >>> fig = plots.points(iris.X[::10, 2:], iris.y[::10], fig.axes[0], color="k", marker="x")
    """
    y, ax = arguments.labels_and_axes(y, ax)
    sample = arguments.rows(X, y, feature_names)
    n, d, _ = sample.shape
    arguments.require_features(d, 2, "points")
    given = limits(xlim, "xlim"), limits(ylim, "ylim")
    looks = class_looks({"s": _size(n), "alpha": 0.85, "zorder": 3} | options, sample, X, y)

    new = ax is None
    fig, ax = canvas(ax)
    xy = sample.values[:, feature_order(ax, sample.names, 2)].astype(float)
    for look, name in zip(looks, sample.classes, strict=True):
        look["label"] = class_entry(ax, class_name(name), label)
    draw_clouds(ax, xy, sample.codes, class_places(ax, sample.classes), looks)
    view_points(ax, xy, given)
    name_axes(ax, UNNAMED, for_now=True)
    equal_scales(ax)
    if legend:
        legends.draw_legend(ax, new)
    return fig


def strip(scores: Any, y: Any = None, ax: Axes | None = None, **options: Any) -> Figure:
    """Plot one number for each row along a line, with a lane for each class.

    A `label`, and options for Matplotlib's `scatter`, are as for `points`.

    >>> iris = dn.datasets.load("iris")
    >>> fig = plots.strip(iris.X[:, 2], iris.y)
    """
    y, ax = arguments.labels_and_axes(y, ax)
    sample = arguments.rows(_column(scores), y)
    n, d, K = sample.shape
    arguments.require_features(d, 1, "strip")
    label = options.pop("label", "")
    looks = class_looks({"s": _size(n), "alpha": 0.7} | options, sample, scores, y)

    fig, ax = canvas(ax, height=min(0.9 + 0.35 * K, TALLEST))
    names = dict(zip(sample.classes.tolist(), map(class_name, sample.classes), strict=True))
    heights = lanes(ax, names)[sample.codes] + fan(sample.codes)
    for look, name in zip(looks, names.values(), strict=True):
        look["label"] = class_entry(ax, name, label)
    places = class_places(ax, sample.classes)
    draw_clouds(ax, np.c_[sample.values, heights], sample.codes, places, looks)
    if sample.names and not is_unlabelled(sample.names):
        name_axes(ax, [plain(sample.names[0])])
    name_axes(ax, ["score"], for_now=True)
    name_lanes(ax)
    return fig


def _size(n: int) -> float:
    """Return the area of a marker: the more points there are, the smaller."""
    return np.clip(2500 / n, 6, 36)


def _column(scores: Any) -> Any:
    """Stand a list of numbers on end, with any name, index or mask that it has."""
    if hasattr(scores, "to_frame"):
        return scores.to_frame()
    return np.asanyarray(scores)[:, None] if np.ndim(scores) == 1 else scores
