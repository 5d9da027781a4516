import json

import pytest

from tests.support.waiting import eventually

TRACE, SPAN = "0123456789abcdef" * 2, "fedcba9876543210"


@pytest.mark.parametrize(
    ("traceparent", "logged"),
    [
        (f"00-{TRACE}-{SPAN}-01", TRACE),
        (f"01-{TRACE}-{SPAN}-00-later", TRACE),
        (f"00-{TRACE}-{SPAN}-01-later", None),
        (f"ff-{TRACE}-{SPAN}-01", None),
        (f"00-{'0' * 32}-{SPAN}-01", None),
        (f"00-{TRACE}-{'0' * 16}-01", None),
        ('","level":"error', None),
    ],
)
def test_a_valid_trace_id_is_in_the_line_of_its_request(service, traceparent, logged):
    request_id = service.get("/v1/rules", headers={"traceparent": traceparent}).headers["X-Request-Id"]
    [line] = eventually(lambda: [line for line in service.log.splitlines() if f'"{request_id}"' in line])
    assert json.loads(line).get("trace_id") == logged
