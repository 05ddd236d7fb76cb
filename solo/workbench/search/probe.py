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

# The most that one random event is taken to save.
MOST_SAVED = 30

_SOMETHING = Event("change")


class Terms(NamedTuple):
    """If time `drifts`, contests take any time up to their longest, and events cost or save up
    to `allowance` in all. If not, contests take their longest and stock events never come.

    `restless` are the late clues that it could do harm to get early.
    """

    drifts: bool
    allowance: int = 0
    restless: frozenset[str] = frozenset()


class Timer(NamedTuple):
    """The least and the most time that a call or a beat has left to run, and what events could
    still cost when it was set."""

    least: int
    most: int
    owed: int


class Doubt(Struct):
    """`credit` is the most time that may have been won. Events may yet cost what is `owed`, and
    save what is `unsaved`."""

    earliest: int = 0
    credit: int = 0
    owed: int = 0
    unsaved: int = 0
    timers: dict[str, Timer] = field(default_factory=dict)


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
        running = self.timers().get(timer) if timer else None
        if running and running.most <= 0:
            return True
        # A call that can only help is counted from when it is sure to have come.
        watched = timer in self.story.threats or timer in self.terms.restless
        if clock.now < moment and not (running and watched and running.least <= 0):
            return False
        if not running:
            come = not self.decide(2)
            doubt.earliest = moment if come else doubt.earliest
        else:
            # This says nothing of the clock, so the answer itself has to be kept.
            if (clock.now, timer) not in self._asked:
                self._asked[clock.now, timer] = not self.decide(2)
            come = self._asked[clock.now, timer]
        if not come and clock.now >= moment:
            most = running.owed if running else self.terms.allowance
            doubt.owed = min(most, doubt.owed + clock.now - moment + 1)
            clock.now = moment - 1
        return come

    def timers(self) -> dict[str, Timer]:
        """Whatever has been set since the clock last moved is started now."""
        timers, allowance = self.doubt.timers, self.terms.allowance
        # The moment that a beat is due is its last minute of grace.
        beats = {name: due + 1 for name, due in self.story.threats.items()}
        for name, due in (self.state.case.late | beats).items() if self.terms.drifts else ():
            if name not in timers:
                left = due - self.state.clock.now
                timers[name] = Timer(
                    left - allowance if name in beats else 0, left, self.doubt.owed
                )
        return timers

    def spend(self, minutes: int) -> None:
        doubt = self.doubt
        surely = max(0, minutes - doubt.credit)
        self._pass(surely, minutes)
        doubt.earliest += surely
        doubt.credit = max(0, doubt.credit - minutes)

    def linger(self, longest: int, line: int, on: str) -> None:
        self.costs.append(Cost(longest, line, on))
        if self.terms.drifts:
            self._pass(0, longest)
        else:
            self.spend(longest)

    def _pass(self, least: int, most: int) -> None:
        timers = self.timers()
        for name, timer in timers.items():
            timers[name] = Timer(max(0, timer.least - max(0, most)), timer.most - least, timer.owed)
        Turn.spend(self, most)

    def allow_for_events(self) -> None:
        self.timers()
        clock, doubt, deadline = self.state.clock, self.doubt, self.episode.deadline
        room = deadline - LAST_STRETCH - clock.now if deadline else doubt.owed
        lost, saved = max(0, min(doubt.owed, room)), min(doubt.unsaved, MOST_SAVED)
        clock.now, doubt.owed = clock.now + lost, doubt.owed - lost
        doubt.credit, doubt.unsaved = doubt.credit + saved, doubt.unsaved - saved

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
