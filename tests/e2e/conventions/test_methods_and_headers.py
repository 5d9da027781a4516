import pytest

from tests.support.api import ok, people


def test_head_answers_as_get_does_without_the_body(service):
    game = service.create(players=people(2))
    ok(game.move(0, {"type": "resign"}))
    reads = [game.path + rest for rest in ("", "/events", "/summary", "/record")]
    for path in (*reads, "/v1/rules", "/docs", "/openapi.json", "/"):
        head, get = service.request("HEAD", path), service.get(path)
        assert (head.status_code, head.content) == (200, b""), path
        for name in ("content-type", "content-length", "etag"):
            assert head.headers.get(name) == get.headers.get(name), path


def test_head_does_not_admit_to_a_private_game(service):
    assert service.request("HEAD", service.create(visibility="private").path).status_code == 404


@pytest.mark.parametrize("path", ["/docs/", "/docs//"])
def test_the_reference_with_a_trailing_slash_leads_to_where_its_files_load(service, path):
    page = service.http.get(path, follow_redirects=True)
    assert (page.status_code, page.url.path) == (200, "/docs")


def test_another_origin_may_read_the_date_and_send_conditions_and_traces(service, start_service):
    origin = {"Origin": "https://games.example"}
    shared = start_service(redis_url=service.settings["redis_url"], cors_origins=origin["Origin"])
    answer = shared.get("/v1/rules", headers=origin)
    assert answer.headers["Date"] and "date" in answer.headers["Access-Control-Expose-Headers"].lower()
    asked = {
        "Access-Control-Request-Method": "DELETE",
        "Access-Control-Request-Headers": "if-match,traceparent",
    }
    allowed = shared.request("OPTIONS", shared.create().path, headers=origin | asked)
    assert allowed.is_success
    assert {"if-match", "traceparent"} <= set(allowed.headers["Access-Control-Allow-Headers"].split(", "))
