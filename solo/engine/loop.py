"""The one loop that every front end and bot plays: list the offers, then play an action."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec import to_builtins

from solo.engine import actions as a
from solo.engine.accusation import accusation_offers
from solo.engine.backstage import backstage_offers
from solo.engine.calling import calling_offers
from solo.engine.choices import choice_offers, has_choices, retry_offers, search_offers
from solo.engine.conclusions import conclusion_offers, connect_offers
from solo.engine.epilogue import reveal_offers
from solo.engine.events import Event
from solo.engine.flow import settle
from solo.engine.game import Game
from solo.engine.ids import id_of
from solo.engine.inquiries import announce, raise_inquiries
from solo.engine.leads import lead_offers, things_to_do, wait_offers
from solo.engine.offers import AnyOffer, IllegalMove, Offer, every_way
from solo.engine.offscript import offscript_offers
from solo.engine.own import own_offers
from solo.engine.own_dice import DiceWanted, Hand
from solo.engine.passages import go
from solo.engine.previously import previously
from solo.engine.showing import show_offers
from solo.engine.state import Rig, State, copy_of
from solo.engine.talk import talk_offers
from solo.engine.turn import AnyTurn, Turn
from solo.script.parts import Place
from solo.text import span

MAX_WORDS, MAX_PASSAGE = 2000, 20_000

_THINKING = (show_offers, conclusion_offers, connect_offers)

Listing = Callable[[AnyTurn], Iterable[AnyOffer]]
_LISTED_BY: dict[type[a.Action], Listing] = {
    a.Conclude: conclusion_offers,
    a.Connect: connect_offers,
    a.Wait: wait_offers,
}
# Picks one of these offers and fills its slots, or gives None if there is none to pick.
Player = Callable[[AnyTurn, list[AnyOffer]], a.Action | None]


def blank_state(game: Game[Any]) -> State:
    return State(tally=to_builtins(game.rulebook.new_tally(game.hero.sheet)))


def start(game: Game[Any], rig: Rig = "", waits: bool = False) -> tuple[State, list[Event]]:
    """If it `waits`, the opening scene is left for a first move, even when there is no clock."""
    state = blank_state(game)
    state.luck.rig = rig
    turn: AnyTurn = Turn(game, state)
    turn.emit("title", f"Starring {game.hero.name}", game.episode.title)
    if game.past:
        previously(turn, game.past)
    if game.episode.deadline:
        turn.explain(
            "The clock",
            f"You have {span(game.episode.deadline)}, which may not be enough for every lead. "
            "Visits take time; most questions are free.",
        )
    elif not waits:
        _begin(turn, a.Begin())
        settle(turn)
        _review(turn, False)
    turn.close()
    return state, turn.events


def opens_with_a_roll(game: Game[Any]) -> bool:
    """Whether the hero has an open roll to make before the player's first choice."""
    return start(game)[0].luck.open_rolls > 0


def offers(turn: AnyTurn) -> list[AnyOffer]:
    """What the story allows now, in the order that a player should read it."""
    found: list[AnyOffer] = []
    for listing in _listings(turn):
        found += listing(turn)
    return found


def standing_offers(turn: AnyTurn) -> list[AnyOffer]:
    """What may be done besides, wherever the story is."""
    asides = () if turn.story.ending else (*offscript_offers(turn), *own_offers(turn))
    return [*asides, *backstage_offers(turn)]


def play(
    game: Game[Any], state: State, action: a.Action, hand: Hand | None = None
) -> tuple[State, list[Event]]:
    """Makes a move, and leaves `state` as it was. Raises DiceWanted if the `hand` runs out."""
    turn: AnyTurn = Turn(game, copy_of(state))
    turn.chance.hand = hand
    try:
        return make(turn, action)
    except DiceWanted as wanted:
        wanted.events = turn.events
        raise


def make(turn: AnyTurn, action: a.Action) -> tuple[State, list[Event]]:
    """Makes a move in the turn's own state."""
    return _carry_out(turn, offer_of(turn, action), action)


def play_by(game: Game[Any], state: State, player: Player) -> tuple[State, list[Event]] | None:
    """`play`, for a player who picks at once, so that the offers are worked out only once."""
    turn: AnyTurn = Turn(game, copy_of(state))
    listed = offers(turn)
    if not (action := player(turn, listed)):
        return None
    return _carry_out(turn, _among(turn, listed, action), action)


def _carry_out(turn: AnyTurn, offer: AnyOffer, action: a.Action) -> tuple[State, list[Event]]:
    label = offer.label
    if isinstance(action, a.Worded):
        most = MAX_PASSAGE if action.PASSAGE else MAX_WORDS
        if len(action.words) > most or (action.NEEDS_WORDS and not action.words.strip()):
            raise IllegalMove(f"That takes some words, up to {most:,} characters.")
        label = f"{label} {action.words}"
    if action.SLOTS:
        told = " + ".join(_picked(offer, action)[: action.TOLD])
        label = f"{label}: {told}" if told else label
    if not action.SILENT:
        turn.emit("move", label)
    inquiring = turn.episode.case.inquiries
    was = _whereabouts(turn) if inquiring else ""
    if inquiring and isinstance(action, a.Go):
        announce(turn)
    offer.act(turn, action)
    if turn.story.started:
        settle(turn)
    if inquiring:
        moved = was != _whereabouts(turn) and not isinstance(action, a.Go)
        _review(turn, moved or isinstance(action, a.Wait | a.Conclude))
    turn.close()
    return turn.state, turn.events


def _whereabouts(turn: AnyTurn) -> str:
    return turn.story.place if turn.has_map else turn.story.at


def _review(turn: AnyTurn, pause: bool) -> None:
    """A question is called ready only at a pause, so as not to point at the clue just found."""
    if turn.story.ending or turn.state.trial.verdict or turn.contest:
        return
    raise_inquiries(turn)
    untold = {*turn.state.case.raised}.difference(turn.state.case.announced)
    if untold and turn.roaming and (pause or _idle(turn)):
        announce(turn)


def _idle(turn: AnyTurn) -> bool:
    scene = turn.scene
    if turn.time_is_up or not isinstance(scene, Place):
        return turn.time_is_up or not has_choices(turn)
    return not things_to_do(turn, scene) and all(o.minor or o.unlisted for o in lead_offers(turn))


def offer_of(turn: AnyTurn, action: a.Action) -> AnyOffer:
    listings = _listings(turn)
    # These two lists can be long, and only one of their offers needs working out.
    found: Iterable[AnyOffer]
    if isinstance(action, (a.Choose, a.Enter)):
        found = choice_offers(turn, action) if choice_offers in listings else ()
    elif isinstance(action, a.Go):
        found = lead_offers(turn, action) if lead_offers in listings else ()
    elif isinstance(action, (a.Aside, a.Backstage)):
        found = standing_offers(turn)
    elif sole := _LISTED_BY.get(type(action)):
        found = sole(turn) if sole in listings else ()
    else:
        others = (each for each in listings if each not in (choice_offers, lead_offers))
        found = (offer for listing in others for offer in listing(turn))
    return _among(turn, list(found), action)


def _among(turn: AnyTurn, listed: list[AnyOffer], action: a.Action) -> AnyOffer:
    blank = action.blank()
    for offer in listed:
        if offer.action == blank:
            return offer
    if isinstance(action, a.Choose):
        plain = a.Choose(action.choice, action.who)
        for offer in every_way(offer for offer in listed if offer.action == plain):
            if offer.action == action:
                return offer
    over = turn.story.ending
    raise IllegalMove("The episode is over." if over else f'"{id_of(action)}" is not on offer.')


def _listings(turn: AnyTurn) -> tuple[Listing, ...]:
    story = turn.story
    if story.ending:
        return (reveal_offers,)
    if not story.started:
        return (_clock_offers,)
    if story.calling:
        return (calling_offers,)
    if story.failed:
        return (retry_offers,)
    if contest := turn.contest:
        return (contest.offers, choice_offers) if contest.takes_choices() else (contest.offers,)
    here: tuple[Listing, ...]
    here = (choice_offers, search_offers) if turn.scene.has_notices else (choice_offers,)
    if turn.state.trial.verdict:
        return here
    thinking = _THINKING if turn.state.case.notebook else ()
    here = (*here, talk_offers) if turn.episode.cast else here
    if not turn.roaming:
        return *here, *thinking
    episode = turn.episode
    if turn.time_is_up:
        return conclusion_offers, accusation_offers
    leads = (lead_offers,) if episode.places or turn.state.margin.own else ()
    ends = (accusation_offers,) if episode.case.questions else ()
    return *here, *leads, *thinking, turn.rulebook.errands, wait_offers, *ends


def _picked(offer: AnyOffer, action: a.Action) -> list[str]:
    """The label of each pick. Raises IllegalMove unless they fill the offer's slots exactly."""
    whole, picked = offer.fill(offer.action, action.picks)
    if slot := offer.slot(whole):
        raise IllegalMove(slot.prompt)
    if any(getattr(whole, field) != getattr(action, field) for field in action.SLOTS):
        raise IllegalMove(f'"{id_of(action)}" cannot be played with those picks.')
    return [candidate.label for candidate in picked]


def _clock_offers(turn: AnyTurn) -> Iterator[Offer[a.Begin]]:
    if not turn.episode.deadline:
        yield Offer(a.Begin(), "Begin", _begin)
        return
    yield Offer(a.Begin(), "Play against the clock", _begin)
    yield Offer(a.Begin(True), "Play with a relaxed clock", _begin, note="all takes half as long")


def _begin(turn: AnyTurn, action: a.Begin) -> None:
    turn.story.started, turn.state.clock.relaxed = True, action.relaxed
    go(turn, turn.episode.start)
