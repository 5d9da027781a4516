"""Everything that one process keeps in Redis, behind one link."""

import asyncio
import secrets

from events.log.journal import Journal
from events.log.streams import Streams
from events.projections.due import DueQueue
from events.projections.lists import Listing
from events.redis import keys
from events.redis.clock import Clock
from events.redis.cluster_link import ClusterLink
from events.redis.link import Link
from events.redis.node_link import NodeLink
from events.subscriptions.listener import HEARTBEAT_SECONDS, Listener
from events.subscriptions.tenant_log import Feed
from events.webhooks.registry import WebhookStore
from service.live.following import Live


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
