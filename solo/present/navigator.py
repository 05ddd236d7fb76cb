"""Where a player stands in the menus, which no game state knows."""

from typing import Any

from solo.engine.actions import Action
from solo.engine.game import Game
from solo.engine.offers import IllegalMove
from solo.engine.state import State
from solo.present.menus import Menus, Trail, after
from solo.present.options import Back, Confirm, Fold, GameRolls, Menu, Shown, Step


class Navigator:
    def __init__(self, game: Game[Any], state: State) -> None:
        self.trail: Trail = ()
        self._menu: Menu | None = None
        self.follow(game, state)

    def follow(self, game: Game[Any], state: State, played: Action | None = None) -> None:
        """The game has moved on or, if nothing was `played`, gone somewhere else altogether."""
        self.menus = Menus(game, state)
        self.go_to(after(self.trail, played) if played else ())

    def go_to(self, trail: Trail) -> None:
        self.trail, self._menu = trail, None

    @property
    def menu(self) -> Menu:
        self._menu = self._menu or self.menus.at(self.trail)
        return self._menu

    def take(self, step: Step) -> Action | None:
        """Returns the action to play, or None if the step only opens or closes a menu."""
        if isinstance(step, Confirm):
            return step.action
        if isinstance(step, Shown | GameRolls):
            raise IllegalMove("No roll is waiting.")
        if isinstance(step, Back):
            if not self.trail:
                raise IllegalMove("There is no menu to leave.")
            self.go_to(self.trail[:-1])
        elif isinstance(step, Fold) or not self.menus.is_ready(step):
            self.go_to(self.menus.opened(self.trail, step))
        else:
            return step
        return None
