"""The figures of the page on choosing eps. Each asserts what its caption says."""

import numpy as np
from figures import DOCS, MOONS

from refdbscan import Hierarchy, plot


def drawings():
    moons = Hierarchy(MOONS, min_pts=5).sweep()
    assert moons.suggestion.is_convincing
    assert len(moons.suggestion.stable) == 1
    assert {row.clusters for row in moons.rows if row.stable} == {2}
    yield "sweep-moons", plot.sweep(moons)

    even = Hierarchy(np.random.default_rng(0).random((1000, 2)), min_pts=5).sweep()
    assert not even.suggestion.stable
    assert not even.suggestion.is_convincing
    yield "sweep-even", plot.sweep(even)


def draw(_app):
    (DOCS / "_figures").mkdir(exist_ok=True)
    for name, axes in drawings():
        plot.save(axes, DOCS / "_figures" / f"{name}.svg")


def setup(app):
    app.connect("builder-inited", draw)
