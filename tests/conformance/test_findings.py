"""Clauses: findings, passing."""

import json
import math
import subprocess
import sys
from dataclasses import replace
from itertools import count
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from refdbscan import ALL, Case, Convention, Haversine, InputError, crosscheck, dbscan, replay
from refdbscan.conformance import allowance
from refdbscan.conformance.allowance import Allowance
from refdbscan.conformance.bench import Bench
from refdbscan.conformance.declaration import Declaration
from refdbscan.conformance.generation import generate
from refdbscan.conformance.hints import suggestion
from refdbscan.conformance.recipes import recipes
from refdbscan.conformance.run import Run
from refdbscan.conformance.stored import Counterexample
from tests import model
from tests.conformance import faults
from tests.conformance.faults import right
from tests.conformance.implementations import WRONG, ball, build, general, single, strict

pytestmark = pytest.mark.once

QUICK = {"budget": 0.1, "skip": ["vector"]}
NO_BORDERS, MERGES = WRONG["no borders"], WRONG["merges through a border"]


def rules(failures):
    return sorted(str(failure.verdict.violations[0].rule) for failure in failures)


def with_open_ball(labelled):
    return lambda points, eps, min_pts: labelled(points, eps * (1 - 1e-14), min_pts)


def test_two_bugs_are_two_findings():
    report = crosscheck(with_open_ball(NO_BORDERS), **QUICK)
    assert rules(report.failures) == ["border-is-clustered", "cluster-is-not-split"]
    assert [len(failure.points) for failure in report.failures] == [2, 3]


@pytest.mark.once
def test_a_bug_of_rounding_is_not_shrunk_into_a_commoner_one():
    def both(x, eps):
        return single(x, eps * (1 - 1e-14)) if abs(x).max() > 1e7 else strict(x, eps)

    report = crosscheck(build(both), budget=0.5)
    assert {failure.case.tier for failure in report.failures} == {"definition", "numeric"}


def test_far_places_and_wrong_core_flags_are_both_found():
    report = crosscheck(faults.like_turf, metrics=["haversine-km"], **QUICK)
    assert rules(report.failures) == ["cluster-is-not-split", "core-flag-is-right"]


def test_a_fault_at_the_antimeridian_is_shown_with_ordinary_longitudes():
    [failure, *_] = crosscheck(faults.not_wrapping, metrics=["haversine-km"], **QUICK).failures
    west, east = sorted(lon for _, lon in failure.points)
    assert -180 < west < -90 < 90 < east < 180


def test_a_race_is_called_intermittent_and_its_replay_fails(tmp_path):
    report = crosscheck(faults.racing(1 / 20), **QUICK, repeat=2)
    [failure] = report.failures
    failed, runs = failure.intermittent
    assert 0.01 < failed / runs < 0.12
    assert f"intermittent: run again, it failed {failed} of {runs} times" in str(report)
    assert len(failure.points) <= 3
    report.save(path := tmp_path / "report.json")
    assert not any(replay(faults.racing(1 / 20, seed), path) for seed in range(10))
    assert replay(right, path)


def test_repeat_serves_replay(tmp_path):
    report = crosscheck(faults.racing(1), **QUICK)
    assert report.failures[0].intermittent is None
    report.save(path := tmp_path / "report.json")
    assert replay(faults.racing(1 / 20), path)
    assert replay(faults.racing(1 / 20), path, repeat=200).failures[0].intermittent


@pytest.mark.parametrize(
    "make", [faults.FAULTS["index kept for another eps"][0], faults.with_the_last_radius]
)
def test_state_between_calls_is_shown_with_the_call_before(make, tmp_path):
    report = crosscheck(make(), **QUICK)
    failure = report.failures[0]
    assert failure.case.before.eps != failure.eps
    assert len(failure.points) <= 3
    assert "something is kept from one call to the next" in str(failure)
    report.save(path := tmp_path / "report.json")
    assert not replay(make(), path)
    assert replay(right, path)


def up_to(size):
    def implementation(points, eps, min_pts):
        if len(points) > size:
            raise NotImplementedError
        return right(points, eps, min_pts)

    return implementation


def test_a_pass_needs_a_real_share_judged_and_states_its_limits():
    report = crosscheck(up_to(0), budget=0.1)
    assert not report
    assert "Only 2 answers could be judged" in str(report)
    report = crosscheck(up_to(25), **QUICK)
    assert report.limits.points == 25
    assert "The cases went up to 25 points, 65 dimensions" in str(report)


def test_a_report_with_no_counterexample_replays_as_a_pass(tmp_path):
    crosscheck(right, budget=0.01).save(path := tmp_path / "report.json")
    assert replay(right, path)


def test_a_replay_does_not_pass_by_declining(tmp_path):
    crosscheck(with_open_ball(NO_BORDERS), **QUICK).save(path := tmp_path / "report.json")
    assert replay(up_to(3), path)
    assert not replay(up_to(2), path)


def interrupted(implementation, after):
    calls = count()

    def interrupting(*case):
        if next(calls) == after:
            raise KeyboardInterrupt
        return implementation(*case)

    return interrupting


def test_an_interrupted_run_keeps_what_it_has():
    with pytest.raises(KeyboardInterrupt) as caught:
        crosscheck(interrupted(NO_BORDERS, after=40), **QUICK)
    report = caught.value.report
    assert (report.stopped, report.judged) == ("interrupted", 40)
    assert rules(report.failures) == ["border-is-clustered"]
    with pytest.raises(KeyboardInterrupt) as caught:
        crosscheck(interrupted(right, after=150), **QUICK)
    assert not caught.value.report


def ticking(implementation, monkeypatch):
    """Each call takes one second, on a clock that nothing else moves."""
    calls = []
    monkeypatch.setattr(allowance, "monotonic", lambda: len(calls))
    return lambda *case: calls.append(case) or implementation(*case)


def test_seconds_end_a_run_and_leave_time_to_shrink(monkeypatch):
    report = crosscheck(ticking(right, monkeypatch), seconds=100, **QUICK)
    assert (report.passed, report.stopped, report.judged) == (True, "out of time", 100)
    report = crosscheck(ticking(right, monkeypatch), seconds=5, **QUICK)
    assert not report
    assert "Allow more time" in str(report)
    report = crosscheck(ticking(NO_BORDERS, monkeypatch), seconds=150, **QUICK)
    assert report.judged == 105
    assert len(report.failures[0].points) == 3


def test_only_new_findings_fail(tmp_path):
    crosscheck(NO_BORDERS, **QUICK).save(path := tmp_path / "known.json")
    for seed in 0, 1:
        report = crosscheck(NO_BORDERS, known=path, seed=seed, **QUICK)
        assert (report.passed, rules(report.known)) == (True, ["border-is-clustered"])
    report.save(tmp_path / "again.json")
    report = crosscheck(with_open_ball(NO_BORDERS), known=tmp_path / "again.json", **QUICK)
    assert "cluster-is-not-split" in rules(report.failures)
    assert crosscheck(right, known=path, **QUICK).known == ()


def test_a_case_that_was_right_is_new_even_with_a_known_symptom(tmp_path):
    def in_dimensions(*dimensions):
        return lambda p, *rest: (NO_BORDERS if p and len(p[0]) in dimensions else right)(p, *rest)

    crosscheck(in_dimensions(1), **QUICK).save(path := tmp_path / "known.json")
    assert not crosscheck(in_dimensions(1, 2), known=path, **QUICK)


def test_the_regression_file_grows_and_is_run_first(tmp_path):
    path, sizes = tmp_path / "regressions.json", []
    for implementation in NO_BORDERS, NO_BORDERS, MERGES, right:
        report = crosscheck(implementation, regressions=path, **QUICK)
        sizes.append(len(json.loads(path.read_text())["cases"]))
    assert sizes == [1, 1, 2, 2]
    assert report.cleared[:2] == ("regression/1", "regression/2")
    path.write_text("my notes")
    with pytest.raises(InputError, match="not a regression file"):
        crosscheck(NO_BORDERS, regressions=path, **QUICK)
    assert path.read_text() == "my notes"


def crashing(points, eps, min_pts):
    if 3 < len(points) < 7:
        raise KeyError("]]> <b> \x1b[2J ``` &")
    return right(points, eps, min_pts)


def test_a_crash_shows_its_traceback_and_its_words_stay_text(tmp_path):
    report = crosscheck(crashing, **QUICK)
    [failure] = report.failures
    line = crashing.__code__.co_firstlineno + 2
    assert f'test_findings.py", line {line}, in crashing' in str(failure)
    assert "trial.py" not in str(failure)
    assert len(failure.points) == 4
    assert "````text\n" in failure.snippet
    replace(report, known=report.failures).save_junit(tmp_path / "junit.xml")
    [suite] = ElementTree.parse(tmp_path / "junit.xml").getroot()
    assert [suite.get(key) for key in ("tests", "failures", "skipped")] == ["3", "1", "1"]
    assert suite.findall("testcase/failure")[0].text == str(failure)


@pytest.mark.parametrize("name", ["no borders", "noise and clustered", "borders flagged core"])
def test_a_snippet_runs_and_shows_the_fault(name, capsys):
    open_ball = Convention(closed=False)
    [failure] = crosscheck(with_open_ball(WRONG[name]), convention=open_ball, **QUICK).failures
    exec(failure.snippet.split("```python\n")[1].partition("```")[0], {})
    assert str(failure.verdict.violations[0].rule) in capsys.readouterr().out


@pytest.mark.once
def test_a_bare_assert_shows_the_counterexample(tmp_path):
    test = "from refdbscan import crosscheck\ndef test():\n"
    test += " assert crosscheck(lambda points, *_: [-1] * len(points), budget=0.01)\n"
    (tmp_path / "test_it.py").write_text(test)
    ran = subprocess.run([sys.executable, "-m", "pytest", tmp_path], capture_output=True, text=True)
    assert "points [[0]]; eps 1, min_pts 1, euclidean; returned [-1]; expected [0]" in ran.stdout


def test_a_counterexample_says_when_its_numbers_are_not_their_decimals():
    def wrong_on_tenths(points, eps, min_pts):
        return [-1] * len(points) if eps * 1024 % 1 else right(points, eps, min_pts)

    assert "nearest float64" in str(crosscheck(wrong_on_tenths, **QUICK).failures[0])
    assert "float64" not in str(crosscheck(NO_BORDERS, **QUICK))


def on_another_earth(points, eps, min_pts, metric):
    return general(points, eps, min_pts, Haversine(radius=6378.137))


def from_two(points, eps, min_pts):
    if min_pts < 2:
        raise ValueError("min_pts must be 2 or more")
    return right(points, eps, min_pts)


def near_the_origin(points, eps, min_pts):
    if any(abs(x) > 2**31 for row in points for x in row):
        raise OverflowError
    return right(points, eps, min_pts)


@pytest.mark.parametrize(
    ("implementation", "metric", "name", "least", "most"),
    [
        (faults.dividing_by_eps, "euclidean", "tolerance", 1e-15, 1e-9),
        (on_another_earth, "haversine-km", "tolerance", 6378.137 / 6371.0088 - 1, 0.01),
        (from_two, "euclidean", "least_min_pts", 2, 2),
        (near_the_origin, "euclidean", "largest_coordinate", 1e9, 1e11),
    ],
)
def test_the_hint_is_a_declaration_that_passes(implementation, metric, name, least, most):
    report = crosscheck(implementation, metrics=[metric], **QUICK)
    words, _, number = report.hint.removesuffix(".").partition("=")
    assert words == f"It passes with {name}"
    assert least <= float(number) <= most
    assert crosscheck(implementation, metrics=[metric], **QUICK, **{name: float(number)})


def test_a_tolerance_excuses_no_other_fault():
    [failure] = crosscheck(NO_BORDERS, tolerance=0.01, **QUICK).failures
    labels = NO_BORDERS(failure.points, failure.eps, failure.min_pts)
    assert model.renamed(labels) not in model.allowed(model.solve(failure.case)[1])


def test_a_tolerance_is_not_offered_for_a_fault_that_only_ties_happened_to_show():
    def loses_late_links(points, eps, min_pts):
        """Wrong at any eps, but tried only on a chain whose every link is exactly eps."""
        if len(points) != 4:
            raise NotImplementedError
        return [*right(points[:3], eps, min_pts), -1]

    run = Run(Bench(loses_late_links, Declaration.checked(), set(ALL), Allowance(), print))
    run.try_each([Counterexample(Case([[0.0], [1.0], [2.0], [3.0]], 1.0, 2))], 1)
    run.list_failures()
    assert suggestion(run.trials, Declaration.checked()).tolerance > 0
    assert run.report(seed=0).suggested is None


def test_a_declared_tolerance_costs_a_large_case_no_link():
    declared = Declaration.checked(tolerance=1e-9)
    [recipe, *_] = [r for r in recipes(declared, 1, 1000) if r.name.startswith("crowd/large")]
    case = generate(recipe, declared, 0)
    assert len(dbscan(case.points, eps=case.eps * (1 - 2e-9), min_pts=case.min_pts).clusters) == 1


def test_keeping_only_the_nearest_neighbours_is_caught():
    def nearest_only(x, eps):
        """Of rows that differ, and with no effect on which points are core."""
        near = ball(x, eps)
        for p, around in enumerate(near):
            places = sorted({tuple(x[q]) for q in around}, key=lambda row: math.dist(row, x[p]))
            last = math.dist(places[min(8, len(places)) - 1], x[p])
            near[p] = [q if math.dist(x[q], x[p]) <= last else p for q in around]
        return near

    report = crosscheck(build(nearest_only), **QUICK)
    assert any("far-links" in name for failure in report.failures for name in failure.cases)


def test_a_float32_sum_is_not_taken_for_a_missing_square_root():
    def narrow_sum(points, eps, min_pts):
        with np.errstate(all="ignore"):
            squares = cdist(points, points, "sqeuclidean").astype("f4") if points else []
        matrix = np.sqrt(np.minimum(squares, 1e300, dtype=float))
        return dbscan(matrix, eps=eps, min_pts=min_pts, metric="precomputed").labels

    hint = crosscheck(narrow_sum, budget=0.3).hint
    assert hint.endswith("If it computes in float32, declare that precision.")
