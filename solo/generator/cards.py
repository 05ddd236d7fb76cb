"""Reads a file of cards, and says what is wrong with each by line."""

import re
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from solo.generator.kinds import FACTS, HIDDEN, ITS_OWN, KINDS, PRONOUN_SLOTS, PRONOUNS, TERMS
from solo.generator.rows import Row, rows_of
from solo.problems import Report, did_you_mean
from solo.script.fields import spoken
from solo.script.outline import Line, Section, outline
from solo.text import listed, slug

Wording = tuple[Row, ...]
# Words that a slot gives a meaning of its own, so that no seat can have them.
RESERVED = (
    "next",
    "previous",
    "other",
    "others",
    "every",
    "who",
    "people",
    "boss",
    "witness",
    "culprit",
)
FEWEST_PEOPLE, MOST_PEOPLE = 2, 6

_NOT_IN_A_NAME = re.compile(r"[,:|\[\]()]")


class Passage(Struct, frozen=True):
    """A section of an episode. `parts` are the deeper ones that belong to a cut."""

    heading: Row
    rows: tuple[Row, ...]
    parts: tuple["Passage", ...] = ()


class Card(Struct, frozen=True):
    """A field that is given more than once has that many wordings."""

    kind: str
    name: str
    file: str
    line: int
    fields: dict[str, tuple[Wording, ...]]
    sections: tuple[Passage, ...] = ()

    @property
    def id(self) -> str:
        return f"{self.kind}:{slug(self.name)}"

    def texts(self, key: str) -> list[str]:
        return [wording[0].text for wording in self.fields.get(key, ()) if wording]

    def words(self, key: str) -> list[str]:
        """The ids in a field that is a list."""
        return [slug(word) for text in self.texts(key) for word in text.split(",") if slug(word)]

    @property
    def hiding(self) -> list[str]:
        """The kind of card, if any, that a frame deals to each suspect besides a person."""
        return [kind for kind in self.words("hiding")[:1] or ["secret"] if kind != ITS_OWN]

    def line_of(self, key: str) -> int:
        return next((rows[0].line for rows in self.fields.get(key, ()) if rows), self.line)

    def uses(self) -> Iterator[tuple[str, list[str], int]]:
        """Each routine that a frame calls for, the seats that it is for, and the line."""
        for row, *_ in filter(None, self.fields.get("uses", ())):
            routine, _, seats = row.text.lower().partition(" for ")
            yield f"routine:{slug(routine)}", [*filter(None, map(slug, seats.split(",")))], row.line


def read_cards(text: str, report: Report) -> list[Card]:
    """The file's sound cards. One with an error is reported and left out."""
    groups: list[list[Section]] = []
    for section in outline(text, report, fences=True):
        if section.kind in KINDS:
            groups.append([section])
        elif section.kind and groups and KINDS[groups[-1][0].kind].is_plot:
            groups[-1].append(section)
        elif section.kind:
            fix = did_you_mean(section.kind, map(str.title, KINDS))
            fix = fix or f"Use {listed([*map(str.title, KINDS)], 'or')}."
            report.error(section.line, f'"{section.heading}" is no kind of card.', fix)
    cards: dict[str, Card] = {}
    for head, *sections in groups:
        before = sum(not problem.warning for problem in report.problems)
        card = _card(head, sections, report)
        if card.id in cards:
            said = f'The name "{card.name}" is already used on line {cards[card.id].line}.'
            report.error(card.line, said, "Give each card its own name.")
        _check(card, report)
        if before == sum(not problem.warning for problem in report.problems):
            cards[card.id] = card
    return list(cards.values())


def _card(head: Section, sections: list[Section], report: Report) -> Card:
    file, kind = report.file, KINDS[head.kind]
    fields: dict[str, tuple[Wording, ...]] = {}
    known = (*kind.required, *kind.optional, *TERMS)
    for line in head.lines:
        if not line.key or line.bullet:
            fix = 'Indent it if it goes on from the line above, or begin it with a key and ":".'
            report.error(line.number, "This line belongs to no field.", fix)
        elif line.key not in known and not kind.is_plot:
            said = f'A {head.kind} has no field "{line.text.partition(":")[0]}".'
            report.error(line.number, said, did_you_mean(line.key, map(spoken, known)))
        else:
            fields[line.key] = (*fields.get(line.key, ()), _wording(line, file))
    if head.kind == "person":
        fields["name"] = ((Row(head.name, file, head.line),),)
    for key in [key for key in fields if key.endswith("pronoun") and fields[key][0]]:
        row = fields[key][0][0]
        if not (forms := PRONOUNS.get(slug(row.text).partition("-")[0], "")):
            report.error(row.line, f'"{row.text}" is no pronoun that cards know.', "Use he or she.")
        for slot, word in zip(PRONOUN_SLOTS, forms.split(), strict=False):
            fields[key.removesuffix("pronoun") + slot] = ((replace(row, text=word),),)
    return Card(head.kind, head.name, file, head.line, fields, _passages(sections, file))


def _wording(line: Line, file: str) -> Wording:
    first = [Line(line.number, line.value)] if line.value else []
    return rows_of([*first, *line.children], file)


def _passages(sections: list[Section], file: str) -> tuple[Passage, ...]:
    passages: list[Passage] = []
    cut_level = 0
    for section in sections:
        passage = Passage(Row(section.heading, file, section.line), rows_of(section.lines, file))
        if cut_level and section.level > cut_level:
            passages[-1] = replace(passages[-1], parts=(*passages[-1].parts, passage))
        else:
            passages.append(passage)
            cut_level = section.level if section.kind == "cut" else 0
    return tuple(passages)


def _check(card: Card, report: Report) -> None:
    if not card.name:
        report.error(card.line, f"This {card.kind} has no name.")
    required = KINDS[card.kind].required
    if card.words("bends") == ["hour"]:
        required += ("seems", "really")
    if missing := [f'"{spoken(key)}:"' for key in required if not card.texts(key)]:
        fix = 'Copy a card of the same kind, and see "Cards" in the manual.'
        report.error(card.line, f'The {card.kind} "{card.name}" lacks {listed(missing)}.', fix)
    for key in (*KINDS[card.kind].names, *KINDS[card.kind].people, "truth"):
        for mark in filter(None, map(_NOT_IN_A_NAME.search, card.texts(key))):
            said = f'This is a name, which goes in lists and blanks, so it cannot hold "{mark[0]}".'
            report.error(card.line_of(key), said, "Reword it.")
    for key in ("bends", "tricks"):
        for fact in (fact for fact in card.words(key) if fact not in FACTS):
            fix = f"Use {listed(FACTS, 'or')}."
            report.error(card.line_of(key), f'No trick bends "{spoken(fact)}".', fix)
    if card.kind == "frame" and not missing:
        _check_seats(card, report)


def _check_seats(frame: Card, report: Report) -> None:
    people, line = frame.words("people"), frame.line_of("people")
    seats = [*people, *frame.words("tricks")]
    if not FEWEST_PEOPLE <= len(people) <= MOST_PEOPLE:
        report.error(line, f"A frame has {FEWEST_PEOPLE} to {MOST_PEOPLE} people.")
    if frame.words("hiding") not in ([], *([kind] for kind in (*HIDDEN, ITS_OWN))):
        fix = f"Use {listed([*HIDDEN, spoken(ITS_OWN)], 'or')}."
        report.error(frame.line_of("hiding"), "That is not something that suspects can hide.", fix)
    slots = [key for kind in KINDS.values() for key in (*kind.required, *kind.optional)]
    for seat in people:
        if seat in (*RESERVED, *FACTS, *slots) or seats.count(seat) > 1:
            report.error(line, f'"{seat}" already means something else.', "Pick another word.")
    for _, named, line in frame.uses():
        for seat in (seat for seat in named if seat not in (*seats, "people")):
            report.error(line, f'This frame has no seat "{seat}".', did_you_mean(seat, seats))
