"""The balance, the ledger and statements."""

from typing import Literal, Optional, TypedDict, Union

from .events import LessonEndedData


class Balance(TypedDict):
    """The first two are ``None`` for a partner whose minutes are not metered."""

    balance_seconds: Optional[int]
    balance_minutes: Optional[int]
    open_session_seconds: int


class _Entry(TypedDict):
    id: int
    booked_at: str
    seconds: int
    balance_after: Optional[int]


class LessonEntry(_Entry, LessonEndedData):
    """``counted_seconds`` is always ``-seconds + uncovered_seconds + unmetered_seconds``."""

    kind: Literal["lesson"]
    session_id: str
    counted_seconds: int
    uncovered_seconds: int
    unmetered_seconds: int


class Actor(TypedDict):
    kind: str
    name: str


class _OnSomeEntries(TypedDict, total=False):
    set_to: int
    session_id: str
    lesson_id: str
    external_id: Optional[str]


class BalanceEntry(_Entry, _OnSomeEntries):
    kind: Literal["top_up", "adjustment", "set", "opening"]
    reason: Optional[str]
    reference: Optional[str]
    actor: Optional[Actor]


# Narrows on entry["kind"].
LedgerEntry = Union[LessonEntry, BalanceEntry]


class MinutesByMode(TypedDict):
    full: int
    board: int


class Statement(TypedDict):
    """Opening + top-ups + adjustments - charged = closing. Once it is ``final``, it never changes."""

    month: str
    time_zone: str
    since: str
    until: str
    final: bool
    opening_seconds: int
    top_up_seconds: int
    adjustment_seconds: int
    charged_seconds: int
    closing_seconds: int
    sessions: int
    counted_seconds: int
    uncovered_seconds: int
    unmetered_seconds: int
    minutes: int
    minutes_by_mode: MinutesByMode
