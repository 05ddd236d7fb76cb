import icepool
import pytest
from icepool import d6

from solo.dice.roller import Roller
from solo.engine.actions import Begin, Choose, Errand
from solo.library.heroes import all_heroes, hero_file, hero_from
from solo.problems import FileProblems
from solo.rulebooks import rulebook
from solo.rulebooks.stray_bullet.codes import code_of, read_steps
from solo.rulebooks.stray_bullet.gear import ARMOR, BURSTS, GUNS
from solo.rulebooks.stray_bullet.traits import QUESTIONS, TRAITS
from solo.rulebooks.stray_bullet.wounds import fall_damage, healed
from solo.session.session import Session
from tests.support import Play, grown_text, load

BOOK = rulebook("stray-bullet")
EPISODE = """
# Test
rules: stray-bullet
oracle: off
hours: 10

## Cast: Thug
{foe}

## Place: Lobby
- Hack
  roll: computers -1
  success: In.
  failure: Out.
- Jump
  fall: 5
- Shoot
  go: Shooting
- Punch
  go: Punching
- Finish
  go: Done

## Firefight: Shooting
foe: Thug
{scene}

## Fight: Punching
foe: Thug
{drop}

## Ending: Done
result: solved
"""
# Initiative for the foe, then for the hero, then what the foe intends.
HERO_FIRST, FOE_FIRST = [1, 1, 3, 3, 3], [3, 3, 1, 1, 3]


def hero(**lines):
    sheet = dict.fromkeys(TRAITS, "2D") | {"pistol": "1D", "computers": "1D+1"} | lines
    return hero_file("Dana", BOOK.id, "".join(f"{k}: {v}\n" for k, v in sheet.items()))


def game(foe="", scene="", drop="", rig="", seed=1, **lines):
    text = EPISODE.format(foe=foe, scene=scene, drop=drop)
    play = Play(load(text), hero(**lines), seed, rig=rig)
    return play if play.state.story.started else play.do("clock")


def firefight(dice=HERO_FIRST, **how):
    return game(**how).do("do:shoot", dice=dice)


def fight_state(play):
    return play.state.contest[1]


def shown(play):
    return dict(row for part in play.view.sheet for row in part.rows)


def chance(die):
    return pytest.approx(float(die.probability(True)))


def grown(play):
    return grown_text(play.do("do:finish"))


def test_steps_run_as_in_the_book():
    codes = ["1D", "1D+1", "1D+2", "2D", "2D+1", "2D+2", "3D"]
    assert [str(code_of(n)) for n in range(1, 8)] == codes
    assert [read_steps(code) for code in codes] == list(range(1, 8))
    assert read_steps("2d6 + 1") == 5


def test_the_books_weapons_and_armor():
    assert (str(GUNS["AKM"].round), str(GUNS["AKM"].damage)) == ("2D+1", "4D+1")
    assert [gun.magazine for gun in GUNS.values()] == [16, 20, 12, 30, 30, 30, 50, 30, 30, 8, 3, 11]
    assert [GUNS[n].range for n in ("Beretta", "Uzi", "M16A2", "PSG-1")] == [50, 100, 200, 300]
    assert [GUNS["Beretta"].handicap(m) for m in (50, 51, 150, 151)] == [0, 3, 6, None]
    assert list(map(str, ARMOR.values())) == ["0", "1", "2", "1D", "1D+2", "2D"]


def test_the_books_bursts_falls_and_healing():
    assert [BURSTS["short"].fired(face, 30) for face in range(1, 7)] == [1, 1, 2, 2, 3, 3]
    assert [str(BURSTS[name].bullets) for name in ("normal", "long")] == ["1D+2", "2D+1"]
    assert [str(fall_damage(m)) for m in (3, 4, 5, 7)] == ["2D", "2D", "3D", "4D"]
    assert [healed(6, care) for care in ("doctor", "rest", "none")] == [6, 3, 2]


def test_a_roll_that_equals_the_target_succeeds():
    assert game().option("do:hack").odds == chance(3 @ d6 + 1 >= 11)
    assert "In." in game().do("do:hack", dice=[3, 3, 4]).text
    assert "Out." in game().do("do:hack", dice=[3, 3, 3]).text


def test_a_skill_can_go_with_another_trait():
    slow = game(willpower="2D+2").option("do:hack~willpower")
    assert (slow.odds, slow.minutes) == (chance(3 @ d6 + 3 >= 11), 10)


def test_a_background_answer_buys_one_second_try():
    play = game(fear="Deep {water}.").do("do:hack", dice=[1, 1, 1])
    assert "Deep {water}." in play.do("retry:background", dice=[6, 6, 6]).text
    assert "In." in play.text
    assert play.state.tally["remembered"] == ["fear"]


def test_a_fall_is_soaked_by_stamina_and_not_by_armor():
    play = game(armor="class III").do("do:jump", dice=[4, 4, 4, 3, 3])
    assert play.state.tally["hit_points"] == 4
    assert play.option("do:hack").odds == chance(3 @ d6 + 1 - 2 >= 11)
    assert play.do("doctor").state.tally["hit_points"] == 7
    assert "doctor" not in play.ids


@pytest.mark.parametrize(
    ("how", "attack"),
    [
        ({}, 3 @ d6),
        ({"scene": "range: 60"}, 3 @ d6 - 3),
        ({"armor": "class IV"}, 3 @ d6 - 3),
        ({"wounds": 4}, 3 @ d6 - 1),
    ],
)
def test_the_odds_of_a_shot(how, attack):
    assert firefight(**how).option("fire").odds == chance(attack > 3 @ d6)


@pytest.mark.parametrize(
    ("name", "bullets", "aid"),
    [("burst", (d6 + 1) // 2, 1), ("burst~normal", d6 + 2, 2), ("burst~long", 2 @ d6 + 1, 3)],
)
def test_the_odds_of_a_burst_and_of_its_strays(name, bullets, aid):
    def found(margin, fired):
        struck = sum(margin > 3 * n for n in range(fired))
        return (fired - struck) @ (d6 == 1) > 0

    option, margin = firefight(gun="Uzi", scene="wall: plaster").option(name), 3 @ d6 + aid - 3 @ d6
    assert option.odds == chance(margin > 0)
    stray = icepool.map(found, margin, bullets).probability(True)
    assert option.risk.startswith(f"{round(100 * stray)}% ")


def test_the_odds_of_talking_and_tackling():
    assert firefight(command="2D").option("talk").odds == chance(4 @ d6 > 2 @ d6 + 8)
    play = game(athletics="2D").do("do:punch", dice=[1, 1, 3, 3, 1])
    assert play.option("tackle").odds == chance(4 @ d6 > 2 @ d6 + 5 + 3)


def test_a_tie_misses_and_the_stray_goes_through_the_wall():
    play = firefight(scene="stray: The vase goes.").do("fire", dice=[3] * 6 + [2])
    assert "The vase goes." in play.text
    assert (play.state.tally["strays"], play.state.clock.now) == (1, 16)
    assert (fight_state(play)["foe_points"], fight_state(play)["loaded"]) == (10, 15)


def test_brick_stops_a_pistol():
    assert firefight(scene="wall: brick").option("fire").risk == ""


@pytest.mark.parametrize(
    ("gun", "left"), [("Beretta", 10 - (13 - 4 - 6)), ("Five-seveN", 10 - (12 - 4 - 3))]
)
def test_armor_adds_to_stamina_and_piercing_rounds_halve_it(gun, left):
    play = firefight(gun=gun, foe="armor: class II")
    play.do("fire", dice=[6, 6, 6, 1, 1, 1, 4, 4, 4, 2, 2, 6])
    assert fight_state(play)["foe_points"] == left


def test_a_hidden_foe_is_shot_through_the_wall():
    play = firefight(scene="wall: plaster")
    fight_state(play)["intent"] = "hide"
    assert play.option("fire").odds == chance(3 @ d6 >= 11)
    play.do("fire", dice=[4, 4, 3, 4, 4, 4, 2, 2, 5])
    assert fight_state(play)["foe_points"] == 10 - (13 - 4 - 5)


def test_twelve_on_initiative_is_a_second_action():
    play = firefight([1, 1, 6, 6, 3]).do("talk", dice=[1, 1, 6, 6])
    assert fight_state(play)["round"] == 1
    assert fight_state(play.do("talk", dice=[1, 1, 6, 6] + [1] * 5))["round"] == 2


@pytest.mark.parametrize(("faces", "twice"), [([6, 5], False), ([6, 6], True)])
def test_eleven_on_initiative_is_not_enough(faces, twice):
    play = firefight([1, 1, *faces, 3]).do("talk", dice=[1, 1, 6, 6])
    assert ("You have a second action." in play.text) is twice


def test_wounds_count_only_from_the_next_round():
    play = firefight(FOE_FIRST)
    play.do("fire", dice=[6, 6, 6, 1, 1, 3, 3, 3, 2, 2] + [1] * 6)
    assert play.state.tally["hit_points"] == 4
    assert [event.throw.trait for event in play.last if event.throw] == ["Dexterity + Pistol 3D"]


def test_an_empty_gun_must_be_reloaded():
    play = firefight()
    fight_state(play)["loaded"] = 0
    assert "fire" not in play.ids
    assert fight_state(play.do("cover", dice=[1] * 7))["loaded"] == 16


def test_a_foe_who_rolls_twelve_acts_twice():
    play = firefight([6, 6, 1, 1, 3]).do("talk", dice=([1] * 3 + [6] * 2) * 2)
    assert fight_state(play)["foe_loaded"] == 14


def test_a_dodge_adds_its_skill_and_wins_a_tie():
    def left(last):
        play = firefight(FOE_FIRST, dodge="1D").do(
            "talk", dice=[3, 3, 3, 3, 3, last, 3, 3, 3, 3, 3]
        )
        return play.state.tally["hit_points"]

    assert (left(3), left(2)) == (10, 6)


def test_a_punch_adds_strength_to_its_damage():
    play = game(strength="2D+2").do("do:punch", dice=[1, 1, 3, 3, 1])
    play.do("strike", dice=[6, 6, 1, 1, 1, 2, 2, 2, 1, 1])
    assert fight_state(play)["foe_points"] == 10 - (6 + 2 - 2)


def test_a_burst_empties_the_magazine_and_each_bullet_does_its_own_damage():
    play = firefight(gun="Uzi", scene="wall: brick")
    play.do("burst~long", dice=[3, 3, 3, 3, 3, 2, 3, 3, *[2, 2, 2, 2, 2] * 2])
    assert "7 rounds fired, 2 on target" in play.text
    assert (fight_state(play)["loaded"], fight_state(play)["foe_points"]) == (23, 10 - 2 * 3)


def test_a_foe_beyond_three_ranges_must_be_closed_on():
    play = firefight(scene="range: 151")
    assert "fire" not in play.ids
    assert "fire" in play.do("close").ids


def test_first_aid_is_tried_once_and_mends_half():
    def treated(faces):
        return game().do("do:jump", dice=[4, 4, 4, 3, 3]).do("first-aid", dice=faces)

    assert treated([6, 6]).state.tally["hit_points"] == 7
    assert "first-aid" not in treated([1, 1]).ids


def test_the_sheet_shows_the_gear_in_hand():
    text = EPISODE.format(foe="", scene="", drop="").replace(
        "fall: 5", "carry: Uzi\n  wear: class II"
    )
    rows = shown(Play(text, hero()).do("clock").do("do:jump"))
    assert ("Uzi" in rows, "Beretta" in rows, rows["Armor"]) == (True, False, "class II (1D)")


def test_a_missed_tackle_goes_over_the_edge():
    play = game(drop="drop: 7", rig="fail").do("do:punch", dice=[1, 1, 3, 3, 3] * 401)
    fight_state(play)["foe_actions"] = 0
    assert "A fall of 7 meters does 4D damage." in play.do("tackle").text
    assert not play.state.contest


@pytest.mark.parametrize("rig", ["fail", "pass", ""])
@pytest.mark.parametrize("start", ["do:shoot", "do:punch"])
def test_every_contest_ends_with_the_hero_alive(start, rig):
    for seed in range(4):
        play, dice = game(rig=rig, seed=seed, foe="gun: Uzi", gun="P90").do(start), Roller(seed)
        for _ in range(12):
            if play.state.contest:
                play.do(dice.pick([o.id for o in play.menu.options if o.group == "here"]))
        assert not play.state.contest
        assert play.state.tally["hit_points"] >= 1


def test_experience_is_spent_earned_and_kept():
    play = game(experience=5, dexterity="2D+2").do("train", "dexterity").do("train", "pistol")
    assert "train" not in play.ids
    assert (shown(play)["Dexterity"], shown(play)["Pistol"]) == ("3D", "1D+1")
    assert "Experience" not in shown(play)
    text = grown(play.do("do:jump", dice=[4, 4, 4, 3, 3]))
    sheet = hero_from(text, "dana.md", "dana").sheet
    assert (sheet.experience, sheet.wounds) == (3, 4)
    assert (sheet.steps("dexterity"), sheet.steps("pistol")) == (7, 2)
    again = Play(load(EPISODE.format(foe="", scene="", drop="")), text).do("clock")
    assert again.state.tally["hit_points"] == 6
    assert hero_from(grown(again), "dana.md", "dana").sheet.raised == ("dexterity", "pistol")


def test_treatment_is_folded_away_until_a_wound_costs_dice():
    def listed(dice):
        play = game().do("do:jump", dice=dice)
        assert play.option("doctor")
        return "doctor" in play.ids

    assert not listed([3, 2, 2, 3, 3])
    assert listed([4, 4, 4, 3, 3])


def test_experience_carries_through_saved_games():
    def episode(*moves):
        loaded = load(EPISODE.format(foe="", scene="", drop=""))
        session = Session.begin(loaded, loaded.cast("okafor"), 1)
        for move in (Begin(), *moves, Choose("finish")):
            session.play(move)
        session.close()
        return loaded.cast("okafor").sheet

    assert episode().experience == 3
    sheet = episode(Errand("train", pick="pistol"))
    assert (sheet.experience, sheet.raised) == (5, ("pistol",))


def test_a_trait_stops_at_three_dice():
    offered = game(experience=9, dexterity="3D").do("train").ids
    assert any("stamina" in name for name in offered)
    assert not any("dexterity" in name for name in offered)


def test_ready_made_and_random_heroes_spend_their_forty_points():
    heroes = all_heroes(BOOK.id)[0]
    for seed in range(20):
        form = BOOK.form(BOOK.random_hero(Roller(seed)), seed)
        assert not form.problems
        heroes.append(hero_from(hero_file("Dana", BOOK.id, form.text), "dana.md", "dana"))
    assert [(each.points, each.note) for each in heroes] == [(40, "")] * 22


def test_the_creator_asks_twenty_questions_and_refuses_overspending():
    form = BOOK.form(dict.fromkeys(TRAITS, "6") | {"pistol": "1", "love": "Jazz: live"}, 1)
    assert sum(row.key in QUESTIONS for row in form.rows) == 20
    assert "1 over the budget" in form.problems[0]
    sheet = hero_from(hero_file("Dana", BOOK.id, form.text), "dana.md", "dana").sheet
    assert sheet.background == {"love": "Jazz: live"}


@pytest.mark.parametrize(
    "bad",
    [
        {"pistol": "lots"},
        {"stamina": "3D+1"},
        {"gun": "Laser"},
        {"raised": "juggling"},
        {"wounds": 10},
    ],
)
def test_a_bad_sheet_is_reported(bad):
    with pytest.raises(FileProblems, match=f"(?i){next(iter(bad))}"):
        hero_from(hero(**bad), "dana.md", "dana")
