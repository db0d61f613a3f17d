"""How much an input put to the test."""

from dataclasses import dataclass, field

from refdbscan.classification import Kind
from refdbscan.prose import count
from refdbscan.result import NOISE, Clustering


@dataclass(frozen=True)
class Coverage:
    """How much the input put to the test.

    Attributes:
        points, clusters, cores, borders, shared_borders, noise: How many the true result has.
        ties: Pairs at exactly eps that the check had to decide. On an input where a tie
            matters there is at least one; those that could not matter may go uncounted.
    """

    points: int
    clusters: int
    cores: int
    borders: int
    shared_borders: int
    noise: int
    ties: int = field(compare=False)

    @classmethod
    def of(cls, truth: Clustering, ties: int = 0) -> "Coverage":
        """Count the points of each kind."""
        size, clusters = len(truth.labels), max(truth.labels, default=NOISE) + 1
        cores, borders = truth.kinds.count(Kind.CORE), truth.kinds.count(Kind.BORDER)
        shared = len(truth.shared_borders)
        return cls(size, clusters, cores, borders, shared, size - cores - borders, ties)

    @property
    def vacuous(self) -> bool:
        """With no core point, a program that calls everything noise would pass too."""
        return self.cores == 0

    def __str__(self) -> str:
        return (
            f"{count(self.clusters, 'cluster')}; {self.cores:,} core, {self.borders:,} border"
            f" ({self.shared_borders:,} shared), {self.noise:,} noise"
        )
