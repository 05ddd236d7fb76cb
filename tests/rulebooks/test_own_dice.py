"""Random games of every rulebook, played with the game's dice and again with those faces typed."""

from random import Random

import pytest
from msgspec.structs import replace

from solo.dice.faces import read_faces
from solo.dice.roller import Roller
from solo.engine import loop
from solo.engine.game import Game
from solo.engine.own_dice import GAME_ROLLS, QUIET, DiceWanted, Hand
from solo.engine.state import copy_of
from solo.engine.turn import Turn
from solo.library.episodes import episode_paths
from solo.library.shows import load_show
from solo.rulebooks import REGISTRY
from solo.workbench.bots import any_action
from tests.rulebooks.test_true_odds import episode
from tests.support import load


class Onlooker(Hand):
    """Leaves every roll to the game, and notes what a player with those dice would type."""

    def __init__(self):
        super().__init__([GAME_ROLLS] * 500)
        self.lines = []

    def throw(self, roll, games, spare):
        self.lines.append(" ".join(str(faces[0]) for faces in games))
        self.lines += [str(face) for faces in games for face in faces[1:]]
        return super().throw(roll, games, spare)


def games(rules):
    path = next(p for p in episode_paths() if f"\nrules: {rules}\n" in p.read_text("utf-8"))
    shipped = load_show(path)
    for seed in range(3):
        for loaded in (shipped, load(episode(rules, Roller(seed, "episode")))):
            yield Game(loaded.show, loaded.cast(), seed), Random(seed)


def moves(game, dice):
    state, _ = loop.start(game)
    for _ in range(60):
        if not (action := any_action(loop.offers(Turn(game, copy_of(state))), dice)):
            return
        after, events = loop.play(game, state, action)
        yield state, action, after, events
        state = after


def typed_in(game, state, action, lines):
    answers = []
    for line in lines:
        with pytest.raises(DiceWanted) as wanted:
            loop.play(game, state, action, Hand(answers))
        roll = wanted.value.roll
        answers.append(read_faces(line, roll.sides, roll.summed))
    return loop.play(game, state, action, Hand(answers))


def uncredited(ending):
    return ending and replace(ending, figures=[row for row in ending.figures if row[0] != "Dice"])


def as_the_games(event):
    event = replace(event, ending=uncredited(event.ending))
    return replace(event, throw=replace(event.throw, own=False)) if event.throw else event


@pytest.mark.parametrize("rules", REGISTRY)
def test_the_games_own_faces_typed_in_tell_the_same_story(rules):
    thrown = 0
    for game, dice in games(rules):
        hero = game.hero.name
        for state, action, after, events in moves(game, dice):
            onlooker = Onlooker()
            assert loop.play(game, state, action, onlooker)[0] == after
            own, told = typed_in(game, state, action, onlooker.lines)
            assert [as_the_games(event) for event in told if event.tag != QUIET] == events
            story = replace(own.story, ending=uncredited(own.story.ending))
            assert replace(own, story=story, luck=replace(own.luck, own_rolls=0)) == after

            rolls = [event for event in told if event.throw]
            asked = after.luck.open_rolls - state.luck.open_rolls
            assert sum(event.throw.own for event in rolls) == own.luck.own_rolls == asked
            for event in rolls:
                if event.secret or event.throw.who in ("Vic", "Lou", "The judge"):
                    assert not event.throw.own
                elif event.throw.who == hero and event.throw.faces:
                    assert event.throw.own
            thrown += asked
    assert thrown > 30


@pytest.mark.parametrize("rules", REGISTRY)
def test_any_faces_that_the_dice_could_show_finish_the_move(rules):
    for game, dice in games(rules):
        for state, action, _, _ in moves(game, dice):
            answers = []
            while True:
                try:
                    after, events = loop.play(game, state, action, Hand(answers))
                    break
                except DiceWanted as wanted:
                    faces = tuple(dice.randint(1, sides) for sides in wanted.roll.sides)
                    total = (sum(faces),) if wanted.roll.summed else faces
                    answers.append(dice.choice((faces, total, GAME_ROLLS)))
            own = [event for event in events if event.throw and event.throw.own]
            assert len(own) == after.luck.own_rolls
            assert bool(own) == any(answers)
