"""Figures take Matplotlib's options, and can be read in its other styles."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import same_color, to_rgb
from matplotlib.text import Text

import discnotes as dn
from discnotes import plots
from tests.plots.looking import FIGURES, borders, clouds, crowd, drawn


def brightness(colour):
    return np.mean(to_rgb(colour))


def test_figure_takes_the_options_of_subplots():
    fig, axes = plots.figure(nrows=2, ncols=3, dpi=50, facecolor="ivory", tight_layout=True)
    assert (axes.shape, fig.dpi) == ((2, 3), 50) and same_color(fig.get_facecolor(), "ivory")
    assert plots.figure(subplot_kw={"projection": "polar"})[1].name == "polar"


@pytest.mark.parametrize("style", ["dark_background", "ggplot"])
@pytest.mark.parametrize("figure", FIGURES)
def test_words_and_lines_stand_out_from_the_paper(figure, style):
    d, draw = FIGURES[figure]
    with plt.style.context(style):
        fig = draw(*crowd(11, d))
        ax = drawn(fig)
    paper = brightness(ax.get_facecolor())
    assert abs(brightness(fig.get_facecolor()) - paper) < 0.2
    for text in fig.findobj(lambda artist: isinstance(artist, Text) and artist.get_text()):
        assert abs(brightness(text.get_color()) - paper) > 0.5
    inks = [line.get_color() for line in ax.lines] + [c.get_edgecolor()[0] for c in borders(ax)]
    inks += [cloud.get_facecolor()[0] for cloud in clouds(ax).values()]
    assert min(abs(brightness(ink) - paper) for ink in inks) > 0.2


def test_ink_suits_the_axes_and_not_just_the_style():
    with plt.style.context("dark_background"):
        _, ax = plt.subplots()
    plots.regions(dn.GaussianClassifier([[0, 0], [2, 0]], 1.0), ax)
    plots.mark(ax, (0, 0), "here")
    assert brightness(borders(ax)[0].get_edgecolor()[0]) > 0.8
    assert all(brightness(t.get_color()) > 0.8 for t in [*ax.texts, *ax.get_legend().get_texts()])
