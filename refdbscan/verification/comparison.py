"""A claim, set beside what must and what may be so. The rules are read off this."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

from refdbscan.classification import Kind
from refdbscan.inputs.claim import Claim
from refdbscan.result import Clustering


class Comparison:
    """What ``lower`` joins must be joined, and nothing may be that ``upper`` keeps apart.

    For the exact check both are the true result. For the theorem ``sandwich`` they are its sides.
    A point is blamed for one thing at a time, so the lists below leave some points out.

    Attributes:
        name_of: For each lower cluster, the name that most of its core points bear.
        cluster_of: For each name, the upper cluster that most of its core points are in.
        held: The pairs of a name and an upper cluster that some core point has.
        unnamed: The points labelled noise, but for those that are wrongly listed.
        lower_cores, upper_cores: The rightly listed points that have a name and are core there.
        not_core: The other rightly listed points whose name some core point bears.
        coreless: The rightly listed points whose name no core point bears.
    """

    def __init__(self, claim: Claim, lower: Clustering, upper: Clustering) -> None:
        self.claim, self.lower, self.upper = claim, lower, upper
        self.names = names = claim.names
        self.lower_cores = self._named_cores(lower)
        self.upper_cores = self.lower_cores if upper is lower else self._named_cores(upper)
        in_lower = self._tally(lower, self.lower_cores)
        in_upper = in_lower if upper is lower else self._tally(upper, self.upper_cores)
        self.name_of = _firsts((cluster, name) for name, cluster in in_lower)
        self.cluster_of, self.held = _firsts(in_upper), set(in_upper)

        listed: Sequence[int] = range(len(names))
        if claim.places:
            listed = [p for p in listed if len(claim.places[p]) == 1]
            self.lower_cores = [p for p in self.lower_cores if len(claim.places[p]) == 1]
            self.upper_cores = [p for p in self.upper_cores if len(claim.places[p]) == 1]
        self.unnamed = [p for p in listed if names[p] is None]
        kinds, core = upper.kinds, Kind.CORE
        not_core = [p for p in listed if kinds[p] is not core and names[p] is not None]
        self.not_core = [p for p in not_core if names[p] in self.cluster_of]
        self.coreless = [p for p in not_core if names[p] not in self.cluster_of]

    def _named_cores(self, result: Clustering) -> list[int]:
        names, core = self.names, Kind.CORE
        return [p for p, kind in enumerate(result.kinds) if kind is core and names[p] is not None]

    def _tally(self, result: Clustering, cores: list[int]) -> list[tuple[Hashable, Hashable]]:
        """The pairs of a name and a cluster that these points have, the commonest first."""
        names, clusters = [self.names[p] for p in cores], [result.labels[p] for p in cores]
        return [pair for pair, _ in Counter(zip(names, clusters, strict=True)).most_common()]


def _firsts(pairs: Iterable[tuple[Hashable, Hashable]]) -> dict[Hashable, Hashable]:
    """For each first item, the second that goes with it first; the rest are at fault."""
    usual: dict[Hashable, Hashable] = {}
    for key, value in pairs:
        usual.setdefault(key, value)
    return usual
