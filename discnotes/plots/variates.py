"""Pictures of a canonical analysis: its roots, and the rows in canonical coordinates."""

from collections.abc import Sequence
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.text import Annotation, Text
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray
from scipy.special import chdtri

from discnotes._display.tables import feature_labels
from discnotes._inputs.labels import class_index, encode
from discnotes._inputs.values import choice, fraction, is_count
from discnotes.plots import style
from discnotes.plots.style import GREY, INK, canvas, colour, marker, plain
from discnotes.roots import Canonical

ARROWS = 6  # drawn unless another number is asked for
FEW_CLASSES = 5  # any more are hard to look up in a legend, and are named at their means
Classes = list[tuple[int, str, NDArray]]  # each one's position, label and scores


def roots(c: Canonical, ax: Axes | None = None) -> Figure:
    """Draw each canonical root as a bar, marked with its share of the sum of the roots.

    >>> wine = dn.datasets.load("wine")
    >>> fig = plots.roots(dn.canonical(wine.X, wine.y))
    """
    _require_analysis(c)
    fig, ax = canvas(ax, height=2.8)
    q = len(c.roots)
    bars = ax.bar(range(1, q + 1), c.roots, width=0.6, color=GREY)
    if q <= 12:  # any more, and the shares would run together
        ax.bar_label(bars, [_share(c, r) for r in range(q)], padding=2, fontsize=9 - q // 5)
        ax.set_xticks(range(1, q + 1))
    else:
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlim=(0.3, q + 0.7), ylim=(0, 1.15 * c.roots[0] or 1), ylabel=r"root $\lambda_r$")
    ax.set_xlabel("variate $r$" + ", with its share of the root sum" * (q <= 12))
    return fig


def canonical(
    c: Canonical,
    X: Any,
    y: Any,
    ax: Axes | None = None,
    *,
    variates: int | Sequence[int] | None = None,
    arrows: bool | int = True,
    structure: str = "within",
    coverage: float = 0.68,
    legend: bool = True,
) -> Figure:
    """Plot the canonical scores of the rows of X by class, with an arrow for each feature.

    `variates` are counted from 1, as in the tables: the first two, unless told. One variate
    gives a strip for each class. Each class's mean and ellipse are those of the rows drawn,
    which may be new rows; the ellipse would hold the share `coverage` of a normal class.

    An arrow is a feature's "within" or "total" `structure`, magnified by the factor that the
    plot states. `arrows` is how many of the longest to draw: six if True, none if False.
    Up to five classes get a `legend`; more are named beside their means.

    >>> iris = dn.datasets.load("iris")
    >>> c = dn.canonical(iris.X, iris.y, feature_names=iris.feature_names)
    >>> fig = plots.canonical(c, iris.X, iris.y)
    >>> fig = plots.canonical(c, iris.X, iris.y, variates=1, structure="total")
    """
    _require_analysis(c)
    shown = _positions(variates, len(c.roots))
    classes = _by_class(c, c.transform(X)[:, shown], y)
    names, vectors = _longest(c, shown, arrows, structure)
    if fraction(coverage, "coverage") == 1:
        raise ValueError("coverage must be less than 1: no ellipse holds all of a normal class.")
    radius = np.sqrt(chdtri(len(shown), 1 - coverage))

    if len(shown) == 1:
        fig, ax = canvas(ax, height=1.1 + 0.4 * len(classes) + 0.24 * len(names))
        scale = _strips(ax, classes, radius, names, vectors[:, 0])
    else:
        new = ax is None
        fig, ax = canvas(ax)
        scale = _plane(ax, classes, radius, names, vectors)
        if legend and len(classes) <= FEW_CLASSES:
            style.legend(ax, handlelength=1, columnspacing=1)
        if new:
            fig.set_figheight(1.3 + 4.9 * ax.get_data_ratio())

    titles = [
        f"variate {r + 1} ({_share(c, r) + ' of the root sum' if c.roots[r] else 'root 0'})"
        for r in shown
    ]
    if names:
        kind = "within-class" if structure == "within" else "total"
        some = f", longest {len(names)} of {len(c.mean)}" * (len(names) < len(c.mean))
        titles[0] += f"\narrows: {kind} structure × {scale:g}{some}"
    ax.set(**dict(zip(("xlabel", "ylabel"), titles, strict=False)))
    return fig


def _require_analysis(c: Any) -> None:
    if not isinstance(c, Canonical):
        raise ValueError(f"c must be the result of dn.canonical(X, y); got {type(c).__name__}.")


def _share(c: Canonical, r: int) -> str:
    if not c.roots[r]:
        return "0"
    return f"{c.proportions[r]:.1%}" if c.proportions[r] >= 5e-4 else "<0.1%"


def _positions(variates: Any, q: int) -> list[int]:
    if variates is None:
        return [0, 1][:q]
    chosen = list(variates) if np.iterable(variates) else [variates]
    if not all(is_count(r, 1, q) for r in chosen) or not 1 <= len(set(chosen)) == len(chosen) <= 2:
        raise ValueError(
            f"variates must be one number, or two different ones, from 1 to {q}; got {variates!r}."
        )
    return [r - 1 for r in chosen]


def _by_class(c: Canonical, scores: NDArray, y: Any) -> Classes:
    labels, codes = encode(y)
    if not 0 < len(scores) == len(codes):
        raise ValueError(f"X has {len(scores)} rows and y has {len(codes)} labels to plot.")
    # A class keeps its colour even if others are absent from these rows.
    positions = [class_index(label, c.classes) for label in labels.tolist()]
    return [(i, plain(c.classes[i]), scores[codes == k]) for k, i in enumerate(positions)]


def _longest(c: Canonical, shown: list[int], arrows: Any, kind: str) -> tuple[list[str], NDArray]:
    """Return the names and structure of the features best correlated with the variates shown."""
    choice(kind, ("within", "total"), "structure")
    most = ARROWS * arrows if isinstance(arrows, bool | np.bool_) else arrows
    if not is_count(most, 0, np.inf):
        raise ValueError(f"arrows must be True, False or a number of arrows; got {arrows!r}.")
    vectors = c.structure(kind)[:, shown]
    # Rounding breaks ties alike on every machine. A constant feature has NaN, and no arrow.
    lengths = np.nan_to_num(np.linalg.norm(vectors, axis=1)).round(9)
    kept = [j for j in np.argsort(-lengths, kind="stable")[:most] if lengths[j]]
    names = feature_labels(c.feature_names, len(vectors))
    return [plain(fill(names[j], 30)) for j in kept], vectors[kept]


def _magnification(vectors: NDArray, reach: float) -> float:
    """Return a round factor that makes the longest vector about `reach` long."""
    return float(f"{reach / abs(vectors).max():.2g}") if len(vectors) else 1.0


def _draw_class(ax: Axes, i: int, label: str, points: NDArray, mean: Any, n: int) -> None:
    look: Any = {"color": colour(i), "marker": marker(i)}
    size, alpha = np.clip(2500 / n, 4, 30), np.clip(15 / n**0.5, 0.3, 0.6)
    across, up = points.T
    ax.scatter(across, up, s=size, alpha=alpha, lw=0, rasterized=n > 5000, zorder=2, **look)
    ax.plot(*mean, ls="", ms=8, mec=INK, mew=0.9, label=label, zorder=5, **look)


def _strips(ax: Axes, classes: Classes, radius: float, names: list[str], r: NDArray) -> float:
    """Draw one variate: a strip for each class, then a line for each arrow."""
    n = sum(len(z) for *_, z in classes)
    for row, (i, label, z) in enumerate(classes):
        _draw_class(ax, i, label, np.c_[z, row + style.fan(len(z))], (z.mean(), row), n)
        if len(z) > 1 and radius:
            ends = z.mean() + radius * z.std(ddof=1) * np.array([-1, 1])
            ax.plot(ends, [row, row], color=INK, linewidth=1.2, zorder=3)
    scale = _magnification(r, 0.3 * np.ptp([0, *ax.get_xlim()]))
    rows = len(classes) + 0.6 * np.arange(len(names))
    for row, length in zip(rows, scale * r, strict=True):
        style.arrow(ax, (0, row), (length, 0))
    ax.axvline(0, color="0.85", linewidth=0.8, zorder=0)
    ticks = [*range(len(classes)), *rows]
    ax.set_yticks(ticks, [label for _, label, _ in classes] + names)
    for text in ax.get_yticklabels()[len(classes) :]:
        text.set(fontsize=8.5, style="italic")
    ax.set(ylim=(ticks[-1] + 0.5, -0.6), ylabel="feature and class" if names else "class")
    return scale


def _plane(ax: Axes, classes: Classes, radius: float, names: list[str], vectors: NDArray) -> float:
    """Draw two variates, on equal scales so that distances can be read."""
    n = sum(len(z) for *_, z in classes)
    means = np.array([z.mean(axis=0) for *_, z in classes])
    for (i, label, z), mean in zip(classes, means, strict=True):
        _draw_class(ax, i, label, z, mean, n)
        if len(z) > 2 and radius:
            style.ellipse(ax, mean, np.cov(z.T), radius, color=colour(i), linewidth=1.3, zorder=3)
    ax.update_datalim([(-1, -1), (1, 1)])
    # Many classes fill the middle of the plot, so the arrows must reach out of it.
    crowded = len(classes) > FEW_CLASSES
    scale = _magnification(vectors, (0.45 if crowded else 0.27) * max(ax.dataLim.size))
    tips = scale * vectors
    for tip in tips:
        head = {"arrowstyle": "-|>", "color": INK, "linewidth": 0.9, "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", tip, (0, 0), arrowprops=head, zorder=4)
    ax.update_datalim(1.2 * tips)

    # Widen the narrower range, or one dominant root would squeeze the plot to a sliver.
    corners = ax.dataLim.get_points()
    centre, (width, height) = corners.mean(axis=0), 1.08 * np.ptp(corners, axis=0)
    half = np.array([max(width, height / 0.85), max(height, 0.55 * width)]) / 2
    xlim, ylim = np.c_[centre - half, centre + half]
    ax.set(xlim=xlim, ylim=ylim, aspect="equal")
    for line in (ax.axhline, ax.axvline):
        line(0, color="0.85", linewidth=0.8, zorder=0)

    labels = [_label(ax, name, z.mean(axis=0), weight="bold") for _, name, z in classes if crowded]
    labels += [_label(ax, name, tip, style="italic") for name, tip in zip(names, tips, strict=True)]
    shafts = (np.linspace(0.1, 1, 16)[:, None, None] * tips).reshape(-1, 2)
    ax.add_artist(_Arranger(labels, np.vstack([shafts, means.repeat(8, axis=0)])))
    return scale


def _label(ax: Axes, text: str, point: Any, **font: Any) -> Annotation:
    halo = [withStroke(linewidth=2.5, foreground="white", alpha=0.9)]
    leader = {"arrowstyle": "-", "color": GREY, "linewidth": 0.5, "shrinkA": 0, "shrinkB": 3}
    font |= {"ha": "center", "va": "center", "size": 8.5, "color": INK, "path_effects": halo}
    return ax.annotate(
        text, point, (0, 0), textcoords="offset points", arrowprops=leader, zorder=6, **font
    )


class _Arranger(Artist):
    """Moves each label in turn to the nearest clear place beside its point.

    It acts while the figure is drawn, because only then is the size of the axes known.
    """

    def __init__(self, labels: list[Annotation], obstacles: NDArray) -> None:
        super().__init__()
        self.labels, self.obstacles = labels, obstacles
        for artist in (self, *labels):
            artist.set_in_layout(False)

    def draw(self, renderer: Any) -> None:
        ax: Any = self.axes
        pixels = renderer.points_to_pixels(1)

        def in_points(xy: Any) -> NDArray:
            return ax.transData.transform(xy) / pixels

        obstacles, (low, high) = in_points(self.obstacles), ax.bbox.get_points() / pixels
        gaps, turns = (a.ravel() for a in np.meshgrid(range(4, 90, 6), np.arange(-12, 12) / 12))
        taken: list[tuple[NDArray, NDArray]] = []
        for label in self.labels:
            point = in_points(label.xy)
            half = Text.get_window_extent(label, renderer).size / pixels / 2 + 1
            outward = np.arctan2(label.xy[1], label.xy[0]) + np.pi * turns
            ways = np.c_[np.cos(outward), np.sin(outward)]
            centres = point + gaps[:, None] * ways + half * (2 * ways).clip(-1, 1)
            cost = gaps + 6 * abs(turns)
            cost += 8 * (abs(centres[:, None] - obstacles) < half + 2).all(axis=2).sum(axis=1)
            cost += 20 * np.maximum(low + half - centres, centres + half - high).clip(0).sum(axis=1)
            for centre, extent in taken:
                cost += 1e4 * (abs(centres - centre) < half + extent).all(axis=1)
            best = cost.argmin()
            label.xyann = tuple(centres[best] - point)
            if label.arrow_patch:
                label.arrow_patch.set_visible(gaps[best] > 4)
            taken.append((centres[best], half))
