import pytest

from service.settings import BadSetting, read_settings


def test_a_flag_wins_over_the_environment():
    settings = read_settings(
        {"NINETYNINE_PORT": "1", "NINETYNINE_WORKERS": " 3 "}, {"port": "2", "workers": None}
    )
    assert (settings.port, settings.workers) == (2, 3)


def test_an_empty_value_is_no_value():
    assert read_settings({"NINETYNINE_PORT": "", "NINETYNINE_RETAIN_DAYS": ""}, {}) == read_settings({}, {})


@pytest.mark.parametrize(("text", "value"), [("1", True), ("True", True), ("yes", True), ("OFF", False)])
def test_a_boolean_may_be_spelled_in_the_usual_ways(text, value):
    assert read_settings({"NINETYNINE_WEBHOOK_ALLOW_PRIVATE": text}, {}).webhook_allow_private is value


@pytest.mark.parametrize(
    ("host", "limit"), [("127.0.0.1", 0), ("::1", 0), ("localhost", 0), ("0.0.0.0", 6000)]
)
def test_the_rate_limit_is_off_by_default_on_loopback_only(host, limit):
    assert read_settings({}, {"host": host}).requests_a_minute == limit


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("PORT", "65536"),
        ("REDIS_URL", "http://hunter2"),
        ("CLUSTER", "perhaps"),
        ("RATE_LIMIT", "-1"),
        ("RETAIN_DAYS", "inf"),
        ("MAX_STREAMS", "lots"),
        ("PING_SECONDS", "nan"),
        ("LOG_LEVEL", "loud"),
        ("CORS_ORIGINS", "example.org"),
        ("TRUSTED_PROXIES", "nginx"),
        ("API_KEYS", "hunter2"),
    ],
)
def test_a_bad_value_is_refused_by_name_and_not_repeated(name, text):
    with pytest.raises(BadSetting, match=f"^NINETYNINE_{name} must") as refused:
        read_settings({f"NINETYNINE_{name}": text}, {})
    assert text not in str(refused.value)


def test_the_port_that_kubernetes_sets_for_a_service_of_our_name_is_no_setting():
    assert read_settings({"NINETYNINE_PORT": "tcp://10.0.0.1:80"}, {}).port == 8099
    with pytest.raises(BadSetting, match=r"^--port must"):
        read_settings({}, {"port": "tcp://10.0.0.1:80"})


def test_a_star_among_the_proxies_trusts_everyone():
    assert read_settings({"NINETYNINE_TRUSTED_PROXIES": "*,192.0.2.1"}, {}).proxies == ["*"]
    with pytest.raises(BadSetting):
        read_settings({"NINETYNINE_TRUSTED_PROXIES": "*,nginx"}, {})


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("https://B.example:443/", "https://b.example"),
        ("http://[::1]:80", "http://[::1]"),
        ("http://b.example:443", "http://b.example:443"),
        ("http://b.example:8080", "http://b.example:8080"),
        ("https://bücher.example", "https://xn--bcher-kva.example"),
        ("*", "*"),
    ],
)
def test_an_origin_is_matched_as_a_browser_sends_it(written, sent):
    assert read_settings({"NINETYNINE_CORS_ORIGINS": written}, {}).origins == [sent]
