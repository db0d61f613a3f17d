"""What runs behind a verdict. Clause: route."""

import numpy as np
import pytest

from docs._ext._files_run import files_run
from refdbscan import Convention, crosscheck, dbscan, routes, verify
from refdbscan.neighbourhoods import Space
from refdbscan.verification import judge
from tests.conformance.implementations import WRONG

GRID = np.random.default_rng(0).integers(0, 60, (301, 2)) / 10
OPTIONS = {"eps": 0.3, "min_pts": 3}


def fast_files(job):
    return [path for path in files_run(job) if path.startswith("fast/")]


def labellings(points):
    right = dbscan(points, **OPTIONS).labels
    rounded = dbscan(points, eps=0.3 + 1e-9, min_pts=3).labels
    return right, rounded, np.minimum(right, 0), np.roll(right, 1)


@pytest.mark.parametrize(
    ("size", "method", "route"),
    [
        (300, "auto", "definition"),
        (301, "definition", "definition"),
        (301, "expansion", "expansion"),
    ],
)
def test_no_line_of_the_fast_path_runs(size, method, route):
    statuses = []
    for labels in labellings(GRID[:size])[size - 300 :: 2 if route == "definition" else 1]:

        def whole_verdict(labels=labels):
            verdict = verify(GRID[:size], labels, **OPTIONS, method=method)
            statuses.append(verdict.status)
            assert verdict.as_dict()["route"] == route

        assert fast_files(whole_verdict) == []
    assert "invalid" in statuses
    assert len(set(statuses)) == 2


def test_above_300_points_the_fast_path_finds_the_same():
    for labels in labellings(GRID):
        quick, plain = (verify(GRID, labels, **OPTIONS, method=m) for m in ("auto", "expansion"))
        assert quick.route == "fast"
        assert (quick.status, quick.diagnoses) == (plain.status, plain.diagnoses)
        broken = [{v.rule: v.offenders for v in verdict.violations} for verdict in (quick, plain)]
        assert broken[0] == broken[1]
    assert fast_files(lambda: verify(GRID, labels, **OPTIONS))


def test_a_counterexample_is_judged_by_the_definitions():
    [failure] = crosscheck(WRONG["no borders"], budget=0.05, tiers=["definition"]).failures
    assert failure.verdict.route == "definition"


@pytest.mark.parametrize(
    ("mistake", "rule"),
    [
        ({"eps": 0.5}, "core-is-clustered"),
        ({"eps": 0.2}, "cluster-has-core"),
        ({"eps": 0.6}, "clusters-are-not-merged"),
        ({"convention": Convention(borders=False)}, "noise-is-not-clustered"),
    ],
)
def test_a_witness_that_the_definitions_do_not_bear_out_is_never_printed(
    mistake, rule, monkeypatch
):
    """The labels are right, and the fast path is made wrong."""
    points = {
        "core-is-clustered": [0, 0.4, 0.45],
        "cluster-has-core": [0, 0.25, 0.28],
        "clusters-are-not-merged": [0, 0.1, 0.2, 0.9, 1, 1.1],
        "noise-is-not-clustered": [0, 0.25, 0.5],
    }[rule]
    options = OPTIONS | ({"eps": 0.8} if rule == "clusters-are-not-merged" else {})
    labels, find = dbscan(points, **options).labels, routes.Fast.find_clusters
    wrong = dbscan(points, **options | mistake)

    def mistaken(_, space, min_pts):
        return find(Space(wrong.problem, wrong.problem.ball()), min_pts)

    monkeypatch.setattr(judge, "SMALL", 0)
    monkeypatch.setattr(routes.Fast, "find_clusters", mistaken)
    with pytest.raises(RuntimeError, match="do not confirm a witness"):
        verify(points, labels, **options)


def test_a_long_edge_of_a_merged_cluster_is_confirmed_too(monkeypatch):
    """Two rows of core points, and by each, 100 that the fast path wrongly calls border."""
    rows = [[x / 2, y] for y in (0, 9) for x in range(200)]
    edge = [[x, y] for y in (0.9, 9.9) for x in range(100)]
    options = {"eps": 1, "min_pts": 3}
    right = dbscan(rows + edge, **options)
    assert set(right.kinds) == {"core"}

    def mistaken(_, space, min_pts):
        if len(space) < 600:
            return find(space, min_pts)
        return [0] * 200 + [1] * 200 + [-1] * 200, {p: [(p - 400) // 100] for p in range(400, 600)}

    find = routes.Fast.find_clusters
    monkeypatch.setattr(routes.Fast, "find_clusters", mistaken)
    with pytest.raises(RuntimeError, match="do not confirm a witness"):
        verify(rows + edge, [0] * 600, **options)


def test_a_valid_verdict_by_the_definitions_rests_on_few_lines():
    points = GRID[:50]
    labels = np.array(dbscan(points, **OPTIONS).labels)
    files = files_run(lambda: bool(verify(points, labels, **OPTIONS)))
    assert {"classification.py", "reachability.py", "verification/allowed.py"} <= set(files)
    assert sum(files.values()) <= 1300, files
