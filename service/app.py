"""The composition root: one process's store, routes and background work."""

import asyncio
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from functools import partial
from typing import Any

from litestar import Litestar
from litestar.config.cors import CORSConfig
from litestar.datastructures import MutableScopeHeaders
from litestar.types import ASGIApp, Message, Scope

from events.redis.link import StoreUnavailable
from events.store import Store
from service.auth.api_keys import ApiKeys
from service.background.housekeeping import erase_expired_games, trim_feeds
from service.background.repeating import cancel, repeat
from service.background.scheduler import Scheduler
from service.context import Context
from service.http.problems import answer_error
from service.http.request_log import RequestLog
from service.http.routes.api import ENDPOINTS
from service.http.routes.pages import page_routes
from service.http.routes.reference import reference_routes
from service.http.routing import routes_to
from service.settings import Settings
from service.webhooks.deliveries import Deliveries
from service.webhooks.url_guard import Resolver, UrlGuard, resolve_by_dns


def build_context(settings: Settings, resolve: Resolver = resolve_by_dns) -> Context:
    store = Store(settings.redis_url, settings.cluster, settings.ping_seconds)
    return Context(
        settings, ApiKeys(settings.api_keys), store, UrlGuard(settings.webhook_allow_private, resolve)
    )


def build_app(context: Context) -> ASGIApp:
    @asynccontextmanager
    async def working(_: Litestar) -> AsyncIterator[None]:
        with suppress(StoreUnavailable):
            await context.store.clock.synchronize()
        tasks = [asyncio.create_task(job) for job in _background_jobs(context)]
        try:
            yield
        finally:
            await cancel(tasks)
            await context.store.link.close()

    app = Litestar(
        [*routes_to(ENDPOINTS, context), page_routes(), reference_routes()],
        exception_handlers={Exception: answer_error},
        cors_config=_cors(context.settings.origins),
        before_send=[_vary] if context.settings.origins else [],
        lifespan=[working],
        openapi_config=None,
        logging_config=None,
    )
    return RequestLog(app)


def _background_jobs(context: Context) -> list[Coroutine[Any, Any, None]]:
    store, days = context.store, context.settings.retain_days
    jobs = [repeat(store.listener.run, 0), repeat(store.clock.synchronize, 10), Scheduler(store).run()]
    if context.api_keys.are_required:
        jobs += Deliveries(context).run(), repeat(partial(trim_feeds, store, context.api_keys.tenants), 600)
    if days is not None:
        jobs.append(repeat(partial(erase_expired_games, store, timedelta(days=days)), 2))
    return jobs


def _cors(origins: list[str]) -> CORSConfig | None:
    if not origins:
        return None
    return CORSConfig(
        allow_origins=origins,
        allow_methods=["GET", "POST", "DELETE"],
        allow_headers=[
            "Authorization",
            "Cache-Control",
            "Content-Type",
            "Idempotency-Key",
            "If-None-Match",
            "Last-Event-ID",
            "X-Request-Id",
        ],
        expose_headers=["ETag", "Location", "Retry-After", "X-Request-Id"],
    )


async def _vary(message: Message, scope: Scope) -> None:
    """Litestar's CORS replaces a view's `Vary: Authorization`, and sets none when it allows no origin."""
    if message["type"] == "http.response.start":
        MutableScopeHeaders.from_message(message)["Vary"] = "Authorization, Origin"
