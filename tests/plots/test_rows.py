"""Points and strips show the rows, in the look that the caller asks for."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import same_color, to_hex
from numpy.testing import assert_allclose

import discnotes as dn
from discnotes import plots
from tests.plots.looking import FIGURES, drawn
from tests.textbook import random_sample


def test_points_are_the_rows_of_each_class():
    X, y = random_sample(0, d=2)
    ax = drawn(plots.points(pd.DataFrame(X, columns=["mass", "length"]), y))
    for i in range(3):
        assert_allclose(ax.collections[i].get_offsets(), X[y == i])
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("mass", "length")


@pytest.fixture(params=[(plots.strip, 1), (plots.points, 2)], ids=["strip", "points"])
def scattered(request):
    """Draw five rows of classes a, b, a, b and b, and return the two clouds."""
    draw, d = request.param
    X = pd.DataFrame(np.arange(5.0 * d).reshape(5, d))
    return lambda **options: drawn(draw(X, list("ababb"), **options)).collections


@pytest.mark.parametrize("name", ["c", "color", "facecolor", "facecolors", "fc"])
def test_one_colour_for_all(scattered, name):
    assert all(same_color(c.get_facecolor()[0][:3], "k") for c in scattered(**{name: "k"}))


@pytest.mark.parametrize("name", ["lw", "linewidth", "linewidths"])
def test_edges(scattered, name):
    for cloud in scattered(edgecolors="r", **{name: 2}):
        assert cloud.get_linewidth()[0] == 2 and same_color(cloud.get_edgecolor()[0][:3], "r")


@pytest.mark.parametrize("options", [{"marker": "x"}, {"facecolors": "none"}])
def test_a_marker_that_is_all_edge_can_be_seen(scattered, options):
    for i, cloud in enumerate(scattered(**options)):
        assert cloud.get_linewidth()[0] > 0
        assert same_color(cloud.get_edgecolor()[0][:3], plots.colour(i))


@pytest.mark.parametrize(
    "color", [["r", "g"], {"b": "g", "a": "r"}, pd.Series({"b": "g", "a": "r"}), list("rgrgg")]
)
def test_colours_by_class_or_by_row(scattered, color):
    assert [to_hex(c.get_facecolor()[-1]) for c in scattered(color=color)] == ["#ff0000", "#008000"]


def test_numbers_by_row_follow_their_rows(scattered):
    a, b = scattered(s=[1, 2, 3, 4, 5], c=np.arange(5.0), cmap="gray")
    assert (a.get_sizes().tolist(), b.get_sizes().tolist()) == ([1, 3], [2, 4, 5])
    assert_allclose(a.get_facecolor()[:, 0], [0, 0.5], atol=0.01)
    assert_allclose(b.get_facecolor()[:, 0], [0.25, 0.75, 1], atol=0.01)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"s": [1, 2, 3]}, "3 values, for 5 rows in 2 classes"),
        ({"s": pd.Series(range(5), range(4, -1, -1))}, "different orders"),
        ({"color": {"a": "r"}}, "no entry for the classes 'b'"),
        ({"ax": "left"}, "one Matplotlib axes"),
    ],
)
def test_options_that_fit_no_rows_are_refused(scattered, options, message):
    with pytest.raises(ValueError, match=message):
        scattered(**options)
    assert not plt.get_fignums()


@pytest.mark.parametrize("figure", ["strip", "points"])
def test_one_row_of_one_class(figure):
    d, draw = FIGURES[figure]
    (cloud,) = drawn(draw([[3] * d], ["only"])).collections
    assert cloud.get_offsets()[0, 0] == 3


@pytest.mark.parametrize("figure", ["strip", "points"])
def test_a_dataset_brings_its_names(figure):
    d, draw = FIGURES[figure]
    X, y = random_sample(0, d)
    _, ax = plots.figure()
    draw(dn.datasets.Dataset(X, y, ("mass", "length")[:d], ""), ax)
    assert ax.get_xlabel() == "mass"
    assert_allclose(ax.collections[1].get_offsets()[:, 0], X[y == 1, 0])


def test_a_strip_takes_a_column_and_no_more():
    ax = drawn(plots.strip(pd.Series([1, 2, 3], name="mass"), list("bab")))
    assert ax.get_xlabel() == "mass"
    assert ax.collections[1].get_offsets().tolist() == [[1, 1], [3, 1]]
    with pytest.raises(ValueError, match="there are 2"):
        plots.strip(np.ones((3, 2)), list("ababab")[:3])


def test_points_take_limits_and_the_keywords_of_plot():
    ax = drawn(plots.points(np.eye(2), ["a", "b"], xlim=np.array([-2, 3]), ms=4, mec="r", mew=2))
    cloud = ax.collections[0]
    assert (ax.get_xlim(), cloud.get_sizes()[0], cloud.get_linewidth()[0]) == ((-2, 3), 16, 2)
    assert same_color(cloud.get_edgecolor()[0][:3], "r")


def test_a_number_for_each_class_colours_all_its_rows():
    X, y = random_sample(0, d=2)
    clouds = drawn(plots.points(X, y, c=[1, 5, 3])).collections[:3]
    assert [set(cloud.get_array().tolist()) for cloud in clouds] == [{1}, {5}, {3}]
    assert {cloud.get_clim() for cloud in clouds} == {(1, 5)}
