"""The line protocol around scikit-learn. Replace `cluster` with your own.

refdbscan crosscheck -- python adapter.py
"""

import sys

from sklearn.cluster import DBSCAN


def cluster(points: list[list[float]], eps: float, min_pts: int) -> list[int]:
    return list(DBSCAN(eps=eps, min_samples=min_pts, algorithm="kd_tree").fit_predict(points))


input()  # the greeting
print("@refdbscan ready 1", flush=True)
for line in sys.stdin:
    _, case, n, _, eps, min_pts, _, _ = line.split()
    points = [[float(x) for x in input().split()] for _ in range(int(n))]
    try:
        print("@refdbscan", case, "labels", *cluster(points, float(eps), int(min_pts)), flush=True)
    except ValueError as error:
        print("@refdbscan", case, "refused", *str(error).split(), flush=True)
