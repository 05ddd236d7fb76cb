"""Side scenes in the hero's own vehicle."""

import pytest

from tests.rulebooks.mean_streets.test_contacts import hero
from tests.support import Play

STORY = """
    # T
    oracle: off

    ## Scene: A
    - Chase
      call: chase on wheels
    - Tail
      call: stakeout on wheels
    - Choose
      call: choose
"""


@pytest.mark.parametrize(
    ("owned", "mode"), [("", "car"), ("bike: 2", "bike"), ("car: 1\nboat: 3", "boat")]
)
def test_a_chase_on_wheels_is_in_the_heros_best_vehicle(owned, mode):
    assert Play(STORY, hero(owned, "driving: 3")).do("do:chase").turn.contest.mode == mode


def test_a_stakeout_on_wheels_is_a_tail():
    play = Play(STORY, hero("bike: 2")).do("do:tail")
    assert play.turn.contest.method == "tail" and "the bike" in play.text


def test_a_player_who_calls_a_scene_can_bring_their_vehicle():
    play = Play(STORY, hero("car: 2", "driving: 3")).do("do:choose")
    assert play.do("pick:getaway-on-wheels", "-").turn.contest.mode == "car"
