"""The published figures, the odds on the options, and which option is best, by playing."""

from copy import copy
from math import sqrt

import pytest

from tests.rulebooks.mean_streets.stage import (
    episode,
    first_of,
    futures,
    games,
    hero,
    outcome,
    play_out,
    running,
    scene,
)

RUNS = 500


def near(chance, runs=RUNS):
    return pytest.approx(chance, abs=3 * sqrt(chance * (1 - chance) / runs) + 1e-9)


def exact(play, option, win, good, bad):
    """The chance of winning with one option, down both branches of every decision."""
    if not play.state.contest:
        return outcome(play.last) == win
    odds, total = play.option(option).odds, 0
    for weight, dice in ((odds, good), (1 - odds, bad)):
        branch = copy(play)
        branch.events = []
        total += weight * exact(branch.do(option, dice=dice), option, win, good, bad)
    return total


@pytest.mark.parametrize(("skill", "chance"), [(2, 0.11), (3, 0.50), (4, 0.89)])
def test_taking_every_hazard_head_on(skill, chance):
    play = scene("chase", hero(running=skill), tricks="no")
    assert exact(play, "hazard", "caught", [1], [6]) == pytest.approx(chance, abs=0.005)


@pytest.mark.parametrize(
    ("skill", "resolve", "chance"), [(3, 3, 0.748), (4, 4, 0.564), (4, 5, 0.189)]
)
def test_bare_interrogations(skill, resolve, chance):
    star, suspect = hero(interrogation=skill), {"coolness": resolve}
    play = scene("interrogation", star, suspect, lawyer="9 hours", moods="weary")
    assert exact(play, "question", "talks", [1, 6], [1, 1]) == pytest.approx(chance, abs=0.0006)


@pytest.mark.parametrize(
    ("skill", "theirs", "chance", "decisions"),
    [(3, 3, 0.464, 3.6), (3, 2, 0.880, 2.5), (5, 3, 0.736, 3.4), (1, 3, 0.076, 3.4)],
)
def test_bare_fights(skill, theirs, chance, decisions):
    show = episode("fight", {"fighting": theirs, "toughness": theirs}, tricks="no", runs_after=0)
    turns = list(games(show, hero(fighting=skill), RUNS))
    made = sum(play_out(turn, first_of("attack")) for turn in turns)
    assert sum(outcome(turn.events) == "won" for turn in turns) / RUNS == near(chance)
    assert made / RUNS == pytest.approx(decisions, abs=0.15)


@pytest.mark.parametrize(("plan", "weapon"), [("wild", ""), ("wary", ""), ("wild", "a cane")])
def test_the_odds_on_an_attack_are_what_happens(plan, weapon):
    extra, foe = "## Cast: Lou\nfighting: 4\n", {"weapon": "cosh"}
    star = hero(fighting=2, weapon=weapon or "none")
    play = scene("fight", star, foe, extra=extra, foes="Vic, Lou", runs_after=2)
    running(play)["plan"] = plan
    shown, turns = play.option("attack"), list(futures(play, "attack", RUNS))
    said = [[e.text for e in turn.events if e.kind == "change"] for turn in turns]
    assert sum("Vic is disarmed." in texts for texts in said) / RUNS == near(shown.odds)
    hurt = sum(any(text.startswith("You are") for text in texts) for texts in said)
    assert hurt / RUNS == near(int(shown.risk.removeprefix("hurt ").rstrip("%")) / 100)


def test_the_odds_on_a_question_count_the_lawyer():
    play = scene("interrogation", hero(interrogation=2), lawyer="2 minutes")
    assert play.option("question").odds == pytest.approx((1 - (4 / 6) ** 2) / 2)
    turns = futures(play, "question", RUNS)
    shaken = sum(any("resolve drops" in e.text for e in turn.events) for turn in turns)
    assert shaken / RUNS == near(play.option("question").odds)


def test_the_odds_on_melting_into_a_crowd_count_the_spotter():
    play = scene("getaway", hero(dress_sense=2), {"eye_for_detail": 3}, tricks="no").do("round")
    gone = sum(
        turn.contest is None and outcome(turn.events) == "escaped"
        for turn in futures(play, "crowd", RUNS)
    )
    assert play.option("crowd").odds == pytest.approx((3 + 4 + 5 + 6) / 36)
    assert gone / RUNS == near(0.5)


def best(play, options, worth, then, minute=0.003, step=0.15, runs=60):
    """The option that pays best, less the minutes and the steps up the Scale that follow it."""

    def value(option):
        total = 0
        for turn in futures(play, option, runs):
            play_out(turn, first_of(*then))
            total += worth.get(outcome(turn.events), 0)
            total -= minute * turn.state.clock.now + step * turn.tally.justice
        return total

    offered = {option.id for option in play.menu.options + play.menu.folded}
    return max((option for option in options if option in offered), key=value)


def test_the_best_reply_in_a_chase_depends_on_the_tell_and_on_the_hero():
    def pick(intent, **levels):
        play = scene("chase", hero(**{"running": 3} | levels))
        running(play).update(gap=4, stretch=4, intent=intent)
        options = ("hazard", "shortcut", "round", "force")
        return best(play, options, {"caught": 1}, ["hazard", "scan"], runs=150)

    assert [pick(intent) for intent in ("sprint", "crush")] == ["hazard", "force"]
    assert pick("trap", coolness=5) == "round"
    assert pick("trap", coolness=1, resourcefulness=5) == "shortcut"


def test_no_way_to_get_away_is_always_best():
    def pick(star, foe):
        play = scene("getaway", star, foe, tricks="no", stretches=4)
        running(play).update(gap=2, stretch=3)
        options = ("hazard", "crowd", "obstacle", "shortcut")
        return best(play, options, {"escaped": 1}, ["hazard"])

    assert pick(hero(running=1, dress_sense=1), {"running": 3}) == "crowd"
    assert pick(hero(running=1, dress_sense=5), {"running": 1}) == "obstacle"
    assert pick(hero(running=5, dress_sense=5), {"running": 5}) == "hazard"


def test_no_way_to_keep_watch_is_always_best():
    def pick(level, worth, options, *moves, state=(), **costs):
        play = scene("stakeout", hero(stakeout=level), more="More.", moves_in="In.", made="Made.")
        for move in moves:
            play.do(move)
        running(play).update(state)
        return best(play, options, worth, ["warrant", "hold", "clear-off"], **costs)

    wires = ("warrant", "no-warrant")
    assert pick(5, {"more": 1}, wires, "tap") == "warrant"
    assert pick(5, {"more": 1}, wires, "tap", minute=0.02) == "no-warrant"
    stakes, next_moves = {"more": 1, "moves-in": 0.5}, ("move-in", "hold")
    state = {"seen": True, "intent": "show", "suspicion": 2}
    assert pick(1, stakes, next_moves, "watch", state=state) == "move-in"
    assert pick(5, stakes, next_moves, "watch", state=state) == "hold"
