"""Reading a record from the bytes of a file or a request."""

import re
from contextlib import suppress

import msgspec
from msgspec import Struct

from domain.decide import RULES_REVISION
from domain.record import RECORD_FORMAT, Record
from domain.refusal import Refusal
from domain.verify import invalid_at
from service.json_text import MAX_DEPTH, MalformedJson, as_utf8, decode_json

LARGEST_RECORD = 16 * 1024 * 1024

# A game's metadata may be as deep as a request allows, and lies four levels deeper in its record.
_DEEPEST = MAX_DEPTH + 4
_VERSION_FIELD = re.compile(rb'"version"\s*:\s*(\d{1,9})\b')
_HISTORY_PATH = re.compile(r"`\$\.history\[(\d+)\]")


class _Heading(Struct):
    format: object = None
    rules_revision: object = None


def read_record(raw: bytes) -> Record:
    try:
        _check_supported(decode_json(raw, _Heading, max_depth=_DEEPEST))
        return decode_json(raw, Record, max_depth=_DEEPEST)
    except MalformedJson as error:
        raise Refusal("invalid_record", f"The record is not whole JSON{_how_far(raw)}: {error}.") from None
    except msgspec.ValidationError as error:
        if place := _HISTORY_PATH.search(str(error)):
            raise invalid_at(int(place[1]) + 1, f"{str(error)[:300]}.") from None
        raise Refusal("invalid_record", f"This is not a valid record: {str(error)[:300]}.") from None


def _check_supported(heading: _Heading) -> None:
    if not (isinstance(heading.format, str) and heading.format.startswith("ninetynine-record/")):
        raise Refusal("invalid_record", f"This is not a record: its format must be {RECORD_FORMAT!r}.")
    if heading.format != RECORD_FORMAT:
        raise _unsupported(f"format {heading.format[:40]!r}", repr(RECORD_FORMAT))
    if isinstance(heading.rules_revision, int) and heading.rules_revision != RULES_REVISION:
        raise _unsupported(f"rules_revision {heading.rules_revision}", str(RULES_REVISION))


def _unsupported(found: str, known: str) -> Refusal:
    return Refusal(
        "unsupported_record", f"The record has {found}, and this release reads {known}; upgrade it."
    )


def _how_far(raw: bytes) -> str:
    with suppress(MalformedJson):
        if versions := _VERSION_FIELD.findall(as_utf8(raw)):
            return f" (the last version in it is {int(versions[-1])})"
    return ""
