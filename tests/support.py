"""What several test modules share."""

import os
from fractions import Fraction
from pathlib import Path

import numpy as np

from refdbscan import dbscan

ROOT = Path(__file__).parents[1]
THOROUGH = os.environ.get("HYPOTHESIS_PROFILE") == "thorough"
METHODS = ["auto", "expansion", "definition"]
NORMS = ["euclidean", "manhattan", "chebyshev", "minkowski-3"]
EXACT_METRICS = [*NORMS, "cosine", "precomputed"]
EVERY_METRIC = [*EXACT_METRICS, "haversine", "haversine-km"]
WEIGHTS = [1, 2, 0, 0.5, Fraction(1, 3), 0.1]
SIGNED_WEIGHTS = [*WEIGHTS, 3, -1, -0.5]
SHARED = [0, 1, 2, 4, 6, 7, 8]  # at eps 2 and min_pts 4, two clusters share the point at 4


def run(case, **changes):
    return dbscan(case.points, **case.arguments | changes)


def cores(result):
    return {p for p, kind in enumerate(result.kinds) if kind == "core"}


def textbook_moons():
    """Two arcs of 120 points with Gaussian scatter, and 20 uniform points, from NumPy's seed 0."""
    random, turn = np.random.default_rng(0), np.linspace(0, np.pi, 120)
    upper = np.stack([np.cos(turn), np.sin(turn)], axis=1)
    arcs = np.concatenate([upper, [1, 0.5] - upper]) + random.normal(0, 0.1, (240, 2))
    return np.concatenate([arcs, random.uniform(-1.5, 2.5, (20, 2))])
