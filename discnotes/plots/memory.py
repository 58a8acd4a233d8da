"""What an axes already shows, so that the next figure drawn on it agrees with the last."""

from collections.abc import Hashable

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from discnotes._inputs.messages import Names


class Memory(Artist):
    """It is kept among the axes' artists, unseen, so that clearing the axes forgets it."""

    def __init__(self) -> None:
        super().__init__()
        self.set_visible(False)
        self.places: dict[str, dict[Hashable, int]] = {}  # by the kind of label, then by label
        self.entries: set[str] = set()  # the classes' names, as the legend gives them
        self.features: Names = None  # across, then up
        self.stand_ins: set[str] = set()  # such as x₁, until a feature's own name is known
        self.variates: list[int] | None = None
        self.lanes: dict[Hashable, tuple[float, str]] = {}  # each one's height and name
        self.views: dict[str, tuple[float, float]] = {}  # limits that the caller left to us


def memory(ax: Axes) -> Memory:
    """Return the memory of these axes."""
    for artist in ax.artists:
        if isinstance(artist, Memory):
            return artist
    blank = Memory()
    ax.add_artist(blank)
    return blank


def sharing(ax: Axes, axis: str) -> list[Memory]:
    """Return the memories of all the axes that share axis "x" or "y" with `ax`, its own too."""
    groups = ax.get_shared_x_axes() if axis == "x" else ax.get_shared_y_axes()
    return [memory(other) for other in groups.get_siblings(ax)]
