"""Pictures of classes in one or two features: their rows, densities and decision regions."""

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike, NDArray

from discnotes._inputs.samples import labelled
from discnotes.classifier import GaussianClassifier
from discnotes.plots import style
from discnotes.plots.style import INK, axis_names, canvas, class_names, colour, marker

Limits = tuple[float, float] | None
TINT = 0.13  # the opacity of a decision region


def regions(
    model: GaussianClassifier,
    ax: Axes | None = None,
    *,
    xlim: Limits = None,
    ylim: Limits = None,
    radii: Sequence[float] = (1, 2),
    legend: bool = True,
) -> Figure:
    """Shade the decision regions of a model of two features.

    Each mean is ringed at the Mahalanobis distances in `radii`.

    >>> fig = plots.regions(dn.GaussianClassifier([[0, 0], [2, 0]], 1.0, priors=[0.9, 0.1]))
    """
    _require_features(model.means.shape[1], 2, "regions")
    fig, ax = canvas(ax)
    xlim, ylim = xlim or _extent(model, 0), ylim or _extent(model, 1)
    # An even count keeps the grid off the axes of symmetry, where classes may tie exactly.
    grid = np.meshgrid(np.linspace(*xlim, 240), np.linspace(*ylim, 242))
    g = model.discriminants(np.reshape(grid, (2, -1)).T).clip(-1e300)
    for i, name in enumerate(class_names(model)):
        lead = (g[:, i] - np.delete(g, i, axis=1).max(axis=1)).reshape(grid[0].shape)
        if lead.max() > 0:
            ax.contourf(*grid, lead, [0, np.inf], colors=[colour(i)], alpha=TINT)
        if lead.max() > 0 > lead.min():
            ax.contour(*grid, lead, [0], colors=INK, linewidths=1.2)
        covariance = model.factors[i].matrix(2)
        for radius in radii:
            style.ellipse(ax, model.means[i], covariance, radius, color=colour(i), alpha=0.7)
        look: Any = {"color": colour(i), "mec": INK, "mew": 0.8, "ms": 8, "zorder": 4}
        ax.plot(*model.means[i], marker(i), label=name if legend else "", **look)
    ax.set(xlim=xlim, ylim=ylim)
    _finish(ax, axis_names(model.feature_names, 2), legend)
    return fig


def densities(
    model: GaussianClassifier, ax: Axes | None = None, *, xlim: Limits = None, legend: bool = True
) -> Figure:
    """Draw p(x|ω_i) P(ω_i) for a model of one feature, shaded where each class wins.

    >>> fig = plots.densities(dn.GaussianClassifier([[0], [3]], [[[1]], [[4]]]))
    """
    _require_features(model.means.shape[1], 1, "densities")
    fig, ax = canvas(ax, height=2.8)
    x = np.linspace(*(xlim or _extent(model, 0)), 1200)
    heights, winners = np.exp(model.discriminants(x[:, None])), model.predict(x[:, None])
    for i, name in enumerate(class_names(model)):
        dashes = ("-", "--", "-.", ":")[i % 4]
        ax.plot(x, heights[:, i], dashes, color=colour(i), label=name)
        wins = winners == model.classes[i]
        behind: Any = {"transform": ax.get_xaxis_transform(), "linewidth": 0, "alpha": TINT}
        ax.fill_between(x, 0, 1, where=wins, color=colour(i), **behind)
    for k in np.flatnonzero(winners[1:] != winners[:-1]):
        ax.axvline(x[k : k + 2].mean(), color=INK, linewidth=1.2)
    ax.set(xlim=(x[0], x[-1]), ylim=(0, 1.1 * heights.max()))
    _finish(ax, [*axis_names(model.feature_names, 1), "density × prior"], legend, equal=False)
    return fig


def points(
    X: Any,
    y: Any,
    ax: Axes | None = None,
    *,
    feature_names: Sequence[Hashable] | None = None,
    legend: bool = True,
    **options: Any,
) -> Figure:
    """Plot rows of two features, with a colour and a marker for each class.

    Other options, such as the size `s`, go to Matplotlib's `scatter`.

    >>> iris = dn.datasets.load("iris")
    >>> fig = plots.points(iris.X[:, 2:], iris.y, feature_names=iris.feature_names[2:])
    """
    sample = labelled(X, y, feature_names)
    n, d, _ = sample.shape
    _require_features(d, 2, "points")
    sample.require_finite()
    fig, ax = canvas(ax)
    options = {"s": np.clip(2500 / n, 6, 36), "alpha": 0.85, "linewidths": 0, "zorder": 3} | options
    for i, label in enumerate(sample.classes):
        rows = sample.values[sample.codes == i]
        ax.scatter(*rows.T, color=colour(i), marker=marker(i), label=style.plain(label), **options)
    _finish(ax, axis_names(sample.names, 2), legend)
    return fig


def strip(scores: ArrayLike, y: Any, ax: Axes | None = None, **options: Any) -> Figure:
    """Plot one number for each row along a line, with a lane for each class.

    >>> iris = dn.datasets.load("iris")
    >>> fig = plots.strip(iris.X[:, 2], iris.y)
    """
    sample = labelled(np.reshape(scores, (-1, 1)), y)
    sample.require_finite()
    n, _, K = sample.shape
    fig, ax = canvas(ax, height=0.9 + 0.35 * K)
    options = {"s": np.clip(2500 / n, 6, 36), "alpha": 0.7, "linewidths": 0} | options
    for i in range(K):
        lane = sample.values[sample.codes == i, 0]
        ax.scatter(lane, i + style.fan(len(lane)), color=colour(i), marker=marker(i), **options)
    ax.set_yticks(range(K), map(style.plain, sample.classes))
    ax.set(ylim=(K - 0.4, -0.6), xlabel="score")
    return fig


def _require_features(d: int, wanted: int, what: str) -> None:
    if d != wanted:
        raise ValueError(f"plots.{what} needs d = {wanted} features, but there are {d}.")


def _extent(model: GaussianClassifier, j: int) -> tuple[float, float]:
    """Return a range of feature j that holds three standard deviations of every class."""
    d = model.means.shape[1]
    reach: NDArray = 3 * np.sqrt([factor.matrix(d)[j, j] for factor in model.factors])
    return (model.means[:, j] - reach).min(), (model.means[:, j] + reach).max()


def _finish(ax: Axes, names: list[str], legend: bool, equal: bool = True) -> None:
    ax.set(xlabel=names[0], ylabel=names[1])
    # Angles need equal scales, but features in unlike units would be squeezed to a sliver.
    if equal and 1 / 8 < np.ptp(ax.get_xlim()) / np.ptp(ax.get_ylim()) < 8:
        ax.set_aspect("equal")
    if legend:
        style.legend(ax)
