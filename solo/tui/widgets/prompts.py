"""The lines round the options: the question, and any complaint."""

from solo.tui.ink import Lines, heading, ink, wrap


def rule(words: str, style: str, width: int) -> Lines:
    """The line between the story and the options, with the first line of `words` set in it."""
    if not words:
        return [ink(("─" * width, "$faint"))]
    title, *rest = words.split("\n")
    top = [heading(title, width, style)] if len(title) < width - 3 else wrap((title, style), width)
    return top + [line for each in rest for line in wrap(each, width, "  ", "    ")]


def alert(message: str, style: str, width: int) -> Lines:
    return wrap((message, style), width, ("! ", style))[:4] if message else []


def read_on(width: int, ahead: str) -> Lines:
    sign = ink((f" ▼ Space for your {ahead} ", "bold $background on $accent"))
    return [sign.pad_left(max(0, width - sign.cell_length))]


def invitation(options: int) -> str:
    """What an empty command line says."""
    if options < 10:
        return " Press a number, or type what you do"
    last = min(9, options // 10)
    waiting = {1: "1 needs", 2: "1 and 2 need"}.get(last, f"1 to {last} need")
    return f" Press a number ({waiting} Enter here), or type what you do"
