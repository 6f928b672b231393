from __future__ import annotations

from datetime import datetime

from django.db import models
from whiteboard_partner import WebhookEvent


class Event(models.Model):
    # Signed and 64 bits wide: real ids outgrow 32 bits, and made-up ones are negative.
    id: models.BigIntegerField[int, int] = models.BigIntegerField(primary_key=True)
    created_at: models.DateTimeField[datetime, datetime] = models.DateTimeField()
    payload: models.JSONField[WebhookEvent, WebhookEvent] = models.JSONField()
    handled: models.BooleanField[bool, bool] = models.BooleanField(default=False, db_index=True)

    @classmethod
    def store(cls, event: WebhookEvent) -> None:
        """Keeps an event for the worker. The primary key drops a repeat, even one that races the first request."""
        row = cls(id=event["id"], created_at=datetime.fromisoformat(event["created_at"]), payload=event)
        cls.objects.bulk_create([row], ignore_conflicts=True)
