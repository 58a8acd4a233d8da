"""Put a scene, the scripts and the styles into one piece of HTML that fetches nothing."""

import json
from html import escape
from importlib.resources import files
from typing import Any

from discnotes.plots.playgrounds.examples import examples
from discnotes.plots.playgrounds.scenes import LARGEST, MOST_CLASSES, MOST_ROWS, THINNEST, Scene
from discnotes.plots.playgrounds.translation import javascript
from discnotes.plots.style import COLOURS

FOLDER = files("discnotes.plots.playgrounds")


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
    scripts = sorted(FOLDER.joinpath("scripts").iterdir(), key=lambda file: file.name)
    modules = {file.name: file.read_text("utf-8") for file in scripts if file.name.endswith(".js")}
    styles, loader = (FOLDER.joinpath(name).read_text("utf-8") for name in ("style.css", "load.js"))
    # Without data-prevent-swipe, a finger that drags a handle would also turn the slide.
    return (
        f"<style>{styles}</style>"
        '<discnotes-playground class="discnotes-playground tex2jax_ignore mathjax_ignore" '
        "data-prevent-swipe "
        f'data-scene="{escape(_json(scene))}">'
        "The playground needs JavaScript. In a notebook, run this cell again."
        "</discnotes-playground>"
        f"<script>{{\n{loader}\nload({_json(modules | generated_modules())});\n}}</script>"
    )


def _json(value: Any) -> str:
    """Return JSON in which nothing could end a script, or be taken by JupyterLab for maths."""
    text = json.dumps(value, separators=(",", ":"), allow_nan=False)
    return text.replace("<", r"\u003c").replace("$", r"\u0024")
