"""What the service says about itself."""

from typing import Literal

from msgspec import Struct

from domain.game.options import BOT_NAMES, BotName
from domain.rules.house_rules import DESCRIPTIONS
from domain.rules.presets import PRESETS
from domain.rules.rule_set import Rules
from service.http.endpoint import Operation
from service.http.replies import Reply
from service.http.request import Call


class HouseRuleInfo(Struct, frozen=True):
    name: str
    description: str


class Rulebook(Struct, frozen=True):
    presets: dict[str, Rules]
    house_rules: list[HouseRuleInfo]
    bots: tuple[BotName, ...]


class Health(Struct, frozen=True):
    status: Literal["ok"]


RULEBOOK = Rulebook(PRESETS, [HouseRuleInfo(*rule) for rule in DESCRIPTIONS.items()], BOT_NAMES)


@Operation("GET", "/v1/rules", callers=("spectator",), answer=Rulebook, unguarded=True)
async def get_rules(call: Call) -> Reply:
    """List the presets, the house rules and the bots"""
    return Reply(RULEBOOK)


@Operation("GET", "/healthz", callers=("spectator",), answer=Health, unguarded=True)
async def check_health(call: Call) -> Reply:
    """Check that the process answers"""
    return Reply(Health("ok"))


@Operation(
    "GET", "/readyz", callers=("spectator",), answer=Health, errors=("store_unavailable",), unguarded=True
)
async def check_readiness(call: Call) -> Reply:
    """Check that Redis answers too"""
    await call.store.check()
    return Reply(Health("ok"))
