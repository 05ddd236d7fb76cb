"""All that changes in a game: plain data that survives a trip through JSON."""

from typing import Any, Literal

from msgspec import Struct, msgpack

from solo.engine.events import Ending, Event

CALM, TENSE, FRANTIC = 1, 3, 6


class Picking(Struct):
    """A move whose menus are only partly answered."""

    offer: str
    picks: list[str] = []
    words: str = ""
    under: "Picking | None" = None


class Retry(Struct):
    """A failed roll that waits for the player to take a second chance or the consequences."""

    choice: str
    way: str
    next: tuple[str, int] | None = None


class Stranger(Struct):
    name: str
    fields: dict[str, Any]


class State(Struct):
    # Where the story is. An empty `at` is the open street, with only leads to choose from.
    at: str = ""
    place: str = ""
    act: str = ""
    announced: str = ""
    pending: list[tuple[str, bool]] = []
    contest: tuple[str, dict[str, Any]] | None = None
    retry: Retry | None = None
    picking: Picking | None = None
    started: bool = False
    ending: Ending | None = None
    # The part of a sealed ending's prose that would tell the answer.
    held_back: list[Event] = []

    # What the story has been through.
    seen: list[str] = []
    spent: list[str] = []
    levels: dict[str, int] = {}
    met: list[str] = []
    known: list[str] = []
    arrested: list[str] = []
    strangers: dict[str, Stranger] = {}
    told: list[str] = []

    # The clock, in minutes from the start.
    now: int = 0
    slack: int = 0
    relaxed: bool = False

    # The case.
    notebook: list[str] = []
    made_from: dict[str, tuple[str, str]] = {}
    broken: dict[str, str] = {}
    tainted: list[str] = []
    trespassing: bool = False
    broken_into: list[str] = []
    tips: dict[str, int] = {}
    accused: list[str] = []
    released: list[str] = []
    misfires: int = 0
    proof: dict[str, str] = {}
    thrown_out: bool = False
    verdict: str = ""
    hint: tuple[str, int] = ("", 0)
    hints: int = 0
    undos: int = 0
    spoiled: bool = False
    marks: dict[str, str] = {}
    notes: list[str] = []

    # Chance.
    dice: dict[str, int] = {}
    drawn: dict[str, list[int]] = {}
    bonus: int = 0
    tension: int = TENSE
    lost_to_events: int = 0
    subjects: dict[str, str] = {}
    answers: dict[str, tuple[str, str]] = {}

    # For tests, bots and GMs: faces to come up next, and how the hero's rolls must go.
    loaded: list[int] = []
    rig: Literal["", "pass", "fail", "pass-once", "fail-once"] = ""

    # The rulebook's own record.
    tally: dict[str, Any] = {}


_encode, _decode = msgpack.Encoder().encode, msgpack.Decoder(State).decode


def copy_of(state: State) -> State:
    return _decode(_encode(state))
