"""Telling a misspelt parameter from one that is simply not ours, such as a cache buster."""

from collections.abc import Iterable


def name_meant_by(given: str, names: Iterable[str]) -> str | None:
    """The name that is at most one edit away, leaving aside case, `_` and `-`."""
    plain = _plain(given)
    return next((name for name in names if _within_one_edit(plain, _plain(name))), None)


def _plain(name: str) -> str:
    return name.lower().replace("_", "").replace("-", "")


def _within_one_edit(one: str, other: str) -> bool:
    """A letter added, dropped or changed, or two neighbours swapped."""
    while one and one[:1] == other[:1]:
        one, other = one[1:], other[1:]
    return other in (one[1:], other[:1] + one, other[:1] + one[1:], one[:2][::-1] + one[2:])
