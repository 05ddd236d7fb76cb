"""What every scene kind does alike: offer a few things, charge for them, and close."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from solo.engine.offers import OTHER_WAYS, Offer, Option
from solo.engine.passages import MAX_BONUS, finish
from solo.engine.rulebook import Way
from solo.rulebooks.mean_streets.checks import combination
from solo.rulebooks.mean_streets.company import banter
from solo.rulebooks.mean_streets.rolls import Aim, roll
from solo.rulebooks.mean_streets.tally import StreetTurn
from solo.script.fields import Field, spoken

OUTCOME = Field("outcome")
TRICKS = Field("yesno", True)
MOST_LISTED = 4


def action(
    turn: StreetTurn,
    name: str,
    label: str,
    act: Callable[[], object],
    minutes: int = 0,
    odds: float | None = None,
    trait: str = "",
    note: str = "",
    risk: str = "",
) -> Offer:
    option = Option(name, label, odds, trait, turn.cost(minutes), (), risk, note, "here")
    return Offer(option, partial(_after, turn, minutes, act))


def gamble(
    turn: StreetTurn,
    name: str,
    label: str,
    target: Aim,
    then: Callable[[bool], object],
    minutes: int = 0,
    note: str = "",
    risk: str = "",
) -> Offer:
    """An option that is one roll of the hero's."""
    odds, trait = target.odds, target.label
    return action(
        turn, name, label, lambda: then(roll(turn, target)), minutes, odds, trait, note, risk
    )


def by_way(
    turn: StreetTurn, name: str, label: str, way: Way, then: Callable[[bool], object], minutes: int
) -> Offer:
    act, total = (lambda: then(way.roll())), minutes + way.minutes
    return action(turn, name, label, act, total, way.odds, way.trait, way.note, way.risk)


def combined(
    turn: StreetTurn, plain: Offer, target: Aim, then: Callable[[bool], object], minutes: int
) -> Iterator[Offer]:
    """The same gamble with a second trait added, if the hero can still do that."""
    if way := combination(turn, target):
        name, label = f"{plain.option.id}~{way.id}", f"{plain.option.label}: {way.label}"
        yield by_way(turn, name, label, way, then, minutes)


def shortlist(offers: Iterable[Offer]) -> Iterator[Offer]:
    """Lists the first few. The rest are folded or, if they cannot work, dropped."""
    listed = 0
    for offer in offers:
        if listed and offer.option.odds == 0:
            continue
        if listed < MOST_LISTED and "~" not in offer.option.id:
            listed += 1
            yield offer
        else:
            yield Offer(offer.option, offer.act, offer.menu, OTHER_WAYS)


def written(turn: StreetTurn, outcome: str) -> bool:
    return bool(turn.scene.fields.get(outcome))


def allowed(turn: StreetTurn, outcome: str) -> bool:
    """An author who wrote some outcomes but not this one has left the story no way on from it."""
    if written(turn, outcome):
        return True
    fields = turn.rulebook.contests[turn.scene.kind].FIELDS
    return not any(field is OUTCOME and written(turn, key) for key, field in fields.items())


def conclude(turn: StreetTurn, foe: str, good: bool, *outcomes: str) -> None:
    """Ends the scene with the first of these that its author wrote, or else with a stock line."""
    if not any(written(turn, outcome) for outcome in outcomes):
        table = f"{turn.scene.kind} ends {spoken(outcomes[0])}"
        turn.say(turn.flavour(table, foe=turn.short(foe)))
        banter(turn, "partner after a win" if good else "partner after a loss")
    finish(turn, *outcomes)


def ease_next_roll(turn: StreetTurn) -> None:
    turn.state.bonus = min(MAX_BONUS, turn.state.bonus + 1)
    turn.emit("change", "Your next roll is easier.")


def lose_time(turn: StreetTurn, minutes: int) -> None:
    if cost := turn.cost(minutes):
        turn.emit("change", f"That costs you {cost} min.")
    turn.spend(minutes)


def either(turn: StreetTurn, table: str, success: bool, /, **slots: str) -> None:
    """Tells one half of a row whose last two columns are for success and failure."""
    turn.say(turn.row(table, **slots)[-2 if success else -1])


def _after(turn: StreetTurn, minutes: int, act: Callable[[], object]) -> None:
    if minutes:
        turn.spend(minutes)
    act()
