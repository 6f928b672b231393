from __future__ import annotations

import json
import os
import re
import ssl
import time
from collections.abc import Mapping
from datetime import datetime
from functools import cache
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPRedirectHandler, HTTPSHandler, Request, build_opener

_TIMEOUT_SECONDS = 90
_RATE_LIMIT_RETRIES = 3


class ApiError(Exception):
    """The service answered with an error. ``code`` is stable; the message names the field and the cause."""

    def __init__(self, status: int, code: str, message: str) -> None:
        # All three are passed on, so that it survives pickling, as in a Celery task.
        super().__init__(status, code, message)
        self.status = status
        self.code = code

    def __str__(self) -> str:
        return str(self.args[2])


class _NoRedirects(HTTPRedirectHandler):
    """urllib would hand the key to wherever a redirect points."""

    def redirect_request(self, *_: object, **__: object) -> None:
        return None


@cache
def _tls_context() -> ssl.SSLContext:
    """urllib would read all of the system's authorities again for each call."""
    # The hook of PEP 476, which urllib calls too, so a program's own authorities still count.
    return ssl._create_default_https_context()


class Connection:
    def __init__(self, base_url: str | None, api_key: str | None) -> None:
        url = (base_url or os.environ.get("WB_API_URL", "")).strip()
        key = (api_key or os.environ.get("WB_API_KEY", "")).strip()
        if not re.fullmatch(r"https?://[^/\s]\S*", url, re.IGNORECASE):
            raise ValueError("Set WB_API_URL to the service's address, starting with https:// or http://.")
        if not re.fullmatch(r"[!-~]+", key):
            raise ValueError("Set WB_API_KEY to an API key from the portal.")
        self._root = url.rstrip("/").removesuffix("/api/v1") + "/api/v1"
        # Bot protection in front of a service often refuses urllib's own User-Agent.
        self._headers = {"Authorization": f"Bearer {key}", "User-Agent": "whiteboard-partner-python"}

    def get_json(self, path: str, query: Mapping[str, object]) -> object:
        return json.loads(self.call("GET", path, query, "json"))

    def post(self, path: str) -> object:
        return json.loads(self.call("POST", path, {}, "json"))

    def call(self, method: str, path: str, query: Mapping[str, object], expected_type: str) -> bytes:
        given = {name: _spell(value) for name, value in query.items() if value is not None}
        request = Request(f"{self._root}{path}?{urlencode(given)}", headers=self._headers, method=method)
        opener = build_opener(_NoRedirects, HTTPSHandler(context=_tls_context()))
        retries = 0
        while True:
            try:
                response = opener.open(request, timeout=_TIMEOUT_SECONDS)
            except HTTPError as refusal:
                response = refusal
            with response:
                status, headers, body = response.status, response.headers, bytes(response.read())
            if status != 429 or retries == _RATE_LIMIT_RETRIES:
                break
            retries += 1
            wait = headers.get("Retry-After", "")
            time.sleep(min(int(wait), 60) if wait.isdecimal() else 1)

        content_type = headers.get("Content-Type", "")
        if status == 200 and expected_type in content_type:
            return body
        if "problem+json" in content_type:
            problem = json.loads(body)
            raise ApiError(status, problem["code"], problem["detail"])
        message = f"{self._root}{path} answered {status}, but not as the API does. Is that the service's address?"
        raise ApiError(status, "unexpected_answer", message)


def _spell(value: object) -> str:
    return value.isoformat() if isinstance(value, datetime) else str(value)
