"""The figure of the page on recovering parameters. It asserts what its caption says."""

from _drawing import legend_below, panels, save_all
from figures import MOONS

from refdbscan import dbscan, recover


def ranges():
    fits = recover(MOONS, dbscan(MOONS, eps=0.17, min_pts=5).labels)
    assert len(fits) > 5
    assert any(fit.min_pts == 5 and fit.low <= 0.17 <= fit.high for fit in fits)
    for ends in [fit.low for fit in fits], [fit.high for fit in fits]:
        assert ends == sorted(ends)
    axes = panels(4)
    lows, highs = [fit.low for fit in fits], [fit.high for fit in fits]
    axes.hlines([fit.min_pts for fit in fits], lows, highs, linewidth=4, label="valid")
    axes.plot(0.17, 5, "kx", markersize=9, label="what made the labels")
    axes.set(xlabel="eps", ylabel="min_pts")
    axes.yaxis.get_major_locator().set_params(integer=True)
    legend_below(axes)
    return axes


def drawings():
    yield "recovered-ranges", ranges()


def setup(app):
    app.connect("builder-inited", lambda _app: save_all(drawings()))
