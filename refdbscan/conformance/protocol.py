"""The messages of the line protocol, which ``spec/protocol.md`` defines."""

import re
import reprlib
from collections.abc import Hashable, Sequence

from refdbscan.conformance.trial import Answer
from refdbscan.verification import Groups

VERSION = 1
GREETING = f"refdbscan {VERSION}\n"
MARK = "@refdbscan "
MAX_REPLY = 2**24  # bytes

_WHOLE = re.compile(r"[-+]?[0-9]{1,30}(?:\.0*)?")
_DECLINED = {"refused": ValueError, "unsupported": NotImplementedError, "error": RuntimeError}


class ProtocolError(Exception):
    """A program said something that the protocol does not allow."""


def wants_hex(reply: str) -> bool:
    """Check the first reply, and say whether it asks for hexadecimal (clause ``greeting``)."""
    words = reply.split()
    if words[:2] != ["ready", str(VERSION)] or words[2:] not in ([], ["hex"]):
        raise ProtocolError(f"expected '{MARK}ready {VERSION}', not {reprlib.repr(reply)}")
    return words[2:] == ["hex"]


def request(
    number: int,
    points: Sequence[Sequence[float]],
    eps: float,
    min_pts: int,
    metric: str,
    weights: Sequence[float] | None,
    *,
    hexadecimal: bool,
) -> str:
    """One case: a line that describes it, then a line for each point (clause ``request``)."""
    write = float.hex if hexadecimal else repr
    shape = f"{len(points)} {len(points[0]) if points else 0}"
    lines = [f"case {number} {shape} {write(eps)} {min_pts} {metric} {int(weights is not None)}"]
    for p, row in enumerate(points):
        lines.append(" ".join(map(write, [*row, *(weights[p : p + 1] if weights else ())])))
    return "\n".join(lines) + "\n"


def parse_answer(reply: str) -> Answer:
    """What follows the case's number (clause ``reply``). One that declines the case is raised."""
    kind, *words = reply.replace(";", " ; ").split() or [""]
    if kind in _DECLINED:
        raise _DECLINED[kind](reply.strip()[len(kind) :].strip())
    words, flags = _cut(words, "cores")
    mask = None if flags is None else _numbers(flags)
    if kind == "labels":
        return Answer(list(map(_label, words)), mask)
    if kind != "groups":
        raise ProtocolError(f"a reply cannot start with {reprlib.repr(kind)}")
    words, noise = _cut(words, "noise")
    lists = " ".join(words).removesuffix(";").split(";") if words else []
    clusters = [_numbers(rows.split()) for rows in lists]
    return Answer(Groups(clusters, None if noise is None else _numbers(noise)), mask)


def _cut(words: list[str], keyword: str) -> tuple[list[str], list[str] | None]:
    at = words.index(keyword) if keyword in words else len(words)
    return words[:at], words[at + 1 :] if at < len(words) else None


def _label(word: str) -> Hashable:
    if _WHOLE.fullmatch(word):
        return int(word.partition(".")[0])
    return None if word.lower() in ("na", "nan", "null", "none") else word


def _numbers(words: Sequence[str]) -> list[int]:
    numbers = list(map(_label, words))
    if odd := [
        word for word, number in zip(words, numbers, strict=True) if type(number) is not int
    ]:
        raise ProtocolError(f"expected a whole number, not {reprlib.repr(odd[0])}")
    return [number for number in numbers if isinstance(number, int)]
