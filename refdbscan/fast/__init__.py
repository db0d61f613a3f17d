"""The same answers, sooner. Read in this order:

``sketch``   the points as well-scaled floats, with a proven margin about eps
``lattice``  those floats as whole numbers
``tiles``    small groups of points, each with all that might be near it
``lanes``    one point against a whole tile, in a few big-integer operations
``flood``    the textbook algorithm inside one tile, on those lanes
``masses``   counting with weights
``patches``  parts of clusters, and their merging
``cliques``  crowded cells, which are core without counting
``between``  the close pairs between two sets
``engine``   the above, put together
``nearest``  k-distances from the same parts

Nothing here judges a pair. What a proven margin does not settle goes to ``Ball.within``.
"""

from refdbscan.fast.engine import Found, find_clusters

__all__ = ["Found", "find_clusters"]
