"""The one place where an exception becomes an answer."""

from typing import Any

import msgspec
from litestar import Request, Response
from litestar.exceptions import HTTPException

from domain.refusal import Refusal
from events.log.journal import NoSuchGame
from events.log.stored_format import UnknownFormat
from events.redis.link import StoreUnavailable
from events.subscriptions.tenant_log import CursorExpired
from service.problems import Problem, document_for
from service.telemetry.logs import log_fault


def answer_error(request: Request[Any, Any, Any], error: Exception) -> Response[bytes]:
    problem = _as_problem(error)
    notes = request.scope["state"]
    notes["problem"] = problem.code
    if problem.code == "internal_error":
        log_fault("request failed", error, request_id=notes.get("request_id"))
    headers = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", **problem.headers}
    if problem.code == "unauthorized":
        headers["WWW-Authenticate"] = "Bearer"
    document = document_for(problem)
    body = msgspec.json.encode(document)
    return Response(body, status_code=document.status, media_type="application/problem+json", headers=headers)


def _as_problem(error: Exception) -> Problem:
    match error:
        case Problem():
            return error
        case Refusal():
            return Problem(error.code, error.detail, error.pointer)
        case NoSuchGame():
            return Problem("not_found", "There is no such game. Check the id; a private game needs a token.")
        case CursorExpired():
            return Problem(
                "cursor_expired", "The feed no longer reaches back to this cursor; start without one."
            )
        case StoreUnavailable():
            return _unavailable(f"The store is unavailable ({error}). Retry with the same Idempotency-Key.")
        case UnknownFormat():
            return _unavailable(f"{error} Retry once every replica has been upgraded.")
        case HTTPException(status_code=404):
            return Problem("not_found", "There is no such path; /openapi.json lists them all.")
        case HTTPException(status_code=405):
            detail = "This path does not take that method; the Allow header lists those it does."
            return Problem("method_not_allowed", detail, headers=error.headers)
        case HTTPException(status_code=400):
            return Problem("malformed_request", f"{error.detail}.")
        case _:
            return Problem("internal_error", "The service failed. Its log has more, under X-Request-Id.")


def _unavailable(detail: str) -> Problem:
    return Problem("store_unavailable", detail, headers={"Retry-After": "1"})
