"""Read a chapter's cell of parameters, and run the chapter with other values in it."""

import ast
import re
import warnings
from contextlib import redirect_stdout
from dataclasses import dataclass
from io import StringIO

import matplotlib.pyplot as plt
import numpy as np

from tests.book.notebooks import cells, of_type, tagged

NUMBER = r"-?\d[\d_]*(?:\.\d+)?(?:e-?\d+)?"
COMMENT = re.compile(rf"# \S.*\bfrom ({NUMBER}) to ({NUMBER})")


@dataclass(frozen=True)
class Parameter:
    """A number, or a list of numbers, with the range that each may take."""

    value: np.ndarray
    low: float
    high: float

    def target(self, direction):
        """The value 15% larger (direction 1) or smaller (-1). Whole numbers are counts."""
        if self.value.dtype.kind == "i":
            return self.value + direction
        return np.round(self.value * (1 + 0.15 * direction), 12)

    def moved(self, direction):
        """The target, or the end of the range if that comes first."""
        within = np.clip(self.target(direction), self.low, self.high)
        return within.astype(self.value.dtype).tolist()

    def has_room(self, direction):
        """Whether the range allows the move. A probability or correlation may stop short of 1."""
        target = self.target(direction)
        nears_one = (abs(self.value) < 1) & (abs(target) > 0.95)
        return bool(np.all(nears_one | ((self.low <= target) & (target <= self.high))))


def read(source):
    """The parameters of a cell, by name. Each line is `name = numbers  # meaning, from a to b`."""
    found = {}
    for statement in ast.parse(source).body:
        line = " ".join(source.splitlines()[statement.lineno - 1 : statement.end_lineno])
        assert re.match(r"\w+ = [-\d\s.,_e\[\]]+(#|$)", line), f"not plain numbers: {line}"
        limits = COMMENT.search(line.replace("−", "-"))
        assert limits, f"no comment with a meaning and a range: {line}"
        value = np.array(ast.literal_eval(statement.value))
        found[statement.targets[0].id] = Parameter(value, *map(float, limits.groups()))
    return found


def parameters(path):
    (cell,) = tagged("parameters", cells(path))
    return read(cell.source)


def run(path, values):
    """Run a chapter with new values for some parameters, and return all the text it shows."""
    scope, shown = {"display": print}, StringIO()
    with redirect_stdout(shown), warnings.catch_warnings(action="error"):
        for cell in of_type("code", cells(path)):
            try:
                run_cell(cell.source, scope)
            except Exception as error:
                error.add_note(f"With {values}, in the cell\n{cell.source}")
                raise
            finally:
                plt.close("all")
            if tagged("parameters", [cell]):
                scope.update(values)
    return shown.getvalue()


def run_cell(source, scope):
    """Do as Jupyter does: run the code, show its last expression, and lay out its figures."""
    tree = ast.parse(source)
    last = tree.body.pop().value if isinstance(tree.body[-1], ast.Expr) else ast.Constant(None)
    exec(compile(tree, "<cell>", "exec"), scope)
    value = eval(ast.unparse(last), scope)
    if value is not None:
        print(repr(value))
    for number in plt.get_fignums():
        plt.figure(number).draw_without_rendering()
