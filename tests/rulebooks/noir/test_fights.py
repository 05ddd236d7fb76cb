"""Cards, damage, injuries and the setting's hard rules."""

import pytest

from solo.dice.roller import Roller
from solo.rulebooks.noir import cards
from solo.rulebooks.noir.harm import wounds_from
from solo.rulebooks.noir.traits import roll_injury
from tests.rulebooks.noir.stage import hero, outcome, running, scene

# Faces that deal the first round's cards.
HERO_FIRST, FOE_FIRST = [3, 40], [50, 3]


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
