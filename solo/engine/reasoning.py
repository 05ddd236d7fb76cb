"""Putting two entries together, and putting one in front of a liar."""

from collections.abc import Iterator
from functools import partial

from solo.case import solver
from solo.engine.choices import is_open, take
from solo.engine.city import is_closed, is_known
from solo.engine.offers import Menu, Offer, Option, Picks, asking
from solo.engine.passages import give, pass_time, run
from solo.engine.turn import AnyTurn

WRONG_MINUTES = 5
SHOW = "Show someone evidence"


def unlawful_entries(turn: AnyTurn) -> set[str]:
    """The entries that rest on something found unlawfully, whichever way they are argued."""
    state = turn.state
    if not state.tainted:
        return set()
    lawful = [e for e in state.notebook if e not in state.tainted and e not in state.made_from]
    return {*turn.episode.entries} - solver.closure(turn.episode.case, lawful).keys()


def evidence_menu(turn: AnyTurn, prompt: str, picks: Picks = ()) -> Menu:
    """The notebook as a menu, newest first, less what is already picked."""
    entries, state = turn.episode.entries, turn.state
    options = [
        Option(name, entries[name].name, note="broken" * (name in state.broken))
        for name in reversed(state.notebook)
        if name not in picks
    ]
    return Menu(prompt, options)


def reasoning_offers(turn: AnyTurn) -> Iterator[Offer]:
    case, held = turn.episode.case, turn.state.notebook
    if not held or not (case.questions or case.deductions or case.claims):
        return
    people = turn.present()
    for who in people:
        name = turn.name(who)
        option = Option(f"show:{who}", f"Show {name} something", about=(name,), group="case")
        menu = asking(partial(evidence_menu, turn, f"What do you put in front of {name}?"))
        yield Offer(option, partial(_show, turn, who), menu, SHOW * (len(people) > 1))
    if len(held) > 1:
        menu = asking(
            partial(evidence_menu, turn, "Which entry is on your mind?"),
            lambda picks: evidence_menu(turn, f"{_name(turn, picks[0])}, and what else?", picks),
        )
        option = Option("connect", "Put two and two together", group="case")
        yield Offer(option, partial(_connect, turn), menu, typed=not turn.roaming)


def deduce(turn: AnyTurn, steps: solver.Steps, using: Picks = ()) -> None:
    held = turn.state.notebook
    for name in steps:
        routes = turn.episode.case.deductions[name].routes
        usable = [route for route in routes if all(part in held for part in route)]
        give(turn, name, max(usable, key=lambda route: len({*route} & {*using})))
        turn.stir(-1)


def confront(turn: AnyTurn, who: str, entry: str) -> bool:
    """Shows someone an entry, and says whether it broke a lie of theirs."""
    case = turn.episode.case
    lies = [name for name in turn.state.notebook if name in case.claims]
    return sum(_break(turn, lie, entry) for lie in lies if case.claims[lie].liar == who) > 0


def _breaker(turn: AnyTurn, claim: str, entry: str) -> tuple[str, solver.Steps] | None:
    return None if claim in turn.state.broken else _against(turn, claim, entry)


def _against(turn: AnyTurn, claim: str, entry: str) -> tuple[str, solver.Steps] | None:
    case = turn.episode.case
    if claim not in case.claims or claim == entry:
        return None
    return solver.serves(case, turn.state.notebook, entry, case.claims[claim].broken_by)


def _break(turn: AnyTurn, claim: str, entry: str) -> bool:
    found = _breaker(turn, claim, entry)
    if not found:
        return False
    breaker, steps = found
    deduce(turn, steps, (entry,))
    turn.state.broken[claim] = breaker
    turn.emit("broken", _name(turn, breaker), _name(turn, claim))
    turn.stir(-1)
    part = turn.episode.entries[claim]
    if part["by"]:
        turn.rulebook.broken_lie(turn, part["by"])
    run(turn, part["broken"])
    return True


def _show(turn: AnyTurn, who: str, entry: str) -> None:
    person = turn.person(who)
    if confront(turn, who, entry):
        return
    for choice in (*turn.scene.choices, *person.choices):
        if entry in choice.shown and is_open(turn, choice):
            take(turn, choice)
            return
    claims = turn.episode.case.claims
    caught = (lie for lie in turn.state.broken if claims[lie].liar == who)
    if any(entry == lie or _against(turn, lie, entry) for lie in caught):
        turn.emit("aside", f"{turn.short(who)} has already been caught out on that.")
        return
    if person.kind == "suspect" and who in turn.episode.entries[entry]["about"]:
        # It was worth a try, so it costs nothing.
        turn.say(turn.flavor("no comment", person=turn.short(who)))
        return
    if person["shrug"]:
        run(turn, person["shrug"])
    else:
        turn.say(turn.flavor("shrugs", person=turn.short(who)))
    pass_time(turn, WRONG_MINUTES)


def _connect(turn: AnyTurn, first: str, second: str) -> None:
    case, state = turn.episode.case, turn.state
    steps = solver.pairing(case, state.notebook, first, second)
    deduce(turn, steps, (first, second))
    pairs = ((first, second), (second, first))
    clashes = [(claim, entry) for claim, entry in pairs if _breaker(turn, claim, entry)]
    for claim, entry in clashes:
        liar = case.claims[claim].liar
        if liar and liar not in turn.present() and _can_be_found(turn, liar):
            turn.say(turn.flavor("contradictions", person=turn.name(liar)))
        else:
            _break(turn, claim, entry)
    if steps or clashes:
        return
    one, other = (solver.stands_for(case, state.notebook, name) for name in (first, second))
    spent = one.keys() & other.keys() & state.made_from.keys()
    if hunch := next((h for h in turn.episode.hunches.values() if {*pairs} & {*h["from"]}), None):
        run(turn, hunch.body)
    elif spent or any(c in state.broken and _against(turn, c, entry) for c, entry in pairs):
        turn.emit("aside", "You already have all that those two can give.")
    else:
        this, that = (turn.episode.entries[name]["about"] for name in (first, second))
        turn.say(turn.flavor("near pairings" if {*this} & {*that} else "wrong pairings"))
        pass_time(turn, WRONG_MINUTES)


def _can_be_found(turn: AnyTurn, who: str) -> bool:
    return any(
        who in turn.present(place) and is_known(turn, place) and not is_closed(turn, place)
        for place in turn.episode.places
    )


def _name(turn: AnyTurn, entry: str) -> str:
    return turn.episode.entries[entry].name
