"""Many rated games that end at once, and the audit of how they were counted."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from openskill.models import PlackettLuce

from events.ratings.rating_log import result_stored_in
from events.ratings.results import subscription_name
from events.ratings.tables import Tables
from tests.support.api import ok
from tests.support.direct_store import on_redis, with_store
from tests.support.service_process import rebuild
from tests.support.tenants import ACME
from tests.support.waiting import eventually

_TABLES = Tables("acme")
_GAMES_A_PERSON = 10


@dataclass
class Rush:
    """`places` has each ended game's people, the winner first. `checks` are exit codes of `rebuild`."""

    places: dict[str, tuple[str, ...]] = field(default_factory=dict)
    log: list = field(default_factory=list)
    served: dict[str, dict] = field(default_factory=dict)
    served_after_rebuild: dict[str, dict] = field(default_factory=dict)
    checks: list[int] = field(default_factory=list)


def deal(api, count, chance):
    def new_game():
        pair = chance.sample(range(max(2, 2 * count // _GAMES_A_PERSON)), 2)
        players = [{"name": "Ada", "external_id": f"u{number}"} for number in pair]
        return api.create(ACME, rated=True, turn_seconds=3600, players=players)

    return [new_game() for _ in range(count)]


def resign(games, rush, client):
    for game in games:
        loser = client.chance.randrange(2)
        view = client.ask("POST", f"{game.path}/moves", game.tokens[loser], {"type": "resign"})["game"]
        rush.places[game.id] = view["players"][1 - loser]["person"], view["players"][loser]["person"]


def read_back(service, rush):
    def served():
        people = {person for places in rush.places.values() for person in places}
        return {
            each: ok(service.get(f"/v1/people/{each}", ACME))["ratings"].get("classic") for each in people
        }

    def note_rebuild(*flags):
        run = rebuild(*flags, redis_url=service.settings["redis_url"], cluster=service.settings["cluster"])
        rush.checks.append(run.returncode)

    async def is_all_read(store):
        checkpoint = await store.checkpoints.get(subscription_name("acme"))
        return not (await store.results_log.read("acme", checkpoint.cursor, 1))[1]

    # Not the length of the log, which would be reached before a game was counted again.
    eventually(lambda: with_store(service, is_all_read), 90)
    rush.log = list(map(result_stored_in, on_redis(service, "XRANGE", _TABLES.log, "-", "+")))
    rush.served = served()
    note_rebuild("--check")
    derived = _TABLES.counted, _TABLES.skills("classic"), _TABLES.board("classic")
    assert on_redis(service, "DEL", *derived) == 3
    note_rebuild()
    note_rebuild("--check")
    rush.served_after_rebuild = served()


def complaints(rush):
    counted = Counter(result.game_id for result in rush.log)
    for game_id in rush.places.keys() | counted.keys():
        if counted[game_id] != (game_id in rush.places):
            yield f"game {game_id} was counted {counted[game_id]} times"
    for result in rush.log:
        if result.people != rush.places.get(result.game_id):
            yield f"game {result.game_id} was counted with the wrong places"
    for person, expected in _by_openskill(rush.log).items():
        if not expected.items() <= (rush.served.get(person) or {}).items():
            yield f"person {person} has {rush.served.get(person)}, and openskill gives {expected}"
    if rush.checks != [0, 0, 0]:
        yield f"rebuild --check, rebuild and rebuild --check exited with {rush.checks}"
    if rush.served_after_rebuild != rush.served:
        yield "the rebuild gave other ratings"


def _by_openskill(log):
    model = PlackettLuce()
    skills = defaultdict(model.rating)
    for result in log:
        rated = model.rate([[skills[person]] for person in result.people])
        skills.update((person, skill) for person, [skill] in zip(result.people, rated, strict=True))
    games = Counter(person for result in log for person in result.people)
    wins = Counter(result.people[0] for result in log)
    return {
        person: {"mu": skill.mu, "sigma": skill.sigma, "games": games[person], "wins": wins[person]}
        for person, skill in skills.items()
    }
