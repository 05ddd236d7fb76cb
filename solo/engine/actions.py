"""Every kind of move that a player can make. Each name in one is an id."""

from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from solo.engine.state import OwnKind


class Action(Struct, frozen=True):
    """SLOTS are the fields that the player fills, in order. An offer leaves them blank.

    The story repeats the action's label with its first TOLD picks, unless it is SILENT.
    """

    SLOTS: ClassVar[tuple[str, ...]] = ()
    TOLD: ClassVar[int | None] = None
    SILENT: ClassVar[bool] = False

    @property
    def picks(self) -> tuple[str, ...]:
        values = (getattr(self, field) for field in self.SLOTS)
        lists = (value if isinstance(value, tuple) else (value,) for value in values)
        return tuple(pick for picks in lists for pick in picks if pick)

    def filled(self, field: str, pick: str) -> Self:
        """A slot that is a tuple takes one pick after another."""
        value = getattr(self, field)
        return replace(self, **{field: (*value, pick) if isinstance(value, tuple) else pick})

    def blank(self) -> Self:
        """The action as it was offered."""
        if not self.SLOTS:
            return self
        return replace(self, **{field: getattr(self, field)[:0] for field in self.SLOTS})


class Worded(Action, frozen=True):
    """It takes the player's own words. Those of a PASSAGE keep their lines, and may be long."""

    SILENT = True
    PASSAGE: ClassVar[bool] = False
    NEEDS_WORDS: ClassVar[bool] = True

    words: str = ""

    def blank(self) -> Self:
        return replace(Action.blank(self), words="")


# The story


class Begin(Action, frozen=True):
    relaxed: bool = False


class Choose(Action, frozen=True):
    """An option that the author wrote, under the scene or under `who`.

    `way` names any way to make its roll but the plain one.
    """

    choice: str
    who: str = ""
    way: str = ""


class Enter(Worded, frozen=True, kw_only=True):
    """Types an answer to an option of the scene, or of `who`."""

    choice: str
    who: str = ""


class Search(Action, frozen=True):
    pass


class Retry(Action, frozen=True):
    way: str


class Accept(Action, frozen=True):
    """Lets a failed roll stand."""


class Go(Action, frozen=True):
    place: str
    breaking_in: bool = False


class Wait(Action, frozen=True):
    pass


class CallScene(Action, frozen=True):
    SLOTS = ("kind", "foe")

    kind: str = ""
    foe: str = ""


class Decline(Action, frozen=True):
    """Calls no scene after all."""

    SILENT = True


# The case


class Show(Action, frozen=True):
    """`against` is one of their statements, and is asked only if they have made some."""

    SLOTS = ("entry", "against")
    TOLD = 1

    who: str
    entry: str = ""
    against: str = ""


class AskAbout(Action, frozen=True):
    SLOTS = ("subject",)
    SILENT = True

    who: str
    subject: str = ""


class Press(Action, frozen=True):
    SLOTS = ("statement",)
    SILENT = True

    who: str
    statement: str = ""


class Conclude(Action, frozen=True):
    """A word for each blank of a question's sentence."""

    SLOTS = ("words",)
    SILENT = True

    question: str
    words: tuple[str, ...] = ()


class Connect(Action, frozen=True):
    SLOTS = ("first", "second")

    first: str = ""
    second: str = ""


class Accuse(Action, frozen=True):
    """An answer to each question that has several, then an entry or words for each challenge."""

    SLOTS = ("answers", "evidence")
    TOLD = 1

    answers: tuple[str, ...] = ()
    evidence: tuple[str, ...] = ()


class LetGo(Action, frozen=True):
    pass


class Reveal(Action, frozen=True):
    pass


# What a rulebook adds


class Tactic(Action, frozen=True):
    """A move in a contest. `way` names a variation on it."""

    name: str
    target: str = ""
    way: str = ""


class Errand(Action, frozen=True):
    """Something to do between scenes."""

    SLOTS = ("pick",)

    name: str
    target: str = ""
    pick: str = ""


# Off the script


class Aside(Action, frozen=True):
    """It can be made at any time, and leaves the story where it was."""

    SILENT = True


class Hint(Aside, frozen=True):
    pass


class Mark(Aside, frozen=True):
    SLOTS = ("who", "mark")

    who: str = ""
    mark: str = ""


class Ask(Worded, Aside, frozen=True):
    pass


class Roll(Worded, Aside, frozen=True):
    pass


class Note(Worded, Aside, frozen=True):
    pass


class Try(Worded, Aside, frozen=True):
    SLOTS = ("trait",)
    SILENT = False

    trait: str = ""


class Prompt(Aside, frozen=True):
    """An action and a theme, for no question in particular."""


# The player's own


class Write(Worded, Aside, frozen=True):
    PASSAGE = True


class Speak(Worded, Aside, frozen=True):
    """Its first line is who speaks."""

    PASSAGE = True


class Add(Worded, Aside, frozen=True, kw_only=True):
    PASSAGE = True

    kind: OwnKind


class Amend(Worded, Aside, frozen=True):
    SLOTS = ("what",)
    PASSAGE = True

    what: str = ""


class Close(Worded, Aside, frozen=True):
    """Its words say how the thing ended."""

    SLOTS = ("what",)
    NEEDS_WORDS = False

    what: str = ""


class Reopen(Aside, frozen=True):
    SLOTS = ("what",)

    what: str = ""


class Remove(Aside, frozen=True):
    SLOTS = ("what",)

    what: str = ""


class BringIn(Aside, frozen=True):
    SLOTS = ("what",)

    what: str = ""


# A GM's, in a rehearsal


class Backstage(Action, frozen=True):
    pass


class Naming(Backstage, frozen=True):
    SLOTS = ("what",)

    what: str = ""


class Jump(Naming, frozen=True):
    pass


class Give(Naming, frozen=True):
    pass


class Force(Naming, frozen=True):
    pass


class SetClock(Worded, Backstage, frozen=True):
    SILENT = False


class SetLevel(Worded, Backstage, frozen=True):
    """Sets a flag or a counter."""

    SILENT = False
