"""Where a game can stand, and all that can come of a move from there."""

from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any

from msgspec import msgpack, structs

from solo.engine import loop
from solo.engine.actions import Action, Begin
from solo.engine.game import EventCard, Game, Production
from solo.engine.heroes import Hero
from solo.engine.offers import IllegalMove
from solo.engine.random_events import MOST_LOST
from solo.engine.rulebook import Course
from solo.engine.state import State, copy_of
from solo.engine.turn import AnyTurn
from solo.problems import SoloError
from solo.script.episode import Episode
from solo.script.parts import ContestScene
from solo.script.steps import Branch, Do, Notice, Roll, tests_in
from solo.text import slug
from solo.workbench.conditions import fact_of
from solo.workbench.graph import Fact, Graph
from solo.workbench.outcomes import approaches
from solo.workbench.reachability import PROOF, START, graph_of
from solo.workbench.search.harm import Harm
from solo.workbench.search.moves import Move, filled
from solo.workbench.search.probe import Cost, Doubt, Probe, Terms, Timer
from solo.workbench.search.skeleton import (
    HURRY,
    LINGER,
    SPEND,
    conditions_in,
    does_something,
    skeleton_of,
)
from solo.workbench.search.stand_in import standing_in_for
from solo.workbench.survey import Cut, Survey

_BEGIN = Move(Begin(), START)
_TIME = (SPEND, LINGER)

EXACT = Terms(drifts=False)
# No more than this many moves can be tried in every order.
SMALL = 48
# A trail is kept for telling what went wrong. Past so many facts, all but its end is packed.
BULKY, UNPACKED = 250, 6


@dataclass(eq=False)
class Position:
    """It came from `before` by `move`. With no move, it is only a part of that one's hours."""

    kept_state: State | bytes
    doubt: Doubt
    kept_facts: frozenset[Fact] | tuple[Fact, ...]
    before: "Position | None" = None
    move: Move | None = None
    luck: tuple[str, ...] = ()
    costs: tuple[Cost, ...] = ()
    # What the engine said, if the story broke down here.
    broken: str = ""

    def __post_init__(self) -> None:
        old = self.before if len(self.facts) > BULKY else None
        for _ in range(UNPACKED):
            old = old and old.before
        if old and isinstance(old.kept_state, State):
            old.kept_state, old.kept_facts = msgpack.encode(old.kept_state), (*old.facts,)
            vars(old).pop("spent", None)

    @property
    def state(self) -> State:
        if isinstance(self.kept_state, bytes):
            self.kept_state = msgpack.decode(self.kept_state, type=State)
        return self.kept_state

    @property
    def facts(self) -> frozenset[Fact]:
        self.kept_facts = frozenset(self.kept_facts)
        return self.kept_facts

    @property
    def won(self) -> bool:
        return self.state.trial.verdict == "conviction"

    @property
    def over(self) -> bool:
        return bool(self.state.story.ending or self.broken)

    @cached_property
    def spent(self) -> frozenset[str]:
        return frozenset(self.state.story.spent)

    def trail(self) -> list["Position"]:
        found = [self]
        while before := found[-1].before:
            found.append(before)
        return found[::-1]

    def at(self, now: int) -> "Position":
        """The same position at another time."""
        state = copy_of(self.state)
        state.clock.now = now
        return replace(self, kept_state=state, doubt=structs.replace(self.doubt, earliest=now))


class Board:
    """One cut, with a hero to play it. It is trimmed to the proof, and any `others` goals."""

    def __init__(
        self, survey: Survey, cut: Cut, hero: Hero[Any], others: Iterable[Fact] = ()
    ) -> None:
        show, goals = survey.show, {PROOF, *others}
        self.cut, self.real, self.budget = cut, show.rulebook, survey.budget
        self.episode: Episode = skeleton_of(cut, show.rulebook, goals, len(goals) > 1)
        episode, self.harm = self.episode, Harm(self.episode)
        script = structs.replace(show.script, cuts={cut.id: episode})
        trimmed = Production(script, standing_in_for(show.rulebook), show.tables, ())
        self.game = Game(trimmed, hero, 0, cut.id)
        self.graph = graph_of(episode, show.rulebook)
        tests = [test for each in conditions_in(episode) for test in tests_in(each)]
        tested = {*map(fact_of, tests), *goals, *self.graph.uses, ("seen", episode.start)}
        self.game.deck = dict(self._deck(tested))
        once = ("place", "beat", "act", "event")
        self._forgotten = {
            name
            for name, scene in episode.scenes.items()
            if scene.kind not in once and ("seen", name) not in tested
        }
        self._reached, self._towards = self.graph.reach(), dict[frozenset[Fact], Graph]()
        self.effects = [s for part in episode.parts() for s in part.steps() if isinstance(s, Do)]
        self.counters = sorted({step.name for step in self.effects if step.verb == "count"})
        self.falling = {
            s.name for s in self.effects if s.verb in ("set", "count") and s.number <= 0
        }
        moments = [test.number for test in tests if test.kind == "time"]
        moments += [place.closes or 0 for place in episode.places.values()]
        moments += [(stake.until or 0) + 1 for stake in episode.stakes.values() if stake.until]
        # Past this, one hour is like another.
        self.horizon = episode.deadline or max(moments, default=0)
        eventful = episode.header.oracle or any(
            slug(scene.oracle) not in ("", "off") for scene in episode.scenes.values()
        )
        restless = frozenset(name for sort, name in self.harm.facts if sort == "has")
        hurried = eventful or episode.scenes.keys() - episode.places.keys() or self.has(HURRY)
        allowance = int(self.horizon * MOST_LOST) if eventful else 0
        self.drifting = Terms(True, allowance, restless if hurried else frozenset())
        self.opening = AnyTurn(self.game, loop.blank_state(self.game))
        self.is_small = sum(bool(rule.move) for rule in self.graph.rules) <= SMALL
        # What a search has found in every one of the games that it won.
        self.witnessed: set[Fact] = set()

    def begin_search(self) -> None:
        self.budget.begin(len(self.graph.rules))

    def approaches(self, scene: ContestScene) -> list[list[Course]]:
        return approaches(self.game, self.real, scene)

    def is_free(self, turn: AnyTurn, move: Move) -> bool:
        """Whether a move is worth making at once, since it costs nothing and closes nothing."""
        at_leisure = turn.contest or (turn.roaming and not turn.story.pending)
        if move.minutes or not at_leisure or turn.state.case.trespassing or self.could_harm(move):
            return False
        if any(isinstance(step, Branch | Roll | Notice) for step in move.passage):
            return False
        if move.gives[0] in ("option", "pressed"):
            return does_something(move.passage)
        return move.gives[0] in ("has", "broke") and not turn.state.case.tainted

    def could_harm(self, move: Move) -> bool:
        return move.gives in self.harm.facts or self.harm.in_passage(move.passage) or move.risky

    def is_unmoved(self, position: Position, after: Position) -> bool:
        if position.state.clock != after.state.clock or position.facts != after.facts:
            return False
        return self.whole_key(position) == self.whole_key(after)

    def towards(self, goals: frozenset[Fact]) -> Graph:
        """The rules that can help towards these goals."""
        if goals not in self._towards:
            useful = self.graph.behind(goals, self._reached)
            self._towards[goals] = Graph([r for r in self.graph.rules if r.gives in useful])
        return self._towards[goals]

    def has(self, verb: str) -> bool:
        return any(step.verb == verb for step in self.effects)

    def _deck(self, tested: set[Fact]) -> Iterator[tuple[str, EventCard]]:
        """The episode's own events. One that can only cost time is covered by the allowance."""
        for event in self.episode.events:
            effects = tuple(s for s in event.steps() if isinstance(s, Do) and s.verb not in _TIME)
            harmful = self.harm.in_passage(effects) or ("seen", event.id) in tested
            dealt = event if harmful else structs.replace(event, moment=())
            goes = any(step.verb == "go" for step in effects)
            yield event.id, EventCard(dealt, frozenset(), 0, goes or bool(event.choices))

    def turn(self, position: Position) -> AnyTurn:
        """For reading a position, at the latest that it could be."""
        return AnyTurn(self.game, position.state)

    def starts(self, terms: Terms) -> list[Position]:
        state = loop.blank_state(self.game)
        # When a question goes on the board makes no difference to when it can be answered.
        state.case.raised = [*self.episode.case.inquiries]
        state.case.announced = [*self.episode.case.inquiries]
        doubt = Doubt(owed=terms.allowance, unsaved=terms.allowance)
        return self.after(Position(state, doubt, frozenset()), _BEGIN, terms)

    def after(self, position: Position, move: Move, terms: Terms) -> list[Position]:
        """All that can come of a move, bad luck first. None comes of one that is not on offer."""
        found: list[Position] = []
        script: list[int] = []
        action = filled(self.turn(position), move.action)
        while True:
            self.budget.move(len(position.facts))
            doubt = structs.replace(position.doubt, timers={**position.doubt.timers})
            probe = Probe(self.game, copy_of(position.state), doubt, terms, script)
            if made := self._make(position, move, action, probe):
                found.append(made)
            elif probe.widths:
                found.append(Position(probe.state, doubt, position.facts, position))
            script += [0] * (len(probe.widths) - len(script))
            while script and script[-1] == probe.widths[len(script) - 1] - 1:
                script.pop()
            if not script:
                return found if any(each.move for each in found) else []
            script[-1] += 1

    def _make(
        self, position: Position, move: Move, action: Action, probe: Probe
    ) -> Position | None:
        state, broken = probe.state, ""
        try:
            loop.make(probe, action)
        except IllegalMove:
            return None
        except SoloError as error:
            broken = str(error)
        story, doubt = state.story, probe.doubt
        probe.timers()
        # No search is ever made, as the dice could always fail it.
        old = len(position.state.story.spent)
        story.spent[old:] = [key for key in story.spent[old:] if "/notice " not in key]
        if not self._forgotten.isdisjoint(story.seen):
            story.seen = [name for name in story.seen if name not in self._forgotten]
        story.threats = {k: due for k, due in story.threats.items() if k not in story.seen}
        running = state.case.late | story.threats
        doubt.timers = {name: timer for name, timer in doubt.timers.items() if name in running}
        if not self.episode.deadline and (past := doubt.earliest - self.horizon) > 0:
            doubt.earliest, state.clock.now = self.horizon, state.clock.now - past
            for timers in (state.case.late, story.threats):
                timers.update({name: due - past for name, due in timers.items()})
        facts = _facts(position, state)
        if move.gives[0] == "pressed":
            # The state keeps no record of it.
            facts |= {move.gives}
        return Position(
            state, doubt, facts, position, move, (*probe.luck,), (*probe.costs,), broken
        )

    def key(self, position: Position) -> Hashable:
        """What two positions must share, if one is to be called the better."""
        state, facts = position.state, position.facts
        story, case, places = state.story, state.case, self.episode.places
        return (
            (story.at, story.place, *story.pending, bool(state.contest), position.over),
            (case.trespassing, frozenset(case.tainted), frozenset(case.broken_into)),
            (frozenset(state.people.arrested), frozenset(state.people.escaped)),
            frozenset(places.keys() & story.seen),
            facts & self.harm.facts,
            frozenset(name for name in case.late if ("has", name) in self.harm.facts),
            tuple(story.levels.get(name, 0) for name in self.counters),
            frozenset(state.people.moved.items()),
            frozenset(story.threats),
            msgpack.encode(state.tally),
            state.trial.verdict,
        )

    def whole_key(self, position: Position) -> Hashable:
        """All that the future depends on."""
        state, doubt = position.state, position.doubt
        timers = (state.case.late, state.story.threats, doubt.timers)
        clock = state.clock.now, state.clock.slack, *structs.astuple(doubt)[:-1]
        dues = tuple(frozenset(each.items()) for each in timers)
        return self.key(position), position.facts, position.spent, clock, dues


def _facts(before: Position, state: State) -> frozenset[Fact]:
    """Most only ever grow, so only what a move has added to those is looked at."""

    def lists(of: State) -> dict[str, Collection[str]]:
        case, people, story = of.case, of.people, of.story
        lasting = case.notebook, case.broken, story.seen, people.met, people.known
        return dict(zip(("has", "broke", "seen", "met", "known"), lasting, strict=True))

    def passing(of: State) -> set[Fact]:
        stakes = ((name, won) for name, won in of.story.stakes.items() if won is not None)
        return {
            *(("won" if won else "lost", name) for name, won in stakes),
            *(("level", name) for name, level in of.story.levels.items() if level),
            *(("arrested", who) for who in of.people.arrested),
            *(("escaped", who) for who in of.people.escaped),
        }

    old, was, now = lists(before.state), passing(before.state), passing(state)
    new = {
        (sort, name)
        for sort, names in lists(state).items()
        for name in islice(names, len(old[sort]), None)
    }
    return (before.facts - (was - now)) | now | new if new or was != now else before.facts


def covering(worse: Position, better: Position) -> Position | None:
    """One position that stands for two with the same key, if a win from it wins from both."""
    late, theirs = worse.state.case.late, better.state.case.late
    level = worse.facts == better.facts and worse.spent == better.spent
    if not (
        worse.facts <= better.facts
        and worse.spent >= better.spent
        and all(name in theirs or ("has", name) in better.facts for name in late)
        and (level or better.state.clock.now <= worse.state.clock.now)
    ):
        return None
    state, (one, other) = copy_of(worse.state), (worse.doubt, better.doubt)
    clocks = worse.state.clock, better.state.clock
    state.clock.now = max(clock.now for clock in clocks)
    state.clock.slack = min(clock.slack for clock in clocks)
    state.case.late = {name: max(due, theirs.get(name, due)) for name, due in late.items()}
    threats = better.state.story.threats
    state.story.threats = {k: max(due, threats[k]) for k, due in state.story.threats.items()}
    owed = max(clocks[0].now + one.owed, clocks[1].now + other.owed) - state.clock.now
    earliest, credit = min(one.earliest, other.earliest), max(one.credit, other.credit)
    timers = {name: _either(timer, other.timers.get(name)) for name, timer in one.timers.items()}
    doubt = Doubt(earliest, credit, owed, max(one.unsaved, other.unsaved), timers)
    later = worse if clocks[0].now >= clocks[1].now else better
    return replace(later, kept_state=state, doubt=doubt, kept_facts=worse.facts)


def _either(one: Timer, other: Timer | None) -> Timer:
    other = other or one
    return Timer(min(one.least, other.least), max(one.most, other.most), max(one.owed, other.owed))
