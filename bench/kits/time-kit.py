"""Prints the milliseconds of each case, with the Python kit and then with the plainest code that does the same."""

import hmac
import json
import os
import time
from http.client import HTTPSConnection
from urllib.parse import urlsplit

from whiteboard_partner import Client, parse_webhook

with open("work.json", encoding="utf-8") as file:
    work = json.load(file)
client = Client()
plain = HTTPSConnection(urlsplit(os.environ["WB_API_URL"]).netloc)


def get(path):
    plain.request("GET", f"/api/v1{path}", headers={"Authorization": f"Bearer {os.environ['WB_API_KEY']}"})
    return json.loads(plain.getresponse().read())


def plain_feed():
    count, after = 0, 0
    while (page := get(f"/events?limit=1000&after={after}"))["data"]:
        count, after = count + len(page["data"]), page["next_after"]
    return count


def plain_deliveries():
    count, cursor = 0, ""
    while True:
        page = get(f"/deliveries?limit=1000{cursor}")
        count += len(page["data"])
        if page["next_cursor"] is None:
            return count
        cursor = f"&cursor={page['next_cursor']}"


def count(items):
    return sum(1 for _ in items)


def repeat(times, call):
    return lambda: sum(call() is not None for _ in range(times))


def verifying(request):
    secret, header, body = work["secret"], request["header"], request["body"].encode()
    key, prefix, signature = secret.encode(), f"{work['now']}.".encode(), header[-64:]

    def bare():
        return json.loads(body) if hmac.digest(key, prefix + body, "sha256").hex() == signature else None

    return repeat(request["times"], lambda: parse_webhook(secret, header, body)), repeat(request["times"], bare)


cases = {
    "small": verifying(work["small"]),
    "large": verifying(work["large"]),
    "calls": (repeat(work["calls"], client.source_ips), repeat(work["calls"], lambda: get("/source-ips"))),
    "feed": (lambda: count(client.events()), plain_feed),
    "cursor": (lambda: count(client.new_events(f"{time.time_ns()}.cursor")), plain_feed),
    "deliveries": (lambda: count(client.deliveries()), plain_deliveries),
}
for name, sides in cases.items():
    for _ in range(work["rounds"]):
        for side, run in zip(("kit", "plain"), sides):
            start = time.perf_counter()
            done = run()
            print(name, side, done, (time.perf_counter() - start) * 1000)
