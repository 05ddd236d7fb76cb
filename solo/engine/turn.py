"""One move in the making: a situation that can spend time, roll dice and tell what happens."""

from typing import Any

from msgspec import to_builtins

from solo.engine.chance import Chance
from solo.engine.events import Event, Kind, Throw
from solo.engine.game import Game
from solo.engine.own_dice import QUIET
from solo.engine.prose import filled
from solo.engine.rulebook import Contest
from solo.engine.situation import P, S, Situation, T
from solo.engine.state import Exit, State
from solo.markup.blocks import Blocks, Run, paragraph, plain
from solo.oracle.draw import Drawn, draw
from solo.text import slug


class Turn(Situation[S, T, P]):
    def __init__(self, game: Game[S], state: State) -> None:
        Situation.__init__(self, game, state)
        self.chance = Chance(game.seed, state.luck)
        self.events: list[Event] = []
        # Where the story goes when this passage ends.
        self.next: Exit | None = None
        # A scene to play before that, after which the story picks up again.
        self.cutting_in = ""

    def close(self) -> None:
        """Writes the rulebook's records back into the state."""
        self.state.tally = to_builtins(self.tally)
        self.state.contest = None
        if self.contest:
            kind = next(
                k for k, each in self.rulebook.contests.items() if type(self.contest) is each
            )
            self.state.contest = kind, to_builtins(self.contest)

    def still_in(self, contest: Contest[Any]) -> bool:
        """Whether a contest goes on, after a passage that could have ended it."""
        return self.contest is contest and not self.next

    def spend(self, minutes: int) -> None:
        # Time won is credit against later costs, because a clock cannot run backwards.
        if not minutes:
            return
        clock, due = self.state.clock, self._due(minutes)
        clock.slack = max(0, -due)
        clock.now += max(0, due)
        if minutes > 0:
            self.rulebook.time_passes(self, minutes)

    # What happens

    def emit(
        self, kind: Kind, text: str = "", title: str = "", tag: str = "", secret: bool = False
    ) -> None:
        self.events.append(Event(kind, text, title, tag, secret))

    def say(self, text: str, speaker: str = "", blocks: Blocks = ()) -> None:
        if text:
            kind: Kind = "speech" if speaker else "narration"
            self.events.append(Event(kind, text, speaker, blocks=blocks))

    def say_aside(self, aside: str, after: str = "") -> None:
        """Narrates words that are for the player, which an export leaves out of the story."""
        line = paragraph(Run(after and f"{after} "), Run(aside, ("aside",)))
        self.say(plain([line]), blocks=(line,))

    def rolled(self, throw: Throw, secret: bool = False) -> None:
        hand = self.chance.hand
        throw = hand.credited(throw) if hand else throw
        self.events.append(Event("roll", secret=secret, throw=throw))

    def rolled_quietly(self, throw: Throw) -> None:
        """Reports a roll of the hero's that is worth a line only if the player was asked for it."""
        if (hand := self.chance.hand) and throw.faces:
            self.events.append(Event("roll", tag=QUIET, throw=hand.credited(throw)))

    def first_time(self, topic: str) -> bool:
        new = topic not in self.story.told
        if new:
            self.story.told.append(topic)
        return new

    def explain(self, rule: str, text: str) -> None:
        """Teaches a rule, the first time only."""
        if self.first_time(rule):
            self.emit("rule", text, rule)

    # Words from tables

    def has_table(self, table: str) -> bool:
        return slug(table) in self.game.tables

    def row(self, table: str, stream: str = "flavor", /, **slots: str) -> tuple[str, ...]:
        return self.drawn(table, stream, **slots).cells

    def drawn(self, table: str, stream: str, /, **slots: str) -> Drawn:
        """A row not yet used in this game. In a contest, `{foe}` is its first foe."""
        if self.has_table(own := f"{table} in {self.story.at}"):
            table = own
        if "foe" not in slots and (foes := self.scene.foes):
            slots["foe"] = self.short(foes[0])
        drawn = draw(self.game.tables, table, self.chance.stream(stream), self.state.luck.drawn)
        return drawn._replace(cells=tuple(self.fill(cell, **slots) for cell in drawn.cells))

    def flavor(self, table: str, /, **slots: str) -> str:
        return " ".join(self.row(table, **slots))

    def tell(self, table: str, success: bool | None = None, /, **slots: str) -> None:
        """Narrates a row or, given `success`, the right one of its last two columns."""
        cells = self.row(table, **slots)
        self.say(" ".join(cells) if success is None else cells[-2 if success else -1])

    def fill(self, text: str, /, **slots: str) -> str:
        if "{" not in text:
            return text
        return filled(self, text, slots, self.chance.stream("flavor"), self.state.luck.drawn)


AnyTurn = Turn[Any, Any, Any]
