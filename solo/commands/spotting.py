"""Where in a line each of a blank's words is named, and how fully."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from solo.commands.blank_words import as_listed, is_the_hero, times_among
from solo.commands.english import Term, denies, english, telling, terms_in, words_in
from solo.commands.matching import EXACT, NEAR, PART, words_of
from solo.commands.people import HE, SHE
from solo.commands.scope import Scope
from solo.engine.offers import Candidate

LONGEST_TIME = 4
# What a word is worth if it is named whole, and if it is not named at all.
WHOLE, UNNAMED = 3.0, 1.0
# What is added for each further word of a name, and taken off for a word that tells against it.
FURTHER, CONTRARY = 0.25, 0.75
# What a word is worth if only the entry that it came from is named.
BY_ITS_ENTRY = 1.3
ROLE = 0.8
_NEARNESS: dict[int | None, float] = {EXACT: 1, NEAR: 0.62, PART: 0.5}
_JOINTS = ("and", "but", "because", "since", "so", "while")


class Spot(NamedTuple):
    """It is `exact` if it has the word itself, and no synonym or slip."""

    word: Candidate
    span: range
    worth: float
    exact: bool


class Wording:
    """A line as a row of words, each in its clause."""

    def __init__(self, text: str) -> None:
        self.words = as_listed(text).split()
        self.terms = [[t for t in terms_in(word) if not t.implied] for word in self.words]
        self._clauses, clause = list[int](), 0
        for word in self.words:
            clause += word.casefold() in _JOINTS
            self._clauses.append(clause)
            clause += word[-1] in ",;:.?!" and not re.fullmatch(r"(?i)(mrs?|ms|dr)\.", word)

    def text(self, start: int, stop: int) -> str:
        return " ".join(self.words[max(0, start) : stop])

    def around(self, span: range) -> str:
        """The rest of the clause that this part is in."""
        own = self._clauses[span.start]
        places = (n for n, clause in enumerate(self._clauses) if clause == own and n not in span)
        return " ".join(self.words[n] for n in places)

    def before(self, span: range) -> str:
        return "".join(leading(self.text(0, span.start))[-1:])

    def runs(self, fitting: Sequence[bool]) -> Iterator[range]:
        """The stretches of words that fit, with any small words between them."""
        places = [n for n, fits in enumerate(fitting) if fits]
        while places:
            start = end = places.pop(0)
            while places and self._is_joined(end, places[0]):
                end = places.pop(0)
            yield range(start, end + 1)

    def entries(self, scope: Scope) -> list[tuple[range, str]]:
        """Where it has the whole name of a clue. That of a conclusion may be an answer itself."""
        said = words_of(*self.words).stems
        clues = (
            e for e in scope.view.notebook if not e.made_from and words_of(e.name).telling <= said
        )
        found = (spot for e in clues for spot in _as_a_thing(self, Candidate(e.id, e.name)))
        return [(spot.span, spot.word.id) for spot in found if spot.worth >= WHOLE]

    def _is_joined(self, first: int, second: int) -> bool:
        alike = self._clauses[first] == self._clauses[second] or second == first + 1
        close = second - first <= 3 and self.words[first][-1] not in ",;"
        return alike and close and not telling(self.text(first + 1, second))


def leading(text: str) -> list[str]:
    """The words that lead up to a blank, or to what may go into one."""
    return [word for word in words_in(text) if word not in ("the", "a", "an")]


def spots(scope: Scope, line: Wording, kind: str, words: Sequence[Candidate]) -> Iterator[Spot]:
    """The captain is not named by "the captain's test", if that is the name of an entry."""
    entries = line.entries(scope)
    for spot in _of_the_words(scope, line, kind, words):
        inside = any({*spot.span} < {*span} for span, _ in entries)
        if not (inside and kind in ("person", "place")):
            yield spot
    for span, entry in entries if kind in ("thing", "place") else ():
        brought = {word.id for word in scope.turn.episode.words.get(("has", entry), ())}
        yield from (Spot(word, span, BY_ITS_ENTRY, False) for word in words if word.id in brought)


def _of_the_words(
    scope: Scope, line: Wording, kind: str, words: Sequence[Candidate]
) -> Iterator[Spot]:
    people = {person.id: person for person in scope.people.known} if kind == "person" else {}
    heads = {word: terms_in(word.label)[-1:] for word in words}
    for word in words:
        if person := people.get(word.id):
            names = scope.people.names(person)
            for spot in _as_a_person(line, word, names):
                # Of a man and his wife, "Mrs. Tibbets" is she.
                title, known = line.before(spot.span), english()
                other = SHE if title in known.men else HE if title in known.women else None
                mistitled = bool(other) and scope.people.gender(person) == other
                yield spot._replace(worth=spot.worth - CONTRARY * mistitled)
        else:
            on_the_clock = kind == "time" and ":" in word.label
            alone = sum(_is_alike(heads[word], other) for other in heads.values()) == 1
            yield from _as_a_time(line, word) if on_the_clock else _as_a_thing(line, word, alone)


def _is_alike(one: Sequence[Term], other: Sequence[Term]) -> bool:
    return any(a.stem == b.stem or a.senses & b.senses for a, b in zip(one, other, strict=False))


def _as_a_person(line: Wording, word: Candidate, names: Sequence[str]) -> Iterator[Spot]:
    own, others, hero = words_of(names[0]), words_of(*names[1:]), any(map(is_the_hero, names))

    def fit(n: int) -> float:
        terms = [term for term in line.terms[n] if not term.soft]
        fits = [_NEARNESS.get(own.doubt(term), 0) for term in terms]
        fits += [ROLE * _NEARNESS.get(others.doubt(term), 0) for term in terms]
        return 1 if hero and is_the_hero(line.words[n]) else max(fits, default=0)

    fits = [*map(fit, range(len(line.words)))]
    for span in line.runs([each > _NEARNESS[PART] for each in fits]):
        best = max(fits[n] for n in span)
        yield Spot(word, span, WHOLE * best + FURTHER * (len(span) - 1), best >= ROLE)


def _as_a_thing(line: Wording, word: Candidate, alone: bool = False) -> Iterator[Spot]:
    """The last word of a name says the most: "left" alone is hardly the left thumb.

    If it is `alone` in having that last word, that is as good as the whole.
    """
    name = words_of(word.label)
    own = [term for term in name.terms if not (term.soft or term.implied)] or name.terms

    # The cleaning women are the cleaners.
    own = [term for term in own if term.word not in english().anyone] or own

    def fits(term: Term) -> bool:
        return name.doubt(term) in _NEARNESS and not (term.soft and name.telling)

    for span in line.runs([any(map(fits, terms)) for terms in line.terms]):
        said = words_of(line.text(span.start, span.stop))
        wider = line.text(span.start - 2, span.stop + 1)
        shares = [
            max(
                _NEARNESS.get(d, 0)
                for d in (said.doubt(t), *map(words_of(t.word).doubt, said.terms))
            )
            for t in own
        ]
        # "Colorblind" is all of "color-blind".
        shares = [1.0] * len(own) if len(own) == 2 and said.stems & name.joined else shares
        # "The Mill Bridge" is not the Iron Bridge, and "the wet suit" may not be the gold one.
        other = line.text(span.start - 1, span.start) if not shares[0] else ""
        other = other if telling(other) and other.isalpha() else ""
        if (1 in shares or shares[-1] > _NEARNESS[PART]) and not (
            other.istitle() and span.start > 1
        ):
            cover = (sum(shares) + shares[-1]) / (len(shares) + 1)
            cover = 1 if alone and shares[-1] == 1 and not other else cover
            small = len((name.stems - name.telling) & words_of(wider).stems)
            further = sum(map(bool, shares)) - 1 + small / 2
            # "A key that fitted" is not the key that didn't.
            contrary = bool(other) + (denies(word.label) and not denies(wider))
            worth = UNNAMED + (WHOLE - UNNAMED) * cover + FURTHER * further - CONTRARY * contrary
            yield Spot(word, span, worth, {*shares} <= {0, 1} and not contrary)


def _as_a_time(line: Wording, word: Candidate) -> Iterator[Spot]:
    for start in range(len(line.words)):
        for stop in range(min(len(line.words), start + LONGEST_TIME), start, -1):
            if times_among(line.text(start, stop).strip(",.;?!"), [word]):
                yield Spot(word, range(start, stop), WHOLE + FURTHER * (stop - start - 0.5), True)
                break
