import pytest

ALLOWED = "https://games.example"


def listed(answer, header):
    return {name.strip().lower() for name in answer.headers[header].split(",")}


def preflight(api, origin, method="POST", headers="authorization"):
    asked = {"Access-Control-Request-Method": method, "Access-Control-Request-Headers": headers}
    return api.request("OPTIONS", f"/v1/games/{'0' * 26}", headers={"Origin": origin, **asked})


@pytest.mark.parametrize("method", ["GET", "POST", "DELETE"])
@pytest.mark.parametrize("origin", [ALLOWED, "https://other.example"])
def test_a_listed_origin_may_send_every_header_of_the_api(hub, origin, method):
    headers = {"authorization", "content-type", "idempotency-key", "if-none-match", "last-event-id"}
    answer = preflight(hub, origin, method, ",".join(headers))
    assert answer.is_success and answer.headers["Access-Control-Allow-Origin"] == origin
    assert listed(answer, "Access-Control-Allow-Headers") >= headers
    assert method.lower() in listed(answer, "Access-Control-Allow-Methods")


def test_a_listed_origin_may_read_answers_streams_and_errors(hub, tenant):
    path, headers = tenant.finished_game().path, {"Origin": ALLOWED}
    answers = [hub.get(each, headers=headers) for each in (path, f"{path}/stream", "/v1/feed", "/nowhere")]
    answers += [hub.post("/v1/games", b"{", tenant.key, headers=headers), hub.post(path, headers=headers)]
    assert [answer.status_code for answer in answers] == [200, 200, 401, 404, 400, 405]
    for answer in answers:
        assert answer.headers["Access-Control-Allow-Origin"] == ALLOWED
        assert listed(answer, "Access-Control-Expose-Headers") >= {"etag", "location", "retry-after"}
        assert listed(answer, "Vary") == {"authorization", "origin"}


@pytest.mark.parametrize(
    "origin", ["http://games.example", "https://gamesXexample", f"{ALLOWED}.test", "null"]
)
def test_any_other_origin_is_allowed_nothing(hub, origin):
    for answer in (preflight(hub, origin), hub.get("/v1/rules", headers={"Origin": origin})):
        assert "Access-Control-Allow-Origin" not in answer.headers


def test_no_origin_is_allowed_by_default(service):
    for answer in (preflight(service, ALLOWED), service.get("/v1/rules", headers={"Origin": ALLOWED})):
        assert "Access-Control-Allow-Origin" not in answer.headers
