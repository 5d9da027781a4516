from playwright.sync_api import expect


def test_the_api_reference_renders_from_the_service_alone(ada):
    ada.page.goto("/#/")
    ada.link("API reference").click()
    expect(ada.page.get_by_text("/v1/games/").first).to_be_visible()
    assert f"{ada.origin}/openapi.json" in ada.urls
    assert [url for url in ada.urls if not url.startswith((f"{ada.origin}/", "data:"))] == []
