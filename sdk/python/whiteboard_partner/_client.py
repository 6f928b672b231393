from __future__ import annotations

import os
import time
from collections.abc import Iterator
from datetime import datetime
from http.client import HTTPException
from pathlib import Path
from typing import Literal, TypedDict, cast
from urllib.parse import quote

from ._cursor import read_cursor, write_cursor
from ._http import ApiError, Connection
from .books import Balance, LedgerEntry, Statement
from .deliveries import Delivery, DeliveryStatus
from .events import WebhookEvent

_PAGE = 1000
_WAIT_SECONDS = 30
_LONGEST_PAUSE_SECONDS = 30
_FILE_TYPES = {"csv": "text/csv", "xlsx": "spreadsheetml"}


class _FeedPage(TypedDict):
    data: list[WebhookEvent]
    next_after: int


class _Page(TypedDict):
    data: list[object]
    next_cursor: str | None


class Client:
    """Calls the partner API. The arguments default to ``WB_API_URL`` and ``WB_API_KEY``.

    A refused call raises ``ApiError``, and a failure of the network ``OSError`` or ``http.client.HTTPException``.
    """

    def __init__(self, base_url: str | None = None, api_key: str | None = None) -> None:
        self._api = Connection(base_url, api_key)

    def events(self, after: int = 0, *, type: str | None = None, follow: bool = False) -> Iterator[WebhookEvent]:
        """Every kept event above the id ``after``, by rising id. It ends when it has caught up.

        Added types come only if ``type`` names one, or is ``*``. With ``follow`` it never ends: it gives each new
        event as it comes, and outlasts the service's outages.
        """
        query: dict[str, object] = {"after": after, "type": type, "limit": _PAGE}
        # A failure of the first call is raised, so that a wrong address is not taken for an outage.
        page = self._read_feed(query)
        while follow or page["data"]:
            yield from page["data"]
            query["after"] = page["next_after"]
            page = self._wait_for_feed(query) if follow else self._read_feed(query)

    def _read_feed(self, query: dict[str, object]) -> _FeedPage:
        return cast(_FeedPage, self._api.get_json("/events", query))

    def _wait_for_feed(self, query: dict[str, object]) -> _FeedPage:
        pause = 1
        while True:
            try:
                return self._read_feed({**query, "wait": _WAIT_SECONDS})
            except (ApiError, OSError, HTTPException) as error:
                if isinstance(error, ApiError) and error.status != 429 and error.status < 500:
                    raise
            time.sleep(pause)
            pause = min(pause * 2, _LONGEST_PAUSE_SECONDS)

    def new_events(
        self, cursor_file: str | os.PathLike[str], *, type: str | None = None, follow: bool = False
    ) -> Iterator[WebhookEvent]:
        """The events that no earlier loop over this file has finished with.

        An event's id is saved when the loop asks for the next, so one that raises or breaks comes again.
        """
        file = Path(cursor_file)
        after = read_cursor(file)
        # A file that cannot be written fails here, before any event is handled.
        write_cursor(file, after)
        for event in self.events(after, type=type, follow=follow):
            yield event
            write_cursor(file, event["id"])

    def deliveries(
        self, *, status: DeliveryStatus | None = None, endpoint_id: str | None = None, q: str | None = None
    ) -> Iterator[Delivery]:
        """Newest event first. ``q`` is an event's id, a ``lesson_id`` or an ``external_id``."""
        query: dict[str, object] = {"status": status, "endpoint_id": endpoint_id, "q": q}
        return cast("Iterator[Delivery]", self._read_pages("/deliveries", query))

    def skip_delivery(self, delivery_id: int) -> Delivery:
        """Cancels a pending delivery, which lets the next in its line go."""
        return cast(Delivery, self._api.post(f"/deliveries/{int(delivery_id)}/skip"))

    def source_ips(self) -> list[str]:
        """The addresses and CIDR ranges that webhooks come from. Empty if they are not fixed."""
        return cast("dict[str, list[str]]", self._api.get_json("/source-ips", {}))["data"]

    def balance(self) -> Balance:
        return cast(Balance, self._api.get_json("/balance", {}))

    def ledger(
        self,
        *,
        since: datetime | str | None = None,
        until: datetime | str | None = None,
        kind: str | None = None,
        q: str | None = None,
    ) -> Iterator[LedgerEntry]:
        """The entries, newest first. ``q`` is a ``lesson_id``, ``external_id`` or ``reference``."""
        query: dict[str, object] = {"since": since, "until": until, "kind": kind, "q": q}
        return cast("Iterator[LedgerEntry]", self._read_pages("/ledger", query))

    def _read_pages(self, path: str, query: dict[str, object]) -> Iterator[object]:
        while True:
            page = cast(_Page, self._api.get_json(path, {**query, "limit": _PAGE}))
            yield from page["data"]
            if page["next_cursor"] is None:
                return
            query["cursor"] = page["next_cursor"]

    def statement(self, month: str, *, time_zone: str | None = None) -> Statement:
        """``month`` is written ``2027-01``. ``time_zone`` is an IANA name, by default your own."""
        return cast(Statement, self._api.get_json(f"/statements/{quote(month, safe='')}", {"time_zone": time_zone}))

    def export_statement(
        self,
        month: str,
        format: Literal["csv", "xlsx"] = "csv",
        *,
        time_zone: str | None = None,
        language: Literal["en", "ru"] | None = None,
    ) -> bytes:
        """A file with the month's totals and entries."""
        query = {"format": format, "time_zone": time_zone, "language": language}
        path = f"/statements/{quote(month, safe='')}/export"
        return self._api.call("GET", path, query, _FILE_TYPES.get(format, ""))
