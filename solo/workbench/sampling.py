"""Random games of a story, which look for dead ends and loops that depend on conditions."""

from typing import Any

from solo.engine.game import Game
from solo.engine.heroes import Hero
from solo.workbench.games import Endless, NoOptions, play_out, player_for
from solo.workbench.shape import NO_WAY_OUT, WAY_OUT_FIX
from solo.workbench.survey import Survey

SAMPLED_MOVES, MOST_GAMES, MOVES_A_GAME = 900, 60, 300


def wander(survey: Survey, hero: Hero[Any]) -> int:
    """Plays at random, reports where a game stops dead, and returns how many were played."""
    moves = 0
    for seed in range(MOST_GAMES):
        if seed >= len(survey.cuts) and moves >= SAMPLED_MOVES:
            return seed
        cut = survey.cuts[seed % len(survey.cuts)]
        game = Game(survey.show, hero, seed, cut.id)
        played = play_out(game, player_for(game, "random"), most=MOVES_A_GAME)
        moves += len(played.moves)
        if not played.stuck or isinstance(played.stuck, Endless):
            continue
        scene = cut.episode.scenes[played.scene]
        if isinstance(played.stuck, NoOptions):
            survey.error(scene.line, NO_WAY_OUT.format(scene.name), WAY_OUT_FIX)
        else:
            survey.error(scene.line, str(played.stuck))
    return MOST_GAMES
