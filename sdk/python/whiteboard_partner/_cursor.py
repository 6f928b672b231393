from __future__ import annotations

import os
import re
import secrets
from pathlib import Path


def read_cursor(file: Path) -> int:
    text = file.read_text("utf-8-sig", "replace").strip() if file.exists() else ""
    if not re.fullmatch(r"[0-9]*", text):
        raise ValueError(f"{file} must hold the id of the last event that was handled, and nothing else.")
    return int(text or 0)


def write_cursor(file: Path, event_id: int) -> None:
    # A crash leaves the old file or the new one, never half of either.
    draft = file.with_name(f"{file.name}.{secrets.token_hex(4)}")
    draft.write_text(f"{event_id}\n")
    os.replace(draft, file)
