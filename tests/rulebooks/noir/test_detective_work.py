"""The source's tables for research, legwork, talk and tailing, through real scenes."""

import pytest

from solo.rulebooks.noir.book import RULEBOOK
from solo.rulebooks.noir.dice import successes
from solo.rulebooks.noir.patter import successes_needed
from tests.rulebooks.noir.stage import hero, last_throw, outcome, running, scene
from tests.support import Play

BROKE = {"bennies": 0}
FAILURE, SUCCESS, RAISE = [2, 3], [4, 1], [8, 1, 1]


@pytest.mark.parametrize(
    ("dice", "hours", "fees"),
    [([*FAILURE, 3, 4, 2], 7, 10), ([*SUCCESS, 7, 3], 7, 3), ([*RAISE, 99], 6, 0)],
)
def test_hitting_the_books(dice, hours, fees):
    play = scene("research", tally=BROKE).do("dig", dice=dice)
    assert (outcome(play), play.state.clock.now, play.state.tally["cash"]) == (
        "found",
        hours * 60,
        20 - fees,
    )


@pytest.mark.parametrize(
    ("move", "dice", "hours", "cash"),
    [("morning", [], 26, 19), ("watchman", [], 10, 14), ("sneak", SUCCESS, 10, 19)],
)
def test_the_office_is_open_eight_hours(move, dice, hours, cash):
    play = scene("research").do("dig", dice=[*SUCCESS, 10, 1])
    assert (play.state.clock.now, running(play)["left"]) == (480, 120)
    play.do(move, dice=dice)
    assert (outcome(play), play.state.clock.now, play.state.tally["cash"]) == (
        "found",
        hours * 60,
        cash,
    )


def test_a_shut_office_must_be_got_into_first():
    play = scene("research", clock="8:00 pm")
    assert "dig" not in play.ids
    assert "dig" in play.do("sneak", dice=SUCCESS).ids


@pytest.mark.parametrize(
    ("dice", "cash", "fatigue"), [([*FAILURE, 3], 5, 1), ([*SUCCESS, 2], 10, 0), (RAISE, 20, 0)]
)
def test_legwork(dice, cash, fatigue):
    play = scene("legwork", tally=BROKE).do("dig", dice=dice)
    tally = play.state.tally
    assert (outcome(play), tally["cash"], tally["fatigue"]) == ("found", cash, fatigue)


def test_fatigue_is_minus_one_and_then_minus_two():
    traits = [scene("legwork", tally={"fatigue": n}).option("dig").trait for n in (1, 2)]
    assert traits == ["Streetwise d8-1", "Streetwise d8-2"]


@pytest.mark.parametrize(
    ("total", "opposing", "count"), [(3, 1, 0), (6, 6, 0), (9, 6, 1), (10, 6, 2), (5, 1, 2)]
)
def test_a_defender_wins_ties_and_sets_the_raises(total, opposing, count):
    assert successes(total, opposing=opposing) == count


def test_money_that_the_hero_has_not_got_costs_time():
    play = scene("legwork", tally={"cash": 2}).do("dig", dice=[*SUCCESS, 4])
    assert (play.state.tally["cash"], play.state.clock.now) == (0, 30 + 18 * 5)


def test_a_benny_rerolls_anything_but_snake_eyes():
    play = scene("legwork").do("dig", dice=FAILURE).do("benny", dice=RAISE)
    assert (play.state.tally["bennies"], play.state.tally["cash"]) == (2, 20)
    assert outcome(scene("legwork").do("dig", dice=[1, 1, 1])) == "found"


@pytest.mark.parametrize(("dice", "offered"), [(FAILURE, True), ([1, 1], False)])
def test_an_authors_roll_gets_the_same_second_chance(dice, offered):
    text = "# T\nrules: noir\n## Scene: A\n- Jump\n  roll: agility\n  success: Up.\n- Wait\n  Hm.\n"
    assert ("retry:benny" in Play(text, hero()).do("do:jump", dice=dice).ids) == offered


def talk(play, counts, move="taunt"):
    """Rounds with these numbers of successes, against a foe who rolls 3."""
    for count in counts:
        modifier = int(play.option(move).trait.partition("d12")[2] or 0)
        face = (3, 5, 8, 11)[count] - modifier
        play.do(move, dice=[3, face, 1])
    return play


TALKER = hero(taunt="d12", intimidation="d12", persuasion="d12")


@pytest.mark.parametrize(
    ("counts", "result"),
    [((0, 0, 0), "mum"), ((0, 1, 0), "hints"), ((1, 1, 0), "hints"), ((1, 1, 1), "talks"),
     ((2, 0, 2), "talks"), ((3, 1, 1), "spills")],
)  # fmt: skip
def test_interrogation_results(counts, result):
    assert outcome(talk(scene("interrogation", TALKER, tally=BROKE), counts)) == result


def test_switching_costs_two_for_each_earlier_skill():
    play = talk(scene("interrogation", TALKER), [1])
    talk(play, [1], "persuasion")
    opening = 2 * (running(play)["opening"] == "intimidation")
    assert play.option("intimidation").trait == f"Intimidation d12{opening - 4:+}"


@pytest.mark.parametrize(("held", "resisted"), [(False, 7), (True, 3)])
def test_a_fishing_expedition_is_resisted_at_plus_four(held, resisted):
    play = scene("interrogation", extra="## Clue: The hat\nA hat.", evidence="The hat")
    play.state.case.notebook += ["the-hat"] * held
    assert f"against {resisted}" in last_throw(play.do("taunt", dice=[3, 2, 2])).detail


@pytest.mark.parametrize(("entry", "bonus"), [("the-hat", 2), ("the-coat", -2)])
def test_a_good_point_is_plus_two_and_a_bad_one_minus_two(entry, bonus):
    clues = "## Clue: The hat\nA hat.\n## Clue: The coat\nA coat."
    play = scene("interrogation", extra=clues, evidence="The hat")
    play.state.case.notebook += ["the-hat", "the-coat"]
    assert play.do("show:vic", entry).state.luck.bonus == bonus


def test_good_cop_needs_two_and_switches_for_free():
    alone = talk(scene("interrogation", TALKER, tally={"cash": 0}), [1], "intimidation")
    assert "team" not in alone.ids
    play = talk(scene("interrogation", TALKER + "partner: Pard\n"), [1], "intimidation")
    assert play.option("team").label == "Have Pard play good cop"
    play.do("team", dice=[3, 4, 1])
    assert last_throw(play).who == "Pard"
    assert "switching" not in play.option("intimidation").note


@pytest.mark.parametrize(("face", "result"), [(3, "lies"), (4, "hints")])
def test_answers_under_duress_are_unreliable(face, result):
    play = talk(scene("interrogation", TALKER), [1], "screws").do("stop", dice=[face])
    assert (outcome(play), play.state.tally["notoriety"]) == (result, 1)


def test_a_second_voice_adds_one_to_patter_for_each_success():
    play = scene("patter", foe={"soft_spot": "taunt"}).do("team", dice=[6, 2, 1, 1, 3, 1])
    assert last_throw(play).trait == "Taunt d8+4"


def test_patter_results():
    assert successes_needed(False, "none", True) == 1
    assert successes_needed(False, "personal", True) == successes_needed(True, "none", False) == 3
    assert successes_needed(True, "personal", True) == 5
    assert successes_needed(True, "everything", True) is None
    assert outcome(talk(scene("patter", TALKER), [2, 1])) == "persuaded"
    assert outcome(talk(scene("patter", TALKER, tally=BROKE), [1, 1, 0])) == "refused"


@pytest.mark.parametrize(
    ("counts", "told"),
    [((1, 0, 0), "you draw a Joker"), ((1, 1, 1), "against no card"), ((3, 2), "you the Drop")],
)
def test_patter_carries_into_the_fight(counts, told):
    fields = {"stake": "everything", "hostile": "yes", "refused": "Brawl"}
    foe, extra = {"wild_card": "yes"}, "## Fight: Brawl\nfoes: Vic"
    play = scene("patter", TALKER, foe, extra=extra, tally=BROKE, **fields)
    for count in counts:
        modifier = int(play.option("taunt").trait.partition("d12")[2] or 0)
        play.do("taunt", dice=[3, 1, (3, 5, 8, 11)[count] - modifier, 1])
    assert told in play.text


@pytest.mark.parametrize(
    ("notice", "stealth", "result"),
    [(3, 4, "followed"), (2, 3, "lost"), (4, 4, "spotted"), (3, 3, "made")],
)
def test_the_four_outcomes_of_a_tail(notice, stealth, result):
    play = scene("tail", hours=1, tally=BROKE)
    running(play)["stretch"] = "errands"
    assert (outcome(play.do("close", dice=[notice, stealth, 1])), play.state.clock.now) == (
        result,
        60,
    )


def test_the_first_opposed_roll_is_explained():
    assert "They roll first" in scene("tail", tally=BROKE).do("close", dice=[3, 4, 1]).text


def test_a_helper_adds_to_a_tail_or_gives_it_away():
    play = scene("tail", hours=3).do("team", dice=[6, 2, 1, 1, 3, 1])
    assert (last_throw(play).trait, play.state.tally["cash"]) == ("Stealth d8+2", 18)
    assert running(play.do("team", dice=[1, 1, 1, 7, 1]))["wary"] == 4


@pytest.mark.parametrize(
    ("test", "limit"),
    [("cartridge", "can be matched"), ("burns", "contact shot"), ("blood", "A, B, AB or O"),
     ("prints", "nothing from wood"), ("teeth", "cannot prove"), ("photograph", "darkroom")],
)  # fmt: skip
def test_the_lab_knows_what_1935_knew(test, limit):
    assert limit in scene("lab", **{test: "A finding."}).do(test).text


def test_the_lab_runs_the_tests_written_and_states_their_limits():
    play = scene("lab", bullet="A .38.", blood="Type O.")
    assert play.ids[:3] == ["bullet", "blood", "stop"]
    assert "never which gun" in play.do("bullet").text and "A .38." in play.text
    assert "Type O." in play.do("blood~self", dice=SUCCESS).text
    assert (outcome(play), play.state.tally["cash"]) == ("done", 18)


@pytest.mark.parametrize("rig", ["fail", "pass", ""])
@pytest.mark.parametrize("kind", RULEBOOK.contests)
def test_every_scene_ends_with_only_its_foe_written(kind, rig):
    for seed in range(6):
        play = scene(kind, foe={"wild_card": ("no", "yes")[seed % 2]}, seed=seed, rig=rig)
        for step in range(25):
            if not play.state.contest:
                break
            moves = [name for name in play.ids if name != "stop" and ":" not in name]
            play.do(moves[(seed + step) % len(moves)])
        assert outcome(play)
        assert "{" not in play.story
