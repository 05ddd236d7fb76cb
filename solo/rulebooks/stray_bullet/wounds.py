"""Damage, falls and healing."""

from collections.abc import Iterator
from functools import partial

from solo.engine.api import AnyOffer, errand, folded
from solo.rulebooks.stray_bullet.codes import Code, code_of
from solo.rulebooks.stray_bullet.rolls import penalty, quiet_roll, usual
from solo.rulebooks.stray_bullet.sheet import HIT_POINTS
from solo.rulebooks.stray_bullet.tally import BulletTurn, steps
from solo.script.steps import Check
from solo.text import counted

LOWEST_FALL = 3
FIRST_AID_MINUTES, DOCTOR_MINUTES = 10, 40
WEEKS_A_POINT = {"doctor": 1, "rest": 2, "none": 3}
NO_ARMOR = Code()


def stopped(armor: int, piercing: bool) -> int:
    return armor // 2 if piercing else armor


def soaked(turn: BulletTurn, stamina: Code, armor: Code, piercing: bool) -> int:
    """A Stamina roll with the Armor Value added, which a piercing round halves."""
    return stamina.roll(turn.chance).total + stopped(armor.roll(turn.chance).total, piercing)


def wound_hero(
    turn: BulletTurn, damage: Code, armor: Code = NO_ARMOR, piercing: bool = False, least: int = 0
) -> int:
    """Rolls one blow against the hero, who keeps `least` hit points, and returns the loss."""
    blow, stamina = damage.roll(turn.chance).total, code_of(steps(turn, "stamina"))
    note = f"The damage is {blow}, and you lose whatever you do not soak."

    def soak() -> int:
        if armor == NO_ARMOR or not piercing:
            label = "Stamina" if armor == NO_ARMOR else "Stamina + armor"
            return quiet_roll(turn, label, stamina.plus(armor), note, blow)
        body = quiet_roll(turn, "Stamina", stamina, note)
        return body + stopped(quiet_roll(turn, "Armor", armor, "This round halves it."), piercing)

    return lose(turn, blow - turn.chance.attempt(soak, lambda n: n >= blow), least)


def lose(turn: BulletTurn, points: int, least: int) -> int:
    tally = turn.tally
    lost = max(0, min(points, tally.hit_points - least))
    tally.hit_points -= lost
    tally.fresh += lost
    tally.tried_first_aid &= not lost
    return lost


def report(turn: BulletTurn, lost: int) -> None:
    left = turn.tally.hit_points
    cost = f", and -{penalty(left)} on your rolls" if left and penalty(left) else ""
    said = f"You lose {counted(lost, 'hit point')}: {left} left{cost}."
    turn.emit("change", said if lost else "You lose no hit points.")
    turn.explain("Damage", "You lose the damage rolled, less your Stamina roll and any armor.")


def fall_damage(meters: int) -> Code:
    return Code(2 + (meters - LOWEST_FALL) // 2)


def fall(turn: BulletTurn, meters: int, least: int = 1) -> None:
    damage = fall_damage(meters)
    turn.emit("change", f"A fall of {meters} meters does {damage} damage.")
    report(turn, wound_hero(turn, damage, least=least))


def healed(weeks: int, care: str) -> int:
    return weeks // WEEKS_A_POINT[care]


def treatments(turn: BulletTurn) -> Iterator[AnyOffer]:
    tally = turn.tally
    if not tally.fresh:
        return
    note = f"{counted(_mendable(turn), 'hit point')} back"
    offers = [
        errand(turn, "doctor", "See a doctor", partial(_doctor, turn), DOCTOR_MINUTES, note=note)
    ]
    if not tally.tried_first_aid:
        aid, act = usual(turn, Check("medicine")), partial(_first_aid, turn)
        terms = FIRST_AID_MINUTES, aid.odds, aid.label, note
        offers.insert(0, errand(turn, "first-aid", "Patch yourself up", act, *terms))
    # A scratch that costs no dice should not crowd every menu.
    yield from offers if penalty(tally.hit_points) else map(folded, offers)


def _mendable(turn: BulletTurn) -> int:
    return min((turn.tally.fresh + 1) // 2, HIT_POINTS - turn.tally.hit_points)


def _first_aid(turn: BulletTurn) -> None:
    turn.tally.tried_first_aid = True
    success = usual(turn, Check("medicine")).roll(turn) > 0
    turn.tell("first aid" if success else "botched first aid")
    if success:
        _mend(turn, "rest")


def _doctor(turn: BulletTurn) -> None:
    turn.tell("doctors")
    _mend(turn, "doctor")


def _mend(turn: BulletTurn, care: str) -> None:
    tally = turn.tally
    tally.hit_points += _mendable(turn)
    tally.fresh, tally.care = 0, min(tally.care, care, key=WEEKS_A_POINT.__getitem__)
    turn.emit("change", f"You have {tally.hit_points} of {HIT_POINTS} hit points.")
    turn.explain("Healing", "Treatment gives back half of a fresh wound. The rest takes weeks.")
