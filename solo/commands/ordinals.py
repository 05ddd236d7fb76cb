"""Places in a list, as in "the second one", "her last statement" or "number 3"."""

import re
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")

LAST = -1
_PLACES = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6}
_PLACES |= {"former": 1, "latter": LAST, "last": LAST}
_NOUN = "(?:one|statement|line|claim)"
_PLACE = re.compile(
    rf"(?i)(?:(?:the|his|her|your|their|\S+['’]s) )?(?:({'|'.join(_PLACES)})(?: {_NOUN})?"
    rf"|(?:(?:statement|number|line|no\.?) |#)?(\d{{1,3}})(?:(?:st|nd|rd|th)(?: {_NOUN})?)?)\W*"
)


def place_in(words: str) -> int | None:
    """From 1, or LAST, if the words say no more than that."""
    if not (said := _PLACE.fullmatch(words.strip())):
        return None
    return _PLACES[said[1].lower()] if said[1] else int(said[2])


def at_place(words: str, things: Sequence[T]) -> T | None:
    place = place_in(words)
    if not place or place > len(things):
        return None
    return things[LAST if place == LAST else place - 1]
