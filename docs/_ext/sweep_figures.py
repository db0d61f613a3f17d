"""The figures of the page on choosing eps. Each asserts what its caption says."""

import numpy as np
from _drawing import WIDTH, legend_below, save_all
from figures import MOONS

from refdbscan import Hierarchy, plot


def picture(sweep):
    axes = plot.sweep(sweep)
    axes.figure.set_size_inches(WIDTH, 5.4)
    legend_below(axes, columns=2)
    return axes


def drawings():
    moons = Hierarchy(MOONS, min_pts=5).sweep()
    assert moons.suggestion.is_convincing
    assert len(moons.suggestion.stable) == 1
    assert {row.clusters for row in moons.rows if row.stable} == {2}
    yield "sweep-moons", picture(moons)

    even = Hierarchy(np.random.default_rng(0).random((1000, 2)), min_pts=5).sweep()
    assert not even.suggestion.stable
    assert not even.suggestion.is_convincing
    yield "sweep-even", picture(even)


def setup(app):
    app.connect("builder-inited", lambda _app: save_all(drawings()))
