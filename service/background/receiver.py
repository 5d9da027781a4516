"""Posting one signed event to a webhook's URL."""

import asyncio
from datetime import UTC, datetime
from functools import cache
from ssl import SSLContext
from typing import Self

import httpx
import standardwebhooks

from events.webhook_store import Webhook
from service.cloud_events import CloudEvent
from service.replies import encode_json
from service.url_guard import RefusedUrl, UrlGuard

TIMEOUT_SECONDS = 10
_CONNECT_SECONDS = 3
_LARGEST_ANSWER = 64 * 1024


class DeliveryFailed(Exception):
    pass


class Receiver:
    def __init__(self, webhook: Webhook, guard: UrlGuard) -> None:
        self._url = webhook.url
        self._guard = guard
        self._signer = standardwebhooks.Webhook(webhook.secret)
        # A redirect, or a proxy from the environment, would lead past the guard.
        self._client = httpx.AsyncClient(
            verify=_trusted_authorities(),
            follow_redirects=False,
            trust_env=False,
            timeout=httpx.Timeout(None, connect=_CONNECT_SECONDS),
        )

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._client.aclose()

    async def post(self, event: CloudEvent) -> None:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                status = await self._post_to_any(await self._guard.addresses_of(self._url), event)
        except RefusedUrl as refusal:
            raise DeliveryFailed(f"the URL is refused: {refusal}") from None
        except TimeoutError:
            raise DeliveryFailed(f"no answer within {TIMEOUT_SECONDS} seconds") from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise DeliveryFailed(f"the request failed ({type(error).__name__})") from None
        if not 200 <= status < 300:
            raise DeliveryFailed(f"the receiver answered {status}")

    async def _post_to_any(self, addresses: list[str], event: CloudEvent) -> int:
        for address in addresses[:-1]:
            try:
                return await self._post_to(address, event)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                continue
        return await self._post_to(addresses[-1], event)

    async def _post_to(self, address: str, event: CloudEvent) -> int:
        url, body, now = httpx.URL(self._url), encode_json(event), datetime.now(UTC)
        headers = {
            "host": url.netloc.decode(),
            "user-agent": "ninetynine",
            "content-type": "application/cloudevents+json",
            "webhook-id": event.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(event.id, now, body.decode()),
        }
        pinned, name = url.copy_with(host=address), {"sni_hostname": url.raw_host.decode()}
        async with self._client.stream(
            "POST", pinned, content=body, headers=headers, extensions=name
        ) as answer:
            # Reading a short answer to its end lets the connection be used again.
            async for _ in answer.aiter_raw():
                if answer.num_bytes_downloaded > _LARGEST_ANSWER:
                    break
            return answer.status_code


@cache
def _trusted_authorities() -> SSLContext:
    return httpx.create_ssl_context()
