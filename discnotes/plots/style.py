"""One look for every figure, on light paper or dark."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.colors import to_hex, to_rgb, to_rgba
from matplotlib.patheffects import AbstractPathEffect, withStroke

# The first six are Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = "#0072B2 #D55E00 #009E73 #CC79A7 #E69F00 #56B4E9 #332288 #999933 #882255 #777777 #000000"
ON_DARK = {"#332288": "#9988EE", "#882255": "#EE4466", "#000000": "#FFFFFF"}
MARKERS = "o^sDvPX*<>hp"  # one more than the colours, so that pairs are slow to repeat
INK, GREY, CHALK = "#222222", "#777777", "#EEEEEE"
WIDTH = 5.6  # inches; any wider, and the lettering is too small on a phone


def figure(rows: int = 1, columns: int = 1, height: float = 3.6, **options: Any) -> Any:
    """Return a figure and its axes in the book's size and style. Options go to `plt.subplots`.

    >>> fig, (top, bottom) = plots.figure(2, 1, height=5, sharex=True)
    """
    # Opaque paper keeps the lettering legible whatever the theme of the page around it.
    book = {"nrows": rows, "ncols": columns, "figsize": (WIDTH, height), "facecolor": paper()}
    if not options.keys() & {"tight_layout", "constrained_layout"}:
        book["layout"] = "constrained"
    fig, axes = plt.subplots(**{"dpi": 160, **book, **options})
    for ax in fig.axes:
        for side in ax.spines.keys() & {"top", "right"}:
            ax.spines[side].set_visible(False)
    return fig, axes


def canvas(ax: Axes | None, height: float = 3.6) -> tuple[Any, Axes]:
    """Return the axes to draw on, with their figure."""
    if ax is None:
        return figure(height=height)
    require_axes(ax)
    return ax.figure, ax


def require_axes(ax: Any) -> None:
    """Refuse a figure, an array of axes, or anything else in the place of one axes."""
    if not isinstance(ax, Axes):
        raise ValueError(
            f"ax must be one Matplotlib axes, as in fig, ax = plots.figure(); got {ax!r:.60}."
        )


def colour(i: int, ax: Axes | None = None) -> str:
    """Return the colour of the class in position i, to suit `ax` or else the current style.

    >>> plots.colour(0), plots.marker(0)
    ('#0072B2', 'o')
    """
    colours = COLOURS.split()
    on_light = colours[i % len(colours)]
    return ON_DARK.get(on_light, on_light) if is_dark(paper(ax)) else on_light


def marker(i: int) -> str:
    """Return the marker of the class in position i.

    >>> plots.marker(1)
    '^'
    """
    return MARKERS[i % len(MARKERS)]


def paper(ax: Axes | None = None) -> str:
    """Return the colour behind what is drawn on `ax`, or that of a new figure."""
    if ax is None:
        return backdrop(plt.rcParams["figure.facecolor"])
    return backdrop(ax.figure.get_facecolor(), ax.get_facecolor() if ax.axison else "none")


def backdrop(*layers: Any) -> str:
    """Return the colour of these layers, laid one over another on the style's own paper."""
    seen = np.full(3, 1.0 if is_dark(plt.rcParams["text.color"]) else 0.0)
    for layer in layers:
        *rgb, opacity = to_rgba(layer)
        seen += opacity * (rgb - seen)
    return to_hex(tuple(seen))


def is_dark(shade: Any) -> bool:
    """Whether white would read better than black on this colour."""
    return bool(np.dot(to_rgb(shade), [0.299, 0.587, 0.114]) < 0.45)


def ink(ax: Axes) -> str:
    """Return the colour of lines and words that belong to no class."""
    return CHALK if is_dark(paper(ax)) else INK


def tint(ax: Axes) -> float:
    """Return the opacity of a decision region."""
    return 0.28 if is_dark(paper(ax)) else 0.13


def mean_look(ax: Axes, K: int) -> dict[str, Any]:
    """Return the size and rim of a marker for the mean of one of K classes."""
    size = np.clip(36 / K**0.5, 3, 8)
    return {"markersize": size, "markeredgewidth": size / 10, "markeredgecolor": ink(ax)}


def halo(ax: Axes) -> list[AbstractPathEffect]:
    """Return a rim of paper, which keeps words legible over points and lines."""
    return [withStroke(linewidth=2.5, foreground=paper(ax), alpha=0.85)]


def overridden(defaults: dict[str, Any], options: dict[str, Any], kind: type[Artist]) -> Any:
    """Lay the caller's options over ours. Matplotlib refuses `lw` and `linewidth` together."""
    return normalize_kwargs(defaults, kind) | normalize_kwargs(options, kind)


def equal_scales(ax: Axes) -> None:
    """Make angles true, unless features in unlike units would be squeezed to a sliver."""
    if 1 / 8 < np.ptp(ax.get_xlim()) / np.ptp(ax.get_ylim()) < 8:
        ax.set_aspect("equal")
