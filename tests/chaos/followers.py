"""Clients that only read: one game's messages, or the tenant's feed."""

import time
from datetime import datetime

from tests.chaos.client import GIVE_UP_SECONDS, RETRY_SECONDS
from tests.chaos.ledger import Mark, Oddity, Sighting
from tests.support.api import messages_of
from tests.support.sockets import Socket
from tests.support.tenants import ACME


class Spectator:
    """Follows one game from its first version, and resumes on any replica as an EventSource does."""

    def __init__(self, table, ledger):
        self._table, self._last_id, self._seen = table, None, []
        ledger.streams.append(self._seen)

    def follow(self, client):
        path, excuses = f"{self._table.path}/stream?after=0", {404: self._table.creation}
        while True:
            headers = {"Last-Event-ID": self._last_id} if self._last_id else {}
            with client.any_replica() as api, api.http.stream("GET", path, headers=headers) as response:
                status = client.status_of(response, excuses)
                if status == 204 or (status == 200 and self._reads_to_the_end(client, messages_of(response))):
                    return
            time.sleep(RETRY_SECONDS)

    def follow_on_a_socket(self, client):
        request, excuses = {"game_id": self._table.creation.game, "after": 0}, {404: self._table.creation}

        def messages(socket):
            socket.send("follow", last_event_id=self._last_id, **request)
            while client.status_of(message := socket.next(), excuses) == 200:
                if message["type"] != "ok":
                    yield {"event": message["type"], "id": message.get("event_id"), "data": message}

        while True:
            with client.any_replica() as api, Socket(api.url, GIVE_UP_SECONDS) as socket:
                if self._reads_to_the_end(client, messages(socket)):
                    return
            time.sleep(RETRY_SECONDS)

    def _reads_to_the_end(self, client, messages):
        for message in messages:
            if message["event"] == "end":
                return True
            if message["event"] == "snapshot":
                client.ledger.oddities.append(Oddity("a snapshot", self._seen[-1][1] if self._seen else None))
            if message["event"] != "ping":
                self._seen.append((message["event"], client.saw(message["data"]["game"])))
                self._last_id = message["id"]
        return False


def follow_feed(client, is_settled):
    """Until the feed is read to its end after the last write."""
    cursor = {}
    while True:
        is_last_look = is_settled.wait(0.5)
        page = client.ask("GET", "/v1/feed", ACME, limit=1000, **cursor)
        cursor = {"cursor": page["next"]}
        for event in page["items"]:
            mark = Mark(event["subject"], event["data"]["version"], datetime.fromisoformat(event["time"]))
            client.ledger.feed.append(mark)
            client.ledger.sightings.append(Sighting(mark, time.monotonic()))
        if is_last_look and not page["items"]:
            return
