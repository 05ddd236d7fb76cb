"""Heroes under any rulebook, and the form on which one is made."""

from typing import Generic, TypeVar

from msgspec import Struct

from solo.engine.picture import SheetPart

S = TypeVar("S")
# The numbers that a hero carries from one episode to the next, by name. A missing one is 0.
Record = dict[str, int]

HERO_PART, ABOUT = "Hero", "About"
# On a printed sheet, it opens each line that the player wrote for themselves.
OWN_LINE = "• "


class Hero(Struct, Generic[S], frozen=True):
    """`text` is the hero's file, which is what a save keeps. `note` flags an unusual sheet.

    `own_parts` are what the player wrote on the sheet that the rules have no use for.
    """

    id: str
    name: str
    rules: str
    role: str
    points: int
    blurb: str
    sheet: S
    text: str = ""
    note: str = ""
    own_parts: tuple[SheetPart, ...] = ()
    file: str = ""


def whole_sheet(hero: Hero[S], parts: list[SheetPart]) -> list[SheetPart]:
    """The rules' parts, with all else that it takes to read the hero back from a printout."""
    who = (("Name", hero.name), ("Role", hero.role), ("Rules", hero.rules), (ABOUT, hero.blurb))
    own = [
        SheetPart(part.title, tuple((OWN_LINE + line, "") for line, _ in part.rows))
        for part in hero.own_parts
    ]
    return [*parts, SheetPart(HERO_PART, tuple(row for row in who if row[1])), *own]


class Pick(Struct, frozen=True):
    value: str
    label: str


class Row(Struct, frozen=True):
    """A line of the creator: a choice among `picks`, or free text if there are none."""

    key: str
    label: str
    value: str
    group: str
    picks: tuple[Pick, ...] = ()
    help: str = ""


class Form(Struct, frozen=True):
    """The creator as it stands. With no `problems`, `text` is a hero file's lines, ready to go
    under its title."""

    rows: tuple[Row, ...]
    budget: str
    problems: tuple[str, ...]
    text: str
