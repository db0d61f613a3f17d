"""Python libraries behind the line protocol, so that a crash in one ends only its process."""

import sys

import numpy as np


def scikit_learn(points, eps, min_pts):
    from sklearn.cluster import DBSCAN

    return ["labels", *DBSCAN(eps=eps, min_samples=min_pts).fit_predict(points)]


def pypi_dbscan(points, eps, min_pts):
    from dbscan import DBSCAN

    labels, cores = DBSCAN(points, eps=eps, min_samples=min_pts)
    return ["labels", *labels, "cores", *cores.astype(int)]


def mlpack(points, eps, min_pts):
    from mlpack import dbscan

    found = dbscan(input_=points, epsilon=eps, min_size=min_pts)["assignments"]
    return ["labels", *found.astype(np.int64)]


def pyclustering(points, eps, min_pts):
    from pyclustering.cluster.dbscan import dbscan

    found = dbscan(points.tolist(), eps, min_pts)
    found.process()
    lists = [word for cluster in found.get_clusters() for word in [*cluster, ";"]]
    return ["groups", *lists, "noise", *found.get_noise()]


def open3d(points, eps, min_pts):
    from open3d import geometry, utility

    cloud = geometry.PointCloud(utility.Vector3dVector(points.reshape(-1, 3)))
    return ["labels", *cloud.cluster_dbscan(eps, min_pts)]


def serve(cluster):
    input()
    print("@refdbscan ready 1", flush=True)
    for line in sys.stdin:
        _, case, n, d, eps, min_pts, *_ = line.split()
        rows = [list(map(float, input().split())) for _ in range(int(n))]
        try:
            reply = cluster(np.array(rows).reshape(int(n), int(d)), float(eps), int(min_pts))
        except Exception as error:
            reply = ["refused" if isinstance(error, ValueError) else "error", *str(error).split()]
        print("@refdbscan", case, *reply, flush=True)


if __name__ == "__main__":
    serve(globals()[sys.argv[1]])
