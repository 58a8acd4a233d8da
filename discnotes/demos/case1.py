"""Chapter 2: what moves the boundary between two spherical classes."""

import numpy as np
from matplotlib.figure import Figure
from scipy.special import expit

from discnotes import plots
from discnotes.classifier import GaussianClassifier
from discnotes.plots.sliders import Slider


def prior(*, gap: float = 2.0, variance: float = 1.0) -> Slider:
    """The boundary slides as sound parts become more common. The faulty mean is (`gap`, 0)."""
    priors = [0.02, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98]
    models = {P: _parts(P, gap, variance) for P in priors}
    tipping = round(expit(gap**2 / (2 * variance)), 3)  # puts the boundary on the faulty mean
    if tipping < 1:
        models[tipping] = _parts(tipping, gap, variance)
    return _boundaries(models, "prior of a sound part", start=0.5)


def noise(*, prior: float = 0.9, gap: float = 2.0, variance: float = 1.0) -> Slider:
    """The same priors move the boundary further when the gauges are noisier.

    The faulty mean is (`gap`, 0), and the slider opens at `variance`.
    """
    models = {v: _parts(prior, gap, v) for v in [*np.arange(1, 16) / 5, variance]}
    return _boundaries(models, "variance σ²", start=variance)


def _parts(prior: float, gap: float, variance: float) -> GaussianClassifier:
    labels = ["sound", "faulty"]
    return GaussianClassifier([[0, 0], [gap, 0]], variance, [prior, 1 - prior], labels)


def _cut(model: GaussianClassifier) -> float:
    x0 = model.boundary("sound", "faulty").point
    if x0 is None:
        raise ValueError("There is no boundary if the gap is 0, or the prior is 0 or 1.")
    return x0[0]


def _boundaries(models: dict[float, GaussianClassifier], label: str, start: float) -> Slider:
    """One frame for each model, in a view that holds both classes and every boundary."""
    cuts = {value: _cut(model) for value, model in models.items()}
    means = models[start].means[:, 0]
    first, last = min(cuts.values()), max(cuts.values())
    margin = (last - first) / 5
    left, right = min(means.min() - 3, first - margin), max(means.max() + 3, last + margin)
    top = (right - left) / 4

    def draw(value: float) -> Figure:
        fig, ax = plots.figure(height=3.4)
        plots.regions(models[value], ax, xlim=(left, right), ylim=(-top, top), radii=[1])
        ax.axvline(means.mean(), color=plots.GREY, linestyle=":")
        plots.mark(ax, (cuts[value], 0), "$x_0$", (5, -7))
        ax.set_title(f"boundary at {cuts[value]:z.2f}", loc="right")
        return fig

    return plots.slider(draw, sorted(models), label, start=start)
