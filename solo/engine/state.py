"""All that changes in a game: plain data that survives a trip through JSON."""

from typing import Any, Literal

from msgspec import Struct, field, msgpack

from solo.engine.events import Ending, Event

CALM, TENSE, FRANTIC = 1, 3, 6

# The scene to go to, and how deeply indented the `go:` was that named it.
Exit = tuple[str, int]
# How the hero's rolls must go: all of them, or only the next.
Rig = Literal["", "pass", "fail", "pass-once", "fail-once"]
OwnKind = Literal["person", "place", "thread"]


class Sparse(Struct, omit_defaults=True):
    """A record that is stored, and copied, without its defaults."""


class FailedRoll(Sparse):
    """It waits for the player to take a second chance or the consequences."""

    choice: str
    way: str
    next: Exit | None = None


class Story(Sparse):
    """Where the story is and has been. An empty `at` is the open street."""

    started: bool = False
    at: str = ""
    place: str = ""
    act: str = ""
    announced: str = ""
    # Scenes that wait for this one to end, and whether each has yet to be entered.
    pending: list[tuple[str, bool]] = []
    failed: FailedRoll | None = None
    # Whether a `call: choose` waits for the player to name a scene.
    calling: bool = False
    seen: list[str] = []
    spent: list[str] = []
    levels: dict[str, int] = {}
    # What is said only once, such as a rule.
    told: list[str] = []
    # Each stake that is known or settled: won, lost or still open.
    stakes: dict[str, bool | None] = {}
    # Those that were settled before the player could hear of them.
    unheard: list[str] = []
    # The time at which each delayed beat will play, unless it is stopped.
    threats: dict[str, int] = {}
    # Whom and where the random event in hand is about.
    subjects: dict[str, str] = {}
    # What tables gave when a person or an entry was first described, by line, table and count.
    described: dict[str, str] = {}
    ending: Ending | None = None
    # The part of a sealed ending's prose that would tell the answer.
    held_back: list[Event] = []


class Stranger(Sparse):
    name: str
    fields: dict[str, Any]
    # The player may take them off the board.
    listed: bool = True


class People(Sparse):
    met: list[str] = []
    known: list[str] = []
    arrested: list[str] = []
    escaped: list[str] = []
    # How often each has been caught in a lie, or otherwise shaken.
    rattled: dict[str, int] = {}
    strangers: dict[str, Stranger] = {}
    # Where each is, who is not where the episode first put them.
    moved: dict[str, str] = {}
    # Each "person/subject" that has been put, with the stock reply if there was no other.
    asked: dict[str, str] = {}


class Clock(Sparse):
    """In minutes from the start. `slack` is time won, to be set against later costs."""

    now: int = 0
    slack: int = 0
    relaxed: bool = False
    lost_to_events: int = 0


class Casework(Sparse):
    notebook: list[str] = []
    made_from: dict[str, tuple[str, ...]] = {}
    # Each broken claim and each conclusion that is struck out, with what did it.
    broken: dict[str, str] = {}
    tainted: list[str] = []
    trespassing: bool = False
    broken_into: list[str] = []
    # Missed clues, with the time at which each will be phoned in.
    late: dict[str, int] = {}
    # Questions on the board, those that the player has been told are ready, and those past trying.
    raised: list[str] = []
    announced: list[str] = []
    closed: list[str] = []
    # The wrong answers to each question, and the sentence that earned each conclusion.
    tried: dict[str, list[str]] = {}
    said: dict[str, str] = {}
    # The questions and wrong answers that came near enough to cost nothing.
    near: list[tuple[str, str]] = []


class Trial(Sparse):
    accused: list[str] = []
    released: list[str] = []
    misfires: int = 0
    # Each challenge that was met, with what met it.
    proof: dict[str, str] = {}
    thrown_out: bool = False
    verdict: str = ""


class Luck(Sparse):
    """`dice` counts each stream's rolls, and `drawn` has the rows of each table that are used."""

    dice: dict[str, int] = {}
    drawn: dict[str, list[int]] = {}
    bonus: int = 0
    tension: int = TENSE
    # The hero's open rolls, and those of them that the player threw.
    open_rolls: int = 0
    own_rolls: int = 0
    # For tests, bots and GMs. `loaded` faces come up next.
    loaded: list[int] = []
    rig: Rig = ""


class Own(Sparse):
    """A person, place or thread of the player's making, known by its kind and its name's slug."""

    kind: OwnKind
    name: str
    text: str = ""
    closed: bool = False


class Margin(Sparse):
    """What the player does beside the story. No rule depends on it."""

    notes: list[str] = []
    own: list[Own] = []
    marks: dict[str, str] = {}
    # The oracle's answers in this scene, with their odds.
    answers: dict[str, tuple[str, str]] = {}
    # The subject of the last hint, and how plain it was.
    hint: tuple[str, int] = ("", 0)
    hints: int = 0
    undos: int = 0
    spoiled: bool = False


class State(Sparse):
    story: Story = field(default_factory=Story)
    people: People = field(default_factory=People)
    clock: Clock = field(default_factory=Clock)
    case: Casework = field(default_factory=Casework)
    trial: Trial = field(default_factory=Trial)
    luck: Luck = field(default_factory=Luck)
    margin: Margin = field(default_factory=Margin)
    # The rulebook's own records: of the hero, and of the contest in hand with its kind. A move
    # replaces each whole, so copies of a state can share them.
    tally: dict[str, Any] = {}
    contest: tuple[str, dict[str, Any]] | None = None


_encode = msgpack.Encoder().encode
_decode = msgpack.Decoder(tuple[Story, People, Clock, Casework, Trial, Luck, Margin]).decode


def copy_of(state: State) -> State:
    records = state.story, state.people, state.clock, state.case, state.trial, state.luck
    return State(*_decode(_encode((*records, state.margin))), state.tally, state.contest)
