"""The lines round the options: the question, any complaint, and the entry under the pointer."""

from collections.abc import Sequence

from solo.engine.view import View
from solo.present.options import Option
from solo.tui.ink import BLANK, Lines, heading, ink, wrap


def rule(words: str, style: str, width: int) -> Lines:
    """The line between the story and the options, with any words set into it."""
    if not words:
        return [ink(("─" * width, "$faint"))]
    return [heading(words, width, style)] if len(words) < width - 3 else wrap((words, style), width)


def alert(message: str, style: str, width: int) -> Lines:
    return wrap((message, style), width, ("! ", style))[:4] if message else []


def read_on(width: int) -> Lines:
    sign = ink((" ▼ Space for your options ", "bold $background on $accent"))
    return [sign.pad_left(max(0, width - sign.cell_length))]


def invitation(options: int) -> str:
    """What an empty command line says."""
    if options < 10:
        return " Press a number, or type what you do"
    last = min(9, options // 10)
    waiting = {1: "1 needs", 2: "1 and 2 need"}.get(last, f"1 to {last} need")
    return f" Press a number ({waiting} Enter here), or type what you do"


def evidence(view: View, options: Sequence[Option]) -> list[str]:
    """The notebook's text for each option, if any of them is an entry."""
    notes = {entry.id: entry.text or entry.name for entry in view.notebook}
    texts = [notes.get(option.pick, "") for option in options]
    return texts if any(texts) else []


def entry_lines(texts: Sequence[str], index: int | None, room: int, width: int) -> Lines:
    if not texts:
        return []
    edge = ("  ┃ ", "$accent")
    text = ("↑ ↓ to read each entry", "$muted") if index is None else (texts[index], "italic")
    lines = wrap(text, width, edge, edge)
    if len(lines) > room * 2:
        lines[room * 2 - 1 :] = [ink(edge, ("… Tab for the whole entry", "$muted"))]
    return lines + [BLANK] * (room - len(lines))
