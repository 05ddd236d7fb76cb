"""The keys, and what can be typed."""

from functools import partial
from typing import ClassVar

from textual.binding import Binding, BindingType

from solo.commands.help import COMMANDS
from solo.tui.ink import BLANK, Lines, fit, heading, wrap
from solo.tui.screens.reader import Reader

_PLAY = (
    ("1 to 9, or ↑ ↓ and Enter", "take an option; among ten or more, 1 waits for Enter"),
    ("Space, PgDn, PgUp", "read on, or look back"),
    ("Tab or F2", "the case board: questions, people, the notebook and the chart"),
    ("F3, F4", "the city, and your hero's sheet"),
    ("Esc", "clear the line, back out of a list, or leave"),
    ("Tab, Shift+↑ ↓", "complete a line, or recall one"),
    ("Ctrl+T, Ctrl+P, Ctrl+Q", "theme, command palette, quit"),
)
_SIGNS = (
    ("◆  ★  ✗", "a clue, a deduction, a claim you have broken"),
    ("■■■□□ 67%", "the exact chance that a roll succeeds"),
    ("! illegal", "what an option risks"),
)
_RERUN = (
    ("Space, + and -", "play or pause, faster and slower"),
    ("← →, ↑ ↓, Home, End", "by move, by scene, to either end"),
    ("C, N", "director's commentary; its next secret"),
    ("T", "take over from here"),
)


class Help(Reader):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("f1", "leave")]

    def __init__(self) -> None:
        parts = {"In play": _PLAY, "You can type": COMMANDS, "Signs": _SIGNS, "In a rerun": _RERUN}
        super().__init__("How to play", *(partial(_part, *part) for part in parts.items()))


def _part(title: str, rows: tuple[tuple[str, str], ...], width: int) -> Lines:
    column = min(width // 2, max(len(keys) for keys, _ in rows) + 2)
    lines = [wrap(meaning, width, fit((keys, "$accent"), column)) for keys, meaning in rows]
    return [BLANK, heading(title.upper(), width), *(line for row in lines for line in row)]
