"""A notebook is run again exactly when its outputs might have changed."""

import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools import results as module
from tools.results import NotebookFailed, Results

CODE = 'import discnotes, helper\nprint(discnotes.answer, open("table.csv").read())'


def write(path, *cells):
    nbformat.write(new_notebook(cells=list(cells)), path)
    return path


def results(folder):
    return Results(folder, folder / "results")


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    """A notebook that has been run, with a package, a module and a table of its own."""
    folder = tmp_path_factory.mktemp("book")
    for name in ("discnotes", "chapters"):
        (folder / name).mkdir()
    (folder / "discnotes" / "__init__.py").write_text("answer = 42")
    (folder / "chapters" / "helper.py").write_text("import inner")
    (folder / "chapters" / "inner.py").write_text("import helper")
    (folder / "chapters" / "table.csv").write_text("1,2")
    path = write(folder / "chapters" / "page.ipynb", new_code_cell(CODE))
    assert list(results(folder).compute([path])) == [path]
    return folder


def test_new_prose_and_a_new_caption_run_nothing_and_saved_outputs_are_ignored(book):
    cell = new_code_cell(CODE, metadata={"mystnb": {"figure": {"caption": "New"}}})
    cell.outputs = [new_output("stream", text="41")]
    path = write(book / "chapters" / "edited.ipynb", new_markdown_cell("# New"), cell)
    assert results(book).missing([path]) == []
    filled = results(book).read(path).cells[1]
    assert [output.text for output in filled.outputs] == ["42 1,2\n"]
    assert filled.metadata.mystnb.figure.caption == "New"


def test_new_code_is_run(book):
    path = write(book / "chapters" / "edited.ipynb", new_code_cell(CODE + " + 1"))
    assert results(book).missing([book / "chapters" / "page.ipynb", path]) == [path]
    with pytest.raises(NotebookFailed, match="Build again"):
        results(book).read(path)


@pytest.mark.parametrize(
    "name",
    ["discnotes/__init__.py", "chapters/helper.py", "chapters/inner.py", "chapters/table.csv"],
)
def test_a_change_to_what_a_notebook_reads_runs_it_again(book, name):
    page, before = book / "chapters" / "page.ipynb", (book / name).read_text()
    (book / name).write_text(before + " ")
    missing = results(book).missing([page])
    (book / name).write_text(before)
    assert missing == [page]
    assert results(book).missing([page]) == []


def test_a_new_library_runs_everything_again(book, tmp_path, monkeypatch):
    (tmp_path / "novel-1.0.dist-info").mkdir()
    (tmp_path / "novel-1.0.dist-info" / "METADATA").write_text("Name: novel\nVersion: 1.0\n")
    monkeypatch.setattr(sys, "path", [*sys.path, str(tmp_path)])
    page = book / "chapters" / "page.ipynb"
    assert results(book).missing([page]) == [page]


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("import warnings; warnings.warn('careful')", "gave a warning"),
        ("open('discnotes/' + 'new.py', 'w').close()", "changed while"),
    ],
)
def test_a_doubtful_run_is_not_kept(tmp_path, code, reason):
    (tmp_path / "discnotes").mkdir()
    excused = new_code_cell(code, metadata={"tags": ["raises-exception", "skip-execution"]})
    path = write(tmp_path / "page.ipynb", excused)
    with pytest.raises(NotebookFailed, match=reason):
        list(results(tmp_path).compute([path]))
    assert not list(tmp_path.glob("results/*/*"))


def test_a_table_that_changes_during_the_run_is_read_again(tmp_path):
    (tmp_path / "table.csv").write_text("old")
    code = "import pathlib; table = pathlib.Path('table.csv'); print(table.read_text())"
    path = write(tmp_path / "page.ipynb", new_code_cell(code + "; table.write_text('new');"))
    list(results(tmp_path).compute([path]))
    assert results(tmp_path).read(path).cells[0].outputs[0].text == "new\n"


def test_notebooks_run_side_by_side_and_quietly(tmp_path, monkeypatch, capfd):
    monkeypatch.setattr(module, "KERNELS", 2)
    monkeypatch.setattr(module, "SECONDS_FOR_A_CELL", 60)
    meet = """import os, time
open("{}", "w").close()
while not os.path.exists("{}"):
    time.sleep(0.05)"""
    paths = [
        write(tmp_path / f"{mine}.ipynb", new_code_cell(meet.format(mine, other)))
        for mine, other in ("ab", "ba")
    ]
    assert sorted(results(tmp_path).compute(paths)) == paths
    assert results(tmp_path).missing(paths) == []
    assert "encryption" not in capfd.readouterr().err
