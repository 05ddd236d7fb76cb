"""The command line, with history and completion."""

import re
from collections.abc import Callable
from math import inf
from typing import ClassVar

from textual import events
from textual.suggester import Suggester
from textual.widgets import Input

from solo.text import clean

# An Enter so soon after a digit that has already acted is habit, and would skip a page or a word.
HABIT_SECONDS = 0.6


class LineInput(Input):
    """An input that lets no control character in, and makes one line of several."""

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(re.sub(r"\t|\n\s*", " ", clean(text)), start, end)

    def on_paste(self, event: events.Paste) -> None:
        # Textual's own handler keeps only the first line.
        event.prevent_default()
        event.stop()
        self.replace(event.text, *self.selection)


class _Completer(Suggester):
    def __init__(self, complete: Callable[[str], str | None]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return self._complete(value)


class CommandLine(LineInput):
    """`steer` gets each key first, and says whether it took it.

    Keys are steered here, in the order typed, so a fast typist never overtakes the screen.
    """

    # Shared, since a digit on one screen can open the next.
    _digit_acted_at: ClassVar[float] = -inf

    def __init__(
        self, completions: Callable[[], list[str]], steer: Callable[[events.Key], bool]
    ) -> None:
        super().__init__(
            suggester=_Completer(self._completion), select_on_focus=False, compact=True
        )
        self.cursor_blink = False
        self._completions, self._steer = completions, steer
        self._known: list[str] | None = None
        self._history: list[str] = []
        self._recalled = 0

    def forget(self) -> None:
        """The game has moved on, and the completions with it."""
        self._known = None

    def take(self) -> str:
        line, self.value = self.value, ""
        if line.strip() and not line.isdecimal() and self._history[-1:] != [line]:
            self._history.append(line)
        self._recalled = len(self._history)
        return line

    def on_key(self, event: events.Key) -> None:
        key = event.key
        words = bool(self.value and self._history) and not self.value.isdecimal()
        habit = key == "enter" and event.time - self._digit_acted_at < HABIT_SECONDS
        CommandLine._digit_acted_at = -inf
        if key in ("shift+up", "shift+down") or (words and key in ("up", "down")):
            step = -1 if key.endswith("up") else 1
            self._recalled = max(0, min(len(self._history), self._recalled + step))
            self._fill([*self._history, ""][self._recalled])
        elif key == "tab" and self.value:
            self._fill(self._completion(self.value) or self.value)
        elif not (habit or self._steer(event)):
            return
        if key.isdecimal():
            CommandLine._digit_acted_at = event.time
        event.stop()
        event.prevent_default()

    def _fill(self, line: str) -> None:
        self.value, self.cursor_position = line, len(line)

    def _completion(self, typed: str) -> str | None:
        if self._known is None:
            self._known = self._completions()
        start = typed.lower()
        lines = (*self._known, *reversed(self._history))
        found = next((line for line in lines if line.lower().startswith(start)), None)
        return typed + found[len(typed) :] if found and not typed.isdecimal() else None
