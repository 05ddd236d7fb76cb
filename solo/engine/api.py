"""All of the engine that a rulebook may use. docs/developing.md lists what it may ask of a Turn."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec.structs import replace

from solo.engine.actions import Action, Errand, Show, Tactic
from solo.engine.events import Throw
from solo.engine.evidence import NEAR_MISSES, Effect
from solo.engine.favors import Service, favor_offers
from solo.engine.flow import begin
from solo.engine.heroes import Form, Hero, Pick, Record, Row
from solo.engine.late_clues import bring_forward, hurrying, miss
from solo.engine.offers import AnyOffer, Candidate, Offer, Slot
from solo.engine.own_dice import QUIET, HeroRoll
from solo.engine.passages import (
    call_scene,
    finish,
    hear_of,
    leave_contest,
    pass_time,
    run,
    standing_in,
    sway_next_roll,
    unlawfully,
)
from solo.engine.picture import Gauge, Picture, SheetPart, Track
from solo.engine.rulebook import PLAIN, Contest, Contests, Course, Fallbacks, Rulebook, Way
from solo.engine.showing import confront, rattle, what_to_show
from solo.engine.state import Exit
from solo.engine.talk import press_offers
from solo.engine.turn import AnyTurn, Turn
from solo.script.fields import spoken

__all__ = [
    "MOST_LISTED",
    "PLAIN",
    "QUIET",
    "AnyOffer",
    "AnyTurn",
    "Candidate",
    "Contest",
    "Contests",
    "Course",
    "Effect",
    "Exit",
    "Fallbacks",
    "Form",
    "Gauge",
    "Hero",
    "HeroRoll",
    "Pick",
    "Picture",
    "Record",
    "Row",
    "Rulebook",
    "Service",
    "SheetPart",
    "Tactic",
    "Throw",
    "Track",
    "Turn",
    "Way",
    "begin",
    "bring_forward",
    "call_scene",
    "conclude",
    "errand",
    "evidence_on_the_table",
    "favor_offers",
    "finish",
    "folded",
    "gamble_by",
    "giving_up",
    "hear_of",
    "hurrying",
    "leave_contest",
    "miss",
    "pass_time",
    "rattle",
    "run",
    "shifted",
    "shortlist",
    "standing_in",
    "stock_ending",
    "sway_next_roll",
    "tactic",
    "unlawfully",
]  # fmt: skip

MOST_LISTED = 4


def tactic(
    turn: AnyTurn,
    action: str | Tactic,
    label: str,
    act: Callable[[], object],
    minutes: int = 0,
    odds: float | None = None,
    trait: str = "",
    note: str = "",
    risk: str = "",
    *,
    trouble: bool = False,
    spends: bool = False,
    paid_later: bool = False,
) -> AnyOffer:
    """A move in a contest. Its minutes are spent before `act`, unless they are `paid_later`."""
    action = Tactic(action) if isinstance(action, str) else action
    then, cost = partial(_after, 0 if paid_later else minutes, act), turn.cost(minutes)
    return Offer(action, label, then, odds, trait, cost, (), note, risk, trouble, spends)


def gamble_by(
    turn: AnyTurn,
    action: str | Tactic,
    label: str,
    way: Way,
    then: Callable[[bool], object],
    minutes: int = 0,
    note: str = "",
) -> AnyOffer:
    """A tactic that is one check of the hero's."""
    note, total = ", ".join(filter(None, (note, way.note))), minutes + way.minutes
    offer = tactic(turn, action, label, lambda: then(way.roll()), total, way.odds, way.trait, note)
    return replace(offer, risk=way.risk, trouble=way.trouble, spends=way.spends)


def evidence_on_the_table(
    turn: AnyTurn, who: str, then: Callable[[str, Effect], object], note: str, risk: str
) -> Iterator[AnyOffer]:
    """Showing an entry in a contest. `then` hears of it unless it was near or old news."""
    contest = turn.contest

    def show(turn: AnyTurn, action: Show) -> None:
        effect = confront(turn, action)
        if effect not in (*NEAR_MISSES, Effect.OLD_NEWS) and contest and turn.still_in(contest):
            then(action.entry, effect)

    if turn.notebook:
        ask = partial(what_to_show, turn, turn.short(who))
        yield Offer(Show(who), "Put evidence on the table", show, note=note, risk=risk, ask=ask)
        yield from press_offers(turn, who, minor=True)


def errand(
    turn: AnyTurn,
    name: str,
    label: str,
    act: Callable[..., object],
    minutes: int = 0,
    odds: float | None = None,
    trait: str = "",
    note: str = "",
    *,
    target: str = "",
    question: tuple[str, list[Candidate]] | None = None,
) -> AnyOffer:
    """Something to do between scenes. With a `question`, `act` is given the player's answer."""

    def ask(action: Errand) -> Slot | None:
        return Slot("pick", *question) if question and not action.pick else None

    def run_it(turn: AnyTurn, action: Errand) -> None:
        _after(minutes, partial(act, *action.picks), turn, action)

    cost = turn.cost(minutes)
    return Offer(Errand(name, target), label, run_it, odds, trait, cost, (), note, ask=ask)


def folded(offer: AnyOffer, topic: str = "") -> AnyOffer:
    """The same offer, as one that need not be in view."""
    return replace(offer, minor=True, topic=topic)


def giving_up(offer: AnyOffer) -> AnyOffer:
    """The same offer, as one that abandons the contest."""
    return replace(offer, quits=True)


def shortlist(offers: Iterable[AnyOffer]) -> Iterator[AnyOffer]:
    """The first few plain tactics. The rest are folded or, if they cannot work, dropped."""
    listed = 0
    for offer in offers:
        if listed and offer.odds == 0:
            continue
        if listed < MOST_LISTED and not (isinstance(offer.action, Tactic) and offer.action.way):
            listed += 1
            yield offer
        else:
            yield folded(offer)


def conclude(turn: AnyTurn, outcome: str, foe: str = "") -> None:
    """Ends the scene with what its author wrote for an outcome, or else with a stock line."""
    stock_ending(turn, outcome, foe)
    finish(turn, *standing_in(turn, outcome))


def stock_ending(turn: AnyTurn, outcome: str, foe: str = "") -> bool:
    """Tells a stock line if the author wrote nothing for an outcome, and says whether it did."""
    scene = turn.scene
    if scene.passages().keys() & standing_in(turn, outcome):
        return False
    turn.tell(f"{scene.kind} ends {spoken(outcome)}", foe=turn.short(foe or scene.foes[0]))
    return True


def shifted(level: int, change: int, most: int) -> int:
    """A place on a track that runs from 0 to `most`."""
    return max(0, min(most, level + change))


def _after(minutes: int, act: Callable[[], object], turn: AnyTurn, _: Action) -> None:
    turn.spend(minutes)
    act()
