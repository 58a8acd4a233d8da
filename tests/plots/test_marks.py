"""Marks, arrows and ellipses take Matplotlib's keywords, and read labels."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import same_color
from numpy.testing import assert_allclose

from discnotes import plots
from tests.plots.looking import entries, mahalanobis_squared, outlines


@pytest.fixture
def ax():
    axes = plots.figure()[1]
    axes.set(xlabel="p", ylabel="q")
    return axes


@pytest.mark.parametrize("covariance", [[[2, -1], [-1, 1]], [[1e-18, 0.9], [0.9, 1e18]], 4])
def test_an_ellipse_is_at_one_distance(ax, covariance):
    plots.ellipse(ax, [0, 0], covariance, 2, c="r", lw=3)
    Sigma = np.array(covariance) if np.ndim(covariance) else covariance * np.eye(2)
    spreads = np.sqrt(Sigma.diagonal())
    R = Sigma / np.outer(spreads, spreads)
    assert_allclose(mahalanobis_squared(outlines(ax)[0] / spreads, 0, R), 4)
    assert (ax.lines[0].get_color(), ax.lines[0].get_linewidth()) == ("r", 3)


def test_an_ellipse_can_be_filled(ax):
    plots.ellipse(ax, [0, 0], 1, facecolor="y", edgecolor="g")
    assert same_color(ax.patches[0].get_facecolor(), "y") and ax.lines[0].get_color() == "g"


@pytest.mark.parametrize("mean_order", ["pq", "qp"])
@pytest.mark.parametrize(("rows", "columns"), [("pq", "pq"), ("qp", "qp"), ("pq", "qp")])
def test_an_ellipse_is_read_by_its_labels(ax, mean_order, rows, columns):
    mean = pd.Series({"p": 1, "q": 7})[list(mean_order)]
    Sigma = pd.DataFrame([[9, 1], [1, 1]], list("pq"), list("pq"))
    plots.ellipse(ax, mean, Sigma.loc[list(rows), list(columns)])
    assert_allclose(mahalanobis_squared(outlines(ax)[0], [1, 7], Sigma), 1)


@pytest.mark.parametrize(
    ("mean", "covariance", "message"),
    [
        ([0, 0, 0], np.eye(2), "two coordinates"),
        ([0, np.nan], np.eye(2), "finite"),
        ([0, 0], np.eye(3), "2 × 2"),
        ([0, 0], [[1, 2], [2, 1]], "negative variance"),
        ([0, 0], [[1, 0.5], [0, 1]], "symmetric"),
        (pd.Series({"p": 0, "r": 0}), pd.DataFrame(np.eye(2), ["p", "q"], ["p", "q"]), "'r'"),
        (pd.Series({"q": 0, "p": 0}), np.diag([1, 4]), "order"),
        ([0, 1], pd.DataFrame(np.eye(2), ["q", "p"], ["q", "p"]), "order"),
    ],
)
def test_a_bad_ellipse_is_refused(ax, mean, covariance, message):
    with pytest.raises(ValueError, match=message):
        plots.ellipse(ax, mean, covariance)


def test_a_mark_shares_its_options_between_the_point_and_its_name(ax):
    plots.mark(ax, pd.Series({"q": 2, "p": 1}), "here", c="r", ms=9, fontsize=15, ha="right")
    (dot,), (name,) = ax.lines, ax.texts
    assert dot.get_xydata().tolist() == [[1, 2]] and dot.get_markersize() == 9
    assert (name.get_color(), name.get_fontsize(), name.get_ha()) == ("r", 15, "right")


def test_an_arrow_adds_its_step_by_label(ax):
    start, step = pd.Series({"p": 1, "q": 2}), pd.Series({"q": 10, "p": 20})
    plots.arrow(ax, start, step, "w", c="r", lw=4, ls="--", fontsize=15, label="step")
    shaft, name = ax.texts
    assert (shaft.xyann, shaft.xy, name.get_fontsize()) == ((1, 2), (21, 12), 15)
    assert shaft.arrow_patch.get_linewidth() == 4
    assert same_color(shaft.arrow_patch.get_edgecolor(), "r")
    plots.legend(ax)
    assert entries(ax) == ["step"]


def test_a_bare_step_from_a_turned_start_is_refused(ax):
    with pytest.raises(ValueError, match="order of the axes"):
        plots.arrow(ax, pd.Series({"q": 2, "p": 1}), [1, 0])
