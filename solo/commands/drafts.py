"""Words that the player is about to write at length. Each front end has its own way to ask."""

from msgspec import Struct
from msgspec.structs import replace

from solo.engine.actions import Add, Amend, Note, Worded, Write
from solo.engine.own import key_of, note_key, wording
from solo.engine.state import Own, OwnKind
from solo.text import single_line


class Draft(Struct, frozen=True):
    """`name` is None for what has only a text. `outside` asks for the player's own editor."""

    title: str
    action: Worded
    name: str | None = None
    text: str = ""
    advice: str = ""
    outside: bool = False

    def written(self, name: str, text: str) -> Worded:
        words = text if self.name is None else wording(single_line(name), text)
        return replace(self.action, words=words if self.action.PASSAGE else single_line(words))


PASSAGE = Draft(
    "In your own words",
    Write(),
    advice='A blank line ends a paragraph. Speech starts with "me:" or "NAME:".',
)
NEW_NOTE = Draft("A new note", Note())


def new(kind: OwnKind) -> Draft:
    return Draft(f"A new {kind}", Add(kind=kind), "")


def of_own(own: Own) -> Draft:
    return Draft(f"Edit the {own.kind}", Amend(what=key_of(own)), own.name, own.text)


def of_note(number: int, note: str) -> Draft:
    return Draft(f"Edit note {number}", Amend(what=note_key(number)), text=note)
