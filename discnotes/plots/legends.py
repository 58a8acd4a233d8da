"""A legend that fits its figure, and says so if that means leaving entries out."""

import re
from math import ceil
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.legend import Legend
from matplotlib.transforms import Bbox, offset_copy

from discnotes.plots.memory import memory
from discnotes.plots.style import CHALK, INK, backdrop, is_dark, paper, require_axes

UNLABELLED = re.compile(r"|_child\d+|_container\d+|_nolegend_")
FEW = 6  # entries that are always shown
MOST = 44  # after which the colours and dashes of curves begin to repeat
SMALL = {"fontsize": 7.5, "labelspacing": 0.25, "columnspacing": 1, "handlelength": 1.6}
Entries = list[tuple[Any, str]]  # each one's artist and words


def legend(ax: Axes, **options: Any) -> None:
    """Put a legend above the axes, where it hides nothing. Options go to Matplotlib's `legend`.

    Many entries are set in smaller type. If they still do not fit, the legend says how many
    of them it shows.

    >>> fig, ax = plots.figure()
    >>> _ = ax.plot([0, 1], label="error")
    >>> plots.legend(ax)
    """
    require_axes(ax)
    draw_legend(ax, False, **options)


def draw_legend(ax: Any, may_grow: bool, **options: Any) -> None:
    """Draw the legend. A figure that we have just made `may_grow` taller to hold it."""
    entries = _entries(ax, options.pop("handles", None), options.pop("labels", None))
    if not entries:
        return
    above = "loc" not in options
    if "ncol" in options:
        options["ncols"] = options.pop("ncol")
    look = _above(ax) if above else {}
    look |= {"frameon": False, "handletextpad": 0.4, **_legible(ax, above)}

    panel = _share(ax).transformed(ax.figure.transSubfigure).expanded(1.1, 1.1)  # in pixels
    room = panel.expanded(1, 10 if may_grow else 0.45 if above else 0.8)

    columns, rows = _capacity(ax, entries, room, look | options)
    if len(entries) > max(FEW, columns * (min(rows, 3) if above else rows)):
        look |= SMALL
        columns, rows = _capacity(ax, entries, room, look | options)
    shown = entries
    if len(entries) > max(FEW, min(MOST, columns * rows)):
        shown = entries[: max(FEW, min(MOST, columns * min(3, rows - 1)))]
        note = f"Only the first {len(shown)} of {len(entries)} are listed"
        options["title"] = f"{options['title']}\n{note}" if options.get("title") else note
        look |= {"title_fontsize": SMALL["fontsize"], "alignment": "left"}
    look["ncols"] = min(columns, len(shown) if above else ceil(len(shown) / rows))

    key = _draw(ax, shown, look | options)
    key.get_title().set_color(look.get("labelcolor", plt.rcParams["text.color"]))
    if above and "bbox_to_anchor" not in options:
        _keep_inside(ax, key, panel)
    if may_grow:
        inches = key.get_window_extent().height / ax.figure.dpi
        ax.figure.set_figheight(ax.figure.get_figheight() + max(0, inches - 0.3))  # past one row


def _entries(ax: Axes, handles: Any, labels: Any) -> Entries:
    if handles is None:
        # Matplotlib itself would leave out any class whose label starts with an underscore.
        drawn: list[Any] = [*ax.lines, *ax.collections, *ax.patches, *ax.containers]
        handles = [artist for artist in drawn if not UNLABELLED.fullmatch(_label(artist))]
        if labels is not None and len(labels) != len(handles):
            handles = [*ax.lines, *ax.collections, *ax.containers]
    if labels is not None:
        return list(zip(handles, map(str, labels), strict=False))

    # A class that is drawn twice, as a region and as points, is listed once.
    entries: dict[Any, tuple[Any, str]] = {}
    classes = memory(ax).entries
    for i, artist in enumerate(handles):
        label = _label(artist)
        entries.setdefault(label if label in classes else i, (artist, label))
    return list(entries.values())


def _label(artist: Any) -> str:
    return artist.get_label() or ""


def _share(ax: Any) -> Bbox:
    """Return the part of the figure that is meant for these axes, before any layout."""
    spec = ax.get_subplotspec()
    return spec.get_position(ax.figure) if spec else ax.get_position(original=True)


def _above(ax: Any) -> dict[str, Any]:
    """Return the options that put a legend over the axes, and over any title in its way."""
    titles = [ax.get_title("left"), ax.get_title("center")]
    lines = max(len(title.splitlines()) for title in titles)
    rise = plt.rcParams["axes.titlepad"] + 1.2 * float(ax.title.get_fontsize()) * lines
    place = offset_copy(ax.transAxes, ax.figure, y=rise if lines else 0, units="points")
    corner = {"loc": "lower left", "bbox_to_anchor": (0, 1), "bbox_transform": place}
    return corner | {"borderaxespad": 0}


def _legible(ax: Axes, above: bool) -> dict[str, Any]:
    """Return a colour for the words, if the style's own would not show on these axes."""
    dark = is_dark(backdrop(ax.figure.get_facecolor()) if above else paper(ax))
    if dark != is_dark(plt.rcParams["text.color"]):
        return {}
    return {"labelcolor": CHALK if dark else INK}


def _capacity(ax: Axes, entries: Entries, room: Bbox, options: dict[str, Any]) -> tuple[int, int]:
    """Return how many columns and rows fit the room, by measuring the entries in one column."""
    trial = _draw(ax, entries[:MOST], options | {"ncols": 1, "title": None})
    size, em = trial.get_window_extent(), trial.prop.get_size_in_points() * ax.figure.dpi / 72
    gap, border = trial.columnspacing * em, 2 * trial.borderpad * em
    columns = (room.width - border + gap) // (size.width - border + gap)
    rows = room.height * len(entries[:MOST]) // size.height
    return options.get("ncols", max(1, int(columns))), max(1, int(rows))


def _draw(ax: Axes, entries: Entries, options: dict[str, Any]) -> Legend:
    key = ax.legend([artist for artist, _ in entries], [" "] * len(entries), **options)
    for sample in key.legend_handles:
        if isinstance(sample, PathCollection):  # however small the points, their key must be read
            sample.set_sizes([36])
    words = [label for _, label in entries][:: -1 if options.get("reverse") else 1]
    for text, label in zip(key.get_texts(), words, strict=True):
        text.set_text(label)
    return key


def _keep_inside(ax: Axes, key: Legend, panel: Bbox) -> None:
    """Keep a legend that stands above the axes from running over an edge of the figure."""
    size, fig = key.get_window_extent(), ax.figure
    if ax.get_aspect() == 1:
        # Equal scales may leave the axes narrow, in the middle of their panel.
        narrowed = (panel.height - size.height) / ax.get_data_ratio()
        if size.width > (panel.width + min(narrowed, panel.width)) / 2:
            key.set_loc("lower center")
            key.set_bbox_to_anchor((0.5, 1), _above(ax)["bbox_transform"])
    if fig.figure.get_layout_engine() is None:  # nothing else will make room
        place, needed = _share(ax), (size.y1 - ax.bbox.y1) / fig.bbox.height
        excess = needed - min(1 - place.y1, 0.15 * place.height)
        if excess > 0:
            ax.set_position((place.x0, place.y0, place.width, place.height - excess))
            ax.set_in_layout(True)
