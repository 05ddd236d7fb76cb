"""The small numbers in docs/rules.md, as the player meets them."""

import pytest

from tests.rulebooks.mean_streets.stage import hero, scene
from tests.support import Play


def gauges(play):
    return {gauge.label: gauge for gauge in play.view.picture.gauges}


def scale_moves(play):
    return [
        event.text
        for event in play.events
        if event.title == "The Scale of Justice" and event.secret
    ]


@pytest.mark.parametrize("face", [1, 6])
def test_getting_rough_costs_one_on_the_scale_and_then_two_each_time(face):
    play = scene("interrogation", foe={"toughness": 6}, moods="cocky")
    for _ in range(3):
        play.do("rough", dice=[face])
    assert scale_moves(play) == ["From 8 to 9.", "From 9 to 11.", "From 11 to 13."]


@pytest.mark.parametrize(("rank", "minutes"), [(0, 20), (1, 23), (3, 29)])
def test_each_rank_keeps_the_lawyer_out_for_three_minutes(rank, minutes):
    play = scene("interrogation", hero(rank=rank))
    assert gauges(play)["Lawyer"].note == f"{minutes} min away"


@pytest.mark.parametrize(("kind", "skill"), [("fight", "fighting"), ("shootout", "shooting")])
@pytest.mark.parametrize(("face", "left"), [(3, 2), (4, 3)])
def test_an_ambush_is_one_better_and_meets_no_defense(kind, skill, face, left):
    play = scene(kind, hero(**{skill: 2}), surprise="by hero")
    assert play.option("attack").odds == pytest.approx(3 / 6)
    assert gauges(play.do("attack", dice=[face, 1]))["Vic"].value == left


def test_only_the_first_blow_of_an_ambush_is_better():
    play = scene("fight", hero(fighting=2), surprise="by hero", tricks="no").do("attack", dice=[6])
    # Vic misses, and so does a 3. Vic misses again, and fails to defend against a 2.
    assert "needs 2 or less: rolled 2" in play.do("attack", dice=[6, 3, 6, 2, 6]).text


def test_barging_through_costs_one_on_the_scale():
    play = scene("chase", hero(running=3), tricks="no").do("sidewalk")
    assert scale_moves(play) == ["From 8 to 9."]


def test_a_search_is_two_better_than_a_glance():
    text = "# T\noracle: off\n## Place: Yard\nA yard.\nnotice: A footprint.\n"
    assert Play(text, hero(eye_for_detail=2), rig="fail").option("search").odds == pytest.approx(
        4 / 6
    )
