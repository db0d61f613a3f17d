"""Find the links within a folder of HTML pages that lead nowhere."""

import os
from collections.abc import Iterable
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class Page(HTMLParser):
    """The anchors that a page has, and the addresses that it uses."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.anchors = {"", "top"}  # a browser takes both for the top of any page
        self.addresses: set[str] = set()
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if name == "id":
                self.anchors.add(value)
            elif name in ("href", "xlink:href", "src"):
                self.addresses.add(value or "")


def dead_links(folder: Path, first_pages: Iterable[Path]) -> list[str]:
    """A message for each dead link in these pages, and in all that can be reached from them.

    Pages that nothing leads to are passed over, since an earlier build may have left them.
    """
    read = cache(Page)
    waiting = list(first_pages)
    seen = set(waiting)
    messages = []
    while waiting:
        page = waiting.pop()
        for address in read(page).addresses:
            parts = urlsplit(address)
            if parts.scheme or parts.netloc:  # another site, which cannot be checked offline
                continue
            relative = unquote(parts.path) or page.name
            target = Path(os.path.normpath(page.parent / relative))
            complaint = f"{page.relative_to(folder).as_posix()}: dead link {address}"
            if not (target.is_relative_to(folder) and target.is_file()):
                messages.append(f"{complaint}: the manual has no such file")
            elif target.suffix == ".html":
                if unquote(parts.fragment) not in read(target).anchors:
                    messages.append(f"{complaint}: that page has no such anchor")
                if target not in seen:
                    seen.add(target)
                    waiting.append(target)
    return sorted(messages)
