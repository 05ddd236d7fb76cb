"""Contacts as a way to investigate."""

import pytest

from tests.support import Play

CASE = """
    # The Glove
    hours: 6
    guilty: Vic
    oracle: off

    ## Suspect: Vic

    ## Place: The Alley
    with: Vic
    clue: The glove
    clue: The ticket

    - Hit the mayor
      justice: +7

    ## Clue: The registration
    favor: plate, The ticket

    ## Clue: The sheet
    favor: record, Vic

    ## Clue: The fibers
    favor: lab, The glove
    phoned: The lab rings.

    ## Clue: The story
    favor: informer, The Alley

    ## Clue: The plan
    favor: planned, Vic
"""


def hero(*lines):
    sheet = "# Dana\noccupation: private eye\ntoughness: 3\nresourcefulness: 3\ndress sense: 3\n"
    return sheet + "coolness: 3\n" + "\n".join(lines)


def services(play):
    return {o.id.removeprefix("favor:") for o in play.menu.playable if o.id.startswith("favor:")}


@pytest.mark.parametrize(
    ("contacts", "offered"),
    [
        ("police contacts: 1", set()),
        ("police contacts: 2", {"plate", "record"}),
        ("police contacts: 3", {"plate", "record", "lab"}),
        ("other contacts: 3\nsource: the navy", {"plate", "record", "lab"}),
        ("street contacts: 1", set()),
        ("street contacts: 2", {"informer"}),
        ("street contacts: 3", {"informer", "planned"}),
    ],
)
def test_each_tier_opens_its_services(contacts, offered):
    assert services(Play(CASE, hero(contacts)).do("clock")) == offered


def test_the_player_must_pick_the_right_subject_and_pays_either_way():
    play = Play(CASE, hero("police contacts: 2")).do("clock").do("favor:plate", "the-glove")
    assert "the-registration" not in play.state.case.notebook
    assert [option.pick for option in play.do("favor:plate").options[:-1]] == ["the-ticket"]
    assert "the-registration" in play.do("pick:the-ticket").state.case.notebook
    assert play.state.clock.now == 20


def test_the_lab_calls_back_in_an_hour():
    play = (
        Play(CASE, hero("police contacts: 3")).do("clock").do("favor:lab", "the-glove").do("wait")
    )
    assert "the-fibers" not in play.state.case.notebook
    assert "The lab rings." in play.do("wait").text and "Bad dice" not in play.text


def test_suspension_closes_the_lab_and_the_files_but_not_the_street():
    play = Play(CASE, hero("police contacts: 3", "street contacts: 2")).do("clock")
    assert services(play.do("do:hit-the-mayor")) == {"informer"}


def test_the_first_level_of_eye_for_detail_is_worth_its_point():
    text = "# T\n## Scene: A\nnotice: clue: A hair\n\n- Go\n  go: A\n"
    odds = [Play(text, hero(eye)).option("search").odds for eye in ("", "eye for detail: 1")]
    assert odds == [2 / 6, 3 / 6]


def partner(*lines):
    return hero(*lines).replace("# Dana\noccupation: private eye", "## Partner: Lou")


def test_a_partners_contacts_do_favors_until_suspension_closes_them():
    play = Play(CASE, hero(partner("police contacts: 3"))).do("clock")
    assert services(play) == {"plate", "record", "lab"}
    assert not services(play.do("do:hit-the-mayor"))


@pytest.mark.parametrize(("by", "odds"), [("foot", 1 / 6), ("car", 2 / 6)])
def test_a_partners_handicap_tells_in_heading_off_a_quarry_on_foot(by, odds):
    text = f"# T\n## Chase: A\nquarry: Vic\nby: {by}\n## Cast: Vic\n"
    assert Play(text, hero(partner("handicapped: 1"))).option("head-off").odds == odds
