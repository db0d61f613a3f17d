"""Every page, on a laptop and on a phone."""

import pytest

# On a narrow screen Furo lets the column of text scroll, so the page itself is not enough.
PAGE = "html, .content"
SCROLLING = """boxes => boxes
    .filter(box => box.scrollWidth > box.clientWidth + 1)
    .map(box => `${box.tagName} ${box.className}: ${box.textContent.trim().slice(0, 40)}`)"""
# For each caption, the gaps to its own picture and to whatever comes after its figure.
GAPS = """captions => captions.map(caption => {
    const figure = caption.closest("figure");
    const words = caption.firstElementChild.getBoundingClientRect();
    const own = figure.querySelector("img").getBoundingClientRect();
    const next = figure.nextElementSibling?.getBoundingClientRect();
    const end = caption.getBoundingClientRect().bottom;
    return [words.top - own.bottom, next ? next.top - end : Infinity];
})"""


@pytest.mark.parametrize(("width", "boxes"), [(1280, f"{PAGE}, pre, .highlight"), (390, PAGE)])
def test_nothing_scrolls_sideways_and_captions_stay_with_their_figures(visit, manual, width, boxes):
    page, faults, captions = visit("index", width), [], 0
    for path in sorted(manual.rglob("*.html")):
        name = path.relative_to(manual)
        page.goto(path.as_uri())
        page.locator("details").evaluate_all("folds => folds.forEach(fold => fold.open = true)")
        faults += [f"{name}: {box}" for box in page.locator(boxes).evaluate_all(SCROLLING)]
        for above, below in page.locator("figcaption").evaluate_all(GAPS):
            captions += 1
            if 2 * above > below:
                faults.append(f"{name}: a caption has {above} px above it and {below} px below")
    assert faults == []
    assert captions > 10


def test_only_the_playground_loads_its_files(manual):
    pages = [path for path in manual.rglob("*.html") if b"playground.js" in path.read_bytes()]
    assert pages == [manual / "learn" / "playground.html"]
    assert pages[0].stat().st_size < 300_000
