"""Every point is of exactly one kind: core, border or noise."""

from enum import StrEnum

from refdbscan.neighbourhoods import Space


class Kind(StrEnum):
    """What a point is. Unlike its label, this never depends on the order of the rows."""

    CORE = "core"
    BORDER = "border"
    NOISE = "noise"


def is_core(space: Space, p: int, *, min_pts: int) -> bool:
    """A point is core when its neighbourhood holds at least ``min_pts`` (clause ``core``).

    >>> space = Neighbourhoods([0, 5, 6, 7, 8], eps=1)
    >>> [p for p in range(5) if is_core(space, p, min_pts=3)]
    [2, 3]
    """
    return space.mass(p) >= space.convention.mass_needed(min_pts)


def may_be_clustered(space: Space, p: int, *, min_pts: int) -> bool:
    """Any point may, except under DBSCAN*, where only core points do (clause ``conventions``)."""
    return space.convention.borders or is_core(space, p, min_pts=min_pts)


def is_border(space: Space, p: int, *, min_pts: int) -> bool:
    """A border point is not core, but one of its neighbours is (clause ``border``).

    >>> space = Neighbourhoods([0, 5, 6, 7, 8], eps=1)
    >>> [p for p in range(5) if is_border(space, p, min_pts=3)]
    [1, 4]
    """
    return (
        not is_core(space, p, min_pts=min_pts)
        and may_be_clustered(space, p, min_pts=min_pts)
        and any(is_core(space, q, min_pts=min_pts) for q in space.around(p))
    )


def is_noise(space: Space, p: int, *, min_pts: int) -> bool:
    """A point is noise when it is neither core nor border (clause ``noise``).

    >>> space = Neighbourhoods([0, 5, 6, 7, 8], eps=1)
    >>> [p for p in range(5) if is_noise(space, p, min_pts=3)]
    [0]
    """
    return not is_core(space, p, min_pts=min_pts) and not is_border(space, p, min_pts=min_pts)


def classify(space: Space, p: int, *, min_pts: int) -> Kind:
    """Which of the three kinds a point is.

    >>> classify(Neighbourhoods([0, 5, 6, 7, 8], eps=1), 1, min_pts=3)
    <Kind.BORDER: 'border'>
    """
    if is_core(space, p, min_pts=min_pts):
        return Kind.CORE
    return Kind.BORDER if is_border(space, p, min_pts=min_pts) else Kind.NOISE
