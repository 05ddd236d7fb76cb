"""Actions as the engine takes them, with no menu in the way."""

import pytest
from msgspec import json

from solo.commands.controller import Controller
from solo.engine import evidence, loop
from solo.engine.actions import Accuse, Choose, Connect, Go, Jump, LetGo, Note, Show
from solo.engine.evidence import Effect
from solo.engine.ids import Move, read, written
from solo.engine.offers import IllegalMove, every_way
from solo.present import folds
from solo.present.options import Fold
from solo.session.session import Session
from tests.support import Play, load

CASE = """
# The Till
guilty: Vic
oracle: off

## Place: The Bar
with: Vic, Lou
clue: Home all night, The stub, The hat, The coat, The bill

- Force the till
  roll: fighting
  success: It opens.

## Place: The Yard

## Suspect: Vic
- The hat
  shown: The hat
  Vic: Not my size.

## Suspect: Lou

## Claim: Home all night
by: Vic
broken by: The stub

## Clue: The stub
## Clue: The hat
## Clue: The bill
## Clue: The coat
about: Vic

## Challenge: Where was he?
answered by: Home all night
"""


@pytest.fixture
def play():
    return Play(CASE)


def test_a_whole_accusation_is_one_move(play):
    play.do("show:vic", "the-stub")
    state, _ = loop.play(play.game, play.state, Accuse(("vic",), ("the-stub",)))
    assert state.story.ending.result == "solved"


@pytest.mark.parametrize(
    ("action", "why"),
    [
        (Accuse(("vic",)), "Challenge 1 of 1"),
        (Accuse(("vic", "the-stub")), "cannot be played with those picks"),
        (Accuse(("vic",), ("the-stub", "the-hat")), "not on offer"),
        (Show("vic", "the-gun"), "not on offer"),
        (Connect("the-hat", "the-hat"), "not on offer"),
        (Connect("", "the-hat"), "and what else"),
        (Choose("force-the-till", way="magic"), "not on offer"),
        (Go("the-yard", breaking_in=True), "not on offer"),
        (Note(""), "some words"),
        (Jump("the-yard"), "not on offer"),
    ],
)
def test_an_action_that_was_not_offered_is_refused_and_changes_nothing(play, action, why):
    before = json.encode(play.state)
    with pytest.raises(IllegalMove, match=why):
        loop.play(play.game, play.state, action)
    assert json.encode(play.state) == before


def test_every_offer_is_read_back_from_its_id(play):
    offers = loop.offers(play.turn)
    actions = [offer.action for offer in every_way(offers)]
    assert len(actions) > len(offers)
    for action in (*actions, Show("vic", "the-hat"), Accuse(("lou",), ("-",))):
        assert read(json.decode(json.encode(written(action)), type=Move), offers) == action


@pytest.mark.parametrize(
    ("entry", "before", "after"),
    [
        ("the-stub", Effect.BREAKS, Effect.OLD_NEWS),
        ("the-hat", Effect.ANSWERED, Effect.ANSWERED),
        ("the-coat", Effect.NO_COMMENT, Effect.NO_COMMENT),
        ("the-bill", Effect.NOTHING, Effect.NOTHING),
    ],
)
def test_what_an_entry_does_when_shown_and_when_shown_again(play, entry, before, after):
    assert evidence.effect_of(play.turn, "vic", entry) is before
    assert evidence.effect_of(play.do("show:vic", entry).turn, "vic", entry) is after


def test_a_claim_meets_a_challenge_only_once_it_is_broken(play):
    (challenge,) = play.game.episode.case.challenges
    assert not evidence.meeting(play.turn, challenge, "home-all-night")
    assert evidence.meeting(play.do("show:vic", "the-stub").turn, challenge, "home-all-night")


def begin():
    loaded = load(CASE)
    return Session.begin(loaded, loaded.cast(), seed=1)


def test_opening_a_menu_is_no_move_and_touches_no_file():
    with begin() as session:
        controller, state, stored = Controller(session), session.state, session.path.read_bytes()
        for line in ("more:go-somewhere-else", "back", "accuse", "pick:vic", "pick:the-stub"):
            assert not controller.type(line).error
        assert controller.menu.prompt.startswith("You name Vic.")
        assert controller.menu.prompt.endswith("You offer: The stub.")
        assert (session.moves, session.state, session.path.read_bytes()) == ([], state, stored)
        controller.type("pick:rest")
        assert session.moves == [Move("accuse", picks=("vic", "the-stub"))]


def test_a_half_made_move_is_still_there_after_a_resume_and_can_be_backed_out_of():
    with begin() as session:
        Controller(session).type("accuse vic")
    with Session.resume(session.path) as again:
        controller = Controller(again)
        assert controller.menu.prompt.startswith("Challenge 1 of 1")
        controller.type("back")
        assert [option.pick for option in controller.menu.options] == ["vic", "lou", ""]


def test_a_save_left_in_a_fold_outlives_the_rewording_of_that_fold(monkeypatch):
    with begin() as session:
        Controller(session).take(Fold(folds.ELSEWHERE))
    monkeypatch.setattr(folds, "ELSEWHERE", "Hit the road")
    with Session.resume(session.path) as again:
        assert "Hit the road…" in [option.label for option in Controller(again).menu.options]


def test_walking_away_is_asked_about_first():
    with begin() as session:
        controller = Controller(session)
        controller.take(LetGo())
        assert not session.view.ending
        controller.type("yes")
        assert session.view.ending.verdict == "let go"
