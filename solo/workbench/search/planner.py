"""Picks moves towards a goal. It only guesses: what is claimed comes from playing them."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import partial
from math import inf
from random import Random
from weakref import WeakKeyDictionary

from solo.engine.people import destinations
from solo.engine.turn import AnyTurn
from solo.script.steps import Condition, Test
from solo.workbench.conditions import opens_at
from solo.workbench.graph import Fact, Plan, Rule
from solo.workbench.reachability import PROOF, START, level_fact
from solo.workbench.search.moves import WAIT, Move, accusation, moves_here, trips
from solo.workbench.search.positions import Board, Position
from solo.workbench.search.probe import Terms
from solo.workbench.search.stages import LASTING, Stage, is_long, next_stretch

# What a plan reckons on losing to each thing that is not sure, in minutes.
_DOUBT = {"dice": 60, "absent": 600, "break-in": 2000}
UNCOUNTED = ("chance", "verdict", "favor")
_BLAMED = 300


class Planner:
    """Each `attempt` after the first prices and orders things a little differently.

    `shunned` counts the lines that earlier attempts came to grief on.
    """

    def __init__(
        self,
        board: Board,
        goals: Collection[Fact],
        attempt: int = 0,
        shunned: Counter[int] | None = None,
        eager: bool = True,
    ) -> None:
        self.board, self.goals, self.eager = board, goals, eager
        self.shunned = shunned or Counter()
        self.graph = board.towards(frozenset(goals))
        self._dice, self._spread = Random(attempt), min(1.0, attempt / 3)
        self._noise: dict[Fact, float] = {}
        self._plans: WeakKeyDictionary[Position, Plan | None] = WeakKeyDictionary()
        self.whole = self._stage = Stage(self.graph, goals)
        self._long: Plan | None = None

    # Plans

    def plan(self, position: Position) -> Plan | None:
        if position not in self._plans:
            self._plans[position] = None if position.over else self._new_plan(position)
        return self._plans[position]

    def _new_plan(self, position: Position) -> Plan | None:
        if self._stage is not self.whole:
            self._stage.goals = {goal for goal in self._stage.goals if goal not in position.facts}
            if (plan := self._plan_in(self._stage, position)) and plan.cost:
                return plan
        # The rest of a long plan is usually still good, and much quicker to try than a new one.
        if self._long and (plan := self._stretch(self._long, position)) and plan.cost:
            return plan
        plan = self._plan_in(self.whole, position)
        if plan and (self._stage is not self.whole or is_long(self.whole, plan)):
            return self._stretch(plan, position) or plan
        return plan

    def _stretch(self, plan: Plan, position: Position) -> Plan | None:
        self._stage, self._long = next_stretch(self.whole, plan, position.facts)
        return self._plan_in(self._stage, position)

    def _plan_in(self, stage: Stage, position: Position) -> Plan | None:
        turn, given = self.board.turn(position), self.given(position, stage)
        now = position.state.clock.now

        def price(rule: Rule) -> float | None:
            if self.banned(turn, given, rule):
                return None
            cost: float = rule.minutes + _DOUBT.get(rule.tag, 0) + bool(rule.move)
            if rule.guard is not True:
                cost += max(0, opens_at(rule.guard) - now) / 2
            if cost and (self._spread or self.shunned):
                return cost * self._whim(rule.gives) + _BLAMED * self.shunned[rule.line]
            return cost

        self.board.budget.spend(len(stage.graph.rules))
        return stage.graph.cheapest(stage.goals, price, given)

    def forget(self) -> None:
        """The goals have changed."""
        self._plans.clear()

    def given(self, position: Position, stage: Stage) -> dict[Fact, float]:
        """What holds already, at no cost, and what is on its way, at the cost of the wait."""
        state, turn = position.state, self.board.turn(position)
        story, now = state.story, state.clock.now
        given = {("found", name): max(1.0, due - now) for name, due in state.case.late.items()}
        given |= {("scene", name): max(1, due - now) for name, due in story.threats.items()}
        # A level that has moved once may have further to go.
        held = [fact for fact in position.facts & stage.asks if fact and fact[0] != "level"]
        held += [level_fact(test) for test in stage.tests if turn.holds(test)]
        held += [("spent", key) for key in position.spent & stage.options]
        held += [("scene" if fresh else "in", name) for name, fresh in story.pending]
        return given | dict.fromkeys((START, ("in", story.at), ("in", story.place), *held), 0)

    def banned(self, turn: AnyTurn, given: dict[Fact, float], rule: Rule) -> bool:
        if rule.move and (left := turn.minutes_left) is not None:
            if rule.move == "here" and not left and turn.roaming:
                return True
            if rule.move == "travel" and turn.cost(self.fare(turn, rule)) >= left:
                return True
        return self.is_shut(turn, given, rule)

    def is_shut(self, turn: AnyTurn, given: dict[Fact, float], rule: Rule) -> bool:
        """Whether a rule is past using, for any reason but the deadline."""
        if rule.tag in UNCOUNTED or rule.spent_by in given:
            return True
        return rule.guard is not True and self.hopeless(turn, rule.guard)

    def is_open(self, position: Position) -> bool:
        """Whether any way to a goal is left, leaving the deadline aside."""
        turn, given = self.board.turn(position), self.given(position, self.whole)
        self.board.budget.spend(len(self.graph.rules))
        reached = self.graph.reach(partial(self.is_shut, turn, given), given)
        return any(goal in reached for goal in self.goals)

    def fare(self, turn: AnyTurn, rule: Rule) -> int:
        place = turn.episode.places[rule.gives[1]]
        if rule.gives[0] == "back" or rule.tag == "break-in" or place.warrant is None:
            return rule.minutes
        wait = turn.rulebook.warrant_minutes(turn, place.warrant)
        return turn.episode.deadline if wait is None else place.takes + wait

    def hopeless(self, turn: AnyTurn, guard: Condition) -> bool:
        """Whether a plain condition is false, and will stay so."""
        if isinstance(guard, bool):
            return not guard
        if not isinstance(guard, Test):
            if guard.word == "not":
                return turn.holds(guard.parts[0])
            parts = (self.hopeless(turn, part) for part in guard.parts)
            return any(parts) if guard.word == "and" else all(parts)
        if guard.kind in ("won", "lost"):
            return turn.story.stakes.get(guard.name) is (guard.kind == "lost")
        if guard.kind not in ("time", "level") or turn.holds(guard):
            return False
        if guard.kind == "time":
            return guard.compare == "<"
        if guard.name in turn.game.show.hero_words:
            return not self.board.has(guard.name)
        level = turn.story.levels.get(guard.name, 0)
        too_high = guard.compare in ("<", "<=", "=") and level >= guard.number
        return too_high and guard.name not in self.board.falling

    def _whim(self, fact: Fact) -> float:
        if fact not in self._noise:
            self._noise[fact] = 1 + 2 * self._spread * self._dice.random()
        return self._noise[fact]

    # Moves

    def step(self, position: Position, terms: Terms, lucky: bool = False) -> list[Position]:
        """What comes of the best move from here. One who is `lucky` counts on its best result."""
        first: list[Position] = []
        for move in self._candidates(position, terms, lucky):
            outcomes = self.board.after(position, move, terms)
            unmoved = (self.board.is_unmoved(position, each) for each in outcomes)
            if not outcomes or (all if lucky else any)(unmoved):
                continue
            hopes = (each.won or self._has_hope(each) for each in outcomes)
            if not self.board.could_harm(move) or (any if lucky else all)(hopes):
                return outcomes
            first = first or outcomes
        return first

    def _has_hope(self, position: Position) -> bool:
        return not position.facts.isdisjoint(self.goals) or bool(self.plan(position))

    def _candidates(self, position: Position, terms: Terms, lucky: bool) -> Iterator[Move]:
        turn = self.board.turn(position)
        accusing = accusation(turn) if PROOF in self.goals else None
        if accusing and not accusing.risky:
            yield accusing
        stage = self._stage
        here = list(moves_here(turn, stage.earned))
        if self.eager:
            useful = (move for move in here if move.gives in self.graph.sources)
            yield from (move for move in useful if self.board.is_free(turn, move))
        if not (plan := self.plan(position)):
            return
        here = here if stage is self._stage else list(moves_here(turn, self._stage.earned))
        planned = {rule.gives: rule for rule in plan.rules}
        # All that a plan needs and does not give, it found in hand or on its way.
        coming = {("found", name) for name in position.state.case.late}
        coming |= {("scene", name) for name in position.state.story.threats}
        given = {need for rule in plan.rules for need in rule.needs} - planned.keys() - coming
        wanted = [
            move
            for move in (*here, *trips(turn, planned))
            if move.gives in planned
            if move.gives[0] != "scene" or move.risky == (planned[move.gives].tag == "break-in")
        ]
        ranked = sorted(
            ((self._rank(turn, plan, given, move), number) for number, move in enumerate(wanted))
        )
        yield from (wanted[number] for rank, number in ranked if not rank[0])
        if not turn.roaming or not turn.has_map:
            others = [move for move in here if move.gives[0] in ("played", "option")]
            if not turn.roaming or turn.story.pending:
                yield from self._by_results(position, others, terms, lucky)
        late = position.state.case.late or position.state.story.threats
        waits = late or any(opens_at(r.guard) > position.state.clock.now for r in plan.rules)
        if waits and turn.roaming:
            yield WAIT
        yield from (wanted[number] for rank, number in ranked if rank[0] == 1)
        yield from filter(None, [accusing])
        if turn.roaming and position.state.people.moved != destinations(turn):
            yield WAIT

    def _by_results(
        self, position: Position, moves: list[Move], terms: Terms, lucky: bool
    ) -> list[Move]:
        """Where the plan names no move but one must be made, the one that leaves least to do."""

        def outlook(after: Position) -> float:
            if any(goal in after.facts for goal in self.goals):
                return -inf
            plan = self.plan(after)
            return plan.cost + after.state.clock.now if plan else inf

        def prospect(move: Move) -> float:
            outlooks = map(outlook, self.board.after(position, move, terms))
            return (min if lucky else max)(outlooks, default=inf) * self._whim(move.gives)

        return sorted(moves, key=prospect) if len(moves) > 1 else moves

    def _rank(self, turn: AnyTurn, plan: Plan, given: set[Fact], move: Move) -> tuple[float, ...]:
        """Lower is sooner. The first figure is 0 if the time is ripe, and 2 for a wasted trip."""
        travels = move.gives[0] in ("scene", "back")
        have = {fact for fact in given if not (travels and fact[0] == "in")}
        now = turn.state.clock.now + (move.minutes if travels else 0)
        _follow(plan, have, now, False)
        before = {*have}
        have.add(move.gives)
        _follow(plan, have, now, True)
        new = have - before
        missed = [r for r in plan.rules if r.gives not in have and r.needs and r.needs[0] in new]
        early = any(rule.fleeting for rule in missed)
        gains = plan.goal in new or any(fact[0] in LASTING for fact in new)
        if not travels:
            return early, 0, self.board.could_harm(move), move.minutes * self._whim(move.gives)
        place = turn.episode.places[move.gives[1]]
        lines = (place.line_of("closes"), place.line_of("closed"))
        urgent = sum(self.shunned[line] for line in lines if line != place.line)
        closing = inf if place.closes is None else place.closes
        # A call takes time to come, so what may need one is best tried early.
        chancy = any(rule.tag == "dice" and rule.gives in new for rule in plan.rules)
        unfinished = any(rule.move == "here" for rule in missed)
        order = (2 * (not chancy) + 3 * unfinished + 1) * self._whim(move.gives) ** 2
        ripeness = early if gains else 1 + (move.gives[0] == "back")
        return ripeness, 1, -urgent, 0 if self._spread else closing, order


def _follow(plan: Plan, have: set[Fact], now: int, acting: bool) -> None:
    """Adds what the plan would get without travelling or waiting."""
    for rule in plan.rules:
        if rule.gives in have or rule.move == "travel" or (rule.move and not acting):
            continue
        if all(need in have for need in rule.needs) and opens_at(rule.guard) <= now:
            have.add(rule.gives)
