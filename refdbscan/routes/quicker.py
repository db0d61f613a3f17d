"""The two routes that leave pairs out."""

from collections import defaultdict

from refdbscan import fast
from refdbscan.expansion import OpenCluster, Reach, Visit, expand
from refdbscan.neighbourhoods import Space
from refdbscan.result import NOISE
from refdbscan.routes.coincident import clusters_at_zero
from refdbscan.routes.definition import Found, Route


class Expansion(Route):
    """The textbook algorithm, on a grid."""

    name, indexed = "expansion", True

    def find_clusters(self, space: Space, min_pts: int) -> Found:
        cores, homes = [], defaultdict(list)
        for step in expand(space, range(len(space)), min_pts=min_pts):
            if isinstance(step, OpenCluster | Reach):
                homes[step.point].append(step.cluster)
            elif isinstance(step, Visit) and step.core:
                cores.append(step.point)
        owners = [NOISE] * len(space)
        for p in cores:
            [owners[p]] = homes.pop(p)
        return owners, homes


class Fast(Route):
    """The fast path, for metrics that have axes."""

    name, indexed = "fast", True
    candidates_among = staticmethod(fast.candidates_among)
    pairs_across = staticmethod(fast.pairs_across)
    pairs_between_radii = staticmethod(fast.pairs_between_radii)

    @staticmethod
    def find_clusters(space: Space, min_pts: int) -> Found:
        return clusters_at_zero(space, min_pts) or fast.find_clusters(space, min_pts)
