"""Narrow each margin of a shortcut in a copy of the package. A test of its claim must then fail."""

import shutil
import subprocess
import sys

import pytest

from tests.support import ROOT

NARROWED = [  # the module, its text, the narrowed text, and a word in the test that notices
    ("sketch", " + 32 * len(columns) * ROUNDOFF * extent", "", "sketch"),
    ("sketch", "sure - margin", "sure", "sketch"),
    ("sketch", "1 + margin", "1", "sketch"),
    ("sketch", "extent = max(high, -low)", "extent = high", "sketch"),
    ("sketch", "sorted(set(axis)), 2 * unit", "sorted(set(axis)), unit / 2", "sketch"),
    ("lattice", "(2, 1.001)", "(2, 0.3)", "faithful"),
    ("lattice", "(1, 2.001)", "(1, 0.9)", "faithful"),
    ("lattice", "min(stretch, 1)", "max(stretch, 1)", "faithful"),
    ("lattice", "max(stretch, 1)", "1", "faithful"),
    ("lattice", "(sketch.outer * scale) + 1", "(sketch.outer * scale) - 3", "faithful"),
    ("lattice", "2**30 / diagonal)", "2**33 / diagonal)", "spills"),
    ("lanes", "in columns) >= 2**31", "in columns) >= 2**32", "spills"),
    ("lanes", "tile.spans) < 2**31", "tile.spans) < 2**32", "spills"),
    ("sieve", "+ residue + self._widest", "+ self._widest", "sieve"),
    ("sieve", "+ residue + self._widest_residue", "+ residue", "sieve"),
    ("sieve", "- residue - self._widest", "- self._widest", "sieve"),
    ("sieve", "- residue - self._widest_residue", "- residue", "sieve"),
    ("sieve", "self._compute(whole), residue,", "self._compute(whole), 0,", "sieve"),
    ("sieve", "steps * steps / 2 - 2", "steps * steps / 2", "sieve"),
    ("sieve", "inner) & unmoved", "inner)", "sieve"),
    ("sieve", " if itself & self._unmoved else 0", "", "sieve"),
    ("sieve", "longest - math.sqrt(axes) / 2", "longest", "sieve"),
    ("sieve", "min(limit, self.most)", "limit", "sieve"),
    ("boxes", "length * self.distances.relative_error + ", "", "window"),
    ("boxes", "relative_error + self.blur", "relative_error", "window"),
    ("nearest", "WIDER = 1.002", "WIDER = 1.0", "window"),
    ("boxes", "- radius > fence", "- radius >= fence", "fence"),
    ("boxes", "+ radius >= fence", "+ radius > fence", "fence"),
    ("leaves", "bisect_left(highs", "bisect_right(highs", "fence"),
    ("leaves", "bisect_right(lows", "bisect_left(lows", "fence"),
    ("leaves", "norm <= 2", "norm <= 3", "fence"),
    ("leaves", "1 + 1e-9 - ", "1 - ", "corners"),
    ("offers", "radius + 2 * margin(radius)", "radius", "offers"),
    ("offers", "lowest + margin(lowest)", "lowest", "offers"),
    ("spanning", "core_lengths[p] - tree.margin(core_lengths[p])", "core_lengths[p]", "offers"),
    ("spanning", "length + self._margin(length)", "length", "offers"),
    ("spanning", "floors[p] - 2 * self._margin(floors[p])", "floors[p]", "offers"),
    ("masses", "self.weights, -self.debt", "self.weights, 0", "debt"),
    ("cliques", "lacking(cell) + masses.debt", "lacking(cell)", "debt"),
    ("flood", "lacking + debt <= 0 or", "lacking <= 0 or", "debt"),
    ("flood", "lacking + debt <= 0:", "lacking <= 0:", "debt"),
    ("tiles", "position(own[start]) - reach", "position(own[start]) - reach + 1", "tile_holds"),
    ("tiles", "(own[stop - 1]) + reach", "(own[stop - 1]) + reach - 1", "tile_holds"),
    ("cliques", "radii=2)", "radii=1.99)", "far_corner"),
    ("cliques", "radii=1.5)", "radii=1.49)", "far_corner"),
    ("cliques", "(slot + 0.5)", "(slot + 0.6)", "far_corner"),
    ("cliques", "/ sketch.inner", "/ sketch.inner / 1.0001", "cell_holds"),
    ("between", "sketch.outer * (1 + slope_error) + 2 * height_error", "sketch.inner", "pruning"),
    ("between", "gap > outer or", "gap >= outer or", "pruning"),
    ("../metrics/sparse", "total * (1 - self.relative_error)", "total", "totals"),
    ("../metrics/sparse", "lows[q] + self._doubt(p, q)", "lows[q]", "totals"),
    ("../metrics/sparse", "2 * max(map(len", "max(map(len", "totals"),
    ("../metrics/periodic", "4 * max(self.slack)", "0.0", "window"),
    ("../metrics/watched", "distances.float_shift + ", "", "watched"),
]  # fmt: skip


@pytest.mark.once
@pytest.mark.parametrize(("module", "text", "narrowed", "word"), NARROWED)
def test_a_narrowed_margin_is_noticed(module, text, narrowed, word, tmp_path):
    shutil.copytree(ROOT / "refdbscan", tmp_path / "refdbscan")
    shutil.copy(ROOT / "tests/fast/test_margins.py", tmp_path)
    path = tmp_path / "refdbscan" / "fast" / f"{module}.py"
    source = path.read_text("utf-8")
    assert source.count(text) == 1
    path.write_text(source.replace(text, narrowed), "utf-8")
    options = ["-x", "--tb=no", "--disable-plugin-autoload", "-k", word]
    command = [sys.executable, "-m", "pytest", *options]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert "1 failed" in run.stdout, run.stdout + run.stderr
