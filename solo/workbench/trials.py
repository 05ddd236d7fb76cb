"""What only play can show: a proof in time when every roll fails, and no way to get stuck."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from solo.engine.clock import span
from solo.engine.game import Game
from solo.engine.heroes import Hero
from solo.engine.offers import Option
from solo.workbench.bots import Detective, merit
from solo.workbench.flow import NO_WAY_OUT, WAY_OUT_FIX
from solo.workbench.games import ENDLESS, NO_OPTIONS, play_out, player_for, refereed
from solo.workbench.graph import Rule
from solo.workbench.referee import Referee
from solo.workbench.survey import Cut, Survey
from solo.workbench.trails import PROOF

TRIES = 12
SAMPLED_MOVES, MOST_GAMES, MOVES_A_GAME = 900, 60, 300
# What a plan reckons on losing to a roll that it needs, or to anything else that is not sure.
_DOUBT = {"success": 90, "closing": 5, "chance": 10_000, "verdict": 1_000_000}


class _Guided(Detective):
    """Is handed the options of one proof, and takes those first."""

    def __init__(self, dice: Random, plan: set[str]) -> None:
        super().__init__(dice)
        self.plan = plan

    def wants(self, option: Option) -> bool:
        if option.id in self.sight.to_do:
            liars = {liar for claim, _, liar in self.reading.lies if claim in self.plan}
            planned = option.id in self.plan and self.sight.to_do[option.id]
            return bool(planned or self.subjects(option) & (liars | self._talkers()))
        name = option.id.partition("~")[0].replace("break-in:", "go:")
        return name in self.plan

    def pick_choice(self, choices: Sequence[Option]) -> Option:
        # In the author's order, so that the way out comes last, but by the planned side of a fork.
        planned = [option for option in choices if self.wants(option)]
        return planned[0] if planned else max(choices[:2], key=merit)

    def _talkers(self) -> set[str]:
        return {who for who, _ in self.reading.remarks}


def race_the_clock(survey: Survey, cut: Cut, hero: Hero[Any]) -> int | None:
    """Plays with every roll failed until a proof is in hand, and returns the minutes it took."""
    # A proof must not rest on the luck of a stock event.
    show, deadline = replace(survey.show, events=()), cut.episode.deadline
    for seed in range(TRIES):
        game, dice = Game(show, hero, seed, cut.id), Random(seed)
        bot = Detective(dice) if seed % 3 == 2 else _Guided(dice, _plan(cut, dice, seed / TRIES))
        referee = Referee(game)
        state = play_out(
            game, refereed(game, bot, referee), "fail", until=referee.holds_proof
        ).state
        if referee.holds_proof(state) and not state.verdict and not state.misfires:
            return min(state.now, deadline or state.now)
    limit = f" within {span(deadline)}" * bool(deadline)
    said = f"With every roll failed, {TRIES} planned games found no proof{limit}."
    fix = 'Add hours, or shorten a "takes:" or a "late:". ' * bool(deadline)
    fix += f'"solo playtest --fail-rolls --transcript" shows {hero.name} trying.'
    survey.error(survey.show.script.header.line, said, fix, cut)
    return None


def _plan(cut: Cut, dice: Random, spread: float) -> set[str]:
    def price(rule: Rule) -> float:
        return (rule.minutes + _DOUBT.get(rule.tag, 0)) * (1 + 2 * spread * dice.random())

    rules = cut.graph.cheapest(PROOF, price)
    return {rule.move for rule in rules} | {r.gives[1] for r in rules if r.gives[0] == "broke"}


def wander(survey: Survey, hero: Hero[Any]) -> int:
    """Plays at random, reports where a game stops dead, and returns how many were played."""
    moves = 0
    for seed in range(MOST_GAMES):
        if seed >= len(survey.cuts) and moves >= SAMPLED_MOVES:
            return seed
        cut = survey.cuts[seed % len(survey.cuts)]
        game = Game(survey.show, hero, seed, cut.id)
        bot = "rambler" if cut.episode.case.questions else "random"
        played = play_out(game, player_for(game, bot), most=MOVES_A_GAME)
        moves += len(played.moves)
        if played.stuck in ("", ENDLESS.format(MOVES_A_GAME)):
            continue
        scene = cut.episode.scenes[played.scene]
        if played.stuck == NO_OPTIONS:
            survey.error(scene.line, NO_WAY_OUT.format(scene.name), WAY_OUT_FIX)
        else:
            survey.error(scene.line, played.stuck)
    return MOST_GAMES
