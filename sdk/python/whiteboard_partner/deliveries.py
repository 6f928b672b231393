"""An event's delivery to one endpoint."""

from __future__ import annotations

from typing import Literal, TypedDict

DeliveryStatus = Literal["pending", "delivered", "undelivered", "cancelled"]


class Blocker(TypedDict):
    delivery_id: int
    event_id: int


class Delivery(TypedDict):
    id: int
    event_id: int
    endpoint_id: str
    type: str
    status: DeliveryStatus
    attempt_count: int
    next_attempt_at: str | None
    waiting_for: int | None
    """On an ``ordered`` endpoint, the pending event just ahead of this one."""
    blocked_by: Blocker | None
    """The first of those that are ahead. Skip it to let the next one go."""
