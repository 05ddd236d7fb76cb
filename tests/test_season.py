"""What the bundled episodes promise a player."""

import random
from pathlib import Path

import pytest

from solo.case import solver
from solo.engine.evidence import answers_to
from solo.engine.game import Game
from solo.library.episodes import all_episodes, find_episode
from solo.library.heroes import all_heroes
from solo.library.shows import load_show
from solo.workbench.games import play_out, player_for
from tools.record import moves_in, playthrough, rehearsal

EPISODES = {listing.id: listing for listing in all_episodes()[0] if not listing.own}
CASES = [name for name, listing in EPISODES.items() if listing.case]
DRIVER = "who-ran-down-alma-reyes"


def proves(case, held, broken):
    known, challenges = solver.closure(case, held), case.challenges_for(case.truth)
    return all({*answers_to(case, challenge, broken)} & {*known} for challenge in challenges)


@pytest.mark.parametrize("name", EPISODES)
def test_the_committed_playthrough_still_reads_the_same(name):
    """After a change that is meant, `make playthroughs` rewrites them; read the diff."""
    text = (Path(__file__).parent / "playthroughs" / f"{name}.txt").read_text("utf-8")
    seed, moves = moves_in(text)
    assert playthrough(rehearsal(load_show(EPISODES[name].path), seed), moves) == text
    assert ("Result: solved" if name in CASES else "The end") in text


@pytest.mark.parametrize("name", CASES)
def test_the_ready_made_heroes_can_solve_it(name):
    """All of them try the pilot, and three take their turn at each other case."""
    show = load_show(EPISODES[name].path).show
    cuts = list(show.script.cuts)
    heroes = all_heroes(show.rulebook.id)[0]
    tried = heroes if name == "pilot" else random.Random(name).sample(heroes, min(3, len(heroes)))
    for index, hero in enumerate(tried):
        games = (Game(show, hero, seed, cuts[index % len(cuts)]) for seed in range(3))
        endings = (
            play_out(game, player_for(game, "detective")).state.story.ending for game in games
        )
        assert any(ending.result == "solved" for ending in endings), hero.id


def test_the_pilots_proof_needs_a_deduction_and_a_broken_claim_in_every_cut():
    loaded = load_show(find_episode("pilot"))
    for cut, episode in loaded.show.script.cuts.items():
        game = Game(loaded.show, loaded.cast(), 1, cut)
        state, case = play_out(game, player_for(game, "detective")).state, episode.case
        assert proves(case, state.case.notebook, state.case.broken)
        picked = [challenge for challenge in case.challenges if not challenge.sentence]
        answers = {entry for challenge in picked for entry in challenge.answered_by}
        assert answers & set(episode.entries) <= set(case.deductions)
        behind_lies = {
            step.name
            for claim in case.claims
            for step in episode.entries[claim].broken
            if getattr(step, "verb", "") == "clue"
        }
        the_rest = set(episode.entries) - set(case.deductions) - behind_lies
        assert not proves(case, the_rest, ())


def test_the_answers_to_one_cut_of_the_pilot_prove_nothing_in_another():
    cuts = load_show(find_episode("pilot")).show.script.cuts.values()
    for challenges in zip(*(episode.case.challenges for episode in cuts), strict=True):
        answers = [
            set(each.sentence.answers if each.sentence else {*each.answered_by} & {*cut.entries})
            for cut, each in zip(cuts, challenges, strict=True)
        ]
        assert all(answers)
        assert sum(map(len, answers)) == len(set().union(*answers))


def test_every_cut_of_the_pilot_has_a_conclusion_that_blames_an_innocent_and_falls():
    for episode in load_show(find_episode("pilot")).show.script.cuts.values():
        case = episode.case
        false, true = (case.deductions[d] for d in case.inquiries[DRIVER].deductions)
        assert len(case.inquiries) >= 5
        assert false.rests_on and not true.rests_on
        assert [d.sentence.answers[0][0] in case.truth for d in (false, true)] == [False, True]
