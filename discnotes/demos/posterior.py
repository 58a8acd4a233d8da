"""Chapter 1: how the posterior follows the reading."""

import numpy as np
from matplotlib.figure import Figure

from discnotes import plots
from discnotes.classifier import GaussianClassifier
from discnotes.plots.sliders import Slider
from discnotes.plots.style import ink


def reading(
    *, gap: float = 3.0, spread: float = 2.0, odds: float = 2.0, rod: float = 1.5
) -> Slider:
    """The narrow class is likeliest to one side of its mean, and loses both tails.

    The old lathe has mean `gap` and standard deviation `spread`, and cuts `odds` rods for each
    of the new lathe's. The slider opens at the length nearest to `rod`.
    """
    priors = np.array([1, odds]) / (1 + odds)
    lathes = GaussianClassifier([[0], [gap]], [[[1]], [[spread**2]]], priors, ["new", "old"])
    shortest, longest = np.floor(min(-5, rod)), np.ceil(max(gap, rod))
    view = (shortest - 0.5, longest + 2 * spread)

    def draw(x: float) -> Figure:
        seen = np.linspace(x, longest + 1, 200)
        posterior = lathes.predict_proba(seen[:, None])[:, 0]
        fig, (top, bottom) = plots.figure(2, 1, height=3.9, sharex=True)
        everywhere = np.linspace(*view, 300)
        heights = np.exp(lathes.discriminants(everywhere[:, None]))
        for i, dashes in enumerate(["-", "--"]):
            top.plot(
                everywhere, heights[:, i], dashes, color=plots.colour(i), label=lathes.classes[i]
            )
        top.axvline(x, color=ink(top), linewidth=1)
        top.set(ylabel="density × prior", xlim=view)
        top.set_title(f"P(new) = {posterior[0]:.3f}", loc="right")
        plots.legend(top)
        bottom.plot(seen, posterior, color=plots.colour(0))
        bottom.plot(x, posterior[0], "o", color=ink(bottom))
        bottom.set(xlabel="excess length, $x$", ylabel="P(new | $x$)", ylim=(-0.06, 1.06))
        return fig

    lengths = np.arange(shortest, longest + 0.5, 0.5)
    return plots.slider(draw, lengths, "excess length x", start=rod)
