from __future__ import annotations

import hmac
import re
import time
from typing import Union

Body = Union[bytes, bytearray, memoryview, str, None]


def require_secret(secret: str | bytes | None) -> bytes:
    text = secret.decode() if isinstance(secret, bytes) else secret
    # A file saved on Windows may start with a byte order mark, which strip() keeps.
    key = re.sub(r"^[\s\ufeff]+|\s+$", "", text or "")
    if not key:
        raise ValueError("The webhook secret is missing. Set WB_WEBHOOK_SECRET to your endpoint's secret (whsec_...).")
    return key.encode()


def raw_bytes(body: Body) -> bytes:
    if isinstance(body, str):
        return body.encode(errors="replace")
    if isinstance(body, (bytes, bytearray, memoryview)):
        return bytes(body)
    if body is None or body == {}:
        return b""
    raise TypeError(
        "The webhook body is not raw bytes or text, so its signature cannot be checked. Pass it unparsed: "
        "request.body in Django, request.get_data() in Flask, await request.body() in FastAPI."
    )


def digest(key: bytes, timestamp: str | int, body: bytes) -> bytes:
    return hmac.digest(key, f"{timestamp}.".encode() + body, "sha256")


def sign_webhook(secret: str, body: bytes | str, *, now: float | None = None) -> str:
    """The value of ``X-Whiteboard-Signature`` for a body, as of ``now`` (Unix seconds). For your own tests."""
    timestamp = int(time.time() if now is None else now)
    return f"t={timestamp},v1={digest(require_secret(secret), timestamp, raw_bytes(body)).hex()}"
