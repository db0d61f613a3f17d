"""Each claim of a shortcut, on points at the very edges of its cells, steps, tiles and margins."""

import math
from decimal import Decimal
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from refdbscan import Hierarchy, Minkowski, dbscan, fast
from refdbscan.fast import between, boxes, cliques, leaves, nearest, offers, sieve, spanning, tiles
from refdbscan.fast.lattice import Lattice
from refdbscan.fast.packing import pack
from refdbscan.fast.sketch import Sketch, draw
from refdbscan.inputs.problem import read_problem
from refdbscan.inputs.sparse import SparsePoints
from refdbscan.metrics import as_metric
from refdbscan.metrics.relation import Region
from refdbscan.metrics.watched import WatchedBall
from refdbscan.nearest import Rank
from refdbscan.routes import Fast, solve

NORMS = [1, 2, 3, math.inf]
HAIR = Fraction(1, 10**40)


def power_of_norm(a, b, norm):
    """The distance to the power of the norm, exactly. For the ∞-norm, the distance."""
    gaps = [abs(Fraction(x) - Fraction(y)) for x, y in zip(a, b, strict=True)]
    return max(gaps) if norm == math.inf else sum(gap**norm for gap in gaps)


def side(a, b, norm, radius):
    limit = power_of_norm([0], [radius], norm)
    return (power_of_norm(a, b, norm) > limit) - (power_of_norm(a, b, norm) < limit)


def unit_vector(random, dimension, norm):
    """Along an axis, a diagonal or anywhere, and of length 1 to float accuracy."""
    ray = random.choice(
        [
            [1.0] + [0.0] * (dimension - 1),
            [random.choice([-1.0, 1.0]) for _ in range(dimension)],
            [random.uniform(-1, 1) for _ in range(dimension)],
        ]
    )
    length = float(power_of_norm(ray, [0] * dimension, norm)) ** (1 / norm or 1)
    return [x / length for x in ray]


def pairs_at_the_radius(random, dimension, norm, radius, origin, room, number):
    """Rows 2k and 2k + 1 are a hair nearer or farther than the radius, as fractions."""
    rows = []
    for _ in range(number):
        start = [Fraction(origin + random.random() * room) for _ in range(dimension)]
        length = Fraction(radius) * Fraction(1 + random.choice([-1, 1]) * 2e-15)
        ray = unit_vector(random, dimension, norm)
        rows += [start, [x + length * Fraction(dx) for x, dx in zip(start, ray, strict=True)]]
    return rows


@pytest.mark.parametrize("norm", NORMS)
@pytest.mark.parametrize(("origin", "room"), [(0, 1), (-3e8, 50), (3e8, 50), (1e15, 50), (0, 1e12)])
def test_the_sketch_is_faithful(norm, origin, room):
    random, eps = Random(1), Fraction(3, 10)
    rows = pairs_at_the_radius(random, 3, norm, eps, origin, room, 150)
    sketch = draw(Minkowski(norm).measure(rows), Region(range(len(rows)), eps, eps))
    drawn = list(zip(*sketch.columns, strict=True))
    assert max(abs(x) for row in drawn for x in row) <= sketch.extent < 2**30
    assert 1 - 1e-4 < sketch.inner < 1 < sketch.outer < 1 + 1e-4
    pairs = [(p, p + 1) for p in range(len(rows) - 1)]
    for p, q in pairs:
        if side(rows[p], rows[q], norm, eps) <= 0:
            assert side(drawn[p], drawn[q], norm, sketch.outer) <= 0
        else:
            assert side(drawn[p], drawn[q], norm, sketch.inner) >= 0


@pytest.mark.parametrize("norm", NORMS)
@pytest.mark.parametrize("dimension", [1, 2, 4])
@pytest.mark.parametrize("room", [0.3, 37, 2e5])
def test_the_lanes_are_faithful(norm, dimension, room):
    """Hundreds of pairs fall anywhere within their steps, so some have nearly the worst error."""
    rows = pairs_at_the_radius(Random(2), dimension, norm, 1, 0, room, 300)
    rows = [[float(x) for x in row] for row in rows]
    sketch = Sketch(list(zip(*rows, strict=True)), norm, 1, 1, room + 1)
    searched = []
    for lanes in pack(sketch, range(len(rows)), []):
        for lane, p in enumerate(lanes.points[: lanes.own]):
            sure, possible = (set(lanes.members(mask)) for mask in lanes.masks(lane))
            is_near = side(rows[p], rows[p ^ 1], norm, 1)
            assert is_near < 0 or p ^ 1 not in sure
            assert is_near > 0 or p ^ 1 in possible
            assert p in sure <= possible
            searched.append(p)
    assert sorted(searched) == list(range(len(rows)))


@pytest.mark.parametrize("norm", [1, 2, math.inf])
@pytest.mark.parametrize("room", [3, 80, 108, 115, 160, 2e6])
def test_no_lane_spills_into_the_next(norm, room):
    """A room of about 110 radii is where a squared diagonal passes 2**31."""
    random = Random(3)
    rows = [[random.choice([0, room, random.random() * room]) for _ in "xy"] for _ in range(40)]
    rows += [[x + random.uniform(-1, 1) for x in row] for row in rows]
    sketch = Sketch(list(zip(*rows, strict=True)), norm, 1, 1, room + 1)
    lattice = Lattice(sketch, range(80))
    whole = list(zip(*lattice.columns, strict=True))
    for lanes in pack(sketch, range(80), []):
        for lane, p in enumerate(lanes.points):
            sure, possible = (set(lanes.members(mask)) for mask in lanes.masks(lane))
            for q in lanes.points:
                gaps = [y - x for x, y in zip(whole[p], whole[q], strict=True)]
                gaps = [gap if gap >= 0 or norm == 2 else -gap - 1 for gap in gaps]
                measure = power_of_norm(gaps, [0, 0], norm)
                assert (q in sure, q in possible) == (
                    measure <= lattice.sure,
                    measure <= lattice.possible,
                )


@pytest.mark.parametrize("reach", [1, 2, 5])
@pytest.mark.parametrize("seed", range(4))
def test_a_tile_holds_every_neighbour_of_its_own_points(reach, seed, monkeypatch):
    for name, value in ("TILE", 3), ("PACKING", 0), ("CUTTING", 4):
        monkeypatch.setattr(tiles, name, value)
    random = Random(seed)
    rows = [[random.randrange(30), random.randrange(20)] for _ in range(200)]
    whole = tiles.Tile(list(range(150)), list(range(150, 200)), [29, 19])
    parts = list(tiles.tiles(list(zip(*rows, strict=True)), reach, whole))
    assert len(parts) > 4
    assert sorted(p for part in parts for p in part.own) == whole.own
    for part in parts:
        held = part.own + part.halo
        assert len(set(held)) == len(held)
        for p, q in product(part.own, range(200)):
            assert (
                q in held or max(abs(x - y) for x, y in zip(rows[p], rows[q], strict=True)) > reach
            )
        for axis, span in zip(zip(*(rows[p] for p in held), strict=True), part.spans, strict=True):
            assert max(axis) - min(axis) <= span


# A norm, a dimension, and the side of a cell whose diagonal is 1.
CELLS = [(2, 1, 1), (2, 4, Fraction(1, 2)), (1, 3, Fraction(1, 3)), (math.inf, 2, 1)]


def crowd(corner, inward, dimension):
    """Forty different points on the diagonal, from a corner of a cell a little way into it."""
    return [[corner + inward * Fraction(k, 1000)] * dimension for k in range(40)]


@pytest.mark.parametrize(("norm", "dimension", "cell"), CELLS)
@pytest.mark.parametrize("miss", [0, HAIR])
@pytest.mark.parametrize("other", ["crowd", "one point"])
@pytest.mark.parametrize("sign", [1, -1])
def test_a_link_from_the_far_corner_of_a_cell(
    norm, dimension, cell, miss, other, sign, monkeypatch
):
    """The last point of one cell is eps from the first of the cell after the next, or nearly."""
    monkeypatch.setattr(cliques, "CROWD", 1)
    beyond = crowd(cell - HAIR + miss, +1, dimension)
    points = crowd(-HAIR, -1, dimension) + (beyond if other == "crowd" else beyond[:1])
    points = [[sign * x for x in row] for row in points]
    result = dbscan(points, eps=1, min_pts=5, metric=Minkowski(norm))
    apart = 1 if other == "crowd" else -1
    assert result.labels == (0,) * 40 + (apart if miss else 0,) * (len(points) - 40)


@pytest.mark.parametrize(("norm", "dimension", "cell"), CELLS)
def test_a_cell_holds_no_two_points_that_are_not_neighbours(norm, dimension, cell, monkeypatch):
    monkeypatch.setattr(cliques, "CROWD", 1)
    points = crowd(HAIR, +1 / Fraction(10**9), dimension) + crowd(
        cell + Fraction(1, 10**8), +1 / Fraction(10**9), dimension
    )
    result = dbscan(points, eps=1, min_pts=5, metric=Minkowski(norm))
    assert result.labels == (0,) * 40 + (1,) * 40


@pytest.mark.parametrize("norm", [*NORMS, 40])
@pytest.mark.parametrize("origin", [0, 3e8])
@pytest.mark.parametrize("dimension", [1, 3, 20])
def test_pruning_between_two_sets_keeps_the_one_pair_that_touches(
    norm, origin, dimension, monkeypatch
):
    monkeypatch.setattr(between, "FEW", 1)
    random = Random(4)
    for _ in range(6):
        a, b = pairs_at_the_radius(random, dimension, norm, 1, origin, 1, 1)
        ends = [
            [x + (x - y) * Fraction(k, 8) for x, y in zip(p, q, strict=True)]
            for p, q in ((a, b), (b, a))
            for k in range(5)
        ]
        eps = Fraction(1 + 4e-15) if norm != math.inf else power_of_norm(a, b, norm)
        right = Region([5, 6, 7, 8, 9], eps, eps)
        found = list(between.pairs_across(Minkowski(norm).measure(ends), [0, 1, 2, 3, 4], right))
        assert (0, 5) in found
        assert len(found) < 5


@pytest.mark.parametrize("closed", [True, False])
def test_pruning_by_one_axis_where_every_pair_is_a_tie(closed):
    rows = [[x, k / 100] for x in (0, 1) for k in range(20)]
    right = Region(range(20, 40), Fraction(1), Fraction(1), closed)
    found = list(between.pairs_across(Minkowski(math.inf).measure(rows), list(range(20)), right))
    assert len(found) == (400 if closed else 0)


def sieve_of(rows, inner=0, outer=0):
    return sieve.Sieve(range(len(rows)), len(rows), rows, (inner, outer))


def near_masks(lanes, lane):
    return [set(lanes.members(mask)) for mask in lanes.masks(lane)]


@pytest.mark.parametrize("dimension", [1, 2, 20])
@pytest.mark.parametrize("room", [0.3, 4, 30])
@pytest.mark.parametrize(("many", "narrow"), [(0, 99), (99, 99), (0, 0)])
def test_the_sieve_is_faithful(dimension, room, many, narrow, monkeypatch):
    """With the table and without it, in narrow lanes and in wide ones."""
    for name, value in ("MANY", many), ("NARROW", narrow), ("ROOM", 999):
        monkeypatch.setattr(sieve, name, value)
    rows = pairs_at_the_radius(Random(5), dimension, 2, 1, 0, room, 100)
    rows = [[float(x) for x in row] for row in rows]
    lanes = sieve_of(rows, 1, 1)
    for p in range(len(rows)):
        sure, possible = near_masks(lanes, p)
        is_near = side(rows[p], rows[p ^ 1], 2, 1)
        assert is_near < 0 or p ^ 1 not in sure
        assert is_near > 0 or p ^ 1 in possible
        assert p in sure <= possible


@pytest.mark.parametrize("dimension", [1, 2, 20])
@pytest.mark.parametrize("room", [0.3, 4, 30])
def test_the_sieve_finds_what_is_near_a_point_that_it_does_not_hold(dimension, room):
    rows = pairs_at_the_radius(Random(5), dimension, 2, 1, 0, room, 100)
    rows = [[float(x) for x in row] for row in rows]
    lanes = sieve_of(rows[::2])
    for lane, row in enumerate(rows[1::2]):
        is_found = lane in lanes.members(lanes.around(-1, row, 1))
        assert is_found or side(rows[2 * lane], row, 2, 1) > 0


def test_the_sieve_is_not_sure_of_points_that_it_moved():
    """The last three are moved to one spot, 1.25 from the middle and near the point at 1."""
    rows = [[k / 50] for k in range(-50, 51)] + [[100.0], [100.25], [200.0]]
    lanes = sieve_of(rows, 0.5, 0.5)
    assert near_masks(lanes, 101)[0] == {101}
    assert 102 in near_masks(lanes, 101)[1]
    assert max(near_masks(lanes, 100)[0]) == 100


@pytest.mark.parametrize("dimension", [1, 120, 384, 1024, 1025])
def test_no_lane_of_the_sieve_spills(dimension):
    """Opposite corners have the largest measure. In 120 dimensions, every axis is rounded up."""
    rows = [[x] * dimension for x in (-1.0, 1.0, 0.0, 1.0, -1.0)]
    assert near_masks(sieve_of(rows, 0.1, 0.1), 1)[1] == {1, 3}
    assert near_masks(sieve_of(rows, 1e9, 1e9), 1) == [set(range(5))] * 2


def kth_is_exact(rows, k, metric="euclidean"):
    """Whether each point's k-th neighbour is as far as exact keys, in order, say."""
    distances = as_metric(metric).measure(rows)
    found = fast.kth_neighbours(Rank(distances, k))
    return all(
        distances.key(p, q) == sorted(distances.key(p, other) for other in range(len(rows)))[k]
        for p, q in enumerate(found)
    )


@pytest.mark.parametrize("norm", [1, 2, 3])
@pytest.mark.parametrize("origin", [0, Fraction(10**6, 3)])
def test_the_window_holds_lengths_that_floats_put_in_the_wrong_order(norm, origin):
    """A point and a ring around it: in floats, or in fractions that round when they are read."""
    random = Random(6)
    ring = [unit_vector(random, 3, norm) for _ in range(40)]
    rows = [[origin + Fraction(x) if origin else x for x in row] for row in [[0.0] * 3, *ring]]
    assert all(kth_is_exact(rows, k, Minkowski(norm)) for k in (1, 2, 20, 39))


def test_the_window_holds_chords_that_floats_put_in_the_wrong_order():
    random = Random(6)
    turns = [unit_vector(random, 2, 2) for _ in range(30)]
    rows = [[3 + 4e-6 * x, 4 - 3e-6 * x, 5e-6 * y] for x, y in [(0, 0), *turns]]
    assert all(kth_is_exact(rows, k, "cosine") for k in (2, 15))


def test_the_window_holds_gaps_that_round_at_the_side_of_a_periodic_box():
    random = Random(6)
    ring = [unit_vector(random, 2, 2) for _ in range(30)]
    rows = [[x / 1000, y / 1000] for x, y in [(0, 0), *ring]]
    assert all(kth_is_exact(rows, k, "periodic-700x500") for k in (2, 15))


@pytest.mark.parametrize("many_axes", [0, 9])
@pytest.mark.parametrize("dimension", [1, 2])
def test_a_search_takes_in_the_whole_window(many_axes, dimension, monkeypatch):
    """Thirds tie, or nearly so, across the fences of the tree and the edges of each box."""
    monkeypatch.setattr(nearest, "MANY_AXES", many_axes)
    monkeypatch.setattr(leaves, "BATCH", 1)
    monkeypatch.setattr(boxes, "least_size", lambda axes: 3)
    random = Random(7)
    for k in 1, 2, 3:
        rows = [
            [Fraction(random.randrange(60 // dimension**3), 3) for _ in range(dimension)]
            for _ in range(45)
        ]
        nudged = [[x + random.randrange(9) * HAIR for x in row] for row in rows]
        assert kth_is_exact(nudged, k)


@pytest.mark.parametrize("least", [1, 99])
@pytest.mark.parametrize("batch", [1, 4])
def test_a_box_that_ends_on_a_fence_finds_the_points_on_both_sides(least, batch, monkeypatch):
    monkeypatch.setattr(boxes, "least_size", lambda axes: least)
    monkeypatch.setattr(leaves, "BATCH", batch)
    tree = boxes.Tree(Minkowski(2).measure([0.0, *[1.0] * 13, 2.0]), list(range(15)))
    for p, radius in (0, 1), (1, 0), (14, 1):
        assert set(tree.near(p, radius)) >= set(range(1, 14))


def test_no_sieve_fences_off_the_corners_of_a_ball_that_is_not_round():
    """These are 1 apart in the 3-norm, and 1.65 in the 2-norm."""
    rows = [[0.0] * 20, [20 ** (-1 / 3)] * 20]
    assert 1 in boxes.Tree(Minkowski(3).measure(rows), [0, 1]).near(0, 1.001)


@pytest.mark.parametrize("dimension", [2, 5])
def test_cutting_corners_keeps_the_points_on_the_sphere(dimension, monkeypatch):
    """Each of these is its own crowd, as far from the first point as the radius or just less."""
    monkeypatch.setattr(leaves, "BATCH", 1)
    monkeypatch.setattr(leaves, "CROWD", 99)
    random = Random(9)
    for _ in range(300):
        row = [0.7 * x for x in unit_vector(random, dimension, 2)]
        if side(row, [0] * dimension, 2, 0.7) <= 0:
            tree = boxes.Tree(Minkowski(2).measure([[0.0] * dimension, *[row] * 12]), [*range(13)])
            tree.leaves[0].hide([0])
            assert len(tree.near(0, 0.7, is_far=True)) == 12


def tree_is_exact(rows, min_pts, metric="euclidean"):
    """Whether the quick tree has the levels of the plain one, which compares only exact levels."""
    quick, plain = (
        Hierarchy(rows, min_pts=min_pts, metric=metric, method=method)._tree
        for method in ("auto", "definition")
    )
    return [link.level.key for link in quick.links] == [link.level.key for link in plain.links]


@pytest.mark.parametrize("min_pts", [1, 2, 4])
@pytest.mark.parametrize("dimension", [1, 2])
def test_the_lowest_link_is_found_among_offers_that_floats_cannot_order(
    min_pts, dimension, monkeypatch
):
    """Runs of thirds, some a third apart and some far, each moved by less than a float can show."""
    monkeypatch.setattr(spanning, "FEW", 0)
    monkeypatch.setattr(spanning, "FAR", 0)
    monkeypatch.setattr(leaves, "BATCH", 1)
    random = Random(10)
    places = [x for x in range(300, 300 + 64 // dimension**3) if x % 8 not in (3, 4)]
    for _ in range(6):
        rows = [
            [Fraction(random.choice(places), 3) + random.randrange(99) * HAIR for _ in axes]
            for axes in [range(dimension)] * 50
        ]
        assert tree_is_exact(rows, min_pts)


def test_offers_just_beyond_the_radius_are_still_rivals(monkeypatch):
    """As floats, the second point is the nearer to the first. It is truly a hair farther."""
    monkeypatch.setattr(leaves, "BATCH", 1)
    points = [1000 + Fraction(1, 3), 1000 + Fraction(2, 3) + HAIR, 1000]
    tree = Hierarchy(points, min_pts=1)._tree
    search = offers.offers_for(tree.distances, tree.cores, boxes.Trees())
    search.tree.leaves[0].hide([0])
    assert 2 in search.lowest(0, float(points[1]) - float(points[0]))[1]


def test_offers_along_a_line_leave_the_triangle_inequality_nothing_to_spare(monkeypatch):
    """Each floor that it gives must be at most the offer that a search then finds."""
    monkeypatch.setattr(spanning, "FEW", 0)
    monkeypatch.setattr(spanning, "FAR", 0)
    raised = []
    plain = spanning._Search._raise_floors

    def watch(search, p, batch):
        kept = plain(search, p, batch)
        raised.extend(search._floors[q] <= search._offers.lowest(q, 9)[0] for q in batch)
        return kept

    monkeypatch.setattr(spanning._Search, "_raise_floors", watch)
    random = Random(11)
    rows = [[t * 0.6, t * 0.8] for t in (random.random() / 99 + k % 2 for k in range(400))]
    assert Hierarchy(rows, min_pts=2)._tree.links
    assert raised
    assert all(raised)


@pytest.mark.parametrize(("debt", "is_core"), [(-56, True), (-57, False)])
@pytest.mark.parametrize("place", [0.9, 1.0])
def test_a_debt_outside_a_cell_can_outweigh_it(debt, is_core, place):
    """The first point has 60 that weigh 1 in its cell, and the debt as a sure or doubtful one."""
    points = [k / 10**6 for k in range(60)] + [-place]
    result = dbscan([*points, 0.5], eps=1, min_pts=5, weights=[1] * 60 + [debt, 1])
    assert (result.kinds[0] == "core") == is_core


def sparse_points(entries):
    columns = [[row.get(axis, 0) for row in entries] for axis in range(4)]
    return SparsePoints(columns, entries)


@pytest.mark.parametrize("norm", NORMS)
@pytest.mark.parametrize("origin", [0, 1e4])
def test_totals_of_sparse_rows_are_faithful(norm, origin):
    """Far from the origin, nearly all of a total cancels."""
    rows = pairs_at_the_radius(Random(8), 3, norm, 1, origin, 9, 40)
    rows = [[float(x) for x in row] for row in rows]
    matrix = sparse_points([dict(enumerate(row)) for row in rows])
    lists = Minkowski(norm).measure(matrix).lists(Fraction(1), Fraction(1))
    for p in range(80):
        sure, doubtful = lists(p)
        is_near = side(rows[p], rows[p ^ 1], norm, 1)
        assert is_near < 0 or p ^ 1 not in sure
        assert is_near > 0 or p ^ 1 in [*sure, *doubtful]


@pytest.mark.parametrize(("norm", "near"), [(math.inf, True), (1.1, False)])
def test_totals_allow_for_sparse_rows_with_no_axis_in_common(norm, near):
    """They are 1 apart in the ∞-norm, 2 in the 2-norm and 3.53 in the 1.1-norm."""
    matrix = sparse_points([{0: 1.0, 1: 1.0}, {2: 1.0, 3: 1.0}])
    result = dbscan(matrix, eps=1 if near else 3.5, min_pts=2, metric=Minkowski(norm))
    assert result.labels == ((0, 0) if near else (-1, -1))


@pytest.mark.parametrize(
    ("rows", "eps", "metric"),
    [
        ([["100000.2"], ["100000.3"]], "0.100000000001", "euclidean"),
        ([["0", "3600000000.1"], ["0", "3600000000.2"]], "11.119505", "haversine-km"),
        ([["3e-324", "7e-324"], ["1", "1"]], "0.01", "cosine"),
    ],
)
def test_a_watched_ball_sees_what_float64_changes(rows, eps, metric):
    problem = read_problem([list(map(Decimal, row)) for row in rows], Decimal(eps), 2, metric)
    watched = WatchedBall(problem.ball())
    floats = [list(map(float, row)) for row in rows]
    assert solve(problem, Fast(), watched) != dbscan(
        floats, eps=float(eps), min_pts=2, metric=metric
    )
    assert watched.may_differ
