"""Everything that one process keeps in Redis, behind one link."""

import asyncio
import secrets

from events import keys
from events.clock import Clock
from events.cluster_link import ClusterLink
from events.due_queue import DueQueue
from events.feed import Feed
from events.journal import Journal
from events.link import Link
from events.listener import HEARTBEAT_SECONDS, Listener
from events.listing import Listing
from events.live import Live
from events.node_link import NodeLink
from events.streams import Streams
from events.webhook_store import WebhookStore


class Store:
    def __init__(self, url: str, cluster: bool = False, heartbeat_seconds: float = HEARTBEAT_SECONDS) -> None:
        signature = secrets.token_hex(8)
        self.link: Link = ClusterLink(url) if cluster else NodeLink(url)
        self.clock = Clock(self.link)
        self.streams = Streams(self.link, signature)
        self.journal = Journal(self.streams)
        self.listener = Listener(self.link, signature, heartbeat_seconds)
        self.live = Live(self.streams, self.journal, self.listener)
        self.due = DueQueue(self.link)
        self.listing = Listing(self.link)
        self.feed = Feed(self.link)
        self.webhooks = WebhookStore(self.link, signature)

    async def check(self) -> None:
        """Raises StoreUnavailable unless every partition answers."""
        await asyncio.gather(
            *(self.link.call("EXISTS", keys.due(partition)) for partition in keys.PARTITIONS)
        )
