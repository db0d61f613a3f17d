"""The citations of CITATION.cff, as text and as BibTeX."""

import textwrap
from typing import Any

import yaml
from _sources import ROOT
from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from refdbscan import SPEC_VERSION

CITATION_FILE = ROOT / "CITATION.cff"
COLUMNS = 76
Work = dict[str, Any]


def authors(work: Work) -> list[str]:
    """A group has one name, and a person has two."""
    return [
        author.get("name") or f"{author['given-names']} {author['family-names']}"
        for author in work["authors"]
    ]


def edition(software: Work) -> str:
    return f"Version {software['version']}, specification {SPEC_VERSION}"


def as_text(software: Work, paper: Work) -> str:
    pages = f"pages {paper['start']}-{paper['end']}"
    published = f"In {paper['collection-title']}, {pages}, {paper['year']}"
    citations = [
        f"{', '.join(authors(software))}. {software['title']}. {edition(software)}.",
        f"{', '.join(authors(paper))}. {paper['title']}. {published}.",
    ]
    return "\n\n".join(textwrap.fill(citation, COLUMNS) for citation in citations)


def entry(kind: str, key: str, fields: dict[str, Any]) -> str:
    lines = [
        textwrap.fill(f"  {name} = {{{value}}},", COLUMNS, subsequent_indent="    ")
        for name, value in fields.items()
    ]
    return "\n".join([f"@{kind}{{{key},", *lines, "}"])


def as_bibtex(software: Work, paper: Work) -> str:
    """Inner braces keep a title's capitals, and keep a group from being read as a person."""
    ours = {
        "author": " and ".join(f"{{{group}}}" for group in authors(software)),
        "title": f"{{{software['title']}}}",
        "note": edition(software),
    }
    theirs = {
        "author": " and ".join(authors(paper)),
        "title": f"{{{paper['title']}}}",
        "booktitle": paper["collection-title"],
        "pages": f"{paper['start']}--{paper['end']}",
        "year": paper["year"],
    }
    key = f"{paper['authors'][0]['family-names'].lower()}{paper['year']}"
    return f"{entry('misc', 'refdbscan', ours)}\n\n{entry('inproceedings', key, theirs)}"


class Citation(SphinxDirective):
    required_arguments = 1  # text or bibtex

    def run(self):
        self.env.note_dependency(CITATION_FILE)
        software = yaml.safe_load(CITATION_FILE.read_bytes())
        [paper] = software["references"]
        [language] = self.arguments
        text = {"text": as_text, "bibtex": as_bibtex}[language](software, paper)
        return [nodes.literal_block(text, text, language=language)]


def setup(app):
    app.add_directive("citation", Citation)
