"""The ways to make an author's roll: plainly, combined, by substitution, or by a partner."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from solo.engine.api import PLAIN, Way
from solo.rulebooks.mean_streets import justice
from solo.rulebooks.mean_streets.rolls import Aim, aim, reversed_aim, roll, teach_rolls
from solo.rulebooks.mean_streets.tally import StreetTurn, best_partner, current, rating
from solo.rulebooks.mean_streets.traits import ALLIES, APPROACHES, NAMES
from solo.script.steps import Check
from solo.text import counted

SEARCH_BONUS = 2
PARTNER_MINUTES = 5
SECOND_CHANCE_MINUTES = 10
ROUGH = ("interrogation", "toughness")


def ways(turn: StreetTurn, check: Check) -> Iterator[Way]:
    trait, modifier = check.trait, check.modifier
    plain = (reversed_aim if check.reversed else aim)(turn, trait, modifier, luck=not check.secret)
    yield Way(PLAIN, "", plain.label, plain.odds, partial(_plainly, turn, plain, check.secret))
    if check.secret or check.reversed or plain.odds == 1:
        return
    if partner := best_partner(turn, trait):
        theirs = aim(turn, trait, modifier, partner)
        if theirs.odds > plain.odds:
            label, throw = f"leave it to {partner.name}", partial(roll, turn, theirs)
            yield Way("partner", label, theirs.label, theirs.odds, throw, PARTNER_MINUTES)
    yield from (way for way in _substitutions(turn, check, 0) if way.odds > plain.odds)
    if way := combination(turn, plain):
        yield way


def second_chances(turn: StreetTurn, check: Check, failed: str) -> Iterator[Way]:
    """One substitution to an action, and nothing else gets a second try."""
    if failed == PLAIN and not check.reversed:
        for way in _substitutions(turn, check, SECOND_CHANCE_MINUTES):
            yield replace(way, label=f"Try again, and {way.label}")


def notice(turn: StreetTurn, searching: bool) -> Way:
    trait, bonus = "eye-for-detail", SEARCH_BONUS if searching else 0
    # An untrained eye is rolled at 1, so the first level must show in the search.
    untrained = searching and not turn.sheet.levels[trait]
    target = aim(turn, trait, bonus - 1 if untrained else bonus, luck=searching)
    if (partner := best_partner(turn, trait)) and partner.levels[trait]:
        target = max(target, aim(turn, trait, bonus, partner, searching), key=lambda a: a.level)
    return Way(PLAIN, "", target.label, target.odds, partial(roll, turn, target, not searching))


def combination(turn: StreetTurn, plain: Aim) -> Way | None:
    """The roll with its best ally added, while the hero has a combination left."""
    left = turn.tally.combinations
    allies = (ally for ally in ALLIES[plain.trait] if (plain.trait, ally) != ROUGH)
    ally = max(allies, key=partial(current, turn))
    both = replace(
        plain, label=f"{plain.label} with {NAMES[ally]}", level=plain.level + current(turn, ally)
    )
    if not left or both.odds <= plain.odds:
        return None
    note, throw = f"{counted(left, 'combination')} left", partial(_combine, turn, both)
    label = f"{APPROACHES[ally]} as well"
    return Way(f"with-{ally}", label, both.label, both.odds, throw, note=note, spends=True)


def _substitutions(turn: StreetTurn, check: Check, minutes: int) -> Iterator[Way]:
    """The best stand-in that is within the law, and force if that is better still."""
    for ally in sorted(ALLIES[check.trait], key=partial(rating, turn), reverse=True):
        target = aim(turn, ally, check.modifier - 1)
        if target.odds == 0:
            return
        rough = (check.trait, target.trait) == ROUGH
        label = "get rough" if rough else f"{APPROACHES[target.trait]} instead"
        throw = partial(_substitute, turn, target, rough)
        risk = justice.BRUTALITY if rough else ""
        yield Way(target.trait, label, target.label, target.odds, throw, minutes, "", risk, rough)
        if not rough:
            return


def _plainly(turn: StreetTurn, target: Aim, secret: bool) -> bool:
    if target.reversed and not secret:
        teach_rolls(turn)
        turn.explain("Reversed rolls", "Here a trait is in your way, so you must roll over it.")
    return roll(turn, target, secret)


def _substitute(turn: StreetTurn, target: Aim, rough: bool) -> bool:
    teach_rolls(turn)
    turn.explain("Substitution", "Another trait can stand in at -1, once for each action.")
    success = roll(turn, target)
    if rough:
        justice.tip_scale(turn, 1)
    return success


def _combine(turn: StreetTurn, target: Aim) -> bool:
    turn.tally.combinations -= 1
    teach_rolls(turn)
    turn.explain("Combining", "Three times an episode, you may add two traits together.")
    return roll(turn, target)
