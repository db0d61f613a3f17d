"""The step-through, against the model."""

import re
import runpy

import pytest

from tests import model
from tests.browser.conftest import DOCS

EXAMPLE = runpy.run_path(str(DOCS / "_ext" / "step_through.py"))
POINTS, EPS, MIN_PTS = EXAMPLE["POINTS"], EXAMPLE["EPS"], EXAMPLE["MIN_PTS"]
ROWS = range(len(POINTS))
KINDS, HOMES = model.on_graph(len(POINTS), model.edges(POINTS, EPS), MIN_PTS)


@pytest.fixture
def page(visit):
    return visit("learn/algorithm")


def words(page):
    return page.locator(".frame:visible p").inner_text()  # fails unless just one frame shows


def press(page, name):
    page.locator(".step-through").get_by_role("button", name=name).click()


def numbers(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def test_each_visit_shows_its_neighbourhood_and_the_comparison(page):
    said = []
    for _ in range(int(page.locator(".step-through input").get_attribute("max"))):
        press(page, "Next")
        said.append(words(page))
    for p in ROWS:
        [visit] = [text for text in said if f"Visit row {p}." in text]
        around = [q for q in ROWS if model.side(POINTS, p, q, EPS) <= 0]
        assert numbers(re.search(r"holds (.+?)\.", visit)[1]) == [*around, len(around)]
        comparison = "at least" if KINDS[p] == "core" else "fewer than"
        assert f"{comparison} min_pts, which is {MIN_PTS}" in visit
        about_p = [text for text in said if text is visit or f"So row {p} is" in text]
        assert any("is a border point" in text for text in about_p) == (KINDS[p] == "border")


def test_the_last_frame_sums_up(page):
    page.locator(".step-through input").press("End")
    assert words(page).startswith("Done.")
    for kind in "core", "border", "noise":
        listed = re.search(rf"{kind.capitalize()}: (.+?)\.", words(page))[1]
        assert numbers(listed) == [p for p in ROWS if KINDS[p] == kind]
    assert page.locator(".frame:visible .kind").all_text_contents() == KINDS
    labels = [f"C{homes[0]}" if homes else "" for homes in HOMES]
    assert page.locator(".frame:visible .label").all_text_contents() == labels


def test_the_slider_and_the_frame_agree_after_back(page, manual):
    for _ in range(4):
        page.locator(".step-through input").press("ArrowRight")
    press(page, "Previous")
    assert words(page).startswith("Event 3 of")
    page.goto((manual / "index.html").as_uri())
    page.go_back()
    page.get_by_text("Event 3 of").wait_for(timeout=2000)
    assert page.locator(".step-through input").input_value() == "3"
    press(page, "Next")
    assert words(page).startswith("Event 4 of")
