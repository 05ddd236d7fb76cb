"""The menus over one moment of a game. Opening or closing one is no move."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from solo.engine import accusation, conclusions, loop
from solo.engine.actions import Accuse, Action, Aside, CallScene, Choose, Conclude, Decline, Enter
from solo.engine.game import Game
from solo.engine.ids import CONFIRMATIONS, Move, id_of, id_of_fold, id_of_pick, read, written
from solo.engine.offers import AnyOffer, Candidate, Filling, IllegalMove, Slot, every_way
from solo.engine.state import State
from solo.engine.turn import AnyTurn
from solo.present.folds import fold_of, group_of
from solo.present.headings import under_headings
from solo.present.options import Back, Confirm, Fold, Menu, Option

# The open menus, outermost first: a fold, or an action as far as it has been filled in.
Trail = tuple[Fold | Action, ...]

MOST_WAYS = 5
BACK = Option(Back(), id_of(Decline()), "Never mind", group="back")


class Menus:
    def __init__(self, game: Game[Any], state: State) -> None:
        self.turn = AnyTurn(game, state)

    def at(self, trail: Trail) -> Menu:
        if not trail and self.turn.story.calling:
            menu = self.at((CallScene(),))
            return Menu(menu.prompt, [*menu.options[:-1], replace(BACK, step=Decline())], [])
        filling, typing = None, None
        if not trail:
            prompt, options = "", self._top()
        elif isinstance(last := trail[-1], Fold):
            prompt, options = last.title, [*self._inside(last), BACK]
        elif isinstance(last, Enter):
            label = loop.offer_of(self.turn, last).label
            prompt, options, typing = f"{label}: type your answer.", [BACK], last
        else:
            prompt, picks, filling = self._question(last)
            options = [*picks, replace(BACK, label="Back a step") if last.picks else BACK]
        shown = {option.id for option in options}
        folded = [option for option, _ in self._filed if option.id not in shown]
        accusing = next((step for step in trail[-1:] if isinstance(step, Accuse)), None)
        echo = accusation.last_offered(self.turn, accusing) if accusing else ""
        return Menu(prompt, _distinct(options), folded, filling, typing, echo=echo)

    def is_ready(self, action: Action) -> bool:
        """Whether there is nothing to ask before it is played."""
        if type(action) in CONFIRMATIONS or (isinstance(action, Enter) and not action.words):
            return False
        return not action.SLOTS or loop.offer_of(self.turn, action).slot(action) is None

    def opened(self, trail: Trail, step: Fold | Action) -> Trail:
        """The trail with this step's menu open, and a way back through each of its picks."""
        if isinstance(step, Fold):
            return (Fold(step.within), step) if step.within else (step,)
        offer = loop.offer_of(self.turn, step)
        start = replace(step, **{slot: getattr(offer.action, slot) for slot in step.SLOTS})
        stages = [offer.fill(start, step.picks[:count])[0] for count in range(len(step.picks) + 1)]
        # A scene is called from the top menu, so that stage is open already.
        first = 1 if isinstance(step, CallScene) else 0
        return (*after(trail, step), *stages[first:])

    def restored(self, moves: Iterable[Move]) -> Trail:
        """The menus that a player left open, as far as they still fit."""
        trail, offers = Trail(), [*loop.offers(self.turn), *loop.standing_offers(self.turn)]
        folds = {id_of_fold(fold): Fold(fold) for _, fold in self._filed if fold}
        with suppress(IllegalMove):
            for move in moves:
                step = folds.get(move.option) or read(move, offers)
                if isinstance(step, Fold) or not self.is_ready(step):
                    trail = self.opened(trail, step)
        return trail

    @cached_property
    def _offers(self) -> list[AnyOffer]:
        return [offer for offer in every_way(loop.offers(self.turn)) if not offer.unlisted]

    @cached_property
    def _filed(self) -> list[tuple[Option, str]]:
        offers = self._offers
        return [(self._option(offer), fold_of(self.turn, offer, offers)) for offer in offers]

    def _option(self, offer: AnyOffer) -> Option:
        about, group = tuple(map(self.turn.name, offer.about)), group_of(self.turn, offer)
        terms = offer.odds, offer.trait, offer.minutes, about, offer.risk, offer.note
        return Option(offer.action, id_of(offer.action), offer.label, *terms, group)

    def _inside(self, fold: Fold) -> list[Option]:
        """Where there are many other ways, the player first says what they want to try."""
        inside = [option for option, title in self._filed if title == (fold.within or fold.title)]
        labels = {offer.action: offer.label for offer in self._offers}

        def tries(option: Option) -> str:
            step = option.step
            return labels[replace(step, way="")] if isinstance(step, Choose) and step.way else ""

        if fold.within:
            return [option for option in inside if tries(option) == fold.title]
        tried = dict.fromkeys(filter(None, map(tries, inside)))
        if len(inside) <= MOST_WAYS or len(tried) < 2:
            return inside
        folds = [Option(Fold(t, fold.title), id_of_fold(t), f"{t}…", group="more") for t in tried]
        return [*(option for option in inside if not tries(option)), *folds]

    def _top(self) -> list[Option]:
        listed = [option for option, fold in self._filed if not fold]
        titles = dict.fromkeys(fold for _, fold in self._filed if fold)
        folds = [Option(Fold(each), id_of_fold(each), f"{each}…", group="more") for each in titles]
        return sorted(listed + folds, key=lambda option: option.group in ("case", "back"))

    def _question(self, action: Action) -> tuple[str, list[Option], Filling | None]:
        if slot := loop.offer_of(self.turn, action).slot(action):
            listed = [each for each in slot.candidates if not each.unlisted]
            entries = [_pick(action, slot, each) for each in listed if each.entry]
            others = [_pick(action, slot, each) for each in listed if not each.entry]
            picks = [*under_headings(self.turn, entries, slot.who), *others]
            return slot.prompt, picks, slot.filling
        prompt, label, filling = "This ends the episode, with the case unsolved.", "Walk away", None
        if isinstance(action, Accuse):
            prompt, label = accusation.summing_up(self.turn, action), "Rest your case"
        elif isinstance(action, Conclude):
            filling = conclusions.filled(self.turn, action)
            prompt, label = str(filling), "That is my answer"
        yes = Option(Confirm(action), id_of_pick(CONFIRMATIONS[type(action)]), label)
        return prompt, [yes], filling


def _pick(action: Action, slot: Slot, each: Candidate) -> Option:
    step, terms = action.filled(slot.field, each.id), (each.label, each.odds, each.trait)
    return Option(step, id_of_pick(each.id), *terms, risk=each.risk, note=each.note, pick=each.id)


def after(trail: Trail, action: Action) -> Trail:
    """What stays open after an action. An aside leaves a half-made move where it was."""
    kept = trail if isinstance(action, Aside) else ()
    return tuple(step for step in kept if not isinstance(step, Aside))


def bookmark(trail: Trail) -> tuple[Move, ...]:
    """The trail in writing, for `Menus.restored`."""
    return tuple(Move(id_of_fold(s.title)) if isinstance(s, Fold) else written(s) for s in trail)


def _distinct(shown: list[Option]) -> list[Option]:
    """Two people may be asked the same thing, but no two options may read alike."""
    labels = Counter(option.label for option in shown)
    for index, option in enumerate(shown):
        if labels[option.label] > 1:
            whom = f"{option.label} ({', '.join(option.about)})"
            taken = not option.about or any(other.label == whom for other in shown)
            shown[index] = replace(option, label=f"{option.label} ({index + 1})" if taken else whom)
    return shown
