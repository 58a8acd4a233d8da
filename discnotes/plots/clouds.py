"""A cloud of points for each class, in the class's own look unless the caller says otherwise."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.collections import PathCollection
from matplotlib.colors import is_color_like
from matplotlib.markers import MarkerStyle
from numpy.typing import NDArray

from discnotes._inputs.alignment import require_same_rows
from discnotes._inputs.messages import listed
from discnotes._inputs.samples import Sample
from discnotes.plots.style import colour, marker

COLOURING = {"c", "color", "facecolor", "edgecolor"}
BY_ROW = COLOURING | {"s", "alpha", "linewidth"}
FROM_PLOT = {  # the names that `plot` has for the same things
    **dict.fromkeys(["mec", "markeredgecolor"], "edgecolor"),
    **dict.fromkeys(["mfc", "markerfacecolor"], "facecolor"),
    **dict.fromkeys(["mew", "markeredgewidth"], "linewidth"),
    "markersize": "ms",
}
Look = dict[str, Any]


def class_looks(options: Look, sample: Sample, *sources: Any) -> list[Look]:
    """Share out the options for `scatter` among the classes. `sources` are X and y as given."""
    given = {FROM_PLOT.get(name, name): v for name, v in options.items() if v is not None}
    options = normalize_kwargs(given, PathCollection)
    if "ms" in options:
        options["s"] = np.square(options.pop("ms"))  # an area, for a width
    if _are_numbers(options.get("c")) and "norm" not in options:
        # A number must mean the same colour in every class.
        options = {"vmin": np.nanmin(options["c"]), "vmax": np.nanmax(options["c"]), **options}
    shares = {name: _shares(name, value, sample, sources) for name, value in options.items()}
    return [{name: shares[name][i] for name in options} for i in range(len(sample.classes))]


def draw_clouds(
    ax: Axes, xy: NDArray, codes: NDArray, places: Sequence[int], looks: Sequence[Look]
) -> None:
    """Scatter the points of each class."""
    for i, (place, given) in enumerate(zip(places, looks, strict=True)):
        look = {"marker": marker(place), **given}
        if "c" not in look:
            look.setdefault("color", colour(place, ax))
        # A solid marker needs no edge, but a cross or a ring is nothing else.
        if MarkerStyle(look["marker"]).is_filled() and not look.keys() & {"facecolor", "edgecolor"}:
            look.setdefault("linewidth", 0)
        ax.scatter(*xy[codes == i].T, **look)


def _are_numbers(c: Any) -> bool:
    """Whether `c` holds numbers that a colour map is to turn into colours."""
    return _is_several("c", c) and np.ndim(c) == 1 and np.asarray(c).dtype.kind in "fiub"


def _is_several(name: str, value: Any) -> bool:
    """Whether an option holds several values. One colour or one marker may be a tuple too."""
    if name not in BY_ROW | {"marker"}:
        return False
    if hasattr(value, "keys"):
        return True
    if isinstance(value, str) or not np.iterable(value) or len(list(value)) < 2:
        return False
    if name == "marker":
        return all(isinstance(each, str) for each in value)
    return name not in COLOURING or not is_color_like(value)


def _shares(name: str, value: Any, sample: Sample, sources: Sequence[Any]) -> list[Any]:
    """Return each class's part of an option: given once, for each class, or for each row."""
    classes, n = sample.classes.tolist(), len(sample.codes)
    if not _is_several(name, value):
        return [value] * len(classes)
    by_row = name in BY_ROW and len(value) == n and not isinstance(value, dict)
    if hasattr(value, "keys") and (not by_row or set(value.keys()) == set(classes)):
        if absent := [label for label in classes if label not in value]:
            raise ValueError(f"{name} has no entry for the classes {listed(absent)}.")
        return [value[label] for label in classes]
    if by_row:
        for source in sources:
            require_same_rows(source, value, name)
        return [np.asarray(value)[sample.codes == i] for i in range(len(classes))]
    if len(value) == len(classes):
        if name == "c" and _are_numbers(value):  # `scatter` wants a number for each point
            return list(map(np.full, sample.counts, value))
        return list(value)
    raise ValueError(
        f"{name} has {len(value)} values, for {n} rows in {len(classes)} classes. "
        f"Give one in all, or one for each class{' or row' * (name in BY_ROW)}."
    )
