"""A saved game to watch. It reads what was stored, and runs no rules."""

from pathlib import Path
from typing import Self

from msgspec import json

from solo.engine.events import Event, public
from solo.engine.ids import Move
from solo.engine.view import View
from solo.saves.records import BadSave, distrusting
from solo.saves.shelf import SaveInfo, info_from
from solo.saves.store import Store
from solo.saves.upgrade import Snapshot, whole_move

MAX_VIEWS = 400_000_000

_decode = json.Decoder(View).decode


class Tape:
    """Frame 0 is the start, and frame n is the game after move n."""

    def __init__(
        self, info: SaveInfo, views: list[bytes], events: list[list[Event]], moves: list[Move]
    ) -> None:
        self.info, self._views, self._events, self.moves = info, views, events, moves
        self.finished = self.view(-1).ending is not None
        self.scenes = [
            (frame, event.title)
            for frame in range(len(self))
            for event in self.events(frame)
            if event.kind == "scene"
        ]

    @classmethod
    def open(cls, path: Path) -> Self:
        store = Store(path)
        return cls.of(store, info_from(path, store.card()))

    @classmethod
    def of(cls, store: Store, info: SaveInfo) -> Self:
        path, snapshot = info.path, Snapshot()
        views, events, moves, size = [], [], list[Move](), 0
        with distrusting(path):
            for frame in store.wind(snapshot):
                views.append(json.encode(snapshot["view"]))
                events.append(frame.events)
                moves.append(whole_move(frame.move or Move(""), moves[-1] if moves else None))
                if (size := size + len(views[-1])) > MAX_VIEWS:
                    raise BadSave(path, "The game is too large to replay.")
                # A bad frame is refused now, and not halfway through the show.
                _decode(views[-1])
        return cls(info, views, events, moves)

    def __len__(self) -> int:
        return len(self._views)

    def view(self, frame: int) -> View:
        return _decode(self._views[frame])

    def events(self, frame: int, commentary: bool = False) -> list[Event]:
        """What the player saw. The commentary adds the secrets, once the game is over."""
        events = self._events[frame]
        if commentary and self.finished:
            return [
                e for e in events if not (e.secret and (e.kind, e.tag) == ("change", "outcome"))
            ]
        return public(events)
