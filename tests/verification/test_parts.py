"""Looking at a part first changes no status and no diagnosis. Clause: a-part-can-refute."""

import math
from collections import Counter
from random import Random

import numpy as np
import pytest
from sklearn.cluster import DBSCAN

from refdbscan import Convention, dbscan, verify
from refdbscan.verification import doubt, judge, parts, sandwich, variants
from tests.support import THOROUGH


def one_input(random):
    """Small clumps of tenths along a line, so that parts are small and many pairs doubtful."""
    points = []
    for _ in range(random.randint(8, 14)):
        x = random.randrange(90)
        points += [
            [(x + random.randrange(5)) / 10, random.randrange(2) / 10]
            for _ in range(random.randint(1, 7))
        ]
    options = {
        "eps": random.choice([0.1, 0.2]),
        "min_pts": random.randint(1, 4),
        "convention": Convention(borders=random.random() < 0.8, closed=random.random() < 0.8),
        "weights": random.choice(
            [None, random.choices([1, 0.3, 0.7, 2] * 4 + [-1], k=len(points))]
        ),
    }
    mistake = random.choice(
        [{"eps": options["eps"] * random.choice([0.999, 1.001])}] * 3
        + [{"min_pts": 3}, {"metric": "chebyshev"}, {"convention": Convention()}]
    )
    result = dbscan(points, **options | mistake)
    labels = result.labels.tolist()
    if random.random() < 0.3:
        labels[random.randrange(len(labels))] = random.choice(labels)
    if random.random() < 0.3:
        labels = [min(label, 5) for label in labels]
    return points, labels, options | {"core_indices": random.choice([None, result.core_indices])}


@pytest.mark.parametrize("batch", range(20 if THOROUGH else 2))
def test_a_part_refutes_only_what_the_whole_does(batch, monkeypatch):
    monkeypatch.setattr(judge, "SMALL", 0)
    monkeypatch.setattr(parts, "SAMPLE", 15)
    monkeypatch.setattr(parts, "SMALL_SAMPLE", 5)
    tally, in_a_part = Counter(), doubt._refuted_in_a_part

    def counted(*arguments):
        certain = in_a_part(*arguments)
        tally.update(certain.keys())
        return certain

    monkeypatch.setattr(doubt, "_refuted_in_a_part", counted)
    for seed in range(60 * batch, 60 * batch + 60):
        points, labels, options = one_input(Random(seed))
        answers = []
        for share in 1, 10**9:  # parts wherever they can be made, and none
            monkeypatch.setattr(parts, "SHARE", share)
            verdict = verify(points, labels, **options)
            answers.append((verdict.status, verdict.diagnoses))
        assert answers[0] == answers[1], seed
        tally[verdict.status] += 1
    assert (
        min(tally["borderline"], tally["clusters-are-not-merged"], tally["core-flag-is-right"]) > 0
    )


def sizes_clustered(monkeypatch, module):
    """A list that grows by the number of points each time that a module clusters some."""
    sizes, solve = [], module.solve

    def counted(problem, *arguments):
        sizes.append(len(problem))
        return solve(problem, *arguments)

    monkeypatch.setattr(module, "solve", counted)
    return sizes


@pytest.mark.parametrize(("gap", "status"), [(0.75, "invalid"), (1 - 2**-45, "borderline")])
def test_a_split_is_judged_where_its_sides_meet(gap, status, monkeypatch):
    """Two chains meet far from the first wrong label. Rounding may part them only across 1."""
    left = [100 + k * 0.75 for k in range(1500)]
    right = [left[-1] + gap + k * 0.75 for k in range(1000)]
    right[0] = math.nextafter(right[0], 0)  # so that the gap is under 1 after rounding
    sizes = sizes_clustered(monkeypatch, sandwich)
    verdict = verify(left + right[::-1], [0] * 1500 + [1] * 1000, eps=1, min_pts=2)
    assert verdict.status == status
    assert verdict.violations[0].points == (2499, 1499)
    assert (max(sizes) == 2500) == (status == "borderline")


def test_only_a_change_that_holds_is_tried_on_all_the_points(monkeypatch):
    points = np.random.default_rng(3).random((4000, 2)) * 50
    labels = DBSCAN(1, min_samples=6).fit_predict(points)
    sizes = sizes_clustered(monkeypatch, variants)
    found = verify(points, labels, eps=1, min_pts=5).diagnoses
    assert [diagnosis.name for diagnosis in found] == ["self-not-counted", "min-pts-plus-one"]
    assert sizes.count(4000) == 1
    assert sum(sizes) < 2 * 4000


def test_the_part_for_one_point_holds_its_neighbours_neighbours():
    """Point 0 is a border point only because 2, which is two steps away, makes 1 core."""
    points = [0, 1, 2, *range(10, 100, 3)]
    inquiry = verify(points, [0, 0, 0] + [-1] * 30, eps=1, min_pts=3).inquiry
    [part] = parts.Parts(inquiry).close_around([[0]], inquiry.truth.problem)
    assert (part.rows, part.inner) == ([0, 1, 2], {0})
