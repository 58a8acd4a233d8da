"""The book's examples. Each name is also a heading on the playground's page, for links to use."""

from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from discnotes import datasets
from discnotes._inputs.samples import labelled
from discnotes.classifier import GaussianClassifier
from discnotes.plots.playgrounds.scenes import OMEGAS, Scene, classes_scene, rows_scene
from discnotes.roots import canonical

CROSS = [[1, 0], [-1, 0], [0, 1], [0, -1]]


@cache
def examples() -> dict[str, Scene]:
    """Return the scenes by name. The first of each view is where that view starts."""
    parts = GaussianClassifier([[0, 0], [2, 0]], 1.0, [0.9, 0.1], ["sound", "faulty"])
    three = GaussianClassifier([[0, 0], [4, 0], [0, 4]], 2.0, [1 / 2, 1 / 3, 1 / 6])
    bench = GaussianClassifier([[2, 0], [0, 0]], [[2, 1], [1, 1]])
    useless = GaussianClassifier([[2, 0], [0, 0]], [[1, 0.8], [0.8, 1]])
    apart = [[0, 0], [3, 0]]
    lathes = GaussianClassifier(apart, [np.eye(2), np.diag([4, 1])], [1 / 3, 2 / 3], ["new", "old"])
    conic = GaussianClassifier(apart, [np.eye(2), 4 * np.eye(2)], [1 / 5, 4 / 5])
    shapes = [[[1.6, 0.9], [0.9, 1]], [[0.5, -0.2], [-0.2, 1.5]], [[1.2, -0.3], [-0.3, 0.35]]]
    clouds = GaussianClassifier([[-2, 0.5], [2.5, 1], [0, -2]], shapes, [0.4, 0.35, 0.25])

    wine = datasets.load("wine")
    noise = np.random.default_rng(28).normal(size=(30, 25))
    return {
        "Three clouds": classes_scene(clouds),
        "Two gauges": classes_scene(parts),
        "Three round classes": classes_scene(three),
        "The bench": classes_scene(bench),
        "A useless feature": classes_scene(useless),
        "Two lathes": classes_scene(lathes),
        "Every conic": classes_scene(conic),
        "A costly mistake": classes_scene(parts, loss=[[0, 20], [1, 0]]),
        "Twelve rows": _copies([[1, 1], [-1, -1], [0, 1], [0, -1]], [[-3, -4], [0, 2], [3, 2]]),
        "Two pencils": _copies([[-10, -1], [10, -1], [-10, 1], [10, 1]], [[0, 2], [0, -2]]),
        "Three crosses": _copies(CROSS, [[-3, -1], [0, 2], [3, -1]]),
        "The third mean": _copies(CROSS, [[-3, -4], [3, -4], [0, 0]]),
        "A singular W": _copies([[-1, 0], [1, 0]], [[1, 0], [2, 1]]),
        "Iris petals": _columns("iris", [2, 3]),
        "Penguin bills": _columns("penguins", [0, 1]),
        "Wines on one sheet": _scores(wine.X, wine.y),
        "Clusters from noise": _scores(noise, np.repeat(["A", "B", "C"], 10)),
    }


def _copies(steps: ArrayLike, means: list[list[int]]) -> Scene:
    """Return classes that have the same rows about different means."""
    X = np.vstack([np.add(mean, steps) for mean in means])
    return rows_scene(labelled(X, np.repeat(OMEGAS[: len(means)], len(X) // len(means))))


def _columns(name: str, columns: list[int]) -> Scene:
    data = datasets.load(name)
    names = [data.feature_names[j] for j in columns]
    return rows_scene(labelled(data.X[:, columns], data.y, names))


def _scores(X: ArrayLike, y: ArrayLike) -> Scene:
    Z = canonical(X, y).transform(X)
    return rows_scene(labelled(Z, y, ["first score", "second score"]))
