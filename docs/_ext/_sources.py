"""The Python files of the project: what each defines, and where its page is in the manual."""

import ast
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from docutils import nodes
from sphinx.util.osutil import relative_uri

ROOT = Path(__file__).parents[2]


@dataclass(frozen=True)
class Definition:
    """A class or a function; or, with an empty name, a whole file."""

    path: str  # from the root of the project
    name: str  # dotted, as in Clustering.explain
    line: int
    docstring: str

    @property
    def title(self) -> str:
        return self.name or self.path.removeprefix("refdbscan/")


def python_files(folder: str) -> list[str]:
    return sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / folder).rglob("*.py"))


@cache
def definitions(path: str) -> list[Definition]:
    """The file itself, and then all that it defines."""
    module = ast.parse((ROOT / path).read_bytes())
    found = [Definition(path, "", 1, ast.get_docstring(module) or "")]

    def look_inside(parent: ast.AST, prefix: str) -> None:
        for node in parent.body:
            if isinstance(node, ast.ClassDef | ast.FunctionDef):
                name = prefix + node.name
                first_line = min(part.lineno for part in [node, *node.decorator_list])
                found.append(Definition(path, name, first_line, ast.get_docstring(node) or ""))
                look_inside(node, f"{name}.")

    look_inside(module, "")
    return found


def page_of(path: str) -> str:
    return f"source/{path}"


def address(from_page: str, to_page: str, anchor: str = "") -> str:
    """A relative address, so that the manual can be read from any folder."""
    file = relative_uri(f"{from_page}.html", f"{to_page}.html")
    return f"{file}#{anchor}" if anchor else file


def link_to_source(from_page: str, text: str, path: str, name: str = "") -> nodes.reference:
    target = address(from_page, page_of(path), name)
    return nodes.reference("", "", nodes.literal(text, text), refuri=target, internal=True)
