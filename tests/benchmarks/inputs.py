"""The benchmark's inputs. Each function takes a generator and returns (points, arguments)."""

import numpy as np
from sklearn import datasets


def seed_of(rng):
    return int(rng.integers(2**31))


def dense_blobs(rng):
    points, _ = datasets.make_blobs(100_000, centers=10, random_state=seed_of(rng))
    return points, {"eps": 0.5, "min_pts": 10}


def moons(rng):
    points, _ = datasets.make_moons(50_000, noise=0.08, random_state=seed_of(rng))
    return points, {"eps": 0.02, "min_pts": 10}


def sparse_uniform(rng, n=100_000):
    return rng.random((n, 2)) * np.sqrt(n * np.pi / 5), {"eps": 1.0, "min_pts": 5}


def surface(rng):
    points, _ = datasets.make_swiss_roll(50_000, noise=0.05, random_state=seed_of(rng))
    return points, {"eps": 0.5, "min_pts": 10}


def photo_pixels(rng):
    pixels = datasets.load_sample_image("china.jpg").reshape(-1, 3).astype(np.int64)
    return pixels[rng.choice(len(pixels), 100_000, replace=False)], {"eps": 3, "min_pts": 20}


def gps(rng):
    towns = np.column_stack([rng.uniform(-60, 70, 200), rng.uniform(-180, 180, 200)])
    sizes = 1 / np.arange(1, 201)
    degrees = towns[rng.choice(200, 50_000, p=sizes / sizes.sum())]
    degrees += rng.normal(0, 0.1, degrees.shape)
    return np.radians(degrees), {"eps": 2 / 6371, "min_pts": 10, "metric": "haversine"}


def blobs_8d(rng):
    points, _ = datasets.make_blobs(20_000, 8, centers=10, random_state=seed_of(rng))
    return points, {"eps": 1.8, "min_pts": 16}


def blobs_64d(rng):
    points, _ = datasets.make_blobs(3000, 64, centers=10, random_state=seed_of(rng))
    return points, {"eps": 9.5, "min_pts": 10}


def uniform_64d(rng):
    return rng.random((3000, 64)), {"eps": 2.6, "min_pts": 10}


LOW_DIMENSION = [dense_blobs, moons, sparse_uniform, surface, photo_pixels, gps, blobs_8d]
HIGH_DIMENSION = [blobs_64d, uniform_64d]


# Inputs of any size n, all at eps 1 and min_pts 5, on which simple grids turn quadratic.
def uniform(rng, n):
    return sparse_uniform(rng, n)[0]


def one_ball(rng, n):
    return rng.random((n, 2)) * 0.7


def clumps_just_over_eps_apart(rng, n):
    along, across = rng.random(n) * 0.5, rng.integers(0, 2, n) * (1 + 1e-9)
    return np.column_stack([0.6 * along + 0.8 * across, 0.8 * along - 0.6 * across])


def heavy_duplicates(rng, n):
    return uniform(rng, n // 100)[rng.integers(0, n // 100, n)]


def lattice_of_ties(rng, n):
    return np.column_stack(np.divmod(rng.permutation(n), int(n**0.5))).astype(float)


def integers_beyond_2_53(rng, n):
    return rng.integers(0, int(n**0.5), (n, 2)) + 2**62


def outlier_at_1e300(rng, n):
    return np.vstack([uniform(rng, n - 1), [1e300, 1e300]])


def constant_leading_columns(rng, n):
    return np.column_stack([np.ones((n, 3)), uniform(rng, n)])


GROWING = [
    uniform,
    one_ball,
    clumps_just_over_eps_apart,
    heavy_duplicates,
    lattice_of_ties,
    integers_beyond_2_53,
    outlier_at_1e300,
    constant_leading_columns,
]
