"""The broken rules, sorted by what would mend them (theorem ``a-few-points-bound``)."""

from collections.abc import Mapping, Sequence

from refdbscan.inputs.claim import Claim
from refdbscan.verification.violation import Rule


class Faults:
    """The points at fault in a well-formed claim.

    Attributes:
        left_out: Labelled noise, though they are in a cluster.
        split: Core points in a cluster where another core point has another name.
        unflagged: Core, though not flagged so.
        unreached: Not core, and no core neighbour bears their name.
        merged: Core points whose name is borne in another cluster too.
        flagged: Flagged as core, though they are not.
    """

    def __init__(self, claim: Claim, broken: Mapping[Rule, Sequence[int]]) -> None:
        def breaking(*rules: Rule) -> list[int]:
            return [p for rule in rules for p in broken.get(rule, ())]

        wrong_flags, flags = breaking(Rule.CORE_FLAG_IS_RIGHT), claim.cores or []
        self.left_out = breaking(Rule.CORE_IS_CLUSTERED, Rule.BORDER_IS_CLUSTERED)
        self.split = breaking(Rule.CLUSTER_IS_NOT_SPLIT)
        self.unflagged = [p for p in wrong_flags if not flags[p]]
        self.unreached = breaking(
            Rule.CLUSTER_HAS_CORE, Rule.BORDER_IS_REACHED, Rule.NOISE_IS_NOT_CLUSTERED
        )
        self.merged = breaking(Rule.CLUSTERS_ARE_NOT_MERGED)
        self.flagged = [p for p in wrong_flags if flags[p]]

    @property
    def too_large(self) -> bool:
        """Whether no larger eps, and no smaller min_pts, can make the labels valid."""
        return bool(self.left_out or self.split or self.unflagged)

    @property
    def too_small(self) -> bool:
        """Whether no smaller eps, and no larger min_pts, can."""
        return bool(self.unreached or self.merged or self.flagged)
