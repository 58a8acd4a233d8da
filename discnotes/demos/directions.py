"""Chapters 6 and 7: turning a direction, and whitening the space it lies in."""

import numpy as np
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from scipy.linalg import fractional_matrix_power

from discnotes import plots
from discnotes.plots.sliders import Slider
from discnotes.roots import canonical
from discnotes.scatter_matrices import scatter


def angle(*, half_length: float = 10, spacing: float = 4) -> Slider:
    """The widest view of two long classes does not separate them at all."""
    corners = np.array([[-1, 1], [1, 1], [-1, -1], [1, -1]]) * [half_length, 1]
    X = np.vstack([corners + [0, spacing / 2], corners - [0, spacing / 2]])
    y = np.repeat(["ω₁", "ω₂"], 4)
    analysis = canonical(X, y)
    # The view keeps its shape, and grows until the rows fit both across and up.
    unit = np.max(abs(X) / [10, 4])
    xlim, ylim = (-12 * unit, 12 * unit), (-5 * unit, 5 * unit)

    def draw(degrees: int) -> Figure:
        a = np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
        fig, (top, bottom) = plots.figure(2, 1, height=3.8, height_ratios=[3.4, 1])
        top.set(xlim=xlim, ylim=ylim)
        top.axline((0, 0), tuple(a), color=plots.GREY, linewidth=1)
        for row in X:
            top.plot(*np.c_[row, row @ a * a], ":", color=plots.GREY, linewidth=0.8)
        plots.points(X, y, top)
        plots.arrow(top, (0, 0), 3.5 * unit * a, "$a$", (3, 4))
        top.set_title(f"R = {analysis.ratio(a):.3f}", loc="right")
        plots.strip(X @ a, y, bottom)
        bottom.set(xlim=xlim, xlabel=r"score, $a^\top x$")
        return fig

    degrees = [0, 15, 30, 45, 60, 70, 80, 85, 88, 90, 92, 95, 100, 110, 120, 135, 150, 165, 180]
    return plots.slider(draw, degrees, "angle of a, in degrees")


def whitening(
    *,
    means: ArrayLike = ((-3, -4), (0, 2), (3, 2)),
    steps: ArrayLike = ((1, 1), (-1, -1), (0, 1), (0, -1)),
) -> Slider:
    """Two canonical directions come to a right angle only when W is round.

    Each of the three classes has a row at each of the `steps` from its mean.
    """
    X = np.vstack([mean + np.asarray(steps) for mean in np.asarray(means)])
    y = np.repeat(["ω₁", "ω₂", "ω₃"], np.shape(steps)[0])
    W, A = scatter(X, y).within, canonical(X, y).directions
    W = W / np.sqrt(np.linalg.det(W))  # determinant 1, so that areas are kept
    percents = range(0, 101, 10)
    maps = {percent: fractional_matrix_power(W, -percent / 200).real for percent in percents}

    # One view holds the rows of every frame, and the arrows whichever way they point.
    rows = np.vstack([X @ whiten for whiten in maps.values()])
    length = np.ptp(rows, axis=0).max() / 2.5
    origins = np.array([X.mean(axis=0) @ whiten for whiten in maps.values()])
    shown = np.vstack([rows, origins - length, origins + length])
    middle = (shown.min(axis=0) + shown.max(axis=0)) / 2
    shape = np.array([4, 3])
    reach = 0.6 * np.max(np.ptp(shown, axis=0) / shape) * shape
    xlim, ylim = zip(middle - reach, middle + reach, strict=True)

    def draw(percent: int) -> Figure:
        Z = X @ maps[percent]
        s = scatter(Z, y)
        # Carrying the directions along with the rows keeps their signs from frame to frame.
        a1, a2 = (a / np.linalg.norm(a) for a in np.linalg.solve(maps[percent], A).T)
        fig, ax = plots.figure(height=4.2)
        ax.set(xlim=xlim, ylim=ylim)
        plots.points(Z, y, ax)
        for i, mean in enumerate(s.means):
            plots.ellipse(ax, mean, 2 * s.within / len(Z), color=plots.colour(i))
        for a, name in [(a1, "$a_1$"), (a2, "$a_2$")]:
            plots.arrow(ax, Z.mean(axis=0), length * a, name, tuple(np.round(4 * a)))
        ax.set_title(f"{np.degrees(np.arccos(a1 @ a2)):.0f}° apart", loc="right")
        return fig

    return plots.slider(draw, percents, "whitening, per cent")
