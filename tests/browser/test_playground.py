"""The playground, against the model. Only the points are taken from what the page stores."""

import json
import math
import re
from functools import cache

import pytest
from playwright.sync_api import expect

from tests import model

PAGE = "learn/playground"
edges = cache(model.edges)


def points_of(page):
    stored = json.loads(page.locator(".playground script").text_content())
    chosen = int(page.locator("[name=data]:checked").input_value())
    return tuple(map(tuple, stored["sets"][chosen]["points"]))


def text(page, name):
    return page.locator(f".playground .{name}").inner_text()


def slider(page, name):
    return page.get_by_role("slider", name=name, exact=True)


def slide(page, name, value):
    """Move a slider by keyboard, until it shows the value."""
    slider(page, name).press("Home")
    for _ in range(20):
        if float(text(page, name.replace("_", "-"))) == value:
            return
        page.keyboard.press("ArrowRight")
    pytest.fail(f"the slider for {name} never shows {value}")


def middle(element):
    element.scroll_into_view_if_needed()
    box = element.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def chosen_row(page):
    return page.get_by_label("Chosen row").input_value()


def marks(page):
    return page.locator(".mark").evaluate_all("marks => marks.map(mark => [...mark.classList])")


def assert_shows_the_model(page, eps, min_pts, rows=()):
    """Check the picture, the counts and the curve, and then the reasons for some rows."""
    points = points_of(page)
    kinds, homes = model.on_graph(len(points), edges(points, eps), min_pts)
    shapes = ["shared" if len(homes[p]) > 1 and k == "border" else k for p, k in enumerate(kinds)]
    assert (float(text(page, "eps")), int(text(page, "min-pts"))) == (eps, min_pts)
    for classes, shape, home in zip(marks(page), shapes, homes, strict=True):
        colour = {f"colour-{home[0] % 6}"} if home else set()
        assert set(classes) - {"mark", "faint"} == {shape, *colour}

    clusters = len({cluster for home in homes for cluster in home})
    shared = [shapes.count("shared")] if "shared" in shapes else []
    counts = [clusters, kinds.count("core"), kinds.count("border"), *shared, kinds.count("noise")]
    assert list(map(int, re.findall(r"\d+", text(page, "counts")))) == counts

    line = float(re.search(r" ([\d.]+)H", page.locator(".eps-line").get_attribute("d"))[1])
    dots = page.locator(".dot").evaluate_all("dots => dots.map(dot => +dot.getAttribute('cy'))")
    assert sum(y >= line for y in dots) == kinds.count("core")  # y grows downwards
    assert f"line: {kinds.count('core')} of {len(points)} points" in text(page, "place")

    for p in [*rows, *map(shapes.index, sorted(set(shapes)))]:
        page.get_by_label("Chosen row").fill(str(p))
        assert_explains(page, points, p, eps, min_pts, kinds, homes)


def assert_explains(page, points, p, eps, min_pts, kinds, homes):
    around = [q for q in range(len(points)) if model.side(points, p, q, eps) <= 0]
    assert [q for q, classes in enumerate(marks(page)) if "faint" not in classes] == around
    reason = text(page, "reason")
    assert re.match(rf"Row {p} is (a |a shared )?{kinds[p]}\b", reason)
    assert f"holds {len(around)} point" in reason
    comparison = "at least" if kinds[p] == "core" else "fewer than"
    assert f"{comparison} min_pts, which is {min_pts}" in reason
    if homes[p]:
        assert reason.endswith(f"cluster {homes[p][0]}.")
    if kinds[p] == "border":
        cited = [(int(q), int(c)) for q, c in re.findall(r"row (\d+) in cluster (\d+)", reason)]
        assert [cluster for _, cluster in cited] == homes[p]
        assert all(q in around and (kinds[q], homes[q]) == ("core", [c]) for q, c in cited)

    k_distance = sorted(math.dist(points[p], point) for point in points)[min_pts - 1]
    shown = float(re.search(r"k-distance is ([\d.]+)\.", text(page, "place"))[1])
    assert -1e-9 < shown - k_distance < 0.001 + 1e-9


@pytest.mark.parametrize(
    ("name", "eps", "min_pts"),
    [
        ("Moons", 0.17, 5),
        ("Moons", 0.08, 5),
        ("Moons", 0.41, 10),
        ("Varying density", 0.3, 2),
        ("Varying density", 0.6, 7),
        ("Varying density", 1.2, 5),
        ("Shared borders", 2, 3),
        ("Shared borders", 3, 4),
        ("Shared borders", 0.75, 10),
    ],
)
def test_a_state_is_the_models(visit, name, eps, min_pts):
    page = visit(PAGE)
    page.get_by_label(name).click()
    slide(page, "eps", eps)
    slide(page, "min_pts", min_pts)
    assert_shows_the_model(page, eps, min_pts, rows=[9, 29])


def test_by_mouse(visit):
    page = visit(PAGE)
    page.get_by_label("Shared borders").click()
    page.mouse.click(*middle(page.locator(".mark").nth(9)))
    assert text(page, "reason").startswith("Row 9 is a shared border point.")
    page.mouse.move(*middle(slider(page, "eps")))
    page.mouse.down()
    page.mouse.move(1279, 300)
    page.mouse.up()
    assert text(page, "reason").startswith("Row 9 is a core point.")
    assert_shows_the_model(page, 4, 4)
    page.locator(".picture").click(position={"x": 8, "y": 8})
    assert chosen_row(page) == ""


def test_the_circle_has_radius_eps(visit):
    page = visit(PAGE)
    page.get_by_label("Shared borders").click()
    page.get_by_label("Chosen row").fill("9")
    assert points_of(page)[8:10] == ((4, 2), (6, 2))  # exactly eps apart
    ball = page.locator(".ball")
    (left, _), (centre, _) = middle(page.locator(".mark").nth(8)), middle(ball)
    assert centre - left == pytest.approx(ball.bounding_box()["width"] / 2, abs=1.5)


def test_the_keyboard_alone_reaches_every_point(visit):
    page = visit(PAGE)
    page.get_by_label("Moons").focus()
    for key in "ArrowRight", "ArrowRight", "Tab", "Tab", "Tab":
        page.keyboard.press(key)
    points = points_of(page)
    for key, axis, sign in ("ArrowRight", 0, 1), ("ArrowDown", 1, -1):
        reached = []
        for _ in points:
            page.keyboard.press(key)
            reached.append(int(chosen_row(page)))
        assert sorted(reached) == list(range(30))
        along = [sign * points[p][axis] for p in reached]
        assert along == sorted(along)
        assert text(page, "reason").startswith(f"Row {reached[-1]} is")
        page.keyboard.press("Escape")
        assert text(page, "reason").startswith("Choose a point")


def test_by_touch_on_a_phone(visit):
    page = visit(PAGE, 390, has_touch=True, is_mobile=True)
    page.get_by_label("Shared borders").tap()
    x, y = middle(page.locator(".mark").nth(29))
    page.touchscreen.tap(x + 8, y + 8)  # a finger is not exact
    expect(page.locator(".reason")).to_contain_text("Row 29 is noise.")
    slider(page, "min_pts").tap()  # its middle, of 2 to 10
    assert_shows_the_model(page, 2, 6)


@pytest.mark.parametrize("typed", ["300", "-1", "1.5", "e"])
def test_a_row_that_does_not_exist(visit, typed):
    page = visit(PAGE)
    page.get_by_label("Chosen row").press_sequentially(typed)
    assert text(page, "reason") == "There is no such row. The rows are numbered from 0 to 299."


def test_back_returns_to_the_same_state(visit, manual):
    page = visit(PAGE)
    page.get_by_label("Varying density").click()
    slide(page, "eps", 1.2)
    slide(page, "min_pts", 3)
    page.get_by_label("Chosen row").fill("70")
    page.goto((manual / "index.html").as_uri())
    page.go_back()
    expect(page.locator(".reason")).to_contain_text("Row 70 is")
    assert_shows_the_model(page, 1.2, 3)


def luminance(colour):
    """As the Web Content Accessibility Guidelines define it, from rgb(…) or color(srgb …)."""
    most = 1 if colour.startswith("color") else 255
    channels = [float(number) / most for number in re.findall(r"[\d.]+", colour)[:3]]
    red, green, blue = (
        c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


@pytest.mark.parametrize(
    ("system", "switch", "dark"),
    [("light", "auto", False), ("dark", "auto", True), ("light", "dark", True)],
)
def test_points_stand_out_in_light_and_dark(visit, system, switch, dark):
    page = visit(PAGE, color_scheme=system)
    body = page.locator("body")
    if switch != "auto":
        page.locator(".theme-toggle:visible").click()
    assert body.get_attribute("data-theme") == switch
    slide(page, "eps", 0.08)  # enough clusters to use every colour
    paper = luminance(body.evaluate("body => getComputedStyle(body).backgroundColor"))
    assert (paper < 0.1) == dark
    inks = page.locator(".mark").evaluate_all("all => all.map(m => getComputedStyle(m).color)")
    assert len(set(inks)) == 7
    for ink in map(luminance, set(inks)):
        assert (max(ink, paper) + 0.05) / (min(ink, paper) + 0.05) >= 3
