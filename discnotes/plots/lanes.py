"""Lanes across a figure, one for each class or feature, named down its side."""

import re
from collections.abc import Hashable, Mapping

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.font_manager import FontProperties
from numpy.typing import NDArray

from discnotes.plots.memory import sharing

TALLEST = 10.0  # inches, for a new figure
FEW = 5  # lanes that are always named
SMALLEST_TYPE = 7.0  # printer's points


def lanes(ax: Axes, names: Mapping[Hashable, str], gap: float = 1.0) -> NDArray:
    """Return the height of the lane for each key of `names`. New lanes go below, `gap` apart."""
    known = _known(ax)
    height = max((height + max(1, gap) for height, _ in known.values()), default=0.0)
    for key, name in names.items():
        if key not in known:
            known[key] = height, name
            height += gap
    return np.array([known[key][0] for key in names])


def name_lanes(ax: Axes) -> None:
    """Name as many lanes as there is room for, and say so if that is not all."""
    known = list(_known(ax).values())
    ax.set_ylim(known[-1][0] + 0.6, -0.6)
    unit = 72 * ax.bbox.height / ax.figure.dpi / (known[-1][0] + 1.2)  # in printer's points
    named = known[:1]
    for height, name in known[1:]:
        if len(known) <= FEW or unit * (height - named[-1][0]) >= SMALLEST_TYPE:
            named.append((height, name))
    heights, names = zip(*named, strict=True)
    usual = FontProperties(size=plt.rcParams["ytick.labelsize"]).get_size_in_points()
    room = np.inf if len(known) <= FEW else unit * np.diff(heights).min(initial=len(known))
    ax.set_yticks(heights, names, fontsize=min(usual, room))
    if len(named) < len(known):
        title = re.sub(r"\n?\(only \d+ of \d+ are named\)$", "", ax.get_ylabel())
        ax.set_ylabel(f"{title}\n(only {len(named)} of {len(known)} are named)".lstrip())


def _known(ax: Axes) -> dict[Hashable, tuple[float, str]]:
    # Axes that share their heights share their ticks too, so they must agree about the lanes.
    return max((each.lanes for each in sharing(ax, "y")), key=len)


def fan(codes: NDArray) -> NDArray:
    """Return offsets that spread each class's rows evenly over its lane, with no random numbers."""
    golden, offsets = (5**0.5 - 1) / 2, np.zeros(len(codes))
    for i, n in enumerate(np.bincount(codes)):
        if n > 8:
            offsets[codes == i] = ((0.5 + golden * np.arange(n)) % 1 - 0.5) * 0.6
    return offsets
