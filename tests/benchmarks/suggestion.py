"""How good the suggested eps is, on labelled shapes: ``python -m tests.benchmarks.suggestion DIR``.

DIR holds ARFF files whose last column is the class. They are sorted by name. The rule was chosen
on the 1st, 3rd, 5th and so on ("seen"), and the others ("held out") are reported apart.
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.cluster import DBSCAN
from sklearn.metrics import adjusted_rand_score

from refdbscan import Hierarchy, suggest_eps

MIN_PTS = range(4, 11)
COLUMNS = ["stable", "knee", "stable, noise apart", "knee, noise apart", "convincing"]


def read(path):
    """The points and their classes. A class called noise is -1."""
    lines = [line.strip() for line in path.read_text().splitlines()]
    rows = [line.split(",") for line in lines if line and line[0] not in "%@"]
    names = np.array([row[-1].strip() for row in rows])
    _, classes = np.unique(names, return_inverse=True)
    return np.array([row[:-1] for row in rows], float), np.where(names == "noise", -1, classes)


def apart(labels):
    """Each noise point as a group of its own."""
    return np.where(labels < 0, -1 - np.arange(len(labels)), labels)


def scores(points, classes, min_pts):
    """One number for each of ``COLUMNS``."""
    suggestion = Hierarchy(points, min_pts=min_pts).suggest()
    values = suggestion.eps, suggest_eps(points, min_pts=min_pts, rule="knee")
    results = [DBSCAN(eps, min_samples=min_pts).fit_predict(points) for eps in values]
    return [
        *(adjusted_rand_score(classes, labels) for labels in results),
        *(adjusted_rand_score(apart(classes), apart(labels)) for labels in results),
        suggestion.is_convincing,
    ]


def print_row(name, rows):
    print(f"| {name} | {' | '.join(f'{x:.3f}' for x in np.mean(rows, axis=0))} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    paths = sorted(parser.parse_args().folder.glob("*.arff"), key=lambda path: path.name)
    if len(paths) < 2:
        parser.error("the folder must hold at least two .arff files")
    print(f"| | {' | '.join(COLUMNS)} |\n|{'---|' * (len(COLUMNS) + 1)}")
    found = {}
    for half, chosen in ("seen", paths[0::2]), ("held out", paths[1::2]):
        for path in chosen:
            found[path] = [scores(*read(path), min_pts) for min_pts in MIN_PTS]
            print_row(path.stem, found[path])
        print_row(f"**{half}**", [row for path in chosen for row in found[path]])
    print_row("**all**", [row for rows in found.values() for row in rows])
    for place, min_pts in enumerate(MIN_PTS):
        print_row(f"all, at min_pts {min_pts}", [rows[place] for rows in found.values()])


if __name__ == "__main__":
    main()
