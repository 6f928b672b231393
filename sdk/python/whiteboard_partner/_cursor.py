from __future__ import annotations

import os
import re
from pathlib import Path


def read_cursor(file: Path) -> int:
    text = file.read_text("utf-8-sig", "replace").strip() if file.exists() else ""
    if not re.fullmatch(r"[0-9]*", text):
        raise ValueError(f"{file} must hold the id of the last event that was handled, and nothing else.")
    return int(text or 0)


def write_cursor(file: Path, event_id: int) -> None:
    # One small write covers all of the old text, so a crash leaves either id. To empty or replace the file would make
    # the file system flush it, which takes ten times as long as fetching the event.
    with open(os.open(file, os.O_WRONLY | os.O_CREAT, 0o666), "wb", buffering=0) as cursor:
        size = os.fstat(cursor.fileno()).st_size
        # As wide as any id, in case another process writes a longer one meanwhile.
        cursor.write(str(event_id).encode().ljust(max(size - 1, 19)) + b"\n")
