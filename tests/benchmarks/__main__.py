"""Print the table of the performance page. Each answer must equal that of version 0.1.0."""

import argparse
import json
import os
import tempfile
from pathlib import Path
from statistics import geometric_mean

import numpy as np
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_limits

from tests.benchmarks import inputs, jobs
from tests.benchmarks.inputs import blobs, varied
from tests.benchmarks.measure import measure, unpack_baseline

HEADINGS = "Job", "Size", "Seconds", "0.1.0", "scikit-learn", "In `dbscan`s", "MB"
EMBEDDINGS = "banking77-minilm.npy"


def low_dimension(_):
    yield "dense blobs, 2-D", jobs.dbscan, inputs.dense_blobs, [100_000]
    yield "moons, 2-D", jobs.dbscan, inputs.moons, [50_000]
    yield "uniform, 2-D", jobs.dbscan, inputs.uniform, [100_000]
    yield "a surface, 3-D", jobs.dbscan, inputs.surface, [50_000]
    yield "photo pixels, 3-D", jobs.dbscan, inputs.photo_pixels, [100_000]
    yield "places, haversine", jobs.dbscan, inputs.gps, [50_000]
    yield "blobs, 8-D", jobs.dbscan, blobs(8, 1.8, 16), [20_000]


def public_files(data):
    """The larger files in a folder's manifest.json, each at twice its median 9-distance."""
    for entry in json.loads((data / "manifest.json").read_text()) if data else ():
        if entry["points"] >= 4000:
            path, columns = data / entry["file"], entry["columns"]

            def load(package, path=path, columns=columns):
                return package.load_points(path, columns=columns, metric="euclidean").columns

            points = np.array(measure(load).result, float).T
            nearest, _ = NearestNeighbors(n_neighbors=9).fit(points).kneighbors()
            eps = float(f"{2 * np.median(nearest[:, -1]):.2g}")
            given = as_given(points, eps=eps, min_pts=10)
            yield f"{entry['file']}, eps {eps:g}", jobs.dbscan, given, [len(points)]


def as_given(points, **arguments):
    return lambda rng, size: (points, arguments)


def embeddings(data):
    if data:
        points = np.load(data / EMBEDDINGS)
        cosine = as_given(points, eps=0.25, min_pts=10, metric="cosine")
        euclidean, size = as_given(points, eps=0.55, min_pts=10), [len(points)]
        yield f"{EMBEDDINGS}, cosine", jobs.dbscan, cosine, size
        yield "the same, Euclidean", jobs.dbscan, euclidean, size
        yield "the same, cosine, valid `verify`", jobs.valid_verdict, cosine, size
        yield "the same, cosine, `k_distances`", jobs.k_distances, cosine, size
        yield "the same, cosine, `refdbscan cluster`", jobs.cluster_command, cosine, size
    yield "topics, cosine", jobs.dbscan, inputs.embeddings, [1000, 10_000]
    yield "topics, cosine, `k_distances`", jobs.k_distances, inputs.embeddings, [400, 4000]
    yield "ten blobs, most of whose pairs are near eps", jobs.dbscan, blobs(384, 26), [3000]


def k_distances(_):
    yield "two blobs, 2-D", jobs.k_distances, inputs.two_blobs, [10_000, 100_000]
    yield "the same, `refdbscan kdist`", jobs.kdist_command, inputs.two_blobs, [10_000, 100_000]
    yield "uniform, 2-D", jobs.k_distances, inputs.uniform, [10_000, 100_000]
    yield "blobs, 3-D", jobs.k_distances, blobs(3, 0.3), [5000, 50_000]
    yield "blobs, 5-D", jobs.k_distances, blobs(5, 0.9), [3000, 30_000]
    yield "blobs, 8-D", jobs.k_distances, blobs(8, 1.8), [2000, 20_000]


def commands(_):
    yield "`refdbscan cluster`", jobs.cluster_command, inputs.two_blobs, [10_000, 100_000]
    yield "`refdbscan verify`, valid", jobs.verify_command(), inputs.two_blobs, [10_000, 100_000]


def invalid_verdicts(_):
    yield "two blobs, 2-D", jobs.invalid_verdict, inputs.two_blobs, [100_000, 1_000_000]
    for name, job in (
        ("the same, random labels", jobs.random_verdict),
        ("the same, labels for `min_pts` one higher", jobs.diagnosed_verdict(min_pts=9)),
        ("the same, through `refdbscan verify`", jobs.verify_command(min_pts=9)),
        ("the same, labels for Manhattan distance", jobs.diagnosed_verdict(metric="manhattan")),
    ):
        yield name, job, inputs.two_blobs, [10_000, 100_000]
    yield "the same, all noise", jobs.all_noise_verdict, inputs.two_blobs, [10_000, 100_000]
    yield "one negative weight", jobs.all_noise_verdict, inputs.one_negative_weight, [3000, 30_000]


def matrices(_):
    squared = varied(inputs.uniform, metric="sqeuclidean")
    yield "TF-IDF rows of 50,000 words, cosine", jobs.dbscan, inputs.tf_idf, [1000, 10_000]
    yield "the estimator, `sqeuclidean`, 2-D", jobs.estimator, squared, [1000, 10_000]
    yield "a sparse graph", jobs.dbscan, inputs.sparse_graph, [10_000, 100_000]
    yield "a dense matrix", jobs.dbscan, inputs.dense_matrix, [300, 3000]


def awkward_inputs(_):
    sizes, wide, clumps = [10_000, 100_000], [1000, 10_000], inputs.clumps_just_over_eps_apart
    yield "dense blobs, one negative weight", jobs.dbscan, inputs.one_negative_weight, sizes
    yield "blobs, 8-D, float weights", jobs.dbscan, inputs.float_weights, [3000, 30_000]
    yield "parallel rows, cosine, eps 0", without_rival, inputs.parallel_rows, [300, 3000]
    yield "one-hot rows, Chebyshev, `k_distances`", jobs.k_distances, inputs.one_hot, [100, 1000]
    yield "20 rows of so many columns, `cluster`", jobs.cluster_command, inputs.many_columns, wide
    yield "a lattice of ties", jobs.dbscan, inputs.lattice_of_ties, sizes
    yield "two clumps just over eps apart", without_rival, clumps, sizes


def every_eps(data):
    yield "HDBSCAN, blobs, 2-D", jobs.hdbscan, blobs(2, 0.2), [5000, 50_000]
    yield "HDBSCAN, blobs, 3-D", jobs.hdbscan, blobs(3, 0.3), [5000, 50_000]
    yield "the same, `refdbscan hdbscan`", jobs.hdbscan_command, blobs(3, 0.3), [5000, 50_000]
    yield "HDBSCAN, blobs, 8-D", jobs.hdbscan, blobs(8, 1.8), [2000, 20_000]
    if data:
        points = np.load(data / EMBEDDINGS)
        cosine = as_given(points, eps=0.25, min_pts=10, metric="cosine")
        yield f"HDBSCAN, {EMBEDDINGS}, cosine", jobs.hdbscan, cosine, [len(points)]
    yield "two blobs, 2-D, `suggest_eps`", jobs.suggest_eps, inputs.two_blobs, [2000, 20_000]
    yield "the same, `sweep`", jobs.sweep, inputs.two_blobs, [2000, 20_000]
    yield "the same, `refdbscan sweep`", jobs.sweep_command, inputs.two_blobs, [2000, 20_000]
    yield "`dbscan` on half, `predict` on half", jobs.predict, inputs.two_blobs, [10_000, 100_000]
    yield "`compare`, two valid results", jobs.comparison, inputs.two_blobs, [10_000, 100_000]
    yield "`recover`, with no `min_pts`", jobs.recovery, inputs.two_blobs, [10_000, 100_000]


def without_rival(*given):
    """scikit-learn refuses eps 0, and would store billions of pairs for the clumps."""
    return jobs.dbscan(*given)._replace(theirs=None)


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def short(number):
    return f"{number:,.0f}" if number >= 9.95 else f"{number:#.2g}"


def figures(job, baseline):
    """Our seconds; the times of 0.1.0 and scikit-learn over ours; ours over dbscan's; our MB."""
    ours, old = measure(job.ours), None if job.is_new else measure(job.ours, baseline)
    theirs, yardstick = (part and measure(part) for part in (job.theirs, job.yardstick))
    assert ours.result == (old or theirs or ours).result
    return (
        ours.seconds,
        old.seconds / ours.seconds if old else None if job.is_new else "fails",
        theirs.seconds / ours.seconds if theirs else job.theirs and "fails",
        yardstick and ours.seconds / yardstick.seconds,
        ours.megabytes if job.theirs and ours.megabytes >= 1 else None,
    )


def cell(values):
    texts = [short(x) if isinstance(x, float) else x or "–" for x in values]
    return "; ".join(texts) if any(values) else ""


def print_section(section, options, baseline):
    title = section.__name__.replace("k_", "k-").replace("_", " ").capitalize()
    row(f"**{title}**", *[""] * (len(HEADINGS) - 1))
    ratios = []
    for name, make_job, make_input, sizes in section(options.data):
        found = []
        for size in sizes:
            with tempfile.TemporaryDirectory() as folder:
                points, arguments = make_input(np.random.default_rng(options.seed), size)
                found.append(figures(make_job(points, arguments, folder), baseline))
        row(name, "; ".join(f"{size:,}" for size in sizes), *map(cell, zip(*found, strict=True)))
        ratios.append(found[0][1:3])
    if ratios and section in (low_dimension, public_files):
        means = [short(geometric_mean(column)) for column in zip(*ratios, strict=True)]
        row("*geometric mean*", "", "", *means, "", "")


SECTIONS = {
    section.__name__: section
    for section in (
        low_dimension,
        public_files,
        embeddings,
        k_distances,
        commands,
        invalid_verdicts,
        matrices,
        awkward_inputs,
        every_eps,
    )
}
parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("sections", nargs="*", default=list(SECTIONS), help=", ".join(SECTIONS))
parser.add_argument("--seed", type=int, default=7)
parser.add_argument("--data", type=Path, help=f"a folder with a manifest.json and {EMBEDDINGS}")
chosen = parser.parse_args()
with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # commands start as they do when installed
    os.environ["PYTHONPYCACHEPREFIX"] = str(Path(scratch, "bytecode"))
    unpack_baseline(scratch)
    row(*HEADINGS)
    row(*["---"] * len(HEADINGS))
    for wanted in chosen.sections:
        print_section(SECTIONS[wanted], chosen, scratch)
