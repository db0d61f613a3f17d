"""Writing a file whole or not at all."""

import os
import shutil
from pathlib import Path

from refdbscan.errors import InputError


def write_whole(path: str | Path, data: bytes) -> None:
    """Replace the file in one step, so that a failure leaves what was there."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe
            Path(path).write_bytes(data)
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".refdbscan-{os.getpid()}.tmp")
        try:
            draft.write_bytes(data)
            if target.exists():
                target.open("ab").close()  # a read-only file is refused, as it would be otherwise
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
