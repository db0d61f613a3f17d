"""The playground: its controls, its sentences, and the states that its script looks up."""

import json
from pathlib import Path

import _playground_states
from _playground_states import EPS_STEPS, FIRST_LETTER, MIN_PTS, MOONS_FILE, data_sets, packed
from docutils import nodes
from sphinx.util.docutils import SphinxDirective

from refdbscan import dbscan

PAGE = "learn/playground"

# The shape of each kind, around (0, 0). They are the shapes of the manual's other figures.
SHAPES = {
    "core": "M-1 0A1 1 0 0 0 1 0A1 1 0 0 0 -1 0Z",
    "border": "M0 -1.3L1.2 0.9H-1.2Z",
    "shared": "M0 -1.6L1.6 0L0 1.6L-1.6 0Z",
    "noise": "M-0.9 -0.9L0.9 0.9M-0.9 0.9L0.9 -0.9",
}
NAMES = {"core": "core", "border": "border", "shared": "shared border", "noise": "noise"}

# The script fills in the blanks from the stored state.
HOLDS = "Its neighbourhood holds {size}, counting itself."
TOO_FEW = f"{HOLDS} That is fewer than min_pts, which is {{minPts}}"
REASONS = {
    "core": (
        f"Row {{row}} is a core point. {HOLDS} That is at least min_pts, which is {{minPts}}."
        " It is in cluster {label}."
    ),
    "border": (
        f"Row {{row}} is a border point. {TOO_FEW}, but it has a core neighbour: {{cores}}."
        " So it is in cluster {label}."
    ),
    "shared": (
        f"Row {{row}} is a shared border point. {TOO_FEW}, but it has core neighbours in more than"
        " one cluster: {cores}. It may go to any of these, and refdbscan gives it to cluster"
        " {label}."
    ),
    "noise": f"Row {{row}} is noise. {TOO_FEW}, and none of its neighbours is a core point.",
}


def controls(names):
    choices = "".join(
        f'<label><input type="radio" name="data" value="{at}"{"" if at else " checked"}>'
        f" {name}</label>"
        for at, name in enumerate(names)
    )
    return f"""
    <div class="choices" role="radiogroup" aria-label="Data set">{choices}</div>
    <div class="sliders">
      <label for="playground-eps">eps</label>
      <input id="playground-eps" name="step" type="range" min="0" max="{EPS_STEPS - 1}"
             value="{{step}}">
      <b class="eps"></b>
      <label for="playground-min-pts">min_pts</label>
      <input id="playground-min-pts" name="minPts" type="range" min="{MIN_PTS[0]}"
             max="{MIN_PTS[-1]}" value="{{minPts}}">
      <b class="min-pts"></b>
    </div>"""


def legend():
    return "".join(
        f'<span><svg viewBox="-2 -2 4 4" aria-hidden="true"><path class="{kind}" d="{shape}"/>'
        f"</svg>{NAMES[kind]}</span>"
        for kind, shape in SHAPES.items()
    )


def markup(sets):
    stored = {
        "firstLetter": FIRST_LETTER,
        "shapes": SHAPES,
        "reasons": REASONS,
        "sets": list(sets.values()),
    }
    return f"""
    <div class="playground">
      <noscript><p>The playground needs JavaScript, which is turned off.</p></noscript>
      {controls(sets).format(**stored["sets"][0]["start"])}
      <p class="counts" aria-live="polite"></p>
      <div class="panels">
        <div>
          <svg class="picture" viewBox="0 0 480 330" tabindex="0" role="application"
               aria-label="The points. Arrow keys choose one, and Escape clears it."></svg>
          <p class="legend">{legend()}</p>
          <label>Chosen row <input name="row" type="number" min="0"></label>
          <p class="reason" aria-live="polite"></p>
        </div>
        <div>
          <svg class="curve" viewBox="0 0 300 230" role="img" aria-label="k-distance curve"></svg>
          <p class="place"></p>
        </div>
      </div>
      <script type="application/json">{json.dumps(stored, separators=(",", ":"))}</script>
    </div>"""


def check_things_to_try(moons, discs, diamonds):
    """Each answer under "Things to try" is true of these data sets."""

    def run(data, eps, min_pts):
        return dbscan(data.points, eps=eps, min_pts=min_pts)

    found = {eps: len(run(moons, eps, 5).clusters) for eps in moons.radii}
    assert [eps for eps in found if found[eps] == 2] == [e for e in found if 0.14 <= e <= 0.35]
    assert (found[0.02], found[0.08] > 10, found[0.38]) == (0, True, 1)
    assert [len(run(moons, 0.11, min_pts).clusters) for min_pts in (2, 8)] == [5, 16]

    dense, sparse = range(61), range(61, 101)
    apart, merged = run(discs, 0.7, 5), run(discs, 0.8, 5)
    assert len(apart.clusters) == 2
    assert (merged.clusters, merged.noise) == ((set(dense),), set(sparse))
    pieces, scraps = run(discs, 0.5, 5), run(discs, 1.1, 5)
    assert [piece <= apart.clusters[1] for piece in pieces.clusters] == [False, True, True]
    assert (scraps.clusters[0], scraps.sizes[1:]) == (set(dense), (5, 5))

    shared, bridged = run(diamonds, 2, 4), run(diamonds, 2, 3)
    assert (shared.homes(9), shared.explain(9).mass) == ((0, 1), 3)
    assert bridged.clusters[0] == shared.clusters[0] | shared.clusters[1]


class Playground(SphinxDirective):
    def run(self):
        for path in __file__, _playground_states.__file__, MOONS_FILE:
            self.env.note_dependency(Path(path))
        check_things_to_try(*data_sets())
        sets = {data.name: packed(data) for data in data_sets()}
        return [nodes.raw("", markup(sets), format="html")]


def add_files(app, page, *_):
    if page == PAGE:
        app.add_css_file("playground.css")
        app.add_js_file("playground.js", defer="defer")


def setup(app):
    app.add_directive("playground", Playground)
    app.connect("html-page-context", add_files)
