"""In a free story, the hero can go to a place of the player's own."""

from collections.abc import Iterator

from solo.engine.actions import Go
from solo.engine.company import own_of
from solo.engine.events import OWN
from solo.engine.offers import Offer
from solo.engine.random_events import event_for
from solo.engine.situation import own_id
from solo.engine.turn import AnyTurn


def own_place_offers(turn: AnyTurn) -> Iterator[Offer[Go]]:
    for own in own_of(turn, "place") if turn.is_free else ():
        if not own.closed and (place := own_id(own.name)) != turn.story.at:
            yield Offer(Go(place), f"Go to {own.name}", _visit)


def _visit(turn: AnyTurn, action: Go) -> None:
    story, own = turn.story, turn.own_places[action.place]
    # The scripted scene waits, so that there is always a way back to it.
    if story.at not in turn.own_places:
        story.pending.append((story.at, False))
    story.at = story.announced = action.place
    turn.state.margin.answers = {}
    turn.emit("scene", title=own.name, tag="place")
    if action.place not in story.seen:
        story.seen.append(action.place)
        for paragraph in own.text.splitlines():
            turn.emit("narration", paragraph, tag=OWN)
    turn.explain(
        "A place of your own",
        'Nothing is written for it. Ask "? describe the room", and "narrate" what you make of it.',
    )
    turn.cutting_in = event_for(turn, turn.scene, "indoors")
