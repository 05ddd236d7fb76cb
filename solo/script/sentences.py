"""Sentences with blanks, and the words that can fill them."""

import re
from collections.abc import Iterator
from itertools import product
from math import prod

from msgspec.structs import replace

from solo.case.model import Frame, Sentence, Word, WordKind
from solo.markup.read import unmarked
from solo.problems import did_you_mean
from solo.script.fields import BadValue
from solo.script.mentions import Setting
from solo.script.parts import (
    AnyScene,
    Challenge,
    Deduction,
    Entry,
    Part,
    Person,
    Place,
    Wordy,
    of_kind,
)
from solo.script.passages import Reader
from solo.script.times import minute_of
from solo.text import counted, slug

MAX_BLANKS, MAX_ANSWERS = 6, 1000
ANY = "any"

_BLANK = re.compile(r"\[([^\[\]]*)\]")
_ARTICLE = re.compile(r"^(the|an?)-(?=.)")
# A listed word is meant sooner than a person or a place of the same name.
_KINDS: tuple[WordKind, ...] = ("choice", "thing", "time", "person", "place")


class Lexicon:
    """One cut's words. `given` has those that each part lists."""

    def __init__(self, parts: list[Part], reader: Reader) -> None:
        self.reader = reader
        self._offered: tuple[Word, ...] = ()
        self.places, people = of_kind(Place, parts), of_kind(Person, parts)
        self.given: dict[tuple[str, str], tuple[Word, ...]] = {}
        for part in parts:
            if isinstance(part, Wordy) and (words := tuple(self._listed(part))):
                sort = "scene" if isinstance(part, AnyScene) else "met"
                self.given["has" if isinstance(part, Entry) else sort, part.id] = words
        self.known = {(w.kind, w.id): w.label for words in self.given.values() for w in words}
        self.known |= {("place", name): part.name for name, part in self.places.items()}
        self.known |= {("person", name): part.name for name, part in people.items()}

    def sentence(self, part: Deduction | Challenge) -> Sentence:
        """The first line gives the wording. Each of the rest adds right answers."""
        self.reader.names.lines = part.lines_of("says")
        choices = tuple(Word("choice", _bare(text), text) for text in part.offered)
        self._offer(choices)
        first, *others = (self._sentence(line, part.line_of("says")) for line in part.says)
        if choices and "choice" not in first.frame.kinds:
            raise BadValue('No blank holds one of the "choices:".', "List the right answer too.")
        if any(other.frame.kinds != first.frame.kinds for other in others):
            raise BadValue('Each "says:" line needs the same kinds of blank, in the same order.')
        answers = dict.fromkeys(answer for each in (first, *others) for answer in each.answers)
        return Sentence(replace(first.frame, choices=choices), tuple(answers))

    def _offer(self, choices: tuple[Word, ...]) -> None:
        """These are known until the next sentence is read, so that its `near:` can use them."""
        for word in self._offered:
            self.known.pop((word.kind, word.id), None)
        self.known |= {(word.kind, word.id): word.label for word in choices}
        self._offered = choices

    def near(self, sentence: Sentence, words: tuple[str, ...], number: int) -> tuple[str, ...]:
        if len(words) != len(sentence.frame.kinds):
            blanks = counted(len(sentence.frame.kinds), "blank")
            said = f"The sentence has {blanks}, not {len(words)}."
            raise BadValue(said, f'Give a word, or "{ANY}", for each blank.')
        ids = []
        for kind, text in zip(sentence.frame.kinds, words, strict=True):
            ids.append("" if slug(text) == ANY else self._meant(kind, text))
            if ids[-1] and (kind, ids[-1]) not in self.known:
                self._doubt(text, kind, number)
        return tuple(ids)

    def _sentence(self, line: str, number: int) -> Sentence:
        split = _BLANK.split(line)
        pieces = tuple(_spaced(piece) for piece in split[::2])
        blanks = [[unmarked(w).strip() for w in blank.split("|")] for blank in split[1::2]]
        if not 0 < len(blanks) <= MAX_BLANKS or re.search(r"[\[\]]", "".join(pieces)):
            fix = 'Write it like "[Ana] got in by the [hatch]."'
            raise BadValue(f"A sentence needs 1 to {MAX_BLANKS} blanks in square brackets.", fix)
        if prod(map(len, blanks)) > MAX_ANSWERS:
            raise BadValue(f"This is over the limit of {MAX_ANSWERS:,} right answers.")
        kinds = tuple(self._kind(blank, number) for blank in blanks)
        ids = (
            [self._meant(k, word, "blank") for word in ws]
            for k, ws in zip(kinds, blanks, strict=True)
        )
        answers = list(product(*ids))
        for n in range(1, len(kinds)):
            if kinds[n - 1] == kinds[n] and slug(pieces[n]) in ("and", "or", "and-the", "or-the"):
                answers = [answer for answer in answers if answer[n - 1] != answer[n]]
                answers += [(*a[: n - 1], a[n], a[n - 1], *a[n + 1 :]) for a in answers]
        if not answers:
            raise BadValue("This names the same word twice as a pair.")
        return Sentence(Frame(pieces, kinds), tuple(answers))

    def _kind(self, words: list[str], number: int) -> WordKind:
        kinds = {word: self._kinds_of(word) for word in words}
        if not (known := [found for found in kinds.values() if found]):
            raise self._unknown(words[0], "word")
        for kind in (kind for kind in known[0] if all(kind in found for found in known)):
            for word in (word for word in words if not kinds[word]):
                self._doubt(word, kind, number)
            return kind
        raise BadValue(f'The words in "[{" | ".join(words)}]" are not all of one kind.')

    def _kinds_of(self, word: str) -> list[WordKind]:
        return [kind for kind in _KINDS if (kind, self._id(kind, word)) in self.known]

    def _doubt(self, text: str, kind: WordKind, number: int) -> None:
        """A spare word that the player can never pick does no harm, and may be another cut's."""
        if self._kinds_of(text) or f"-{_bare(text)}-" not in self.reader.names.words:
            unknown = self._unknown(text, kind)
            self.reader.report.warn(number, unknown.message, unknown.fix)

    def _unknown(self, text: str, kind: str) -> BadValue:
        labels = [label for (sort, _), label in self.known.items() if kind in (sort, "word")]
        fix = 'List it under "things:", "times:" or "places:" in the entry that tells of it.'
        return BadValue(f'There is no {kind} "{text}".', did_you_mean(text, labels) or fix)

    def _listed(self, part: Wordy) -> Iterator[Word]:
        chart = part.chart if isinstance(part, Entry) else ()
        lists: dict[WordKind, tuple[str, ...]] = {
            "thing": part.things,
            "time": (*part.times, *(time for line in chart for time in line.when)),
            "place": (*part.places, *(line.where for line in chart)),
        }
        if lists["place"]:
            self.reader.names.lines = part.lines_of("places", "chart")
        for kind, texts in lists.items():
            yield from (Word(kind, self._meant(kind, text), text) for text in texts)

    def _meant(self, kind: WordKind, text: str, setting: Setting = "item") -> str:
        """The id of a word whose kind is settled."""
        names, word = self.reader.names, self._id(kind, text)
        if names.mentions and kind == "person" and names.find("person", text):
            names.note("person", word, text, setting)
        elif names.mentions and kind == "place" and word in self.places:
            names.note("scene", word, text, setting)
        return word

    def _id(self, kind: WordKind, text: str) -> str:
        names = self.reader.names
        if kind == "person":
            return names.find("person", text) or _bare(text)
        if kind == "place" and (place := names.place(text)) in self.places:
            return place or ""
        if kind == "time" and (minute := minute_of(text)) is not None:
            return f"{minute // 60:02}{minute % 60:02}"
        return _bare(text)


def _bare(text: str) -> str:
    return _ARTICLE.sub("", slug(text))


def _spaced(piece: str) -> str:
    """The words without their marks, and with the spaces that set them off from a blank."""
    words = piece.strip()
    return piece.replace(words, unmarked(words)) if words else piece
