"""Registering, listing and removing webhooks."""

import secrets
from base64 import b64encode
from datetime import datetime
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct

from domain.game.events import PublicEvent
from events.webhooks.registry import MOST_WEBHOOKS, DeliveryFailure, Webhook
from service.http.endpoint import Operation
from service.http.replies import Reply
from service.http.request import Call
from service.problems import Problem
from service.webhooks.url_guard import RefusedUrl

EVENT_TYPES = tuple(str(kind.__struct_config__.tag) for kind in get_args(PublicEvent))

EventType = Annotated[str, Meta(extra_json_schema={"enum": sorted(EVENT_TYPES)})]


class NewWebhook(Struct, frozen=True, forbid_unknown_fields=True):
    """Without `events`, every version is delivered."""

    url: Annotated[str, Meta(max_length=2000)]
    events: Annotated[tuple[EventType, ...], Meta(min_length=1)] | None = None


class CreatedWebhook(Struct, frozen=True):
    """`secret` is shown this once."""

    id: str
    secret: str


class WebhookView(Struct, frozen=True):
    """`failures` counts the tries since the last success."""

    id: str
    url: str
    events: tuple[str, ...]
    state: Literal["active", "failing"]
    failures: int
    retry_at: datetime | None
    last_failure: DeliveryFailure | None
    created_at: datetime


class WebhookPage(Struct, frozen=True):
    """A tenant has 20 webhooks at most, so `next` is always null."""

    items: list[WebhookView]
    next: str | None


@Operation(
    "POST",
    "/v1/webhooks",
    callers=("key",),
    body=NewWebhook,
    examples={"results": {"url": "https://example.com/ninetynine", "events": ["game_finished"]}},
    status=201,
    answer=CreatedWebhook,
)
async def create_webhook(call: Call) -> Reply:
    """Register a webhook

    Each later version that holds one of `events` is posted as its CloudEvent, at least once, signed
    by Standard Webhooks.
    """
    tenant = call.tenant_by_key()
    request = await call.body(NewWebhook)
    events = request.events or EVENT_TYPES
    for index, name in enumerate(events):
        if name not in EVENT_TYPES:
            raise Problem("invalid_request", f"events takes {', '.join(EVENT_TYPES)}.", f"/events/{index}")
    try:
        await call.context.url_guard.addresses_of(request.url)
    except RefusedUrl as refusal:
        raise Problem("invalid_request", f"url is refused: {refusal}.", "/url") from None

    secret = f"whsec_{b64encode(secrets.token_bytes(32)).decode()}"
    events = tuple(dict.fromkeys(events))
    webhook = Webhook(secrets.token_hex(12), tenant, request.url, events, secret, call.store.clock.now())
    if not await call.store.webhooks.add(webhook, await call.store.feed.end(tenant)):
        raise Problem("invalid_request", f"A tenant may have {MOST_WEBHOOKS} webhooks; remove one first.", "")
    return Reply(CreatedWebhook(webhook.id, secret), 201)


@Operation("GET", "/v1/webhooks", callers=("key",), answer=WebhookPage)
async def list_webhooks(call: Call) -> Reply:
    """List the tenant's webhooks, with how their deliveries are going"""
    views = [
        WebhookView(
            id=webhook.id,
            url=webhook.url,
            events=webhook.events,
            state="failing" if progress.failures else "active",
            failures=progress.failures,
            retry_at=progress.retry_at,
            last_failure=progress.last_failure,
            created_at=webhook.created_at,
        )
        for webhook in await _webhooks_of(call, call.tenant_by_key())
        if (progress := await call.store.webhooks.progress(webhook.id))
    ]
    return Reply(WebhookPage(views, None))


@Operation("DELETE", "/v1/webhooks/{webhook_id}", callers=("key",), status=204)
async def delete_webhook(call: Call) -> Reply:
    """Remove a webhook"""
    webhook_id = call.path_part("webhook_id")
    if webhook_id not in [webhook.id for webhook in await _webhooks_of(call, call.tenant_by_key())]:
        raise Problem("not_found", "There is no such webhook; GET /v1/webhooks lists yours.")
    await call.store.webhooks.remove(webhook_id)
    return Reply(None, 204)


async def _webhooks_of(call: Call, tenant: str) -> list[Webhook]:
    return [webhook for webhook in await call.store.webhooks.all() if webhook.tenant == tenant]
