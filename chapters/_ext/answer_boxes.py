"""Give a box to each exercise whose answer is a few numbers or a choice.

The page holds only the task, encoded so that no key is read by accident or found by a
search. The scripts in _static/answers/ make the form, and judge what is entered.
"""

import base64
import json
import re
from pathlib import Path
from typing import Any

import numpy as np
from docutils import nodes
from sphinx.application import Sphinx

from discnotes.check.equivalence.numbers import table_entries
from discnotes.check.equivalence.words import SameNames
from discnotes.check.exercises import has_checker, task
from discnotes.check.forms import form, is_formula, is_function, sense
from discnotes.homework.book import exercises

IN_PAGE = {  # the senses of senses.js
    *("close", "close_in_any_order", "close_or_from_table", "same_counts"),
    *("parallel", "each_parallel", "same_span", "same_names", "same_choices"),
}
# What a comment may say of Python's types, which the box says in its own way.
TYPES = r"^an? list of |, each True or False|,? ?(of )?any length(, either| and) sign"
ONLY_A_COUNT = r"(\w+ )?(whole )?(numbers?|names|counts)?|two|three|four|five|six"


def page_task(number: str, answer_cell: str) -> dict[str, Any] | None:
    """Return all that the page needs to know of an exercise, if it can have a box."""
    if (
        not has_checker(number)
        or is_function(as_set := task(number))
        or is_formula(as_set)
    ):
        return None
    same = sense(as_set)
    name = (
        "same_names" if isinstance(same, SameNames) else getattr(same, "__name__", "")
    )
    if name not in IN_PAGE:
        raise ValueError(
            f"The page does not know the sense in which {number} is judged."
        )

    def wanted(value: Any) -> dict[str, Any]:
        if name in ("same_names", "same_choices"):
            return {"value": np.ravel(value).tolist()}
        numbers = np.asarray(value, dtype=float)
        shaped = numbers if name in ("each_parallel", "same_span") else numbers.ravel()
        table = {"table": table_entries(value)} if name == "close_or_from_table" else {}
        return {"value": shaped.tolist(), **table}

    solution = wanted(as_set.solution)
    expects = f"Give {form(as_set)}."
    if name == "same_choices":
        expects = "Tick all that apply."
    elif name == "same_names":
        expects = f"Choose {form(as_set)}."
    elif np.size(solution["value"]) > 1:
        expects += " Put commas between the numbers."
    options = getattr(as_set.same, "keywords", {})
    return {
        "number": number,
        "sense": name,
        "label": label(answer_cell),
        "form": expects,
        "solution": solution,
        "slips": [(hint, wanted(slip)) for hint, slip in as_set.slips.items()],
        "names": list(map(str, getattr(same, "names", []))),
        **{option: np.asarray(value).tolist() for option, value in options.items()},
    }


def label(answer_cell: str) -> str:
    """Say which part is checked, from a line such as `prior = ...  # the least`."""
    blank = re.search(r"^(\w+) = \.\.\.(?: +# *(.*))?", answer_cell, re.MULTILINE)
    if not blank:
        return "Your answer"
    name, comment = (
        blank[1].replace("_", " "),
        re.sub(TYPES, "", blank[2] or "").strip(),
    )
    if re.fullmatch(ONLY_A_COUNT, comment):
        return f"Your answer: {name}"
    if re.match(r"the (?!\w+ first$)", comment):  # it names the answer by itself
        return f"Your answer: {comment}"
    return f"Your answer: {name} ({comment.strip('[]')})"


def box(number: str, answer_cell: str) -> str:
    """Return the HTML of an exercise's box, or nothing."""
    if not (data := page_task(number, answer_cell)):
        return ""
    encoded = base64.b64encode(json.dumps(data, allow_nan=False).encode()).decode()
    return f'<div class="answer-box mathjax_ignore" data-task="{encoded}"></div>'


def add_boxes(app: Sphinx, tree: nodes.document, page: str) -> None:
    if app.builder.format != "html":
        return
    for container in tree.findall(nodes.container):
        opening = "exercise" in container["classes"] and container.next_node(
            nodes.strong
        )
        if opening and (found := re.search(r"\d+\.\d+", opening.astext())):
            exercise = exercises(Path(app.env.doc2path(page))).get(found[0])
            if exercise and (html := box(found[0], exercise.answer_cell)):
                has_links = "exercise-links" in container[-1]["classes"]
                container.insert(
                    len(container) - has_links, nodes.raw("", html, format="html")
                )


def add_files(
    app: Sphinx, page: str, template: str, context: dict[str, Any], tree: Any
) -> None:
    if 'class="answer-box' in context.get("body", ""):
        app.add_css_file("answers/boxes.css")
        for script in ("typing", "senses", "boxes"):
            app.add_js_file(f"answers/{script}.js", loading_method="defer")


def setup(app: Sphinx) -> None:
    app.connect("doctree-resolved", add_boxes)
    app.connect("html-page-context", add_files)
