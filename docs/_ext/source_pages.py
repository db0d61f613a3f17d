"""A page for each file of the package, and for each file of tests that names a clause.

Above a function stand links to its clauses and to its entry in the API. Each such entry gets a
link to the function. In Markdown, {source}`refdbscan/grid.py` links to a file, and
{source}`some text <refdbscan/grid.py#Grid>` to a name in it.
"""

import inspect
import pkgutil
from collections import defaultdict
from functools import cached_property

from _clauses import clauses
from _sources import ROOT, address, definitions, link_to_source, page_of, python_files
from docutils import nodes
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from sphinx import addnodes
from sphinx.util.docutils import ReferenceRole

INDEX = "source/index"
MODELS = ["tests/model.py", "tests/hierarchy/model.py", "tests/verification/every_way.py"]

Place = tuple[str, str]  # the path of a file, and a name in it


class SourceRole(ReferenceRole):
    def run(self):
        path, _, name = self.target.partition("#")
        return [link_to_source(self.env.docname, self.title, path, name)], []


def place_of(public_name: str) -> Place | None:
    """Where the package defines this class, function or property. Other things have no place."""
    try:
        thing = pkgutil.resolve_name(public_name)
    except AttributeError:  # a field that only instances have
        return None
    if isinstance(thing, property):
        thing = thing.fget
    elif isinstance(thing, cached_property):
        thing = thing.func
    if not (inspect.isclass(thing) or inspect.isroutine(thing)):
        return None
    name = thing.__qualname__.rpartition("<locals>.")[2]  # a decorator may have rebuilt it
    stem = thing.__module__.replace(".", "/")
    for path in f"{stem}.py", f"{stem}/__init__.py":
        if (ROOT / path).exists():
            return path, name
    return None


def link_api_to_source(app, doctree):
    for signature in doctree.findall(addnodes.desc_signature):
        if signature.get("module") and (
            place := place_of(f"{signature['module']}.{signature['fullname']}")
        ):
            path, name = place
            text = nodes.inline(text="[source]", classes=["viewcode-link"])  # as the theme has it
            target = address(app.env.docname, page_of(path), name)
            signature += nodes.reference("", "", text, refuri=target, internal=True)


def links_back(env) -> dict[Place, list[str]]:
    """For each place in the source, HTML links to what the manual says of it."""
    links = defaultdict(list)

    def add(place: Place, text: str, page: str, anchor: str) -> None:
        target = address(page_of(place[0]), page, anchor)
        links[place].append(f'<a href="{target}">{text}</a>')

    for name, clause in clauses().items():
        for definition in [*clause.code, *clause.tests]:
            add((definition.path, definition.name), f"clause {name}", clause.page, name)
    for name, entry in env.domains.python_domain.objects.items():
        if not entry.aliased and (place := place_of(name)):
            add(place, f"API: {name.removeprefix('refdbscan.')}", entry.docname, entry.node_id)
    return links


def listing(path: str, links: dict[Place, list[str]]) -> str:
    """The file in colour, with an anchor at each definition. The style sheet numbers the lines."""
    source = (ROOT / path).read_text(encoding="utf-8")
    coloured = highlight(source, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    lines = [f'<span class="line">{line}\n</span>' for line in coloured.splitlines()]
    # Of several definitions with one name, such as overloads, the last is the one that counts.
    for name, definition in {found.name: found for found in definitions(path)}.items():
        line = lines[definition.line - 1]
        if back := links.get((path, name)):
            line = f'<span class="links-back">{" · ".join(back)}</span>{line}'
        if name:
            line = f'<span class="definition" id="{name}">{line}</span>'
        lines[definition.line - 1] = line
    return f'<div class="highlight source"><pre>{"".join(lines)}</pre></div>'


def contents(paths: list[str]) -> str:
    items = [f'<li><a href="{address(INDEX, page_of(path))}">{path}</a></li>' for path in paths]
    return f"<ul>{''.join(items)}</ul>"


def pages(app):
    tests = {test.path for clause in clauses().values() for test in clause.tests}
    paths = python_files("refdbscan") + sorted({*tests, *MODELS})
    links = links_back(app.env)
    for path in paths:
        to_index = f'<p><a href="{address(page_of(path), INDEX)}">All source files</a></p>'
        body = f'<h1 class="source-path">{path}</h1>{to_index}{listing(path, links)}'
        yield page_of(path), {"title": path, "body": body}, "page.html"
    body = f"<h1>Source files</h1>{contents(paths)}"
    yield INDEX, {"title": "Source files", "body": body}, "page.html"


def setup(app):
    app.add_role("source", SourceRole())
    app.connect("doctree-read", link_api_to_source)
    app.connect("html-collect-pages", pages)
