"""A run of the algorithm, from `trace`, as frames that the reader moves through."""

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from refdbscan import Kind, Neighbourhoods, dbscan, expansion, trace
from refdbscan.prose import count
from refdbscan.result import NOISE

POINTS = [(-1.5, 0.9), (2, 0), (0.2, 0.3), (1, -1.4), (3.8, 0.2), (3.7, 2.7), (5.6, 0), (6.6, 1)]
POINTS += [(7, -0.7), (8.4, 1.2)]
EPS, MIN_PTS = 2, 4
FILLS = ["#9ecae1", "#b5e3a0"]  # blue and green, as in the other figures


def visit(event, space, labels):
    p, around = event.point, space.around(event.point)
    held = f"Visit row {p}. Its neighbourhood holds {rows(around)}: {count(len(around), 'point')}."
    if event.core:
        return f"{held} That is at least min_pts, which is {MIN_PTS}, so it is a core point."
    too_few = f"{held} That is fewer than min_pts, which is {MIN_PTS}, so it is not a core point."
    if p not in labels:
        return too_few
    return f"{too_few} It is a border point of C{labels[p]}, and the cluster does not grow from it."


def caption(event, space, labels):
    p = event.point
    match event:
        case expansion.Visit():
            return visit(event, space, labels)
        case expansion.ProvisionalNoise():
            return f"No cluster has reached row {p}. Call it noise, for now."
        case expansion.OpenCluster(cluster=cluster):
            return (
                f"Row {p} is in no cluster yet, so a new one starts from it:"
                f" cluster {cluster}, marked C{cluster}."
            )
        case expansion.Absorb(cluster=cluster, source=source):
            return f"Row {source} reaches row {p}, which enters C{cluster} and waits for its visit."
        case expansion.NoiseReclaimed(cluster=cluster, source=source):
            return (
                f"Row {source} reaches row {p}. So row {p} is not noise after all:"
                f" it is a border point of C{cluster}."
            )
        case expansion.SharedBorder(source=source):
            return (
                f"Row {source} reaches row {p} too, so row {p} is a shared border point."
                f" It stays in C{labels[p]}, which reached it first."
            )


def last_word(labels, core):
    """What the run found, which must be what the definitions say."""
    result = dbscan(POINTS, eps=EPS, min_pts=MIN_PTS)
    everyone = range(len(POINTS))
    assert [labels[p] for p in everyone] == list(result.labels)
    assert [kind_so_far(labels[p], core[p]) for p in everyone] == list(result.kinds)
    kinds = " ".join(
        f"{kind.capitalize()}: {rows([p for p in everyone if result.kinds[p] is kind])}."
        for kind in Kind
    )
    return (
        f"Every point has had its one visit, and there are {len(result.clusters)} clusters. {kinds}"
        f" In another order of visits, only {rows(list(result.shared_borders))} could have gone"
        " to the other cluster."
    )


def rows(numbers):
    *others, last = numbers
    return f"rows {', '.join(map(str, others))} and {last}" if others else f"row {last}"


def kind_so_far(label, core):
    """What the run knows of a point's kind. ``core`` is None until the point's visit."""
    if core:
        return "core"
    if core is None or label is None:
        return ""
    return "noise" if label == NOISE else "border"


def place(p):
    return round(40 * POINTS[p][0] + 150), round(195 - 40 * POINTS[p][1])


def dot(p, label, core):
    x, y = place(p)
    clustered = label not in (None, NOISE)
    fill = FILLS[label] if clustered else "white"
    ring = {True: "core", False: "seen", None: "new"}[core]
    return (
        f'<circle cx="{x}" cy="{y}" r="14" fill="{fill}" class="{ring}"/>'
        f'<text x="{x}" y="{y + 6}">{p}</text>'
        f'<text class="label" x="{x}" y="{y - 19}">{f"C{label}" if clustered else ""}</text>'
        f'<text class="kind" x="{x}" y="{y + 31}">{kind_so_far(label, core)}</text>'
    )


def picture(event, labels, core):
    parts = []
    if event:
        (x, y), (to_x, to_y) = place(getattr(event, "source", event.point)), place(event.point)
        parts.append(f'<circle class="ball" cx="{x}" cy="{y}" r="{40 * EPS}"/>')
        parts.append(f'<path d="M{x} {y}L{to_x} {to_y}"/>')
    parts += [dot(p, labels.get(p), core.get(p)) for p in range(len(POINTS))]
    return f'<svg viewBox="0 0 580 325" aria-hidden="true">{"".join(parts)}</svg>'


def frames():
    """A picture and its words: before the run, after each event, and at the end."""
    space, labels, core = Neighbourhoods(POINTS, eps=EPS), {}, {}
    run = trace(space, min_pts=MIN_PTS)
    assert len({type(event) for event in run}) == 6  # the example shows every kind of event
    start = f"eps is {EPS} and min_pts is {MIN_PTS}. Each point shows its row number. Press Next."
    yield picture(None, labels, core), f"<b>Start.</b> {start}"
    for at, event in enumerate(run, start=1):
        if isinstance(event, expansion.Visit):
            core[event.point] = event.core
        elif not isinstance(event, expansion.SharedBorder):
            labels[event.point] = getattr(event, "cluster", NOISE)
        words = f"<b>Event {at} of {len(run)}.</b> {caption(event, space, labels)}"
        yield picture(event, labels, core), words
    yield picture(None, labels, core), f"<b>Done.</b> {last_word(labels, core)}"


class StepThrough(SphinxDirective):
    def run(self):
        self.env.note_dependency(__file__)
        shown = [f'<div class="frame">{svg}<p>{words}</p></div>' for svg, words in frames()]
        controls = (
            '<button type="button">Previous</button>'
            f'<input type="range" min="0" max="{len(shown) - 1}" value="0" aria-label="Event">'
            '<button type="button">Next</button>'
        )
        body = f'<nav>{controls}</nav><div aria-live="polite">{"".join(shown)}</div>'
        html = f'<div class="step-through">{body}</div>'
        return [nodes.raw("", html, format="html")]


def setup(app):
    app.add_directive("step-through", StepThrough)
