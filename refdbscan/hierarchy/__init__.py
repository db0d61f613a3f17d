"""Every eps at once. Read in this order:

``spanning``    the spanning tree of mutual reachability, as the specification has it
``tree``        that tree by the quickest route, and its cut at one eps
``dendrogram``  the components at each level
``hdbscan``     the components that last longest
``steps``       the levels, rounded up to three digits
``stable``      the ranges of eps in which the large components stay the same
``knee``        the knee of the k-distance curve
``suggestion``  the eps to take
``descent``     many cuts of one tree, quickly
``sweep``       a table of the results at several values of eps
``public``      ``Hierarchy``, which offers all of those
"""

from refdbscan.hierarchy.hdbscan import HdbscanResult
from refdbscan.hierarchy.public import Hierarchy
from refdbscan.hierarchy.suggestion import Suggestion
from refdbscan.hierarchy.sweep import Sweep

__all__ = ["HdbscanResult", "Hierarchy", "Suggestion", "Sweep"]
