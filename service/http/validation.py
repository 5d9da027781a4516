"""Reading a request's body and query into their types, with errors that point at the field."""

import re
from typing import TypeVar
from urllib.parse import parse_qsl

import msgspec
from typing_extensions import TypeForm

from domain.refusal import Params
from service.formats.json_text import MalformedJson, as_utf8, decode_json
from service.problems import Code, Problem

T = TypeVar("T")

_COMPLAINT = re.compile(r"(?P<complaint>.*?)(?: - at (?:`key` in )?`\$(?P<path>[^`]*)`)?", re.DOTALL)
_NAMED_FIELD = re.compile(r"Object (?:contains unknown|missing required) field `(.*)`", re.DOTALL)
_BOUND = re.compile(r"Expected `\w+` (?:of length )?(?P<sign>[<>])= (?P<number>-?\d+)(?:\.0)?")
_RULE_FIELDS = (["rules"], ["cards"])


def read_body(raw: bytes, kind: TypeForm[T]) -> T:
    try:
        return decode_json(as_utf8(raw).strip() or b"{}", kind)
    except MalformedJson as error:
        raise Problem("malformed_request", f"The body must be JSON, but {error}.") from None
    except msgspec.ValidationError as error:
        raise _invalid(error) from None


def read_query(raw: bytes, kind: type[T]) -> T:
    if not raw:
        return kind()
    try:
        return msgspec.convert(_given(raw), kind, strict=False)
    except msgspec.ValidationError as error:
        raise _invalid(error) from None


def _given(query: bytes) -> dict[str, str]:
    """Clients write `cursor=` for none. An empty credential or player must not widen the answer, though."""
    pairs = parse_qsl(query.decode("latin-1"), keep_blank_values=True)
    return {name: value for name, value in pairs if value or name in ("ticket", "external_id")}


def _invalid(error: msgspec.ValidationError) -> Problem:
    parts = _COMPLAINT.fullmatch(str(error))
    assert parts is not None
    complaint = parts["complaint"]
    # msgspec writes "[...]" for a key of a mapping, so the pointer stops at the mapping.
    known_path, in_mapping, _ = (parts["path"] or "").partition("[...]")
    steps = re.findall(r"\w+", known_path)
    detail = f"{'.'.join(steps) or 'The body'}: {complaint[:200]}."
    is_rule = steps[:1] in _RULE_FIELDS
    if not in_mapping and (field := _NAMED_FIELD.fullmatch(complaint)):
        steps.append(field[1][:200].replace("~", "~0").replace("/", "~1"))
    code: Code = "invalid_rules" if is_rule else "invalid_request"
    return Problem(code, detail, "".join(f"/{step}" for step in steps), params=_bound_in(complaint))


def _bound_in(complaint: str) -> Params:
    bound = _BOUND.fullmatch(complaint)
    return {"min" if bound["sign"] == ">" else "max": int(bound["number"])} if bound else {}
