"""People come and go, and remember what the hero has done."""

from solo.engine.passages import meet, run
from solo.engine.turn import AnyTurn
from solo.script.parts import Place


def destinations(turn: AnyTurn) -> dict[str, str]:
    return {
        who: move.place
        for who, person in turn.episode.cast.items()
        for move in person.goes
        if turn.holds(move.condition)
    }


def move_people(turn: AnyTurn) -> None:
    """Nobody leaves in the middle of a talk, so this waits for the hero to travel or wait."""
    before = turn.present()
    turn.state.people.moved = destinations(turn)
    after = turn.present()
    for who in (who for who in before if who not in after):
        turn.tell("departures", person=turn.name(who))
    for who in (who for who in after if who not in before):
        turn.tell("arrivals", person=turn.name(who))
        meet(turn, who)


def greet(turn: AnyTurn, place: Place, familiar: list[str]) -> None:
    """What the hero finds of those already met, on coming to a place."""
    people, present = turn.state.people, turn.present()
    for who in familiar:
        if who not in present:
            gone = who in place.people and people.moved.get(who, place.id) != place.id
            if gone and turn.first_time(f"{who} left {place.id}"):
                turn.tell("absences", person=turn.name(who))
        elif again := turn.person(who).again:
            run(turn, again)
        elif who in turn.state.trial.released and turn.first_time(f"{who} remembers"):
            turn.tell("cold greetings", person=turn.short(who))
