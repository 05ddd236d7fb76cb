"""All that stays fixed through one game."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from msgspec import Struct

from solo.case import solver
from solo.dice.roller import Roller
from solo.engine.heroes import Hero
from solo.engine.rulebook import Rulebook
from solo.engine.slots import deal
from solo.oracle.table import Tables
from solo.script.load import Script
from solo.script.model import Do, Either, Episode, Part, Prose, steps_of

S = TypeVar("S")

SUBJECTS = ("person", "place", "partner")
SIDE_SCENE_MINUTES = 15


class Surprise(Struct, frozen=True):
    """A random event, with what it needs, the most time it can cost, and if it asks a choice."""

    part: Part
    needs: frozenset[str]
    minutes: int
    interrupts: bool


@dataclass(frozen=True)
class Show(Generic[S]):
    """An episode with all that it draws on, ready for any hero and seed."""

    script: Script
    rulebook: Rulebook[S, Any]
    tables: Tables
    events: tuple[Part, ...]

    @cached_property
    def surprises(self) -> dict[str, dict[str, Surprise]]:
        """Each cut's random events. An episode's own replace stock ones of the same name."""
        stock = _surprises(self.events)
        return {
            cut: {k: v for k, v in stock.items() if k not in episode.scenes}
            | _surprises(episode.events)
            for cut, episode in self.script.cuts.items()
        }

    @cached_property
    def findable(self) -> dict[str, list[str]]:
        return {cut: _findable(episode) for cut, episode in self.script.cuts.items()}

    def cut_for(self, seed: int) -> str:
        return Roller(seed, "cut").pick(list(self.script.cuts))


class Game(Generic[S]):
    def __init__(self, show: Show[S], hero: Hero[S], seed: int, cut: str | None = None) -> None:
        self.show, self.hero, self.seed = show, hero, seed
        self.cut = show.cut_for(seed) if cut is None else cut
        self.episode: Episode = show.script.cuts[self.cut]
        self.surprises = show.surprises[self.cut]
        self.rulebook, self.tables = show.rulebook, show.tables
        # Told of each paragraph as it is shown, so that a playtest can list those never seen.
        self.on_prose: Callable[[Prose], object] = lambda _: None

    @cached_property
    def dealt(self) -> dict[tuple[str, str], str]:
        """The names that people and places draw from tables, by kind and id."""
        dice, used = Roller(self.seed, "names"), dict[str, list[int]]()
        return {
            (part.kind, part.id): deal(self.tables, part["called"], dice, used)
            for part in self.episode.parts()
            if part.fields.get("called")
        }


def _findable(episode: Episode) -> list[str]:
    """The entries that a cut holds for a player who went everywhere."""
    given = {
        step.name
        for part in episode.parts()
        for step in steps_of(part)
        if isinstance(step, Do) and step.verb == "clue"
    }
    known = solver.closure(episode.case, given)
    return [name for name in episode.entries if name in known]


def _surprises(events: Iterable[Part]) -> dict[str, Surprise]:
    found = {}
    for part in events:
        steps = list(steps_of(part))
        prose = [step for step in steps if isinstance(step, Prose)]
        texts = [*(step.text for step in prose), *(choice.label for choice in part.choices)]
        words = " ".join(
            piece.then + piece.otherwise if isinstance(piece, Either) else piece
            for text in texts
            for piece in text
        ).lower()
        effects = [step for step in steps if isinstance(step, Do)]
        leaves = any(step.verb in ("go", "call") for step in effects)
        minutes = sum(max(0, step.number) for step in effects if step.verb == "time")
        minutes += max((choice.minutes for choice in part.choices), default=0)
        needs = frozenset(name for name in SUBJECTS if f"{{{name}}}" in words)
        found[part.id] = Surprise(
            part, needs, minutes + SIDE_SCENE_MINUTES * leaves, leaves or bool(part.choices)
        )
    return found
