"""All the clients of a run, each in a thread."""

import random
import threading
import time
import traceback
from contextlib import closing

from tests.chaos.client import GIVE_UP_SECONDS, Client, Unexpected
from tests.chaos.followers import Spectator, follow_feed
from tests.chaos.tables import Table
from tests.support.tenants import ACME

_TABLES = 8


class Crowd:
    def __init__(self, urls, ledger, seed):
        self._urls, self._ledger = urls, ledger
        self._is_closing, self._is_settled = threading.Event(), threading.Event()
        self._spectators = []
        self._readers = [self._start(seed, lambda client: follow_feed(client, self._is_settled))]
        self._hosts = [self._start(f"{seed} {number}", self._host) for number in range(_TABLES)]

    def finish(self):
        """Plays the open games out, and lets every reader catch up."""
        self._is_closing.set()
        self._join(self._hosts)
        self._join([self._start(0, self._abort_what_is_left)])
        self._is_settled.set()
        self._join(self._readers)
        # A stream that ended on a finish that was then lost has more to tell.
        for spectator in self._spectators:
            self._join([self._start(0, spectator.follow)])

    def _host(self, client):
        while not self._is_closing.is_set():
            table, new_seed = Table(client), client.chance.random
            spectator = Spectator(table, self._ledger)
            self._spectators.append(spectator)
            follow = client.chance.choice([spectator.follow, spectator.follow_on_a_socket])
            self._readers.append(self._start(new_seed(), follow))
            for seat in [self._start(new_seed(), play) for play in (table.play_ada, table.play_bob)]:
                seat.join()

    def _abort_what_is_left(self, client):
        for status in ("waiting", "active"):
            for game in client.ask("GET", "/v1/games", ACME, status=status, limit=1000)["items"]:
                self._ledger.left_unfinished.append(game["id"])
                client.ask("POST", f"/v1/games/{game['id']}/abort", ACME)

    def _start(self, seed, job):
        def work():
            with closing(Client(self._urls, self._ledger, random.Random(seed))) as client:
                try:
                    job(client)
                except Unexpected:
                    pass
                except Exception:
                    self._ledger.failures.append(traceback.format_exc())

        thread = threading.Thread(target=work, name=job.__name__, daemon=True)
        thread.start()
        return thread

    def _join(self, threads):
        deadline = time.monotonic() + GIVE_UP_SECONDS
        for thread in threads:
            thread.join(max(0, deadline - time.monotonic()))
            if thread.is_alive():
                self._ledger.failures.append(f"a client never finished {thread.name}")
