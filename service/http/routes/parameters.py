"""Parts that several requests share."""

from typing import Annotated

from msgspec import Meta, Struct

from domain.deciding.lobby import check_over
from domain.game.options import BOT_NAMES, Entrant, ExternalId, Name, read_bot_name
from domain.refusal import Refusal
from domain.views.view import Viewer
from events.log.commit import Game
from service.auth.callers import Caller
from service.http.request import Call
from service.problems import Problem

DEFAULT_PAGE = 100
LARGEST_PAGE = 1000

Limit = Annotated[int, Meta(ge=1, description="The most items in a page, clamped to 1000.")]
Cursor = Annotated[str, Meta(description="The `next` of the page before.")]
Wait = Annotated[float, Meta(ge=0, description="The most seconds to hold the answer, clamped to 60.")]
After = Annotated[int, Meta(ge=0, description="The last version that the caller has.")]
Reveal = Annotated[bool, Meta(description="Shows every card, once the game is over.")]


class Nothing(Struct, forbid_unknown_fields=True):
    """The body of a request that takes none."""


class NewPlayer(Struct, frozen=True, forbid_unknown_fields=True):
    """A person has a `name`. A bot has `bot`, and a `name` if you like. `external_id` needs the API key."""

    name: Name | None = None
    bot: Annotated[str, Meta(description=f"One of {', '.join(BOT_NAMES)}.")] | None = None
    external_id: ExternalId | None = None

    def entrant(self, pointer: str = "") -> Entrant:
        bot = read_bot_name(self.bot or "")
        if self.bot is not None and bot is None:
            raise Problem("invalid_request", f"bot must be one of {', '.join(BOT_NAMES)}.", f"{pointer}/bot")
        name = self.name or (f"{bot.capitalize()} bot" if bot else "")
        if not name.strip():
            raise Problem("invalid_request", "A player needs a name that is not blank.", f"{pointer}/name")
        return Entrant(name, bot, self.external_id)


def player_id_in(call: Call) -> int:
    text = call.path_part("player_id")
    if not is_number(text):
        raise Refusal("not_found", "The game has no such player; a player's id is a number.")
    return int(text)


def is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 10


def viewer_for(caller: Caller, latest: Game, reveal: bool) -> Viewer:
    """The one way to a viewer who sees every card."""
    if reveal:
        check_over(latest.state)
    return caller.viewer(reveal)


def bad_cursor() -> Problem:
    return Problem("invalid_request", "cursor must be the `next` of an earlier page of this list.", "/cursor")
