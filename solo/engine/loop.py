"""The one loop that every front end and bot plays."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from solo.engine.accusation import ENDS, accusation_offers
from solo.engine.choices import choice_offers, retry_offers, search_offer
from solo.engine.city import ELSEWHERE, TRAVEL, lead_offers, wait_offer
from solo.engine.clock import span
from solo.engine.epilogue import reveal
from solo.engine.events import Event
from solo.engine.flow import settle
from solo.engine.game import Game
from solo.engine.offers import Menu, Move, Offer, Option, Picks
from solo.engine.offscript import ASIDES, offscript_offers
from solo.engine.passages import go
from solo.engine.reasoning import reasoning_offers
from solo.engine.state import Picking, State, copy_of
from solo.engine.turn import AnyTurn, Turn
from solo.problems import SoloError
from solo.text import single_line, slug

MAX_WORDS = 2000
PICK, FOLD = "pick:", "more:"
BACK = Option("back", "Never mind", group="back")
REVEAL = Option("reveal", "Show the answer")

# These speak for themselves in the story, or leave no trace in it.
_UNANNOUNCED = ("ask", "note", "hint", "mark", "roll")


class IllegalMove(SoloError):
    pass


def start(game: Game[Any], rig: Any = "") -> tuple[State, list[Event]]:
    state = State(rig=rig, tally=to_builtins(game.rulebook.new_tally(game.hero.sheet)))
    turn: AnyTurn = Turn(game, state)
    turn.emit("title", f"Starring {game.hero.name}", game.episode.title)
    if game.episode.deadline:
        turn.explain(
            "The clock",
            f"You have {span(game.episode.deadline)}, which may not be enough for every lead. "
            "Visits take time; most questions are free.",
        )
    else:
        _roll_titles(turn, relaxed=False)
        settle(turn)
    turn.close()
    return state, turn.events


def options(game: Game[Any], state: State) -> list[Option]:
    return menu_of(Turn(game, state)).options


def play(game: Game[Any], state: State, move: Move) -> tuple[State, list[Event]]:
    """Makes a move. Any offer may be played by its id, even one that is folded away."""
    turn: AnyTurn = Turn(game, copy_of(state))
    picking = turn.state.picking
    if state.ending and not (state.ending.sealed and move.option == REVEAL.id):
        raise IllegalMove("The episode is over.")
    if state.ending:
        turn.emit("move", REVEAL.label)
        reveal(turn, state.ending)
    elif picking and move.option == BACK.id:
        turn.state.picking = (
            replace(picking, picks=picking.picks[:-1]) if picking.picks else picking.under
        )
    elif picking and move.option.startswith(PICK):
        picks = (*picking.picks, move.option.removeprefix(PICK))
        _make(turn, _find(turn, picking.offer), picking.words, picks, len(picking.picks))
    elif move.option.startswith(FOLD):
        if not any(o.fold and FOLD + slug(o.fold) == move.option for o in offers(turn, False)):
            raise IllegalMove(f'"{move.option}" is not on offer.')
        turn.state.picking = Picking(move.option)
    else:
        _make(turn, _find(turn, move.option), single_line(move.text), move.picks)
    if turn.state.started:
        settle(turn)
    turn.close()
    return turn.state, turn.events


def menu_of(turn: AnyTurn) -> Menu:
    """The question in front of the player, and the options that they see."""
    picking = turn.state.picking
    if turn.state.ending:
        return Menu("", [])
    if not picking:
        return Menu("", _distinct(_listed(offers(turn, folded=False))))
    if picking.offer.startswith(FOLD):
        inside = [o for o in offers(turn) if o.fold and FOLD + slug(o.fold) == picking.offer]
        shown = [offer.option for offer in inside if not offer.typed]
        return Menu(inside[0].fold, _distinct([*shown, BACK]))
    asks = _find(turn, picking.offer).menu
    menu = asks(tuple(picking.picks)) if asks else None
    assert menu
    shown = [replace(option, id=PICK + option.id) for option in menu.options]
    back = replace(BACK, label="Back a step") if picking.picks else BACK
    return Menu(menu.prompt, _distinct([*shown, back]))


def offers(turn: AnyTurn, folded: bool = True, wanted: str = "") -> Iterator[Offer]:
    """All that the story allows now.

    To save time, with `folded` off a fold may show only its first offer, and with a `wanted` id
    any other offer may be left out.
    """
    state = turn.state
    if not state.started:
        yield from _clock_offers(turn)
    elif state.retry:
        yield from retry_offers(turn, state.retry)
    elif turn.contest:
        yield from turn.contest.offers(turn)
        yield from choice_offers(turn, folded) if turn.contest.takes_choices() else ()
    elif not turn.roaming:
        yield from choice_offers(turn, folded)
        yield from search_offer(turn)
        yield from () if state.verdict else reasoning_offers(turn)
    elif turn.minutes_left == 0 or wanted in ENDS:
        yield from accusation_offers(turn)
    else:
        verb, _, place = wanted.partition(":")
        here = list(choice_offers(turn, folded)) if verb in ("", "do") else []
        yield from here
        yield from search_offer(turn) if verb in ("", "search") else ()
        for lead in lead_offers(turn, bool(here), place) if verb in ("", *TRAVEL) else ():
            yield lead
            if lead.fold == ELSEWHERE and not folded:
                break
        yield from reasoning_offers(turn)
        yield from turn.rulebook.errands(turn)
        yield wait_offer(turn)
        yield from accusation_offers(turn)


def _find(turn: AnyTurn, name: str) -> Offer:
    for offer in chain(offers(turn, "~" in name, name), offscript_offers(turn)):
        if offer.option.id == name:
            return offer
    raise IllegalMove(f'"{name}" is not on offer.')


def _make(turn: AnyTurn, offer: Offer, words: str, picks: Picks, checked: int = 0) -> None:
    name, label = offer.option.id, offer.option.label
    if offer.words and not 0 < len(words) <= MAX_WORDS:
        raise IllegalMove(f"That takes some words, up to {MAX_WORDS:,} characters.")
    for count in range(checked, len(picks)):
        _label_of(offer, picks[:count], picks[count])
    # Going off the script leaves a half-made move where it was.
    open_now = turn.state.picking
    under = open_now.under if open_now and open_now.offer in ASIDES else open_now
    turn.state.picking = under if name in ASIDES else None
    if offer.menu and offer.menu(picks):
        turn.state.picking = Picking(name, list(picks), words, turn.state.picking)
        return
    if name not in _UNANNOUNCED:
        told = picks[:1] if name == "accuse" else picks
        shown = [_label_of(offer, picks[:count], pick) for count, pick in enumerate(told)]
        head = f"{label} {words}" if offer.words else label
        turn.emit("move", f"{head}: {' + '.join(shown)}" if shown else head)
    offer.act(*[words] * offer.words, *picks)


def _label_of(offer: Offer, before: Picks, pick: str) -> str:
    menu = offer.menu(before) if offer.menu else None
    for option in menu.options if menu else ():
        if option.id == pick:
            return option.label
    raise IllegalMove(f'"{pick}" is not on offer.')


def _listed(offered: Iterable[Offer]) -> list[Option]:
    listed: list[Option] = []
    folds: dict[str, Option] = {}
    for offer in offered:
        if offer.typed:
            continue
        if not offer.fold:
            listed.append(offer.option)
        elif offer.fold not in folds:
            folds[offer.fold] = Option(FOLD + slug(offer.fold), f"{offer.fold}…", group="more")
    last = [option for option in listed if option.group in ("case", "back")]
    return [o for o in listed if o.group not in ("case", "back")] + list(folds.values()) + last


def _distinct(shown: list[Option]) -> list[Option]:
    """Two people may be asked the same thing, but no two options may read alike."""
    labels = [option.label for option in shown]
    if len(set(labels)) == len(labels):
        return shown
    for index, option in enumerate(shown):
        if labels.count(option.label) > 1:
            whom = f"{option.label} ({', '.join(option.about)})"
            taken = not option.about or any(other.label == whom for other in shown)
            shown[index] = replace(option, label=f"{option.label} ({index + 1})" if taken else whom)
    return shown


def _clock_offers(turn: AnyTurn) -> Iterator[Offer]:
    tight = Option("clock", "Play against the clock", group="here")
    easy = Option(
        "relaxed", "Play with a relaxed clock", note="all takes half as long", group="here"
    )
    yield Offer(tight, partial(_roll_titles, turn, relaxed=False))
    yield Offer(easy, partial(_roll_titles, turn, relaxed=True))


def _roll_titles(turn: AnyTurn, relaxed: bool) -> None:
    turn.state.started, turn.state.relaxed = True, relaxed
    go(turn, turn.episode.start)
