"""Every chapter invites a change to its example, and follows it."""

from math import exp, log, sqrt
from statistics import NormalDist

import numpy as np
import pytest

from discnotes import plots
from discnotes.plots.sliders import slider
from tests.book.notebooks import CHAPTERS, cells, each, of_type, tagged
from tests.book.parameters import parameters, read, run

# Chapter 13's parameter is its table, which test_analysis.py changes.
NUMERICAL = [path for path in CHAPTERS if not path.name.startswith("13")]


@pytest.fixture(autouse=True)
def short_sliders(monkeypatch):
    def first_middle_and_last(draw, values, label, start=None):
        values = list(values)
        return slider(draw, [values[0], values[len(values) // 2], values[-1]], label, start)

    monkeypatch.setattr(plots, "slider", first_middle_and_last)


@each(CHAPTERS)
def test_one_visible_cell_of_parameters_is_followed_by_an_invitation(path):
    (cell,) = tagged("parameters", cells(path))
    assert cell.cell_type == "code"
    assert cell.metadata.tags == ["parameters"]
    assert not cell.metadata.get("jupyter", {}).get("source_hidden")
    later = of_type("markdown", cells(path)[cells(path).index(cell) :])
    (box,) = (cell.source for cell in later if cell.source.startswith("> **Try it.**"))
    assert "Run All" in box


@each(NUMERICAL)
def test_each_parameter_has_room_to_move(path):
    assert parameters(path)
    for name, given in parameters(path).items():
        assert np.all((given.low <= given.value) & (given.value <= given.high)), name
        assert given.has_room(1) and given.has_room(-1), name
        assert given.moved(-1) != given.value.tolist() != given.moved(1), name


@each(NUMERICAL)
def test_a_chapter_follows_its_parameters_up_and_down(path):
    up, down = (
        run(path, {name: given.moved(direction) for name, given in parameters(path).items()})
        for direction in (1, -1)
    )
    assert up != down


def shown(chapter, **values):
    return " ".join(run(CHAPTERS[chapter - 1], values).split())


def test_chapter_1_with_the_work_shared_equally():
    new, old = NormalDist(0, 1).pdf(1.5) / 2, NormalDist(3, 2).pdf(1.5) / 2
    assert f"old 0.500 {old:.3f} {old / (new + old):.3f}" in shown(1, odds=1.0)


def test_chapter_2_with_more_faults():
    assert "both put the boundary at 1.424," in shown(2, prior=0.7)  # 1 + ln(7/3) / 2


def test_chapter_2_with_plainer_faults():
    cut = 3 / 2 + log(9) / 3
    rejected, passed = NormalDist().cdf(-cut), NormalDist(3).cdf(cut)
    assert f"Bayes rule {rejected:.4f} {passed:.4f} 0.0337" in shown(2, gap=3.0)


def test_chapter_3_on_another_bench():
    # Taking x₂ / sway from x₁ removes the jolt, and leaves the first gauge's own noise.
    steadied = 2 - 2 / 1.6
    lead = (steadied**2 - (steadied - 3) ** 2) / (2 * 0.5)
    distance = 2**2 / (1.6**2 * 2.5) + steadied**2 / 0.5
    text = shown(3, gap=3.0, jolt=2.5, sway=1.6, noise=0.5)
    assert f"ω₂ 8.000 {distance:.3f} {1 / (1 + exp(lead)):.3f}" in text


def test_chapter_4_with_a_steadier_lathe():
    # The lathes tie where 5x² + 24x - 36 + 18 ln(4/3) = 0.
    half_width = sqrt(24**2 + 20 * (36 - 18 * log(4 / 3))) / 10
    assert f"tie at {-2.4 - half_width:.3f} and {-2.4 + half_width:.3f}." in shown(4, spread=1.5)


def test_chapter_5_with_a_poorer_gauge_and_cheaper_faults():
    cut = 1 / 2 + log(9)
    error = 0.9 * NormalDist().cdf(-cut) + 0.1 * NormalDist(1).cdf(cut)
    text = shown(5, gap=1.0, cost=9.0)
    assert f"The best cut, {cut:.3f}, has error {error:.4f}." in text
    assert f"Moving the cut from {cut:.2f} to 0.50" in text


@pytest.mark.parametrize(
    ("line", "down", "up", "room"),
    [
        ("gap = 2.0  # between the means, from 1 to 4", 1.7, 2.3, True),
        ("gap = 2.0  # between the means, from 1 to 2.1", 1.7, 2.1, False),
        ("prior = 0.9  # of a sound part, from 0.05 to 0.98", 0.765, 0.98, True),
        ("rows = [5, 8]  # in each class, from 3 to 50", [4, 7], [6, 9], True),
    ],
)
def test_the_moves_themselves(line, down, up, room):
    (given,) = read(line).values()
    assert (given.moved(-1), given.moved(1), given.has_room(1)) == (down, up, room)


@pytest.mark.parametrize(
    "line", ["p = 1 / 3  # a prior, from 0 to 1", "p, q = 1, 2  # both, from 0 to 3", "p = 0.5"]
)
def test_other_forms_are_refused(line):
    with pytest.raises(AssertionError, match="not plain numbers|no comment"):
        read(line)
