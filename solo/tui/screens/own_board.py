"""The player's own things on the case board: how each looks, and what can be done with it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from solo.commands import drafts
from solo.commands.drafts import Draft
from solo.engine.actions import Action, BringIn, Close, Mark, Remove, Reopen
from solo.engine.offscript import MARKS
from solo.engine.own import KINDS, key_of, note_key
from solo.engine.state import Own
from solo.engine.view import Person, View
from solo.text import slug
from solo.tui.ink import Lines, ink, titled, wrap
from solo.tui.screens.dialogs import choose
from solo.tui.screens.writer import Writer
from solo.tui.shell import Shell
from solo.tui.widgets.picker import Row
from solo.tui.widgets.side import own_sign

_LONGEST_ROW = 90

Mover = Callable[[Action], str]


class Jotting(NamedTuple):
    number: int
    text: str


def own_items(view: View) -> list[Own | Jotting]:
    """Threads, places and notes. The player's people stand with the other people."""
    things = sorted(view.own, key=lambda own: (own.kind != "thread", own.closed))
    notes = (Jotting(*each) for each in enumerate(view.notes, 1))
    return [*(own for own in things if own.kind != "person"), *notes]


def own_row(item: Own | Jotting) -> Row:
    if isinstance(item, Jotting):
        text = item.text[: _LONGEST_ROW - 1] + "…" if item.text[_LONGEST_ROW:] else item.text
        return Row(ink((text, "italic")), lead=ink(("✎ ", "$accent")), group="Your notes")
    name = ink((item.name, "$muted" if item.closed else ""))
    state = ink(("closed" if item.closed else "", "$muted"))
    return Row(name, state, own_sign(item), f"Your {item.kind}s")


def own_lines(item: Own | Jotting, width: int) -> Lines:
    if isinstance(item, Jotting):
        return [*titled(f"Note {item.number}", "", width), *wrap(item.text, width)]
    kind = f"{'closed' if item.closed else 'your'} {item.kind}"
    return [*titled(item.name, kind, width), *(wrap(item.text, width) if item.text else ())]


def add_own(app: Shell, mover: Mover) -> None:
    pages = [*map(drafts.new, KINDS), drafts.NEW_NOTE]
    labels = [page.title for page in pages]
    choose(app, "Add what?", labels, lambda n: app.push_screen(Writer(pages[n], mover)))


def tend(
    app: Shell,
    item: Person | Own | Jotting,
    view: View,
    mover: Mover,
) -> None:
    """Asks what to do with it, and does that."""
    name = f"Note {item.number}" if isinstance(item, Jotting) else item.name
    deeds = _deeds(item, view)

    def do(deed: Draft | Action) -> None:
        if isinstance(deed, Draft):
            app.push_screen(Writer(deed, mover))
        elif isinstance(deed, Mark) and not deed.mark:
            marks = [Mark(deed.who, slug(mark)) for mark in MARKS]
            choose(app, "Mark them how?", MARKS, partial(pick, marks))
        elif refusal := mover(deed):
            app.warn(refusal)

    def pick(among: Sequence[Draft | Action], index: int) -> None:
        do(among[index])

    choose(app, name, [*deeds], partial(pick, [*deeds.values()]))


def _deeds(item: Person | Own | Jotting, view: View) -> dict[str, Draft | Action]:
    if isinstance(item, Jotting):
        return {"Edit": drafts.of_note(*item), "Delete": Remove(note_key(item.number))}
    own = Own("person", item.name, item.text, item.closed) if isinstance(item, Person) else item
    deeds: dict[str, Draft | Action] = {"Edit": drafts.of_own(own)}
    if isinstance(item, Person):
        deeds["Mark"] = Mark(item.id)
        if view.free and not (item.arrested or item.closed):
            deeds["Bring in"] = BringIn(item.id)
    key = key_of(own)
    deeds |= {"Reopen": Reopen(key)} if own.closed else {"Close": Close(what=key)}
    return deeds | {"Remove": Remove(key)}
