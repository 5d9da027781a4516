import re
from pathlib import Path
from types import SimpleNamespace

from tests.support.logins import ME, guest
from tests.support.nginx import nginx

GUIDE = Path(__file__).parents[2] / "docs" / "socket.md"


def test_the_guides_client_plays_ten_games_at_once_through_nginx(new_visitor, service, tmp_path):
    ada = guest(service)
    for _ in range(10):
        ada.create(rules={"base": "classic", "lives": 1}, players=[ME, {"bot": "random"}], bot_delay_ms=0)
    script = re.search(r"```js\n(.*?)```", GUIDE.read_text(), re.DOTALL)[1]
    with nginx(tmp_path, service) as origin:
        page = new_visitor(SimpleNamespace(url=origin)).page
        page.goto("/")
        lines = []
        page.on("console", lambda line: lines.append(line.text))
        page.evaluate(f"(login) => {{ {script} }}", ada.token)
        while len(lines) < 10:
            page.wait_for_event("console")
        page.close()
    assert sorted(lines) == sorted(f"{game_id} is over" for game_id in ada.game_ids(status="finished"))
