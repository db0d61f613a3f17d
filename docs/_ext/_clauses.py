"""The clauses of the specification, with the code, the tests and the vectors that name each."""

import json
import re
from dataclasses import dataclass, field
from functools import cache

from _sources import ROOT, Definition, definitions, python_files
from sphinx.errors import ExtensionError

PARTS = [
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


@dataclass
class Clause:
    name: str
    page: str
    code: list[Definition] = field(default_factory=list)
    tests: list[Definition] = field(default_factory=list)
    vectors: list[str] = field(default_factory=list)


def mentions(folder: str, pattern: str) -> list[tuple[str, Definition]]:
    """Each name of a clause in a docstring, with the owner of that docstring."""
    found = []
    for path in python_files(folder):
        for definition in definitions(path):
            listed = " ".join(re.findall(pattern, definition.docstring))
            names = set(re.findall(r"[a-z-]+", listed)) - {"and"}
            found += [(name, definition) for name in sorted(names)]
    return found


@cache
def clauses() -> dict[str, Clause]:
    """All of them, in order. A clause with no test, or a name with no clause, stops the build."""
    found = {}
    for part in PARTS:
        text = (ROOT / "spec" / f"{part}.md").read_text(encoding="utf-8")
        for name in re.findall(r"\n### (.+)", text):
            found[name] = Clause(name, f"reference/{part}")

    def named(name: str, where: str) -> Clause:
        if name not in found:
            raise ExtensionError(f"{where} names the clause {name}, but there is no such clause")
        return found[name]

    for name, definition in mentions("refdbscan", IN_CODE):
        named(name, definition.path).code.append(definition)
    for name, definition in mentions("tests", IN_TESTS):
        named(name, definition.path).tests.append(definition)
    for vector in json.loads((ROOT / "spec" / "vectors.json").read_bytes())["vectors"]:
        named(vector["clause"], "vectors.json").vectors.append(vector["name"])

    if untested := [name for name, clause in found.items() if not clause.tests]:
        raise ExtensionError(f"no test names the clause: {', '.join(untested)}")
    return found
