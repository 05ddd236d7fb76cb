"""The book's worked examples, in its order, with its dice."""

import pytest

from tests.rulebooks.mean_streets.stage import hero, loaded, outcome, running, scene
from tests.support import Play


def check(roll, star, body=""):
    text = f"# T\n## Scene: S\n{body}\n- Try\n  roll: {roll}\n  success: Yes.\n  failure: No.\n"
    return Play(loaded(text + "- Leave\n  go: End\n## Ending: End\nresult: solved\n"), star)


def test_a_missed_bloodstain_is_phoned_in_later():
    text = "# T\nhours: 9\n## Place: Room\nnotice: Blood under the rug.\n  clue: Blood\n"
    play = Play(loaded(text), hero(eye_for_detail=2)).do("clock", dice=[5])
    assert "Blood" not in play.story
    assert [e.throw.need for e in play.last if e.secret and e.throw] == ["2 or less"]
    for _ in range(4):
        play.do("wait")
    assert play.state.case.notebook == ["blood"]


def test_blond_hair_makes_dress_sense_5_automatic():
    play = check("dress sense", hero(dress_sense=5, blond="yes"))
    assert play.option("do:try").odds == 1
    assert "Yes." in play.do("do:try", dice=[6]).text


def test_a_bald_head_needs_a_2_and_is_hinted_at_when_it_matters():
    plain = check("dress sense", hero(bald="yes")).do("do:try", dice=[5])
    assert "needs 2 or less: rolled 5. Failure" in plain.text
    close = check("dress sense", hero(bald="yes")).do("do:try", dice=[3])
    assert [len([e for e in p.last if e.kind == "narration"]) for p in (plain, close)] == [0, 1]


def test_a_good_lock_is_a_qualifier_and_gets_one_attempt_then_something_different():
    play = check("stakeout -3", hero(stakeout=6, resourcefulness=5))
    assert play.option("do:try").odds == 0.5
    play.do("do:try", dice=[4])
    assert play.ids == ["retry:resourcefulness", "accept"]
    play.do("retry:resourcefulness", dice=[6])
    assert "do:try" not in play.ids


def test_resourcefulness_combines_with_an_eye_for_detail():
    play = check("resourcefulness", hero(eye_for_detail=2))
    assert "Yes." in play.do("do:try~with-eye-for-detail", dice=[5]).text


def test_the_knife_fight_in_the_alley():
    thug = {"fighting": 3, "toughness": 2, "weapon": "a knife"}
    play = scene("fight", hero(fighting=3), thug, tricks="no")
    play.do("attack", dice=[4, 1, 3, 4])
    assert play.state.luck.loaded == []
    assert play.state.tally["lost"] == {}
    assert running(play)["foes"] == [{"who": "vic", "points": 2, "weapon": ""}]


def test_the_gun_butt_from_behind():
    guard = {"fighting": 1, "weapon": "gun butt"}
    play = scene("fight", hero(fighting=3), guard, dice=[2], surprise="yes")
    assert "needs 3 or less: rolled 2" in play.text
    assert play.state.tally["lost"] == {"toughness": 2}
    play.do("attack", dice=[5])
    assert running(play)["foes"][0]["weapon"] == "gun butt"
    assert outcome(play.do("surrender").last) == "lost"


def test_the_bag_snatcher_is_two_rounds_ahead_and_a_partner_heads_him_off():
    star = hero(running=5, partner={"resourcefulness": 4})
    play = scene("chase", star, {"running": 1}, tricks="no")
    assert "the gap starts at 2" in play.text
    play.do("hazard", dice=[6])
    # The fall cancels the clear run that follows it.
    assert running(play)["gap"] == 1
    assert outcome(play.do("head-off", dice=[3]).last) == "caught"


def test_the_rooftop_chase_as_the_bag_snatcher_runs_it():
    jake = hero(running=1, resourcefulness=4, eye_for_detail=1)
    door = "- Try the door\n  roll: toughness -1\n  success:\n    outcome: caught"
    # Two stretches more than usual, since here a failure costs the clear run as well.
    play = scene(
        "getaway", jake, {"running": 5}, tricks="no", stretches=7, caught=f"Cuffs.\n{door}"
    )
    beats = [
        ("obstacle", 6, "Vic, Running, needs 5 or less: rolled 6. Failure", 4),
        ("hazard", 2, "needs 1 or less: rolled 2. Failure", 2),
        ("shortcut~with-eye-for-detail", 4, "needs 4 or less: rolled 4. Success", 3),
        ("hazard", 1, "needs 1 or less: rolled 1. Success", 3),
    ]
    for option, face, said, gap in beats:
        assert said in play.do(option, dice=[face]).text
        assert running(play)["gap"] == gap
    play.do("do:try-the-door", dice=[2])
    assert "Toughness -1, needs 2 or less: rolled 2. Success" in play.text
    assert outcome(play.last) == "caught"


def test_the_cop_makes_the_rooftop_jump_easily():
    play = scene("chase", hero(running=5), {"running": 1}, terrain="rooftops")
    assert outcome(play.do("hazard", dice=[5]).last) == "caught"


def test_the_boat_chase_takes_five_rounds():
    play = scene("chase", hero(driving=4, boat=4), {"driving": 3, "vehicle": 4}, by="boat")
    assert "Speed 8 against 7: the gap starts at 5" in play.text


def test_a_chase_of_under_one_round_fizzles():
    play = scene("chase", hero(driving=4, car=4), {"driving": 1, "vehicle": 1}, by="car")
    assert outcome(play.last) == "caught"
    assert not any(event.throw for event in play.last)


@pytest.mark.parametrize("coward", ["no", "yes"])
def test_interrogation_and_fast_talk_together_are_automatic(coward):
    star, fence = hero(interrogation=4, fast_talking=2), {"minor": "yes", "coward": coward}
    play = scene("interrogation", star, fence)
    assert play.option("question").odds == pytest.approx((5 if coward == "yes" else 4) / 6)
    assert outcome(play.do("question~with-fast-talking", dice=[6]).last) == "talks"


def test_a_scruffy_dealer_melts_into_the_crowd_by_a_margin_of_one():
    star = hero(running=3, eye_for_detail=2)
    play = scene("chase", star, {"dress_sense": 1}, stretches=1).do("hazard", dice=[6, 3])
    assert running(play)["margin"] == 1
    assert outcome(play.do("scan", dice=[2]).last) == "escaped"


def test_a_failed_stakeout_is_saved_by_a_disguise():
    play = scene("stakeout", hero(stakeout=3, disguise=4), methods="watch", sees="A boat.")
    running(play)["suspicion"] = 2
    play.do("hold", dice=[5]).do("disguise", dice=[3])
    assert "needs 3 or less: rolled 3. Success" in play.text
    assert "A boat." in play.text


def test_roughing_up_fails_and_still_counts_against_you():
    play = scene("interrogation", hero(toughness=4)).do("rough", dice=[4])
    assert (running(play)["resolve"], play.state.tally["justice"]) == (3, 9)


def test_a_combined_shortcut_ends_in_a_crash_and_a_groggy_thug():
    star = hero(driving=3, car=2, eye_for_detail=1)
    play = scene("chase", star, by="car", tricks="no")
    running(play)["gap"] = 2
    play.do("shortcut~with-eye-for-detail", dice=[3, 5])
    assert "needs 3 or less: rolled 3. Success" in play.text
    assert "Vic, Toughness, needs 3 or less: rolled 5. Failure" in play.text
    assert (outcome(play.last), play.state.people.rattled) == ("caught", {"vic": 1})
