"""The odds shown, against icepool and against the scenes' own dice."""

from functools import cache

import icepool
import pytest

from solo.dice.roller import Roller
from solo.rulebooks.noir import dice
from solo.rulebooks.noir.dice import Damage, Pool
from tests.rulebooks.noir.stage import hero, running, scene
from tests.support import Play


@cache
def acing(sides):
    return icepool.d(sides).explode(depth=9)


@cache
def total(pool):
    kept = icepool.highest(acing(pool.sides), acing(6)) if pool.wild else acing(pool.sides)
    return kept + pool.modifier


def near(die):
    return pytest.approx(float(die.probability(True)), abs=1e-5)


def beats(mine, theirs, need=4):
    return near(mine >= theirs.map(lambda t: max(need, t + 1)))


@pytest.mark.parametrize("sides", [4, 6, 8, 10, 12])
def test_trait_rolls(sides):
    for pool in (Pool(sides), Pool(sides, -2), Pool(sides, 3), Pool(sides, wild=False)):
        for need in (1, 4, 6, 8, 13):
            assert dice.chance(pool, need) == near(total(pool) >= need)


@pytest.mark.parametrize("other", [Pool(6, wild=False), Pool(8, 4), Pool(4, -2, False)])
def test_opposed_and_helped_rolls(other):
    pool = Pool(8, -1)
    assert dice.opposed_chance(pool, other) == beats(total(pool), total(other))
    helped = total(pool) + total(Pool(6)) // 4
    assert dice.helped_chance(pool, other, Pool(6)) == beats(helped, total(other))


def test_the_dice_fall_as_the_odds_say():
    roller, runs = Roller(1), 4000
    pool, damage = Pool(4, -2), Damage((6, 4), 1)
    hits = sum(dice.throw(roller, pool).total >= 4 for _ in range(runs))
    hurts = sum(dice.throw_damage(roller, damage).total >= 9 for _ in range(runs))
    assert hits / runs == pytest.approx(dice.chance(pool), abs=0.025)
    assert hurts / runs == pytest.approx(dice.damage_chance(damage, 9), abs=0.025)


@pytest.mark.parametrize(("move", "bonus"), [("hit", 0), ("swing", 2)])
def test_a_blow_shows_its_chance_to_shake(move, bonus):
    play = scene("fight", hero(weapon="sap"), {"vigor": "d10"}, dice=[3, 40])
    plain = acing(8) + acing(4) + bonus
    results = {0: icepool.Die([False]), 1: plain >= 7, 2: plain + acing(6) >= 7}
    shaken = total(Pool(8, bonus)).map(lambda t: results[(t >= 5) + (t >= 9)])
    assert play.option(move).odds == near(shaken)


def test_a_tail_shows_its_chance_to_last_the_hour():
    play = scene("tail", hero(driving="d4"), by="car", wary="suspects")
    exposure = {"crowds": -1, "empty streets": 1, "errands": 0}[running(play)["stretch"]]
    assert play.option("close").odds == beats(total(Pool(4)), acing(6) + 2 + exposure)
    assert play.option("back").odds == beats(total(Pool(4)), acing(6), need=5)


def test_three_dollars_buy_two_on_a_roll():
    play = Play(
        "# T\nrules: noir\noracle: off\n## Scene: Door\n"
        "- Ask\n  roll: persuasion\n  success: In.\n  failure: Out.\n",
        hero(),
    )
    assert play.option("do:ask").odds == near(total(Pool(8)) >= 4)
    assert play.option("do:ask~bribe").odds == near(total(Pool(8, 2)) >= 4)
    assert "$17" in str(play.do("do:ask~bribe").view.condition)


def test_talk_is_resisted_by_spirit_and_taunts_by_smarts():
    play = scene("patter", foe={"smarts": "d12", "spirit": "d4", "soft_spot": "persuasion"})
    assert play.option("taunt").odds == beats(total(Pool(8)), acing(12))
    assert play.option("intimidation").odds == beats(total(Pool(8)), acing(4))
    assert play.option("persuasion").odds == beats(total(Pool(8, 2)), acing(4))
