"""A game and its state during one move: what the engine and the rulebooks both work on."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import Any, Generic, TypeVar

from msgspec import Struct, convert, to_builtins

from solo.dice.roller import Roller
from solo.engine.clock import time_of_day
from solo.engine.conditions import holds
from solo.engine.events import Event, Kind, Throw
from solo.engine.game import Game
from solo.engine.improvised import improvised_scene, stranger_part
from solo.engine.rulebook import Contest, Rulebook
from solo.engine.slots import fill_slots
from solo.engine.state import CALM, FRANTIC, State
from solo.markup.blocks import Blocks
from solo.markup.read import read_blocks, read_line, unmarked
from solo.oracle.draw import draw
from solo.script.model import Condition, Part, Prose, Text
from solo.text import slug

S = TypeVar("S")
T = TypeVar("T", bound=Struct)
R = TypeVar("R")

STREET = Part("", "street", "On the street", 0, {"with": (), "setting": "street", "oracle": None})

_RIGGED_TRIES = 400


class Turn(Generic[S, T]):
    def __init__(self, game: Game[S], state: State) -> None:
        self.game, self.state = game, state
        self.episode, self.sheet = game.episode, game.hero.sheet
        self.rulebook: Rulebook[S, T] = game.rulebook
        self.events: list[Event] = []
        # Where the story goes when this passage ends, and how deep that `go:` stood.
        self.next: tuple[str, int] | None = None
        # A scene to play before that, after which the story picks up again.
        self.cutting_in = ""
        self.contest: Contest | None = None
        if state.contest:
            kind, values = state.contest
            self.contest = convert(values, self.rulebook.contests[kind])

    @cached_property
    def tally(self) -> T:
        return convert(self.state.tally, self.rulebook.tally_type)

    def close(self) -> None:
        """Writes the rulebook's records back into the state."""
        self.state.tally = to_builtins(self.tally)
        self.state.contest = None
        for kind, contest in self.rulebook.contests.items():
            if type(self.contest) is contest:
                self.state.contest = kind, to_builtins(self.contest)

    # Who and where

    @property
    def scene(self) -> Part:
        return self.scene_called(self.state.at)

    def scene_called(self, name: str) -> Part:
        if found := self.episode.scenes.get(name):
            return found
        if surprise := self.game.surprises.get(name):
            return surprise.part
        return improvised_scene(name, self.rulebook, self.name) if name else STREET

    @property
    def roaming(self) -> bool:
        """Whether the hero is between scenes, free to follow a lead or to accuse."""
        kinds = ("place", "street") if self.episode.places else ("scene", "street")
        return self.scene.kind in kinds and not self.state.verdict

    def person(self, who: str) -> Part:
        return self.episode.cast.get(who) or stranger_part(
            who, self.state.strangers[who], self.rulebook
        )

    def name(self, who: str) -> str:
        """A person's name. Anything else that a lead can be about is already in words."""
        if person := self.episode.cast.get(who):
            return self.title(person)
        return self.state.strangers[who].name if who in self.state.strangers else who

    def short(self, who: str) -> str:
        """A person's name for a scene that says it in every line."""
        person = self.episode.cast.get(who)
        usual = person["short"] if person and not person["called"] else self.name(who)
        return self.alias(who) or usual

    def alias(self, who: str) -> str:
        """What the other side is called in a contest where the hero cannot see who it is."""
        known_as: str | None = self.scene.fields.get("known-as")
        return known_as if known_as and who == self.foes[0] else ""

    @property
    def foes(self) -> tuple[str, ...]:
        """The other side, if this scene is a contest."""
        scene = self.scene
        contest = self.rulebook.contests.get(scene.kind)
        named = scene[contest.FOE] if contest else ()
        return named if isinstance(named, tuple) else (named,)

    def title(self, part: Part) -> str:
        return self.game.dealt[part.kind, part.id] if part.fields.get("called") else part.name

    def at_large(self, who: str) -> bool:
        return who not in self.state.arrested and not self.holds(self.person(who)["away"])

    def present(self, scene: Part | None = None) -> list[str]:
        return [who for who in (scene or self.scene).fields.get("with", ()) if self.at_large(who)]

    def holds(self, condition: Condition) -> bool:
        return condition if isinstance(condition, bool) else holds(self, condition)

    # Time

    @property
    def minutes_left(self) -> int | None:
        return max(0, self.episode.deadline - self.state.now) if self.episode.deadline else None

    @property
    def time(self) -> str:
        return time_of_day(self.episode.clock + self.state.now)

    def cost(self, minutes: int) -> int:
        """What a span really takes off the clock. With no clock there is no cost to show."""
        return max(0, self._paced(minutes) - self.state.slack) if self.episode.deadline else 0

    def spend(self, minutes: int) -> None:
        # Time won is credit against later costs, because a clock cannot run backwards.
        due = self._paced(minutes) - self.state.slack
        self.state.slack = max(0, -due)
        self.state.now += max(0, due)
        if minutes > 0:
            self.rulebook.time_passes(self, minutes)

    def _paced(self, minutes: int) -> int:
        return (minutes + 1) // 2 if self.state.relaxed else minutes

    # Dice

    @cached_property
    def dice(self) -> Roller:
        """The rules' own stream."""
        return Roller(self.game.seed, "rules", self.state.dice, self.state.loaded)

    def stream(self, name: str) -> Roller:
        return Roller(self.game.seed, name, self.state.dice)

    def attempt(self, throw: Callable[[], R], passed: Callable[[R], bool]) -> R:
        """Throws a roll of the hero's. Every one goes through here, so that it can be rigged."""
        result, rig = throw(), self.state.rig
        if rig:
            self.state.rig = "" if rig.endswith("once") else rig
            for _ in range(_RIGGED_TRIES):
                if passed(result) == rig.startswith("pass"):
                    break
                result = throw()
        return result

    def take_bonus(self) -> int:
        """The steps of luck that ride on the hero's next roll, which this uses up."""
        bonus, self.state.bonus = self.state.bonus, 0
        return bonus

    def stir(self, change: int) -> None:
        self.state.tension = min(FRANTIC, max(CALM, self.state.tension + change))

    # Words

    def emit(
        self, kind: Kind, text: str = "", title: str = "", tag: str = "", secret: bool = False
    ) -> None:
        self.events.append(Event(kind, text, title, tag, secret))

    def say(self, text: str, speaker: str = "", blocks: Blocks = ()) -> None:
        if text:
            kind: Kind = "speech" if speaker else "narration"
            self.events.append(Event(kind, text, speaker, blocks=blocks))

    def rolled(self, throw: Throw, secret: bool = False) -> None:
        self.events.append(Event("roll", secret=secret, throw=throw))

    def first_time(self, topic: str) -> bool:
        new = topic not in self.state.told
        if new:
            self.state.told.append(topic)
        return new

    def explain(self, rule: str, text: str) -> None:
        """Teaches a rule, the first time only."""
        if self.first_time(rule):
            self.emit("rule", text, rule)

    def has_table(self, table: str) -> bool:
        return slug(table) in self.game.tables

    def row(self, table: str, stream: str = "flavor", /, **slots: str) -> tuple[str, ...]:
        """The cells of a row not yet used in this game, with `{slots}` filled."""
        if self.has_table(own := f"{table} in {self.state.at}"):
            table = own
        drawn = draw(self.game.tables, table, self.stream(stream), self.state.drawn)
        return tuple(self.fill(cell, **slots) for cell in drawn.cells)

    def flavor(self, table: str, /, **slots: str) -> str:
        return " ".join(self.row(table, **slots))

    def fill(self, text: str, /, **slots: str) -> str:
        if "{" not in text:
            return text
        return fill_slots(self, text, slots, self.stream("flavor"), self.state.drawn)

    def prose(self, step: Prose, fill: Callable[[str], str]) -> Blocks:
        """Marks are read before slots are filled, so that a name is never taken for Markdown."""
        text = self._chosen(step.text)
        blocks = read_blocks(text) if step.block else (read_line(text),)
        return tuple(block.reworded(fill) for block in blocks) if "{" in text else blocks

    def label(self, text: Text) -> str:
        return self.steady(unmarked(self._chosen(text)))

    def steady(self, text: str, /, **slots: str) -> str:
        """Text that reads the same each time and moves no dice, for labels and notes."""
        if "{" not in text:
            return text
        return fill_slots(self, text, slots, Roller(self.game.seed, text), {})

    def _chosen(self, text: Text) -> str:
        if len(text) == 1 and isinstance(text[0], str):
            return text[0]
        pieces = (
            p if isinstance(p, str) else p.then if self.holds(p.condition) else p.otherwise
            for p in text
        )
        chosen = "".join(pieces)
        # A choice that comes to nothing leaves a gap, which only a layout wants kept.
        return chosen if "\n" in chosen else re.sub(r" +([ ,.])", r"\1", chosen).strip()


AnyTurn = Turn[Any, Any]
