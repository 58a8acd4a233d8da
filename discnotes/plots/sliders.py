"""A figure with a slider. Every frame is drawn beforehand, so moving it needs no kernel."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Sized
from dataclasses import dataclass
from html import escape
from io import BytesIO
from itertools import islice
from numbers import Real
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from discnotes._display.tables import NOT_MATHS
from discnotes.plots.lettering import without_tex

MOST_FRAMES = 101
PIXELS = 840  # across a frame

SHOW_FRAME = """
const box = this.closest('.discnotes-slider'), frames = box.querySelectorAll('img');
frames.forEach((frame, i) => frame.style.display = i == this.value ? 'block' : 'none');
const reading = frames[this.value].dataset.reading;
box.querySelector('output').textContent = reading;
this.setAttribute('aria-valuetext', reading);
"""

# Slides ignore the keyboard while an input has the focus, so the keys that turn them take it away.
SHARE_KEYS = """
if ([' ', 'PageDown', 'PageUp'].includes(event.key)) {
  this.blur();
  event.preventDefault();
} else {
  event.stopPropagation();
}
"""


@dataclass(frozen=True, repr=False)
class Slider:
    """Frames of one figure. It displays as a slider, or on paper as its first view."""

    label: str
    readings: tuple[str, ...]
    descriptions: tuple[str, ...]
    frames: tuple[bytes, ...]
    start: int
    still: bytes

    def __repr__(self) -> str:
        heading = f"<Slider: {self.label}, from {self.readings[0]} to {self.readings[-1]}>"
        return "\n".join([heading, *self.descriptions])

    def _repr_png_(self) -> bytes:
        return self.still

    def _repr_html_(self) -> str:
        label, reading = escape(self.label), escape(self.readings[self.start])
        images = "".join(
            f'<img src="data:image/webp;base64,{b64encode(frame).decode()}" '
            f'alt="{escape(self.descriptions[i])}" data-reading="{escape(self.readings[i])}" '
            f'style="width:100%;display:{"block" if i == self.start else "none"}">'
            for i, frame in enumerate(self.frames)
        )
        # Without the data-lm attribute, JupyterLab would take the arrow keys for itself.
        # Without data-prevent-swipe, a finger that drags the handle would also turn the slide.
        return (
            f'<div class="discnotes-slider {NOT_MATHS}" '
            'style="max-width:min(100%,760px,110vh);margin:auto">'
            f"{images}<label data-prevent-swipe "
            'style="display:block;font-size:1.2em;text-align:center">'
            f"{label} = <output>{reading}</output>"
            f'<input type="range" min="0" max="{len(self.frames) - 1}" value="{self.start}" '
            f'aria-label="{label}" aria-valuetext="{reading}" autocomplete="off" '
            'data-lm-suppress-shortcuts="true" '
            'style="display:block;width:100%;height:2em;margin:0" '
            f'onkeydown="{SHARE_KEYS}" oninput="{SHOW_FRAME}"></label></div>'
        )


def slider(
    draw: Callable[[Any], Figure], values: Iterable[Any], label: str, start: Any = None
) -> Slider:
    """Make a slider from a function that draws a figure for one value of a parameter.

    It opens at the value nearest to `start`, or at the first. Fix the axis limits in `draw`,
    so that only the subject moves. Titles become the frames' alt text. Twenty frames take
    about 300 KB. Maths in the `label`, between dollar signs, is written with Unicode's symbols.

    >>> def draw(gap):
    ...     return plots.densities(dn.GaussianClassifier([[0], [gap]], 1.0), xlim=(-3, 7))
    >>> plots.slider(draw, [1, 2, 3, 4], "gap")
    <Slider: gap, from 1 to 4>
    gap = 1
    ...
    """
    size = len(values) if isinstance(values, Sized) else "more"
    values = list(islice(values, MOST_FRAMES + 1))
    if not 2 <= len(values) <= MOST_FRAMES:
        got = len(values) if len(values) < 2 else size
        raise ValueError(f"A slider needs from 2 to {MOST_FRAMES} values; got {got}.")
    label, readings = without_tex(str(label)), _readings(values)
    first = 0 if start is None else _nearest(values, start)

    descriptions, pictures, places = {}, {}, None
    for i in sorted(range(len(values)), key=lambda i: i != first):
        fig = draw(values[i])
        if not isinstance(fig, Figure):
            raise ValueError(f"draw must return a Matplotlib figure; it returned {fig!r:.60}.")
        plt.close(fig)
        if places is not None and len(places) == len(fig.axes):
            # Reusing the first layout stops the axes from twitching, and halves the time.
            fig.set_layout_engine("none")
            for ax, place in zip(fig.axes, places, strict=True):
                ax.set_position(place)
        pictures[i] = _picture(fig)
        places = places or [ax.get_position(original=True) for ax in fig.axes]
        titles = [ax.get_title(side) for ax in fig.axes for side in ("left", "center", "right")]
        parts = [f"{label} = {readings[i]}", *map(without_tex, [fig.get_suptitle(), *titles])]
        descriptions[i] = ". ".join(filter(None, parts))

    order = range(len(values))
    frames = tuple(_encode(pictures[i], "webp", quality=55, method=2) for i in order)
    still = _encode(pictures[first], "png")
    return Slider(
        label, tuple(readings), tuple(map(descriptions.__getitem__, order)), frames, first, still
    )


def _nearest(values: list[Any], start: Any) -> int:
    """Return the position of `start` among the values, or of the number nearest to it."""
    for i, value in enumerate(values):
        if np.array_equal(value, start):
            return i
    numbers = [i for i, value in enumerate(values) if isinstance(value, Real)]
    if not numbers or not isinstance(start, Real):
        raise ValueError(f"start must be one of the values; got {start!r:.60}.")
    return min(numbers, key=lambda i: abs(float(values[i]) - float(start)))


def _readings(values: list[Any]) -> list[str]:
    """Write the values with enough digits to tell them apart, and at least four."""
    numbers = [float(value) for value in values if isinstance(value, float | np.floating)]
    # A range of numbers that crosses zero often misses it by a rounding error.
    noise = 1e-14 * max(0, min(-min(numbers, default=0), max(numbers, default=0)))

    def reading(value: Any, digits: int) -> str:
        if not isinstance(value, float | np.floating):
            return str(value)
        number = 0.0 if abs(float(value)) < noise < np.inf else float(value)
        # A short decimal, such as 1000.5, is given whole.
        short = f"{number:z.7g}"
        return short if np.isclose(float(short), number, 1e-12, 0) else f"{number:z.{digits}g}"

    different = len({reading(value, 17) for value in values})
    attempts = ([reading(value, digits) for value in values] for digits in range(4, 18))
    return next(readings for readings in attempts if len(set(readings)) >= different)


def _picture(fig: Figure) -> Image.Image:
    fig.set_dpi(PIXELS / fig.get_figwidth())
    canvas = FigureCanvasAgg(fig)
    canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")


def _encode(picture: Image.Image, kind: str, **options: Any) -> bytes:
    buffer = BytesIO()
    picture.save(buffer, kind, **options)
    return buffer.getvalue()
