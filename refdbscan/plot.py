"""Pictures, on Matplotlib. Kinds differ by shape, so that none of them depends on colour.

Each function draws on ``axes``, or on a new figure, and returns the axes. Points with more than
two coordinates are shown by their first two. A note below a picture says what it leaves out.
"""

import colorsys
import io
import math
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from refdbscan.classification import Kind
from refdbscan.errors import InputError
from refdbscan.files import write_whole
from refdbscan.hierarchy import HdbscanResult, Hierarchy
from refdbscan.hierarchy.knee import knee
from refdbscan.hierarchy.steps import printed
from refdbscan.hierarchy.sweep import Sweep
from refdbscan.inputs.display import show
from refdbscan.inputs.numbers import to_float, to_floats
from refdbscan.metrics import Rows
from refdbscan.metrics.vectors import float_distance
from refdbscan.prose import count, listing, printable
from refdbscan.result import Clustering
from refdbscan.tags import place_tags
from refdbscan.verification import Coverage, Rule, Verdict

try:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D
    from matplotlib.ticker import LogLocator, NullFormatter, PercentFormatter
except ImportError as error:
    raise ImportError("pictures need Matplotlib: run `pip install matplotlib`") from error

__all__ = ["clusters", "hdbscan", "k_distance_curve", "save", "sweep", "witness"]

FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")
# The marker of each kind, whether it is filled, and its relative area.
_STYLES = {
    "core": ("o", True, 1.0),
    "border": ("^", False, 1.2),
    "shared border": ("D", False, 1.8),
    "noise": ("x", True, 0.9),
}
_MOST_NUMBERED = 8  # points of a witness
_MOST_LINES = 100  # from a witness to its evidence
_MOST_TAGGED = 40  # clusters
_MOST_VECTOR_DOTS = 5000  # more would make an SVG or PDF slow to open


def clusters(
    result: Clustering,
    *,
    circles: Sequence[int] = (),
    names: Sequence[str] = (),
    axes: Axes | None = None,
) -> Axes:
    """Draw the points by cluster and kind.

    Args:
        circles: The points around which to draw the neighbourhood (Minkowski metrics only).
        names: The names of the coordinates.
    """
    axes = axes or _new_axes()
    _draw_points(axes, result, names)
    for p in circles:
        _outline(axes, result, p)
    asked = f"eps {show(result.eps, 4)}, min_pts {result.min_pts}"
    axes.set_title(f"{asked}\n{Coverage.of(result)}", fontsize="medium")
    _add_notes(axes, [*_on_hidden_axes(result, names), *_tag_clusters(axes, result)])
    return axes


def hdbscan(
    tree: Hierarchy, result: HdbscanResult, *, names: Sequence[str] = (), axes: Axes | None = None
) -> Axes:
    """Draw the points of a hierarchy by the clusters that its ``hdbscan`` found."""
    axes = axes or _new_axes()
    kinds = [Kind.NOISE if label < 0 else Kind.CORE for label in result.labels]  # it has no borders
    drawn = Clustering(result.labels, kinds, {}, tree.problem)
    _draw_points(axes, drawn, names)
    if (legend := axes.get_legend()) and result.sizes:
        legend.get_texts()[0].set_text("in a cluster")
    asked = f"HDBSCAN, min_pts {tree.min_pts}, min_cluster_size {result.min_cluster_size}"
    found = f"{count(len(result.sizes), 'cluster')}; {len(drawn.noise):,} noise"
    axes.set_title(f"{asked}\n{found}", fontsize="medium")
    _add_notes(axes, [*_on_hidden_axes(drawn, names), *_tag_clusters(axes, drawn)])
    return axes


def _draw_points(axes: Axes, result: Clustering, names: Sequence[str]) -> None:
    xs, ys = _plane(result)
    kinds: list[str] = list(result.kinds)
    for p in result.shared_borders:
        kinds[p] = "shared border"
    labels, palette = list(result.labels), [*map(_colour, range(len(result.sizes))), _colour(-1)]
    area, legend = min(60, max(1.5, 6000 / (len(xs) + 1), 200 / math.sqrt(len(xs) + 1))), []
    for kind, (marker, filled, scale) in _STYLES.items():
        if points := [p for p in range(len(xs)) if kinds[p] == kind]:
            colours = [palette[labels[p]] for p in points]
            paint: dict[str, Any] = {"color": colours}
            if not filled:
                paint = {"facecolors": "none", "edgecolors": colours}
            axes.scatter(
                [xs[p] for p in points],
                [ys[p] for p in points],
                s=area * scale,
                marker=marker,
                linewidths=math.sqrt(area) / 7,
                label=kind,
                rasterized=len(xs) > _MOST_VECTOR_DOTS,
                **paint,
            )
            face = "black" if filled else "none"
            legend.append(Line2D([], [], color="black", ls="", marker=marker, mfc=face, label=kind))
    if legend:  # beside the picture, where it hides nothing
        axes.legend(
            handles=legend, fontsize="small", loc="upper left", bbox_to_anchor=(1, 1), frameon=False
        )
    _name_axes(axes, result, names)


def witness(verdict: Verdict, *, names: Sequence[str] = (), axes: Axes | None = None) -> Axes:
    """Draw the true result around the first violation: the point at fault, and its evidence."""
    result = verdict.reference
    points = verdict.violations[0].points if verdict.violations else ()
    if not points:
        axes = clusters(result, names=names, axes=axes)
        axes.set_title(f"{verdict.status}: {verdict.coverage}", fontsize="medium")
        return axes
    axes = axes or _new_axes()
    _draw_points(axes, result, names)
    # A border point left as noise is shown up by the neighbourhood of the core point after it.
    centre = points[1] if verdict.violations[0].rule is Rule.BORDER_IS_CLUSTERED else points[0]
    _outline(axes, result, centre)
    notes = list(_on_hidden_axes(result, names))
    if len(points) > _MOST_LINES:
        notes.append(f"Lines lead to the first {_MOST_LINES} of {len(points):,} points.")
    (xs, ys), violation = _plane(result), verdict.violations[0]
    x, y = xs[points[0]], ys[points[0]]
    axes.scatter([x], [y], s=320, facecolors="none", edgecolors="red", linewidths=2)
    for p in points[:_MOST_LINES]:
        axes.plot([xs[centre], xs[p]], [ys[centre], ys[p]], color="red", linewidth=0.8, zorder=0)
    for p in points if len(points) <= _MOST_NUMBERED else points[:1]:
        axes.annotate(str(p), (xs[p], ys[p]), xytext=(7, -14), textcoords="offset points")
    reach = 1.6 * max(max(abs(xs[p] - x), abs(ys[p] - y)) for p in points)
    if result.problem.distances.metric.norm:
        reach = max(reach, 1.6 * to_float(result.problem.eps))
    if len(xs) > 50 and x - reach < x < x + reach < math.inf:  # among many points, move in
        axes.set(xlim=(x - reach, x + reach), ylim=(y - reach, y + reach), adjustable="box")
        for dots in axes.collections[:-1]:
            dots.set(sizes=[30], linewidths=1)
        notes.append(f"Only the surroundings of point {points[0]} are shown.")
    else:
        notes += _tag_clusters(axes, result)
    _add_notes(axes, notes)
    title = printable(f"{verdict.status}, {violation.rule}: {violation.sentence}")
    axes.set_title(textwrap.fill(title, 80, max_lines=4), fontsize="small", parse_math=False)
    return axes


def k_distance_curve(curve: Sequence[float], *, k: int, axes: Axes | None = None) -> Axes:
    """Draw the result of :func:`~refdbscan.k_distances`, with its knee."""
    axes, at = axes or _new_axes(), knee(curve, k=k)
    axes.plot(curve)
    axes.plot([at], [curve[at]], "o", color="black", label=f"knee: eps = {curve[at]:.4g}")
    axes.axhline(curve[at], color="black", linestyle=":", linewidth=1)
    if 0 < 6 * curve[at] < curve[-1]:  # far outliers would flatten all the rest
        axes.set_ylim(0, 6 * curve[at])
        above = count(len([x for x in curve if x > 6 * curve[at]]), "point")
        _add_notes(axes, [f"The top is cut off: it has {above}, up to {curve[-1]:.4g}."])
    axes.set(xlabel="points, in ascending order", ylabel=f"{k}-distance")
    axes.legend(loc="upper left")
    return axes


def sweep(table: Sweep) -> Axes:
    """Draw the result of :meth:`~refdbscan.Hierarchy.sweep`, with its stable ranges shaded.

    It has two panels, so it is always on a new figure. The lower panel is returned.
    """
    rows = [row for row in table.rows if row.eps > 0] or table.rows
    values, suggestion = [row.eps for row in rows], table.suggestion
    if values[0] > 0 and not 1e-100 < values[0] <= values[-1] < 1e100:
        raise InputError("a picture of a sweep needs eps from 1e-100 to 1e100: rescale the points")
    figure = Figure(figsize=(7, 5), layout="constrained")
    counts = figure.add_subplot(2, 1, 1)
    axes = figure.add_subplot(2, 1, 2, sharex=counts)
    counts.plot(values, [row.clusters for row in rows], ".-", color="black")
    counts.set_yscale("symlog", linthresh=2, linscale=0.4)
    most = max(row.clusters for row in rows)
    ticks = [0, 1, 2, *([5, 20, 50] if most < 100 else []), *(10**power for power in range(1, 9))]
    counts.set_yticks(ticks, map(str, ticks))
    counts.set(ylabel="clusters", ylim=(0, 1.5 * max(most, 2)))
    counts.tick_params(labelbottom=False)
    axes.plot(values, [row.largest_share for row in rows], ".-", label="largest cluster")
    axes.plot(values, [row.noise / table.size for row in rows], "x--", color="0.4", label="noise")
    axes.set(xlabel="eps", ylabel="share of the points", ylim=(-0.03, 1.03))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    if values[0] > 0:
        _use_a_log_scale(axes, values[0] / 1.05, values[-1] * 1.05)

    name = "suggested" if suggestion.is_convincing else "best guess"
    for panel in counts, axes:
        for place, (low, high) in enumerate(suggestion.stable):
            label = "" if place else "stable range"
            panel.axvspan(low, high, facecolor="#d5ecd4", edgecolor="#8fbf8c", label=label)
        panel.axvline(
            suggestion.eps, color="black", ls=":", label=f"{name}: {printed(suggestion.eps)}"
        )
    axes.legend(fontsize="small", loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    if len(rows) < len(table.rows):
        _add_notes(axes, ["The row for eps 0 is left out, as the scale is logarithmic."])
    return axes


def _use_a_log_scale(axes: Axes, low: float, high: float) -> None:
    """For the x-axis, with plain numbers, and enough of them however short it is."""
    axes.set(xscale="log", xlim=(low, high))
    if high < 1000 * low:
        axes.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5) if high > 6 * low else "all"))
    axes.xaxis.set_major_formatter("{x:g}")
    axes.xaxis.set_minor_formatter(NullFormatter())


def file_format(path: str | Path) -> str:
    """The format that a file's name asks for."""
    if (suffix := Path(path).suffix[1:].lower()) not in FORMATS:
        raise InputError(f"cannot draw {path}: its name must end in .{', .'.join(FORMATS)}")
    return suffix


def save(axes: Axes, path: str | Path) -> None:
    """Write the figure that holds ``axes``, whole or not at all."""
    figure, picture = axes.get_figure(root=True), io.BytesIO()
    assert figure is not None
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a heading in another script
        figure.savefig(picture, format=file_format(path), dpi=150)
    write_whole(path, picture.getvalue())


def _new_axes() -> Axes:
    return Figure(figsize=(7, 5), layout="constrained").add_subplot()


def _colour(label: int) -> tuple[float, float, float]:
    """Grey for noise. Steps of the golden ratio never repeat a hue; red is kept for witnesses."""
    if label < 0:
        return 0.4, 0.4, 0.4
    along = (0.64 + label * (math.sqrt(5) - 1) / 2) % 1
    lightness = (0.42, 0.3, 0.54)[label // 3 % 3]
    return colorsys.hls_to_rgb(0.06 + 0.84 * along, lightness, 0.72)


def _plane(result: Clustering) -> tuple[Sequence[float], Sequence[float]]:
    distances = result.problem.distances
    if result.labels and not distances.points.columns:
        raise InputError("a picture needs coordinates, which this metric does not have")
    flat = [0.0] * len(result.labels)
    xs, ys, *_ = (*map(to_floats, distances.points.columns[:2]), flat, flat)
    if max(map(abs, [*xs, *ys]), default=0) > 1e300:
        raise InputError("a picture cannot show coordinates beyond 1e300")
    return (ys, xs) if distances.metric.rows is Rows.PLACES else (xs, ys)


def _name_axes(axes: Axes, result: Clustering, names: Sequence[str]) -> None:
    distances = result.problem.distances
    names = names[::-1] if distances.metric.rows is Rows.PLACES else names
    for axis, name in zip((axes.xaxis, axes.yaxis), names, strict=False):
        axis.set_label_text(printable(name), parse_math=False)
    if len(distances.points.columns) == 1:
        axes.set_yticks([])
    axes.set_aspect("equal", adjustable="datalim")


def _tag_clusters(axes: Axes, result: Clustering) -> list[str]:
    """Write the numbers of the largest clusters beside them. Gives a note if some have none."""
    by_size = sorted(range(len(result.sizes)), key=result.sizes.__getitem__, reverse=True)
    tagged = by_size[:_MOST_TAGGED] if len(by_size) <= _MOST_TAGGED else by_size[:10]
    if not tagged:
        return []
    cores = set(result.core_indices)
    members = [sorted(result.clusters[label] & cores) for label in tagged]
    spots = place_tags(list(zip(*_plane(result), strict=True)), members)
    for label, (spot, member) in zip(tagged, spots, strict=True):
        colour = _colour(label)
        box = {"boxstyle": "round,pad=0.1", "facecolor": "white", "edgecolor": colour, "lw": 0.6}
        line = {"arrowstyle": "-", "color": colour, "lw": 0.7, "shrinkA": 0, "shrinkB": 1}
        style: dict[str, Any] = {"ha": "center", "va": "center", "fontsize": "x-small"}
        axes.annotate(f"C{label}", member, xytext=spot, bbox=box, arrowprops=line, **style)
        axes.update_datalim([spot])
    axes.autoscale_view()
    if len(tagged) == len(by_size):
        return []
    return [f"Only the {len(tagged)} largest clusters are numbered, and others may look alike."]


def _on_hidden_axes(result: Clustering, names: Sequence[str]) -> Iterator[str]:
    dimension = len(result.problem.distances.points.columns)
    if dimension > 2:
        left_out = f" Left out: {listing(names[2:])}." if names[2:] else ""
        shown = f"Only 2 of {dimension} coordinates are shown, so points look nearer than they are."
        yield shown + left_out


def _add_notes(axes: Axes, notes: Sequence[str]) -> None:
    if notes:
        text = textwrap.fill(printable(" ".join(notes)), 95, max_lines=3)
        style: dict[str, Any] = {
            "va": "top",
            "fontsize": "small",
            "color": "0.3",
            "parse_math": False,
        }
        axes.annotate(text, (0, 0), (0, -38), "axes fraction", "offset points", **style)


def _outline(axes: Axes, result: Clustering, p: int) -> None:
    norm, eps = result.problem.distances.metric.norm, to_float(result.problem.eps)
    if norm and eps < 1e300:
        xs, ys = _plane(result)
        ring = []
        for step in range(121):
            dx, dy = math.cos(step * math.tau / 120), math.sin(step * math.tau / 120)
            radius = eps / float_distance((dx, dy), (0, 0), norm)
            ring.append((xs[p] + radius * dx, ys[p] + radius * dy))
        axes.plot(*zip(*ring, strict=True), color="black", linestyle="--", linewidth=0.8)
