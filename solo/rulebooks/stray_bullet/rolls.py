"""Trait plus skill, against a Target Number or against somebody else's roll."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from solo.dice.notation import Rolled
from solo.engine.api import PLAIN, AnyOffer, HeroRoll, Way, errand, folded, sway_next_roll
from solo.rulebooks.stray_bullet.codes import Code, beats, code_of
from solo.rulebooks.stray_bullet.gear import BULKY
from solo.rulebooks.stray_bullet.tally import BulletTurn, best, steps
from solo.rulebooks.stray_bullet.traits import AVERAGE, GRADE, PHYSICAL, QUESTIONS, SKILLS
from solo.script.steps import Check

SLOW_MINUTES = 10
RETRY_MINUTES = SHOW_MINUTES = 5
# What wounds take off a roll, by hit points left.
_PENALTY = (3, 3, 3, 2, 2, 1, 1, 1, 0, 0, 0)


def penalty(hit_points: int) -> int:
    return _PENALTY[hit_points]


def pool(turn: BulletTurn, trait: str, skill: str = "", hit_points: int | None = None) -> Code:
    """The hero's dice, less what wounds and bulk take off."""
    tally = turn.tally
    code = code_of(steps(turn, trait)).plus(code_of(steps(turn, skill) if skill else 0))
    hurt = penalty(tally.hit_points if hit_points is None else hit_points)
    return code.plus(-hurt - (GRADE if tally.armor == BULKY and trait in PHYSICAL else 0))


def named(turn: BulletTurn, trait: str, skill: str = "") -> str:
    return " + ".join(turn.sheet.called(name) for name in (trait, skill) if name)


def target(number: int) -> Code:
    """To reach a Target Number is to beat the number below it."""
    return Code(0, number - 1)


def for_hero(
    turn: BulletTurn,
    label: str,
    code: Code,
    need: str = "",
    odds: float | None = None,
    note: str = "",
) -> HeroRoll:
    sides = (6,) * code.dice
    return HeroRoll(turn.sheet.name, f"{label} {code}", sides, need, odds, note, True, code.pips)


def thrown(turn: BulletTurn, wanted: HeroRoll, secret: bool = False) -> Rolled:
    faces = turn.chance.for_hero(wanted, secret)
    return Rolled(sum(faces) + wanted.plus, faces)


def quiet_roll(
    turn: BulletTurn, label: str, code: Code, note: str, least: int | None = None
) -> int:
    """The total of a roll of the hero's that the story tells only by what comes of it."""
    need, odds = ("", None) if least is None else (f"{least} or more", beats(code, target(least)))
    wanted = for_hero(turn, label, code, need, odds, note)
    rolled = thrown(turn, wanted)
    success = None if least is None else rolled.total >= least
    turn.rolled_quietly(
        wanted.thrown(rolled.faces, success, f"Total {rolled.total}.", rolled.total)
    )
    return rolled.total


class Task(Struct, frozen=True):
    """A roll of the hero's that has yet to be made. It must beat `against`."""

    label: str
    dice: Code
    against: Code

    @property
    def odds(self) -> float:
        return beats(self.dice, self.against)

    def roll(self, turn: BulletTurn, secret: bool = False) -> int:
        """Rolls it, reports it, and returns the margin. An open roll uses up any bonus."""
        against = self.against
        need = f"more than {against}" if against.dice else f"{against.pips + 1} or more"
        wanted = for_hero(turn, self.label, self.dice, need, self.odds)

        def throw() -> tuple[Rolled, Rolled]:
            return thrown(turn, wanted, secret), against.roll(turn.chance)

        mine, theirs = turn.chance.attempt(throw, lambda pair: pair[0].total > pair[1].total)
        margin = mine.total - theirs.total
        detail = f"{mine.total} against {theirs.total}." if against.dice else f"Total {mine.total}."
        told = wanted.thrown(mine.faces, margin > 0, detail, mine.total)
        turn.rolled(replace(told, against=theirs.total) if against.dice else told, secret)
        if not secret:
            turn.chance.use_bonus()
        return margin


def task(turn: BulletTurn, trait: str, skill: str, check: Check) -> Task:
    grades = check.modifier + (0 if check.secret else turn.chance.bonus)
    dice, number = pool(turn, trait, skill), AVERAGE - GRADE * grades
    if check.reversed:
        # The trait is in the hero's way, so it joins the opposition to a plain 2D.
        own = code_of(steps(turn, check.trait))
        return Task(f"Against your {named(turn, check.trait)},", Code(2, GRADE * grades), own)
    return Task(named(turn, trait, skill), dice, target(number))


def usual(turn: BulletTurn, check: Check, chosen: bool = False) -> Task:
    """Where the player has no say in how it is made, a made-up skill stands in by itself."""
    if check.trait in SKILLS:
        skill = check.trait if chosen else best(turn, check.trait)
        return task(turn, SKILLS[check.trait][0], skill, check)
    if own := turn.sheet.own.get(check.trait):
        return task(turn, own.trait, check.trait, check)
    return task(turn, check.trait, "", check)


def ways(turn: BulletTurn, check: Check) -> Iterator[Way]:
    plain = usual(turn, check, chosen=not check.secret)
    yield Way(PLAIN, "", plain.label, plain.odds, partial(make, turn, plain, check.secret))
    if check.trait in SKILLS and not check.secret:
        _, trait, how = SKILLS[check.trait]
        slow = task(turn, trait, check.trait, check)
        if slow.odds > plain.odds:
            yield Way(trait, how, slow.label, slow.odds, partial(make, turn, slow), SLOW_MINUTES)
    for name, skill in turn.sheet.own.items():
        if skill.like == check.trait and not (check.secret or check.reversed):
            own, label = task(turn, skill.trait, name, check), f"draw on your {skill.name}"
            yield Way(f"own-{name}", label, own.label, own.odds, partial(make, turn, own))


def showing_off(turn: BulletTurn) -> Iterator[AnyOffer]:
    """A made-up skill can always be rolled, though no author has heard of it."""
    for name, skill in turn.sheet.own.items():
        attempt = usual(turn, Check(name))
        label, act = f"Try your hand at {skill.name}", partial(_show_off, turn, name, attempt)
        note = "" if name in turn.tally.shown_off else "the first success eases your next roll"
        terms = SHOW_MINUTES, attempt.odds, attempt.label, note
        yield folded(errand(turn, "own-skill", label, act, *terms, target=name))


def notice(turn: BulletTurn, searching: bool) -> Way:
    check = Check("investigation", 1) if searching else Check("awareness", secret=True)
    look = usual(turn, check)
    return Way(PLAIN, "", look.label, look.odds, partial(make, turn, look, check.secret))


def memories(turn: BulletTurn) -> list[str]:
    """The answers that the hero can still draw on: one for each die of Willpower."""
    used = turn.tally.remembered
    left = code_of(steps(turn, "willpower")).dice - len(used)
    return [key for key in reversed(turn.sheet.background) if key not in used][:left]


def second_chances(turn: BulletTurn, check: Check, failed: str) -> Iterator[Way]:
    again, left = usual(turn, check), memories(turn)
    if left and again.odds and not turn.contest:
        label, note = "Remember who you are, and try again", f"{len(left)} left"
        throw = partial(_remember, turn, left[0], again)
        yield Way("background", label, again.label, again.odds, throw, RETRY_MINUTES, note)


def make(turn: BulletTurn, attempt: Task, secret: bool = False) -> bool:
    success = attempt.roll(turn, secret) > 0
    if not secret:
        turn.explain("Rolls", "Roll a trait's dice and a skill's together, and reach the target.")
    return success


def _remember(turn: BulletTurn, key: str, attempt: Task) -> bool:
    turn.tally.remembered.append(key)
    turn.say(f"{turn.flavor('remembering')} {QUESTIONS[key]} {turn.sheet.background[key]}")
    return make(turn, attempt)


def _show_off(turn: BulletTurn, name: str, attempt: Task) -> None:
    success = make(turn, attempt)
    turn.tell("tries that work" if success else "tries that fail")
    if success and name not in turn.tally.shown_off:
        turn.tally.shown_off.append(name)
        sway_next_roll(turn, 1)
