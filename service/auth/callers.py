"""Who is asking, and what that lets them see."""

from typing import Literal

from msgspec import Struct

from domain.deciding.lobby import check_over
from domain.game.commands import Sender
from domain.game.state import State
from domain.views.view import Viewer
from events.redis.keys import OPEN_TENANT
from service.auth import tokens
from service.problems import Problem

CallerRole = Literal["anonymous", "invite", "player", "host", "key"]
Roles = tuple[CallerRole, ...]

HOSTS: Roles = ("host", "key")
CREDENTIAL_HOLDERS: Roles = ("invite", "player", *HOSTS)
ANYONE: Roles = ("anonymous", *CREDENTIAL_HOLDERS)

_CREDENTIALS: dict[CallerRole, str] = {
    "invite": "the invite token",
    "player": "a player's token",
    "host": "the host token",
    "key": "the API key",
}


class Caller(Struct, frozen=True, gc=False):
    """`subject` tells the callers of one game apart, and stored receipts depend on it."""

    role: CallerRole
    tenant: str
    subject: str
    address: str = ""
    player_id: int | None = None

    @property
    def party(self) -> str:
        """Whose share of a bound this caller uses. An open service has one tenant, of strangers."""
        return self.address if self.tenant == OPEN_TENANT else self.tenant

    @property
    def sender(self) -> Sender:
        return Sender(self.role if self.role in ("host", "key") else "player", self.player_id)

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.player_id, sees_external_ids=self.role == "key")

    def viewer_of(self, latest: State, reveal: bool) -> Viewer:
        """The one way to a viewer who sees every card."""
        if reveal:
            check_over(latest)
        return Viewer(self.player_id, sees_all_cards=reveal, sees_external_ids=self.role == "key")

    def is_dead_in(self, state: State) -> bool:
        """True once the player has left, or their token has been replaced."""
        if self.player_id is None:
            return False
        seat = state.seat_of(self.player_id)
        return seat is None or tokens.player_subject(state.players[seat]) != self.subject

    def check_alive(self, state: State) -> None:
        if self.is_dead_in(state):
            raise Problem("unauthorized", "This token has died: its player left, or it was replaced.")

    def check_role(self, allowed: Roles) -> None:
        if self.role not in allowed:
            roles = tuple(role for role in allowed if role in _CREDENTIALS)
            needed = " or ".join(_CREDENTIALS[role] for role in roles)
            if self.role == "anonymous":
                raise Problem(
                    "unauthorized",
                    f"Send {needed} as 'Authorization: Bearer ...'.",
                    params={"allowed": roles},
                )
            raise Problem(
                "forbidden",
                f"This takes {needed}, and you sent {_CREDENTIALS[self.role]}.",
                params={"allowed": roles, "given": self.role},
            )


def anonymous(tenant: str, address: str) -> Caller:
    return Caller("anonymous", tenant, "spectator", address)


def key_holder(tenant: str) -> Caller:
    return Caller("key", tenant, f"tenant.{tenant}")


def token_holder(tenant: str, subject: str, address: str) -> Caller:
    if subject == tokens.HOST:
        return Caller("host", tenant, subject, address)
    if subject == tokens.INVITE:
        return Caller("invite", tenant, subject, address)
    return Caller("player", tenant, subject, address, int(subject.split(".")[1]))
