"""Leads: where the hero can go, what it costs, and what is about to close."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from solo.engine.choices import is_open
from solo.engine.clock import span, time_of_day
from solo.engine.offers import Offer, Option
from solo.engine.passages import go, hear_of
from solo.engine.surprises import surprise_for
from solo.engine.turn import AnyTurn
from solo.script.model import Part

ELSEWHERE = "Go somewhere else"
BREAK_IN = "Skip the warrant, and break in"
TRAVEL = ("go", "break-in")
RETURN_MINUTES = 15
WAIT_MINUTES = 30
WARNING_MINUTES = 120
LAST_CALL_MINUTES = 60


def is_closed(turn: AnyTurn, place: Part) -> bool:
    late = place["closes"] is not None and turn.state.now >= place["closes"]
    return late or turn.holds(place["closed"])


def closing_time(turn: AnyTurn, place: Part) -> str:
    return "" if place["closes"] is None else time_of_day(turn.episode.clock + place["closes"])


def is_known(turn: AnyTurn, place: Part) -> bool:
    return place.id in turn.state.seen or turn.holds(place["opens"])


def things_to_do(turn: AnyTurn, place: Part) -> int:
    parts = (place, *map(turn.person, turn.present(place)))
    return sum(not c.shown and is_open(turn, c) for part in parts for c in part.choices)


def lead_offers(turn: AnyTurn, busy: bool, only: str = "") -> Iterator[Offer]:
    """New leads, then places worth going back to. They fold away while there is work here."""
    left, seen = turn.minutes_left, set(turn.state.seen)
    returns = []
    for place in turn.episode.places:
        if (only and place.id != only) or place.id == turn.state.at or is_closed(turn, place):
            continue
        if place.id in seen:
            returns.append(place)
        elif turn.holds(place["opens"]):
            for offer in _ways_in(turn, place, ELSEWHERE * busy):
                if left is None or offer.option.minutes < left:
                    yield offer
    for place in returns:
        minutes = min(RETURN_MINUTES, place["takes"])
        people = tuple(map(turn.name, turn.present(place)))
        if (left is None or turn.cost(minutes) < left) and (people or things_to_do(turn, place)):
            label = f"Go back to {turn.title(place)}"
            option = Option(
                f"go:{place.id}", label, None, "", turn.cost(minutes), people, "", "", "back"
            )
            yield Offer(option, partial(_travel, turn, place, minutes), fold=ELSEWHERE)


def wait_offer(turn: AnyTurn) -> Offer:
    def wait() -> None:
        turn.spend(WAIT_MINUTES)
        turn.say(turn.flavor("waiting"))

    option = Option("wait", "Wait by the phone", minutes=turn.cost(WAIT_MINUTES), group="back")
    # Waiting is worth listing only where the clock or a call can change something.
    listed = turn.episode.deadline or turn.episode.case.questions
    return Offer(option, wait, fold=ELSEWHERE if turn.episode.places else "", typed=not listed)


def warn_of_time(turn: AnyTurn) -> None:
    for place in turn.episode.places:
        closes = place["closes"]
        soon = closes is not None and 0 < closes - turn.state.now <= WARNING_MINUTES
        if soon and _worth_a_visit(turn, place) and turn.first_time(f"closing {place.id}"):
            turn.emit("warning", f"{turn.title(place)}: no use after {closing_time(turn, place)}.")
    left = turn.minutes_left
    if left == 0 and turn.first_time("time is up"):
        choice = " Accuse, or let it go." if turn.episode.case.questions else ""
        turn.emit("warning", f"Time is up.{choice}")
    elif left and left <= LAST_CALL_MINUTES and turn.first_time("last call"):
        turn.emit("warning", f"You have {span(left)} left.")


def _worth_a_visit(turn: AnyTurn, place: Part) -> bool:
    if place.id in turn.state.seen:
        return bool(turn.present(place) or things_to_do(turn, place))
    return turn.holds(place["opens"])


def _ways_in(turn: AnyTurn, place: Part, fold: str) -> Iterator[Offer]:
    label = turn.steady(place["lead"]) if place["lead"] else f"Go to {turn.title(place)}"
    about, takes = tuple(map(turn.name, place["about"])), place["takes"]
    note = f"until {closing_time(turn, place)}" if place["closes"] is not None else ""

    def way(verb: str, label: str, minutes: int, risk: str = "", conduct: int = 0) -> Offer:
        cost = turn.cost(minutes)
        option = Option(f"{verb}:{place.id}", label, None, "", cost, about, risk, note, "leads")
        return Offer(option, partial(_travel, turn, place, minutes, conduct), fold=fold)

    if place["warrant"] is None:
        yield way("go", label, takes)
        return
    wait = turn.rulebook.warrant_minutes(turn, place["warrant"])
    left = turn.minutes_left
    lawful = wait is not None and (left is None or turn.cost(takes + wait) < left)
    if wait is not None and lawful:
        yield way("go", f"{label}, with a warrant", takes + wait, conduct=-1)
    quick = way("break-in", f"{label}, by breaking in", takes, "illegal", conduct=1)
    yield replace(quick, fold=BREAK_IN) if lawful and not fold else quick


def _travel(turn: AnyTurn, place: Part, minutes: int, conduct: int = 0) -> None:
    state = turn.state
    if conduct:
        turn.say(turn.flavor("break-ins" if conduct > 0 else "warrants"))
        turn.explain(
            "Warrants",
            "A warrant costs time, and what you find stands up in court. Break in, and the "
            "judge throws out what you found half the time.",
        )
        turn.rulebook.misconduct(turn, conduct)
        state.broken_into += [place.id] * (conduct > 0)
    turn.spend(minutes)
    hear_of(turn, place["about"])
    # The hero is on the street until whatever cuts in on the way has played out.
    state.at, state.place, state.trespassing = "", "", False
    state.pending = [(place.id, True)]
    if not place["setting"] and (event := surprise_for(turn, place, "street")):
        state.pending.append(("", False))
        go(turn, event)
