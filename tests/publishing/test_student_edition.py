"""The students' edition has all of the book, and nothing of the instructor's."""

import re
import shutil

import nbformat
import pytest
import yaml
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tests.book.notebooks import CHAPTERS, ROOT, cells, exercises
from tools.answers import record_blanks, remove_answers
from tools.omissions import without_links
from tools.slides import assign_slides
from tools.student_edition import Edition, Refusal

BLANK = 't = scalar("t")\ncut = ...  # the nearer one\ncheck.answer("1.1", cut)'


def read(path):
    return nbformat.read(path, as_version=4)


def text_of(folder):
    pages = [*folder.glob("chapters/**/*.ipynb"), *folder.glob("chapters/*.md")]
    return "\n".join(path.read_text(encoding="utf-8") for path in [*pages, folder / "_toc.yml"])


def edition_of(root, *released):
    Edition.releasing(root, released).write(root / "student", root / "results")
    return root / "student"


@pytest.fixture
def book(tmp_path):
    for name in ("chapters", "discnotes"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("_config.yml", "_toc.yml"):
        shutil.copy(ROOT / name, tmp_path)
    return tmp_path


def test_it_loses_only_the_solutions_and_the_instructors_page(book):
    edition = edition_of(book)
    pages = {path.name for path in (ROOT / "chapters").glob("*.ipynb")}
    assert {path.name for path in edition.rglob("*.ipynb")} == pages - {"instructors.ipynb"}
    recipes = r"solutions/|instructors\.ipynb|check\.(?:task|key)\b|\.solution\b|homework mark"
    assert not re.findall(recipes, text_of(edition))
    assert "discnotes.check.answer" in text_of(edition)
    for path in CHAPTERS:
        copy = edition / "chapters" / path.name
        kept = {cell.source for cell in cells(copy)}
        assert all("](solutions/" in cell.source for cell in cells(path) if cell.source not in kept)
        assert exercises(copy).keys() == exercises(path).keys()


def test_the_instructors_own_files_and_last_weeks_are_left_out(book):
    assert (edition_of(book, "1") / "chapters" / "solutions" / CHAPTERS[0].name).exists()
    for name in ("exam.ipynb", "grades.csv"):
        shutil.copy(CHAPTERS[0], book / "chapters" / name)
    names = {path.stem for path in edition_of(book).rglob("*")}
    assert not names & {"exam", "grades", "solutions"}


def test_typed_answers_and_their_outputs_are_left_out(book, capsys):
    path = book / "chapters" / CHAPTERS[1].name
    chapter = read(path)
    record_blanks(chapter)
    answers = [cell for cell in chapter.cells if "check.answer(" in cell.source]
    blanks = [cell.source for cell in answers]
    for cell in answers:
        cell.source = "# my working: 8675309\n" + cell.source.replace("...", "8675309")
        cell.outputs = [new_output("stream", text="8675309 is right")]
    working = [new_code_cell("8675309 / 2"), new_markdown_cell("Because of 8675309.")]
    place = chapter.cells.index(answers[0])
    chapter.cells[place:place] = working
    nbformat.write(chapter, path)

    edition = edition_of(book)
    assert "8675309" not in text_of(edition)
    copy = read(edition / "chapters" / path.name)
    assert [cell.source for cell in copy.cells if "check.answer(" in cell.source] == blanks
    assert capsys.readouterr().out.count("Left out") == 2


@pytest.mark.parametrize(
    ("typed", "emptied"),
    [
        ('check.answer("1.1", 7)', BLANK),
        ("cut = 7", BLANK),
        ('half = 3.5\ncut = ...\ncheck.answer("1.1", cut)', BLANK),
        ('mine = ...\ncheck.answer("1.9", mine)', 'mine = ...\ncheck.answer("1.9", mine)'),
        (
            'mine = x[..., 7]\ncheck.answer("1.9", mine)',
            'answer = ...\ncheck.answer("1.9", answer)',
        ),
    ],
)
def test_an_answer_cell_is_emptied_however_it_was_changed(typed, emptied):
    chapter = new_notebook(cells=[new_markdown_cell("## Exercises"), new_code_cell(BLANK)])
    record_blanks(chapter)
    chapter.cells[1].source = typed
    remove_answers(chapter)
    assert chapter.cells[1].source == emptied


@pytest.mark.parametrize("refreshed_since", [False, True])
def test_a_heading_in_the_working_hides_no_later_answer(refreshed_since):
    chapter = read(CHAPTERS[0])
    original = [cell.source for cell in chapter.cells]
    answers = [cell for cell in chapter.cells if "blank" in cell.metadata]
    for cell in answers:
        cell.source = cell.source.replace("...", "8675309")
    for cell in (answers[0], answers[-1]):
        place = chapter.cells.index(cell) + 1
        chapter.cells[place:place] = [new_markdown_cell("## Mine"), new_code_cell("half = 1 / 2")]
    if refreshed_since:
        assign_slides(chapter)
    remove_answers(chapter)
    assert not any("8675309" in cell.source for cell in chapter.cells)
    assert refreshed_since or [cell.source for cell in chapter.cells] == original


def test_refreshing_an_answered_chapter_keeps_its_blank():
    chapter = new_notebook(cells=[new_markdown_cell("## Exercises"), new_code_cell(BLANK)])
    record_blanks(chapter)
    chapter.cells[1].source = BLANK.replace("...", "7")
    record_blanks(chapter)
    remove_answers(chapter)
    assert chapter.cells[1].source == BLANK


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("Each has a [solution](gone).", ""),
        ("It is 2.5. See [why](gone). Then [go on](here).", "It is 2.5. Then [go on](here)."),
        ("**Exercise 1.1.** Use [this](gone). Prove it.", "**Exercise 1.1.** Prove it."),
        ("| a |\n|---|\n| [b](gone) |\n| c |\n\nMore.", "| a |\n|---|\n| c |\n\nMore."),
        ("- One.\n- Two, in\n  [two](gone) lines.\n- Three.", "- One.\n- Three."),
    ],
)
def test_only_the_words_round_a_lost_link_go(text, left):
    assert without_links(text, lambda link: link == "gone") == left


@pytest.fixture
def small_book(tmp_path):
    """One chapter. Solution 1.3 uses a name from 1.1, and 1.4 draws numbers after 1.2 has."""
    pages = {
        "one": [
            "# One",
            "See [all](solutions/one.ipynb). See [1.2](solutions/one.ipynb#Exercise-1.2).",
        ],
        "solutions/index": ["# Solutions", "Every exercise has one."],
        "solutions/one": [
            *("# Solutions to one", "import random; random.seed(0)"),
            *("## Exercise 1.1", "first = 111; print(first)"),
            *("## Exercise 1.2", "print(222, random.random())"),
            *("## Exercise 1.3", "print(first + 222)"),
            *("## Exercise 1.4", "print(random.random())"),
        ],
    }
    (tmp_path / "chapters" / "solutions").mkdir(parents=True)
    for page, sources in pages.items():
        made = [(new_code_cell if s[0].islower() else new_markdown_cell)(s) for s in sources]
        notebook = new_notebook(cells=made)
        assign_slides(notebook)
        nbformat.write(notebook, tmp_path / "chapters" / f"{page}.ipynb")
    solutions = {
        "file": "chapters/solutions/index",
        "sections": [{"file": "chapters/solutions/one"}],
    }
    parts = [{"caption": "Answers", "chapters": [solutions]}]
    contents = {"format": "jb-book", "root": "chapters/one", "parts": parts}
    (tmp_path / "_toc.yml").write_text(yaml.safe_dump(contents))
    (tmp_path / "_config.yml").touch()
    return tmp_path


def test_one_solution_is_released_alone(small_book):
    text = text_of(edition_of(small_book, "1.2"))
    assert "print(222" in text and "[1.2](solutions/one.ipynb#Exercise-1.2)" in text
    assert not re.findall(r"first|Exercise 1\.[134]|\[all\]|Every exercise", text)


def test_a_chapters_solutions_are_released_together(small_book):
    text = text_of(edition_of(small_book, "1"))
    assert text.count("## Exercise") == 4 and "[all]" in text


def test_a_part_with_no_pages_left_goes_too(small_book):
    assert "Answers" not in text_of(edition_of(small_book))


@pytest.mark.parametrize(
    ("released", "message"),
    [("1.3", "Release 1.1 1.2 as well"), ("1.4", "build on one"), ("1.5", "no solution '1.5'")],
)
def test_a_release_that_would_not_work_is_refused(small_book, released, message):
    with pytest.raises(Refusal, match=message):
        edition_of(small_book, released)
