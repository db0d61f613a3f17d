"""The same answers, sooner (theorem ``methods-agree``). Read in this order:

``copies``   equal rows, of which one can stand for all
``sketch``   the points as well-scaled floats, with a proven margin about eps
``lattice``  those floats as whole numbers
``tiles``    small groups of points, each with all that might be near it
``lanes``    one point against a whole tile, in a few big-integer operations
``sieve``    coarser and quicker lanes, for many dimensions
``packing``  the choice between them
``masses``   counting with weights
``patches``  parts of clusters, and their merging
``flood``    the textbook algorithm inside one tile, on those lanes
``between``  the close pairs between two sets
``cliques``  crowded cells, which are core without counting
``engine``   the above, put together
``leaves``   which of a few hundred points are in a box, or near its centre
``boxes``    a tree of such leaves
``nearest``  k-th neighbours, from floats in a box around each point
``radii``    k-th neighbours where floats will not do
``offers``   the least eps at which a core point reaches a point
``spanning`` the spanning tree of mutual reachability, from those

Each module proves the margin that it relies on, with u = 2**-53 for the relative error of one
float operation and D for the number of axes. A pair that no margin settles goes to the
neighbour relation. The rest of the package sees only the names below, and each function has a
plain twin of the same name in ``routes``, ``refdbscan.nearest`` or ``hierarchy.spanning``.
"""

from refdbscan.fast.between import candidates_among, pairs_across, pairs_between_radii
from refdbscan.fast.boxes import Trees
from refdbscan.fast.engine import find_clusters
from refdbscan.fast.nearest import kth_neighbours
from refdbscan.fast.spanning import spanning_tree

__all__ = [
    "Trees",
    "candidates_among",
    "find_clusters",
    "kth_neighbours",
    "pairs_across",
    "pairs_between_radii",
    "spanning_tree",
]
