"""The book's figures. Each function draws on `ax`, or on new axes, and returns the figure.

Figures can be drawn over one another. On one axes a class keeps its colour and marker, an axis
keeps its name, and named features go to the axes that bear their names. A `Dataset` may stand
for `X, y`, and a fitted estimator of `discnotes.sklearn` for a model or an analysis. Colours
follow Matplotlib's style, light or dark. A figure holds at most 500 classes.
"""

from discnotes.plots.legends import legend
from discnotes.plots.lettering import plain
from discnotes.plots.marks import arrow, ellipse, mark
from discnotes.plots.playgrounds.figure import playground
from discnotes.plots.rows import points, strip
from discnotes.plots.rules import class_names, densities, regions
from discnotes.plots.sliders import slider
from discnotes.plots.style import GREY, INK, colour, figure, marker
from discnotes.plots.variates import canonical, roots

__all__ = [
    "GREY",
    "INK",
    "arrow",
    "canonical",
    "class_names",
    "colour",
    "densities",
    "ellipse",
    "figure",
    "legend",
    "mark",
    "marker",
    "plain",
    "playground",
    "points",
    "regions",
    "roots",
    "slider",
    "strip",
]
