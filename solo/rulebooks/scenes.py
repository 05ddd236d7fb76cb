"""What scenes do alike under any rulebook: offer a few things, charge for them, and close."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from solo.engine.offers import OTHER_WAYS, Offer, Option
from solo.engine.passages import finish
from solo.engine.turn import AnyTurn
from solo.script.fields import Field, spoken

OUTCOME = Field("outcome")
MOST_LISTED = 4


def action(
    turn: AnyTurn,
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


def written(turn: AnyTurn, outcome: str) -> bool:
    return bool(turn.scene.fields.get(outcome))


def conclude(turn: AnyTurn, foe: str, *outcomes: str) -> None:
    """Ends the scene with the first of these that its author wrote, or else with a stock line."""
    stock_ending(turn, foe, outcomes)
    finish(turn, *outcomes)


def stock_ending(turn: AnyTurn, foe: str, outcomes: tuple[str, ...]) -> bool:
    """Tells a stock line if the author wrote none of these outcomes, and says whether it did."""
    if any(written(turn, outcome) for outcome in outcomes):
        return False
    turn.say(turn.flavor(f"{turn.scene.kind} ends {spoken(outcomes[0])}", foe=turn.short(foe)))
    return True


def either(turn: AnyTurn, table: str, success: bool, /, **slots: str) -> None:
    """Tells one half of a row whose last two columns are for success and failure."""
    turn.say(turn.row(table, **slots)[-2 if success else -1])


def rattle(turn: AnyTurn, liar: str) -> None:
    """Counts a broken lie, or the like, against someone, in a tally that keeps `rattled`."""
    turn.tally.rattled[liar] = turn.tally.rattled.get(liar, 0) + 1


def shifted(level: int, change: int, most: int) -> int:
    """A place on a track that runs from 0 to `most`."""
    return max(0, min(most, level + change))


def _after(turn: AnyTurn, minutes: int, act: Callable[[], object]) -> None:
    if minutes:
        turn.spend(minutes)
    act()
