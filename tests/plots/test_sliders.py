"""A slider's frames are named so that a reader can tell them apart."""

import re
from html import unescape
from itertools import count

import matplotlib.pyplot as plt
import numpy as np
import pytest

from discnotes import plots
from tests.plots.looking import (
    ODD,
)


def titled(value):
    fig, ax = plots.figure(height=1)
    ax.set_title(plots.plain(f'"{value}"'))
    return fig


def test_a_slider_opens_at_the_nearest_value_and_leaves_no_figure_open():
    slider = plots.slider(titled, [0.1, 0.5, 0.9], "prior", start=0.6)
    assert slider.readings == ("0.1", "0.5", "0.9") and len(set(slider.frames)) == 3
    assert re.findall(r"100%;display:(\w+)", slider._repr_html_()) == ["none", "block", "none"]
    assert slider._repr_png_().startswith(b"\x89PNG")
    assert not plt.get_fignums()


def test_a_slider_keeps_labels_as_text():
    html = plots.slider(titled, ODD, "<i>price</i>")._repr_html_()
    assert set(re.findall(r"<(\w+)", html)) == {"div", "img", "label", "output", "input"}
    assert [unescape(text) for text in re.findall('data-reading="(.*?)"', html)] == ODD
    assert "mathjax_ignore" in html


@pytest.mark.parametrize(
    ("draw", "values", "message"),
    [(titled, [1], "got 1"), (titled, range(500), "got 500"), (str, [1, 2], "must return")],
)
def test_a_bad_slider_is_refused(draw, values, message):
    with pytest.raises(ValueError, match=message):
        plots.slider(draw, values, "t")


@pytest.mark.parametrize(
    ("values", "readings"),
    [
        ([1000.1, 1000.2], ("1000.1", "1000.2")),
        (np.float32([1000.1, 1000.2]), ("1000.1", "1000.2")),
        ([1000.5, 25000.0], ("1000.5", "25000")),
        ([1 / 3, 1 / 3 + 1e-9], ("0.333333333", "0.333333334")),
        ([-0.1, 0.1 + 0.2 - 0.3, 2 / 3], ("-0.1", "0", "0.6667")),
        ([1e-20, 1.0], ("1e-20", "1")),
    ],
)
def test_readings_have_the_digits_they_need(values, readings):
    assert plots.slider(titled, values, "t").readings == readings


@pytest.mark.parametrize(
    ("label", "shown"),
    [
        (r"spread $\sigma$", "spread σ"),
        (r"$\sigma_1^2$ and $x$", "σ₁² and x"),
        (r"$\ln P(\omega_{2})$", "ln P(ω₂)"),
        (r"$\frac{a+b}{2}$, $\sqrt{\lambda}$", "(a+b)/2, √λ"),
        (r"$\Sigma^{-1}$ of $\mathbf{w}_B$", "Σ⁻¹ of w_B"),
        (r"$\alpha$ from $-1$ to $n - K$", "α from -1 to n - K"),
        ("$5 to $9", "$5 to $9"),
        ("$5-$9", "$5-$9"),
        ("cost ($) per_unit ($)", "cost ($) per_unit ($)"),
        ("$x^$ <b>", "$x^$ <b>"),
        (plots.plain("$a$"), "$a$"),
    ],
)
def test_maths_in_a_label_is_written_out_and_money_is_not(label, shown):
    assert f">{shown} = <output>" in unescape(plots.slider(titled, [1, 2], label)._repr_html_())


def test_an_endless_slider_or_a_strange_start_is_refused():
    with pytest.raises(ValueError, match="from 2 to 101"):
        plots.slider(titled, count(), "t")
    with pytest.raises(ValueError, match="start must be one of the values"):
        plots.slider(titled, ["a", "b"], "t", start=1)
