"""What stands under a heading, as data: conditions, passages and options. Names are ids."""

import re
from collections.abc import Iterator

from msgspec import Struct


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


def words_of(text: Text) -> str:
    """All that a text could say, whichever way its conditions go."""
    return " ".join(p if isinstance(p, str) else f"{p.then} {p.otherwise}" for p in text)


def closed_up(text: str) -> str:
    """An Either that comes to nothing leaves a gap, which only a layout wants kept."""
    return text if "\n" in text else re.sub(r" +([ ,.])", r"\1", text).strip()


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


class Reply(Struct, frozen=True):
    """What is said to a near miss: to any one of some entries, or to some words in order."""

    line: int
    to: tuple[str, ...]
    body: Passage


class Choice(Struct, frozen=True):
    """A bullet. `key` names it across the whole episode.

    `topic` is what the label of a plain question asks about.
    """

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
    # The roll whose odds the option shows.
    roll: Roll | None
    asked: tuple[str, ...] = ()
    topic: str = ""
    typed: tuple[str, ...] = ()
    revealed_by: tuple[str, ...] = ()
    wrong: Passage = ()
    listed: bool = True
    aka: tuple[str, ...] = ()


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


def once_by_default(kind: str, body: Passage) -> bool:
    """A plain way out of a scene stays open. Any other option is one attempt only."""
    leaves = any(isinstance(step, Do) and step.verb in ("go", "call") for step in body)
    return kind != "scene" or not leaves or any(isinstance(s, Roll) for s in steps_in(body))


def tests_in(condition: Condition) -> Iterator[Test]:
    if isinstance(condition, Test):
        yield condition
    elif isinstance(condition, Join):
        for part in condition.parts:
            yield from tests_in(part)
