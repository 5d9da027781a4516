"""Each person's games: all that seat them or that they host, and those in which it is their turn."""

from collections.abc import Collection

from domain.game.state import State, Status
from events.log.commit import Game
from events.projections.lists import in_order, list_position, newest_first
from events.projections.projection import Entries, Projection, standing
from events.redis import keys
from events.redis.link import Link


def people_in(state: State) -> set[str]:
    return set(filter(None, [state.created_by, *(player.person for player in state.players)]))


def person_on_turn(state: State) -> str | None:
    """A person who has two seats acts for the first."""
    if state.turn is None or (person := state.players[state.turn.seat].person) is None:
        return None
    return person if state.seat_of_person(person) == state.turn.seat else None


def _key(partition: int, person: str, which: str | None) -> str:
    return keys.in_partition(partition, f"games-of:{person}:{which or 'any'}")


def _turns_key(partition: int, person: str) -> str:
    return keys.in_partition(partition, f"turns-of:{person}")


def _games(game: Game) -> Entries:
    state, partition = game.state, keys.partition_of(game.id)
    return {
        (_key(partition, person, status), list_position(state)): 0
        for person in people_in(state)
        for status in (None, state.status)
    }


def _turns(game: Game) -> Entries:
    person = person_on_turn(game.state)
    return {(_turns_key(keys.partition_of(game.id), person), list_position(game.state)): 0} if person else {}


def _topic_of(key: str) -> str:
    return keys.games_of_topic(key.split(":")[3])


GAMES_OF = Projection("games-of", ("games-of:*",), _games, standing, _topic_of)
TURNS_OF = Projection("turns-of", ("turns-of:*",), _turns, lambda game: person_on_turn(game.state), _topic_of)


async def games_of(
    link: Link, person: str, statuses: Collection[Status], on_turn: bool, cursor: str | None, limit: int
) -> tuple[list[str], str | None]:
    """The ids of a page of them, newest first."""

    def keys_in(partition: int) -> list[str]:
        if on_turn:
            return [_turns_key(partition, person)]
        return [_key(partition, person, status) for status in in_order(statuses)]

    return await newest_first(link, keys_in, cursor, limit)
