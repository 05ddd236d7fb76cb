"""The side scene that an episode's `call: choose` lets the player pick."""

from collections.abc import Iterator
from functools import partial

from solo.engine.actions import CallScene, Decline
from solo.engine.offers import AnyOffer, Candidate, Offer, Slot
from solo.engine.passages import call_scene
from solo.engine.turn import AnyTurn
from solo.script.fields import spoken

WHEELS = "-on-wheels"
STRANGER = Candidate("-", "A stranger, rolled by the oracle")


def calling_offers(turn: AnyTurn) -> Iterator[AnyOffer]:
    yield Offer(CallScene(), "Call a scene", _answer, ask=partial(_ask, turn))
    yield Offer(Decline(), "Never mind", _answer)


def _ask(turn: AnyTurn, action: CallScene) -> Slot | None:
    if not action.kind:
        contests = turn.rulebook.contests
        kinds = [Candidate(kind, spoken(kind).capitalize()) for kind in contests]
        kinds += [Candidate(k + WHEELS, c.ON_WHEELS) for k, c in contests.items() if c.ON_WHEELS]
        return Slot("kind", "What kind of scene?", kinds)
    if action.foe:
        return None
    people = filter(turn.at_large, (*turn.state.people.known, *turn.state.people.strangers))
    foes = [Candidate(who, turn.name(who), note=turn.person(who).role) for who in people]
    return Slot("foe", "Against whom?", [STRANGER, *foes])


def _answer(turn: AnyTurn, action: CallScene | Decline) -> None:
    turn.story.calling = False
    if isinstance(action, CallScene):
        kind, foe = (
            action.kind.removesuffix(WHEELS),
            "" if action.foe == STRANGER.id else action.foe,
        )
        call_scene(turn, kind, foe, wheels=kind != action.kind)
