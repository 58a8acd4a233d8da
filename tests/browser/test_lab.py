"""The book in a real JupyterLab: its links, a chapter's slider and checker, and the slides."""

import os
import re
import secrets
import shlex
import shutil
import socket
import subprocess
import sys
import time

import nbformat
import pytest
from playwright.sync_api import expect

from tests.book.notebooks import ROOT

pytestmark = pytest.mark.browser
CHAPTER = "02-case-1.ipynb"
PATIENCE = 90_000  # milliseconds
WIDTH, HEIGHT = 1280, 720
CONCLUSION = "dn.report(dn.datasets.load('penguins'))"

# The box round each piece of text and each picture on a slide, with the size of its type.
PIECES = """slide => {
    const pieces = [], walker = document.createTreeWalker(slide);
    while (walker.nextNode()) {
        const node = walker.currentNode, range = document.createRange();
        const text = node.nodeType == Node.TEXT_NODE && node.data.trim();
        if (!text && !node.matches?.('img, input, mjx-math')) continue;
        if (node.parentElement.closest('aside, .reveal-skip, mjx-assistive-mml')) continue;
        range.selectNode(node);
        const box = range.getBoundingClientRect();
        const size = text ? parseFloat(getComputedStyle(node.parentElement).fontSize) : null;
        if (box.width) pieces.push({...box.toJSON(), size, name: text || node.nodeName});
    }
    return pieces;
}"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """A copy of the project, in which the chapter ends with the longest slide of chapter 13."""
    folder = tmp_path_factory.mktemp("project")
    for name in ("chapters", "discnotes"):
        shutil.copytree(ROOT / name, folder / name)
    chapter = nbformat.read(folder / "chapters" / CHAPTER, as_version=4)
    heading = nbformat.v4.new_markdown_cell("## The conclusion")
    heading.metadata.slideshow = {"slide_type": "slide"}
    chapter.cells += [heading, nbformat.v4.new_code_cell(CONCLUSION)]
    nbformat.write(chapter, folder / "chapters" / CHAPTER)
    return folder


@pytest.fixture(scope="module")
def address(project):
    """Serve the copy as `make lab` would, far from the user's own settings."""
    options = re.search(r"/jupyter lab (.*)", (ROOT / "Makefile").read_text(encoding="utf-8"))[1]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port, token = free.getsockname()[1], secrets.token_hex()
    private = {
        f"JUPYTER_{kind}_DIR": str(project / ".lab") for kind in ("CONFIG", "DATA", "RUNTIME")
    }
    command = [sys.executable, "-m", "jupyterlab", *shlex.split(options)]
    command += ["--no-browser", "--allow-root", "--ip=127.0.0.1", f"--port={port}"]
    command += ["--LabApp.news_url=", "--LabApp.expose_app_in_browser=True"]
    command += ["--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"]
    environment = os.environ | private | {"JUPYTER_TOKEN": token}
    with subprocess.Popen(command, cwd=project, env=environment) as server:
        while server.poll() is None and not list(project.glob(".lab/jpserver-*.json")):
            time.sleep(0.2)
        yield f"http://127.0.0.1:{port}/?token={token}"
        server.terminate()


@pytest.fixture(scope="module")
def lab(browser, address):
    """JupyterLab as it first opens, on a projector with a touch screen."""
    size = {"width": WIDTH, "height": HEIGHT}
    with browser.new_context(viewport=size, has_touch=True) as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.goto(address)
        page.locator(".jp-DirListing-item").first.wait_for()
        yield page


def open_notebook(lab, name):
    lab.evaluate(
        """async path => {
            const panel = await jupyterapp.commands.execute('docmanager:open', {path});
            await panel.sessionContext.ready;
            await panel.sessionContext.session.kernel.info;
        }""",
        name,
    )
    return lab.locator(".jp-NotebookPanel:visible")


@pytest.fixture(scope="module")
def chapter(lab):
    """The chapter after Run All, which leaves its last cell selected."""
    notebook = open_notebook(lab, f"chapters/{CHAPTER}")
    lab.evaluate("jupyterapp.commands.execute('notebook:run-all-cells')")
    notebook.locator(".discnotes-report").wait_for(state="attached")
    return notebook


@pytest.fixture(scope="module")
def show(lab, chapter):
    """The frame of the slide show, just after a click on the button for full screen."""
    open_notebook(lab, f"chapters/{CHAPTER}")
    chapter.locator(".discnotes-report").click()
    lab.keyboard.press("Alt+r")
    lab.frame_locator("iframe").locator("section.present h1").wait_for()
    frame = lab.frames[1]
    frame.wait_for_function("document.querySelector('#rise-custom-css').sheet")
    lab.get_by_title("Open the slideshow in full screen").click()
    frame.wait_for_function("document.fullscreenElement")
    return frame


def current(show):
    return show.locator("section.present:not(.stack)")


def turn(show, key):
    """Press a key, and wait for another slide."""
    before = current(show).get_attribute("id")
    show.page.keyboard.press(key)
    expect(current(show)).not_to_have_id(before)


def go_to(show, selector):
    """Show the first slide that has such an element."""
    name = show.locator(f"section:not(.stack):has({selector})").first.get_attribute("id")
    # The address can lag behind the slides, so setting it may change nothing and send no event.
    show.evaluate(
        "name => { location.hash = '/' + name; dispatchEvent(new Event('hashchange')); }", name
    )
    expect(current(show)).to_have_id(name)
    return current(show).locator(selector)


def drag_left(page, element):
    """Drag a finger from the middle of an element."""
    box, session = element.bounding_box(), page.context.new_cdp_session(page)
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    for step, kind in enumerate(["touchStart", *["touchMove"] * 10]):
        finger = {"x": x - 30 * step, "y": y}
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def assert_arrow_keys_move(box):
    before = box.locator("img:visible").get_attribute("src")
    box.locator("input").press("ArrowRight")
    expect(box.locator("img:visible")).not_to_have_attribute("src", before)


def test_the_lab_opens_on_the_chapters(lab):
    expect(lab.locator(".jp-DirListing-item", has_text=CHAPTER)).to_be_visible()


def test_the_reference_opens_rendered_from_the_list_of_files(lab):
    viewer = "jupyterapp.docRegistry.defaultWidgetFactory('chapters/reference.md').name"
    assert lab.evaluate(viewer) == "Markdown Preview"


def test_the_link_to_the_reference_opens_it_rendered(lab):
    open_notebook(lab, "chapters/preface.ipynb").locator("a[href*='reference.md']").first.click()
    reference = lab.locator(".jp-MarkdownViewer")
    expect(reference.locator("h1")).to_contain_text("Package reference", timeout=PATIENCE)
    prose = reference.evaluate("""viewer => {
        const copy = viewer.cloneNode(true);
        copy.querySelectorAll('pre, code, mjx-container').forEach(e => e.remove());
        return copy.textContent;
    }""")
    assert not re.findall(r".{0,30}(?:[`$]|\*\*|##|:::|\]\(|\\[a-zA-Z]|>>>).{0,30}", prose)


def test_a_chapter_runs(chapter):
    expect(chapter.get_by_text("Exercise 2.4: no answer yet.")).to_be_attached()
    box = chapter.locator(".discnotes-slider").first
    box.scroll_into_view_if_needed()
    assert_arrow_keys_move(box)
    assert chapter.locator("[data-mime-type='application/vnd.jupyter.stderr']").count() == 0


def test_the_closing_link_opens_the_code(lab, chapter):
    chapter.get_by_role("link", name="boundary.py").click()
    first_line = (ROOT / "discnotes" / "boundary.py").read_text(encoding="utf-8").splitlines()[0]
    expect(lab.locator(".jp-FileEditor")).to_contain_text(first_line, timeout=PATIENCE)


def test_the_space_bar_works_after_going_full_screen(show):
    turn(show, "Space")


def test_every_slide_is_whole_and_legible(show):
    go_to(show, "h1")
    for position in range(show.locator(".slides section:not(.stack)").count()):
        if position:
            turn(show, "PageDown")
        for piece in current(show).evaluate(PIECES):
            assert piece["left"] >= 0 and piece["right"] <= WIDTH, piece
            assert piece["top"] >= 0 and piece["bottom"] <= HEIGHT, piece
            assert piece["size"] is None or piece["size"] >= 20, piece
    expect(current(show).locator(".discnotes-report")).to_be_visible()
    expect(current(show).locator(".jp-CodeCell .jp-Cell-inputWrapper")).to_be_hidden()
    expect(show.get_by_text("Click to add a cell")).to_be_hidden()


def test_the_arrow_keys_move_a_slider_on_a_slide(show):
    assert_arrow_keys_move(go_to(show, ".discnotes-slider"))


@pytest.mark.parametrize("key", ["Space", "Shift+Space", "PageDown", "PageUp"])
def test_a_remote_turns_the_slide_and_leaves_the_slider_alone(show, key):
    go_to(show, ".discnotes-slider").locator("input").click()
    handle = show.locator(".discnotes-slider input").first
    before = handle.input_value()
    turn(show, key)
    expect(handle).to_have_value(before)


def test_a_finger_moves_the_handle_and_swipes_only_on_the_picture(show):
    box = go_to(show, ".discnotes-slider")
    name = current(show).get_attribute("id")
    drag_left(show.page, box.locator("input"))
    expect(current(show)).to_have_id(name)
    assert int(box.locator("input").input_value()) <= 2
    drag_left(show.page, box.locator("img:visible"))
    expect(current(show)).not_to_have_id(name)
