"""Checking a record by deciding every command again."""

from itertools import zip_longest

import msgspec

from domain import commands as c
from domain.decide import decide
from domain.due import due_at
from domain.evolve import advance
from domain.history import Version
from domain.record import Record, RecordedVersion, record_of, recorded
from domain.refusal import Refusal
from domain.state import State

_WHO_MAY: dict[type, tuple[c.Role, ...]] = {
    c.Create: ("host", "key", "player"),
    c.Join: ("host", "key", "player"),
    c.Leave: ("host", "key", "player"),
    c.Start: ("host", "key"),
    c.Abort: ("host", "key", "clock"),
    c.TimeOut: ("clock",),
    c.ReplaceToken: ("key",),
    c.OfferRematch: (),
}


def verify(record: Record, blank: State) -> tuple[list[Version], State]:
    """The versions that the record's commands make of `blank`, and their last state."""
    state, versions = blank, []
    for number, claimed in enumerate(record.history, start=1):
        try:
            version = _decided_again(claimed, state)
        except Refusal as refusal:
            raise invalid_at(number, refusal.detail) from None
        except OverflowError:
            raise invalid_at(number, "its time is beyond the calendar.") from None
        state = advance(state, version.events, version.at)
        if difference := _difference(claimed, recorded(version, state)):
            raise invalid_at(number, difference)
        versions.append(version)
    if not state.is_over:
        raise invalid_at(state.version + 1, "the history stops here, before the game is over.")
    heading = record_of(state, ())
    for field in ("rules", "options", "players", "shuffle"):
        if getattr(record, field) != getattr(heading, field):
            raise invalid_at(1, f"the record's {field!r} is not what its history gives.")
    return versions, state


def invalid_at(version: int, cause: str) -> Refusal:
    return Refusal("invalid_record", f"The record is wrong at version {version}: {cause}")


def _decided_again(claimed: RecordedVersion, state: State) -> Version:
    if complaint := _why_out_of_place(claimed, state) or _why_wrong_sender(claimed, state):
        raise Refusal("invalid_record", complaint)
    events = decide(state, claimed.command, c.Sender(claimed.by, claimed.player), claimed.at)
    return Version(claimed.version, claimed.at, claimed.by, claimed.player, claimed.command, events)


def _why_out_of_place(claimed: RecordedVersion, state: State) -> str | None:
    if claimed.version != state.version + 1:
        return f"version {claimed.version} stands in its place."
    if state.is_over:
        return "the game was already over."
    if isinstance(claimed.command, c.Create) != (state.version == 0):
        return "the first command, and no other, must be 'create'."
    if claimed.at < state.updated_at:
        return "it is dated before the version that it follows."
    if claimed.at.utcoffset():
        return "its time is not in UTC."
    return None


def _why_wrong_sender(claimed: RecordedVersion, state: State) -> str | None:
    seat = state.seat_of(claimed.player)
    if claimed.player is not None and (seat is None or claimed.by not in ("player", "bot")):
        return f"player {claimed.player} cannot have given this command."
    mover: c.Role = "bot" if seat is not None and state.players[seat].bot else "player"
    if claimed.by not in _WHO_MAY.get(type(claimed.command), (mover,)):
        return f"this command cannot come from {claimed.by!r}."
    if claimed.by == "clock" and claimed.at < (due_at(state) or claimed.at):
        return "the clock had not run out."
    return None


def _difference(claimed: RecordedVersion, rightful: RecordedVersion) -> str | None:
    if claimed.command != rightful.command:
        return "a record holds no external_id."
    for found, expected in zip_longest(claimed.events, rightful.events):
        if found != expected:
            return f"it has {_spelled(found)} where the rules give {_spelled(expected)}."
    return None


def _spelled(event: object) -> str:
    return "no event" if event is None else msgspec.json.encode(event).decode()
