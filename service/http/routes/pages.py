"""The card table: static files, which use only the public API."""

from pathlib import Path

from litestar import MediaType, Response, Router, route
from litestar.datastructures import CacheControlHeader

from service.http.routes.static_files import static_files

_FILES = Path(__file__).parents[2] / "web"

PAGE_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


@route("/", http_method=["GET", "HEAD"], sync_to_thread=True)
def card_table() -> Response[bytes]:
    return Response((_FILES / "index.html").read_bytes(), media_type=MediaType.HTML)


def page_routes() -> Router:
    files = static_files("/web", [_FILES])
    always_fresh = CacheControlHeader(no_cache=True)
    return Router(
        "/", route_handlers=[card_table, files], response_headers=PAGE_HEADERS, cache_control=always_fresh
    )
