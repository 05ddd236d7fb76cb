"""What happens in a game, as data for the front ends to draw."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from solo.case.model import Result
from solo.markup.blocks import Blocks
from solo.text import sentence

Kind = Literal[
    "title",  # title: the episode; text: who stars in it
    "act",  # title: the act's card
    "scene",  # title: its name; text: the time, if there is a clock; tag: its kind
    "move",  # text: what the player chose
    "narration",  # tag: OWN if the player wrote it
    "speech",  # title: who speaks; tag: OWN if the player wrote it
    "roll",  # see `throw`
    "clue",  # title: the entry; text: its note, unless the prose has just said it
    "deduction",  # title: the entry; text: its note; tag: the entries that made it
    "broken",  # title: the claim; text: what broke it
    "inquiry",  # title: a question for the board; tag: see below; text: its sentence, once ready
    "struck",  # title: a conclusion that was mistaken; text: what it fell with
    "stake",  # title: what is at stake; tag: see below; text: more about it, when it is first known
    "change",  # text: a consequence in game terms, such as time lost
    "warning",  # text: a lead is closing, or time is up
    "rule",  # title: a rule, explained in text the first time that it comes up
    "question",  # title: what the player asked the oracle; text: the answer; tag: the odds
    "note",  # text: the player's own words
    "hint",
    "aside",  # text: the game speaking for itself, with an optional title
    "ending",  # see `ending`
]
# The tag of the player's own narration and speech, and of a change to their own lists.
OWN = "own"
INQUIRY_LABELS = {"raised": "New question", "ready": "Ready to answer", "reopened": "Open again"}
# The label of the epilogue's figure that is a command to copy.
DEAL = "Deal a friend this game"
OWN_DICE = "own dice"
STAKE_LABELS = {"open": "At stake", "won": "Won", "lost": "Lost"}


class Throw(Struct, frozen=True, omit_defaults=True, gc=False):
    """Dice that were rolled. `need` reads after "needs", as in "4 or less"."""

    who: str
    trait: str
    faces: tuple[int, ...]
    # One number for dice that are alike, or one for each face.
    sides: int | tuple[int, ...] = 6
    need: str = ""
    success: bool | None = None
    odds: float | None = None
    detail: str = ""
    # What several dice came to, and what an opponent's did.
    total: int | None = None
    against: int | None = None
    # Whether the player threw real dice for it.
    own: bool = False

    def __str__(self) -> str:
        roller = ", ".join(filter(None, (self.who, self.trait)))
        need = f", needs {self.need}" if self.need else ""
        result = {True: "Success.", False: "Failure.", None: ""}[self.success]
        faces = " ".join(map(str, self.faces)) + (f" ({OWN_DICE})" if self.own else "")
        return " ".join(filter(None, (f"{roller}{need}: rolled {faces}.", result, self.detail)))


class Draw(Struct, frozen=True, omit_defaults=True):
    """A roll behind an oracle's answer: on a table or, with none, for a yes on `yes_on` or less."""

    table: str
    dice: str
    total: int
    text: str
    yes_on: int = 0


class Stake(Struct, frozen=True):
    """`won` is None while it is open. `due` is the time at which it will be lost, if it has one."""

    name: str
    won: bool | None
    text: str = ""
    due: str = ""

    def __str__(self) -> str:
        label = STAKE_LABELS[{None: "open", True: "won", False: "lost"}[self.won]]
        due = f" You have until {self.due}." if self.due else ""
        return f"{label}: {sentence(self.name)} {self.text}".strip() + due


class Ending(Struct, frozen=True):
    """While it is `sealed`, the proof and the misses are held back until the player asks."""

    result: Result
    title: str
    verdict: str
    proof: list[str]
    missed: list[str]
    figures: list[tuple[str, str]]
    sealed: bool = False
    stakes: list[Stake] = []
    # What the player did, in a story that had nothing to solve.
    recap: list[str] = []


class Event(Struct, frozen=True, omit_defaults=True, gc=False):
    kind: Kind
    text: str = ""
    title: str = ""
    tag: str = ""
    secret: bool = False
    throw: Throw | None = None
    ending: Ending | None = None
    # The text again, if its author gave it emphasis or a layout.
    blocks: Blocks = ()
    draws: tuple[Draw, ...] = ()


def public(events: Iterable[Event]) -> list[Event]:
    """All that a player may see. Only a finished game's commentary goes round this."""
    return [event for event in events if not event.secret]
