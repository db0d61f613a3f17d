"""Judge one implementation: find the smallest input on which it is wrong."""

from refdbscan.conformance.cases import ALL, Case, Tier
from refdbscan.conformance.report import Failure, Report
from refdbscan.conformance.runner import crosscheck, replay
from refdbscan.conformance.suite import Vector, vectors
from refdbscan.conformance.trial import Answer, Outcome

__all__ = [
    "ALL",
    "Answer",
    "Case",
    "Failure",
    "Outcome",
    "Report",
    "Tier",
    "Vector",
    "crosscheck",
    "replay",
    "vectors",
]
