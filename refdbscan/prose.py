"""The phrases that explanations, verdicts and summaries share."""

import math
from collections.abc import Sequence
from fractions import Fraction

from refdbscan.boxes import Boxes
from refdbscan.inputs.display import show
from refdbscan.inputs.numbers import Rational
from refdbscan.inputs.problem import Problem
from refdbscan.metrics import Ball
from refdbscan.neighbourhoods import Space

MOST_LISTED = 12


def count(number: int, noun: str) -> str:
    """``1 point``, ``2 points``."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listing(items: Sequence[object], separator: str = ", ") -> str:
    """The items, or the two ends of a long run of them."""
    if len(items) > MOST_LISTED:
        items = [*items[: MOST_LISTED - 3], "...", *items[-2:]]
    return separator.join(map(str, items))


def describe_neighbourhood(space: Space, p: int, boxes: Boxes, called: str = "it") -> str:
    """The count that decides whether a point is core, as a reader would check it."""
    problem, neighbours = space.problem, space.around(p)
    radius = ("within " if space.convention.closed else "strictly within ") + show(problem.eps)
    verb = "lies" if len(neighbours) == 1 else "lie"
    text = f"{count(len(neighbours), 'point')} {verb} {radius} of {called} ({listing(neighbours)})"
    if problem.weights is not None:
        needed = problem.convention.mass_needed(problem.min_pts)
        text += f", weighing {_beside(space.weigh(neighbours), needed)},"
    text += f" and min_pts is {show(problem.min_pts)}"
    if not space.convention.count_self:
        text += ", not counting the point itself"
    for q in _near_misses(problem, p, neighbours, boxes)[:1]:
        text += f"; point {q} is {describe_distance(problem, p, q)} away"
    return text


def _beside(mass: Rational, needed: int) -> str:
    """A mass, which must not look like the number that it just misses or just passes."""
    if mass == needed or show(mass, digits=15) != show(needed):
        return show(mass, digits=15)
    if mass < needed:
        return f"{show(needed - mass, digits=2)} less than {show(needed)}"
    return f"{show(mass - needed, digits=2)} more than {show(needed)}"


def _near_misses(problem: Problem, p: int, neighbours: Sequence[int], boxes: Boxes) -> list[int]:
    """The points that a reader with rounded numbers might count, though they are too far."""
    distances, ball = problem.distances, problem.ball()
    wider = Ball(distances, problem.eps * (1 + Fraction(1, 10**6)))
    others = sorted(set(boxes.near(distances, [p], wider.eps)).difference(neighbours))
    return [q for q in others if wider.within(p, q) and not ball.is_tie(distances.key(p, q))]


def describe_distance(problem: Problem, p: int, q: int) -> str:
    """How far apart two points are, in words that leave no doubt about the side of eps."""
    ball, key = problem.ball(), problem.distances.key(p, q)
    if key == math.inf:
        return "infinitely far"
    if ball.is_tie(key):
        return f"exactly {show(problem.eps)}"
    text = show(problem.distances.distance_of(key), digits=6)
    if text != show(problem.eps, digits=6):
        return text
    return f"just {'under' if ball.within(p, q) else 'over'} {show(problem.eps)}"


def printable(text: str) -> str:
    r"""Someone else's text, with whatever would act on a terminal spelt out.

    >>> print(printable("höhe\x1b[2J"))
    höhe\x1b[2J
    """
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)
