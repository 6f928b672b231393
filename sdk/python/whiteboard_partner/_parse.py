from __future__ import annotations

import hmac
import json
import re
import time
from typing import Literal, NamedTuple, cast

from ._signature import Body, digest, raw_bytes, require_secret
from .events import WebhookEvent

TOLERANCE_SECONDS = 300

RefusalReason = Literal[
    "missing_header", "malformed_header", "missing_body", "signature_mismatch", "stale", "malformed_body"
]

_MESSAGES: dict[RefusalReason, str] = {
    "missing_header": "The request has no X-Whiteboard-Signature header.",
    "malformed_header": "The X-Whiteboard-Signature header is not of the form t=<Unix time>,v1=<64 hex digits>.",
    "missing_body": "The body is empty.",
    "signature_mismatch": "No signature matches. Use this endpoint's secret, and the body exactly as it arrived.",
    "stale": "The signature is right, but its time is over 5 minutes from this machine's clock: "
    "a replay, or a wrong clock.",
    "malformed_body": "The signature is right, but the body is not an event.",
}

_TIMESTAMP = re.compile(r"(?:^|,)\s*t=([0-9]{1,15})\s*(?=,|$)")
_SIGNATURE = re.compile(r"(?:^|,)\s*v1=([0-9a-fA-F]{64})\s*(?=,|$)")
_ENVELOPE = {"id": int, "type": str, "created_at": str, "data": dict}


class Refusal(NamedTuple):
    """Why a request was refused. ``message`` is for your log: it holds nothing from the request, and no secret."""

    reason: RefusalReason
    message: str


def parse_webhook(
    secret: str | bytes | None, header: str | bytes | None, body: Body, *, now: float | None = None
) -> WebhookEvent | None:
    """The event, or ``None`` if the request is forged, stale or malformed.

    ``header`` is the value of ``X-Whiteboard-Signature``, and ``body`` is as it arrived, before any JSON parsing.
    Raises only on a mistake in the calling code: ``ValueError`` for no secret, ``TypeError`` for a parsed body.
    """
    verdict = _verify(secret, header, body, now)
    return None if isinstance(verdict, str) else verdict


def explain_refusal(
    secret: str | bytes | None, header: str | bytes | None, body: Body, *, now: float | None = None
) -> Refusal | None:
    """Why ``parse_webhook`` refuses this request, or ``None`` if it does not."""
    verdict = _verify(secret, header, body, now)
    return Refusal(verdict, _MESSAGES[verdict]) if isinstance(verdict, str) else None


def _verify(
    secret: str | bytes | None, header: str | bytes | None, body: Body, now: float | None
) -> WebhookEvent | RefusalReason:
    key = require_secret(secret)
    raw = raw_bytes(body)
    fields = header.decode("latin-1") if isinstance(header, bytes) else header
    if not fields or fields.isspace():
        return "missing_header"
    timestamps = _TIMESTAMP.findall(fields)
    signatures = _SIGNATURE.findall(fields)
    if not timestamps or not signatures:
        return "malformed_header"

    if not raw:
        return "missing_body"
    expected = digest(key, timestamps[0], raw)
    if not any(hmac.compare_digest(bytes.fromhex(signature), expected) for signature in signatures):
        return "signature_mismatch"
    if abs(int(time.time() if now is None else now) - int(timestamps[0])) > TOLERANCE_SECONDS:
        return "stale"
    return _read_event(raw) or "malformed_body"


def _read_event(raw: bytes) -> WebhookEvent | None:
    try:
        event = json.loads(raw.decode())
    except (ValueError, RecursionError):
        return None
    # type() and not isinstance(), to which True is an int.
    if isinstance(event, dict) and all(type(event.get(name)) is kind for name, kind in _ENVELOPE.items()):
        return cast(WebhookEvent, event)
    return None
