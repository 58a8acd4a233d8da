"""Chapter 14: the error of a fitted rule, as features are added."""

import numpy as np
from matplotlib.figure import Figure
from scipy.special import ndtr

from discnotes import plots
from discnotes.plots.sliders import Slider
from discnotes.plots.style import ink

MOST_FEATURES = 30


def more_rows(*, gap: float = 1.2, fade: float = 0.8, start: int = 15) -> Slider:
    """Error against features, for two classes with so many rows each, opening at `start`.

    The means differ by `gap` in the first feature, and by `fade` times as much in each next.
    """
    if not (gap > 0 and 0 < fade <= 1):
        raise ValueError(f"gap must be positive and fade in (0, 1]; got {gap} and {fade}.")
    if start < 2:
        raise ValueError(f"Each class needs at least 2 rows, but start is {start}.")
    every_d = np.arange(1, MOST_FEATURES + 1)
    Delta2 = np.cumsum((gap * fade ** (every_d - 1)) ** 2)

    def draw(rows: int) -> Figure:
        n = 2 * rows
        d = every_d[: n - 2]  # beyond n − 2, W is singular
        true = Delta2[: len(d)]
        error = ndtr(-true / 2 * np.sqrt((1 - d / n) / (true + 4 * d / n)))  # (14.12)
        best = error.argmin()

        fig, ax = plots.figure(height=3.4)
        ax.plot(d, error, ".-", color=plots.colour(1), label="fitted rule")
        ax.plot(every_d, ndtr(-np.sqrt(Delta2) / 2), "--", color=ink(ax), label="Bayes rule")
        plots.mark(ax, (d[best], error[best]), mfc="none", markersize=11)
        ax.set(xlim=(0, MOST_FEATURES + 1), ylim=(0, 0.5), xlabel="features, $d$", ylabel="error")
        plots.legend(ax, loc="lower right", ncols=2)
        ax.set_title(f"least error {error[best]:.3f}, at d = {d[best]}", loc="right")
        return fig

    sizes = sorted({6, 10, 15, 25, 50, 100, 300, 1000, start})
    return plots.slider(draw, sizes, "rows in each class", start)
