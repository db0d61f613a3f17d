"""The table from each clause to its code, its tests and its vectors."""

from _clauses import clauses
from _sources import Definition
from sphinx.util.docutils import SphinxDirective


def cell(places: list[Definition]) -> str:
    links = [f"{{source}}`{place.title} <{place.path}#{place.name}>`" for place in places]
    return "<br>".join(links)


class ClauseTable(SphinxDirective):
    def run(self):
        lines = ["| Clause | Code | Tests | Vectors |", "|---|---|---|---|"]
        for name, clause in clauses().items():
            link = f"[{name}](/{clause.page}.md#{name})"
            cells = [link, cell(clause.code), cell(clause.tests), "<br>".join(clause.vectors)]
            lines.append(f"| {' | '.join(cells)} |")
        return self.parse_text_to_nodes("\n".join(lines))


def setup(app):
    app.add_directive("clause-table", ClauseTable)
