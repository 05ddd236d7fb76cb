"""One bot's game, through the same `play` that people use."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from solo.engine import loop
from solo.engine.events import Event
from solo.engine.game import Game
from solo.engine.offers import Move
from solo.engine.state import State
from solo.problems import SoloError
from solo.workbench.bots import READERS, Sweeper
from solo.workbench.referee import Referee, sight_of

NO_OPTIONS = "The player has nothing to choose."
ENDLESS = "The story has not ended after {:,} moves."
MOST_MOVES, MOVES_A_SCENE = 2000, 20

# Gives the next move, or None if there is none to make.
Player = Callable[[State], Move | None]


class Played(NamedTuple):
    """`stuck` says why a game did not end. `scene` is the last one of the episode's own."""

    state: State
    moves: list[Move]
    events: list[Event]
    stuck: str
    scene: str


def player_for(game: Game[Any], bot: str) -> Player:
    dice = Random(f"{bot} {game.seed}")
    if bot in READERS:
        return refereed(game, READERS[bot](dice), Referee(game))

    def any_option(state: State) -> Move | None:
        options = loop.options(game, state)
        return Move(dice.choice(options).id) if options else None

    return any_option


def refereed(game: Game[Any], bot: Sweeper, referee: Referee) -> Player:
    def next_move(state: State) -> Move | None:
        sight = sight_of(game, state)
        return bot.move(sight, referee.read(state)) if sight.options else None

    return next_move


def play_out(
    game: Game[Any],
    player: Player,
    rig: str = "",
    most: int = 0,
    until: Callable[[State], object] = lambda state: state.ending,
) -> Played:
    scenes = game.episode.scenes
    most = most or MOST_MOVES + MOVES_A_SCENE * len(scenes)
    state, moves, events, stuck = State(), list[Move](), list[Event](), ""
    try:
        state, events = loop.start(game, rig)
        while not stuck and not state.ending and not until(state):
            if len(moves) == most:
                stuck = ENDLESS.format(most)
            elif move := player(state):
                moves.append(move)
                state, happened = loop.play(game, state, move)
                events += happened
            else:
                stuck = NO_OPTIONS
    except SoloError as error:
        stuck = str(error)
    return Played(state, moves, events, stuck, _last_scene(game, state, events) if stuck else "")


def as_typed(moves: list[Move]) -> str:
    """The moves as `solo play` reads them, one option's id a line."""
    lines = (line for m in moves for line in (m.option, *(loop.PICK + pick for pick in m.picks)))
    return "".join(f"{line}\n" for line in lines)


def _last_scene(game: Game[Any], state: State, events: list[Event]) -> str:
    scenes = game.episode.scenes
    if state.at in scenes:
        return state.at
    by_name = {scene.name: scene.id for scene in scenes.values()}
    shown = (event.title for event in reversed(events) if event.kind in ("scene", "act"))
    return next((by_name[title] for title in shown if title in by_name), game.episode.start)
