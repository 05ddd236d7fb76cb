"""The seam between the engine and a rule system."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

from msgspec import Struct

from solo.dice.roller import Roller
from solo.engine.heroes import Form, Hero, Record
from solo.engine.offers import Offer
from solo.engine.picture import Gauge, Picture, SheetPart
from solo.problems import Report
from solo.script.fields import Fields, Vocabulary
from solo.script.model import Check, Do
from solo.script.outline import Section

if TYPE_CHECKING:
    from solo.engine.turn import Turn

S = TypeVar("S")
T = TypeVar("T", bound=Struct)


class Way(Struct, frozen=True):
    """One way to make a check. `roll` throws the dice, reports them and pays what it costs."""

    id: str
    label: str
    trait: str
    odds: float
    roll: Callable[[], bool]
    minutes: int = 0
    note: str = ""
    risk: str = ""


class Contest(Struct):
    """A scene kind. An instance is one such scene in progress, and is kept in the state.

    FIELDS are what an author may set, read as `turn.scene["key"]`. Its outcomes stand best
    first, and none may be required. FOE is the field that names the other side. MOMENT is the
    sort of random event that suits it. A contest ends with `passages.finish`, or hands over to
    another with `flow.begin`.
    """

    FIELDS: ClassVar[Fields]
    FOE: ClassVar[str]
    MOMENT: ClassVar[str]

    @classmethod
    def open(cls, turn: "Turn[Any, Any]") -> Self:
        """The scene as its author set it up, before anything is rolled."""
        raise NotImplementedError

    def begin(self, turn: "Turn[Any, Any]") -> None:
        """All that happens before the player's first decision."""

    def offers(self, turn: "Turn[Any, Any]") -> Iterable[Offer]:
        """What the player may do. Listing it rolls nothing and changes nothing."""
        raise NotImplementedError

    def takes_choices(self) -> bool:
        """Whether the author's own options still make sense, beside `offers`."""
        return True

    def picture(self, turn: "Turn[Any, Any]") -> Picture:
        raise NotImplementedError


class Rulebook(ABC, Generic[S, T]):
    """A rule system, with S its hero's sheet and T its tally of what changes in play."""

    id: ClassVar[str]
    title: ClassVar[str]
    default_hero: ClassVar[str]
    tally_type: type[T]

    # The words that an episode may use, by id. Traits map to their printed names.
    traits: ClassVar[Mapping[str, str]]
    facts: ClassVar[tuple[str, ...]] = ()
    person_fields: ClassVar[Fields] = {}
    effects: ClassVar[Fields] = {}
    contests: ClassVar[Mapping[str, type[Contest]]] = {}

    @cached_property
    def vocabulary(self) -> Vocabulary:
        scenes = {kind: contest.FIELDS for kind, contest in self.contests.items()}
        return Vocabulary(tuple(self.traits), self.facts, self.person_fields, self.effects, scenes)

    # Heroes

    @abstractmethod
    def read_hero(self, own: Section, others: list[Section], report: Report) -> Hero[S]:
        """Reads a hero's section, and any that go with it, such as a partner's."""

    @abstractmethod
    def form(self, values: Mapping[str, str], seed: int) -> Form:
        """The creator, given the rows set so far. Whatever it rolls, it rolls from `seed`."""

    @abstractmethod
    def random_hero(self, dice: Roller) -> dict[str, str]:
        """Values for `form` that make a legal hero."""

    @abstractmethod
    def random_foe(self, dice: Roller) -> dict[str, Any]:
        """Values for some of `person_fields`."""

    def record(self, sheet: S) -> Record:
        """Empty, unless these rules let a hero grow."""
        return {}

    def advance(self, turn: "Turn[S, T]", record: Record) -> Record:
        """A record with this finished episode added. Other games may have added to it too."""
        return record

    def record_lines(self, sheet: S, record: Record) -> list[str]:
        """A record as "field: value" lines of the hero's file, brought within the rules' limits."""
        return []

    # Checks

    @abstractmethod
    def new_tally(self, sheet: S) -> T: ...

    @abstractmethod
    def ways(self, turn: "Turn[S, T]", check: Check) -> Iterable[Way]:
        """The plain way to make a check, then any others. Each counts in `state.bonus`."""

    def second_chances(self, turn: "Turn[S, T]", check: Check, failed: str) -> Iterable[Way]:
        """What may be tried straight after the way with this id has failed."""
        return ()

    @abstractmethod
    def notice(self, turn: "Turn[S, T]", searching: bool) -> Way:
        """The roll to spot a detail: in secret on arrival, in the open on a search."""

    @abstractmethod
    def level(self, turn: "Turn[S, T]", name: str) -> int:
        """A trait or a fact, for a condition to test."""

    # What the story's turns mean under these rules

    def effect(self, turn: "Turn[S, T]", step: Do) -> None:
        """Carries out one of `effects`."""
        raise NotImplementedError

    def risk(self, turn: "Turn[S, T]", step: Do) -> str:
        """A warning for an option that has this effect, such as "illegal"."""
        return ""

    @abstractmethod
    def setback(self, turn: "Turn[S, T]") -> None: ...

    @abstractmethod
    def misconduct(self, turn: "Turn[S, T]", amount: int) -> None:
        """The hero broke the law or, below zero, went by the book."""

    @abstractmethod
    def broken_lie(self, turn: "Turn[S, T]", liar: str) -> None: ...

    def time_passes(self, turn: "Turn[S, T]", minutes: int) -> None:
        return

    def arrive(self, turn: "Turn[S, T]") -> None:
        """The hero has come to a place for the first time."""
        return

    def errands(self, turn: "Turn[S, T]") -> Iterable[Offer]:
        """What these rules let a hero do between scenes, such as ring a contact."""
        return ()

    def has_badge(self, turn: "Turn[S, T]") -> bool:
        """Whether missed clues come from dispatch, or only from an informer."""
        return False

    def warrant_minutes(self, turn: "Turn[S, T]", usual: int) -> int | None:
        """How long this hero needs to get in lawfully, or None if they cannot."""
        return usual

    def partner(self, turn: "Turn[S, T]") -> str:
        return ""

    # What the player sees

    def current_sheet(self, turn: "Turn[S, T]") -> S:
        """The sheet as it stands, if these rules let it change during an episode."""
        return turn.sheet

    @abstractmethod
    def sheet_parts(self, sheet: S) -> list[SheetPart]: ...

    @abstractmethod
    def condition(self, turn: "Turn[S, T]") -> list[Gauge]: ...

    def figures(self, turn: "Turn[S, T]") -> list[tuple[str, str]]:
        """Lines for the epilogue, where secrets may be told."""
        return []
