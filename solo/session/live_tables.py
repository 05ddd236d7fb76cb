"""Lets `roll` find a table file that is added or edited while a game is open."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from solo.engine.actions import Action, Roll
from solo.engine.events import Event
from solo.engine.game import Game
from solo.library.oracle import load_oracle, own_file_stamps
from solo.problems import Problem, SoloError
from solo.text import slug

MOST_FAULTS = 3


class LiveTables:
    def __init__(self, game: Game[Any]) -> None:
        self._game, self._stamps = game, own_file_stamps(game.rulebook.id)

    @contextmanager
    def read_for(self, action: Action) -> Iterator[list[Event]]:
        """Gives warnings of bad files. If the roll then fails, they may be why."""
        faults = [str(each) for each in self._refresh()] if isinstance(action, Roll) else []
        try:
            yield [Event("warning", fault) for fault in faults[:MOST_FAULTS]]
        except SoloError as error:
            if not faults:
                raise
            raise SoloError("\n".join((str(error), *faults[:MOST_FAULTS]))) from None

    def _refresh(self) -> list[Problem]:
        """Takes up the files that have changed, and returns what is wrong with them."""
        game, stamps = self._game, own_file_stamps(self._game.rulebook.id)
        changed = {file for file, stamp in stamps.items() if self._stamps.get(file) != stamp}
        if not changed:
            return []
        oracle = load_oracle(game.rulebook.id)
        carried = {slug(part.name) for part in game.show.script.carried if part.kind == "table"}
        edited = {k: t for k, t in oracle.tables.items() if t.file in changed and k not in carried}
        game.rollable = {**oracle.tables, **game.rollable, **edited}
        self._stamps = stamps
        return [each for each in oracle.problems if each.file in changed and not each.warning]
