from textwrap import dedent

import pytest

from solo.engine.offers import IllegalMove
from solo.problems import SoloError
from tests.support import Play

CITY = """\
    # T
    clock: 10:00 pm
    hours: 6
    oracle: off
    ## Witness: Lola Vance
    away: gone
    She is counting tips.
    - Ask Lola to leave
      set: gone
    ## Place: Bar
    with: Lola
    again: Still smoky.

    Smoky.
    notice: A ring on the bar.
      clue: The ring
    - Order a drink
      once: no
      takes: 10
      count: drinks +1
    ## Place: Motel
    about: Lola
    takes: 2 hours
    ## Place: Pier
    closes: 1:00 am
    ## Place: Cellar
    opens: drinks >= 2
    ## Beat: Last Orders
    when: drinks = 3
    You have had {count: drinks}.
    - Argue
    - Leave quietly
    ## Act: Act Two
    when: after midnight
    """


def city(**more):
    return Play(CITY, **more).do("clock")


def test_a_lead_shows_its_cost_and_subject_and_opens_on_its_condition():
    game = city()
    assert (game.option("go:motel").minutes, game.option("go:motel").about) == (
        120,
        ("Lola Vance",),
    )
    assert "cellar" not in str(game.view)
    assert game.do("do:order-a-drink").do("do:order-a-drink").option("go:cellar")


def test_the_player_is_warned_before_a_lead_closes():
    game = city()
    assert game.option("go:pier").note == "until 1:00 am"
    assert "Pier: no use after 1:00 am." in game.do("go:motel").text
    with pytest.raises(IllegalMove):
        game.do("wait").do("wait").do("go:pier")


def test_a_beat_cuts_in_once_and_asks_one_thing():
    game = city()
    for _ in range(3):
        game.do("do:order-a-drink")
    assert "You have had 3." in game.text and game.ids == ["do:argue", "do:leave-quietly"]
    assert "do:order-a-drink" in game.do("do:argue").ids


def test_an_act_break_comes_before_the_arrival():
    kinds = [event.kind for event in city().do("go:motel").last]
    assert kinds.index("act") < kinds.index("scene")


def test_people_are_described_once_and_can_leave():
    game = city()
    assert "counting tips" in game.text
    text = game.do("go:pier").do("go:bar").text
    assert "Still smoky." in text and "counting tips" not in text
    assert not game.do("do:lola-vance:ask-lola-to-leave").view.people[0].here


def test_a_secret_roll_leaves_no_trace_but_what_it_finds():
    missed, found = city(rig="fail"), city(rig="pass")
    assert any(event.secret and event.kind == "roll" for event in missed.last)
    assert "A ring" not in missed.story and "A ring on the bar." in found.story
    assert missed.option("search") == found.option("search")
    missed.state.luck.rig = "pass"
    assert "A ring on the bar." in missed.do("search").text
    assert "search" not in missed.ids and not missed.state.case.late


def test_a_move_leaves_the_old_state_alone_and_repeats_its_dice():
    game = city()
    before, shown = game.state, repr(game.state)
    first = game.do("search").text
    assert repr(before) == shown
    game.state = before
    assert game.do("search").text == first


def test_menus_step_back_and_fold_away():
    game = city()
    top = game.ids
    assert "go:motel" not in top
    assert "go:motel" in game.do("more:go-somewhere-else").ids
    assert game.do("back").ids == top and not game.last


def test_the_deepest_go_wins():
    game = Play(
        """\
        # T
        ## Scene: A
        - Jump
          go: Landed
          roll: running
          failure: Fell
        ## Ending: Landed
        result: solved
        ## Ending: Fell
        result: failed
        """,
        rig="fail",
    )
    assert game.do("do:jump").do("accept").state.story.ending.title == "Fell"


def test_a_loop_with_no_move_is_refused_by_name():
    with pytest.raises(SoloError, match="round in a circle"):
        Play("# T\n## Scene: A\ngo: B\n## Scene: B\ngo: A")


def test_a_side_scene_plays_before_the_story_goes_on():
    game = Play("# T\n## Scene: A\ncall: fight\ngo: B\n## Ending: B\nresult: solved", rig="pass")
    assert game.view.picture
    while not game.state.story.ending:
        game.do(game.ids[0])
    assert game.state.story.ending.title == "B"


def test_a_scene_may_have_its_own_stock_lines_and_its_own_hour():
    text = dedent(CITY).replace("closes: 1:00 am", "at: last night")
    game = Play(text + "## Table: Waiting, in Pier\n- Gulls.").do("clock")
    assert "Gulls." not in game.do("wait").text
    assert "Pier\nlast night" in game.do("go:pier").text
    assert "Gulls." in game.do("wait").text


def test_a_cop_off_duty_has_no_badge():
    text = "# T\n## Scene: A\n{if badge: Shiny.}\noff duty: yes\n{if not badge: Gone.}"
    assert Play(text, "pulaski").story.endswith("Shiny.\nGone.")


def test_a_place_already_seen_can_be_closed_by_a_condition():
    text = CITY.replace("again: Still", "closed: seen Pier\n    again: Still")
    game = Play(text).do("clock").do("go:pier")
    assert "go:bar" not in str(game.view) and game.view.leads[0].status == "closed"


def test_a_break_in_folds_away_until_there_is_no_time_for_a_warrant():
    text = "# T\nhours: 2\n## Place: A\n## Place: B\nwarrant: 60\n## Place: C"
    game = Play(text, "pulaski").do("clock")
    assert game.ids[:2] == ["go:b", "go:c"] and "break-in:b" not in game.ids
    assert game.option("break-in:b").risk == "illegal"
    assert game.do("wait").do("wait").ids[:2] == ["break-in:b", "go:c"]


@pytest.mark.parametrize(("kind", "foe"), [("Chase", "quarry"), ("Stakeout", "target")])
def test_a_foe_whose_face_is_unseen_is_never_named(kind, foe):
    text = f"# T\n## Suspect: Dolores\nTall.\n## {kind}: A\n{foe}: Dolores\nknown as: Long Coat"
    game, shown = Play(text), ""
    while game.view.picture:
        shown += str(game.view)
        game.do(game.ids[0])
    assert "Long Coat" in shown and "dolores" not in (shown + game.story).lower()


def test_many_other_ways_are_sorted_under_what_they_would_try():
    traits = ("running", "driving", "fighting", "disguise", "shooting", "stakeout")
    options = "".join(f"- Try {trait}\n  roll: {trait} -1\n" for trait in traits)
    play = Play(f"# T\n## Scene: A\n{options}").do("more:try-it-another-way")
    assert play.ids[0] == "more:try-running" and len(play.ids) <= len(traits) + 1
    assert all(name.startswith("do:try-running~") for name in play.do(play.ids[0]).ids[:-1])
    assert play.do("back").menu.prompt == "Try it another way"
