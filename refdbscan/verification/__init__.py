"""Judge one result: is this labelling one of those that the definitions allow?"""

from refdbscan.verification.claim import Groups
from refdbscan.verification.diagnosis import Diagnosis
from refdbscan.verification.judge import assert_valid, verify
from refdbscan.verification.rules import Rule
from refdbscan.verification.verdict import Coverage, Status, Verdict
from refdbscan.verification.witnesses import Violation

__all__ = [
    "Coverage",
    "Diagnosis",
    "Groups",
    "Rule",
    "Status",
    "Verdict",
    "Violation",
    "assert_valid",
    "verify",
]
