"""Chapter 5: the mistakes that a threshold makes."""

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import norm

from discnotes import plots
from discnotes.plots.sliders import Slider
from discnotes.plots.style import ink


def threshold(*, prior: float = 0.9, gap: float = 2.0) -> Slider:
    """The two kinds of mistake trade places as the cut moves along the first gauge.

    Sound parts have mean 0 and the given `prior`. Faulty ones have mean `gap`.
    """
    if not (0 < prior < 1 and gap > 0):
        raise ValueError(f"Need a prior between 0 and 1 and a positive gap; got {prior}, {gap}.")
    best = gap / 2 + np.log(prior / (1 - prior)) / gap
    steps = np.array([-18, -16, -14, -11, -8, -6, -4, -2, 0, 2, 4, 6, 9, 14, 19])
    cuts = np.union1d((np.round(10 * best) + steps) / 10, [gap / 2])
    view = (min(-2.5, cuts[0] - 0.5), max(gap + 3, cuts[-1] + 0.5))
    return plots.slider(lambda cut: _mistakes(cut, prior, gap, view), cuts, "cut", start=gap / 2)


def _mistakes(cut: float, prior: float, gap: float, view: tuple[float, float]) -> Figure:
    P1, P2 = prior, 1 - prior
    fig, ax = plots.figure(height=3.3)
    x = np.union1d(np.linspace(*view, 300), [cut])
    kinds = [
        ("sound, rejected", "-", P1 * norm.pdf(x), x >= cut, P1 * norm.sf(cut)),
        ("faulty, passed", "--", P2 * norm.pdf(x, gap), x <= cut, P2 * norm.cdf(cut, gap)),
    ]
    for i, (name, dashes, height, wrong, area) in enumerate(kinds):
        ax.plot(x, height, dashes, color=plots.colour(i), label=f"{name}: {area:.4f}")
        ax.fill_between(x, height, where=wrong, color=plots.colour(i), alpha=0.45, linewidth=0)
    ax.axvline(cut, color=ink(ax), linewidth=1.2)
    top = 0.422 * max(P1, P2)
    ax.set(xlim=view, ylim=(0, top), xlabel="first gauge, $x_1$", ylabel="density × prior")
    fig.suptitle(f"error {sum(kind[-1] for kind in kinds):.4f}")
    plots.legend(ax, ncols=2)
    return fig
