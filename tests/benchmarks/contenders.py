"""Each takes a NumPy array and the arguments, and returns labels."""

import math

from sklearn.cluster import DBSCAN

import refdbscan


def ours(points, arguments):
    return refdbscan.dbscan(points, **arguments).labels


def scikit_learn(points, arguments):
    metric = arguments.get("metric", "euclidean")
    return DBSCAN(arguments["eps"], min_samples=arguments["min_pts"], metric=metric).fit_predict(
        points
    )


def pypi_dbscan(points, arguments):
    import dbscan

    return dbscan.DBSCAN(points.astype(float), arguments["eps"], arguments["min_pts"])[0]


def pyclustering_python(points, arguments):
    from pyclustering.cluster.dbscan import dbscan

    found = dbscan(points.tolist(), arguments["eps"], arguments["min_pts"] - 1, ccore=False)
    return refdbscan.Groups(found.process().get_clusters())


def all_pairs(points, arguments):
    """The textbook algorithm, with a plain `math.dist` loop for each neighbourhood."""
    rows, dist, eps = list(map(tuple, points.tolist())), math.dist, arguments["eps"]
    near = [[q for q, other in enumerate(rows) if dist(row, other) <= eps] for row in rows]
    labels = [-1] * len(rows)
    for start in range(len(rows)):
        stack = [start] if labels[start] < 0 else []
        while stack:
            if len(around := near[stack.pop()]) >= arguments["min_pts"]:
                stack += (new := [q for q in around if labels[q] < 0])
                for q in new:
                    labels[q] = start
    return labels
