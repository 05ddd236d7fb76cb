"""Cards, damage, injuries and the setting's hard rules."""

import pytest

from solo.dice.roller import Roller
from solo.rulebooks.noir import cards
from solo.rulebooks.noir.harm import wounds_from
from solo.rulebooks.noir.traits import roll_injury
from solo.tui.widgets.meters import dice_lines
from tests.rulebooks.noir.stage import hero, last_throw, outcome, running, scene

# Faces that deal the first round's cards.
HERO_FIRST, FOE_FIRST = [3, 40], [50, 3]
BROKE = {"bennies": 0}


def test_cards_run_from_the_ace_of_spades_down():
    assert len(cards.DECK) == 54
    order = "ace of spades", "ace of hearts", "ace of diamonds", "ace of clubs", "king of spades"
    assert cards.DECK[2:7] == tuple(f"the {card}" for card in order)
    dealt, dice = [], Roller(1)
    assert sorted(cards.deal(dice, dealt) for _ in range(54)) == list(range(54))
    assert cards.name(cards.deal(Roller(1, loaded=[39, 38]), [], quick=True)) == "the 6 of clubs"


@pytest.mark.parametrize(
    ("damage", "shaken", "wounds"),
    [(4, True, None), (5, False, 0), (8, True, 1), (9, False, 1), (9, True, 1), (13, False, 2)],
)
def test_damage_against_toughness_five(damage, shaken, wounds):
    assert wounds_from(damage, 5, shaken) == wounds


@pytest.mark.parametrize(
    ("faces", "injury"),
    [([1, 1], "groin"), ([1, 2], "arm"), ([2, 2], "arm"), ([2, 3, 2], "ribs"), ([3, 4, 3], "belly"),
     ([4, 5, 5], "back"), ([5, 5], "leg"), ([5, 6, 1], "face"), ([6, 6, 4], "eye"),
     ([6, 6, 6], "skull")],
)  # fmt: skip
def test_the_injury_table(faces, injury):
    assert roll_injury(Roller(1, loaded=faces)) == injury


def test_a_benny_rerolls_damage_and_one_wound_drops_an_extra():
    play = scene("fight", dice=HERO_FIRST).do("hit", dice=[5, 1, 2])
    assert outcome(play.do("benny", dice=[8, 1])) == "won"
    assert play.state.tally["bennies"] == 2


def test_a_wild_card_drops_at_the_fourth_wound():
    for last, result in ((4, None), (5, "won")):
        play = scene("fight", foe={"wild_card": "yes"}, dice=HERO_FIRST)
        running(play)["foes"][0]["bennies"] = 0
        assert outcome(play.do("hit", dice=[5, 1, 8, 8, last])) == result


def wounded():
    """The foe hits for 10 against Toughness 6."""
    return scene("fight", dice=[*FOE_FIRST, 6, 1, 6, 4])


def test_a_wound_brings_an_injury_that_heals_with_it():
    play = wounded().do("accept", dice=[3, 4, 5, 7, 1])
    assert play.state.tally["injuries"] == ["back"]
    assert play.option("run").trait == "Agility d8-3"
    assert play.do("stop").do("doctor").state.tally["injuries"] == []


def test_a_soak_saves_the_wound_and_the_shaking():
    play = wounded().do("soak", dice=[4, 1])
    assert (play.state.tally["injuries"], running(play)["shaken"]) == ([], False)


@pytest.mark.parametrize(("vigor", "result"), [(6, "lost"), (7, None)])
def test_a_blow_with_the_drop_can_knock_out(vigor, result):
    unseen, blow = [2, 2], [2, 3]
    play = scene("fight", drop="foes", dice=[*unseen, *HERO_FIRST, *blow, vigor, 1, 5, 1])
    assert "hits: 7 against" in play.text
    assert outcome(play) == result


def test_soaking_every_wound_prevents_a_knock_out():
    play = scene("fight", drop="foes", dice=[2, 2, *HERO_FIRST, 2, 6, 1]).do("soak", dice=[4, 1])
    assert outcome(play) is None and "hit" in play.ids


def test_the_hero_with_the_drop_acts_first_at_plus_four_and_can_knock_out():
    play = scene("fight", foe={"wild_card": "yes"}, drop="hero", dice=FOE_FIRST)
    play.do("hit", dice=[2, 1, 2, 5, 1])
    assert "Fighting d8+4" in play.text and "knocked cold" in play.text
    assert outcome(play) == "won"


def test_a_wild_card_has_two_bennies_to_soak_with():
    play = scene("fight", foe={"wild_card": "yes"}, dice=HERO_FIRST)
    foe = running(play.do("hit", dice=[5, 1, 8, 1, 4, 1]))["foes"][0]
    assert (foe["bennies"], foe["injuries"], foe["shaken"]) == (1, [], False)


def test_a_benny_clears_the_head():
    play = scene("fight", dice=[*FOE_FIRST, 6, 1, 6, 1, 2, 2]).do("benny")
    assert (play.state.tally["bennies"], "hit" in play.ids) == (2, True)


def test_each_die_of_a_throw_says_what_kind_it_is():
    play = scene("fight", hero(weapon="sap"), dice=HERO_FIRST).do("hit", dice=[5, 1, 1, 1])
    assert [event.throw.sides for event in play.last if event.throw] == [(8, 6), (8, 4)]
    drawn = "".join(line.plain for line in dice_lines(last_throw(play), 40))
    assert "d8" in drawn and "d4" in drawn


def test_a_joker_is_a_second_wind_for_a_whole_gang_and_brings_a_reshuffle():
    play = scene("fight", foes="Vic, Lug", extra="## Cast: Lug", dice=HERO_FIRST, tally=BROKE)
    for foe in running(play)["foes"]:
        foe["shaken"] = True
    play.do("hit", dice=[2, 2, 1, 1, 20, 1, 1, 1])
    assert not any(foe["shaken"] for foe in running(play)["foes"])
    assert len(running(play.do("hit", dice=[2, 2, *HERO_FIRST]))["dealt"]) == 2


def test_a_joker_is_a_second_wind():
    shaking, dazed = [6, 1, 6, 1], [2, 2]
    play = scene("fight", dice=[*FOE_FIRST, *shaking, *dazed])
    assert running(play)["shaken"]
    play.do("accept", dice=[1, 20])
    assert not running(play)["shaken"]
    assert play.option("run").trait == "Agility d8"


@pytest.mark.parametrize(
    ("move", "result"), [("talk", "won"), ("run", "escaped"), ("stop", "lost")]
)
def test_a_fight_can_end_without_a_blow(move, result):
    assert outcome(scene("fight", dice=HERO_FIRST, rig="pass").do(move)) == result


def test_shooting_an_unarmed_foe_gets_around():
    for weapon, notoriety in (("fists", 1), ("pistol", 0)):
        play = scene("fight", hero(weapon="pistol"), {"weapon": weapon}, HERO_FIRST, rig="pass")
        assert play.do("shoot").state.tally["notoriety"] == notoriety
