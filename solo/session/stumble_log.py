"""What a player has tried in vain, kept in the save for the episode's author to learn from."""

from msgspec.structs import replace

from solo.engine.actions import Action
from solo.engine.events import Event
from solo.engine.ids import id_of
from solo.saves.records import MAX_STUMBLES, MAX_TYPED, Stumble
from solo.saves.store import Store
from solo.saves.stumbles import UNREAD


class StumbleLog:
    def __init__(self, store: Store) -> None:
        self._store, self._kept = store, store.stumbles()

    def keep(self, *new: Stumble) -> None:
        if new:
            self._kept = [*self._kept, *new][-MAX_STUMBLES:]
            self._store.keep_stumbles(self._kept)

    def note_what_followed(self, moves_before: int, action: Action, events: list[Event]) -> None:
        """The next move often shows what a refused line was meant to do."""
        waiting = []
        while self._kept and (last := self._kept[-1]).kind in UNREAD and not last.then:
            if last.move != moves_before:
                break
            waiting.append(self._kept.pop())
        told = (event.text for event in events if event.kind == "move")
        then = next(told, id_of(action))[:MAX_TYPED]
        self.keep(*(replace(each, then=then) for each in reversed(waiting)))
