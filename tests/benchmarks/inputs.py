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
