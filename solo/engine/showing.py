"""Putting two entries together, and putting one in front of someone."""

from collections.abc import Collection, Iterator
from functools import partial

from solo.case import solver
from solo.engine import evidence
from solo.engine.actions import Connect, Show
from solo.engine.choices import take
from solo.engine.evidence import Effect
from solo.engine.leads import can_be_found
from solo.engine.offers import Candidate, Offer, Slot
from solo.engine.passages import give, pass_time, run
from solo.engine.turn import AnyTurn
from solo.script.parts import Claim

WRONG_MINUTES = 5


def show_offers(turn: AnyTurn) -> Iterator[Offer[Show]]:
    people = turn.present() if _has_case(turn) else []
    for who in people:
        name, several = turn.name(who), len(people) > 1
        ask = partial(what_to_show, turn, name)
        yield Offer(
            Show(who), f"Show {name} something", _show, about=(who,), ask=ask, minor=several
        )


def connect_offers(turn: AnyTurn) -> Iterator[Offer[Connect]]:
    if len(turn.notebook) > 1 and _has_case(turn):
        label, ask = "Put two and two together", partial(_what_to_connect, turn)
        yield Offer(Connect(), label, _connect, ask=ask, unlisted=not turn.roaming)


def entries(turn: AnyTurn) -> list[Candidate]:
    """The notebook, newest first."""
    broken = turn.state.case.broken
    return [
        Candidate(name, turn.episode.name_of(name), note="broken" if name in broken else "")
        for name in reversed(turn.notebook)
    ]


def what_to_show(turn: AnyTurn, name: str, action: Show) -> Slot | None:
    if action.entry:
        return None
    return Slot("entry", f"What do you put in front of {name}?", entries(turn))


def deduce(turn: AnyTurn, steps: solver.Steps, using: Collection[str]) -> None:
    for name in steps:
        routes = turn.episode.case.deductions[name].routes
        usable = [route for route in routes if all(part in turn.notebook for part in route)]
        give(turn, name, max(usable, key=lambda route: len({*route} & {*using})))
        turn.chance.stir(-1)


def confront(turn: AnyTurn, who: str, entry: str) -> Effect:
    """Shows someone an entry. What follows when it does nothing is left to the caller."""
    effect = evidence.effect_of(turn, who, entry)
    if effect is Effect.BREAKS:
        for lie in evidence.lies_of(turn, who):
            _break(turn, lie, entry)
    elif effect is Effect.OLD_NEWS:
        turn.emit("aside", f"{turn.short(who)} has already been caught out on that.")
    elif reply := evidence.reply_to(turn, who, entry):
        take(turn, reply)
    return effect


def rattle(turn: AnyTurn, who: str) -> None:
    turn.state.people.rattled[who] = turn.rattled(who) + 1


def _has_case(turn: AnyTurn) -> bool:
    case = turn.episode.case
    return bool(case.questions or case.deductions or case.claims)


def _what_to_connect(turn: AnyTurn, action: Connect) -> Slot | None:
    if not action.first:
        return Slot("first", "Which entry is on your mind?", entries(turn))
    if action.second:
        return None
    others = [entry for entry in entries(turn) if entry.id != action.first]
    return Slot("second", f"{turn.episode.name_of(action.first)}, and what else?", others)


def _break(turn: AnyTurn, name: str, entry: str) -> None:
    claim, use = turn.episode.entries[name], evidence.breaking(turn, name, entry)
    if not use or not isinstance(claim, Claim):
        return
    breaker, steps = use
    deduce(turn, steps, (entry,))
    turn.state.case.broken[name] = breaker
    turn.emit("broken", turn.episode.name_of(breaker), claim.name)
    turn.chance.stir(-1)
    if claim.by:
        rattle(turn, claim.by)
        turn.rulebook.broken_lie(turn)
    run(turn, claim.broken)


def _show(turn: AnyTurn, action: Show) -> None:
    effect, name = confront(turn, action.who, action.entry), turn.short(action.who)
    if effect is Effect.NO_COMMENT:
        turn.tell("no comment", person=name)
    elif effect is Effect.NOTHING:
        if shrug := turn.person(action.who).shrug:
            run(turn, shrug)
        else:
            turn.tell("shrugs", person=name)
        pass_time(turn, WRONG_MINUTES)


def _connect(turn: AnyTurn, action: Connect) -> None:
    case, first, second = turn.episode.case, action.first, action.second
    steps = solver.pairing(case, turn.notebook, first, second)
    deduce(turn, steps, (first, second))
    pairs = ((first, second), (second, first))
    clashes = [(claim, entry) for claim, entry in pairs if evidence.breaking(turn, claim, entry)]
    for claim, entry in clashes:
        liar = case.claims[claim].liar
        if liar and liar not in turn.present() and can_be_found(turn, liar):
            turn.tell("contradictions", person=turn.name(liar))
        else:
            _break(turn, claim, entry)
    if steps or clashes:
        return
    one, other = (solver.stands_for(case, turn.notebook, name) for name in (first, second))
    spent = one.keys() & other.keys() & turn.state.case.made_from.keys()
    if hunch := next((h for h in turn.episode.hunches.values() if {*pairs} & {*h.routes}), None):
        run(turn, hunch.body)
    elif spent or any(evidence.contradiction(turn, claim, entry) for claim, entry in pairs):
        turn.emit("aside", "You already have all that those two can give.")
    else:
        this, that = (turn.episode.entries[name].about for name in (first, second))
        turn.tell("near pairings" if {*this} & {*that} else "wrong pairings")
        pass_time(turn, WRONG_MINUTES)
