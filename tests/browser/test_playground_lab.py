"""The playground in a real JupyterLab, and in its slides."""

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.playground import by_finger, by_mouse, centre, readouts, ready
from tests.browser.test_lab import address, lab, open_notebook, project  # noqa: F401 (fixtures)

pytestmark = pytest.mark.browser
CELLS = [
    ("## Classes", "from discnotes import plots\nplots.playground('Two gauges')"),
    ("## Rows", "plots.playground('Twelve rows')"),
]


def assert_it_is_handled(page, box):
    seen = [readouts(box)["x0"]]
    by_finger(page, centre(box, "Mean of sound"), (-150, 0))
    seen.append(readouts(box)["x0"])
    by_mouse(page, centre(box, "Mean of sound"), (40, 0))
    seen.append(readouts(box)["x0"])
    for key in ("ArrowRight", "ArrowUp"):
        page.keyboard.press(key)
        seen.append(readouts(box)["x0"])
    box.get_by_label("Prior of sound").click()
    seen.append(readouts(box)["x0"])
    page.keyboard.press("ArrowRight")
    seen.append(readouts(box)["x0"])
    assert all(before != after for before, after in zip(seen, seen[1:], strict=False)), seen
    box.get_by_role("button", name="Reset").press("Enter")
    assert readouts(box)["error"] == "0.0701"


def test_it_runs_and_presents(lab, project):  # noqa: F811
    notebook = nbformat.read(project / "chapters" / "playground.ipynb", as_version=4)
    notebook.cells = []
    for heading, code in CELLS:
        slide = {"slideshow": {"slide_type": "slide"}}
        notebook.cells.append(nbformat.v4.new_markdown_cell(heading, metadata=slide))
        notebook.cells.append(nbformat.v4.new_code_cell(code))
    nbformat.write(notebook, project / "chapters" / "two.ipynb")
    panel = open_notebook(lab, "chapters/two.ipynb")
    lab.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    panel.locator("output[name=root1]").wait_for(state="attached")
    panel.locator("discnotes-playground").first.scroll_into_view_if_needed()
    assert_it_is_handled(lab, ready(panel))
    assert "#" not in lab.url

    panel.locator(".jp-InputPrompt").first.click()
    lab.keyboard.press("Alt+r")
    slide = lab.frame_locator("iframe").locator("section.present:not(.stack)")
    slide.locator("h2").wait_for()
    lab.frames[1].wait_for_function("document.querySelector('#rise-custom-css').sheet")
    lab.get_by_title("Open the slideshow in full screen").click()
    lab.frames[1].wait_for_function("innerWidth == 1280")
    expect(ready(slide)).to_be_in_viewport(ratio=1)
    assert_it_is_handled(lab, ready(slide))
    expect(slide.locator("h2")).to_contain_text("Classes")
    slide.get_by_label("Prior of sound").press("PageDown")
    expect(slide.locator("h2")).to_contain_text("Rows")
    expect(ready(slide)).to_be_in_viewport(ratio=1)
    slide.get_by_label("Row 1 of 12").press("n")  # which is also the slides' key for "next"
    lab.keyboard.press("Delete")
    expect(slide).to_contain_text("its own 11 rows")
    lab.keyboard.press("PageUp")
    expect(slide.locator("h2")).to_contain_text("Classes")
    assert readouts(ready(slide))["prior1"] == "0.900"
