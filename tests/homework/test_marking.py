"""A week's homework, with all that can go wrong between setting and marking."""

import csv
import re
import shutil
from math import log
from pathlib import Path

import pytest

from discnotes.homework import book
from discnotes.homework.paper import MEDIA_TYPE
from tests.homework.course import (
    answer_cell,
    command,
    load,
    marked,
    rows,
    save,
    set_for,
    shown,
    work,
)

ROOT = Path(__file__).parents[2]
TRAY = Path("week1/handed-in")


def solved(name):
    """Work 2.1 from the words in the student's own notebook."""
    words = load(f"week1/{name}.ipynb")["cells"][2]["source"]
    gap, variance, P = map(
        float, re.search(r"\((\d), 0\)\$,.*= (\S+)\$.*= (\S+)\$", words).groups()
    )
    return {"2.1": str(gap / 2 + variance / gap * log(P / (1 - P))), "1.3": "[1, 1, 5]"}


def hand_in(name, to=None, **changes):
    return work(f"week1/{name}.ipynb", solved(name) | changes, TRAY / (to or f"{name}.ipynb"))


def feedback(name):
    return Path(f"week1/feedback/{name}.txt").read_text(encoding="utf-8-sig")


def edit_gradebook(changes, **style):
    table = [row | changes.get(row["name"], {}) for row in rows()]
    headings = list(dict.fromkeys(name for row in table for name in row))
    with open("marks.csv", "w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, headings, **style)
        writer.writeheader()
        writer.writerows(table)


@pytest.fixture
def week():
    set_for(["ash", "birch", "cedar"], "2.1", "1.3", "3.4")
    assert solved("ash") != solved("birch")
    hand_in("cedar")


@pytest.mark.usefixtures("week")
class TestAWeek:
    def test_right_wrong_and_missing(self):
        hand_in("ash", **{"1.3": "[1, 2, 5]"})
        marks = marked()
        assert [(row["status"], row["total"]) for row in marks.values()] == [
            ("marked", "1"),
            ("missing", ""),
            ("marked", "2"),
        ]
        assert marks["ash"]["exercise 3.4"] == ""
        assert "1.3: not right. The second entry, 2, is too high" in feedback("ash")

    def test_the_seed_that_was_set_counts(self):
        notebook = load("week1/ash.ipynb")
        notebook["cells"][1]["source"] += "\nseed = 'birch'"
        save(notebook, TRAY / "ash.ipynb")
        assert shown(work(TRAY / "ash.ipynb", solved("birch")), "2.1").endswith("right.")
        row = marked()["ash"]
        assert row["exercise 2.1"] == "0" and "seed was changed" in row["notes"]

    def test_a_copy_under_ones_own_name_is_judged_by_ones_own_key(self):
        hand_in("birch", "ash.ipynb")
        marks = marked()
        assert marks["ash"]["exercise 2.1"] == "0" and "set for birch" in marks["ash"]["notes"]
        assert marks["birch"]["status"] == "missing"

    def test_no_code_is_run_and_no_verdict_is_trusted(self):
        notebook = hand_in("ash", **{"2.1": "99"})
        cell = answer_cell(notebook, "2.1")
        cell["source"] = code = "open('ran', 'w')"
        cell["outputs"][0]["data"][MEDIA_TYPE]["answer"] = {"value": code}
        cell["outputs"][1]["data"]["text/plain"] = "Exercise 2.1: right."
        save(notebook, TRAY / "ash.ipynb")
        assert marked()["ash"]["exercise 2.1"] == "0" and not Path("ran").exists()

    @pytest.mark.parametrize("label", [True, False])
    def test_renamed(self, label):
        notebook = hand_in("ash", "Untitled (3).ipynb.json")
        save(notebook if label else notebook | {"metadata": {}}, TRAY / "Untitled (3).ipynb.json")
        row = marked()["ash"]
        assert row["total"] == "2" and "renamed" in row["notes"]

    def test_of_duplicates_the_last_to_be_run_is_marked(self):
        hand_in("ash", "z.ipynb", **{"2.1": "99"})
        hand_in("ash", "ash (1).ipynb")
        shutil.copy("week1/ash.ipynb", TRAY)
        row = marked()["ash"]
        assert row["total"] == "2" and "z.ipynb" in row["notes"]

    def test_unrun_and_partly_run(self):
        shutil.copy("week1/ash.ipynb", TRAY)
        hand_in("birch", **{"1.3": "undefined"})
        marks = marked()
        assert (marks["ash"]["status"], marks["ash"]["total"]) == ("unrun", "")
        assert marks["birch"]["total"] == "1" and "NameError" in marks["birch"]["notes"]

    def test_edited_after_it_was_run(self):
        notebook = hand_in("ash", **{"1.3": "[9, 9, 9]"})
        cell = answer_cell(notebook, "1.3")
        cell["source"] = cell["source"].replace("9, 9, 9", "1, 1, 5")
        save(notebook, TRAY / "ash.ipynb")
        row = marked()["ash"]
        assert row["exercise 1.3"] == "0" and "edited after it was run" in row["notes"]

    def test_another_weeks_notebook(self):
        set_for(["ash"], "2.1", "1.3", "3.4", out="week0")
        work("week0/ash.ipynb", solved("ash"), TRAY / "ash.ipynb")
        assert (marked()["ash"]["status"], marked()["ash"]["total"]) == ("stale", "")

    @pytest.mark.parametrize(
        "content",
        [b"", b"\xff\x00PK", b"[]", b"{}", b'{"cells": [1]}', b'{"cells": [{"sou', b"[" * 10**5],
        ids=range(7),
    )
    def test_damaged(self, content):
        (TRAY / "Ash_late_123.ipynb").write_bytes(content)
        (TRAY / "=who.ipynb").write_bytes(content)
        statuses = [row["status"] for row in marked().values()]
        assert statuses == ["damaged", "missing", "marked", "unclaimed"]

    @pytest.mark.parametrize("bad", [None, 7, "\ud800", [[]], {"value": {"set": [{}]}}, {"a": 1}])
    def test_any_field_of_a_record_may_be_damaged(self, bad):
        notebook = hand_in("ash")
        record = answer_cell(notebook, "2.1")["outputs"][0]["data"][MEDIA_TYPE]
        for name, good in dict(record).items():
            record[name] = bad
            save(notebook, TRAY / "ash.ipynb")
            marks = marked()
            assert marks["cedar"]["total"] == "2"
            assert name != "answer" or "damaged" in marks["ash"]["notes"]
            record[name] = good

    def test_a_later_format_is_not_guessed_at(self):
        notebook = hand_in("ash")
        answer_cell(notebook, "2.1")["outputs"][0]["data"][MEDIA_TYPE]["format"] = 2
        save(notebook, TRAY / "ash.ipynb")
        assert "upgrade discnotes" in marked()["ash"]["notes"]

    def test_setting_again_overwrites_nothing(self):
        work("week1/ash.ipynb", solved("ash"))
        before = {path: path.read_bytes() for path in Path("week1").rglob("*.ipynb")}
        set_for(["dogwood", "Ash", "cedar"], "2.1", "1.3", "3.4")
        with pytest.raises(SystemExit, match="already holds"):
            set_for(["ash"], "6.1")
        assert [row["total"] for row in marked().values()] == ["2", "", "2", ""]
        Path("week1/homework.json").unlink()
        set_for(["ash", "birch", "cedar"], "2.1", "1.3", "3.4")
        assert all(path.read_bytes() == content for path, content in before.items())
        assert marked()["ash"]["total"] == "2"

    @pytest.mark.parametrize(("separator", "half"), [(",", "0.5"), (";", "0,5")])
    def test_marking_again_keeps_the_instructors_edits(self, separator, half):
        marked()
        cedar = {"exercise 3.4": half, "comment": "Neat,\nand short.", "group": "B"}
        edit_gradebook({"cedar": cedar, "ash": {"exercise 2.1": "0"}}, delimiter=separator)
        hand_in("ash")
        assert "would now get 1, but your 0 stands" in command(
            "mark", "week1", "--out", "marks.csv"
        )
        for _ in range(2):
            marks = marked()
            assert cedar.items() <= marks["cedar"].items() and marks["cedar"]["total"] == "2.5"
            assert (marks["ash"]["status"], marks["ash"]["total"]) == ("marked", "1")
        assert "Total: 2.5" in feedback("cedar") and "Neat" in feedback("cedar")
        assert len(list(Path().glob("marks.kept-*.csv"))) == 1

    def test_a_total_that_was_typed_stays(self):
        marked()
        edit_gradebook({"cedar": {"total": "1.5"}})
        assert marked()["cedar"]["total"] == marked()["cedar"]["total"] == "1.5"

    def test_a_mark_that_cannot_be_added_is_named(self):
        marked()
        edit_gradebook({"cedar": {"exercise 3.4": "1/2"}})
        assert "'1/2' for exercise 3.4 is not" in command("mark", "week1", "--out", "marks.csv")

    def test_two_gradebooks_of_one_name_are_kept_apart(self):
        marked()
        hand_in("ash")
        command("mark", "week1", "--out", "copy/marks.csv")
        assert (marked()["ash"]["status"], marked()["ash"]["total"]) == ("marked", "2")

    def test_a_gradebook_that_was_moved_keeps_its_edits(self):
        marked()
        edit_gradebook({"cedar": {"exercise 3.4": "1"}})
        shutil.move("marks.csv", "week1")
        command("mark", "week1", "--out", "week1/marks.csv")
        assert [row["total"] for row in rows("week1/marks.csv") if row["name"] == "cedar"] == ["3"]

    def test_any_other_file_in_the_way_is_kept(self):
        Path("marks.csv").write_text("last week")
        marked()
        Path("week1/feedback/cedar.txt").write_text("Well done.")
        marked()
        assert Path("marks.kept-1.csv").read_text() == "last week"
        assert Path("week1/feedback/cedar.kept-1.txt").read_text() == "Well done."


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["2.1", "2.99"], "no exercise 2.99"),
        (["A.1"], "--own"),
        (["1.3", "--book", "nowhere"], "--book"),
        (["2.1", "--column", "pupil"], "--column"),
    ],
)
def test_a_refusal_leaves_nothing(words, message):
    with pytest.raises(SystemExit, match=message):
        set_for(["ash"], *words)
    assert not Path("week1").exists()


def test_a_chapter_that_was_worked_in_still_gives_blank_questions():
    chapter = load(next(ROOT.glob("chapters/01-*.ipynb")))
    first, *_, last = (cell for cell in chapter["cells"] if "blank" in cell["metadata"])
    number = re.search(r'check.answer\("(.*?)"', "".join(last["source"]))[1]
    last["source"] = f'check.answer("{number}", 8675309)'
    last["metadata"] = first["metadata"]  # as if it had been pasted
    chapter["cells"].insert(1, {"cell_type": "code", "metadata": {}, "source": "np.linalg.solve?"})
    Path("mine").mkdir()
    save(chapter, "mine/01-mine.ipynb")
    question = book.find(number, Path("mine")).answer_cell
    assert question == f'answer = ...\ncheck.answer("{number}", answer)'


def test_with_no_hints_there_is_no_verdict():
    set_for(["ash"], "2.1", "1.3", "--no-hints")
    assert "right" not in shown(hand_in("ash"), "2.1")
    assert marked()["ash"]["total"] == "2"


def test_an_instructors_own_exercises_as_the_docs_write_them():
    page = (ROOT / "docs/homework.md").read_text(encoding="utf-8")
    code = "\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    Path("mine.py").write_text(code, encoding="utf-8")
    set_for(["ash", "birch"], "A.1", "A.2", "A.3", "--own", "mine.py")
    text = Path("week1/ash.ipynb").read_text(encoding="utf-8")
    assert "mine" not in text and "halve" not in text
    gap, sd = map(float, re.search(r"0 and (\d+), and standard deviation (\d+)", text).groups())
    right = {"A.1": str(gap / sd), "A.2": "lambda x: (x * x).sum()", "A.3": "dot(x, 2 * x) / 4 / c"}
    work("week1/ash.ipynb", right)
    work("week1/birch.ipynb", {"A.1": "99", "A.2": "sum", "A.3": "dot(x, x) / c"})
    marks = marked("--own", "mine.py")
    assert (marks["ash"]["total"], marks["birch"]["total"]) == ("3", "0")
    assert "halve" in feedback("birch")
    assert f"A.1  {gap / sd:.5g}" in command("key", "week1", "--own", "mine.py")

    Path("mine.py").write_text(code.replace("0 and", "1 and"), encoding="utf-8")
    with pytest.raises(SystemExit, match="has changed since it was set"):
        marked("--own", "mine.py")


def test_what_was_handed_in_as_format_1_is_still_marked():
    """These were run in a real kernel. Never make them again: add a sample for a new format."""
    shutil.copytree(ROOT / "tests/data/homework-1", "week1")
    marks = marked()
    assert (marks["Ash"]["total"], marks["Ash"]["notes"]) == ("5", "")
    assert (marks["Birch"]["total"], marks["Birch"]["notes"]) == ("0", "")
    for hint in ("midpoint", "What should a tie", "sign of the off-diagonal", "BW⁻¹", "hyperbola"):
        assert hint in feedback("birch")
