"""Chapter 3: a feature that says nothing by itself."""

import numpy as np
from matplotlib.figure import Figure

from discnotes import plots
from discnotes.classifier import GaussianClassifier
from discnotes.error_rates import bayes_error
from discnotes.plots.sliders import Slider


def correlation(*, gap: float = 2.0) -> Slider:
    """Correlation of either sign tilts the boundary and lowers the error.

    The means are `gap` apart in the first feature.
    """

    def draw(rho: float) -> Figure:
        model = GaussianClassifier([[gap, 0], [0, 0]], [[1, rho], [rho, 1]])
        fig, ax = plots.figure(height=3.7)
        plots.regions(model, ax, xlim=(min(gap, 0) - 2.6, max(gap, 0) + 2.6), ylim=(-2.2, 2.2))
        ax.set_title(f"error {bayes_error(model).value:.1%}", loc="right")
        return fig

    values = np.array([-9, -8, -7, -6, -4, -2, 0, 2, 4, 6, 7, 8, 9]) / 10
    return plots.slider(draw, values, "correlation", start=0.8)
