"""Chapter 5: the mistakes that a threshold makes."""

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import norm

from discnotes import plots
from discnotes.plots.sliders import Slider
from discnotes.plots.style import ink


def threshold() -> Slider:
    """The two kinds of mistake trade places as the cut moves along the first gauge."""
    cuts = [0.3, 0.5, 0.7, 1.0, 1.3, 1.5, 1.7, 1.9, 2.1, 2.3, 2.5, 2.7, 3.0, 3.5, 4.0]
    return plots.slider(_mistakes, cuts, "cut", start=1.0)


def _mistakes(cut: float) -> Figure:
    fig, ax = plots.figure(height=3.3)
    x = np.union1d(np.linspace(-2.5, 5, 300), [cut])
    kinds = [
        ("sound, rejected", "-", 0.9 * norm.pdf(x), x >= cut, 0.9 * norm.sf(cut)),
        ("faulty, passed", "--", 0.1 * norm.pdf(x, 2), x <= cut, 0.1 * norm.cdf(cut, 2)),
    ]
    for i, (name, dashes, height, wrong, area) in enumerate(kinds):
        ax.plot(x, height, dashes, color=plots.colour(i), label=f"{name}: {area:.4f}")
        ax.fill_between(x, height, where=wrong, color=plots.colour(i), alpha=0.45, linewidth=0)
    ax.axvline(cut, color=ink(ax), linewidth=1.2)
    ax.set(xlim=(-2.5, 5), ylim=(0, 0.38), xlabel="first gauge, $x_1$", ylabel="density × prior")
    fig.suptitle(f"error {sum(kind[-1] for kind in kinds):.4f}")
    plots.legend(ax, ncols=2)
    return fig
