"""An unsolved case keeps its secret until the player asks for it."""

import re

import pytest

from solo.commands.controller import Controller
from solo.console.lines import story
from solo.library.episodes import episode_paths
from solo.library.shows import load_show, show_from
from solo.session.session import Session
from tests.support import Play

CASE = """\
# The Till
guilty: Ann Vole

## Place: Shop
with: Ann, Bob
clue: Red thread

## Suspect: Ann Vole
## Suspect: Bob Tuck
## Clue: Red thread
On the latch.
## Clue: Torn cuff
Red.

## Place: Yard
clue: Torn cuff

## Challenge: Why her?
answered by: Torn cuff

## Ending: Closed
verdict: let go
The shop is sold.

Ann buys it, for cash.

It rains.
"""


@pytest.fixture
def controller():
    loaded = show_from(CASE, "till.md", "till")
    with Session.begin(loaded, loaded.cast(None), seed=1) as session:
        controller = Controller(session)
        controller.type("let the case go")
        yield controller


def figures(controller):
    return dict(controller.view.ending.figures)


def test_walking_away_tells_nothing_until_the_player_asks(controller):
    said = story(controller.type("yes").events)
    assert "The shop is sold." in said and "reveal" in said
    assert not re.search("Ann|cuff|rains", said)
    assert controller.view.ending.sealed and not controller.view.ending.proof

    said = story(controller.type("reveal").events)
    assert "Ann buys it, for cash.\n\nIt rains." in said
    assert "It was Ann Vole." in said and "You needed: Torn cuff." in said
    assert controller.view.ending.missed == ["Torn cuff"]
    assert controller.type("reveal").error


def test_no_backs_out_of_walking_away(controller):
    assert (
        not controller.type("no").error
        and not controller.menu.prompt
        and not controller.view.ending
    )


def test_an_undo_from_a_sealed_ending_spoils_nothing(controller):
    for line in ("yes", "undo", "let the case go", "yes"):
        controller.type(line)
    assert "Spoiled" not in figures(controller)


def test_a_game_that_goes_on_after_the_answer_says_so_even_in_another_sitting(controller):
    controller.type("yes")
    controller.type("reveal")
    assert "You have seen the answer" in story(controller.type("undo").events)
    assert not controller.view.ending
    controller.session.close()
    with Session.resume(controller.session.path) as session:
        later = Controller(session)
        later.type("let the case go")
        later.type("yes")
        assert "Spoiled" in figures(later)


@pytest.mark.parametrize("revealed", [False, True])
def test_taking_over_a_finished_game_is_spoiled_only_if_its_answer_was_shown(controller, revealed):
    for line in ("yes", "reveal")[: 1 + revealed]:
        controller.type(line)
    with Session.take_over(controller.session.path, 0) as session:
        other = Controller(session)
        other.type("let the case go")
        other.type("yes")
        assert ("Spoiled" in figures(other)) == revealed


def cases():
    for path in episode_paths():
        loaded = load_show(path)
        for name, cut in loaded.show.script.cuts.items():
            if any(len(question.choices) > 1 for question in cut.case.questions):
                yield pytest.param(loaded, name, id=f"{path.stem}-{name}")


@pytest.mark.parametrize("verdict", ["let-go", "wrong-person"])
@pytest.mark.parametrize(("loaded", "cut"), list(cases()))
def test_no_shipped_ending_names_an_answer_that_the_player_has_not(loaded, cut, verdict):
    play = Play(loaded, cut=cut).do("clock")
    play.state.trial.verdict, play.state.contest, play.state.story.at = verdict, None, ""
    play.do("note", text="I give up.")
    assert play.view.ending.sealed
    for question in play.game.episode.case.questions:
        if len(question.choices) > 1:
            assert question.choices[question.answer] not in play.text


def test_what_was_missed_is_only_counted_where_another_cut_could_use_it():
    play = Play(CASE + "## Cut: Other\nguilty: Bob\n").do("let-go", "yes").do("reveal")
    assert play.view.ending.missed == ["1 clue"] and "cuff" not in play.story
