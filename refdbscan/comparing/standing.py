"""Which cluster a name stands for, and which points are out of place.

Only counts decide, and a tie decides nothing. So neither the names nor the order of the rows
have any say.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from refdbscan.classification import Kind
from refdbscan.inputs.claim import Claim
from refdbscan.result import NOISE, Clustering

MISLISTED = object()  # in place of a name, for a point that is in no list or in several
NO_NAME = (None, MISLISTED)

Key = TypeVar("Key")
Value = TypeVar("Value")


def names_in(claim: Claim) -> list[Hashable]:
    """Each point's name, or ``None`` for noise, or ``MISLISTED``."""
    if not claim.places:
        return claim.names
    return [lists[0] if len(set(lists)) == 1 else MISLISTED for lists in claim.places]


def favourites(pairs: Iterable[tuple[Key, Value]]) -> dict[Key, Value]:
    """For each first item, the second that goes with it more often than any other, if one does."""
    most: dict[Key, int] = {}
    found: dict[Key, Value] = {}
    for (key, value), times in Counter(pairs).most_common():
        if key not in most:
            most[key], found[key] = times, value
        elif times == most[key]:
            found.pop(key, None)
    return found


class Standing:
    """A labelling beside what must and what may be so (clause ``out-of-place``).

    ``lower`` and ``upper`` are both the true result, or else the sides of the sandwich.

    Attributes:
        name_of: The usual name of each lower cluster.
        stands_for: The upper cluster that each name stands for.
    """

    def __init__(self, names: Sequence[Hashable], lower: Clustering, upper: Clustering) -> None:
        self.names, self._lower, self._upper = names, lower, upper
        lower_cores, upper_cores = self._named_cores(lower), self._named_cores(upper)
        self.name_of = favourites((lower.labels[p], names[p]) for p in lower_cores)
        usual_cluster = favourites((names[p], upper.labels[p]) for p in upper_cores)

        # A name loses its upper cluster if it is outvoted in each lower one there that bears it.
        borne = {(names[p], upper.labels[p]) for p in lower_cores}
        won = {(names[p], upper.labels[p]) for p in lower_cores if self._has_usual_name(p)}
        outvoted = borne - won
        self.stands_for = dict(pair for pair in usual_cluster.items() if pair not in outvoted)

    def _named_cores(self, result: Clustering) -> list[int]:
        cores = [p for p, kind in enumerate(result.kinds) if kind is Kind.CORE]
        return [p for p in cores if self.names[p] not in NO_NAME]

    def _has_usual_name(self, p: int) -> bool:
        return self.name_of.get(self._lower.labels[p]) == self.names[p]

    def is_out_of_place(self, p: int) -> bool:
        """Whether the label of ``p`` is wrong, given what the names stand for."""
        name = self.names[p]
        if name is None:
            return self._lower.labels[p] != NOISE
        if self._lower.kinds[p] is Kind.CORE and not self._has_usual_name(p):
            return True
        return self.stands_for.get(name) not in self._upper.homes(p)

    def followed_by(self, p: int) -> set[int]:
        """The clusters of ``p`` whose usual name it bears."""
        name = self.names[p]
        return {home for home in self._lower.homes(p) if self.name_of.get(home, NO_NAME) == name}
