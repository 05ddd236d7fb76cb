"""The side scene that an episode's `call: choose` lets the player pick."""

from collections.abc import Iterator
from functools import partial

from solo.engine.actions import CallScene, Decline
from solo.engine.chance import dealt
from solo.engine.company import about_town
from solo.engine.offers import AnyOffer, Candidate, Offer, Slot
from solo.engine.passages import call_scene, enlist
from solo.engine.prose import steady
from solo.engine.turn import AnyTurn
from solo.script.fields import spoken
from solo.text import slug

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
    people = filter(turn.at_large, turn.state.people.known)
    foes = [Candidate(w, turn.name(w), note=steady(turn, turn.person(w).role)) for w in people]
    foes += [Candidate(extra.id, extra.name) for extra in about_town(turn)]
    return Slot("foe", "Against whom?", [STRANGER, *foes])


def _answer(turn: AnyTurn, action: CallScene | Decline) -> None:
    turn.story.calling = False
    if isinstance(action, CallScene):
        kind, foe = (
            action.kind.removesuffix(WHEELS),
            "" if action.foe == STRANGER.id else action.foe,
        )
        call_scene(turn, kind, _with_figures(turn, foe), wheels=kind != action.kind)


def _with_figures(turn: AnyTurn, who: str) -> str:
    """One of the player's own people gets them at their first contest, from their name alone."""
    marks, strangers = turn.state.margin.marks, turn.state.people.strangers
    name = next((e.name for e in about_town(turn) if e.id == who and who not in strangers), "")
    if not name:
        return who
    foe = enlist(turn, name, turn.rulebook.random_foe(dealt(0, slug(name))))
    if who in marks:
        marks[foe] = marks.pop(who)
    return foe
