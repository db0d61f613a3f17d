"""A run of the algorithm, from `trace`, as frames that the reader moves through."""

from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from refdbscan import Neighbourhoods, trace
from refdbscan import expansion as steps

POINTS = [(-1.5, 0.9), (2, 0), (0.2, 0.3), (0.9, -1), (3.8, 0.2), (3.7, 2.7), (5.6, 0), (6.6, 1)]
POINTS += [(7, -0.7), (8.4, 1.2)]
EPS, MIN_PTS = 2, 4
FILLS = ["#9ecae1", "#fdbe85"]


def caption(step, space):
    p = step.point
    match step:
        case steps.Visit(core=core):
            verdict = "it is core" if core else "it is not core"
            return f"Visit {p}. Its neighbourhood is {set(space.around(p))}, so {verdict}."
        case steps.ProvisionalNoise():
            return f"No cluster has reached {p}. Call it noise, for now."
        case steps.OpenCluster(cluster=cluster):
            return f"Open cluster C{cluster} at {p}."
        case steps.Absorb(cluster=cluster, source=source):
            return f"Point {source} reaches {p}, which joins C{cluster} and waits for its visit."
        case steps.NoiseReclaimed(cluster=cluster, source=source):
            return f"Point {source} reaches {p}. It is not noise, but a border of C{cluster}."
        case steps.SharedBorder(source=source):
            return f"Point {source} reaches {p} too, but it stays with the cluster that came first."


def place(p):
    return 40 * POINTS[p][0] + 150, 195 - 40 * POINTS[p][1]


def picture(step, labels, core):
    parts = []
    if step:
        (x, y), (to_x, to_y) = place(getattr(step, "source", step.point)), place(step.point)
        parts.append(f'<circle class="ball" cx="{x}" cy="{y}" r="{40 * EPS}"/>')
        parts.append(f'<path d="M{x} {y}L{to_x} {to_y}"/>')
    for p in range(len(POINTS)):
        (x, y), label = place(p), labels.get(p)
        fill = "white" if label in (None, -1) else FILLS[label]
        look = f'fill="{fill}" class="{ {True: "core", False: "seen", None: "new"}[core.get(p)] }"'
        parts.append(
            f'<circle cx="{x}" cy="{y}" r="14" {look}/><text x="{x}" y="{y + 6}">{p}</text>'
        )
        tag = "" if label is None else "noise" if label < 0 else f"C{label}"
        parts.append(f'<text x="{x}" y="{y + 32}">{tag}</text>')
    return f'<svg viewBox="0 0 580 325" aria-hidden="true">{"".join(parts)}</svg>'


class StepThrough(SphinxDirective):
    def run(self):
        space, labels, core = Neighbourhoods(POINTS, eps=EPS), {}, {}
        run = trace(space, min_pts=MIN_PTS)
        assert len({type(step) for step in run}) == 6  # the example shows every kind of step
        frames = [(picture(None, labels, core), f"eps is {EPS} and min_pts is {MIN_PTS}.")]
        for step in run:
            if isinstance(step, steps.Visit):
                core[step.point] = step.core
            elif not isinstance(step, steps.SharedBorder):
                labels[step.point] = getattr(step, "cluster", -1)
            frames.append((picture(step, labels, core), caption(step, space)))
        shown = "".join(
            f'<div class="frame">{svg}<p>Step {at} of {len(run)}. {words}</p></div>'
            for at, (svg, words) in enumerate(frames)
        )
        controls = (
            '<button type="button">Back</button>'
            f'<input type="range" min="0" max="{len(run)}" value="0" aria-label="Step">'
            '<button type="button">Next</button>'
        )
        body = f'<nav>{controls}</nav><div aria-live="polite">{shown}</div>'
        html = f'<div class="step-through">{body}</div>'
        return [nodes.raw("", html, format="html")]


def setup(app):
    app.add_directive("step-through", StepThrough)
