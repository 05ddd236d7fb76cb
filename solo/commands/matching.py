"""Finds what a name points at, and says how sure that is."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import Generic, NamedTuple, TypeVar

from rapidfuzz.distance import OSA

from solo.commands.english import Term, english, is_negated, telling, terms_in

T = TypeVar("T")

# NEAR is a safe slip or a synonym, and PART is one half of a compound, as in "barbershop".
EXACT, NEAR, PART, GUESS = range(4)
_WORTH: dict[int | None, float] = {EXACT: 1, NEAR: 0.6, PART: 0.4}
LEAD = 1.05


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


class Words:
    """The words of some texts, ready to be matched."""

    def __init__(self, *texts: str) -> None:
        self.terms = [term for text in texts for term in terms_in(text)]
        self.stems = {term.stem for term in self.terms}
        self.telling = {term.stem for term in self.terms if not term.soft}
        self._senses = {sense for term in self.terms for sense in term.senses}
        pairs = zip(self.terms, self.terms[1:], strict=False)
        self.joined = {a.word + b.stem for a, b in pairs}
        self._doubts: dict[Term, int | None] = {}

    def doubt(self, term: Term) -> int | None:
        """How far a typed word is from the nearest of these, or None if it is another word."""
        if term not in self._doubts:
            self._doubts[term] = self._doubt(term)
        return self._doubts[term]

    def _doubt(self, term: Term) -> int | None:
        if term.stem in self.stems or term.stem in self.joined:
            return EXACT
        if term.soft:
            return None
        if self.has_synonym(term):
            return NEAR
        words = [each.word for each in self.terms if not each.soft]
        doubts = [PART for word in words if _is_part(term, word)]
        if not english().knows(term):
            doubts += [s for word in words if (s := slip(term.word, word)) is not None]
        return min(doubts, default=None)

    def has_synonym(self, term: Term) -> bool:
        return not term.senses.isdisjoint(self._senses)

    def overlaps(self, term: Term) -> bool:
        """As "feb" does with "February", and "drugstore" with "drugs"."""
        word = term.word

        def overlap(stem: str) -> bool:
            ends = word.startswith(stem) or word.endswith(stem)
            return stem.startswith(word) or (ends and len(word) > len(stem) + 2)

        return len(word) > 2 and any(overlap(stem) for stem in self.telling if len(stem) > 2)

    def as_written(self, typed: Sequence[Term]) -> list[Term]:
        """The typed words, with "bank book" closed up if that is how it is written here."""
        terms: list[Term] = []
        for term in typed:
            whole = english().term(terms[-1].word + term.word) if terms else None
            if whole and whole.stem in self.stems:
                terms[-1] = whole
            else:
                terms.append(term)
        return terms


words_of = lru_cache(2048)(Words)


def slip(typed: str, word: str) -> int | None:
    """How far a typed word is from a real one, or None if it is another word."""
    if typed == word:
        return EXACT
    if min(len(typed), len(word)) < 3 or max(len(typed), len(word)) < 4 or typed.isdecimal():
        return None
    if OSA.distance(typed, word) <= 1 + (len(word) >= 8):
        # One wrong letter in a short word often makes another word: shoot, shout.
        swapped = sorted(typed) == sorted(word)
        safe = swapped or len(word) > 6 or (len(typed) != len(word) and len(word) > 4)
        return NEAR if safe and typed[0] == word[0] else GUESS
    return GUESS if len(typed) >= 4 and word.startswith(typed) else None


def find(text: str, things: Iterable[Thing[T]]) -> Found[T]:
    """The things that account for every telling word of the text, with the least doubt."""
    said, scored = terms_in(text), []
    for thing in things if said else ():
        label, words = words_of(thing.label), words_of(thing.label, *thing.other_names)
        typed = words.as_written(said)
        needed = [term for term in typed if not term.soft] or typed
        doubts = [*takewhile(lambda doubt: doubt is not None, map(words.doubt, needed))]
        if len(doubts) == len(needed):
            denied = is_negated(thing.label) and not is_negated(text)
            doubt = GUESS if denied else max(d for d in doubts if d is not None)
            # The very words of a label beat the same words found among other names.
            stems = [term.stem for term in typed]
            whole = stems == [term.stem for term in label.terms]
            # "The key" is "The key and the note" before it is "The address for the key".
            aside = words_of(thing.label.partition(" for ")[0]).stems.isdisjoint(stems)
            scored.append(((doubt, not whole, len({*stems} - label.stems), aside), thing.value))
    best = min((score for score, _ in scored), default=(GUESS, True, 0, False))
    return Found([value for score, value in scored if score == best], best[0])


def described(text: str, things: Iterable[Thing[T]], least: int = 2) -> Found[T]:
    """The things that have the most of the text's words: half of them, and `least` if it can."""
    typed = telling(text)

    def shared(thing: Thing[T]) -> tuple[int, ...]:
        sets = words_of(thing.label, *thing.other_names), words_of(thing.label)
        whole, name = (sum(w.doubt(term) in (EXACT, NEAR) for term in typed) for w in sets)
        exact = sum(term.stem in sets[0].stems for term in typed)
        return whole, name, exact, -len(sets[1].terms)

    scored = [(shared(thing), thing.value) for thing in things]
    top = max((score for score, _ in scored), default=(0, 0, 0))
    enough = top[0] >= max(1, min(least, len(typed))) and 2 * top[0] >= len(typed)
    return Found([value for score, value in scored if enough and score == top], PART)


def closest(text: str, things: Sequence[Thing[T]], most: int = 4, least: int = 0) -> list[T]:
    """The things that share the most words with the text, as suggestions."""
    typed = [term for term in terms_in(text) if len(term.word) > 2 and not term.soft]

    def shared(thing: Thing[T]) -> int:
        words = words_of(thing.label, *thing.other_names)
        return sum(words.doubt(term) is not None for term in typed)

    # One word in a long line is a coincidence.
    least = least or max(1, len(typed) // 2)
    ranked = sorted(((shared(thing), thing.value) for thing in things), key=lambda pair: -pair[0])
    return [value for count, value in ranked[:most] if count >= least and count == ranked[0][0]]


def weighed(
    typed: Iterable[Term], things: Sequence[Thing[T]], texts: Sequence[str] = ()
) -> list[tuple[T, float]]:
    """How much the words tell for each thing: most in its name, and less the more things have them.

    `texts` are what each thing says, which counts for half.
    """
    names = [words_of(thing.label, *thing.other_names) for thing in things]
    bodies = [words_of(text) for text in texts or [""] * len(things)]
    totals, terms = [0.0] * len(things), {term.stem: term for term in typed}
    for term in terms.values():
        worths = [
            max(2 * _WORTH.get(name.doubt(term), 0), _WORTH.get(body.doubt(term), 0))
            for name, body in zip(names, bodies, strict=True)
        ]
        rivals = sum(worth == max(worths) for worth in worths)
        totals = [total + w / rivals**0.5 for total, w in zip(totals, worths, strict=True)]
    for index, thing in enumerate(things):
        label = {term.stem for term in telling(thing.label)}
        totals[index] += len(label) if label <= terms.keys() else 0
    return [(thing.value, total) for thing, total in zip(things, totals, strict=True)]


def leader(weights: Iterable[tuple[T, float]], least: float) -> T | None:
    """The heaviest, if it weighs enough and no other is as heavy."""
    first, second, *_ = *sorted(weights, key=lambda pair: -pair[1]), (None, 0), (None, 0)
    return first[0] if first[1] >= least and first[1] > second[1] * LEAD else None


def _is_part(typed: Term, word: str) -> bool:
    short, whole = typed.word.removesuffix("s"), word.removesuffix("s")
    spare, opens, ends = len(whole) - len(short), word.startswith(short), whole.endswith(short)
    if len(short) < 4:
        # Three letters end many a word by chance, so they must be a known noun, as in "waterbed".
        return ends and spare > 3 and len(short) == 3 and bool(typed.senses)
    return (opens and spare > 3) or (ends and spare > 2)
