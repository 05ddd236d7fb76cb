"""Finds what a player's words point at, and says how sure that is."""

import unicodedata
from collections.abc import Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from rapidfuzz.distance import OSA

from solo.text import slug

T = TypeVar("T")

_FILLER = frozenset((
    "a", "an", "the", "to", "at", "of", "about", "my", "your", "his", "her", "their", "please",
))  # fmt: skip
# A label need not have these: "ask how he died" is "Ask how Gus died".
_PRONOUNS = frozenset(("he", "she", "it", "they", "him", "them", "you", "was", "were", "for"))
_NEGATIONS = frozenset(("dont", "not", "never", "without", "refuse"))

EXACT, TYPO, GUESS = 0, 1, 2


class Thing(NamedTuple, Generic[T]):
    value: T
    label: str
    other_names: tuple[str, ...] = ()


class Found(NamedTuple, Generic[T]):
    """The best matches. One with a doubt of GUESS must be put to the player first."""

    values: list[T]
    doubt: int

    @property
    def sure(self) -> bool:
        return len(self.values) == 1 and self.doubt < GUESS


def words_in(text: str) -> list[str]:
    """The telling words of a text, without case, accents, articles or a plural s."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not "\u0300" <= c <= "\u036f")
    words = [word for word in slug(bare).split("-") if word and word not in _FILLER]
    return [w[:-1] if len(w) > 3 and w.endswith("s") and w[-2] != "s" else w for w in words]


def slip(typed: str, word: str) -> int | None:
    """How far a typed word is from a real one, or None if it is another word."""
    if typed == word:
        return EXACT
    if min(len(typed), len(word)) < 3 or max(len(typed), len(word)) < 4:
        return None
    if OSA.distance(typed, word) <= 1 + (len(word) >= 8):
        # One wrong letter in a short word often makes another word: shoot, shout.
        swapped = sorted(typed) == sorted(word)
        safe = swapped or len(word) > 6 or (len(typed) != len(word) and len(word) > 4)
        return TYPO if safe and typed[0] == word[0] else GUESS
    return GUESS if len(typed) >= 4 and (word.startswith(typed) or typed.startswith(word)) else None


def find(text: str, things: Iterable[Thing[T]]) -> Found[T]:
    """The things that account for every word of the text, with the least doubt."""
    typed = words_in(text)
    scored = []
    for thing in things if typed else ():
        label = words_in(thing.label)
        words = {*label, *(word for name in thing.other_names for word in words_in(name))}
        slips = [_closest(word, words) for word in typed if word in words or word not in _PRONOUNS]
        if slips and None not in slips:
            denied = _NEGATIONS & {*label[:2]} - {*typed}
            doubt = GUESS if denied else max(s for s in slips if s is not None)
            # The very words of a label beat the same words found among other names.
            by_label = {*typed} <= {*label}
            scored.append(((doubt, typed != label, not by_label), thing.value))
    best = min((score for score, _ in scored), default=(GUESS, True, True))
    return Found([value for score, value in scored if score == best], best[0])


def closest(text: str, things: Sequence[Thing[T]], most: int = 4) -> list[T]:
    """The things that share the most words with the text, as suggestions."""
    typed = [word for word in words_in(text) if len(word) > 2 and word not in _PRONOUNS]

    def shared(thing: Thing[T]) -> int:
        words = set(words_in(" ".join((thing.label, *thing.other_names))))
        return sum(_closest(word, words) is not None for word in typed)

    ranked = sorted(((shared(thing), thing.value) for thing in things), key=lambda pair: -pair[0])
    return [value for count, value in ranked[:most] if count and count == ranked[0][0]]


def _closest(typed: str, words: set[str]) -> int | None:
    if typed in words:
        return EXACT
    return min((s for word in words if (s := slip(typed, word)) is not None), default=None)
