"""Chapter 8: a share of the roots beside a share of the variance."""

from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

from discnotes import plots
from discnotes.plots.sliders import Slider
from discnotes.plots.style import ink
from discnotes.roots import canonical

CROSS = np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])
FACTORS = [0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 3.5, 4.0]


def units(*, means: ArrayLike = ((-3, -1), (0, 2), (3, -1))) -> Slider:
    """Three classes, as their second feature is recorded in larger or smaller units."""
    return plots.slider(partial(_stretched, np.asarray(means)), FACTORS, "factor on x₂", start=1.0)


def _stretched(means: NDArray, factor: float) -> Figure:
    crosses = np.vstack([mean + CROSS for mean in means])
    X, y = crosses * [1, factor], np.repeat([1, 2, 3], 4)
    c = canonical(X, y)
    unit = c.directions / np.linalg.norm(c.directions, axis=0)
    variances = np.var(X @ unit, axis=0)
    shares = [c.proportions[0], variances[0] / X.var(axis=0).sum()]

    fig, (left, right) = plots.figure(1, 2, height=3.8, width_ratios=[1, 1.3])
    plots.points(X, y, left, legend=False, s=22)
    for i, mean in enumerate(means * [1, factor]):
        plots.ellipse(left, mean, np.diag([1, factor**2]), color=plots.colour(i), alpha=0.5)
    _frame_and_arrow(left, crosses * [1, max(FACTORS)], unit[:, 0])
    left.set_title(f"roots {c.roots[0]:.1f} and {c.roots[1]:.1f}")
    bars = right.bar(["the root sum", "the variance"], shares, 0.6, color=[ink(right), "0.65"])
    right.bar_label(bars, fmt="{:.1%}", padding=2)
    right.set(ylim=(0, 1.08), xlabel="share of", ylabel="share that falls to $a_1$")
    right.set_title(f"variances {variances[0]:.1f} and {variances[1]:.1f}")
    return fig


def _frame_and_arrow(ax: Axes, tallest: NDArray, a1: NDArray) -> None:
    """Make room for the rows at their tallest, and draw a₁ in the top left corner."""
    margin = np.ptp(tallest[:, 1]) / 20
    bottom, top = tallest[:, 1].min() - margin, tallest[:, 1].max() + margin
    side = max(abs(tallest[:, 0]).max() + 2 * margin, 6 * margin)
    ax.set(xlim=(-side, side), ylim=(bottom, top), aspect="equal")
    ax.locator_params(axis="y", nbins=5, steps=[1, 2, 5, 10])
    step = 2.5 * margin * a1
    middle = np.array([-side + 2.25 * margin, top - 3 * margin])
    plots.arrow(ax, middle - step / 2, step, "$a_1$", (-2, 5))
