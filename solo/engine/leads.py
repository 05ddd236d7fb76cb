"""Leads: where the hero can go, what it costs, and what is about to close."""

from collections.abc import Iterator
from functools import partial

from solo.engine.actions import Go, Wait
from solo.engine.choices import is_open
from solo.engine.offers import Offer
from solo.engine.own_places import own_place_offers
from solo.engine.passages import go, hear_of
from solo.engine.people import move_people
from solo.engine.prose import steady
from solo.engine.random_events import event_for
from solo.engine.situation import AnySituation
from solo.engine.turn import AnyTurn
from solo.script.parts import Place
from solo.text import span, time_of_day

RETURN_MINUTES = 15
WAIT_MINUTES = 30
WARNING_MINUTES = 120
LAST_CALL_MINUTES = 60


def is_closed(now: AnySituation, place: Place) -> bool:
    late = place.closes is not None and now.has_come(place.closes)
    return late or now.holds(place.closed)


def closing_time(now: AnySituation, place: Place) -> str:
    return "" if place.closes is None else time_of_day(now.episode.clock + place.closes)


def things_to_do(now: AnySituation, place: Place) -> int:
    parts = (place, *map(now.person, now.present(place)))
    choices = (choice for part in parts for choice in part.choices)
    return sum(c.listed and is_open(now, c) and now.has_all(c.revealed_by) for c in choices)


def can_be_found(now: AnySituation, who: str) -> bool:
    return any(
        who in now.present(place) and now.knows_of(place) and not is_closed(now, place)
        for place in now.episode.places.values()
        if who in place.people or who in now.state.people.moved
    )


def lead_offers(turn: AnyTurn, wanted: Go | None = None) -> Iterator[Offer[Go]]:
    """New leads and then, as minor offers, the places that are worth going back to."""
    seen, returns = turn.story.seen, []
    for place in turn.episode.places.values():
        if (wanted and wanted.place != place.id) or place.id == turn.story.at:
            continue
        if is_closed(turn, place):
            continue
        if place.id in seen:
            returns.append(place)
        elif turn.holds(place.opens):
            yield from _ways_in(turn, place)
    if turn.state.margin.own:
        yield from own_place_offers(turn)
    for place in returns:
        minutes, people = min(RETURN_MINUTES, place.takes), tuple(turn.present(place))
        if _in_time(turn, minutes) and (people or things_to_do(turn, place)):
            label, act = (
                f"Go back to {turn.title(place)}",
                partial(_travel, place, minutes, 0),
            )
            yield Offer(Go(place.id), label, act, None, "", turn.cost(minutes), people, minor=True)


def wait_offers(turn: AnyTurn) -> Iterator[Offer[Wait]]:
    # Waiting is worth listing only where the clock or a call can change something.
    cost = turn.cost(WAIT_MINUTES)
    yield Offer(Wait(), "Wait for news", _wait, minutes=cost, minor=True, unlisted=turn.is_free)


def warn_of_time(turn: AnyTurn) -> None:
    for place in turn.episode.places.values():
        soon = place.closes and 0 < place.closes - turn.state.clock.now <= WARNING_MINUTES
        if soon and _worth_a_visit(turn, place) and turn.first_time(f"closing {place.id}"):
            turn.emit("warning", f"{turn.title(place)}: no use after {closing_time(turn, place)}.")
    left = turn.minutes_left
    if left == 0 and turn.first_time("time is up"):
        choice = " Accuse, or let it go." if turn.episode.case.questions else ""
        turn.emit("warning", f"Time is up.{choice}")
    elif left and left <= LAST_CALL_MINUTES and turn.first_time("last call"):
        turn.emit("warning", f"You have {span(left)} left.")


def _in_time(turn: AnyTurn, minutes: int) -> bool:
    deadline = turn.episode.deadline
    return not deadline or not turn.has_come(deadline - turn.cost(minutes))


def _worth_a_visit(turn: AnyTurn, place: Place) -> bool:
    if place.id in turn.story.seen:
        return bool(things_to_do(turn, place))
    return turn.knows_of(place)


def _ways_in(turn: AnyTurn, place: Place) -> Iterator[Offer[Go]]:
    label = steady(turn, place.lead) if place.lead else f"Go to {turn.title(place)}"
    note = f"until {closing_time(turn, place)}" if place.closes is not None else ""

    def way(label: str, minutes: int, conduct: int) -> Iterator[Offer[Go]]:
        if _in_time(turn, minutes):
            act, illegal = partial(_travel, place, minutes, conduct), conduct > 0
            cost, risk = turn.cost(minutes), "illegal" if illegal else ""
            action = Go(place.id, breaking_in=illegal)
            terms = cost, place.about, note, risk, illegal
            yield Offer(action, label, act, None, "", *terms, unlisted=bool(place.revealed_by))

    if place.warrant is None:
        yield from way(label, place.takes, 0)
        return
    if (wait := turn.rulebook.warrant_minutes(turn, place.warrant)) is not None:
        yield from way(f"{label}, with a warrant", place.takes + wait, -1)
    yield from way(f"{label}, by breaking in", place.takes, 1)


def _wait(turn: AnyTurn, _: Wait) -> None:
    turn.spend(WAIT_MINUTES)
    turn.tell("waiting")
    move_people(turn)


def _travel(place: Place, minutes: int, conduct: int, turn: AnyTurn, action: Go) -> None:
    story, case = turn.story, turn.state.case
    if conduct:
        turn.tell("break-ins" if action.breaking_in else "warrants")
        turn.explain(
            "Warrants",
            "A warrant costs time, and what you find stands up in court. Break in, and the "
            "judge throws out what you found half the time.",
        )
        turn.rulebook.misconduct(turn, conduct)
    if action.breaking_in:
        case.broken_into.append(place.id)
    turn.spend(minutes)
    hear_of(turn, *place.about)
    # The hero is on the street until whatever cuts in on the way has played out.
    story.at, story.place, case.trespassing = "", "", False
    story.pending = [(place.id, True)]
    move_people(turn)
    if not place.setting and (event := event_for(turn, place, "street")):
        story.pending.append(("", False))
        go(turn, event)
