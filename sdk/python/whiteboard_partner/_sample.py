from __future__ import annotations

import itertools
import json
import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta, timezone
from typing import NamedTuple, cast

from ._signature import sign_webhook
from .events import EventType, WebhookEvent

# They fit a signed 32-bit column, and lie so far from 0 that a receiver which drops the sign meets no real id.
_SAMPLE_IDS = 2**28
_sample_numbers = itertools.count(secrets.randbelow(_SAMPLE_IDS))


class SignedSample(NamedTuple):
    event: WebhookEvent
    headers: dict[str, str]
    body: bytes


def sign_sample(secret: str, type: EventType, data: Mapping[str, object] | None = None) -> SignedSample:
    """A signed request with a made-up event, to post to your receiver in a test.

    ``data`` overrides the sample's fields. The id is negative, so it never shadows a real event's.
    """
    samples = _samples()
    if type not in samples:
        raise ValueError(f'There is no event type "{type}". Choose one of: {", ".join(samples)}.')
    event = {
        "id": 1 - 2**31 + next(_sample_numbers) % _SAMPLE_IDS,
        "type": type,
        "created_at": _minutes_ago(0),
        "data": {**samples[type], **(data or {})},
    }
    body = json.dumps(event, ensure_ascii=False, separators=(",", ":")).encode()
    headers = {
        "Content-Type": "application/json",
        "Accept": "*/*",
        "User-Agent": "WhiteboardStudio-Webhooks/1.0",
        "X-Whiteboard-Event": type,
        "X-Whiteboard-Delivery": str(event["id"]),
        "X-Whiteboard-Signature": sign_webhook(secret, body),
    }
    return SignedSample(cast(WebhookEvent, event), headers, body)


def _samples() -> dict[EventType, dict[str, object]]:
    lesson = {"lesson_id": "sample-lesson", "external_id": "algebra-9/week-4"}
    return {
        "lesson.started": {**lesson, "started_at": _minutes_ago(0), "ended_at": None, "minutes": 0},
        "lesson.ended": {
            **lesson,
            "started_at": _minutes_ago(50),
            "ended_at": _minutes_ago(5),
            "minutes": 45,
            "mode": "full",
        },
        "participant.joined": {**lesson, "role": "student", "name": "Алёна"},
        "balance.low": {"balance_seconds": 3540, "balance_minutes": 59},
        "balance.exhausted": {"balance_seconds": 0, "balance_minutes": 0},
        "webhook.test": {"message": "A test event"},
        "balance.changed": {
            "kind": "top_up",
            "seconds": 7200,
            "reason": None,
            "balance_seconds": 10740,
            "balance_minutes": 179,
        },
    }


def _minutes_ago(minutes: int) -> str:
    return (datetime.now(timezone.utc) - timedelta(minutes=minutes)).isoformat(timespec="seconds")
