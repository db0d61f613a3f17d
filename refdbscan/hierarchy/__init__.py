"""Every eps at once. Read in this order:

``spanning``    the spanning tree of mutual reachability, as the specification has it
``tree``        that tree by the quickest route, and its cut at one eps
``dendrogram``  the components at each level
``hdbscan``     the components that last longest
``public``      ``Hierarchy``, which offers all of those
"""

from refdbscan.hierarchy.hdbscan import HdbscanResult
from refdbscan.hierarchy.public import Hierarchy

__all__ = ["HdbscanResult", "Hierarchy"]
