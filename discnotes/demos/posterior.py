"""Chapter 1: how the posterior follows the reading."""

import numpy as np
from matplotlib.figure import Figure

from discnotes import plots
from discnotes.classifier import GaussianClassifier
from discnotes.plots.sliders import Slider
from discnotes.plots.style import ink


def reading() -> Slider:
    """The narrow class is likeliest to one side of its mean, and loses both tails."""
    lathes = GaussianClassifier([[0], [3]], [[[1]], [[4]]], [1 / 3, 2 / 3], ["new", "old"])

    def draw(x: float) -> Figure:
        seen = np.linspace(x, 4, 200)
        posterior = lathes.predict_proba(seen[:, None])[:, 0]
        fig, (top, bottom) = plots.figure(2, 1, height=3.9, sharex=True)
        everywhere = np.linspace(-5.5, 7, 300)
        heights = np.exp(lathes.discriminants(everywhere[:, None]))
        for i, dashes in enumerate(["-", "--"]):
            top.plot(
                everywhere, heights[:, i], dashes, color=plots.colour(i), label=lathes.classes[i]
            )
        top.axvline(x, color=ink(top), linewidth=1)
        top.set(ylabel="density × prior", xlim=(-5.5, 7))
        top.set_title(f"P(new) = {posterior[0]:.3f}", loc="right")
        plots.legend(top)
        bottom.plot(seen, posterior, color=plots.colour(0))
        bottom.plot(x, posterior[0], "o", color=ink(bottom))
        bottom.set(xlabel="excess length, $x$", ylabel="P(new | $x$)", ylim=(-0.06, 1.06))
        return fig

    return plots.slider(draw, np.arange(-10, 7) / 2, "excess length x", start=1.5)
