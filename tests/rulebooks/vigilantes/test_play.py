"""Battles, patrols and the secret, with the odds shown checked against icepool."""

import random

import pytest
from icepool import d

from solo.dice.roller import Roller
from solo.engine.actions import Begin, Choose
from solo.library.heroes import hero_file
from solo.rulebooks import rulebook
from solo.session.session import Session
from tests.support import Play, load

HERO = """
# Test
rules: vigilantes
origin: mutant
strength: 10
intelligence: 10
constitution: 10
dexterity: 12
charisma: 10
powers: power weapon
"""
TOWN = """
# Town
rules: vigilantes
oracle: off
hours: 9

## Cast: Rex
hit points: 30
powers: heightened defense, adaptation, power weapon

## Cast: Lug

## Place: Corner
- Fight
  go: Duel
- Brawl
  go: Mob
- Prowl
  go: Roofs
- Lift
  roll: strength -1
  success: Up.
  failure: Down.
- Stop
  go: Done

## Battle: Duel
foes: Rex
costume: yes
distance: 0

## Battle: Mob
foes: Lug, Rex

## Patrol: Roofs
target: Rex

## Ending: Done
result: solved
"""
SHOW = load(TOWN)
# Faces for two initiative dice and the foe's move, which on the first turn is never a plain attack.
FIRST, LAST = [10, 1], [1, 10]
WINDUP, CIRCLE, GUARD = [1], [3], [5]


def town(hero=HERO, **how):
    return Play(SHOW, hero, **how).do("clock")


def duel(dice=FIRST + CIRCLE, hero=HERO):
    return town(hero).do("do:fight", dice=dice)


def throws(play):
    return [event.throw for event in play.last if event.throw]


def under(sides, need):
    return pytest.approx(float((d(sides) <= need).probability(True)))


def test_a_check_and_a_power_behind_it():
    play = town()
    assert play.option("do:lift").odds == under(20, 8)
    assert play.do("more:try-it-another-way").option("do:lift~openly").odds == under(20, 14)
    tally = play.do("do:lift~openly", dice=[14]).state.tally
    assert ("Up." in play.text, tally["spent"], tally["exposure"]) == (True, 5, 1)
    changed = town().do("do:lift~costume", dice=[15])
    assert ("Down." in changed.text, changed.state.clock.now, changed.state.tally["exposure"]) == (
        True,
        10,
        0,
    )


def test_the_worked_example_in_play_and_from_the_flank():
    play = Play(TOWN.replace("distance: 0", "distance: 6"), HERO).do("clock")
    play.do("do:fight", dice=FIRST + CIRCLE)
    assert play.option("power-power-weapon").odds == under(100, 77)
    # Fists against the same three defenses are 8 + 14 + 11 + 15 + 15.
    assert play.option("charge").odds == under(100, 63)
    play.do("move", dice=[100, *FIRST, *WINDUP, 1])
    assert play.option("punch").odds == under(100, 63 + 20)


def test_a_ranged_power_is_fifteen_worse_face_to_face():
    assert duel().option("power-power-weapon").odds == under(100, 77 - 15)


def test_a_charge_does_two_more_than_a_punch():
    def left_after(attack, distance):
        play = Play(TOWN.replace("distance: 0", f"distance: {distance}"), HERO).do("clock")
        play.do("do:fight", dice=FIRST + CIRCLE).do(attack, dice=[1, 3, 100])
        return next(gauge.value for gauge in play.view.picture.gauges if "Rex" in gauge.label)

    assert left_after("punch", 0) - left_after("charge", 6) == 2


def test_a_setback_costs_three_hit_points():
    play = Play(TOWN.replace("- Stop", "- Trip\n  setback: 1\n- Stop"), HERO).do("clock")
    health = play.do("do:trip").view.condition[0]
    assert health.most - health.value == 3


def test_an_attack_from_the_rear_is_forty_better():
    play = Play(TOWN.replace("costume: yes", "").replace("adaptation", "armor"), HERO).do("clock")
    play.do("do:fight").do("as-you-are", dice=FIRST + CIRCLE)
    assert play.option("punch").odds == under(100, 8 + 3 + 11 + 15 + 15 + 40)


def test_all_seven_actions_are_offered():
    def offered(play):
        return {option.id for option in play.menu.options + play.menu.folded}

    apart = Play(TOWN.replace("distance: 0", "distance: 6"), HERO).do("clock")
    assert {"move", "charge"} <= offered(apart.do("do:fight", dice=FIRST + CIRCLE))
    assert {"punch", "power-power-weapon", "disengage", "evade", "two-move"} <= offered(duel())


def test_a_power_costs_points_and_needs_them():
    play = duel().do("power-power-weapon", dice=[100, 100])
    assert play.state.tally["spent"] == 6
    play.state.tally["spent"] = 42 - 5
    assert "power-power-weapon" not in play.ids


def test_a_level_adds_hit_points_attack_and_defense():
    novice, veteran = duel(), duel(hero=HERO + "experience: 1000")
    assert veteran.view.condition[0].most == novice.view.condition[0].most + 3
    assert veteran.option("punch").odds == under(100, 63 + 3)
    assert throws(veteran.do("punch", dice=[100, 100]))[1].odds == under(100, 82 - 3)


def test_a_sponsor_pays_a_hundred_a_level():
    play = town(HERO.replace("mutant", "sponsored") + "experience: 1000").do("do:stop")
    assert ("Wages", "$200 a week") in play.state.story.ending.figures


def test_training_shows_on_the_sheet_at_once():
    play = town().do("train", "strength", dice=[10])
    rows = dict(row for part in play.view.sheet for row in part.rows)
    assert (rows["Strength"], rows["Power Potential"], play.state.clock.now) == ("11", "43", 45)


def test_two_actions_need_dexterity_and_then_a_hit():
    play = duel()
    both = (d(20) <= 12) & (d(100) <= 95)
    assert play.option("two-move").odds == pytest.approx(float(both.probability(True)))
    assert throws(duel().do("two-move", dice=[12, 95, 3]))[1].detail == "5 damage."
    assert [t.who for t in throws(play.do("two-move", dice=[13]))][:2] == ["Test", "Rex"]


@pytest.mark.parametrize(("faces", "first"), [([3, 5], "Test"), ([3, 6], "Rex")])
def test_initiative_is_a_d10_and_dexterity(faces, first):
    assert throws(duel(faces + WINDUP).do("punch", dice=[100, 100]))[0].who == first


def test_evasion_takes_off_one_and_dexterity():
    plain = throws(duel().do("punch", dice=[100, 100]))[1]
    evaded = throws(duel().do("evade", dice=[100]))[0]
    assert (plain.odds, evaded.odds) == (under(100, 82), under(100, 82 - 13))
    assert duel(FIRST + GUARD).option("punch").odds == under(100, 63 - 11)


def test_facing_costs_two_points_and_cancels_the_flank():
    hero = HERO.replace("power weapon", "armor")
    assert throws(duel(LAST + CIRCLE, hero).do("punch"))[0].odds == under(100, 95)
    play = duel(LAST + CIRCLE, hero).do("face")
    assert play.state.tally["spent"] == 2
    assert throws(play.do("punch"))[0].odds == under(100, 78)


def test_hitting_first_spoils_a_windup():
    assert "Rex" not in [t.who for t in throws(duel(FIRST + WINDUP).do("punch", dice=[1, 1]))]
    assert throws(duel(FIRST + WINDUP).do("punch", dice=[100, 1, 2, 3]))[1].detail == "5 damage."


@pytest.mark.parametrize(("power", "odds"), [("flight", None), ("armor", 0.6)])
def test_breaking_away_is_sure_for_a_flier(power, odds):
    play = duel(hero=HERO.replace("power weapon", power)).do("more:take-another-action")
    assert play.option("disengage").odds == odds


def test_fighting_in_street_clothes_risks_the_secret_and_the_day_job_mends_it():
    play = town().do("do:brawl").do("as-you-are")
    assert play.state.tally["exposure"] == 2
    assert play.do("give-up").do("day-job").state.tally["exposure"] == 0


@pytest.mark.parametrize(
    ("line", "risk"), [("", "Exposure +1"), ("identity: public", ""), ("quirk: elsewhere", "")]
)
def test_only_a_hero_with_a_secret_is_warned_of_exposure(line, risk):
    play = Play(TOWN.replace("go: Roofs", "exposure: +1"), HERO + line).do("clock")
    assert play.option("do:prowl").risk == risk


def test_a_charismatic_hero_is_rescued_once():
    play = duel(hero=HERO.replace("mutant", "charismatic involvement")).do("aid")
    assert not play.state.contest
    assert (
        "aid" not in play.do("do:brawl").do("change").ids + play.do("more:take-another-action").ids
    )


@pytest.mark.parametrize(("origin", "offered"), [("mutant", True), ("sponsored", False)])
def test_a_patrol_and_its_reward(origin, offered):
    play = town(HERO.replace("mutant", origin), rig="pass").do("do:prowl")
    assert play.option("hunt").odds == under(20, 6)
    assert ("refuse" in play.do("help").ids) == offered
    if offered:
        play.do("refuse")
    assert not play.do("hunt").state.contest
    assert play.state.tally["experience"] == 50 + 100 * offered


def test_experience_carries_through_saved_games():
    for total in (500, 1000):
        session = Session.begin(SHOW, SHOW.cast("kilowatt-hour"), 1)
        session.play(Begin())
        session.play(Choose("stop"))
        session.close()
        assert SHOW.cast("kilowatt-hour").sheet.experience == total


def test_a_battle_shows_the_heros_own_points():
    assert "42 PP" in str(town().do("do:fight").view)


@pytest.mark.parametrize(("face", "minutes"), [(30, 15), (31, 0)])
def test_a_sponsor_calls_three_times_in_ten(face, minutes):
    play = Play(SHOW, HERO.replace("mutant", "sponsored")).do("clock", dice=[face])
    assert play.state.clock.now == minutes


@pytest.mark.parametrize("scene", ["do:fight", "do:brawl", "do:prowl"])
@pytest.mark.parametrize("rig", ["", "fail"])
def test_any_hero_gets_to_the_end(scene, rig):
    book = rulebook("vigilantes")
    for seed in range(12):
        text = book.form(book.random_hero(Roller(seed)), seed).text
        play = town(hero_file("Test", "vigilantes", text), seed=seed, rig=rig).do(scene)
        dice = random.Random(seed)
        for _ in range(40):
            if not play.state.contest:
                break
            play.do(dice.choice(play.ids))
        assert not play.state.contest
        assert "{" not in play.story
