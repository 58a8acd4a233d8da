"""Open playgrounds, read them and handle them."""

import json
from base64 import urlsafe_b64encode

READ = """box => Object.fromEntries([...box.querySelectorAll('output')].map(
    e => [e.getAttribute('name'), e.textContent]))"""


def write_page(path, *figures):
    head = (
        '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    )
    path.write_text(head + "".join(figure._repr_html_() for figure in figures), encoding="utf-8")
    return path.as_uri()


def ready(page, k=0):
    """Return a page's k-th playground, once its pictures have been measured."""
    box = page.locator("discnotes-playground").nth(k)
    box.locator(".dp-plane > svg:not([viewBox='0 0 300 200'])").wait_for()
    return box


def link_to(scene):
    return "#scene-1-" + urlsafe_b64encode(json.dumps(scene).encode()).decode().rstrip("=")


def readouts(box):
    return box.evaluate(READ)


def numbers(text):
    """Return the numbers in a readout such as (−2.00, 0)."""
    return [
        float(part) for part in text.strip("()").replace("−", "-").replace("∞", "inf").split(",")
    ]


def centre(box, label):
    """Return where a handle is on the screen."""
    halo = box.get_by_label(label).locator(".dp-halo")
    halo.scroll_into_view_if_needed()
    place = halo.bounding_box()
    return place["x"] + place["width"] / 2, place["y"] + place["height"] / 2


def by_mouse(page, start, step, moves=4):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + step[0], start[1] + step[1], steps=moves)
    page.mouse.up()


def by_finger(page, start, step, moves=4):
    screen = page.context.new_cdp_session(page)
    for k in range(moves + 1):
        point = {"x": start[0] + step[0] * k / moves, "y": start[1] + step[1] * k / moves}
        kind = "touchMove" if k else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
