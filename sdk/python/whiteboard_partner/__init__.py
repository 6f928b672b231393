"""Verify Whiteboard Studio webhooks, and read the feed, the balance and statements."""

from ._client import Client
from ._http import ApiError
from ._parse import Refusal, RefusalReason, explain_refusal, parse_webhook
from ._sample import SignedSample, sign_sample
from ._signature import sign_webhook
from .events import EventType, WebhookEvent

__all__ = [
    "ApiError",
    "Client",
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
