"""The ways to make an author's roll, and First Aid between scenes."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from solo.engine.api import PLAIN, AnyOffer, HeroRoll, Way, errand
from solo.rulebooks.spy.rolls import Aim, aim, roll
from solo.rulebooks.spy.tables import GOOD, PLAIN_EASE, STUN, WEAKNESSES
from solo.rulebooks.spy.tally import MOST_POINTS, SpyTurn, change_points, mend, wound_text
from solo.script.fields import spoken
from solo.script.steps import Check

GLANCE_EASE, SEARCH_EASE = 3, 6
INDULGENCE = 2
CARE, CARE_MINUTES = 2, 10
FIRST_AID_MINUTES = 10


def ways(turn: SpyTurn, check: Check) -> Iterator[Way]:
    target = aim(turn, check.trait, PLAIN_EASE + check.modifier, luck=not check.secret)
    if check.reversed:
        yield _reversed(turn, check, target)
        return
    yield _way(turn, PLAIN, "", target, check.secret)
    if check.secret:
        return
    careful = replace(target, ease=target.ease + CARE)
    if turn.has_clock and not turn.contest and careful.odds > target.odds:
        yield replace(_way(turn, "care", "take your time", careful), minutes=CARE_MINUTES)
    if turn.tally.points < MOST_POINTS:
        for weakness in turn.sheet.weaknesses:
            if check.trait in WEAKNESSES[weakness] and weakness not in turn.tally.indulged:
                worse = replace(target, ease=target.ease - INDULGENCE)
                label, act = f"indulge your {_called(weakness)}", partial(_indulge, turn, weakness)
                note = "once: earns a Hero Point"
                yield Way(
                    weakness,
                    label,
                    worse.label,
                    worse.odds,
                    partial(act, worse),
                    note=note,
                    spends=True,
                )


def second_chances(turn: SpyTurn, check: Check, failed: str) -> Iterator[Way]:
    # A point that was earned by making a roll worse cannot buy the same roll back.
    if turn.tally.points and failed not in WEAKNESSES:
        note = f"spends a Hero Point, of {turn.tally.points} left"
        yield Way("point", "Pull it off anyway", "success", 1, partial(_buy, turn), note=note)


def notice(turn: SpyTurn, searching: bool) -> Way:
    target = aim(turn, "sixth-sense", SEARCH_EASE if searching else GLANCE_EASE, luck=searching)
    return _way(turn, PLAIN, "", target, not searching)


def first_aid(turn: SpyTurn) -> Iterator[AnyOffer]:
    if turn.tally.wound > STUN and not turn.tally.treated:
        target = aim(turn, "first-aid", PLAIN_EASE)
        act, label = partial(_treat, turn, target), "Patch yourself up"
        yield errand(turn, "first-aid", label, act, FIRST_AID_MINUTES, target.odds, target.label)


def _way(turn: SpyTurn, name: str, label: str, target: Aim, secret: bool = False) -> Way:
    return Way(name, label, target.label, target.odds, lambda: bool(roll(turn, target, secret)))


def _reversed(turn: SpyTurn, check: Check, target: Aim) -> Way:
    """The trait is in the hero's way, so they must roll over its chance."""
    target = replace(
        target, ease=PLAIN_EASE - check.modifier - (0 if check.secret else turn.chance.bonus)
    )
    label, odds, need = f"{target.label}, reversed", 1 - target.odds, min(99, target.chance) + 1

    def throw() -> bool:
        wanted = HeroRoll(target.who, label, (100,), f"{need} or more", odds)
        (face,) = turn.chance.attempt(
            lambda: turn.chance.for_hero(wanted, check.secret), lambda faces: faces[0] >= need
        )
        turn.rolled(wanted.thrown((face,), face >= need), check.secret)
        if not check.secret:
            turn.chance.use_bonus()
        return face >= need

    return Way(PLAIN, "", label, odds, throw)


def _called(weakness: str) -> str:
    return (
        f"taste for {spoken(weakness)}"
        if weakness in ("drink", "high-stakes")
        else spoken(weakness)
    )


def _indulge(turn: SpyTurn, weakness: str, target: Aim) -> bool:
    turn.tally.indulged.append(weakness)
    turn.tell(f"indulging {weakness}")
    change_points(turn, 1, " for playing your weakness")
    return bool(roll(turn, target))


def _buy(turn: SpyTurn) -> bool:
    turn.tell("hero points")
    change_points(turn, -1)
    return True


def _treat(turn: SpyTurn, target: Aim) -> None:
    result = roll(turn, target)
    turn.tell("first aid", bool(result))
    turn.tally.treated = True
    if result:
        mend(turn, 1 + (result >= GOOD))
        turn.emit("change", f"You: {wound_text(turn.tally.wound)}.")
