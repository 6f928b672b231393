"""The events. Times are UTC, spelled like ``2027-01-01T09:00:00+00:00``."""

from typing import Literal, Optional, TypedDict, Union


class LessonStartedData(TypedDict):
    lesson_id: str
    external_id: Optional[str]
    started_at: str
    ended_at: None
    minutes: Literal[0]


class LessonEndedData(TypedDict):
    lesson_id: str
    external_id: Optional[str]
    started_at: str
    ended_at: str
    minutes: int
    mode: Literal["full", "board"]


class ParticipantJoinedData(TypedDict):
    lesson_id: str
    external_id: Optional[str]
    role: str
    name: str


class BalanceData(TypedDict):
    balance_seconds: int
    balance_minutes: int


class WebhookTestData(TypedDict):
    message: str


class BalanceChangedData(TypedDict):
    kind: Literal["set", "top_up", "adjustment"]
    seconds: int
    reason: Optional[str]
    balance_seconds: int
    balance_minutes: int


class _Event(TypedDict):
    id: int
    created_at: str


class LessonStarted(_Event):
    type: Literal["lesson.started"]
    data: LessonStartedData


class LessonEnded(_Event):
    type: Literal["lesson.ended"]
    data: LessonEndedData


class ParticipantJoined(_Event):
    type: Literal["participant.joined"]
    data: ParticipantJoinedData


class BalanceLow(_Event):
    type: Literal["balance.low"]
    data: BalanceData


class BalanceExhausted(_Event):
    type: Literal["balance.exhausted"]
    data: BalanceData


class WebhookTest(_Event):
    type: Literal["webhook.test"]
    data: WebhookTestData


class BalanceChanged(_Event):
    """Comes only where it is asked for by name, or with ``*``."""

    type: Literal["balance.changed"]
    data: BalanceChangedData


# Narrows on event["type"]. Types newer than this package arrive too, so ignore those you do not know.
WebhookEvent = Union[
    LessonStarted, LessonEnded, ParticipantJoined, BalanceLow, BalanceExhausted, WebhookTest, BalanceChanged
]

EventType = Literal[
    "lesson.started",
    "lesson.ended",
    "participant.joined",
    "balance.low",
    "balance.exhausted",
    "webhook.test",
    "balance.changed",
]
