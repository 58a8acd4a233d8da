"""A figure names every class or says that it does not, however many there are."""

import re
import tracemalloc
from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pytest

import discnotes as dn
from discnotes import plots
from tests.plots.looking import (
    FIGURES,
    crowd,
    drawn,
    entries,
    words,
)


def assert_inside(artist, fig):
    assert all(fig.bbox.padded(1).contains(*c) for c in artist.get_window_extent().corners())


def test_bars_and_error_bars_are_listed():
    _, ax = plots.figure()
    ax.plot([0, 1], label="line")
    ax.bar([0, 1], [1, 2], label="bars")
    ax.bar([2], [1])
    ax.errorbar([0], [1], 0.1, label="errors")
    ax.hist([1, 2], label="counts")
    plots.legend(ax)
    assert sorted(entries(ax)) == ["bars", "counts", "errors", "line"]


def test_matplotlibs_options():
    fig, ax = plots.figure()
    first, second = ax.plot(np.eye(2))
    plots.legend(ax, handles=[second], labels=["b"], loc="upper right", frameon=True, ncol=1)
    key = drawn(fig).get_legend()
    assert entries(ax) == ["b"] and key.legend_handles[0].get_color() == second.get_color()
    assert key.get_frame_on() and ax.bbox.contains(*key.get_window_extent().p0)


def test_a_label_tells_two_samples_apart_and_a_title_stays_clear():
    fig, ax = plots.figure()
    ax.set_title("A title that is long enough to be in the way")
    for label in ("training", "test"):
        plots.points(np.eye(2), ["a", "b"], ax, label=label)
    assert entries(drawn(fig)) == ["training: a", "training: b", "test: a", "test: b"]
    assert not ax.get_legend().get_window_extent().overlaps(ax.title.get_window_extent())


@pytest.mark.parametrize("figure", ["points", "regions", "densities"])
def test_a_new_figure_lists_forty_classes(figure):
    d, draw = FIGURES[figure]
    fig = draw(*crowd(40, d, "A species, number {}"))
    ax = drawn(fig)
    assert len(entries(ax)) == 40 and ax.bbox.height > 1.5 * fig.dpi
    assert_inside(ax.get_legend(), fig)


@pytest.mark.parametrize("new", [plots.figure, plt.subplots])
@pytest.mark.parametrize(
    ("K", "name"), [(40, "{}"), (40, "W" * 20 + "{}"), (100, "{}"), (3, "word " * 25 + "{}")]
)
def test_the_callers_figure_holds_the_legend_which_counts_what_it_leaves_out(new, K, name):
    fig, ax = new()
    plots.points(*crowd(K, 2, name), ax)
    key, shown = drawn(fig).get_legend(), len(entries(ax))
    assert_inside(key, fig)
    note = "" if shown == K else f"Only the first {shown} of {K} are listed"
    assert key.get_title().get_text() == note


@pytest.mark.parametrize("figure", ["strip", "one variate", "two variates"])
def test_a_hundred_classes_are_not_all_named(figure):
    d, draw = FIGURES[figure]
    fig = draw(*crowd(100, d))
    assert re.search(r"[Oo]nly .*\d+ of 10[01]", " ".join(words(fig)))
    boxes = [text.get_window_extent().padded(-2) for text in fig.axes[0].get_yticklabels()]
    assert not any(a.overlaps(b) for a, b in combinations(boxes, 2))


def test_three_hundred_regions_take_little_memory():
    model = dn.fit(*crowd(300, 2))
    tracemalloc.start()
    ax = plots.regions(model, radii=[]).axes[0]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(ax.lines) == 300
    assert peak < 8 * 240 * 240 * 300 / 2  # half of what every score on the grid would take


@pytest.mark.parametrize("figure", FIGURES)
def test_too_many_classes_are_refused_before_a_figure_is_opened(figure):
    d, draw = FIGURES[figure]
    with pytest.raises(ValueError, match="at most 500 classes, but there are 501"):
        draw(*crowd(501, d))
    assert not plt.get_fignums()
