"""Labels are read as labels, and figures on one axes agree about them."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.colors import to_hex
from numpy.testing import assert_allclose
from scipy.stats import norm

import discnotes as dn
from discnotes import plots
from tests.plots.looking import FIGURES, ODD, clouds, drawn, entries, outlines, shades, words
from tests.textbook import random_sample


@pytest.mark.parametrize("figure", FIGURES)
def test_labels_stay_text(figure):
    d, draw = FIGURES[figure]
    X, y = random_sample(1, d)
    names = ["_$a^$", "<i>$ per $"][:d]
    assert {*names, *ODD} <= words(draw(pd.DataFrame(X, columns=names), np.array(ODD)[y]))


def colour_of(cloud):
    return to_hex(cloud.get_facecolor()[0]).upper()


@pytest.mark.parametrize("present", [[0, 1], [0], [1]])
@pytest.mark.parametrize("points_first", [False, True])
def test_points_have_the_colour_and_marker_of_their_region(points_first, present):
    classes, means = np.array(["well", "ill"]), np.array([[0, 0], [3, 0]])
    _, ax = plots.figure()
    steps = [
        lambda: plots.regions(dn.GaussianClassifier(means, 1.0, classes=classes), ax),
        lambda: plots.points(means[present], classes[present], ax),
    ]
    for step in steps[:: -1 if points_first else 1]:
        step()
    assert shades(ax, means[0]) != shades(ax, means[1])
    assert sorted(entries(ax)) == ["ill", "well"]
    for i in present:
        cloud = clouds(ax)[classes[i]]
        mean = next(line for line in ax.lines if line.get_label() == classes[i])
        assert shades(ax, means[i]) == [colour_of(cloud)] == [mean.get_color()]
        same_shape = ax.scatter([], [], marker=mean.get_marker()).get_paths()[0]
        assert_allclose(cloud.get_paths()[0].vertices, same_shape.vertices)


@pytest.mark.parametrize(
    ("classes", "y", "places"),
    [
        (None, [1, 2], [1, 2]),
        (None, [1, 2, 3], [0, 1, 2]),
        (None, ["a", "b", "c"], [0, 1, 2]),
        ([1, 2, 3], ["grape 1", "grape 2", "grape 3"], [0, 1, 2]),
        ([2, 9, 10], ["10", "2", "9"], [2, 0, 1]),
        (None, ["b", "c"], [3, 4]),
        (["a", "b", "c"], ["b", "c", "d"], [1, 2, 3]),
    ],
)
def test_which_rows_belong_to_a_models_classes(classes, y, places):
    ax = drawn(plots.regions(dn.GaussianClassifier(np.eye(3, 2), 1.0, classes=classes)))
    plots.points(np.eye(len(y), 2), y, ax)
    assert [colour_of(c) for c in clouds(ax).values()] == [plots.colour(i) for i in places]


def test_a_cleared_axes_starts_afresh():
    ax = drawn(plots.points(pd.DataFrame(np.eye(2), columns=["p", "q"]), ["a", "b"]))
    ax.clear()
    plots.points(pd.DataFrame(np.eye(2), columns=["r", "s"]), ["b", "c"], ax)
    assert (colour_of(clouds(ax)["b"]), ax.get_xlabel()) == (plots.colour(0), "r")


def test_lanes_are_shared_by_label():
    _, (left, right) = plots.figure(1, 2, sharey=True)
    plots.strip([1, 2], ["b", "c"], left)
    plots.strip([3, 4], ["a", "b"], right)
    assert [text.get_text() for text in left.get_yticklabels()] == ["b", "c", "a"]
    assert [c.get_offsets()[0].tolist() for c in right.collections] == [[3, 2], [4, 0]]


@pytest.mark.parametrize("figure", FIGURES)
def test_a_categorical_keeps_its_order(figure):
    (d, draw), order = FIGURES[figure], ["low", "mid", "high"]
    X, codes = random_sample(0, d)
    ax = drawn(draw(X, pd.Series(pd.Categorical.from_codes(codes, order, ordered=True))))
    listed = entries(ax) if ax.get_legend() else [t.get_text() for t in ax.get_yticklabels()]
    assert listed[:3] == order


def test_rows_and_labels_in_different_orders_are_refused():
    X, y = random_sample(0, 2)
    c, shuffled, y = dn.canonical(X, y), pd.DataFrame(X)[::-1], pd.Series(y)
    for draw in (
        plots.points,
        lambda X, y: plots.strip(X[0], y),
        lambda X, y: plots.canonical(c, X, y),
    ):
        with pytest.raises(ValueError, match="index"):
            draw(shuffled, y)


@pytest.mark.parametrize("points_first", [False, True])
def test_columns_go_to_the_axes_that_bear_their_names(points_first):
    model = dn.GaussianClassifier([[0, 9], [3, 9]], np.diag([1, 4]), feature_names=["p", "q"])
    frame = pd.DataFrame({"q": [9, 9], "p": [0, 3]})
    _, ax = plots.figure()
    steps = [lambda: plots.regions(model, ax), lambda: plots.points(frame, [0, 1], ax)]
    for step in steps[:: -1 if points_first else 1]:
        step()
    names = [ax.get_xlabel(), ax.get_ylabel()]
    assert names == (["q", "p"] if points_first else ["p", "q"])
    for i, row in enumerate(frame[names].to_numpy()):
        assert_allclose(clouds(ax)[str(i)].get_offsets(), [row])
        assert shades(ax, row) == [plots.colour(i)]
    assert_allclose(np.ptp(outlines(ax)[0], axis=0), [{"p": 2, "q": 4}[name] for name in names])
    with pytest.raises(ValueError, match="These axes show"):
        plots.points(frame.rename(columns={"q": "r"}), [0, 1], ax)


@pytest.mark.parametrize(
    ("names", "expected"),
    [(("mass", "age"), [2, 1]), (("Mass, kg", "Age, days"), [2, 1]), (("old", "heavy"), [1, 2])],
)
def test_the_callers_own_names_are_read(names, expected):
    _, ax = plots.figure()
    ax.set(xlabel=names[0], ylabel=names[1])
    plots.points(pd.DataFrame({"age": [1], "mass": [2]}), ["a"], ax)
    assert ax.collections[0].get_offsets().tolist() == [expected]
    assert (ax.get_xlabel(), ax.get_ylabel()) == names


@pytest.mark.parametrize("figure", FIGURES)
def test_an_axis_keeps_its_name_and_its_limits(figure):
    d, draw = FIGURES[figure]
    _, ax = plots.figure()
    ax.set(xlabel="$x$", ylabel="mine", xlim=(-20, 30))
    draw(*random_sample(0, d), ax)
    assert (ax.get_xlabel().split("\n")[0], ax.get_ylabel()) == ("$x$", "mine")
    assert ax.get_xlim() == (-20, 30)


def test_only_limits_of_our_own_choosing_widen_for_an_outlier():
    ax = drawn(plots.regions(dn.GaussianClassifier([[0, 0], [2, 0]], 1.0), ylim=(-1, 1)))
    plots.points([[5.8, 0], [0, 5]], [1, 0], ax)
    assert ax.get_xlim()[1] > 5.8 and ax.get_ylim() == (-1, 1)
    assert shades(ax, (5.8, 0)) == [plots.colour(1)]


def test_a_shared_height_holds_the_taller_density():
    _, axes = plots.figure(1, 2, sharey=True)
    for ax, variance in zip(axes, [1, 0.01], strict=True):
        plots.densities(dn.GaussianClassifier([[0], [2]], variance), ax)
    assert axes[0].get_ylim()[1] > 0.5 * norm(0, 0.1).pdf(0)


def test_a_features_name_replaces_a_stand_in():
    ax = drawn(plots.points(np.eye(2), [0, 1]))
    plots.points(pd.DataFrame(np.eye(2), columns=["p", "q"]), [0, 1], ax)
    plots.points(np.eye(2), [0, 1], ax)
    assert (ax.get_xlabel(), ax.get_ylabel()) == ("p", "q")
