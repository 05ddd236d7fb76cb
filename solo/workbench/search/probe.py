"""A turn in which the search, and not the dice, says how each thing falls.

The clock in the state is the latest that it could be, and a `Doubt` says how much earlier. When a
rule asks the time and both answers are possible, the search tries both.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct, field

from solo.dice.roller import Roller
from solo.engine.chance import Chance
from solo.engine.events import Event, Kind
from solo.engine.game import Game
from solo.engine.random_events import LAST_STRETCH
from solo.engine.state import State
from solo.engine.turn import Turn
from solo.markup.blocks import Blocks
from solo.script.fields import spoken
from solo.script.steps import Test

T = TypeVar("T")

_SOMETHING = Event("change")


class Terms(NamedTuple):
    """If time `drifts`, contests take any time up to their longest, and events cost or save up
    to `allowance` in all. If not, contests take their longest and stock events never come.

    `restless` are the late clues that it could do harm to get early.
    """

    drifts: bool
    allowance: int = 0
    restless: frozenset[str] = frozenset()


class Doubt(Struct):
    """`credit` is the most time that may have been won, and `owed` what events may yet cost.

    `grace` has the least time that each delayed beat has left to run.
    """

    earliest: int = 0
    credit: int = 0
    owed: int = 0
    grace: dict[str, int] = field(default_factory=dict)


class Cost(NamedTuple):
    """Time that was spent, and the line that asked for it."""

    minutes: int
    line: int
    on: str


class Probe(Turn[Any, Any, Any]):
    """`script` has the answers to its first decisions. Any more get their first answer."""

    def __init__(
        self, game: Game[Any], state: State, doubt: Doubt, terms: Terms, script: Sequence[int]
    ) -> None:
        Turn.__init__(self, game, state)
        self.chance = _Fate(self)
        self.doubt, self.terms, self._script = doubt, terms, script
        # How many answers each decision had, and what came of them.
        self.widths: list[int] = []
        self.luck: list[str] = []
        self.costs: list[Cost] = []
        self._asked: dict[tuple[int, str], bool] = {}

    def decide(self, answers: int) -> int:
        if answers == 1:
            return 0
        self.widths.append(answers)
        made = len(self.widths)
        return self._script[made - 1] if made <= len(self._script) else 0

    def goes_well(self, what: str) -> bool:
        well = bool(self.decide(2))
        self.luck.append(f"{what} {'succeeds' if well else 'fails'}")
        return well

    def _passes(self, test: Test) -> bool:
        unsteady = test.name in self.rulebook.unsteady and test.name in self.game.show.hero_words
        if unsteady and test.kind == "level" and self.terms.drifts:
            self.luck.append(f"whatever the hero's {spoken(test.name)}")
            return bool(self.decide(2))
        return Turn._passes(self, test)

    # The clock

    def has_come(self, moment: int, timer: str = "") -> bool:
        clock, doubt = self.state.clock, self.doubt
        if doubt.earliest >= moment:
            return True
        early = self.terms.drifts and self._may_be_early(moment, timer)
        if clock.now < moment and not early:
            return False
        if early:
            # Nothing is learned of the clock, so the answer itself has to be kept.
            key = clock.now, timer
            come = self._asked[key] if key in self._asked else not self.decide(2)
            self._asked[key] = come
        else:
            come = not self.decide(2)
            doubt.earliest = moment if come else doubt.earliest
        if not come and clock.now >= moment:
            doubt.owed = min(self.terms.allowance, doubt.owed + clock.now - moment + 1)
            clock.now = moment - 1
        return come

    def _may_be_early(self, moment: int, timer: str) -> bool:
        if timer in self.story.threats:
            left = moment - self.state.clock.now - self.terms.allowance
            return self.doubt.grace.setdefault(timer, left) <= 0
        return timer in self.terms.restless

    def spend(self, minutes: int) -> None:
        doubt = self.doubt
        doubt.earliest += max(0, minutes - doubt.credit)
        doubt.credit = max(0, doubt.credit - minutes)
        self._delay(minutes)

    def linger(self, longest: int, line: int, on: str) -> None:
        self.costs.append(Cost(longest, line, on))
        if self.terms.drifts:
            self._delay(longest)
        else:
            self.spend(longest)

    def _delay(self, minutes: int) -> None:
        Turn.spend(self, minutes)
        for timer in self.doubt.grace if minutes > 0 else ():
            self.doubt.grace[timer] -= minutes

    def allow_for_events(self) -> None:
        clock, doubt, deadline = self.state.clock, self.doubt, self.episode.deadline
        room = deadline - LAST_STRETCH - clock.now if deadline else doubt.owed
        lost = max(0, min(doubt.owed, room))
        clock.now, doubt.owed = clock.now + lost, doubt.owed - lost

    # Nobody is reading

    def emit(
        self, kind: Kind, text: str = "", title: str = "", tag: str = "", secret: bool = False
    ) -> None:
        # Some rules go by whether anything has happened yet.
        self.events.append(_SOMETHING)

    def say(self, text: str, speaker: str = "", blocks: Blocks = ()) -> None:
        self.events.append(_SOMETHING)

    def first_time(self, topic: str) -> bool:
        return False

    def row(self, table: str, stream: str = "flavor", /, **slots: str) -> tuple[str, ...]:
        return "", "", ""

    def fill(self, text: str, /, **slots: str) -> str:
        return text


class _Fate(Chance):
    __slots__ = ("_probe",)

    def __init__(self, probe: Probe) -> None:
        Chance.__init__(self, probe.game.seed, probe.state.luck)
        self._probe = probe

    def stream(self, name: str) -> Roller:
        return _Events(self._probe) if name == "events" else Chance.stream(self, name)

    def attempt(self, throw: Callable[[], T], passed: Callable[[T], bool]) -> T:
        what = "the roll before the judge" if self._probe.state.trial.proof else "a roll"
        self._luck.rig = "pass-once" if self._probe.goes_well(what) else "fail-once"
        return Chance.attempt(self, throw, passed)


class _Events(Roller):
    """Its die says whether an event strikes, which matters only for those in the game's deck."""

    __slots__ = ("_probe",)

    def __init__(self, probe: Probe) -> None:
        self._probe = probe

    def die(self, sides: int) -> int:
        probe = self._probe
        probe.allow_for_events()
        waiting = any(card.event.moment for card in probe.game.deck.values())
        return 1 if waiting and probe.decide(2) else sides

    def pick(self, items: Sequence[T]) -> T:
        distinct = list({id(item): item for item in items}.values())
        return distinct[self._probe.decide(len(distinct))]
