import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from service.formats.json_text import MalformedJson, decode_json

TRICKY_TEXT = st.text('[]{}"\\x', max_size=6)
VALUES = st.recursive(
    TRICKY_TEXT, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TRICKY_TEXT, inner, max_size=3)
)


def depth(value):
    if isinstance(value, str):
        return 0
    return 1 + max(map(depth, value.values() if isinstance(value, dict) else value), default=0)


@settings(derandomize=True, deadline=None)
@given(VALUES)
def test_only_real_brackets_count_towards_the_depth(value):
    raw = json.dumps([value]).encode()
    assert decode_json(raw, object, max_depth=depth([value])) == [value]
    with pytest.raises(MalformedJson, match="nested"):
        decode_json(raw, object, max_depth=depth([value]) - 1)


def test_broken_json_is_malformed_even_after_a_wrong_value():
    with pytest.raises(msgspec.ValidationError):
        decode_json(b'["one"]', list[int])
    with pytest.raises(MalformedJson):
        decode_json(b'["one",', list[int])


def test_truncated_utf_16_is_malformed():
    with pytest.raises(MalformedJson, match="UTF-16"):
        decode_json("[1]".encode("utf-16")[:-1], object)
