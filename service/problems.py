"""Every error as an RFC 9457 problem document with a stable code."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Literal

from msgspec import Struct

from domain.refusal import RefusalCode

Code = (
    RefusalCode
    | Literal[
        "cursor_expired",
        "idempotency_key_reused",
        "internal_error",
        "malformed_request",
        "method_not_allowed",
        "rate_limited",
        "store_unavailable",
        "too_large",
        "unauthorized",
    ]
)

STATUS_OF: dict[Code, int] = {
    "malformed_request": 400,
    "unauthorized": 401,
    "forbidden": 403,
    "not_found": 404,
    "method_not_allowed": 405,
    "stale_turn": 409,
    "not_your_turn": 409,
    "no_draw_owed": 409,
    "game_full": 409,
    "game_not_waiting": 409,
    "game_not_active": 409,
    "game_not_over": 409,
    "too_few_players": 409,
    "cursor_expired": 410,
    "too_large": 413,
    "invalid_request": 422,
    "invalid_rules": 422,
    "invalid_record": 422,
    "unsupported_record": 422,
    "idempotency_key_reused": 422,
    "card_not_in_hand": 422,
    "over_limit": 422,
    "wrong_announcement": 422,
    "announcement_required": 422,
    "value_required": 422,
    "next_seat_required": 422,
    "illegal_move": 422,
    "rate_limited": 429,
    "internal_error": 500,
    "store_unavailable": 503,
}


class Problem(Exception):
    """A refusal by the service rather than by the rules."""

    def __init__(
        self, code: Code, detail: str, pointer: str | None = None, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.pointer = pointer
        self.headers = headers or {}


class FieldError(Struct, frozen=True):
    """`pointer` is a JSON pointer into the body, or names a query parameter or header in the same form."""

    pointer: str
    detail: str


class ProblemDocument(Struct, frozen=True, omit_defaults=True):
    """An RFC 9457 problem. Branch on `code`; `detail` is for people, and may be reworded."""

    type: str
    title: str
    status: int
    code: str
    detail: str
    errors: tuple[FieldError, ...] = ()


def document_for(problem: Problem) -> ProblemDocument:
    status = STATUS_OF[problem.code]
    errors = () if problem.pointer is None else (FieldError(problem.pointer, problem.detail),)
    return ProblemDocument(
        "about:blank", HTTPStatus(status).phrase, status, problem.code, problem.detail, errors
    )
