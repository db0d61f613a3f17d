"""The check that fails the manual's build when a link leads nowhere."""

import pytest

from docs._ext._dead_links import dead_links


@pytest.fixture
def complaints_about(tmp_path):
    """Put some HTML on a page that the home page links to, and check from the home page."""
    manual = tmp_path / "manual"
    (manual / "part").mkdir(parents=True)
    (tmp_path / "outside.html").write_text("")
    (manual / "a picture.svg").write_text("")
    (manual / "left-over.html").write_text('<a href="gone.html">')
    (manual / "index.html").write_text('<h1 id="home"><a href="part/page.html">')

    def check(html):
        (manual / "part" / "page.html").write_text(f'<h1 id="here">{html}')
        return dead_links(manual, [manual / "index.html"])

    return check


@pytest.mark.parametrize(
    "html",
    [
        '<a href="../index.html#home">',
        '<a href="#here">',
        '<a href="#">',
        '<img src="../a%20picture.svg?v=1">',
        '<a href="https://example.org/elsewhere">',
        '<pre>&lt;a href="only-text.html"&gt;</pre>',
    ],
)
def test_live_links_pass(html, complaints_about):
    assert complaints_about(html) == []


@pytest.mark.parametrize(
    ("tag", "address", "cause"),
    [
        ("a href", "index.html", "the manual has no such file"),
        ("a href", "../../outside.html", "the manual has no such file"),
        ("img src", "picture.svg", "the manual has no such file"),
        ("a href", "../index.html#here", "that page has no such anchor"),
        ("a href", "#home", "that page has no such anchor"),
    ],
)
def test_a_dead_link_is_named(tag, address, cause, complaints_about):
    complaints = complaints_about(f'<{tag}="{address}">')
    assert complaints == [f"part/page.html: dead link {address}: {cause}"]
