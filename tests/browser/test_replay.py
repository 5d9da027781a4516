import json

from playwright.sync_api import expect

from tests.browser.games import finished
from tests.support.api import ok
from tests.support.records import WAYS_TO_SAVE

_FILE_IN_HAND = """([name, text]) => {
    const held = new DataTransfer();
    held.items.add(new File([text], name));
    return held;
}"""


def drop(visitor, name, text):
    held = visitor.page.evaluate_handle(_FILE_IN_HAND, [name, text])
    visitor.page.get_by_role("main").dispatch_event("drop", {"dataTransfer": held})


def click_along(page, element, share):
    box = element.bounding_box()
    page.mouse.click(box["x"] + share * box["width"], box["y"] + box["height"] / 2)


def test_a_replay_is_stepped_scrubbed_and_played(ada, service):
    ada.page.goto(f"/#/replay/{finished(service).id}")
    expect(ada.total).to_have_text("80")
    ada.button("Next move").click()
    expect(ada.total).to_have_text("86")
    ada.page.keyboard.press("ArrowRight")
    expect(ada.total).to_have_text("88")

    ada.page.get_by_role("slider").hover()
    ada.page.mouse.down()
    box = ada.page.get_by_role("slider").bounding_box()
    for share, total in (0.75, "95"), (0, "80"), (0.25, "86"):
        ada.page.mouse.move(box["x"] + share * box["width"], box["y"])
        expect(ada.total).to_have_text(total)
    ada.page.mouse.up()
    expect(ada.log).not_to_contain_text("Bob played")

    ada.field("Speed").select_option("8")
    ada.button("Play").first.click()
    expect(ada.log).to_contain_text("Bob won the game.")
    expect(ada.page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_the_chart_jumps_to_a_move_or_a_lost_life(ada, service):
    ada.page.goto(f"/#/replay/{finished(service).id}")
    click_along(ada.page, ada.page.get_by_role("img", name="The total, move by move"), 0.5)
    expect(ada.total).to_have_text("88")
    ada.button("Move 4: Ada lost a life at 98").click()
    expect(ada.table).to_contain_text("Ada lost a life")


def test_a_link_opens_the_same_move_in_one_players_view(ada, service):
    ada.page.goto(f"/#/replay/{finished(service).id}")
    others = ada.page.get_by_role("list", name="Other players")
    near = ada.page.get_by_role("group", name="Near player")
    ada.button("Next move").click()
    expect(others).to_contain_text("2 of hearts")
    expect(near.get_by_role("img", name="7 of spades")).to_be_visible()

    ada.page.get_by_role("combobox", name="Show").select_option("1")
    link = ada.field("Link to this move").input_value()
    ada.page.goto("/#/me")
    ada.page.goto(link)
    expect(ada.total).to_have_text("86")
    expect(near.get_by_role("img", name="2 of hearts")).to_be_visible()
    assert "7 of spades" not in ada.page.get_by_role("main").aria_snapshot()


def test_a_saved_record_is_dropped_and_replayed(ada, service):
    ada.sit(finished(service, visibility="private"))
    with ada.page.expect_download() as download:
        ada.button("Save the record").click()
    text = download.value.path().read_text()
    drop(ada, "game.json", text)
    expect(ada.alert).to_contain_text("New game")

    ada.link("New game").click()
    ada.field("Drop a record file").wait_for()
    drop(ada, "game.json", text)
    ada.button("Last move").click()
    expect(ada.total).to_have_text("98")


def test_a_bad_record_is_refused_by_name_and_a_good_one_may_follow(ada, service):
    record = ok(service.get(f"{finished(service).path}/record"))
    ada.foresee("422")
    ada.page.goto("/#/")
    picker = ada.field("Drop a record file")
    picker.wait_for()
    for name, text, reason in [
        ("<b>notes.txt", "Buy milk", "This is not a game record."),
        ("broken.json", json.dumps(record).replace('"total": 88', "oops"), "cannot be read on line 1"),
        ("empty.json", "", "empty"),
        ("other.json", '{"name": "ninetynine"}', "record"),
        ("altered.json", json.dumps(record).replace('"total": 88', '"total": 87'), "ersion 3"),
    ]:
        drop(ada, name, text)
        expect(ada.alert).to_contain_text(f"{name} cannot be replayed.")
        assert reason in ada.alert.text_content().partition("replayed.")[2]

    saved = WAYS_TO_SAVE["PowerShell"](record)
    picker.set_input_files({"name": "game.json", "mimeType": "application/json", "buffer": saved})
    expect(ada.total).to_have_text("80")
