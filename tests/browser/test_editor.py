import pytest
from playwright.sync_api import expect

from tests.support.api import ok


@pytest.fixture
def editor(ada):
    ada.foresee("422")
    ada.page.goto("/#/")
    ada.field("Custom").check()
    return ada.page.get_by_role("group", name="Your own rules")


def part(editor, name):
    return editor.get_by_role("group", name=name, exact=True)


def test_each_preset_comes_through_the_editor_unchanged(ada, editor, service):
    for name, preset in ok(service.get("/v1/rules"))["presets"].items():
        ada.field("Start from").select_option(name)
        ada.page.route("**/v1/games", lambda route: route.fulfill(status=422, json={}), times=1)
        with ada.page.expect_request("**/v1/games") as sent:
            ada.button("Make an invite link").dispatch_event("click")
        expect(ada.alert).to_contain_text("did not accept")
        assert (
            service.create(rules=sent.value.post_data_json["rules"], max_players=3).view()["rules"] == preset
        )


def test_each_refusal_is_shown_at_its_field_until_the_rules_are_played(ada, editor):
    king, joker, milestone = (part(editor, name) for name in ("king", "joker", "milestone 1"))
    lives = editor.get_by_label("Lives", exact=True)
    ada.field("Highest safe total").fill("50")
    lives.fill("many")
    ada.field("Jokers in a deck").fill("2")
    joker.get_by_label("Effect").select_option("sets any of")
    joker.get_by_label("Values").fill("7")
    ada.button("Add a milestone").click()
    milestone.get_by_label("At the total").fill("51")
    ada.field("Suit").select_option("hearts")
    ada.button("Add a single card").click()
    part(editor, "8 of hearts").get_by_label("Effect").select_option("doubles")

    for field, refusal, mended in [
        (lives, "This takes whole numbers from 1 to 50.", " 12 "),
        (king.get_by_label("Values"), "This takes whole numbers from 0 to 50.", "50"),
        (joker.get_by_label("Values"), "Give from 2 to 101 of these.", "0, 10 \N{EN DASH} 12"),
        (milestone.get_by_label("At the total"), "This takes whole numbers from 1 to 50.", "25"),
    ]:
        ada.button("Play now").click()
        expect(field).to_have_accessible_description(refusal)
        expect(field).to_be_focused()
        expect(field).to_be_in_viewport()
        field.fill(mended)
        expect(editor.get_by_role("alert")).to_be_hidden()

    ada.button("Play now").click()
    expect(ada.heading("Custom game")).to_be_visible()
    rules = ada.shown_game().view()["rules"]
    assert (rules["limit"], rules["lives"], rules["milestones"]) == (
        50,
        12,
        [{"total": 25, "others_lose": 1}],
    )
    assert (rules["cards"]["X"], rules["cards"]["8H"]) == ({"set_any": [0, 10, 11, 12]}, {"scale": "double"})
    ada.link("New game").click()
    expect(lives).to_have_value(" 12 ")
    expect(ada.button("Quick match")).to_be_disabled()
