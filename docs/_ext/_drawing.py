"""Figures that can be read on a phone and on a dark page. Each is checked as it is saved."""

from pathlib import Path

from matplotlib import rc_context
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from matplotlib.text import Text

from refdbscan import plot

DOCS = Path(__file__).parents[1]
WIDTH = 5.4  # inches
PHONE_WIDTH = 358  # pixels: a screen of 390, less the page's margins
SMALLEST_TEXT = 11  # pixels
STYLE = {
    "font.size": 13,
    "axes.titlesize": "medium",
    "legend.frameon": False,
    "savefig.facecolor": "white",  # black marks need their own ground on a dark page
}


def panels(height, rows=1):
    """The axes of a new figure: one, or several above one another."""
    return Figure(figsize=(WIDTH, height), layout="constrained").subplots(rows)


def bare(axes):
    """Keep circles round, and drop the frame and the scales."""
    axes.set_aspect("equal", adjustable="datalim")
    axes.set_axis_off()


def label(axes, words, place, offset):
    """Write beside a place. The offset is in printer's points."""
    text = axes.annotate(words, place, offset, textcoords="offset points", ha="center")
    text.set_path_effects([withStroke(linewidth=3, foreground="white")])  # over any line


def drop_tags(axes):
    """Remove the package's cluster tags, whose places suit only their own small size."""
    for tag in list(axes.texts):
        tag.remove()


def legend_below(*all_axes, columns=4):
    """Replace the legends of the panels by one under the figure."""
    entries = {}
    for axes in all_axes:
        legend = axes.get_legend() or axes.legend()
        names = [text.get_text() for text in legend.get_texts()]
        entries |= dict(zip(names, legend.legend_handles, strict=True))
        legend.remove()
    layout = {"ncols": columns, "columnspacing": 1, "handletextpad": 0.3}
    axes.figure.legend(entries.values(), entries, loc="outside lower center", **layout)


def check_legible(figure):
    figure.draw_without_rendering()
    pixels_a_point = PHONE_WIDTH / (72 * figure.get_figwidth())
    for text in figure.findobj(Text):
        if text.get_text():
            assert text.get_fontsize() * pixels_a_point >= SMALLEST_TEXT, text
    for axes in figure.axes:
        assert axes.get_legend() is None, "a legend on the axes could cover a point"
        dots = [xy for marks in axes.collections for xy in marks.get_offsets()]
        for text in axes.texts:
            if text.get_text():
                box = text.get_window_extent().transformed(axes.transData.inverted())
                assert not any(box.contains(*dot) for dot in dots), f"{text} covers a point"
    for legend in figure.legends:
        box = legend.get_window_extent()
        assert not any(box.overlaps(axes.bbox) for axes in figure.axes)
        assert box.width <= figure.bbox.width


def save_all(drawings):
    """Take the names and axes that a generator yields, and write each as _figures/NAME.svg."""
    (DOCS / "_figures").mkdir(exist_ok=True)
    with rc_context(STYLE):
        for name, axes in drawings:
            check_legible(axes.figure)
            plot.save(axes, DOCS / "_figures" / f"{name}.svg")
