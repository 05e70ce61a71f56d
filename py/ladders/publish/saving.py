"""Write a file whole or not at all."""

import os
import shutil
from pathlib import Path


def save(path: Path, content: bytes) -> None:
    """Write beside `path`, then rename, so that a full disk or Ctrl-C leaves the earlier file."""
    if path.exists() and not path.is_file():  # A device or a pipe, which must stay what it is.
        path.write_bytes(content)
        return
    path = path.resolve()
    draft = path.with_name(f".{path.name[:100]}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
