"""Narrows a list of words or entries to what the player has begun to type."""

from collections.abc import Iterable

from msgspec.structs import replace

from solo.engine.view import Entry
from solo.present.options import Menu, Option
from solo.text import slug

IN_THE_NOTE = "In the note"


def numbered(menu: Menu, typed: str) -> Option | None:
    return next((each for n, each in enumerate(menu.options, 1) if str(n) == typed), None)


def narrowed(menu: Menu, notebook: Iterable[Entry], line: str) -> list[Option]:
    """Each typed word must begin a word of the label or, failing that, of an entry's note."""
    if not (typed := slug(line)):
        return menu.options
    if menu.picks_entry and (option := numbered(menu, typed)):
        return [option]

    def fits(text: str) -> bool:
        words = slug(text).split("-")
        return all(any(word.startswith(part) for word in words) for part in typed.split("-"))

    def distance(option: Option) -> tuple[bool, bool]:
        name, start = (slug(text).removeprefix("the-") for text in (option.label, line))
        return name != start, not name.startswith(start)

    named = sorted((option for option in menu.options[:-1] if fits(option.label)), key=distance)
    notes = {entry.id: " ".join((entry.name, *entry.about, entry.text)) for entry in notebook}
    others = (option for option in menu.options if option.heading and option not in named)
    return [
        *(replace(option, heading=option.heading and "By name") for option in named),
        *(replace(option, heading=IN_THE_NOTE) for option in others if fits(notes[option.pick])),
    ]
