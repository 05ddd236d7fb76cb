from functools import cache

import pytest

from solo.engine import loop
from solo.engine.actions import Conclude, Connect, Go
from solo.engine.game import Game
from solo.engine.ids import id_of
from solo.engine.turn import Turn
from solo.engine.view import view
from solo.library.episodes import find_episode
from solo.library.shows import load_show
from solo.present.menus import Menus
from solo.workbench.games import play_out, player_for
from solo.workbench.referee import Referee, sight_of
from tests.support import load
from tests.workbench.episodes import edited

loaded_once = cache(load)


def played(text, bot="detective", seed=1, rig=""):
    loaded = loaded_once(text)
    game = Game(loaded.show, loaded.cast(), seed)
    return play_out(game, player_for(game, bot), rig)


def test_a_bot_is_told_only_what_the_player_sees_and_holds():
    loaded = load_show(find_episode("pilot"))
    for seed in range(3):
        game = Game(loaded.show, loaded.cast(), seed)
        player, referee, (state, _) = player_for(game, "sweeper"), Referee(game), loop.start(game)
        while not state.story.ending:
            turn = Turn(game, state)
            seen, reading = view(game, state), referee.read(turn)
            sight = sight_of(turn, loop.offers(turn))
            shown = {option.step: option for option in Menus(game, state).at(()).playable}
            for action, offer in sight.offers.items():
                told = offer if offer.unlisted else shown[action]
                assert (offer.odds, offer.minutes) == (told.odds, told.minutes)
            assert sight.suspects == {person.id for person in seen.people if person.suspect}
            assert sight.to_do.items() <= {(Go(lead.id), lead.to_do) for lead in seen.leads}
            named = {
                e for idea in reading.thoughts if isinstance(idea, Connect) for e in idea.picks
            }
            named |= {ways[0].entry for _, _, ways in reading.lies}
            plain = [each.id for each in game.episode.case.challenges if not each.sentence]
            named |= {reading.evidence[name][0] for name in plain if name in reading.evidence}
            assert named <= {entry.id for entry in seen.notebook}
            asked = {idea.question for idea in reading.thoughts if isinstance(idea, Conclude)}
            assert asked <= {question.id for question in seen.questions if question.ready}
            state, _ = loop.play_by(game, state, player)


@pytest.mark.parametrize("bot", ["detective", "sweeper"])
def test_a_reader_waits_for_the_call_and_goes_back_to_the_liar(bot):
    # More calls are due than a hero's contacts can hurry.
    game = played(
        edited(
            "    clue: Slip",
            "    clue: A, B, C, D\n    clue: Slip",
            "hours: 3",
            "hours: 6",
            "1 hour",
            "3 hours",
        ),
        bot,
        rig="fail",
    )
    moves = [id_of(move) for move in game.moves]
    assert moves.index("wait") < moves.index("go:office") < moves.index("show:ann")
    assert game.state.story.ending.verdict == "conviction"


def test_a_reader_gets_a_warrant_unless_there_is_no_time():
    assert not played(edited("about: the money", "warrant: 30"), rig="pass").state.case.broken_into
    assert played(edited("about: the money", "warrant: 5 hours"), rig="pass").state.case.broken_into


def test_the_detective_skips_leads_about_the_cleared_and_the_sweeper_does_not():
    text = edited(
        "  clue: Ink",
        "  clue: Ink\n  clue: Limp",
        more="## Deduction: Not Bob\nfrom: Ink, Limp\nclears: Bob\n## Place: Flat\nabout: Bob",
    )
    visits = {
        bot: sum("flat" in played(text, bot, seed, "pass").state.story.seen for seed in range(6))
        for bot in ("detective", "sweeper")
    }
    assert visits["detective"] == 0 < visits["sweeper"]


def test_with_no_proof_a_reader_names_whoever_is_left():
    text = edited("from: Ink, Slip", "from: Ink, Slip\nclears: Bob", "broken by: Slip\n", "")
    for seed in range(4):
        state = played(text, seed=seed).state
        assert (state.trial.accused, state.story.ending.verdict) == (["ann"], "plea")


def test_with_nothing_to_go_on_a_reader_can_only_guess():
    text = "# Blank\nguilty: Ann\n## Suspect: Ann\n## Suspect: Bob\n"
    text += "## Scene: A\nwith: Ann, Bob\nclue: X"
    assert {played(text, seed=seed).state.trial.accused[0] for seed in range(8)} == {"ann", "bob"}


def test_a_reader_is_not_told_which_of_two_like_suspects_did_it():
    text = edited("by: Ann\n", "", "about: Ann\n", "")
    games = [played(text, seed=seed, rig="pass").state.trial for seed in range(8)]
    assert {trial.accused[0] for trial in games} == {"ann", "bob"}
