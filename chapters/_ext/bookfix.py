"""Adjust Sphinx, so that one notebook serves both the book and JupyterLab."""

from typing import Any

from sphinx.application import Sphinx


def lab_slug(title: str) -> str:
    """Name a heading as JupyterLab does, so that one link works in both."""
    return title.replace(" ", "-")


def drop_thebe(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any
) -> None:
    """Remove the unused live-code scripts, which throw an error."""
    scripts = context.get("script_files", [])
    for script in list(scripts):
        if "thebe" in f"{script.filename} {script.attributes}".lower():
            scripts.remove(script)


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", drop_thebe, priority=900)
