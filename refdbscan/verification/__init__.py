"""Judge one result: is this labelling one of those that the definitions allow?

Is it valid?          ``judge``, ``allowed``
If not, why not?      ``comparison``, ``rules``, ``witnesses``, ``breaches``
Could it be rounding? ``doubt``, which uses ``band``, ``weighing``, ``sandwich`` and ``ways``,
                      and to search ``unknowns``, ``conditions``, ``cohesion`` and ``search``
What went wrong?      ``diagnosis``, with ``variants``, ``misreadings`` and ``relabellings``,
                      and ``other_parameters``
When is it valid?     ``ranges``
"""

from refdbscan.inputs.lists import Groups
from refdbscan.verification.assertion import assert_valid
from refdbscan.verification.coverage import Coverage
from refdbscan.verification.diagnosis import Diagnosis
from refdbscan.verification.judge import verify
from refdbscan.verification.status import Obstacle, Status
from refdbscan.verification.verdict import Verdict
from refdbscan.verification.violation import Rule, Violation
from refdbscan.verification.ways import Way

__all__ = [
    "Coverage",
    "Diagnosis",
    "Groups",
    "Obstacle",
    "Rule",
    "Status",
    "Verdict",
    "Violation",
    "Way",
    "assert_valid",
    "verify",
]
