"""Put a scene, the scripts and the styles into one piece of HTML that fetches nothing."""

import json
from html import escape
from pathlib import Path
from typing import Any

from discnotes._display.tables import NOT_MATHS
from discnotes.plots.playgrounds.examples import examples
from discnotes.plots.playgrounds.scenes import LARGEST, MOST_CLASSES, MOST_ROWS, THINNEST, Scene
from discnotes.plots.playgrounds.translation import javascript
from discnotes.plots.style import COLOURS

FOLDER = Path(__file__).parent


def generated_modules() -> dict[str, str]:
    """Return the scripts that are written from Python, by file name."""
    constants = {
        "COLOURS": COLOURS.split()[:MOST_CLASSES],
        "MOST_CLASSES": MOST_CLASSES,
        "MOST_ROWS": MOST_ROWS,
        "LARGEST": LARGEST,
        "THINNEST": THINNEST,
        "EXAMPLES": examples(),
    }
    book = "".join(f"export const {name} = {_json(value)};\n" for name, value in constants.items())
    return {"formulas.js": javascript(), "book.js": book}


def html(scene: Scene) -> str:
    """Return the playground's element, with all that it needs."""
    styles = "".join(_texts("styles", ".css").values())
    modules = _texts("scripts", ".js") | generated_modules()
    loader = (FOLDER / "load.js").read_text("utf-8")
    # Without data-prevent-swipe, a finger that drags a handle would also turn the slide.
    return (
        f"<style>{styles}</style>"
        f'<discnotes-playground class="discnotes-playground {NOT_MATHS}" '
        "data-prevent-swipe "
        f'data-scene="{escape(_json(scene))}">'
        "The playground needs JavaScript. In a notebook, run this cell again."
        "</discnotes-playground>"
        f"<script>{{\n{loader}\nload({_json(modules)});\n}}</script>"
    )


def _texts(folder: str, suffix: str) -> dict[str, str]:
    """Return the text of each file, in order of name."""
    paths = sorted((FOLDER / folder).glob(f"*{suffix}"))
    return {path.name: path.read_text("utf-8") for path in paths}


def _json(value: Any) -> str:
    """Return JSON in which nothing could end a script, or be taken by JupyterLab for maths."""
    text = json.dumps(value, separators=(",", ":"), allow_nan=False)
    return text.replace("<", r"\u003c").replace("$", r"\u0024")
