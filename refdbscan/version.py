"""The versions that every verdict and report states."""

from typing import Any

__version__ = "0.2.0"
SPEC_VERSION = "2.0"
FORMAT_VERSION = 1  # of every JSON document that refdbscan writes
SIGNATURE = f"refdbscan {__version__}, specification {SPEC_VERSION}"


def document(kind: str) -> dict[str, Any]:
    """The fields with which a JSON document starts."""
    return {
        "format": f"refdbscan-{kind}",
        "format_version": FORMAT_VERSION,
        "package_version": __version__,
        "spec_version": SPEC_VERSION,
    }
