"""Under each clause, links to its code and tests. Where a page names a clause, a link to it."""

from _clauses import Clause, clauses
from _sources import ROOT, Definition, address, link_to_source
from docutils import nodes


def row_of_links(page: str, heading: str, places: list[Definition]) -> nodes.paragraph:
    row = nodes.paragraph("", "", nodes.strong(text=f"{heading}:"))
    for place in places:
        link = link_to_source(page, place.title, place.path, place.name)
        link["reftitle"] = place.path
        row += [nodes.Text(" "), link]
    return row


def add_links_under(section: nodes.section, clause: Clause) -> None:
    box = nodes.container(classes=["clause-links"])
    if clause.code:
        box += row_of_links(clause.page, "Code", clause.code)
    box += row_of_links(clause.page, "Tests", clause.tests)
    section += box


def link_clauses_to_source(app, doctree):
    for section in doctree.findall(nodes.section):
        clause = clauses().get(section[0].astext())
        if clause and clause.page == app.env.docname:
            add_links_under(section, clause)
            for place in [*clause.code, *clause.tests]:
                app.env.note_dependency(ROOT / place.path)


def means_a_clause(literal: nodes.literal) -> bool:
    """One word, such as `points`, may be an argument. It counts only after "clause"."""
    name = literal.astext()
    if name not in clauses() or isinstance(literal.parent, nodes.reference):
        return False
    before = literal.previous_sibling()
    words_before = before.astext().lower().split() if before else []
    return "-" in name or words_before[-1:] == ["clause"]


def link_names_to_clauses(app, doctree, page):
    for literal in list(doctree.findall(nodes.literal)):
        if means_a_clause(literal):
            clause = clauses()[literal.astext()]
            target = address(page, clause.page, clause.name)
            link = nodes.reference("", "", literal.deepcopy(), refuri=target, internal=True)
            literal.replace_self(link)


def setup(app):
    app.connect("doctree-read", link_clauses_to_source)
    app.connect("doctree-resolved", link_names_to_clauses)
