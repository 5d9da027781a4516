"""A game as the list of its accepted commands."""

from collections.abc import Iterable
from datetime import datetime

from msgspec import Struct

from domain.game.commands import Command, Role
from domain.game.events import Event
from domain.game.evolve import advance
from domain.game.state import State


class Version(Struct, frozen=True, gc=False):
    """One accepted command, who gave it, and all that came of it."""

    version: int
    at: datetime
    by: Role
    player: int | None
    command: Command
    events: tuple[Event, ...]


def replay(state: State, versions: Iterable[Version]) -> State:
    for version in versions:
        state = advance(state, version.events, version.at)
    return state
