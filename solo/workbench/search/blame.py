"""Why a planner got no further: the line at fault, the reason, and the moves that led there."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from solo.markup.read import unmarked
from solo.script.parts import Clue
from solo.script.steps import words_of
from solo.text import span, time_of_day
from solo.workbench.conditions import in_words, opens_at, shuts_at
from solo.workbench.graph import Fact, Rule
from solo.workbench.limits import place_behind
from solo.workbench.reachability import PROOF
from solo.workbench.search.planner import UNCOUNTED, Planner
from solo.workbench.search.positions import Board, Position
from solo.workbench.search.probe import Cost
from solo.workbench.survey import ANOTHER_WAY

MOST_MOVES_TOLD = 16

_ONLY = {
    "chance": "the only way left is by a random event or a stray remark",
    "favor": "the only way left is a favor, which not every hero can ask",
    "verdict": "the only way left comes after an accusation",
}


class Fault(NamedTuple):
    line: int
    what: str
    fix: str = ANOTHER_WAY
    since: str = ""
    # Whether no other plan could have done better.
    sure: bool = False

    @property
    def reason(self) -> str:
        return self.what + self.since


def blame(planner: Planner, goal: Fact, lost: Position) -> Fault:
    board, state = planner.board, lost.state
    episode, last = board.episode, next((p for p in lost.trail()[::-1] if p.move), lost)
    line = (last.move and last.move.line) or episode.header.line
    if lost.broken:
        return Fault(line, _lowered(lost.broken), 'Put one "go:" of the circle under an option.')
    stake = episode.stakes.get(goal[1]) if goal[0] == "won" else None
    if stake and stake.until is not None and state.clock.now > stake.until:
        until, then = (time_of_day(episode.clock + t) for t in (stake.until, state.clock.now))
        return Fault(stake.line_of("until"), f"it is lost after {until}, and by then it is {then}")
    if state.trial.thrown_out:
        return _unlawful(board, lost)
    if ending := state.story.ending:
        return Fault(line, f'this leads to the ending "{ending.title}"')
    return _shut_out(planner, goal, lost) or _held_up(planner, lost) or _out_of_time(planner, lost)


def moves_to(board: Board, position: Position) -> str:
    """The trail in a line, less the free moves if it is long."""
    steps = [step for step in position.trail() if step.move]
    if len(steps) > MOST_MOVES_TOLD:
        steps = [
            s for s in steps if s.move and (s.move.minutes or s.luck or s.costs or s is position)
        ]
    told = [(text, len([*alike])) for text, alike in groupby(_told(board, step) for step in steps)]
    words = [text if count == 1 else f"{text} ({count} times)" for text, count in told if text]
    cut = ["…"] if len(words) > MOST_MOVES_TOLD else []
    return f"\n  The moves: {'; '.join(cut + words[-MOST_MOVES_TOLD:])}." if words else ""


def move_name(board: Board, position: Position) -> str:
    assert position.move and position.before
    (sort, name), episode = position.move.gives, board.cut.episode
    if sort == "option":
        choice = next(c for part in episode.parts() for c in part.choices if c.key == name)
        return f'"{unmarked(words_of(choice.label)).strip()}"'
    if sort == "played":
        return f'"{episode.name_of(position.before.state.story.at)}"'
    if sort in ("scene", "back"):
        verb = "break into" if position.move.risky else "go to" if sort == "scene" else "go back to"
        return f"{verb} {episode.name_of(name)}"
    verbs = {"has": "conclude", "broke": "break", "pressed": "press"}
    plain = {"waited": "wait", "proof": "accuse"}.get(sort, "")
    return f'{verbs[sort]} "{episode.name_of(name)}"' if sort in verbs else plain


def _told(board: Board, step: Position) -> str:
    luck = f"({', '.join(dict.fromkeys(step.luck))})" if step.luck else ""
    return f"{move_name(board, step) or ('begin' if luck else '')} {luck}".strip()


def _lowered(sentence: str) -> str:
    return sentence[:1].lower() + sentence[1:].rstrip(".")


def _unlawful(board: Board, lost: Position) -> Fault:
    place = board.episode.places[lost.state.case.broken_into[0]]
    reason = (
        f'a warrant for "{place.name}" takes too long, and the judge may throw out what a '
        "break-in finds"
    )
    return Fault(place.line_of("warrant"), reason, "Shorten it, or give the clue a lawful source.")


def _shut_out(planner: Planner, goal: Fact, lost: Position) -> Fault | None:
    """What has closed for good, leaving the deadline aside."""
    board, given = planner.board, planner.given(lost, planner.whole)
    turn, graph = board.turn(lost), planner.graph

    def shut(rule: Rule) -> bool:
        return planner.is_shut(turn, given, rule)

    if goal in (reached := graph.reach(shut, given)):
        return None
    way = graph.obstacle(goal, reached, lambda rule: shut(rule) and rule.tag not in UNCOUNTED)
    if not (way := way or graph.obstacle(goal, reached, shut)):
        return None
    rule = way[-1]
    if rule.tag in UNCOUNTED:
        return Fault(_line_of(way), _ONLY[rule.tag])
    if rule.spent_by in given:
        return _passed_by(board, way)
    place = place_behind(board.episode, graph, rule)
    if (time := shuts_at(rule.guard)) is not None and time <= lost.state.clock.now:
        at = time_of_day(board.episode.clock + time)
        what = f'"{place.name}" closes at {at}' if place else f"this is over at {at}"
        return Fault(rule.line, f"{what}, before the hero is done with it")
    steps = (p for p in lost.trail() if p.move and planner.hopeless(board.turn(p), rule.guard))
    cause = next(steps, None)
    what = f'"{place.name}" is closed' if place else _no_longer(board, rule)
    named = move_name(board, cause) if cause else ""
    since = f" after {named} (line {cause.move.line})" if cause and cause.move and named else ""
    return Fault(rule.line, what, since=since)


def _no_longer(board: Board, rule: Rule) -> str:
    if rule.gives[0] in ("here", "near", "met"):
        return f"{board.episode.name_of(rule.gives[1])} is gone"
    return f'"{in_words(board.episode, rule.guard)}" cannot hold'


def _line_of(way: list[Rule]) -> int:
    return next((rule.line for rule in reversed(way) if rule.line), 0)


def _passed_by(board: Board, way: list[Rule]) -> Fault:
    """Something that had one chance did not happen."""
    episode = board.episode
    turning = (r for r in way if r.fleeting and (r.tag == "dice" or r.move or r.guard is not True))
    rule = next(turning, way[-1])
    entries = [episode.entries[r.gives[1]] for r in way[: way.index(rule)] if r.gives[0] == "has"]
    what = f'"{entries[-1].name}"' if entries else "what this leads to"
    if rule.tag == "dice":
        if entries and isinstance(clue := entries[-1], Clue) and clue.late is None:
            reason = f"{what} is never phoned in if the dice withhold it (line {rule.line})"
            graph, found = board.cut.graph, ("found", clue.id)
            vital = PROOF not in graph.reach(lambda each: each.gives == found)
            fix, only = "Give it a delay, or a second source.", len(graph.sources[found]) == 1
            return Fault(clue.line_of("late"), reason, fix, sure=vital and only)
        return Fault(rule.line, f"{what} is lost for good if the dice go the other way here")
    if rule.guard is not True:
        condition = in_words(episode, rule.guard)
        return Fault(rule.line, f'{what} has one chance, and "{condition}" does not hold then')
    return Fault(_line_of(way[: way.index(rule) + 1]), f"{what} has been passed by for good")


def _held_up(planner: Planner, lost: Position) -> Fault | None:
    """A condition that the plan needs, and that its moves did not make true."""
    plan, turn = planner.plan(lost), planner.board.turn(lost)
    if not plan or turn.time_is_up:
        return None
    for rule in plan.rules:
        if not turn.holds(rule.guard) and opens_at(rule.guard) <= lost.state.clock.now:
            condition = in_words(turn.episode, rule.guard)
            return Fault(rule.line, f'"{condition}" does not come to hold')
    rule = next((rule for rule in plan.rules if rule.move), plan.rules[0])
    return Fault(_line_of([rule]) or turn.scene.line, "the player cannot get to this")


def _out_of_time(planner: Planner, lost: Position) -> Fault:
    episode = planner.board.episode
    cost = max(_costs(planner, lost), default=Cost(0, episode.header.line_of("hours"), "this"))
    of = f" of the {span(episode.deadline)}" if episode.deadline else ""
    reason = f"time runs out, and {cost.on} takes {span(cost.minutes)}{of}"
    return Fault(cost.line, reason, "Shorten it, add hours, or give the player a quicker way.")


def _costs(planner: Planner, lost: Position) -> Iterator[Cost]:
    episode, trail = planner.board.episode, lost.trail()
    for step in trail:
        yield from step.costs
        if step.move and step.move.line:
            yield Cost(step.move.minutes, step.move.line, "this")
    waited = {name for p in trail if p is lost or _is_wait(p) for name in _pending(p)}
    for clue in (episode.entries[name] for name in sorted(waited)):
        assert isinstance(clue, Clue)
        yield Cost(clue.late or 0, clue.line_of("late"), f'the call about "{clue.name}"')
    # What was still to do, or to be waited for, when there was last a plan.
    plan = next(filter(None, map(planner.plan, reversed(trail))), None)
    for rule in plan.rules if plan else ():
        yield Cost(rule.minutes, rule.line, "this")
    first = next(filter(None, map(planner.plan, trail[1:])), None)
    for rule in first.rules if first and any(map(_is_wait, trail)) else ():
        yield Cost(opens_at(rule.guard), rule.line, "the wait for this")


def _is_wait(step: Position) -> bool:
    return bool(step.move and step.move.gives[0] == "waited")


def _pending(step: Position) -> set[str]:
    return {*step.state.case.late, *(step.before.state.case.late if step.before else ())}
