"""One run: the trials so far, and the report that they make."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise

from refdbscan.conformance import hints
from refdbscan.conformance.bench import Bench
from refdbscan.conformance.candidate import complexity
from refdbscan.conformance.cases import ALL, Tier
from refdbscan.conformance.declaration import Declaration
from refdbscan.conformance.disguises import clear_of_tolerance
from refdbscan.conformance.findings import Investigation, remarks_on
from refdbscan.conformance.lead import Lead
from refdbscan.conformance.report import Limits, Report, Stop
from refdbscan.conformance.stored import Counterexample
from refdbscan.conformance.symptoms import signs
from refdbscan.conformance.trial import JUDGED, Outcome, Trial
from refdbscan.inputs.numbers import as_whole

MOST = {TimeoutError: 3, ChildProcessError: 12}  # after so many of these, a run gives up
SHARE_JUDGED = 0.2  # of the cases, for a pass
TIME_FOR_CASES = 0.7  # the share of the time after which a run with failures turns to shrinking


class Run:
    """Runs cases, gathers the failures into findings, and reports (clause ``passing``)."""

    def __init__(self, bench: Bench, repeat: int = 1, *, can_ask_again: bool = True) -> None:
        self._can_ask_again = can_ask_again
        self._bench, self._repeat = bench, as_whole(repeat, "repeat", least=1)
        self.trials: list[Trial] = []
        self.leads: list[Lead] = []
        self.stopped: Stop | None = None
        self._unfinished = 0

    def try_each(self, cases: Iterable[Counterexample | None], total: int) -> None:
        """Run the cases until there is cause to stop. ``None`` is one that does not suit."""
        errors, done = Counter[type](), 0
        with self._noting_an_interruption():
            for entry in cases:
                if self._bench.allowance.share_of_time_used >= (TIME_FOR_CASES if errors else 1):
                    self.stopped = Stop.OUT_OF_TIME
                elif any(errors[kind] >= most for kind, most in MOST.items()):
                    self.stopped = Stop.GAVE_UP
                if self.stopped:
                    break
                if entry:
                    self._bench.progress(f"case {done + 1} of {total}: {entry.case.name}")
                    trial = self._bench.run(entry.case, max(entry.runs, self._repeat))
                    self.trials.append(trial)
                    if trial.failed:
                        errors[type(trial.error)] += 1
                done += 1
        self._unfinished = total - done

    def recall(self, known: Sequence[Counterexample]) -> None:
        """Make a known lead of each of these that still fails. One that is mended is forgotten."""
        with self._noting_an_interruption():
            for entry in known:
                if self._bench.declared.fit(entry.case) == entry.case:
                    trial = self._bench.run(entry.case, max(entry.runs, self._repeat))
                    if trial.failed:
                        self.leads.append(Lead(trial, signs(trial), entry.rate, is_known=True))

    def investigate(self, *, shrinks: bool = True, once_right: Set[str] = frozenset()) -> None:
        """Find the faults. A case that was once right is never put down to a known one."""
        failed = [trial for trial in self.trials if trial.failed]
        earlier_calls = {b.case.name: a.case for a, b in pairwise(self.trials) if not b.case.before}
        if any(lead.rate for lead in self.leads):  # a known race may now show in any case
            once_right = frozenset()
        regressed = [trial for trial in failed if trial.case.name in once_right]
        others = [trial for trial in failed if trial.case.name not in once_right]
        known, self.leads = self.leads, []
        for members, more_leads in (regressed, []), (others, known):
            investigation = Investigation(self._bench, earlier_calls, more_leads + self.leads)
            investigation.gather(members, shrinks=shrinks and self.stopped is not Stop.INTERRUPTED)
            self.leads = investigation.leads
            if investigation.was_interrupted:
                self.stopped = Stop.INTERRUPTED

    def list_failures(self) -> None:
        """Make each failure a finding as it stands, and see whether it fails every time."""
        self.leads = [Lead(trial) for trial in self.trials if trial.failed]
        with self._noting_an_interruption(), self._bench.allowance.part(1):
            for lead in [] if self.stopped else self.leads:
                hangs = lead.trial.outcome is Outcome.TIMED_OUT
                if not hangs and not self._bench.fails_every_time(lead.trial):
                    lead.rate = self._bench.rate_of(lead.trial)

    @contextmanager
    def _noting_an_interruption(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            self.stopped = Stop.INTERRUPTED

    def report(self, seed: int, *, is_replay: bool = False, gives_hint: bool = True) -> Report:
        """What the run has found. A replay needs all its cases judged, but may have none."""
        declared, trials = self._bench.declared, self.trials
        leads = sorted(self.leads, key=lambda lead: complexity(lead.trial.case))
        leads.sort(key=lambda lead: ALL.index(lead.trial.case.tier))
        new = [lead for lead in leads if not lead.is_known]
        hint = suggested = None
        if new and gives_hint:
            with self._noting_an_interruption():
                hint, suggested = self._hint(new)
        # At an edge, no answer is needed.
        asked = sum(t.outcome in JUDGED or t.case.tier is not Tier.EDGE for t in trials)
        asked += self._unfinished
        counts = Counter(trial.outcome for trial in trials)
        return Report(
            counts={outcome: counts[outcome] for outcome in Outcome},
            failures=tuple(lead.as_failure(declared) for lead in new),
            known=tuple(lead.as_failure(declared) for lead in leads if lead.is_known),
            remarks=remarks_on(trials, declared),
            hint=hint,
            suggested=suggested,
            needed=asked if is_replay else max(math.ceil(SHARE_JUDGED * asked), 1),
            limits=Limits.of(trials),
            stopped=self.stopped,
            unfinished=self._unfinished,
            cleared=tuple(t.case.name for t in trials if t.outcome in JUDGED and not t.failed),
            declared=declared,
            seed=seed,
        )

    def _hint(self, leads: Sequence[Lead]) -> tuple[str | None, Declaration | None]:
        """Only a whole run can show that a declaration would pass."""
        declared, evidence = self._bench.declared, [*(lead.trial for lead in leads), *self.trials]
        suggested = None if self.stopped else hints.suggestion(evidence, declared)
        if suggested and self._is_borne_out(suggested, leads):
            return hints.in_python(declared, suggested), suggested
        cause = hints.common_diagnosis(self.trials)
        return cause or hints.on_arithmetic(self.trials, declared), None

    def _is_borne_out(self, suggested: Declaration, leads: Sequence[Lead]) -> bool:
        """A tolerance explains nothing if the failures stay when no link is near eps."""
        if suggested.tolerance == self._bench.declared.tolerance:
            return True
        if not self._can_ask_again:
            return False
        failed = [trial for trial in self.trials if trial.failed]
        bench = replace(self._bench, declared=suggested)
        for trial in [*(lead.trial for lead in leads), *failed[:5], *failed[-5:]]:
            case = suggested.fit(clear_of_tolerance(trial.case, suggested.tolerance))
            if case and bench.run(case).failed:
                return False
        return True
