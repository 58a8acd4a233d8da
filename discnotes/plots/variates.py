"""Pictures of a canonical analysis: its roots, and the rows in canonical coordinates."""

from collections.abc import Sequence
from dataclasses import dataclass
from textwrap import fill
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import is_color_like
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray
from scipy.special import chdtri, fdtri

from discnotes._display.tables import feature_labels
from discnotes._inputs.alignment import is_unlabelled
from discnotes._inputs.labels import class_index
from discnotes._inputs.messages import Names, listed
from discnotes._inputs.values import choice, fraction, is_count
from discnotes._numerics.moments import means_by
from discnotes.plots import arguments, legends
from discnotes.plots.axis_names import name_axes
from discnotes.plots.callouts import Arranger, callout
from discnotes.plots.clouds import Look, class_looks, draw_clouds
from discnotes.plots.lanes import TALLEST, fan, lanes, name_lanes
from discnotes.plots.lettering import class_name, plain
from discnotes.plots.marks import arrow, ellipse, shaft
from discnotes.plots.memory import memory
from discnotes.plots.places import class_entry, class_places
from discnotes.plots.style import GREY, canvas, colour, ink, marker, mean_look, overridden
from discnotes.plots.views import set_view
from discnotes.roots import Canonical

ARROWS, MOST_ARROWS = 6, 100  # the first unless another number is asked for
NAMED_AT_MEANS = range(6, 41)  # so many classes are hard to look up in a legend, and no more fit
AXIS_LINE: Any = {"color": GREY, "alpha": 0.28, "linewidth": 0.8, "zorder": 0}


@dataclass(frozen=True)
class Scores:
    """The scores to be drawn, and for each class among them its name and its look."""

    z: NDArray
    codes: NDArray
    classes: NDArray
    entries: list[str]
    places: list[int]
    looks: list[Look]
    doubts: NDArray | None  # each mean's confidence region is the unit ellipse of one of these

    def of_class(self, i: int) -> NDArray:
        return self.z[self.codes == i]

    def colour(self, i: int, ax: Axes) -> Any:
        """Return the colour that the caller gave to all of class i, or else its own."""
        given = self.looks[i].get("color", self.looks[i].get("c"))
        return given if is_color_like(given) else colour(self.places[i], ax)


def roots(c: Any, ax: Axes | None = None, **options: Any) -> Figure:
    """Draw each canonical root as a bar, marked with its share of the sum of the roots.

    Options go to Matplotlib's `bar`.

    >>> fig = plots.roots(dn.canonical(dn.datasets.load("wine")))
    """
    c = arguments.analysis(c)
    fig, ax = canvas(ax, height=2.8)
    q = len(c.roots)
    tallest = max(c.roots[0], ax.dataLim.y1)  # the axes may hold other bars already
    look = overridden({"width": 0.6, "color": GREY}, options, Patch)
    bars = ax.bar(range(1, q + 1), c.roots, **look)
    if q <= 12:  # any more, and the shares would run together
        shares = [_share(c, r) for r in range(q)]
        ax.bar_label(bars, shares, padding=2, fontsize=9 - q // 5, color=ink(ax))
        ax.set_xticks(range(1, q + 1))
    else:
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.set(xlim=(0.3, max(q + 0.7, ax.dataLim.x1 + 0.4)), ylim=(0, 1.15 * tallest or 1))
    across = "variate $r$" + ", with its share of the root sum" * (q <= 12)
    name_axes(ax, [across, r"root $\lambda_r$"])
    return fig


def canonical(
    c: Any,
    X: Any,
    y: Any = None,
    ax: Axes | None = None,
    *,
    variates: int | Sequence[int] | None = None,
    arrows: bool | int = True,
    structure: str = "within",
    coverage: float = 0.68,
    confidence: float | None = None,
    legend: bool = True,
    label: str | None = None,
    **options: Any,
) -> Figure:
    """Plot the canonical scores of the rows of X by class, with an arrow for each feature.

    `variates` are counted from 1, as in the tables: the first two, unless told. One variate
    gives a strip for each class. Each class's mean and ellipse are those of the rows drawn,
    which may be new rows; the ellipse would hold the share `coverage` of a normal class.
    The scores are those of `c.transform`. After shrinkage it is the shrunk W that gives them
    unit variance, so the classes may look narrower or wider than that.

    `confidence`, such as 0.95, shades Hotelling's confidence region for each class's mean, from
    the pooled covariance of the scores drawn, for normal classes with one covariance. On new rows
    its level is exact. The rows that chose the variates chose them to spread their means, so for
    those it is the shadow of the region in all the features, which holds at least that level.

    An arrow is a feature's "within" or "total" `structure`, its correlation with the scores,
    magnified by the factor that the plot states. `arrows` is how many of the longest to draw,
    up to 100: six if True, none if False. From 6 to 40 classes are named beside their means,
    and any other number in a `legend`. `label` and options for `scatter` are as for `points`.

    >>> iris = dn.datasets.load("iris")
    >>> c = dn.canonical(iris)
    >>> fig = plots.canonical(c, iris)
    >>> fig = plots.canonical(c, iris.X, iris.y, variates=1, structure="total")
    >>> fig = plots.canonical(c, iris, confidence=0.95)
    """
    c = arguments.analysis(c)
    y, ax = arguments.labels_and_axes(y, ax)
    shown = _positions(variates, len(c.roots))
    sample = arguments.rows(X, y)
    z = c.transform(X)[:, shown]
    present = [class_index(name, c.classes) for name in sample.classes.tolist()]
    names, vectors = _longest(c, sample.names, shown, arrows, structure)
    if fraction(coverage, "coverage") == 1:
        raise ValueError("coverage must be less than 1: no ellipse holds all of a normal class.")
    radius = np.sqrt(chdtri(len(shown), 1 - coverage))
    n, _, K = sample.shape
    doubts = None
    if confidence is not None:
        dimensions = (
            len(c.mean) if _chose_the_axes(c, z, sample.codes, present, shown) else len(shown)
        )
        doubts = _doubts(z, sample.codes, confidence, dimensions)
    faint = {"s": np.clip(2500 / n, 4, 30), "alpha": np.clip(15 / n**0.5, 0.3, 0.6)}
    looks = class_looks(faint | {"rasterized": n > 5000, "zorder": 2} | options, sample, X, y)

    new, strips = ax is None, len(shown) == 1
    fig, ax = canvas(ax, min(1.1 + 0.4 * K + 0.24 * len(names), TALLEST) if strips else 3.6)
    _claim(ax, shown)
    places = class_places(ax, c.classes)  # so a class keeps its colour when others are absent
    order = np.argsort(present)  # and its turn, however y orders them
    scores = Scores(
        z=z,
        codes=np.argsort(order)[sample.codes],
        classes=sample.classes[order],
        entries=[class_entry(ax, class_name(name), label) for name in sample.classes[order]],
        places=[places[present[i]] for i in order],
        looks=[looks[i] for i in order],
        doubts=None if doubts is None else doubts[order],
    )
    if strips:
        scale = _strips(ax, scores, radius, names, vectors[:, 0])
    else:
        scale = _plane(ax, scores, radius, names, vectors)
        if new:
            fig.set_figheight(1.3 + 4.9 * ax.get_data_ratio())
        if legend and K not in NAMED_AT_MEANS:
            legends.draw_legend(ax, new, handlelength=1, columnspacing=1)

    shares = [f"{_share(c, r)} of the root sum" if c.roots[r] else "root 0" for r in shown]
    name_axes(ax, [f"variate {r + 1} ({share})" for r, share in zip(shown, shares, strict=True)])
    notes = []
    if names:
        kind = "within-class" if structure == "within" else "total"
        some = f", longest {len(names)} of {len(c.mean)}" * (len(names) < len(c.mean))
        notes.append(f"\narrows: {kind} structure × {scale:g}{some}")
    if confidence is not None:
        notes.append(f"\nshaded: {100 * confidence:g}% confidence for each mean")
    for note in notes:
        ax.set_xlabel(ax.get_xlabel().replace(note, "") + note)
    return fig


def _chose_the_axes(
    c: Canonical, z: NDArray, codes: NDArray, present: list[int], shown: list[int]
) -> bool:
    """Know the rows that the analysis was made from by a class mean that is exactly its own."""
    own = c.transform(c.means)[np.ix_(present, shown)]
    return bool(np.isclose(means_by(z, codes), own, atol=1e-5).all(axis=1).any())


def _doubts(z: NDArray, codes: NDArray, confidence: float, d: int) -> NDArray:
    """Return T² S / n_i for each class, with T² from Hotelling's law in d dimensions."""
    if not 0 < fraction(confidence, "confidence") < 1:
        raise ValueError(f"confidence must lie between 0 and 1, as 0.95 does; got {confidence}.")
    n_i = np.bincount(codes)
    nu = len(z) - len(n_i)
    if nu < d:
        raise ValueError(
            f"Confidence regions for {len(n_i)} means in {d} dimensions need {len(n_i) + d} rows; "
            f"got {len(z)}. Rows that did not choose the variates count only the dimensions drawn."
        )
    u = z - means_by(z, codes)[codes]
    T_squared = nu * d / (nu - d + 1) * fdtri(d, nu - d + 1, confidence)
    return T_squared * (u.T @ u / nu) / n_i[:, None, None]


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


def _claim(ax: Axes, shown: list[int]) -> None:
    """Note which variates the axes show, and refuse to draw others over them."""
    known = memory(ax)
    if known.variates not in (None, shown):
        drawn, asked = (listed([r + 1 for r in each]) for each in (known.variates or [], shown))
        raise ValueError(f"These axes show variates {drawn}, so {asked} cannot be drawn on them.")
    known.variates = shown


def _longest(
    c: Canonical, columns: Names, shown: list[int], arrows: Any, kind: str
) -> tuple[list[str], NDArray]:
    """Return the names and structure of the features best correlated with the variates shown."""
    choice(kind, ("within", "total"), "structure")
    most = ARROWS * arrows if isinstance(arrows, bool | np.bool_) else arrows
    if not is_count(most, 0, np.inf):
        raise ValueError(f"arrows must be True, False or a number of arrows; got {arrows!r}.")
    if min(most, len(c.mean)) > MOST_ARROWS:
        raise ValueError(f"A figure holds at most {MOST_ARROWS} arrows; got arrows={arrows}.")
    vectors = c.structure(kind)[:, shown]
    # Rounding breaks ties alike on every machine. A constant feature has NaN, and no arrow.
    lengths = np.nan_to_num(np.linalg.norm(vectors, axis=1)).round(9)
    kept = [j for j in np.argsort(-lengths, kind="stable")[:most] if lengths[j]]
    # An analysis of a bare array borrows the names of the columns that are drawn.
    borrowed = None if columns is None or is_unlabelled(columns) else columns
    names = feature_labels(c.feature_names or borrowed, len(vectors))
    return [plain(fill(names[j], 30)) for j in kept], vectors[kept]


def _magnification(vectors: NDArray, reach: float) -> float:
    """Return a round factor that makes the longest vector about `reach` long."""
    return float(f"{reach / abs(vectors).max():.2g}") if len(vectors) else 1.0


def _draw_classes(ax: Axes, scores: Scores, xy: NDArray, means: NDArray) -> None:
    draw_clouds(ax, xy, scores.codes, scores.places, scores.looks)
    rim: Any = {"zorder": 5, **mean_look(ax, len(means))}
    if scores.doubts is not None:  # or the marker would hide the region
        rim["markersize"] = min(rim["markersize"], 4)
    for i, mean in enumerate(means):
        shape = marker(scores.places[i])
        ax.plot(*mean, shape, color=scores.colour(i, ax), label=scores.entries[i], **rim)


def _shading(ax: Axes) -> Any:
    return {"edgecolor": ink(ax), "linewidth": 0.8, "alpha": 0.6, "zorder": 3.5}


def _strips(ax: Axes, scores: Scores, radius: float, names: list[str], r: NDArray) -> float:
    """Draw one variate: a strip for each class, then a line for each arrow."""
    labels = scores.classes
    heights = lanes(ax, dict(zip(labels.tolist(), map(class_name, labels), strict=True)))
    by_class = [scores.of_class(i) for i in range(len(labels))]
    means = np.c_[[z.mean() for z in by_class], heights]
    _draw_classes(ax, scores, np.c_[scores.z, heights[scores.codes] + fan(scores.codes)], means)
    for z, (mean, height) in zip(by_class, means, strict=True):
        if len(z) > 1 and radius:
            ends = mean + radius * z.std(ddof=1) * np.array([-1, 1])
            ax.plot(ends, [height, height], color=ink(ax), linewidth=1.2, zorder=3)
    for i, doubt in enumerate(() if scores.doubts is None else scores.doubts):
        ends, height = means[i, 0] + np.sqrt(doubt.item()) * np.array([-1, 1]), means[i, 1]
        ax.fill_between(ends, height - 0.2, height + 0.2, fc=scores.colour(i, ax), **_shading(ax))

    scale = _magnification(r, 0.3 * np.ptp([0, *ax.get_xlim()]))
    # Among very many classes, the arrows' lanes must be wide enough to keep their names.
    gap = max(0.6, len(labels) / 50)
    heights = lanes(ax, {("feature", name): name for name in names}, gap)
    for height, length in zip(heights, scale * r, strict=True):
        arrow(ax, (0, height), (length, 0))
    ax.axvline(0, **AXIS_LINE)
    name_axes(ax, ["", "feature and class" if names else "class"])
    name_lanes(ax)
    for height, text in zip(ax.get_yticks(), ax.get_yticklabels(), strict=True):
        if height in heights:
            text.set(fontsize=min(8.5, float(text.get_fontsize())), style="italic")
    return scale


def _plane(ax: Axes, scores: Scores, radius: float, names: list[str], vectors: NDArray) -> float:
    """Draw two variates, on equal scales so that distances can be read."""
    by_class = [scores.of_class(i) for i in range(len(scores.classes))]
    means = np.array([z.mean(axis=0) for z in by_class])
    _draw_classes(ax, scores, scores.z, means)
    for i, z in enumerate(by_class):
        if len(z) > 2 and radius:
            ellipse(ax, means[i], np.cov(z.T), radius, color=scores.colour(i, ax), lw=1.3, zorder=3)
    for i, doubt in enumerate(() if scores.doubts is None else scores.doubts):
        ellipse(ax, means[i], doubt, fc=scores.colour(i, ax), **_shading(ax))
    ax.update_datalim([(-1, -1), (1, 1)])
    # Many classes fill the middle of the plot, so the arrows must reach out of it.
    crowded = len(means) >= NAMED_AT_MEANS.start
    scale = _magnification(vectors, (0.45 if crowded else 0.27) * max(ax.dataLim.size))
    tips = scale * vectors
    for tip in tips:
        # An arrow passes under a few means, but hundreds would bury it.
        shaft(ax, (0, 0), tip, zorder=4 if len(means) < NAMED_AT_MEANS.stop else 5.5, lw=0.9)
    ax.update_datalim(1.2 * tips)

    # Widen the narrower range, or one dominant root would squeeze the plot to a sliver.
    corners = ax.dataLim.get_points()
    centre, (width, height) = corners.mean(axis=0), 1.08 * np.ptp(corners, axis=0)
    half = np.array([max(width, height / 0.85), max(height, 0.55 * width)]) / 2
    ax.margins(0)  # these ranges have their own
    for axis, low, high in zip("xy", centre - half, centre + half, strict=True):
        set_view(ax, axis, (None, None), (low, high))
    ax.set_aspect("equal")
    ax.axhline(0, **AXIS_LINE)
    ax.axvline(0, **AXIS_LINE)

    labels = []
    if len(means) in NAMED_AT_MEANS:
        for name, mean in zip(scores.classes, means, strict=True):
            labels.append(callout(ax, class_name(name), mean, weight="bold"))
    labels += [
        callout(ax, name, tip, style="italic") for name, tip in zip(names, tips, strict=True)
    ]
    shafts = (np.linspace(0.1, 1, 16)[:, None, None] * tips).reshape(-1, 2)
    ax.add_artist(Arranger(labels, np.vstack([shafts, means.repeat(8, axis=0)])))
    return scale
