"""Which files of the package does some job run? The trust page and its test both ask this."""

import sys
from pathlib import Path

import refdbscan

PACKAGE = Path(refdbscan.__file__).parent


def files_run(job):
    """Each file in which a function is called, in order of first use, with its number of lines."""
    seen = {}

    def note(frame, event, _):
        seen[frame.f_code.co_filename] = None

    before = sys.getprofile()
    sys.setprofile(note)
    try:
        job()
    finally:
        sys.setprofile(before)
    ours = [path for path in map(Path, seen) if path.is_relative_to(PACKAGE)]
    return {
        path.relative_to(PACKAGE).as_posix(): len(path.read_bytes().splitlines()) for path in ours
    }
