"""Why do two results differ?

``standing``  which cluster each name stands for, and which points are out of place
``causes``    the points that differ, and why
``outcome``   the answer, in words and as JSON
``public``    ``compare``
"""

from refdbscan.comparing.causes import Cause, Difference
from refdbscan.comparing.outcome import ComparisonResult
from refdbscan.comparing.public import compare

__all__ = ["Cause", "ComparisonResult", "Difference", "compare"]
