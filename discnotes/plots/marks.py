"""The small marks that figures are made of: a named point, an arrow and an ellipse."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.text import Text
from numpy.typing import NDArray

from discnotes._inputs.alignment import is_pandas, is_unlabelled
from discnotes._inputs.means_and_covariances import in_order
from discnotes._inputs.messages import listed
from discnotes._inputs.values import real_array
from discnotes.plots.axis_names import feature_order
from discnotes.plots.style import halo, ink, overridden, require_axes


def mark(
    ax: Axes, point: Any, text: str = "", offset: tuple[float, float] = (6, 6), **style: Any
) -> None:
    """Mark a point and name it, `offset` printer's points away. `marker=""` leaves only the name.

    Options that only text has, such as `fontsize`, go to the name, and the rest to `plot`.

    >>> fig, ax = plots.figure()
    >>> plots.mark(ax, (1, 2), "$x_0$")
    """
    require_axes(ax)
    point = _coordinates(ax, point, "point")
    style, font = _without_font(style, Line2D)
    dot = {"marker": "o", "linestyle": "", "color": ink(ax), "markersize": 5, "zorder": 5}
    dot = overridden(dot, style, Line2D)
    ax.plot(*point, **dot)
    name = {
        "color": dot["color"],
        "ha": ("right", "center", "left")[int(np.sign(offset[0])) + 1],
        "va": ("top", "center", "bottom")[int(np.sign(offset[1])) + 1],
        "path_effects": halo(ax),
        "zorder": 6,
    }
    ax.annotate(text, point, offset, textcoords="offset points", **overridden(name, font, Text))


def arrow(
    ax: Axes,
    start: Any,
    step: Any,
    text: str = "",
    offset: tuple[float, float] = (4, 4),
    color: Any = None,
    **style: Any,
) -> None:
    """Draw the vector `step` from the point `start`, and name it at its tip.

    Options such as `lw` and `ls` go to the arrow, and those such as `fontsize` to its name.

    >>> fig, ax = plots.figure()
    >>> plots.arrow(ax, (0, 0), (1, 1), "$w$")
    """
    require_axes(ax)
    tail, change = _coordinates(ax, start, "start"), _coordinates(ax, step, "step")
    if change[0] != change[1]:
        _require_one_order(ax, start, step)
    if tail[0] != tail[1]:
        _require_one_order(ax, step, start)
    tip = tuple(np.add(tail, change))
    color = style.pop("c", ink(ax) if color is None else color)
    style, font = _without_font(style, Patch)
    label = style.pop("label", "")
    shaft(ax, tail, tip, color=color, **style)
    mark(ax, tip, text, offset, marker="", color=color, **font)
    ax.update_datalim([tail])
    if label:  # a legend cannot show an annotation, so a line of no length stands for it
        ax.plot([], [], color=color, linestyle=style.get("linestyle", "-"), label=label)


def shaft(ax: Axes, start: Any, tip: Any, zorder: float = 5, **style: Any) -> None:
    """Draw an arrow with no name."""
    color = style.pop("color", ink(ax))
    head = {"arrowstyle": "-|>", "ec": color, "fc": color, "lw": 1.5, "shrinkA": 0, "shrinkB": 0}
    ax.annotate("", tip, start, arrowprops=overridden(head, style, Patch), zorder=zorder)


def ellipse(ax: Axes, mean: Any, covariance: Any, radius: float = 1.0, **style: Any) -> None:
    """Draw the points whose Mahalanobis distance from `mean` is `radius`.

    `covariance` is 2 × 2, or a number σ² for σ²I. A `facecolor` fills the ellipse, and other
    options go to Matplotlib's `plot`.

    >>> fig, ax = plots.figure()
    >>> plots.ellipse(ax, [0, 0], [[2, 1], [1, 1]], color=plots.colour(0))
    """
    require_axes(ax)
    centre = real_array(_coordinates(ax, mean, "mean"), "mean")
    Sigma = _covariance(ax, covariance)
    if Sigma[0, 0] != Sigma[1, 1]:
        _require_one_order(ax, mean, covariance)
    if centre[0] != centre[1]:
        _require_one_order(ax, covariance, mean)
    points = centre + real_array(radius, "radius") * _unit_ellipse(Sigma)

    face = style.pop("facecolor", style.pop("fc", None))
    edge = style.pop("edgecolor", style.pop("ec", ink(ax)))
    line = overridden({"color": edge, "linewidth": 1}, style, Line2D)
    if line.pop("fill", face is not None):
        face = line["color"] if face is None else face
        ax.fill(*points.T, facecolor=face, linewidth=0, alpha=line.get("alpha"))
    ax.plot(*points.T, **line)


def _unit_ellipse(Sigma: NDArray) -> NDArray:
    """Return points at Mahalanobis distance 1 from the origin. Σ may be singular."""
    spreads = np.sqrt(Sigma.diagonal())
    rho = np.clip(Sigma[0, 1] / (spreads.prod() or 1), -1, 1)
    # In standard units each coordinate is a cosine, and the correlation sets their phases.
    angles = np.linspace(0, 2 * np.pi, 121)
    return spreads * np.cos(angles[:, None] - np.arccos(rho) * np.array([-0.5, 0.5]))


def _covariance(ax: Axes, covariance: Any) -> NDArray:
    """Return a 2 × 2 covariance in the order of the axes."""
    Sigma = real_array(covariance, "covariance")
    Sigma = Sigma * np.eye(2) if Sigma.shape == () else Sigma
    if Sigma.shape != (2, 2):
        raise ValueError(f"covariance must be a number or 2 × 2, but its shape is {Sigma.shape}.")
    if is_pandas(covariance):
        names = [covariance.columns[j] for j in feature_order(ax, _labels(covariance), 2)]
        Sigma = real_array(in_order(covariance, names), "covariance")
    (a, b), (c, d) = Sigma
    bound = np.sqrt(abs(a)) * np.sqrt(abs(d))
    if min(a, d) < 0 or abs(b - c) > 1e-6 * bound or abs(b) > (1 + 1e-6) * bound:
        raise ValueError(
            f"covariance must be symmetric, with no negative variance in any direction; got "
            f"{Sigma.tolist()}."
        )
    return Sigma


def _require_one_order(ax: Axes, named: Any, other: Any) -> None:
    """Refuse bare numbers that might follow the order of the axes, or that of their companion."""
    labels = _labels(named)
    if labels and feature_order(ax, labels, 2) != [0, 1] and is_unlabelled(_labels(other) or ()):
        raise ValueError(
            f"The labels {listed(labels)} are not in the order of the axes, so the order of the "
            "numbers that come with them is in doubt. Label both arguments, or neither."
        )


def _labels(value: Any) -> tuple | None:
    """Return the names in a Series or a dictionary, or the columns of a DataFrame."""
    return tuple(value.keys()) if hasattr(value, "keys") else None


def _coordinates(ax: Axes, point: Any, what: str) -> tuple[Any, Any]:
    """Return a point across and up, by its labels if it has any. Dates and words are allowed."""
    labels = _labels(point)
    given = point if labels is None else [point[label] for label in labels]
    values = np.asarray(given, dtype=object).ravel().tolist()
    if len(values) != 2:
        raise ValueError(f"{what} must have two coordinates; got {len(values)}.")
    across, up = feature_order(ax, labels, 2)
    return values[across], values[up]


def _without_font(options: dict[str, Any], kind: type) -> tuple[dict[str, Any], dict[str, Any]]:
    """Part the options for an artist of this kind from those that only text has."""
    options = normalize_kwargs(options, kind)
    names = [n for n in options if hasattr(Text, f"set_{n}") and not hasattr(kind, f"set_{n}")]
    font = {name: options.pop(name) for name in names}
    return options, font
