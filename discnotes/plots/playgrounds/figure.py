"""Start a playground, and show it live or on paper."""

from collections.abc import Sized
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes

from discnotes._inputs.features import is_dataset
from discnotes.classifier import GaussianClassifier
from discnotes.errors import SingularCovarianceError
from discnotes.estimation import fit
from discnotes.plots import arguments
from discnotes.plots.playgrounds.examples import examples
from discnotes.plots.playgrounds.scenes import Scene, classes_scene, rows_scene
from discnotes.plots.rows import points
from discnotes.plots.rules import regions
from discnotes.plots.style import figure


@dataclass(frozen=True, repr=False, eq=False)
class Playground:
    """A scene. It displays as a live figure, or on paper as a still."""

    scene: Scene

    def __repr__(self) -> str:
        if self.scene["view"] == "rows":
            n, K = len(self.scene["rows"]), len(self.scene["names"])
            return f"<Playground: {n} row{'s' * (n > 1)} in {K} class{'es' * (K > 1)}>"
        return f"<Playground: {len(self.scene['classes'])} classes, Case {self.scene['case']}>"

    def _repr_html_(self) -> str:
        from discnotes.plots.playgrounds.page import html  # this loads SymPy

        return html(self.scene)

    def _repr_png_(self) -> bytes:
        fig, ax = figure()
        plt.close(fig)
        (_draw_rows if self.scene["view"] == "rows" else _draw_classes)(self.scene, ax)
        buffer = BytesIO()
        fig.savefig(buffer, format="png")
        return buffer.getvalue()


def playground(source: Any = "Three clouds", y: Any = None, *, loss: Any = None) -> Playground:
    """Return a figure to take hold of. It runs in the browser, with no kernel and no network.

    `source` is a model, whose means and ellipses can then be dragged; or a table with its
    labels `y`, whose rows can; or the name of an example in the playground's menu. It needs two
    features, and holds at most five classes and 1,000 rows. A model of two classes may come
    with a `loss`, as for `predict`.

    >>> plots.playground(dn.GaussianClassifier([[0, 0], [2, 0]], 1.0), loss=[[0, 20], [1, 0]])
    <Playground: 2 classes, Case 1>
    >>> iris = dn.datasets.load("iris")
    >>> plots.playground(iris.X[:, 2:], iris.y)
    <Playground: 150 rows in 3 classes>
    >>> plots.playground("Two pencils")
    <Playground: 8 rows in 2 classes>
    """
    is_table = is_dataset(source) or (isinstance(source, Sized) and not isinstance(source, str))
    if y is not None and not is_table:
        raise ValueError("y goes with a table. Pass a model or the name of an example alone.")
    if loss is not None and (is_table or isinstance(source, str)):
        raise ValueError("loss goes with a model, as in plots.playground(dn.fit(X, y), loss=...).")
    if is_table:
        return Playground(rows_scene(arguments.rows(source, y)))
    if not isinstance(source, str):
        return Playground(classes_scene(arguments.classifier(source), loss))
    if source not in examples():
        raise ValueError(f"There is no example {source!r:.60}. Choose from {list(examples())}.")
    return Playground(examples()[source] | {"example": source})


def _draw_classes(scene: Scene, ax: Axes) -> None:
    names, means, Sigmas, priors = (
        [member[key] for member in scene["classes"]] for key in ("name", "mean", "Sigma", "prior")
    )
    stakes = np.multiply(priors, scene["losses"] if len(priors) == 2 else 1)
    features = scene["features"]
    model = GaussianClassifier(means, Sigmas, stakes / stakes.sum(), names, feature_names=features)
    regions(model, ax)


def _draw_rows(scene: Scene, ax: Axes) -> None:
    X, y = [row[:2] for row in scene["rows"]], [scene["names"][row[2]] for row in scene["rows"]]
    points(X, y, ax, feature_names=scene["features"])
    if 1 < len(scene["names"]) < len(X):
        with suppress(SingularCovarianceError):  # then there is no rule to draw
            regions(fit(X, y), ax, xlim=ax.get_xlim(), ylim=ax.get_ylim(), radii=[], legend=False)
