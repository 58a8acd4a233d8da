"""Every chapter invites a change to its example, and follows it."""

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
