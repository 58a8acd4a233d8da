"""What `plots.playground` takes, refuses and displays."""

import re
import subprocess
import sys
from dataclasses import replace
from io import BytesIO

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from PIL import Image

import discnotes as dn
from discnotes import plots
from discnotes.plots.playgrounds.examples import examples
from discnotes.sklearn import GaussianDiscriminant
from tests.book.notebooks import NOTEBOOKS, ROOT, cells

IRIS = dn.datasets.load("iris")
PETALS = IRIS.X[:, 2:]
PAIR = dn.GaussianClassifier([[0, 0], [2, 0]], 1.0)
HUGE = np.array([[1e308, 0], [-1e308, 1], [0, 2]])


def test_a_dataset_a_frame_and_an_estimator_are_taken():
    data = replace(IRIS, X=PETALS, feature_names=("length", "width"))
    frame = pd.DataFrame(PETALS, columns=["length", "width"])
    assert plots.playground(data).scene == plots.playground(frame, IRIS.y).scene
    assert plots.playground(data).scene["features"] == ["length", "width"]
    estimator = GaussianDiscriminant().fit(PETALS, IRIS.y)
    assert repr(plots.playground(estimator)) == "<Playground: 3 classes, Case 2>"


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        ([IRIS], {}, "2 features, but there are 4"),
        ([dn.GaussianClassifier([[0], [1]], 1.0)], {}, "2 features, but there are 1"),
        ([PETALS, np.arange(150) % 6], {}, "at most 5 classes"),
        ([np.ones((1001, 2)), np.arange(1001) % 2], {}, "at most 1,000 rows"),
        ([PETALS], {}, "y is missing"),
        ([[[0, 1], [np.nan, 2]], [0, 1]], {}, "(?i)nan|missing"),
        ([HUGE, [0, 0, 1]], {}, "Change the units"),
        ([dn.fit(PETALS, IRIS.y, restrict=1)], {}, "restricted"),
        ([PAIR, [0, 1]], {}, "y goes with a table"),
        ([PAIR], {"loss": [[1, 2], [3, 0]]}, "loss of 0 for a right decision"),
        ([PETALS, IRIS.y], {"loss": [[0, 1], [1, 0]]}, "loss goes with a model"),
        (["Two pens"], {}, "Two pencils"),
        ([3], {}, "got int"),
    ],
)
def test_a_refusal_names_its_cause(arguments, options, cause):
    with pytest.raises(ValueError, match=cause):
        plots.playground(*arguments, **options)


@pytest.mark.parametrize(
    "name", ["A costly mistake", "Three clouds", "Iris petals", "A singular W"]
)
def test_paper_gets_a_still(name):
    open_before = plt.get_fignums()
    still = Image.open(BytesIO(plots.playground(name)._repr_png_())).convert("RGB")
    red, _, blue = np.asarray(still, dtype=int).T
    assert (blue - red).max() > 100, "nothing is drawn in the first class's blue"
    assert plt.get_fignums() == open_before


def test_sympy_waits_until_a_playground_is_shown():
    code = "import sys; from discnotes import plots; sys.exit('sympy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


def test_every_example_has_a_heading_and_every_link_an_example():
    page = cells(ROOT / "chapters" / "playground.ipynb")
    assert [cell.source[4:] for cell in page if cell.source.startswith("### ")] == list(examples())
    prose = "\n".join(cell.source for path in NOTEBOOKS for cell in cells(path))
    linked = {name.replace("-", " ") for name in re.findall(r"playground\.ipynb#([\w-]+)", prose)}
    assert linked
    assert linked <= set(examples())
