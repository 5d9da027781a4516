from tests.e2e.live.observing import SAY
from tests.support.api import ok
from tests.support.direct_store import losing_versions
from tests.support.logins import ME, guest
from tests.support.programs import ANSWER, program
from tests.support.waiting import eventually

GAMES = 50


def test_fifty_games_at_once_go_on_through_a_crash_of_the_service_and_of_the_bot(
    start_service, private_redis, start_bot, tmp_path
):
    service = start_service(redis_url=private_redis.url)
    login, asked, allowed = guest(service), tmp_path / "asked", tmp_path / "allowed"
    # It answers only so many views, so that each crash comes in the thick of every game.
    counting = (
        f"with open('{asked}', 'a') as file: file.write('.')\n"
        f"while os.path.getsize('{asked}') > os.path.getsize('{allowed}'): time.sleep(0.01)\n{ANSWER}"
    )

    def play_until(moves):
        allowed.write_text("." * moves)
        eventually(lambda: asked.exists() and asked.stat().st_size > moves, 60)

    def start():
        options = f"--games={GAMES}", "--move-seconds=60"
        return start_bot(*options, url=service.url, token=login.token, command=program(counting))

    allowed.touch()
    # With no king to jump to 99, no game is over within a few moves.
    rules = {"base": "classic", "lives": 2, "cards": {"K": {"add": [10]}}}
    table = {"rules": rules, "players": [ME, {"bot": "greedy"}], "turn_seconds": 30}
    games = [login.create(**table, seed=str(number)) for number in range(GAMES)]
    first = start()
    play_until(2 * GAMES)
    service.kill()
    first.says("Trying again")
    service.start()
    play_until(4 * GAMES)
    first.process.kill()
    assert first.results == [] and len(login.game_ids(status="active")) == GAMES

    allowed.write_text("." * 99_999)
    second = start().exits()
    assert sorted(line.rpartition("/")[2] for line in second.results) == sorted(game.id for game in games)
    happened = {event["type"] for game in games for version in game.events() for event in version["events"]}
    assert "game_finished" in happened and not happened & {
        "turn_timed_out",
        "player_resigned",
        "game_aborted",
    }


def test_a_move_that_a_failover_loses_is_made_again(service, start_bot):
    login = guest(service)
    game = login.create(players=[ME, {"name": "Bob"}])
    with losing_versions(service, game):
        start_bot(token=login.token)
        eventually(lambda: game.view()["version"] == 2, 60)
    ok(game.move(1, SAY))
    eventually(lambda: game.view()["turn"]["seat"] == 1)
    assert [version["events"][0]["type"] for version in game.events()[1:]] == ["player_said", "card_played"]
