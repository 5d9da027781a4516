"""Every endpoint of the API, under the heading that the OpenAPI document gives it."""

from service.http.endpoint import Endpoint
from service.http.routes import (
    creating,
    feed,
    games,
    history,
    lobby,
    moves,
    records,
    rematch,
    service,
    stream,
    webhooks,
)

SECTIONS: dict[str, tuple[Endpoint, ...]] = {
    "games": (creating.create_game, games.list_games, games.get_game, games.erase_game),
    "play": (moves.make_move, history.list_events, stream.stream_game, stream.create_ticket),
    "lobby": (lobby.join_game, lobby.leave_game, lobby.start_game, lobby.abort_game, rematch.rematch),
    "replay": (history.get_summary, records.export_record, records.import_record),
    "platform": (
        lobby.replace_token,
        feed.get_feed,
        webhooks.create_webhook,
        webhooks.list_webhooks,
        webhooks.delete_webhook,
    ),
    "service": (service.get_rules, service.check_health, service.check_readiness),
}

ENDPOINTS = tuple(endpoint for section in SECTIONS.values() for endpoint in section)
