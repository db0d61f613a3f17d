"""The figure of the page on recovering parameters. It asserts what its caption says."""

from figures import DOCS, MOONS, canvas

from refdbscan import dbscan, plot, recover


def ranges():
    fits = recover(MOONS, dbscan(MOONS, eps=0.17, min_pts=5).labels)
    assert len(fits) > 5
    assert any(fit.min_pts == 5 and fit.low <= 0.17 <= fit.high for fit in fits)
    for ends in [fit.low for fit in fits], [fit.high for fit in fits]:
        assert ends == sorted(ends)
    axes = canvas()
    lows, highs = [fit.low for fit in fits], [fit.high for fit in fits]
    axes.hlines([fit.min_pts for fit in fits], lows, highs, linewidth=4, label="valid")
    axes.plot(0.17, 5, "kx", markersize=9, label="what made the labels")
    axes.set(xlabel="eps", ylabel="min_pts")
    axes.yaxis.get_major_locator().set_params(integer=True)
    axes.legend(loc="lower center", bbox_to_anchor=(0.5, 1), ncols=2)
    return axes


def draw(_app):
    (DOCS / "_figures").mkdir(exist_ok=True)
    plot.save(ranges(), DOCS / "_figures" / "recovered-ranges.svg")


def setup(app):
    app.connect("builder-inited", draw)
