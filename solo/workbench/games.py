"""One bot's game, through the same loop that people use."""

from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from solo.engine import loop
from solo.engine.actions import Action
from solo.engine.events import Event
from solo.engine.game import Game
from solo.engine.ids import steps_of
from solo.engine.loop import Player
from solo.engine.offers import AnyOffer
from solo.engine.state import Rig, State
from solo.engine.turn import AnyTurn
from solo.problems import SoloError
from solo.workbench.bots import READERS, Sweeper, any_action
from solo.workbench.referee import Referee, sight_of

MOST_MOVES, MOVES_A_SCENE = 2000, 20


class NoOptions(SoloError):
    def __init__(self) -> None:
        super().__init__("The player has nothing to choose.")


class Endless(SoloError):
    def __init__(self, moves: int) -> None:
        super().__init__(f"The story has not ended after {moves:,} moves.")


class Played(NamedTuple):
    """`stuck` is why a game did not end. `scene` is the last one of the episode's own."""

    state: State
    moves: list[Action]
    events: list[Event]
    stuck: SoloError | None
    scene: str


def player_for(game: Game[Any], bot: str) -> Player:
    dice = Random(f"{bot} {game.seed}")
    if bot in READERS:
        return refereed(READERS[bot](dice), Referee(game))
    return lambda _, offers: any_action(offers, dice)


def refereed(bot: Sweeper, referee: Referee) -> Player:
    def next_move(turn: AnyTurn, offers: list[AnyOffer]) -> Action | None:
        sight = sight_of(turn, offers)
        return bot.move(sight, referee.read(turn)) if sight.offers else None

    return next_move


def play_out(
    game: Game[Any],
    player: Player,
    rig: Rig = "",
    most: int = 0,
    until: Callable[[State], object] | None = None,
) -> Played:
    most = most or MOST_MOVES + MOVES_A_SCENE * len(game.episode.scenes)
    state, moves, events = State(), list[Action](), list[Event]()

    # A move is noted before it is made, since it may be the one that goes wrong.
    def noting(turn: AnyTurn, offers: list[AnyOffer]) -> Action | None:
        if action := player(turn, offers):
            moves.append(action)
        return action

    try:
        state, events = loop.start(game, rig)
        while not state.story.ending and not (until and until(state)):
            if len(moves) == most:
                raise Endless(most)
            if not (played := loop.play_by(game, state, noting)):
                raise NoOptions
            state, happened = played
            events += happened
    except SoloError as error:
        return Played(state, moves, events, error, _last_scene(game, state, events))
    return Played(state, moves, events, None, "")


def as_typed(moves: list[Action]) -> str:
    """The moves as `solo play` reads them, one option's id a line."""
    return "".join(f"{line}\n" for action in moves for line in steps_of(action))


def _last_scene(game: Game[Any], state: State, events: list[Event]) -> str:
    scenes = game.episode.scenes
    if state.story.at in scenes:
        return state.story.at
    by_name = {scene.name: scene.id for scene in scenes.values()}
    shown = (event.title for event in reversed(events) if event.kind in ("scene", "act"))
    return next((by_name[title] for title in shown if title in by_name), game.episode.start)
