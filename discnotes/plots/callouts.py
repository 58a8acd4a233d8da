"""Names that stand beside their points, clear of each other and of the arrows."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.text import Annotation, Text
from numpy.typing import NDArray

from discnotes.plots.style import GREY, halo, ink


def callout(ax: Axes, text: str, point: Any, **font: Any) -> Annotation:
    """Name a point. An `Arranger` then finds the name a place."""
    leader = {"arrowstyle": "-", "color": GREY, "linewidth": 0.5, "shrinkA": 0, "shrinkB": 3}
    font |= {"ha": "center", "va": "center", "size": 8.5, "color": ink(ax)}
    font |= {"path_effects": halo(ax), "zorder": 6}
    return ax.annotate(text, point, (0, 0), textcoords="offset points", arrowprops=leader, **font)


class Arranger(Artist):
    """Moves each label in turn to the nearest clear place beside its point.

    It acts while the figure is drawn, because only then is the size of the axes known.
    """

    def __init__(self, labels: list[Annotation], obstacles: NDArray) -> None:
        super().__init__()
        self.labels, self.obstacles = labels, obstacles
        for artist in (self, *labels):
            artist.set_in_layout(False)

    def draw(self, renderer: Any) -> None:
        ax: Any = self.axes
        pixels = renderer.points_to_pixels(1)

        def in_points(xy: Any) -> NDArray:
            return ax.transData.transform(xy) / pixels

        obstacles, (low, high) = in_points(self.obstacles), ax.bbox.get_points() / pixels
        gaps, turns = (a.ravel() for a in np.meshgrid(range(4, 90, 6), np.arange(-12, 12) / 12))
        taken: list[tuple[NDArray, NDArray]] = []
        for label in self.labels:
            point = in_points(label.xy)
            half = Text.get_window_extent(label, renderer).size / pixels / 2 + 1
            outward = np.arctan2(label.xy[1], label.xy[0]) + np.pi * turns
            ways = np.c_[np.cos(outward), np.sin(outward)]
            centres = point + gaps[:, None] * ways + half * (2 * ways).clip(-1, 1)
            cost = gaps + 6 * abs(turns)
            cost += 8 * (abs(centres[:, None] - obstacles) < half + 2).all(axis=2).sum(axis=1)
            cost += 20 * np.maximum(low + half - centres, centres + half - high).clip(0).sum(axis=1)
            for centre, extent in taken:
                cost += 1e4 * (abs(centres - centre) < half + extent).all(axis=1)
            best = cost.argmin()
            label.xyann = tuple(centres[best] - point)
            if label.arrow_patch:
                label.arrow_patch.set_visible(gaps[best] > 4)
            taken.append((centres[best], half))
