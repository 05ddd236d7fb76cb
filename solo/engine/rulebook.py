"""What the engine asks of a rule system."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, ClassVar, Generic, NamedTuple, Self, TypeVar

from msgspec import Struct

from solo.dice.roller import Roller
from solo.engine.heroes import Form, Hero, Record
from solo.engine.offers import AnyOffer
from solo.engine.picture import Gauge, Picture, SheetPart
from solo.problems import Report
from solo.script.fields import Fields
from solo.script.kinds import Vocabulary
from solo.script.outline import Section
from solo.script.parts import ContestScene, Stats
from solo.script.steps import Check, Do

# A hero's sheet, and the Turn that these rules are played in.
S = TypeVar("S")
U = TypeVar("U")

PLAIN = "plain"

Fallbacks = Mapping[str, tuple[str, ...]]


class Way(Struct, frozen=True):
    """One way to make a check. `roll` throws the dice, reports them and pays what it costs.

    The rest is as in an Offer.
    """

    id: str
    label: str
    trait: str
    odds: float
    roll: Callable[[], bool]
    minutes: int = 0
    note: str = ""
    risk: str = ""
    trouble: bool = False
    spends: bool = False


class Course(NamedTuple):
    """One way that a contest can go: its outcome, and the passages that play `before` that."""

    outcome: str
    minutes: int
    before: tuple[str, ...] = ()


class Contest(Struct, Generic[U]):
    """A kind of scene. An instance is one such scene in progress, and is kept in the state.

    SCENE is what an author may set, and MOMENT is the sort of random event that suits it.
    """

    SCENE: ClassVar[type[ContestScene]]
    MOMENT: ClassVar[str]
    # What it is called when the hero brings a vehicle, if these rules let them.
    ON_WHEELS: ClassVar[str] = ""
    # The outcomes that play, in order of preference, in place of one that was not written.
    FALLS_BACK: ClassVar[Fallbacks] = {}
    # The minutes that `check` allows for it, which nearly every play keeps within.
    LONGEST: ClassVar[int] = 30
    TAKES_EVIDENCE: ClassVar[bool] = False

    @classmethod
    def approaches(cls, turn: U) -> list[list[Course]]:
        """For `check`: each way to set about the scene in hand, as the courses left to the dice."""
        return [[Course(outcome, cls.LONGEST) for outcome in cls.SCENE.outcomes()]]

    @classmethod
    def open(cls, turn: U) -> Self:
        """The scene as its author set it up, before anything is rolled."""
        raise NotImplementedError

    def begin(self, turn: U) -> None:
        """All that happens before the player's first decision."""

    def offers(self, turn: U) -> Iterable[AnyOffer]:
        """What the player may do. Listing it rolls nothing and changes nothing."""
        raise NotImplementedError

    def takes_choices(self) -> bool:
        """Whether the author's own options still make sense, beside `offers`."""
        return True

    def picture(self, turn: U) -> Picture:
        raise NotImplementedError


Contests = Mapping[str, type[Contest[Any]]]


class Rulebook(ABC, Generic[S, U]):
    id: ClassVar[str]
    title: ClassVar[str]
    default_hero: ClassVar[str]
    # The record of what changes about a hero in play.
    tally_type: ClassVar[type[Struct]]

    # The words that an episode may use, by id. Traits map to their printed names.
    traits: ClassVar[Mapping[str, str]]
    facts: ClassVar[tuple[str, ...]] = ()
    # Traits and facts that came after 0.1.0, so that an episode may have a flag of the same name.
    newer_words: ClassVar[tuple[str, ...]] = ()
    # The traits, facts and effects that the dice can change, which `check` takes at any value.
    unsteady: ClassVar[tuple[str, ...]] = ()
    stats: ClassVar[type[Stats]]
    effects: ClassVar[Fields] = {}
    contests: ClassVar[Contests] = {}
    favors: ClassVar[tuple[str, ...]] = ()

    @cached_property
    def vocabulary(self) -> Vocabulary:
        scenes = {kind: contest.SCENE for kind, contest in self.contests.items()}
        traits, newer = tuple(self.traits), self.newer_words
        return Vocabulary(traits, self.facts, self.stats, self.effects, scenes, self.favors, newer)

    # Heroes

    @abstractmethod
    def read_hero(self, own: Section, others: list[Section], report: Report) -> Hero[S]:
        """Reads a hero's section, and any that go with it, such as a partner's."""

    @abstractmethod
    def form(self, values: Mapping[str, str], seed: int) -> Form:
        """The creator, given the rows set so far. Whatever it rolls, it rolls from `seed`."""

    @abstractmethod
    def form_values(self, sheet: S) -> dict[str, str]:
        """The rows as they would be set for this sheet, to open the creator on it."""

    @abstractmethod
    def file_line(self, part: str, label: str, value: str, sheet: Mapping[str, str]) -> str:
        """A row of `sheet_parts` as a hero file gives it, or nothing if it is only worked out.

        `part` is the id of its title. `sheet` has every row's value, by the id of its label.
        """

    @abstractmethod
    def random_hero(self, dice: Roller) -> dict[str, str]:
        """Values for `form` that make a legal hero."""

    @abstractmethod
    def random_foe(self, dice: Roller) -> dict[str, Any]:
        """Values for some of `stats`, by key."""

    def new_tally(self, sheet: S) -> Struct:
        return self.tally_type()

    def record(self, sheet: S) -> Record:
        """Empty, unless these rules let a hero grow."""
        return {}

    def advance(self, turn: U, record: Record) -> Record:
        """A record with this finished episode added. Other games may have added to it too."""
        return record

    def record_lines(self, sheet: S, record: Record) -> list[str]:
        """A record as "field: value" lines of the hero's file, brought within the rules' limits."""
        return []

    def carry_standing(self, turn: U, standing: int) -> None:
        """Starts an episode of a series on the hero's name with the captain. Above zero is bad."""
        return

    def standing(self, turn: U, carried: int) -> int:
        """That name as the hero's conduct has left it."""
        return carried

    # Checks

    def traits_of(self, sheet: S) -> Mapping[str, str]:
        """All that this hero can roll: `traits`, and any that the player made up."""
        return self.traits

    @abstractmethod
    def ways(self, turn: U, check: Check) -> Iterable[Way]:
        """The PLAIN way to make a check, then any others. Each counts in `chance.bonus`."""

    def second_chances(self, turn: U, check: Check, failed: str) -> Iterable[Way]:
        """What may be tried straight after the way with this id has failed."""
        return ()

    @abstractmethod
    def notice(self, turn: U, searching: bool) -> Way:
        """The roll to spot a detail: in secret on arrival, in the open on a search."""

    @abstractmethod
    def level(self, turn: U, name: str) -> int:
        """A trait or a fact, for a condition to test."""

    # What the story's turns mean under these rules

    def effect(self, turn: U, step: Do) -> None:
        """Carries out one of `effects`."""
        raise NotImplementedError

    def risk(self, turn: U, step: Do) -> str:
        """A warning for an option that has this effect."""
        return ""

    def is_misconduct(self, step: Do) -> bool:
        return False

    @abstractmethod
    def setback(self, turn: U) -> None: ...

    @abstractmethod
    def misconduct(self, turn: U, amount: int) -> None:
        """The hero broke the law or, below zero, went by the book."""

    def broken_lie(self, turn: U) -> None:
        return

    def time_passes(self, turn: U, minutes: int) -> None:
        return

    def arrive(self, turn: U) -> None:
        """The hero has come to a place for the first time."""
        return

    def errands(self, turn: U) -> Iterable[AnyOffer]:
        """What these rules let a hero do between scenes, such as ring a contact."""
        return ()

    def has_badge(self, turn: U) -> bool:
        """Whether missed clues come from dispatch, or only from an informer."""
        return False

    def warrant_minutes(self, turn: U, usual: int) -> int | None:
        """How long this hero needs to get in lawfully, or None if they cannot."""
        return usual

    def partner(self, turn: U) -> str:
        return ""

    # What the player sees

    def current_sheet(self, turn: U) -> S | None:
        """The sheet as it stands, if these rules let it change during an episode."""
        return None

    @abstractmethod
    def sheet_parts(self, sheet: S) -> list[SheetPart]: ...

    @abstractmethod
    def condition(self, turn: U) -> list[Gauge]: ...

    def figures(self, turn: U) -> list[tuple[str, str]]:
        """Lines for the epilogue, where secrets may be told."""
        return []
