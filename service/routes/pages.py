"""The card table: static files, which use only the public API."""

from pathlib import Path

from litestar import MediaType, Response, Router, get
from litestar.datastructures import CacheControlHeader
from litestar.static_files import create_static_files_router

_FILES = Path(__file__).parent.parent / "web"

PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@get("/", sync_to_thread=True)
def card_table() -> Response[bytes]:
    return Response((_FILES / "index.html").read_bytes(), media_type=MediaType.HTML)


def page_routes() -> Router:
    files = create_static_files_router("/web", [_FILES], name="web")
    always_fresh = CacheControlHeader(no_cache=True)
    return Router(
        "/", route_handlers=[card_table, files], response_headers=PAGE_HEADERS, cache_control=always_fresh
    )
