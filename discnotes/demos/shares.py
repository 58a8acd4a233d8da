"""Chapter 8: a share of the roots beside a share of the variance."""

import numpy as np
from matplotlib.figure import Figure

from discnotes import plots
from discnotes.plots.sliders import Slider
from discnotes.plots.style import ink
from discnotes.roots import canonical

CROSS = np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])
MEANS = np.array([[-3, -1], [0, 2], [3, -1]])


def units() -> Slider:
    """Three classes, as their second feature is recorded in larger or smaller units."""
    factors = [0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 1.75, 2.0, 2.5, 3.0, 3.5, 4.0]
    return plots.slider(_stretched, factors, "factor on x₂", start=1.0)


def _stretched(factor: float) -> Figure:
    X, y = np.vstack([mean + CROSS for mean in MEANS]) * [1, factor], np.repeat([1, 2, 3], 4)
    c = canonical(X, y)
    unit = c.directions / np.linalg.norm(c.directions, axis=0)
    # The two directions are perpendicular here, so their variances add up to the whole.
    variances = np.var(X @ unit, axis=0)
    shares = [c.proportions[0], variances[0] / variances.sum()]

    fig, (left, right) = plots.figure(1, 2, height=3.8, width_ratios=[1, 1.3])
    plots.points(X, y, left, legend=False, s=22)
    for i, mean in enumerate(MEANS * [1, factor]):
        plots.ellipse(left, mean, np.diag([1, factor**2]), color=plots.colour(i), alpha=0.5)
    plots.arrow(left, (-5, 10), 2.5 * unit[:, 0], "$a_1$", (-2, 5))
    left.set(xlim=(-6, 6), ylim=(-9, 13), yticks=[-5, 0, 5, 10], aspect="equal")
    left.set_title(f"roots {c.roots[0]:.1f} and {c.roots[1]:.1f}")
    bars = right.bar(["the root sum", "the variance"], shares, 0.6, color=[ink(right), "0.65"])
    right.bar_label(bars, fmt="{:.1%}", padding=2)
    right.set(ylim=(0, 1.08), xlabel="share of", ylabel="share that falls to $a_1$")
    right.set_title(f"variances {variances[0]:.1f} and {variances[1]:.1f}")
    return fig
