"""Every move that can bear on the case, with the fact that it is made for."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from solo.engine import evidence
from solo.engine.actions import (
    Accuse,
    Action,
    AskAbout,
    Choose,
    Conclude,
    Enter,
    Go,
    Press,
    Show,
    Tactic,
    Wait,
)
from solo.engine.choices import is_open
from solo.engine.leads import RETURN_MINUTES, WAIT_MINUTES, can_be_found, is_closed
from solo.engine.showing import NO_STATEMENT, statements, what_to_show
from solo.engine.turn import AnyTurn
from solo.script.parts import Part
from solo.script.steps import Choice, Passage
from solo.workbench import ideas
from solo.workbench.graph import Fact
from solo.workbench.reachability import PROOF
from solo.workbench.search.skeleton import does_something
from solo.workbench.search.stand_in import Bout


class Move(NamedTuple):
    """`minutes` is the cost that the player is shown, and `passage` is what the move plays."""

    action: Action
    gives: Fact
    line: int = 0
    minutes: int = 0
    passage: Passage = ()
    risky: bool = False


WAIT = Move(Wait(), ("waited", ""), 0, WAIT_MINUTES)


def moves_here(turn: AnyTurn, useful: Collection[Fact]) -> Iterator[Move]:
    """What can be done without travelling. The engine may yet refuse one."""
    roaming, entries = turn.roaming, turn.episode.entries
    contest = turn.contest if isinstance(turn.contest, Bout) else None
    deductions = turn.episode.case.deductions
    wanted = (name for sort, name in useful if sort == "has" and name in deductions)
    for name, idea in ideas.within_reach(turn, () if contest else wanted):
        if isinstance(idea, Conclude) or not (roaming and turn.time_is_up):
            yield Move(idea, ("has", name), entries[name].line, 0, entries[name].body)
    if roaming and turn.time_is_up:
        return
    people = turn.present() if not contest else [*turn.scene.foes[: contest.TAKES_EVIDENCE]]
    yield from _options(turn, turn.scene, "", not contest or contest.choices, people[:1])
    for who in people:
        yield from _options(turn, turn.person(who), who, roaming, [who])
    lies = (name for sort, name in useful if sort == "broke")
    for claim, liar, (show, *on_paper) in ideas.refutations(turn, lies):
        part: Any = entries[claim]
        absent = not contest and liar not in people and not (liar and can_be_found(turn, liar))
        for action in [show] if liar in people else on_paper if absent else ():
            yield Move(action, ("broke", claim), part.line_of("broken"), 0, part.broken)
    if contest:
        numbers = range(len(contest.REAL.approaches(turn)))
        yield from (Move(Tactic(str(n)), ("played", ""), turn.scene.line) for n in numbers)
        return
    for who in people if turn.episode.case.accounts else ():
        for name, pick in statements(turn, who).items():
            said = entries[name]
            if does_something(said.body) and f"{who}/{pick.id}" not in turn.state.people.asked:
                yield Move(Press(who, pick.id), ("pressed", name), said.line, 0, said.body)


def trips(turn: AnyTurn, useful: Collection[Fact]) -> Iterator[Move]:
    if not turn.roaming or turn.time_is_up:
        return
    places = turn.episode.places
    for name in dict.fromkeys(name for sort, name in useful if sort in ("scene", "back")):
        if not (place := places.get(name)) or name == turn.story.at or is_closed(turn, place):
            continue
        if name in turn.story.seen:
            minutes = min(RETURN_MINUTES, place.takes)
            yield Move(Go(name), ("back", name), place.line, minutes, place.again)
        elif turn.holds(place.opens) and turn.has_all(place.revealed_by):
            move = Move(Go(name), ("scene", name), place.line_of("takes"), place.takes, place.body)
            if place.warrant is None:
                yield move
                continue
            if (wait := turn.rulebook.warrant_minutes(turn, place.warrant)) is not None:
                yield move._replace(line=place.line_of("warrant"), minutes=place.takes + wait)
            yield move._replace(action=Go(name, breaking_in=True), risky=True)


def accusation(turn: AnyTurn) -> Move | None:
    """The right one, if every challenge can be met. It is risky if that takes unlawful evidence."""
    case = turn.episode.case
    if not case.questions or not turn.roaming or case.culprit not in ("", *turn.state.people.known):
        return None
    asked, held = [each.id for each in case.challenges_for(case.truth)], ideas.answers_in_hand(turn)
    if not all(name in held for name in asked):
        return None
    picks, unlawful = ideas.picks_for(turn, held), evidence.unlawful(turn)
    named = tuple(q.answer for q in case.questions if len(q.choices) > 1)
    action = Accuse(named, tuple(pick for name in asked for pick in picks[name]))
    return Move(action, PROOF, risky=any(held[name][0] in unlawful for name in asked))


def every_move(turn: AnyTurn, useful: Collection[Fact]) -> list[Move]:
    waits = [WAIT] if turn.roaming and not turn.time_is_up else []
    return [
        *filter(None, [accusation(turn)]),
        *moves_here(turn, useful),
        *trips(turn, useful),
        *waits,
    ]


def _options(turn: AnyTurn, part: Part, who: str, listed: bool, near: list[str]) -> Iterator[Move]:
    for choice in part.choices:
        if not (listed if choice.listed else near and choice.body):
            continue
        if not is_open(turn, choice) or not turn.has_all(choice.revealed_by):
            continue
        action: Action | None = Choose(choice.id, who)
        if not choice.listed:
            action = _bringing_up(turn, near[0], choice)
        elif choice.typed:
            action = Enter(choice.typed[0], choice=choice.id, who=who)
        if action:
            terms = choice.line, choice.minutes, choice.body, bool(choice.risk)
            yield Move(action, ("option", choice.key), *terms)


def _bringing_up(turn: AnyTurn, who: str, choice: Choice) -> Action | None:
    action = ideas.remark(turn, who, choice)
    if action or turn.contest:
        return action if isinstance(action, Show) or not turn.contest else None
    topics = (topic for topic in choice.asked if topic not in turn.episode.named)
    return next((AskAbout(who, topic) for topic in topics), None)


def filled(turn: AnyTurn, action: Action) -> Action:
    """Evidence that is put against no statement still has to say so."""
    if isinstance(action, Show) and what_to_show(turn, "", action):
        return replace(action, against=NO_STATEMENT.id)
    return action
