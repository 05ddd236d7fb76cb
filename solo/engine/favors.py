"""Having a contact look into something. The rules say who can, and the episode what is found."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from solo.engine.actions import Errand
from solo.engine.offers import Candidate, Offer, Slot
from solo.engine.passages import give, run
from solo.engine.showing import entries
from solo.engine.situation import AnySituation
from solo.engine.turn import AnyTurn
from solo.script.parts import Clue
from solo.text import span

FAVOR = "favor"


class Service(NamedTuple):
    """It is done `on` entries or on people and places. What it finds comes after `wait` minutes."""

    id: str
    label: str
    on: Literal["entries", "people"]
    minutes: int
    wait: int = 0


def findings(now: AnySituation, service: str) -> Iterator[tuple[str, Clue]]:
    """Each clue that a service has yet to turn up, with its subject."""
    for clue in now.episode.entries.values():
        if isinstance(clue, Clue) and clue.id not in now.notebook:
            yield from ((favor.subject, clue) for favor in clue.favors if favor.service == service)


def favor_offers(turn: AnyTurn, service: Service) -> Iterator[Offer[Errand]]:
    """It is offered alike in every cut, and on every subject, so the list gives nothing away."""
    if service.id not in turn.game.show.favors:
        return
    asked = turn.state.people.asked

    def ask(action: Errand) -> Slot | None:
        return None if action.pick else Slot("pick", f"{service.label}: which?", subjects)

    def look_into(turn: AnyTurn, action: Errand) -> None:
        asked[f"{service.id} {action.pick}"] = ""
        turn.spend(service.minutes)
        found = [clue for subject, clue in findings(turn, service.id) if subject == action.pick]
        if not found:
            turn.tell(f"{service.id} finds nothing")
        elif service.wait:
            turn.tell(f"{service.id} takes it on")
            turn.emit("change", f"They will call in about {span(service.wait)}.")
        for clue in found:
            if service.wait:
                late, due = turn.state.case.late, turn.state.clock.now + service.wait
                late[clue.id] = min(due, late.get(clue.id, due))
                continue
            if clue.phoned:
                run(turn, clue.phoned)
            else:
                turn.tell("a contact comes through")
            give(turn, clue.id, phoned=True)

    subjects = [each for each in _subjects(turn, service) if f"{service.id} {each.id}" not in asked]
    if subjects:
        action, cost = Errand(FAVOR, service.id), turn.cost(service.minutes)
        yield Offer(action, service.label, look_into, minutes=cost, ask=ask)


def _subjects(turn: AnyTurn, service: Service) -> list[Candidate]:
    if service.on == "entries":
        return [entry for entry in entries(turn) if entry.id not in turn.state.case.made_from]
    people = [Candidate(who, turn.name(who)) for who in turn.state.people.known]
    return [*people, *(Candidate(place.id, turn.title(place)) for place in turn.known_places)]
