"""A program written against a release's OpenAPI document keeps working."""

import json

import pytest

from tests.compatibility.copies import must_use_copy, read_copy
from tests.compatibility.operations import breaks
from tests.support.api import ok
from tests.support.releases import RELEASES, file_of

# A break as the test words it, and why no program written against an earlier release can meet it.
EXCEPTIONS: dict[str, str] = {
    "CreatedGame.host_token may now be null": "Only for a login, which is a new kind of credential.",
    "Record.format has another default": "It has none, now that a game that uses something new has format 2.",
}


@pytest.fixture(scope="module")
def found(service):
    today = ok(service.get("/openapi.json"))
    return {release: breaks(document_of(release), today) for release in RELEASES}


def document_of(release):
    document = read_copy(release, "openapi")
    if not must_use_copy(release):
        assert document == json.loads(file_of(release, "openapi/openapi.json"))
    return document


@pytest.mark.parametrize("release", RELEASES)
def test_nothing_in_the_document_of_a_release_is_gone_or_narrower(found, release):
    assert [each for each in found[release] if not EXCEPTIONS.get(each)] == []


def test_each_exception_is_needed(found):
    assert set(EXCEPTIONS).difference(*found.values()) == set()
