import pytest

from tests.support import Play

EPISODE = "# Test\nrules: spy\noracle: off\nhours: 9\n## Place: Hotel\n- Shout\n  exposure: +2\n"


@pytest.mark.parametrize(("face", "bonus", "exposure"), [(30, 1, 0), (100, 0, 1)])
def test_a_wiretap_is_tried_once(face, bonus, exposure):
    play = Play(EPISODE, "okonjo").do("clock").do("wiretap", dice=[face])
    assert (play.state.luck.bonus, play.turn.tally.exposure) == (bonus, exposure)
    assert "wiretap" not in [option.id for option in play.menu.playable]


@pytest.mark.parametrize(("face", "left"), [(100, 2), (30, 1), (15, 0)])
def test_evasion_sheds_exposure(face, left):
    play = Play(EPISODE, "okonjo").do("clock").do("do:shout").do("shake-off", dice=[face])
    assert play.turn.tally.exposure == left
