"""What only play can show: a proof in time when every roll fails, and no way to get stuck."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from solo.engine.actions import Action
from solo.engine.game import Game
from solo.engine.heroes import Hero
from solo.engine.offers import AnyOffer
from solo.text import span
from solo.workbench.bots import Detective, merit, plainly, subjects
from solo.workbench.games import Endless, NoOptions, play_out, player_for, refereed
from solo.workbench.graph import Rule
from solo.workbench.reachability import PROOF
from solo.workbench.referee import Referee
from solo.workbench.shape import NO_WAY_OUT, WAY_OUT_FIX
from solo.workbench.survey import Cut, Survey

TRIES = 12
SAMPLED_MOVES, MOST_GAMES, MOVES_A_GAME = 900, 60, 300
# What a plan reckons on losing to a roll that it needs, or to anything else that is not sure.
_DOUBT = {"success": 90, "closing": 5, "favor": 5_000, "chance": 10_000, "verdict": 1_000_000}


class _Guided(Detective):
    """Is handed the moves of one proof and the claims that it breaks, and sees to those first."""

    def __init__(self, dice: Random, plan: set[Action | str]) -> None:
        super().__init__(dice)
        self.plan = plan

    def wants(self, offer: AnyOffer) -> bool:
        if offer.action not in self.sight.to_do:
            return plainly(offer.action) in self.plan
        liars = {liar for claim, liar, _ in self.reading.lies if claim in self.plan}
        planned = offer.action in self.plan and self.sight.to_do[offer.action]
        return bool(planned or subjects(offer) & (liars | self._talkers()))

    def pick_choice(self, choices: Sequence[AnyOffer]) -> AnyOffer:
        # In the author's order, so that the way out comes last, but by the planned side of a fork.
        planned = [offer for offer in choices if self.wants(offer)]
        return planned[0] if planned else max(choices[:2], key=merit)

    def _talkers(self) -> set[str]:
        return {remark.who for remark in self.reading.remarks}


def race_the_clock(survey: Survey, cut: Cut, hero: Hero[Any]) -> int | None:
    """Plays with every roll failed until a proof is in hand, and returns the minutes it took."""
    # A proof must not rest on the luck of a stock event.
    show, deadline = replace(survey.show, events=()), cut.episode.deadline
    for seed in range(TRIES):
        game, dice = Game(show, hero, seed, cut.id), Random(seed)
        bot = Detective(dice) if seed % 3 == 2 else _Guided(dice, _plan(cut, dice, seed / TRIES))
        referee = Referee(game)
        state = play_out(game, refereed(bot, referee), "fail", until=referee.holds_proof).state
        if referee.holds_proof(state) and not state.trial.verdict and not state.trial.misfires:
            return min(state.clock.now, deadline or state.clock.now)
    limit = f" within {span(deadline)}" if deadline else ""
    said = f"With every roll failed, {TRIES} planned games found no proof{limit}."
    fix = 'Add hours, or shorten a "takes:" or a "late:". ' if deadline else ""
    fix += f'"solo playtest --fail-rolls --transcript" shows {hero.name} trying.'
    survey.error(survey.show.script.header.line, said, fix, cut)
    return None


def _plan(cut: Cut, dice: Random, spread: float) -> set[Action | str]:
    def price(rule: Rule) -> float:
        return (rule.minutes + _DOUBT.get(rule.tag, 0)) * (1 + 2 * spread * dice.random())

    rules = cut.graph.cheapest(PROOF, price)
    claims = {rule.gives[1] for rule in rules if rule.gives[0] == "broke"}
    return {*claims, *(rule.action for rule in rules if rule.action)}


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
        if not played.stuck or isinstance(played.stuck, Endless):
            continue
        scene = cut.episode.scenes[played.scene]
        if isinstance(played.stuck, NoOptions):
            survey.error(scene.line, NO_WAY_OUT.format(scene.name), WAY_OUT_FIX)
        else:
            survey.error(scene.line, str(played.stuck))
    return MOST_GAMES
