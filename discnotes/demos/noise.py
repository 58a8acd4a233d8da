"""Chapter 11: the canonical roots of classes that do not differ."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import NDArray

from discnotes import plots
from discnotes.plots.sliders import Slider
from discnotes.roots import canonical


def more_features(*, rows: int = 10) -> Slider:
    """Three classes of pure noise, with so many `rows` each, as features are added."""
    if rows < 3:
        raise ValueError(f"Each class needs at least 3 rows, but rows is {rows}.")
    most = 3 * rows - 5  # two short of n − K, beyond which W is singular
    X = np.random.default_rng(28).normal(size=(3 * rows, most))
    y = np.repeat(["A", "B", "C"], rows)
    shares = np.array([2, 3, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 23, 24, 25]) / 25
    widths = sorted({1, *(max(round(share * most), 1) for share in shares)})
    fits = {d: canonical(X[:, :d], y) for d in widths}

    def scores(d: int) -> NDArray:
        z = fits[d].transform(X[:, :d])
        # Keep the first class on one side, so that the picture does not flip between frames.
        z *= np.copysign(1, z[:rows].mean(axis=0))
        return np.pad(z, [(0, 0), (0, 2 - z.shape[1])])  # one feature gives one score

    # Every frame has the same axes, enlarged if any frame needs the room.
    limits = np.array([11, 6.3])
    reach = abs(np.vstack([scores(d) for d in widths])).max(axis=0)
    across, up = limits * max(1, *(1.03 * reach / limits))

    def draw(d: int) -> Figure:
        fig, ax = plots.figure(height=3.6)
        ax.set(xlim=(-across, across), ylim=(-up, up))
        ax.locator_params(axis="x", nbins=5, steps=[1, 2, 5, 10])
        plots.points(scores(d), y, ax, s=22)
        ax.set(xlabel="first score, $z_1$", ylabel="second score, $z_2$")
        ax.set_title(f"first root {fits[d].roots[0]:.2f}", loc="right")
        return fig

    return plots.slider(draw, widths, "features d")
