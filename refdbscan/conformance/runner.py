"""``crosscheck``, ``replay`` and ``shrink``."""

from collections.abc import Hashable, Iterable
from itertools import chain
from pathlib import Path
from typing import Unpack

from refdbscan.conformance.allowance import Allowance
from refdbscan.conformance.bench import Bench, Progress
from refdbscan.conformance.cases import ALL, Case
from refdbscan.conformance.declaration import Declaration, Traits, metric_name
from refdbscan.conformance.report import Report, Stop
from refdbscan.conformance.run import Run
from refdbscan.conformance.selection import Selection
from refdbscan.conformance.stored import Counterexample, Regressions, SavedReport
from refdbscan.conformance.trial import Implementation
from refdbscan.errors import InputError
from refdbscan.inputs.containers import Values, types_in
from refdbscan.inputs.conventions import Convention
from refdbscan.inputs.numbers import NumberLike, to_float, to_floats
from refdbscan.inputs.points import PointsLike, read_points
from refdbscan.inputs.precision import coarsest
from refdbscan.inputs.problem import read_problem
from refdbscan.metrics import Metric, Rows, as_metric

SHRINKING = 20  # it may judge so many times the points of the largest case, or of 5,000


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the report so far."""

    def __init__(self, report: Report) -> None:
        super().__init__()
        self.report = report
        self.add_note(str(report))


def _unless_interrupted(report: Report) -> Report:
    """Ctrl-C must stop the caller too: a test run, say, or a loop over implementations."""
    if report.stopped is Stop.INTERRUPTED:
        raise Interrupted(report)
    return report


def silence(_: str) -> None:
    """Show no progress."""


def crosscheck(
    implementation: Implementation,
    *,
    convention: Convention = Convention(),
    noise_label: Hashable = -1,
    precision: object = "float64",
    dimensions: int | Iterable[int] | None = None,
    metrics: Iterable[str | Metric] = ("euclidean",),
    weights: bool = False,
    tolerance: float = 0,
    least_min_pts: int = 1,
    largest_coordinate: float | None = None,
    tiers: Iterable[str] = ALL,
    skip: Iterable[str] = (),
    seed: int = 0,
    budget: float = 1,
    max_points: int = 5000,
    repeat: int = 1,
    seconds: float | None = None,
    known: str | Path | None = None,
    regressions: str | Path | None = None,
    progress: Progress = silence,
) -> Report:
    """Run the test vectors and generated cases, and shrink whatever goes wrong.

    Ctrl-C raises ``KeyboardInterrupt`` as usual, whose ``report`` has what was found so far.

    Args:
        implementation: Called as ``implementation(points, eps, min_pts)`` with a list of lists
            of floats, and with ``metric=`` or ``weights=`` only if those are declared. It returns
            labels, :class:`Groups` or an :class:`Answer`. It may raise ``ValueError`` to refuse a
            case, and ``NotImplementedError`` to have it left out.
        convention: The reading of the definitions that it means to follow.
        noise_label: Its label for noise.
        precision: Its arithmetic: ``"float64"`` or ``"float32"``.
        dimensions: Those that it supports; by default, any.
        metrics: Those that it supports.
        weights: Whether it takes weights. They are ``None`` in an unweighted case.
        tolerance: A share of eps within which it may take a pair either way.
        least_min_pts: The smallest min_pts that it supports.
        largest_coordinate: The size of the largest coordinate that it supports.
        tiers: Some of ``"definition"``, ``"numeric"`` and ``"edge"``.
        skip: Cases to leave out, by name or by any part of it between slashes.
        seed: The same version and seed give the same cases.
        budget: Multiplies the generated cases and the shrinking. Below 1, no case is large.
        max_points: No case is larger. Raise it to reach the batch sizes of a GPU.
        repeat: How many times each case is run, to catch a race.
        seconds: When to stop, and report what has been found. A call under way is not cut short.
        known: A saved report. Its findings are reported as known, and do not fail the run.
        regressions: A file of counterexamples that are run first. New ones are added to it.
        progress: Called with a few words on how far the run is.

    >>> from refdbscan import dbscan
    >>> def strict(points, eps, min_pts):
    ...     open_ball = Convention(closed=False)
    ...     return dbscan(points, eps=eps, min_pts=min_pts, convention=open_ball).labels
    >>> crosscheck(strict, budget=0.1).hint
    'It passes with Convention(closed=False).'
    """
    limits = tolerance, least_min_pts, largest_coordinate
    declared = Declaration.checked(
        convention, noise_label, precision, dimensions, metrics, weights, *limits
    )
    selection = Selection(declared, tiers, skip, seed, budget, max_points)
    work = SHRINKING * max(max_points, 5000) * max(selection.budget, 0.5)
    bench = Bench(implementation, declared, selection.tiers, Allowance(work, seconds), progress)
    baseline = None if known is None else SavedReport.load(known)
    history = None if regressions is None else Regressions(regressions)

    run = Run(bench, repeat)
    run.recall(baseline.counterexamples if baseline else ())
    stored = history.counterexamples if history else []
    old = [entry for entry in stored if declared.fit(entry.case) == entry.case]
    generated = (Counterexample(case) if case else None for case in selection)
    run.try_each(chain(old, generated), len(old) + len(selection))
    if baseline and (baseline.declared, baseline.seed) == (declared, selection.seed):
        run.investigate(once_right=baseline.cleared)
    else:
        run.investigate()
    report = run.report(selection.seed)
    if history:
        history.add(report.failures)
    return _unless_interrupted(report)


def replay(
    implementation: Implementation,
    path: str | Path,
    *,
    repeat: int = 1,
    seconds: float | None = None,
    progress: Progress = silence,
) -> Report:
    """Run the counterexamples of a saved report again, as they are and under its declaration.

    An intermittent one is run often enough to show, given its rate, or ``repeat`` times if that is
    more. The other arguments are those of :func:`crosscheck`.
    """
    saved = SavedReport.load(path)
    allowance = Allowance(seconds=seconds)
    run = Run(Bench(implementation, saved.declared, set(ALL), allowance, progress), repeat)
    run.try_each(saved.counterexamples, len(saved.counterexamples))
    run.list_failures()
    return _unless_interrupted(run.report(saved.seed, is_replay=True, gives_hint=False))


def shrink(
    implementation: Implementation,
    points: PointsLike,
    *,
    eps: NumberLike,
    min_pts: int,
    metric: str | Metric = "euclidean",
    weights: Values | None = None,
    seconds: float | None = 60,
    repeat: int = 1,
    progress: Progress = silence,
    **declarations: Unpack[Traits],
) -> Report:
    """From your own data, on which an implementation is wrong, find a small input on which it is.

    The result is in ``failures[0]``. If the time runs out, or on Ctrl-C, that is the smallest so
    far. If the implementation is right on the data, the report has passed.

    Args:
        implementation: As for :func:`crosscheck`. It gets ``metric=`` unless that is Euclidean,
            and ``weights=`` if there are any.
        points: As for :func:`dbscan`, as are the next four. All numbers are taken as float64.
        seconds: When to stop. A call under way is not cut short.
        repeat: How many times the data is tried, if the fault does not show every time.
        **declarations: Those of :func:`crosscheck`. By default ``dimensions`` is that of the
            points, so no axis is dropped, and ``precision`` is their dtype.

    >>> from refdbscan import Convention, dbscan
    >>> def no_borders(points, eps, min_pts):
    ...     cores_only = Convention(borders=False)
    ...     return dbscan(points, eps=eps, min_pts=min_pts, convention=cores_only).labels
    >>> shrink(no_borders, range(1000), eps=1, min_pts=3).failures[0].points
    [[0.0], [1.0], [2.0]]
    """
    allowance = Allowance(seconds=seconds)
    is_single = coarsest(types_in(points)).name != "float64"
    case = _own_case(points, eps, min_pts, metric, weights)
    usual: Traits = {"dimensions": case.dimension, "precision": "float32" if is_single else None}
    declared = Declaration.checked(
        metrics=[case.metric], weights=weights is not None, **usual | declarations
    )
    case = declared.rounded(case)
    read_problem(case.points, **case.arguments, convention=declared.convention)
    if declared.fit(case) != case:
        raise InputError(
            "the program is not declared to take this data, or the squares of its numbers would"
            " overflow or vanish. Check dimensions, least_min_pts, largest_coordinate, precision"
            " and any periodic box"
        )
    run = Run(Bench(implementation, declared, set(ALL), allowance, progress), repeat)
    run.try_each([Counterexample(case)], 1)
    run.investigate()
    if run.leads and not run.stopped and allowance.share_of_time_used >= 1:
        run.stopped = Stop.OUT_OF_TIME
    return run.report(seed=0, gives_hint=False)


def _own_case(
    points: PointsLike, eps: NumberLike, min_pts: int, metric: str | Metric, weights: Values | None
) -> Case:
    if as_metric(metric).rows is Rows.OBJECTS:
        raise InputError("metric cannot be a function here: pass a matrix of distances")
    problem = read_problem(points, eps, min_pts, metric, weights)
    checked = problem.distances.points or read_points(points)  # a matrix has no coordinates
    rows = list(map(list, zip(*map(to_floats, checked.columns), strict=True)))
    masses = None if problem.weights is None else list(map(to_float, problem.weights))
    return Case(rows, to_float(problem.eps), problem.min_pts, metric_name(metric), masses, "data")
