"""Read back what a figure has drawn."""

import numpy as np
from matplotlib.collections import PathCollection
from matplotlib.colors import to_hex
from matplotlib.path import Path
from matplotlib.text import Text

import discnotes as dn
from discnotes import plots

# The second would raise an error if Matplotlib took it for maths.
ODD = ["$5 to $9", "$x^$ <b>", "_other"]

# Every figure of classes, with its number of features, drawn from X and y.
FIGURES = {
    "densities": (1, lambda X, y, ax=None: plots.densities(dn.fit(X, y), ax)),
    "regions": (2, lambda X, y, ax=None: plots.regions(dn.fit(X, y), ax)),
    "strip": (1, plots.strip),
    "points": (2, plots.points),
    "one variate": (1, lambda X, y, ax=None: plots.canonical(dn.canonical(X, y), X, y, ax)),
    "two variates": (2, lambda X, y, ax=None: plots.canonical(dn.canonical(X, y), X, y, ax)),
}


def drawn(fig):
    fig.draw_without_rendering()
    return fig.axes[0]


def words(fig):
    drawn(fig)
    return {text.get_text().replace(r"\$", "$") for text in fig.findobj(Text)}


def outlines(ax):
    return [line.get_xydata() for line in ax.lines if len(line.get_xydata()) > 100]


def marked(ax, label):
    return next(line.get_xydata()[0] for line in ax.lines if line.get_label() == label)


def mahalanobis_squared(points, mean, covariance):
    return ((points - mean) * np.linalg.solve(covariance, (points - mean).T).T).sum(axis=1)


def entries(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def clouds(ax):
    """The scattered points, by their label."""
    return {c.get_label(): c for c in ax.collections if isinstance(c, PathCollection)}


def shades(ax, point):
    """The colours of the regions that cover a point. A hole lies inside two outlines."""
    return [
        to_hex(c.get_facecolor()[0]).upper()
        for c in ax.collections
        if getattr(c, "filled", False)
        and sum(Path(ring).contains_point(point) for ring in c.allsegs[0]) % 2
    ]


def borders(ax):
    return [c for c in ax.collections if not getattr(c, "filled", True)]


def crowd(K, d, name="class {:03}"):
    """Five rows in each of K classes."""
    rng = np.random.default_rng(K)
    X = np.repeat(rng.normal(0, K**0.5, (K, d)), 5, axis=0) + rng.normal(size=(5 * K, d))
    return X, np.repeat([name.format(i) for i in range(K)], 5)
