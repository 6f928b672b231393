"""Verify Whiteboard Studio webhooks."""

from ._parse import Refusal, RefusalReason, explain_refusal, parse_webhook
from ._sample import SignedSample, sign_sample
from ._signature import sign_webhook
from .events import EventType, WebhookEvent

__all__ = [
    "EventType",
    "Refusal",
    "RefusalReason",
    "SignedSample",
    "WebhookEvent",
    "explain_refusal",
    "parse_webhook",
    "sign_sample",
    "sign_webhook",
]
