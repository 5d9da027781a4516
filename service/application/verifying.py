"""Verifying an uploaded record in another process, where it cannot stall the event loop."""

from domain.game.history import Version
from domain.game.state import State
from domain.records.verify import verify
from events.log import stored_format
from events.log.commit import Commit, Game, Origin, fold, new_commit_id
from service.formats.record_text import read_record


def prepare_import(raw: bytes, game_id: str, origin: Origin) -> tuple[Game, list[stored_format.Fields]]:
    """The game, and its entries as bytes, which are cheap to hand back."""
    versions, _ = verify(read_record(raw), State(game_id, imported=True))
    commits = [_commit(version, origin if version.version == 1 else None) for version in versions]
    return fold(game_id, None, commits), list(map(stored_format.encode, commits))


def _commit(v: Version, origin: Origin | None) -> Commit:
    return Commit(v.version, v.at, v.by, v.player, v.command, v.events, new_commit_id(), None, origin)
