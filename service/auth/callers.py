"""Who is asking about a game, and what that lets them see."""

from typing import Literal

from msgspec import Struct

from domain.game.commands import Sender
from domain.game.state import State
from domain.views.view import Viewer
from events.log.commit import Game
from events.log.journal import NoSuchGame
from service.auth import tokens
from service.problems import Problem

CallerRole = Literal["spectator", "invite", "player", "host", "key"]
Roles = tuple[CallerRole, ...]

ANYONE: Roles = ("spectator", "invite", "player", "host", "key")

_CREDENTIALS: dict[CallerRole, str] = {
    "invite": "the invite token",
    "player": "a player's token",
    "host": "the host token",
    "key": "the API key",
}


class Caller(Struct, frozen=True, gc=False):
    """`subject` tells callers apart: what their token says, or their tenant."""

    role: CallerRole
    subject: str
    player_id: int | None = None

    @property
    def sender(self) -> Sender:
        return Sender(self.role if self.role in ("host", "key") else "player", self.player_id)

    def viewer(self, reveal: bool = False) -> Viewer:
        return Viewer(self.player_id, sees_all_cards=reveal, sees_external_ids=self.role == "key")

    def is_dead_in(self, state: State) -> bool:
        """True once the player has left, or their token has been replaced."""
        if self.player_id is None:
            return False
        seat = state.seat_of(self.player_id)
        return seat is None or tokens.player_subject(state.players[seat]) != self.subject


SPECTATOR = Caller("spectator", "spectator")


def key_caller(tenant: str) -> Caller:
    return Caller("key", f"tenant.{tenant}")


def caller_named(subject: str) -> Caller:
    if subject == tokens.HOST:
        return Caller("host", subject)
    if subject == tokens.INVITE:
        return Caller("invite", subject)
    return Caller("player", subject, int(subject.split(".")[1]))


def caller_of(game: Game, credential: str | None, tenant: str | None) -> Caller:
    """`tenant` is whose API key the credential is, if it is one. The caller's token may be dead."""
    if tenant is not None:
        if tenant != game.origin.tenant:
            raise NoSuchGame
        return key_caller(tenant)
    if credential is not None and (subject := tokens.subject_of_token(game, credential)):
        return caller_named(subject)
    if credential is None and game.state.options.visibility != "private":
        return SPECTATOR
    raise stranger_to(game)


def stranger_to(game: Game) -> Exception:
    """A private game does not admit to existing."""
    if game.state.options.visibility == "private":
        return NoSuchGame()
    return Problem(
        "unauthorized", "This credential is not one of this game's; check it, or send none to watch."
    )


def check_alive(caller: Caller, state: State) -> None:
    if caller.is_dead_in(state):
        raise Problem("unauthorized", "This token has died: its player left, or it was replaced.")


def check_role(caller: Caller, allowed: Roles) -> None:
    if caller.role not in allowed:
        needed = " or ".join(_CREDENTIALS[role] for role in allowed)
        if caller.role == "spectator":
            raise Problem("unauthorized", f"Send {needed} as 'Authorization: Bearer ...'.")
        raise Problem("forbidden", f"This takes {needed}, and you sent {_CREDENTIALS[caller.role]}.")
