"""One look for every figure, and the small marks that figures are made of."""

import re
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.patheffects import withStroke
from numpy.typing import ArrayLike, NDArray

from discnotes._inputs.messages import Names
from discnotes.classifier import GaussianClassifier

# The first six are Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = "#0072B2 #D55E00 #009E73 #CC79A7 #E69F00 #56B4E9 #332288 #999933 #882255 #777777 #000000"
MARKERS = "o^sDvPX*<>hp"  # one more than the colours, so that pairs are slow to repeat
INK, GREY = "#222222", "#777777"
WIDTH = 5.6  # inches; any wider, and the lettering is too small on a phone


def colour(i: int) -> str:
    """Return the colour of the class in position i.

    >>> plots.colour(0), plots.marker(0)
    ('#0072B2', 'o')
    """
    colours = COLOURS.split()
    return colours[i % len(colours)]


def marker(i: int) -> str:
    """Return the marker of the class in position i.

    >>> plots.marker(1)
    '^'
    """
    return MARKERS[i % len(MARKERS)]


def plain(text: Any) -> str:
    r"""Protect a label, so that Matplotlib draws it as it is and never as maths.

    >>> print(plots.plain("$5 to $9"))
    \$5 to \$9
    """
    return str(text).replace("$", r"\$")


def class_names(model: GaussianClassifier) -> list[str]:
    r"""Return the labels of a model's classes, ready to draw: ω₁, ω₂, … if it was given none.

    >>> plots.class_names(dn.GaussianClassifier([[0], [1]], 1.0, classes=["in", "out"]))
    ['in', 'out']
    """
    if model.numbered:
        return [rf"$\omega_{{{i + 1}}}$" for i in range(len(model.classes))]
    return [plain(label) for label in model.classes]


def axis_names(names: Names, d: int) -> list[str]:
    """Return the labels of d feature axes."""
    if names is not None:
        return [plain(name) for name in names]
    return ["$x$"] if d == 1 else [f"$x_{{{j + 1}}}$" for j in range(d)]


def fan(n: int) -> NDArray:
    """Return sideways offsets that spread a crowd of n points evenly, with no random numbers."""
    golden = (5**0.5 - 1) / 2
    return ((0.5 + golden * np.arange(n)) % 1 - 0.5) * 0.6 * (n > 8)


def figure(rows: int = 1, columns: int = 1, height: float = 3.6, **options: Any) -> Any:
    """Return a figure and its axes, like `plt.subplots`, in the book's size and style.

    >>> fig, (top, bottom) = plots.figure(2, 1, height=5, sharex=True)
    """
    options = {"figsize": (WIDTH, height), "layout": "constrained", **options}
    # Opaque white reads in a dark theme too.
    fig, axes = plt.subplots(rows, columns, dpi=160, facecolor="white", **options)
    for ax in fig.axes:
        ax.spines[["top", "right"]].set_visible(False)
    return fig, axes


def canvas(ax: Axes | None, height: float = 3.6) -> tuple[Any, Axes]:
    """Return the axes to draw on, with their figure."""
    return figure(height=height) if ax is None else (ax.figure, ax)


def legend(ax: Axes, **options: Any) -> None:
    """Put a legend above the axes, where it hides nothing.

    >>> fig, ax = plots.figure()
    >>> _ = ax.plot([0, 1], label="error")
    >>> plots.legend(ax)
    """
    # Matplotlib itself would leave out any class whose label starts with an underscore.
    drawn = [*ax.lines, *ax.collections, *ax.patches]
    handles = [a for a in drawn if not re.fullmatch(r"|_child\d+|_nolegend_", str(a.get_label()))]
    labels = [str(handle.get_label()) for handle in handles]
    longest = max((len(re.sub(r"\\[a-z]+|[$_^{}]", "", label)) for label in labels), default=0)
    across = max(1, min(len(labels), 66 // (longest + 8)))
    options = {"loc": "lower left", "bbox_to_anchor": (0, 1), "ncols": across, **options}
    key = ax.legend(
        handles, [" "] * len(labels), frameon=False, borderaxespad=0, handletextpad=0.4, **options
    )
    for sample in key.legend_handles:
        if isinstance(sample, PathCollection):  # however small the points, their key must be read
            sample.set_sizes([36])
    for text, label in zip(key.get_texts(), labels, strict=True):
        text.set_text(label)


def mark(
    ax: Axes, point: Any, text: str, offset: tuple[float, float] = (6, 6), **style: Any
) -> None:
    """Mark a point and name it, `offset` printer's points away. `marker=""` leaves only the name.

    >>> fig, ax = plots.figure()
    >>> plots.mark(ax, (1, 2), "$x_0$")
    """
    style = {"marker": "o", "color": INK, "markersize": 5, "zorder": 5, **style}
    ax.plot(*point, linestyle="", **style)
    ax.annotate(
        text,
        point,
        offset,
        textcoords="offset points",
        color=style["color"],
        ha=("right", "center", "left")[int(np.sign(offset[0])) + 1],
        va=("top", "center", "bottom")[int(np.sign(offset[1])) + 1],
        path_effects=[withStroke(linewidth=2.5, foreground="white", alpha=0.8)],
        zorder=6,
    )


def arrow(
    ax: Axes,
    start: Any,
    step: ArrayLike,
    text: str = "",
    offset: tuple[float, float] = (4, 4),
    color: str = INK,
) -> None:
    """Draw the vector `step` from the point `start`, and name it at its tip.

    >>> fig, ax = plots.figure()
    >>> plots.arrow(ax, (0, 0), (1, 1), "$w$")
    """
    tip = np.add(start, step)
    head = {"arrowstyle": "-|>", "color": color, "linewidth": 1.5, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tuple(tip), tuple(start), arrowprops=head, zorder=5)
    mark(ax, tuple(tip), text, offset, marker="", color=color)


def ellipse(
    ax: Axes, mean: ArrayLike, covariance: ArrayLike, radius: float = 1.0, **style: Any
) -> None:
    """Draw the points whose Mahalanobis distance from `mean` is `radius`.

    >>> fig, ax = plots.figure()
    >>> plots.ellipse(ax, [0, 0], [[2, 1], [1, 1]], color=plots.colour(0))
    """
    variances, axes = np.linalg.eigh(np.asarray(covariance, dtype=float))
    angles = np.linspace(0, 2 * np.pi, 121)
    circle = radius * np.column_stack([np.cos(angles), np.sin(angles)])
    outline = np.add(mean, circle * np.sqrt(variances.clip(0)) @ axes.T)
    ax.plot(*outline.T, **{"color": INK, "linewidth": 1, **style})
