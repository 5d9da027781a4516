import re

from playwright.sync_api import expect

from tests.browser.games import happened
from tests.support.api import GameClient
from tests.support.waiting import eventually


def create_with(visitor, service, button, **prearranged):
    """Presses a button of the first screen, and adds to its request what only the API offers."""

    def prearrange(route):
        route.continue_(post_data=route.request.post_data_json | prearranged)

    visitor.page.route("**/v1/games", prearrange, times=1)
    with visitor.page.expect_response("**/v1/games") as answer:
        visitor.button(button).click()
    created, login = answer.value.json(), visitor.device().token
    return GameClient(service, created | {"host_token": login, "players": [{"token": login}]})


def play_and_announce(visitor, game, off_by=0):
    """Plays the first card that has only one value."""
    you = game.view(0, wait=30)["you"]
    move = next(move for move in you["legal_moves"] if not move["card"].startswith("A"))
    card = visitor.hand.get_by_role("button").nth(you["hand"].index(move["card"]))
    card.click()
    visitor.announce(move["announce"] + off_by)
    expect(visitor.field("New total?")).to_be_hidden()


def test_a_french_game_against_bots_is_played_to_its_end_with_a_house_rule(ada, service):
    ada.page.goto("/#/")
    ada.field("Your name").fill("Ada")
    ada.field("French").check()
    ada.field("Pace").select_option("Instant")
    game = create_with(ada, service, "Play now", seed="french")

    play_and_announce(ada, game)
    play_and_announce(ada, game, off_by=1)
    expect(ada.table).to_contain_text(re.compile(r"You lost a life: the total was \d+, not \d+"))
    ada.button("Five is twenty").click()
    expect(ada.page.get_by_text("House rule: Five is twenty. A five adds")).to_be_visible()

    play_and_announce(ada, game)
    play_and_announce(ada, game, off_by=1)
    ada.button("No house rule").click()
    expect(ada.log).to_contain_text("You set no house rule.")
    play_and_announce(ada, game, off_by=1)

    end = game.view(0, wait=60)
    expect(ada.heading(f"{end['players'][end['winner']]['name']} wins")).to_be_visible()
    expect(ada.result.get_by_role("listitem").last).to_have_text("3 Ada")
    assert [rule["name"] for rule in happened(game, "house_rule_imposed")] == ["five_twenty"]
    assert [loss["lives"] for loss in happened(game, "life_lost") if loss["seat"] == 0] == [2, 1, 0]


def test_two_browsers_play_through_an_invite_link_with_a_reload_midway(ada, bob, service):
    ada.page.goto("/#/")
    ada.field("Your name").fill("Ada")
    ada.field("Ninety-eight").check()
    ada.field("Seats").fill("2")
    hands = [["6S", "KS", "2S", "3S"], ["7H", "QH", "2H", "3H"]]
    game = create_with(
        ada, service, "Make an invite link", deal={"hands": hands, "stock": ["4C", "5C", "6C"]}
    )

    bob.page.goto(ada.field("Invite link").input_value())
    bob.field("Your name").fill("Bob")
    bob.button("Take a seat").tap()
    tokens = [ada.device().token, bob.device().token]

    ada.card("6 of spades").click()
    expect(bob.total).to_have_text("6")
    bob.page.reload()
    bob.card("7 of hearts").tap()
    expect(ada.total).to_have_text("13")
    ada.page.reload()
    ada.card("king of spades").click()
    expect(bob.playable).to_have_count(1)
    bob.card("queen of hearts").tap()

    expect(bob.heading("You win!")).to_be_visible()
    expect(ada.heading("Bob wins")).to_be_visible()
    expect(ada.table).to_contain_text(re.compile("You lost a life: nothing in .* stayed within 98"))

    ada.link("Watch the replay").click()
    urls = [ada.field("Link to this move").input_value(), *ada.urls, *bob.urls]
    assert any("/stream?" in url for url in urls) and any(url.endswith("/socket") for url in urls)
    assert [url for url in urls if any(token in url for token in tokens)] == []
    assert game.invite not in bob.page.url


def test_a_game_is_started_played_and_resigned_by_keyboard_alone(ada, service):
    keys = ada.page.keyboard

    def tab_to(target, key="Tab"):
        target.wait_for()
        eventually(lambda: keys.press(key) or target.evaluate("(e) => e === document.activeElement"), 60)

    deal = {"hands": [["6S", "AS", "7S"], ["2H", "3H", "6H"], ["2D", "3D", "6D"]], "stock": ["8S"]}
    ada.page.route(
        "**/v1/games",
        lambda route: route.continue_(post_data=route.request.post_data_json | {"deal": deal}),
    )
    ada.page.goto("/#/")
    tab_to(ada.field("Classic"))
    keys.press("ArrowRight")
    tab_to(ada.button("Play now"))
    keys.press("Enter")

    expect(ada.card("6 of spades")).to_be_focused()
    for key in "ArrowRight", "ArrowLeft", "Enter":
        keys.press(key)
    expect(ada.field("New total?")).to_be_focused()
    keys.press("Escape")
    for key in "ArrowRight", "Enter", "Tab", "Enter", "9", "Enter":
        keys.press(key)
    expect(ada.log).to_contain_text("the total was 11, not 9")

    tab_to(ada.button("Silence"))
    keys.press("Enter")
    expect(ada.playable.first).to_be_focused()
    tab_to(ada.button("Resign"))
    for key in "Enter", "Tab", "Enter":
        keys.press(key)
    expect(ada.log).to_contain_text("You resigned.")
