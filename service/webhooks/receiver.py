"""Posting one signed event to a webhook's URL."""

import asyncio
from contextlib import aclosing, suppress
from datetime import UTC, datetime
from functools import cache
from ssl import SSLContext
from typing import Self

import httpx
import standardwebhooks

from events.webhooks.registry import Webhook
from service.formats.cloud_events import CloudEvent
from service.formats.json_text import encode_json
from service.webhooks.url_guard import RefusedUrl, UrlGuard

TIMEOUT_SECONDS = 10
_CONNECT_SECONDS = 3
_BODY_SECONDS = 1
_LARGEST_ANSWER = 64 * 1024


class DeliveryFailed(Exception):
    pass


class Receiver:
    def __init__(self, webhook: Webhook, guard: UrlGuard) -> None:
        self._url = webhook.url
        self._guard = guard
        self._signer = standardwebhooks.Webhook(webhook.secret)
        # Not a client: its redirects and proxies would lead past the guard, and it would keep cookies.
        self._transport = httpx.AsyncHTTPTransport(verify=_trusted_authorities())

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._transport.aclose()

    async def post(self, event: CloudEvent) -> None:
        try:
            async with asyncio.timeout(TIMEOUT_SECONDS):
                answer = await self._post_to_any(await self._guard.addresses_of(self._url), event)
        except RefusedUrl as refusal:
            raise DeliveryFailed(f"the URL is refused: {refusal}") from None
        except TimeoutError:
            raise DeliveryFailed(f"no answer within {TIMEOUT_SECONDS} seconds") from None
        except (httpx.HTTPError, httpx.InvalidURL, OSError) as error:
            raise DeliveryFailed(f"the request failed ({type(error).__name__})") from None
        await _discard(answer)
        if not answer.is_success:
            raise DeliveryFailed(f"the receiver answered {answer.status_code}")

    async def _post_to_any(self, addresses: list[str], event: CloudEvent) -> httpx.Response:
        for address in addresses[:-1]:
            try:
                return await self._post_to(address, event)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                continue
        return await self._post_to(addresses[-1], event)

    async def _post_to(self, address: str, event: CloudEvent) -> httpx.Response:
        url, body, now = httpx.URL(self._url), encode_json(event), datetime.now(UTC)
        headers = {
            "host": url.netloc.decode(),
            "user-agent": "ninetynine",
            "content-type": "application/cloudevents+json",
            "webhook-id": event.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self._signer.sign(event.id, now, body.decode()),
        }
        extensions = {"sni_hostname": url.raw_host.decode(), "timeout": {"connect": _CONNECT_SECONDS}}
        return await self._transport.handle_async_request(
            httpx.Request(
                "POST", url.copy_with(host=address), content=body, headers=headers, extensions=extensions
            )
        )


async def _discard(answer: httpx.Response) -> None:
    """Only the status counts, but reading a short body to its end lets the connection be used again."""
    with suppress(httpx.HTTPError, OSError):
        async with aclosing(answer), asyncio.timeout(_BODY_SECONDS):
            async for _ in answer.aiter_raw():
                if answer.num_bytes_downloaded > _LARGEST_ANSWER:
                    return


@cache
def _trusted_authorities() -> SSLContext:
    return httpx.create_ssl_context()
