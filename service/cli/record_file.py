"""The FILE argument of `verify` and `replay`."""

import sys

import click

from domain.game.history import Version
from domain.game.state import State
from domain.records.verify import verify
from domain.refusal import Refusal
from service.cli.terminal import failure
from service.formats.record_text import read_record

# Far above any record, however it is indented and encoded. It stops a wrong file from filling the memory.
_LARGEST_FILE_MIB = 256

record_argument = click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True))


def verified_game(file: str) -> tuple[list[Version], State]:
    try:
        record = read_record(_content(file))
        return verify(record, State(record.id))
    except Refusal as refusal:
        raise failure(refusal.detail) from None


def _content(file: str) -> bytes:
    if file == "-" and sys.stdin is None:
        raise failure("Standard input is closed; name a file instead.")
    largest = _LARGEST_FILE_MIB * 1024 * 1024
    try:
        with click.open_file(file, "rb") as source:
            content: bytes = source.read(largest + 1)
    except OSError as error:
        raise failure(f"{file} could not be read: {error.strerror}.") from None
    if len(content) > largest:
        raise failure(f"This is not a record: it is larger than {_LARGEST_FILE_MIB} MiB.")
    return content
