"""The table from clause to code, tests and vectors. A clause with no test stops the build."""

import ast
import json
import re
from collections import defaultdict
from pathlib import Path

from sphinx.errors import ExtensionError
from sphinx.util.docutils import SphinxDirective

ROOT = Path(__file__).parents[2]
PAGES = [
    "definitions",
    "theorems",
    "hierarchy",
    "choosing",
    "verification",
    "recovery",
    "comparing",
    "conformance",
    "protocol",
]
IN_CODE = r"(?i:clauses?|theorem)\s+((?:``[a-z-]+``(?:,\s+|\s+and\s+)?)+)"
IN_TESTS = r"Clauses?: ([^.]+)\."


def mentions(folder, pattern):
    """For each clause, the modules, classes and functions whose docstrings name it."""
    found = defaultdict(list)
    for path in sorted((ROOT / folder).rglob("*.py")):
        place = path.relative_to(ROOT / folder).as_posix()
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                listed = " ".join(re.findall(pattern, ast.get_docstring(node) or ""))
                for name in set(re.findall(r"[a-z-]+", listed)) - {"and"}:
                    found[name].append(f"{place}: {node.name}" if hasattr(node, "name") else place)
    return found


class ClauseTable(SphinxDirective):
    def run(self):
        texts = {page: (ROOT / "spec" / f"{page}.md").read_text(encoding="utf-8") for page in PAGES}
        pages = {name: page for page in PAGES for name in re.findall(r"\n### (.+)", texts[page])}
        code, tests, vectors = mentions("refdbscan", IN_CODE), mentions("tests", IN_TESTS), {}
        for vector in json.loads((ROOT / "spec" / "vectors.json").read_bytes())["vectors"]:
            vectors.setdefault(vector["clause"], []).append(vector["name"])
        if untested := pages.keys() - tests.keys():
            raise ExtensionError(f"no test names the clause: {', '.join(sorted(untested))}")
        if unknown := {*code, *tests, *vectors} - pages.keys():
            raise ExtensionError(f"there is no such clause: {', '.join(sorted(unknown))}")
        lines = ["| Clause | Code | Tests | Vectors |", "|---|---|---|---|"]
        for name, page in pages.items():
            cells = ["<br>".join(source.get(name, ())) for source in (code, tests, vectors)]
            lines.append(
                f"| [{name}]({page}.md#{name}) | {' | '.join(cells)} |".replace("_", r"\_")
            )
        return self.parse_text_to_nodes("\n".join(lines))


def setup(app):
    app.add_directive("clause-table", ClauseTable)
