"""A type for each kind of heading. An attribute annotated with a Field is a `key: value` line."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from msgspec import Struct

from solo.case.model import RESULTS, VERDICTS, Result
from solo.script.fields import REPLIES, Field, fields_of, one_of, some_of, spoken
from solo.script.steps import Choice, Condition, Notice, Passage, Reply, Step, steps_in

MOMENTS = ("street", "precinct", "indoors", "stakeout", "chase", "fight", "interrogation")
WAIVERS = ("no reasoning", "single clue", "filler", "tell", "same outcomes")
DIFFICULTIES = ("easy", "medium", "hard", "very hard")
LATE_MINUTES = 120

Ids = tuple[str, ...]
Words = Annotated[str, Field("text")]
Listed = Annotated[Ids, Field("list")]
YesNo = Annotated[bool, Field("yesno")]
Minutes = Annotated[int, Field("minutes")]
When = Annotated[Condition, Field("condition")]
Told = Annotated[Passage, Field("passage")]
Outcome = Annotated[Passage, Field("outcome")]
Who = Annotated[str, Field("person")]
Subjects = Annotated[Ids, Field("subjects")]
Entries = Annotated[Ids, Field("entries")]
Routes = Annotated[tuple[Ids, ...], Field("route", key="from")]
Says = Annotated[Ids, Field("sentence")]
Offered = Annotated[tuple[str, ...], Field("words", key="choices")]
WordList = Annotated[Ids, Field("words")]


class Sighting(Struct, frozen=True):
    """A line of the chart. `when` is one time, or the first and the last."""

    who: str
    where: str
    when: tuple[str, ...]


class Favor(Struct, frozen=True):
    """Something that a contact can do, and the person, place or entry that it must be done on."""

    service: str
    subject: str


class Whereabouts(Struct, frozen=True):
    place: str
    condition: Condition


class Span(NamedTuple):
    """The first and last lines of a field."""

    first: int
    last: int


class Part(Struct, frozen=True, kw_only=True):
    """Anything that a heading opens. `spans` has the place of each field that its author set."""

    id: str
    kind: str
    name: str
    line: int = 0
    spans: dict[str, tuple[Span, ...]] = {}
    body: Passage = ()
    choices: tuple[Choice, ...] = ()

    def line_of(self, key: str) -> int:
        return self.spans[key][0].first if key in self.spans else self.line

    def lines_of(self, *keys: str) -> tuple[int, ...]:
        """Each line on which one of these fields starts."""
        return tuple(span.first for key in keys for span in self.spans.get(key, ()))

    def values(self, *types: str) -> dict[str, Any]:
        """The fields of these types that are not empty, by key."""
        fields = fields_of(type(self)).items()
        found = ((key, getattr(self, f.attribute)) for key, f in fields if f.type in types)
        return {key: value for key, value in found if value}

    def passages(self) -> dict[str, Passage]:
        """The passages that its author wrote as fields, by key."""
        return self.values("passage", "outcome")

    def people_named(self) -> list[str]:
        many = self.values("people", "foe").values()
        return [*(who for people in many for who in people), *self.values("person").values()]

    def steps(self) -> Iterator[Step]:
        """Every step that it holds: in its prose, its fields and its options."""
        for passage in (*self.own_passages(), *(c.body + c.wrong for c in self.choices)):
            yield from steps_in(passage)

    def own_passages(self) -> list[Passage]:
        """All its passages but those of its options."""
        replies = (reply.body for each in self.values(*REPLIES).values() for reply in each)
        return [self.body, *self.passages().values(), *replies]


class Wordy(Part, frozen=True, kw_only=True):
    """It can give the player words for the blanks of a sentence."""

    things: WordList = ()
    times: WordList = ()
    places: WordList = ()


P = TypeVar("P", bound=Part)


def of_kind(kind: type[P], parts: Iterable[Part]) -> dict[str, P]:
    return {part.id: part for part in parts if isinstance(part, kind)}


class Title(Part, frozen=True, kw_only=True):
    rules: Words = ""
    hero: Words = ""
    order: Annotated[int | None, Field("number")] = None
    how_hard: Annotated[str, one_of(*DIFFICULTIES)] = ""
    how_long: Minutes = 0
    start: Annotated[str, Field("scene")] = ""
    clock: Words = "9:00 am"
    hours: Words = ""
    guilty: Who = ""
    oracle: YesNo = True
    waive: Annotated[Ids, some_of(*WAIVERS)] = ()


class Cut(Part, frozen=True, kw_only=True):
    guilty: Who = ""


# Scenes


class AnyScene(Wordy, frozen=True, kw_only=True, dict=True):
    """Wherever the story can be. The kinds that let an author set these annotate them."""

    people: Ids = ()
    setting: str = ""
    oracle: str = ""
    at: str = ""
    called: str = ""
    when: Condition = False
    foes: Ids = ()
    known_as: str = ""

    @cached_property
    def has_notices(self) -> bool:
        return any(isinstance(step, Notice) for step in steps_in(self.body))


class Scene(AnyScene, frozen=True, kw_only=True):
    people: Annotated[Ids, Field("people", key="with")] = ()
    setting: Annotated[str, one_of(*MOMENTS)] = ""
    oracle: Words = ""
    at: Words = ""


class Place(Scene, frozen=True, kw_only=True):
    called: Words = ""
    lead: Words = ""
    about: Subjects = ()
    takes: Minutes = 30
    opens: When = True
    closes: Annotated[int | None, Field("time")] = None
    closed: When = False
    warrant: Annotated[int | None, Field("minutes")] = None
    again: Told = ()
    revealed_by: Entries = ()
    aka: Listed = ()


class Beat(Scene, frozen=True, kw_only=True):
    """One with a `delay` is something that the other side sets out to do, and can be stopped."""

    when: Annotated[Condition, Field("condition", required=True)] = False
    delay: Minutes = 0
    warning: Told = ()
    unless: When = False
    threatens: Annotated[str, Field("stake")] = ""


class Act(Scene, frozen=True, kw_only=True):
    when: When = False


class RandomEvent(AnyScene, frozen=True, kw_only=True):
    moment: Annotated[Ids, some_of(*MOMENTS)] = ("street",)
    mood: Annotated[str, one_of("good", "bad")] = ""
    when: When = True


class EndingScene(AnyScene, frozen=True, kw_only=True):
    result: Annotated[Result | Literal[""], one_of(*RESULTS)] = ""
    verdict: Annotated[Ids, some_of(*map(spoken, VERDICTS))] = ()
    when: When = True


class ContestScene(Scene, frozen=True, kw_only=True):
    """A rulebook's kind of scene. It annotates `foes`, and lists its outcomes best first."""

    known_as: Words = ""
    # A side scene in which the hero takes their own vehicle.
    on_wheels: bool = False

    @property
    def foe(self) -> str:
        return self.foes[0]

    @classmethod
    def outcomes(cls) -> list[str]:
        return [key for key, field in fields_of(cls).items() if field.type == "outcome"]


def against(key: str, several: bool = False) -> Field:
    """The field that names the other side of a contest."""
    return Field("people" if several else "foe", required=True, key=key)


# People


class Stats(Struct, frozen=True, kw_only=True, rename="kebab"):
    """The fields that a rulebook adds to a person."""

    def of(self, key: str) -> Any:
        """A field by its key, for a rule that names the trait only in play."""
        return getattr(self, key.replace("-", "_"))


class Person(Wordy, frozen=True, kw_only=True):
    aka: Listed = ()
    short: Words = ""
    called: Words = ""
    role: Words = ""
    away: When = False
    about_town: YesNo = True
    goes: Annotated[tuple[Whereabouts, ...], Field("move")] = ()
    again: Told = ()
    shrug: Told = ()
    stats: Stats = Stats()


class Suspect(Person, frozen=True, kw_only=True):
    cornered: Outcome = ()
    wrongly_accused: Told = ()


# The case


class Entry(Wordy, frozen=True, kw_only=True):
    about: Subjects = ()
    aka: Listed = ()
    only: When = True
    chart: Annotated[tuple[Sighting, ...], Field("sighting")] = ()


class Clue(Entry, frozen=True, kw_only=True):
    """One that is `unwritten` has no heading, and its note is the prose that gives it."""

    item: YesNo = False
    late: Annotated[int | None, Field("delay")] = LATE_MINUTES
    phoned: Told = ()
    favors: Annotated[tuple[Favor, ...], Field("favor", key="favor")] = ()
    unwritten: bool = False


class Claim(Clue, frozen=True, kw_only=True):
    by: Who = ""
    broken_by: Entries = ()
    broken: Told = ()
    near: Annotated[tuple[Reply, ...], Field("near entries")] = ()


class Account(Clue, frozen=True, kw_only=True):
    by: Annotated[str, Field("person", required=True)] = ""
    statements: Ids = ()


class Statement(Claim, frozen=True, kw_only=True):
    """A bullet of an account. Its name is its words, and its body plays when it is pressed."""

    known_as: Annotated[str, Field("text", key="name")] = ""
    account: str = ""


class Deduction(Entry, frozen=True, kw_only=True):
    routes: Routes
    clears: Listed = ()
    ask: Words = ""
    says: Says = ()
    offered: Offered = ()
    near: Annotated[tuple[Reply, ...], Field("near words")] = ()
    raised: Annotated[Condition | None, Field("condition")] = None
    stands: YesNo = False
    struck: Told = ()


class Stake(Part, frozen=True, kw_only=True):
    """Something to be won or lost. Its passages are for the epilogue."""

    known: When = True
    won_if: When = False
    lost_if: When = False
    until: Annotated[int | None, Field("time")] = None
    otherwise: Annotated[str, one_of("won", "lost")] = "lost"
    won: Told = ()
    lost: Told = ()


class Hunch(Part, frozen=True, kw_only=True):
    routes: Routes
    only: When = True


class Challenge(Part, frozen=True, kw_only=True):
    against: Listed = ()
    answered_by: Entries = ()
    says: Says = ()
    offered: Offered = ()
    met: Told = ()
    unmet: Told = ()


class Question(Part, frozen=True, kw_only=True):
    answers: Annotated[Ids, Field("list", key="choices")]
    answer: Words
    aka: Listed = ()
    cornered: Outcome = ()
    wrong_answer: Told = ()
