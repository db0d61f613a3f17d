from collections import Counter
from itertools import combinations

from hypothesis import given, settings

from refdbscan.strategies import cases
from tests import model


def test_the_strategies_produce_what_is_hard():
    seen = Counter()

    @settings(max_examples=300, derandomize=True)
    @given(cases(extreme=True))
    def tally(case):
        pairs = combinations(range(len(case.points)), 2)
        kinds, homes = model.solve(case)
        seen.update(set(kinds))
        seen["tie"] += any(model.side(case.points, p, q, case.eps) == 0 for p, q in pairs)
        seen["duplicate"] += len(set(map(tuple, case.points))) < len(case.points)
        seen["shared border"] += any(len(choices) > 1 for choices in homes)
        seen["huge"] += case.eps > 1e300
        seen["subnormal"] += case.eps < 1e-308
        seen["not a float"] += any(not isinstance(row[0], float) for row in case.points)

    tally()
    assert min(seen[name] for name in ("core", "border", "noise", "tie", "duplicate")) >= 60, seen
    assert min(seen["shared border"], seen["not a float"]) >= 20, seen
    assert min(seen["huge"], seen["subnormal"]) >= 5, seen
