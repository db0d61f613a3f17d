"""The DBSCAN that other DBSCANs are checked against."""

from refdbscan.classification import Kind, classify, is_border, is_core, is_noise
from refdbscan.clustering import dbscan
from refdbscan.comparing import Cause, ComparisonResult, Difference, compare
from refdbscan.conformance import (
    ALL,
    Answer,
    Case,
    Failure,
    Outcome,
    Report,
    Tier,
    Vector,
    crosscheck,
    replay,
    shrink,
    vectors,
)
from refdbscan.errors import InputError, UnconvincingEpsWarning
from refdbscan.expansion import trace
from refdbscan.explanation import Explanation
from refdbscan.formats import LoadedPoints, load_points
from refdbscan.hierarchy import HdbscanResult, Hierarchy, Suggestion, Sweep
from refdbscan.inputs.conventions import Convention
from refdbscan.metrics import Haversine, Minkowski, Periodic
from refdbscan.neighbourhoods import Neighbourhoods
from refdbscan.parameters import k_distances, suggest_eps, suggest_min_pts
from refdbscan.reachability import (
    clusters,
    directly_reachable_from,
    is_density_connected,
    is_density_reachable,
    is_directly_density_reachable,
    reachable_from,
)
from refdbscan.result import Clustering
from refdbscan.verification import (
    Coverage,
    Diagnosis,
    Groups,
    Obstacle,
    Rule,
    Status,
    Verdict,
    Violation,
    Way,
    assert_valid,
    verify,
)
from refdbscan.verification.ranges.floats import Fit
from refdbscan.verification.ranges.recovery import recover
from refdbscan.version import SPEC_VERSION, __version__

__all__ = [
    "ALL",
    "SPEC_VERSION",
    "Answer",
    "Case",
    "Cause",
    "Clustering",
    "ComparisonResult",
    "Convention",
    "Coverage",
    "Diagnosis",
    "Difference",
    "Explanation",
    "Failure",
    "Fit",
    "Groups",
    "Haversine",
    "HdbscanResult",
    "Hierarchy",
    "InputError",
    "Kind",
    "LoadedPoints",
    "Minkowski",
    "Neighbourhoods",
    "Obstacle",
    "Outcome",
    "Periodic",
    "Report",
    "Rule",
    "Status",
    "Suggestion",
    "Sweep",
    "Tier",
    "UnconvincingEpsWarning",
    "Vector",
    "Verdict",
    "Violation",
    "Way",
    "__version__",
    "assert_valid",
    "classify",
    "clusters",
    "compare",
    "crosscheck",
    "dbscan",
    "directly_reachable_from",
    "is_border",
    "is_core",
    "is_density_connected",
    "is_density_reachable",
    "is_directly_density_reachable",
    "is_noise",
    "k_distances",
    "load_points",
    "reachable_from",
    "recover",
    "replay",
    "shrink",
    "suggest_eps",
    "suggest_min_pts",
    "trace",
    "vectors",
    "verify",
]
