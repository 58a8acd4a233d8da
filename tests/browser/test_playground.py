"""The playground in the hand: mouse, finger and keys, its links, and the Python that it writes."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from playwright.sync_api import expect

import discnotes as dn
from discnotes import plots
from discnotes.plots.playgrounds.examples import examples
from tests.book.notebooks import ROOT
from tests.browser.playground import (
    by_finger,
    by_mouse,
    centre,
    link_to,
    numbers,
    readouts,
    ready,
    write_page,
)

pytestmark = pytest.mark.browser
SITE = ROOT / "_build" / "html" / "chapters"
GAUGES = examples()["Two gauges"]
HOSTILE = ['</script><img src=x onerror="window.hit=1">', "$a$ \\ '\"\n\u2028 {x} <!--"]


@pytest.fixture
def page(browser):
    size = {"width": 1280, "height": 720}
    with browser.new_context(viewport=size, offline=True, has_touch=True) as context:
        page, faults = context.new_page(), []
        page.set_default_timeout(10_000)
        page.on("pageerror", lambda fault: faults.append(fault))
        yield page
        assert not faults


@pytest.fixture
def own(tmp_path):
    """The address of a page that is the playground's own."""
    return write_page(tmp_path / "playground.html", plots.playground())


def opened(page, address):
    page.goto(address)
    return ready(page)


def press(box, name):
    box.get_by_role("button", name=name, exact=True).click()


def copied_python(box):
    """Run what Copy as Python gives, and return its variables."""
    press(box, "Copy as Python")
    names = {}
    exec(box.locator("textarea").input_value(), names)
    press(box, "Close")
    return names


@pytest.mark.parametrize("drag", [by_mouse, by_finger])
@pytest.mark.parametrize("case", [1, 2, 3])
def test_dragged_classes_copy_as_python(page, own, drag, case):
    box = opened(page, own + "#Two-gauges")
    press(box, f"Case {case}")
    errors = [readouts(box)["error"]]
    for label in ("Mean of faulty", "First axis of sound"):
        x, y = centre(box, label)
        drag(page, (x, y), (40, 24))
        assert_allclose(centre(box, label), (x + 40, y + 24), atol=4)
        errors.append(readouts(box)["error"])
    assert len(set(errors)) == 3
    model = copied_python(box)["model"]
    assert model.case == case
    assert_allclose(numbers(errors[-1]), dn.bayes_error(model).value, rtol=5e-3)
    assert (readouts(box)["kind"] == "line") == (case < 3)
    press(box, "Reset")
    assert readouts(box)["error"] == "0.0701"


@pytest.mark.parametrize("name", ["Three clouds", "Two lathes", "Penguin bills"])
def test_the_regions_are_the_packages(page, own, name):
    scene = examples()[name]
    middle, reach = ([45, 17], 15) if scene["view"] == "rows" else ([0, 0], 7)
    frame = {"centre": middle, "reach": [reach, reach], "stretch": 1}
    box = opened(page, own + link_to(scene | {"frame": frame}))
    model, picture = copied_python(box)["model"], box.locator(".dp-plane > svg")
    size = np.array(picture.get_attribute("viewBox").split()[2:], dtype=float)
    pixels = np.random.default_rng(0).uniform(0, size, (500, 2))
    chances = model.predict_proba(middle + (pixels - size / 2) * [1, -1] * 2 * reach / size.min())
    painted = picture.evaluate(
        """(svg, pixels) => pixels.map(p => [...svg.querySelectorAll('.dp-region')]
            .findIndex(region => region.isPointInFill(new DOMPoint(...p))))""",
        pixels.tolist(),
    )
    clear = chances.max(axis=1) > 0.55
    assert_array_equal(np.array(painted)[clear], chances.argmax(axis=1)[clear])


@pytest.mark.parametrize("drag", [by_mouse, by_finger])
def test_the_one_lecture_route(page, drag):
    box = opened(page, (SITE / "playground.html").as_uri())
    expect(box).to_be_in_viewport(ratio=1)
    press(box, "Full screen")
    page.wait_for_function("document.fullscreenElement")

    def choose(name):
        box.get_by_label("Example").select_option(name)
        page.evaluate("new Promise(done => setTimeout(() => requestAnimationFrame(done), 200))")
        return readouts(box)

    choose("Two gauges")
    slider = box.get_by_label("Prior of sound").bounding_box()
    thumb = slider["x"] + 0.88 * slider["width"], slider["y"] + slider["height"] / 2
    drag(page, thumb, (-0.6 * slider["width"], 0))
    assert numbers(readouts(box)["x0"])[0] < 1
    assert readouts(box)["w"] == "(−2.00, 0)"

    before = choose("The bench")
    drag(page, centre(box, "First axis of ω₁"), (-150, -40))
    assert readouts(box)["Delta"] != before["Delta"]

    choose("Two pencils")
    curve, start = box.locator(".dp-curve").bounding_box(), centre(box, "Angle of a")
    drag(page, start, (curve["x"] + curve["width"] / 2 - 1 - start[0], 0))
    assert readouts(box)["ratio"] == readouts(box)["root1"] == "4.00"

    choose("Wines on one sheet")
    press(box, "Case 1")
    expect(box).to_contain_text("misjudges 0 of its own 178 rows")
    choose("Clusters from noise")
    expect(box).to_contain_text("misjudges 0 of its own 30 rows")


def test_keys_move_a_mean_and_a_prior_and_type_a_variance(page, own):
    box = opened(page, own + "#Two-gauges")
    box.get_by_label("Prior of sound").fill("0.69")
    box.get_by_label("Prior of sound").press("ArrowRight")
    assert readouts(box)["x0"] == "(1.42, 0)"
    variance = box.get_by_label("Variance", exact=True)
    for typed in ("4", "-1"):  # the second is refused
        variance.fill(typed)
        variance.press("Enter")
        assert (readouts(box)["Delta"], variance.input_value()) == ("1.00", "4")
    box.get_by_label("Mean of faulty").press("ArrowRight")
    assert numbers(readouts(box)["Delta"])[0] > 1


def test_classes_come_and_go_and_the_priors_sum_to_one(page, own):
    box = opened(page, own)
    for name, K in [("Add a class", 4), ("Add a class", 5), ("Remove the chosen class", 4)]:
        press(box, name)
        assert len(copied_python(box)["model"].priors) == K
    for prior in ("1", "0", "0.33"):
        box.get_by_label("Prior of ω₁").fill(prior)
        assert copied_python(box)["model"].priors[0] == float(prior)


@pytest.mark.parametrize("drag", [by_mouse, by_finger])
def test_rows_from_nothing(page, own, drag):
    box = opened(page, own + "#Twelve-rows")
    press(box, "Clear")
    for name, y in [("ω₁", 120), ("ω₂", 330)]:
        press(box, name)
        for x in (100, 200):
            drag(page, (x, y), (0, 0))
    expect(box).to_contain_text("W is singular")
    press(box, "Show it")
    assert readouts(box)["ratio"] == "∞"
    drag(page, (100, 120), (0, 60))
    drag(page, (650, 150), (0, 0))
    press(box, "Erase")
    drag(page, (200, 330), (0, 0))
    names = copied_python(box)
    assert names["y"] == ["ω₁", "ω₁", "ω₂", "ω₂"]
    root = dn.canonical(names["X"], names["y"]).roots
    assert_allclose(numbers(readouts(box)["root1"]), root, rtol=5e-3)


def test_keys_turn_a_and_edit_rows(page, own):
    box = opened(page, own + "#Twelve-rows")
    before = readouts(box)
    box.get_by_label("Direction a", exact=True).press("Shift+ArrowUp")
    assert readouts(box)["ratio"] != before["ratio"]
    for key in ("Tab", "n", "Enter", "ArrowUp"):
        page.keyboard.press(key)
    assert readouts(box)["root1"] != "12.0"
    page.keyboard.press("Delete")
    assert readouts(box)["root1"] == "12.0"


def test_the_address_restores_the_scene(page, own):
    box = opened(page, own)
    by_mouse(page, centre(box, "Mean of ω₂"), (-50, 10))
    page.wait_for_url("**/*#scene-1-*")
    before = readouts(box)
    page.reload()
    assert readouts(ready(page)) == before


def test_a_link_of_the_first_version_still_opens(page, own):
    link = (ROOT / "tests" / "data" / "playground-link-1.txt").read_text().strip()
    found = readouts(opened(page, own + link))  # chapter 2's parts, with priors 0.7 and 0.3
    assert (found["x0"], found["prior1"]) == ("(1.42, 0)", "0.700")


def with_first_class(**changes):
    return link_to(GAUGES | {"classes": [GAUGES["classes"][0] | changes, GAUGES["classes"][1]]})


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        (link_to(GAUGES)[:-9], "cut short"),
        (link_to(GAUGES).replace("-1-", "-2-"), "another edition"),
        (link_to(None), "names no view"),
        (link_to(GAUGES | {"classes": GAUGES["classes"] * 3}), "number of classes"),
        (link_to(GAUGES | {"frame": {"centre": [0, 0], "reach": [0, 0], "stretch": 1}}), "frame"),
        (with_first_class(mean=["__import__('os')", 0]), "number"),
        (with_first_class(Sigma=[[1, 2], [2, 1]]), "positive definite"),
        (with_first_class(prior=0.5), "sum to 1"),
        (link_to(examples()["Twelve rows"] | {"rows": [[0, 0, 7]]}), "no class"),
    ],
    ids=range(9),
)
def test_a_damaged_link_says_so(page, own, link, cause):
    box = opened(page, own + link)
    expect(box.locator(".dp-sheet")).to_contain_text(cause)
    assert readouts(box)["error"] == "0.0209"


def test_a_notice_gives_way_to_a_good_link_and_to_copied_text(page, own):
    box = opened(page, own + link_to(GAUGES)[:-9])
    page.evaluate("link => location.hash = link", link_to(GAUGES))
    expect(box.locator(".dp-sheet")).to_have_count(0)
    page.evaluate("link => location.hash = link", link_to(GAUGES)[:-9])
    expect(box.locator(".dp-sheet")).to_contain_text("cut short")
    assert "model" in copied_python(box)


def test_labels_stay_text_and_two_playgrounds_keep_apart(page, tmp_path):
    model = dn.GaussianClassifier([[0, 0], [2, 0]], 1.0, classes=HOSTILE, feature_names=HOSTILE)
    address = write_page(tmp_path / "chapter.html", *[plots.playground(model)] * 2)
    first, second = opened(page, address), ready(page, 1)
    by_mouse(page, centre(second, "Mean of </script>"), (-60, 0))
    assert readouts(first)["error"] == "0.159" != readouts(second)["error"]
    assert copied_python(second)["model"].classes.tolist() == HOSTILE
    page.wait_for_timeout(400)
    assert (page.locator("img").count(), page.url) == (0, address)


def test_a_finger_on_the_background_scrolls_the_page(phone, own):
    phone.set_viewport_size({"width": 390, "height": 500})
    box = opened(phone, own)
    by_finger(phone, centre(box, "Mean of ω₁"), (0, -60))
    assert phone.evaluate("scrollY") == 0
    by_finger(phone, (40, 440), (0, -150))
    phone.wait_for_function("scrollY > 50")


@pytest.mark.parametrize("size", [(1280, 720), (390, 800)])
def test_every_example_is_whole_in_the_book(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.goto((SITE / "demonstrations.html").as_uri())
    page.locator("article a[href*='playground.html#']").first.click()
    box = ready(page)
    assert box.get_by_label("Example").input_value() != "Three clouds"
    for name in examples():
        box.get_by_label("Example").select_option(name)
        assert box.locator(".dp-layout").evaluate(
            "e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight"
        ), name
        if size[0] > size[1]:
            expect(box).to_be_in_viewport(ratio=0.99)
