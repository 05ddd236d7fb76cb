"""The d20 under a characteristic, and the powers that can be brought to bear on it."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from solo.engine.api import PLAIN, HeroRoll, Way
from solo.rulebooks.vigilantes import tally
from solo.rulebooks.vigilantes.powers import DEEDS, POWERS, titled
from solo.rulebooks.vigilantes.tally import HeroTurn
from solo.script.steps import Check

# What one step of an author's modifier, or of luck, is worth on a d20 and on percentile dice.
STEP, PERCENT_STEP = 2, 10
POWER_BONUS, POWER_COST = 6, 5
CHANGE_MINUTES = 10
SENSES_BONUS, SEARCH_BONUS = 4, 4


def needed(turn: HeroTurn, trait: str, points: int = 0, luck: bool = True) -> int:
    """The highest face that succeeds. A 1 always does, and a 20 never."""
    return max(
        1,
        min(19, tally.hero(turn).score(trait) + points + (STEP * turn.chance.bonus if luck else 0)),
    )


def roll(turn: HeroTurn, label: str, need: int, secret: bool = False) -> bool:
    wanted = HeroRoll(turn.sheet.name, label, (20,), f"{need} or less", need / 20)
    face = turn.chance.attempt(lambda: turn.chance.for_hero(wanted, secret)[0], lambda n: n <= need)
    turn.rolled(wanted.thrown((face,), face <= need), secret)
    if not secret:
        turn.chance.use_bonus()
        turn.explain("Rolls", "Roll a d20. At or under your characteristic, you succeed.")
    return face <= need


def plain_way(turn: HeroTurn, trait: str, points: int = 0, secret: bool = False) -> Way:
    need = needed(turn, trait, points, luck=not secret)
    label = f"{trait.title()} {points:+}" if points else trait.title()
    return Way(PLAIN, "", label, need / 20, partial(roll, turn, label, need, secret))


def powered_way(turn: HeroTurn, trait: str, points: int = 0) -> Way | None:
    """The roll with a power behind it, if the hero has one that helps and can pay for it."""
    power = next((p for p in tally.hero(turn).powers if POWERS[p].helps == trait), "")
    need = needed(turn, trait, points + POWER_BONUS)
    if not power or tally.power_points(turn) < POWER_COST or need == needed(turn, trait, points):
        return None
    label = f"{trait.title()} with {titled(power)}"

    def throw() -> bool:
        turn.tally.spent += POWER_COST
        return roll(turn, label, need)

    return Way(
        "power",
        DEEDS[power],
        label,
        need / 20,
        throw,
        note=f"{POWER_COST} PP",
        spends=True,
    )


def ways(turn: HeroTurn, check: Check) -> Iterator[Way]:
    points = STEP * check.modifier
    if check.reversed:
        # Rolling over a score on a d20 is as likely as rolling at or under what it lacks of 20.
        score = tally.hero(turn).score(check.trait)
        need = needed(turn, check.trait, 20 - 2 * score + points, luck=not check.secret)
        label = f"{check.trait.title()}, reversed"
        yield Way(PLAIN, "", label, need / 20, partial(roll, turn, label, need, check.secret))
        return
    yield plain_way(turn, check.trait, points, check.secret)
    way = None if check.secret else powered_way(turn, check.trait, points)
    if way and (turn.contest or not tally.has_secret(turn)):
        yield way
    elif way:
        yield from _with_a_secret(turn, way)


def _with_a_secret(turn: HeroTurn, way: Way) -> Iterator[Way]:
    def changed() -> bool:
        turn.tell("quick changes")
        return way.roll()

    def openly() -> bool:
        success = way.roll()
        tally.expose(turn, 1)
        return success

    label = f"suit up, and {way.label}"
    yield replace(way, id="costume", label=label, roll=changed, minutes=CHANGE_MINUTES)
    label = f"{way.label} as you are"
    yield replace(way, id="openly", label=label, roll=openly, risk="Exposure +1")


def notice(turn: HeroTurn, searching: bool) -> Way:
    points = (SENSES_BONUS if "super senses" in tally.hero(turn).powers else 0) + (
        SEARCH_BONUS if searching else 0
    )
    return plain_way(turn, "intelligence", points, secret=not searching)
