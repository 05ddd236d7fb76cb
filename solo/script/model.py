"""An episode as data. Names in it are ids, and one cut's truth is already settled."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from solo.case.model import Case


class Test(Struct, frozen=True):
    """One thing asked of the game: has, broke, seen, met, arrested, accused, time or level."""

    kind: str
    name: str
    compare: str = ">"
    number: int = 0


class Join(Struct, frozen=True):
    word: str
    parts: tuple["Condition", ...]


Condition = bool | Test | Join


class Either(Struct, frozen=True):
    condition: Condition
    then: str
    otherwise: str


Text = tuple[str | Either, ...]


class Step(Struct, frozen=True):
    line: int


Passage = tuple[Step, ...]


class Prose(Step, frozen=True):
    """Markdown: a paragraph or, if it is a `block`, a quote, list, table or fence."""

    text: Text
    speaker: str = ""
    block: bool = False


class Do(Step, frozen=True):
    """A one-line effect, such as `clue:` or `time:`, or one that the rulebook adds."""

    verb: str
    name: str = ""
    number: int = 0


class Check(Struct, frozen=True):
    trait: str
    modifier: int = 0
    secret: bool = False
    reversed: bool = False


class Roll(Step, frozen=True):
    check: Check
    success: Passage
    failure: Passage


class Branch(Step, frozen=True):
    condition: Condition
    then: Passage
    otherwise: Passage


class Notice(Step, frozen=True):
    """A detail that only a sharp eye, or a search, turns up."""

    found: Passage


class Choice(Struct, frozen=True):
    """A bullet. `key` names it across the whole episode."""

    id: str
    key: str
    label: Text
    line: int
    body: Passage
    condition: Condition
    once: bool
    minutes: int
    about: tuple[str, ...]
    risk: str
    shown: tuple[str, ...]


class Part(Struct, frozen=True):
    """Anything that a heading opens. `fields` holds every field of its kind, set or not."""

    id: str
    kind: str
    name: str
    line: int
    fields: dict[str, Any]
    body: Passage = ()
    choices: tuple[Choice, ...] = ()

    def __getitem__(self, key: str) -> Any:
        return self.fields[key]


class Episode(Struct, frozen=True):
    """One cut of an episode, whole. Times are minutes from the start of play."""

    title: str
    cut: str
    start: str
    clock: int
    deadline: int
    scenes: dict[str, Part]
    places: tuple[Part, ...]
    beats: tuple[Part, ...]
    events: tuple[Part, ...]
    cast: dict[str, Part]
    entries: dict[str, Part]
    challenges: dict[str, Part]
    questions: dict[str, Part]
    hunches: dict[str, Part]
    case: Case

    def parts(self) -> Iterator[Part]:
        case = self.entries, self.challenges, self.questions, self.hunches
        for group in (self.scenes, self.cast, *case):
            yield from group.values()


def steps_in(passage: Passage) -> Iterator[Step]:
    """Every step of a passage, down all of its branches."""
    for step in passage:
        yield step
        if isinstance(step, Roll):
            yield from steps_in(step.success + step.failure)
        elif isinstance(step, Branch):
            yield from steps_in(step.then + step.otherwise)
        elif isinstance(step, Notice):
            yield from steps_in(step.found)


def field_passages(part: Part) -> dict[str, Passage]:
    return {
        key: value
        for key, value in part.fields.items()
        if isinstance(value, tuple) and value and isinstance(value[0], Step)
    }


def passages_of(part: Part) -> Iterator[Passage]:
    yield part.body
    yield from field_passages(part).values()
    yield from (choice.body for choice in part.choices)


def steps_of(part: Part) -> Iterator[Step]:
    """Every step that a part holds: in its prose, its fields and its options."""
    for passage in passages_of(part):
        yield from steps_in(passage)


def tests_in(condition: Condition) -> Iterator[Test]:
    if isinstance(condition, Test):
        yield condition
    elif isinstance(condition, Join):
        for part in condition.parts:
            yield from tests_in(part)
