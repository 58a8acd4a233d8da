"""What a notebook and a terminal show when the prover says no."""

import os
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from tests.book.notebooks import ROOT

SETUP = "from discnotes.symbolic import *; c = scalar('c')"
FALSE = "prove((c + 1) ** 2, c**2 + 1)"
CELLS = {
    "false": f"# A common slip\n{FALSE}",
    "malformed": "prove(vector('u', 2), vector('v', 3))",
    "sympy": "import sympy\nsympy.solve(2 * c - 1, c)",
    "function": f"def attempt():\n    {FALSE}\nattempt()",
}


@pytest.fixture(scope="module")
def shown():
    """The lines that a real kernel sends to JupyterLab for each of the cells."""
    cells = [nbformat.v4.new_code_cell(source) for source in [SETUP, *CELLS.values()]]
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, kernel_name="python3", allow_errors=True).execute(cwd=str(ROOT))
    return {
        name: "\n".join(cell.outputs[0].traceback).splitlines()
        for name, cell in zip(CELLS, notebook.cells[1:], strict=True)
    }


def test_a_false_claim_shows_its_leftover_first(shown):
    leftover, claim, counterexample, line = shown["false"]
    assert leftover == "NotProved: 2*c is left over."
    assert "c**2 + 1 was not proved" in claim
    assert counterexample == "A counterexample: c = 1, where the left side is 4 and the right is 2"
    assert line == f"Line 2: {FALSE}"


@pytest.mark.parametrize(
    ("cell", "start", "number"),
    [("malformed", "NotProved: The shapes differ", 1), ("sympy", "NotSymPy: SymPy cannot look", 2)],
)
def test_other_refusals_show_their_message_and_the_line_that_asked(shown, cell, start, number):
    message, line = shown[cell]
    assert message.startswith(start)
    assert line == f"Line {number}: {CELLS[cell].splitlines()[-1]}"


def test_a_refusal_inside_a_function_shows_the_call_too(shown):
    assert shown["function"][3:] == ["Line 3: attempt()", f"Line 2: {FALSE}"]


def test_a_terminal_shows_the_same_lines(shown, tmp_path):
    command = [sys.executable, "-m", "IPython", "--colors=nocolor"]
    command += ["-c", f"{SETUP}\n{FALSE}"]
    environment = os.environ | {"IPYTHONDIR": str(tmp_path)}
    terminal = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert terminal.stdout.splitlines() == shown["false"]
