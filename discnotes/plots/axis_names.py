"""An axis keeps its name, and a named feature goes to the axis that bears its name."""

import re
from collections.abc import Hashable, Sequence

from matplotlib.axes import Axes

from discnotes._inputs.alignment import is_unlabelled
from discnotes._inputs.messages import Names, listed
from discnotes.plots.lettering import plain
from discnotes.plots.memory import memory

UNNAMED = "$x_{1}$", "$x_{2}$"


def feature_order(ax: Axes, names: Names, d: int) -> list[int]:
    """Return the positions of the features that go across and up, and name the axes for them."""
    known, as_given = memory(ax), list(range(d))
    if names is None or len(set(names)) < d:
        name_axes(ax, [plain(name) for name in names or ()])
        return as_given
    # The columns 0 and 1 of a bare DataFrame are positions, which agree with any names.
    shown = known.features
    if shown is None or (is_unlabelled(shown) and set(names) != set(shown)):
        shown = known.features = names[::-1] if _crossed(ax, names) else names
    if set(names) == set(shown):
        name_axes(ax, [] if is_unlabelled(shown) else [plain(name) for name in shown])
        return [names.index(name) for name in shown]
    if is_unlabelled(names):
        return as_given
    raise ValueError(
        f"These axes show {listed(shown)}, so {listed(names)} cannot be drawn on them. "
        "Use the same names, or other axes."
    )


def name_axes(ax: Axes, names: Sequence[str], for_now: bool = False) -> None:
    """Name the axes, across and then up. A name that is there stays, unless it was `for_now`."""
    stand_ins = memory(ax).stand_ins
    for axis, name in zip((ax.xaxis, ax.yaxis), names, strict=False):
        present = axis.get_label_text()
        if name and (not present or (present in stand_ins and not for_now)):
            axis.set_label_text(name)
            if for_now:
                stand_ins.add(name)


def _crossed(ax: Axes, names: tuple[Hashable, ...]) -> bool:
    """Whether the caller has named the axes for these two features, but the other way round."""
    if len(names) != 2:
        return False
    across, up, first, second = (
        set(re.findall(r"[^\W_]+", str(text).casefold()))
        for text in (ax.get_xlabel(), ax.get_ylabel(), *names)
    )

    def agreement(x: set[str], y: set[str]) -> int:
        # An axis's name may add to its feature's, as "Mass, kg" does to "mass".
        exact = bool(x and x == across) + bool(y and y == up)
        return exact + bool(x and y and x <= across and y <= up)

    return agreement(second, first) > agreement(first, second)
