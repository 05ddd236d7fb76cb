"""Fills the slots of a card's rows from the other cards of the hand."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from solo.generator.cards import Card, Wording
from solo.generator.dealer import Hand
from solo.generator.rows import EACH, SLOT, Row, every_row
from solo.problems import FileProblems, Problem, did_you_mean
from solo.script.fields import spoken
from solo.script.slots import ALONE
from solo.text import capital, listed, slug

CULPRIT = "culprit"
MOST_DEPTH, MOST_SLOTS = 12, 30_000


class Seat(NamedTuple):
    """Whose fields a bare slot means, and whom `{other}` does. A frame begins in no seat."""

    own: str = ""
    other: str = ""
    depth: int = 0


def fault(row: Row, message: str, fix: str = "") -> FileProblems:
    return FileProblems([Problem(row.file, row.line, message, fix)])


def guilt(each: Row, seat: Seat, key: str) -> list[Row]:
    """For `each: culprit`, the line that keeps something to the cut where this seat did it."""
    name = "{other.name}" if seat.other else "{name}"
    return [replace(each, text=f"{key}: guilty {name}")] if slug(each.value) == CULPRIT else []


def _if_guilty(each: Row, seat: Seat) -> Iterable[Row]:
    return guilt(each, seat, "if") or each.under


class Filler:
    def __init__(self, hand: Hand) -> None:
        self.hand, self.people = hand, hand.frame.words("people")
        self._turns = Counter[tuple[str, str]]()
        self._slots = 0

    def filled(self, rows: Iterable[Row], seat: Seat) -> tuple[Row, ...]:
        return tuple(new for row in rows for new in self._row(row, seat))

    def seats_in(self, row: Row, seat: Seat) -> Iterator[Seat]:
        """The seats that an `each:` line goes through. Within a seat, they are its `{other}`."""
        for word in filter(None, map(slug, row.value.split(","))):
            others = [each for each in self.people if each != seat.own]
            groups = {"people": self.people, CULPRIT: self.people, "others": others}
            if word not in (*groups, *self.hand.seats):
                fix = did_you_mean(word, (*groups, *self.hand.seats))
                raise fault(row, f'There is no seat "{spoken(word)}".', fix)
            for each in groups.get(word, [word]):
                yield seat._replace(other=each) if seat.own else seat._replace(own=each)

    def _row(self, row: Row, seat: Seat) -> Iterator[Row]:
        if row.key == EACH:
            for each in self.seats_in(row, seat):
                yield from self.filled(_if_guilty(row, each), each)
            return
        last = SLOT.search(row.text, max(row.text.rfind("{"), 0))
        whole = last and row.text == last[0]
        # A passage keeps its paragraphs and steps, if it is the whole row or all of a field.
        if last and (whole or (row.opens_passage and row.value == last[0])):
            first, *rest = self._value(last[1], row, seat) or (replace(row, text=""),)
            under = self.filled(row.under, seat)
            if whole:
                yield from (each for each in (first, *rest, *under) if each.text)
                return
            head = row.text[: last.start()]
            if first.is_prose:
                yield replace(first, text=head + first.text, under=(*rest, *under))
            else:
                yield replace(row, text=head.strip(), under=(first, *rest, *under))
            return

        def words(slot: re.Match[str]) -> str:
            texts = [each.text for each in every_row(self._value(slot[1], row, seat))]
            if not slot[1].lower().startswith("every."):
                return " ".join(texts)
            return ", ".join(texts) if row.key and not row.opens_passage else listed(texts)

        filled = replace(row, text=SLOT.sub(words, row.text), under=self.filled(row.under, seat))
        # A field whose slot holds nothing is left out.
        if filled.value or filled.under or not (row.key and row.value):
            yield filled

    def _value(self, slot: str, row: Row, seat: Seat) -> Wording:
        if slug(slot) in ALONE:
            return (replace(row, text=f"{{{slot}}}", under=()),)
        self._slots += 1
        if seat.depth > MOST_DEPTH or self._slots > MOST_SLOTS:
            raise fault(row, f'"{{{slot}}}" calls for itself, or for too many other slots.')
        head, _, tail = slot.partition(".")
        seat = seat._replace(depth=seat.depth + 1)
        if slug(head) == "every":
            found = (self._value(tail, row, Seat(each, "", seat.depth)) for each in self.people)
            gathered = (each for wording in found for each in wording)
            return tuple(sorted(gathered, key=lambda each: slug(each.text).removeprefix("the-")))
        named = self._seat(slug(head), seat)
        # A trick has no name to stand for, and "{room}" is the setting's.
        if named and (tail or named in self.people):
            return self._value(tail or "short", row, Seat(named, seat.own, seat.depth))
        rows = self.filled(self._wording(slot, row, seat), seat)
        if rows and slot.rpartition(".")[2][0].isupper():
            return (replace(rows[0], text=capital(rows[0].text)), *rows[1:])
        return rows

    def _seat(self, word: str, seat: Seat) -> str:
        if word in ("next", "previous") and seat.own in self.people:
            step = 1 if word == "next" else -1
            return self.people[(self.people.index(seat.own) + step) % len(self.people)]
        named = {"other": seat.other, "who": self.people[0]}
        return named.get(word, word if word in self.hand.seats else "")

    def _wording(self, slot: str, row: Row, seat: Seat) -> Wording:
        hand, key = self.hand, slug(slot).removesuffix("-short")
        cards: list[Card] = [*hand.seats.get(seat.own, ()), hand.setting, hand.frame]
        cards += (*hand.routines.values(), *hand.extras)
        for card, name in [(hand.frame, f"{seat.own}-{key}"), *((card, key) for card in cards)]:
            if wordings := card.fields.get(name):
                # Wordings take turns, within a case and from one seed to the next.
                self._turns[card.id, name] += 1
                return wordings[(hand.seed + self._turns[card.id, name]) % len(wordings)]
        known = [*hand.seats, *(spoken(name) for card in cards for name in card.fields)]
        raise fault(row, f'No card has anything for "{{{slot}}}" here.', did_you_mean(slot, known))
