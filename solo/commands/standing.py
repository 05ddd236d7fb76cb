"""The commands that mean the same everywhere, and the many ways to say them."""

import re

from solo.commands.english import english, words_in
from solo.commands.matching import NEAR, Thing, find, slip
from solo.present.options import Menu
from solo.text import slug

WORDS = {
    "look": "l look-around examine x where-am-i who-is-here whos-here",
    "inventory": "i inv what-am-i-carrying what-do-i-have",
    "notes": "notebook clues board case-board stakes suspects evidence what-do-i-know "
    "who-are-the-suspects",
    "questions": "",
    "chart": "timeline alibis",
    "sheet": "hero stats status x-me examine-me look-at-me x-myself who-am-i",
    "map": "leads city exits where-can-i-go",
    "time": "what-time-is-it how-much-time-is-left",
    "help": "h ? commands",
    "hint": "hints im-stuck i-am-stuck what-now what-next what-should-i-do",
    "wait": "z",
    "again": "g try-again try-it-again do-it-again do-that-again keep-it-up same-again "
    "repeat retry roll-again reroll",
    "undo": "",
    "back": "",
    "cancel": "never-mind start-over",
    "options": "what-can-i-do",
    "quit": "q exit",
}
COMMANDS = {word: name for name, others in WORDS.items() for word in (name, *others.split())}

_REVEAL = ("reveal", "answer", "solution", "show-the-answer", "show-answer")
_LOOKED_UP = re.compile(
    r"(?:check|read|open|show|see|view|review|list|look-at|look-over|go-over|go-through|consult|pull-up|x)-(?:me-)?"
    r"(?:my-(notes|notebook|sheet|map|evidence)|(?:the-)?(case-board|questions|timeline)|"
    r"(?:my-|the-)?(clues|stakes|suspects|inventory|leads|time|options)"
    r"|(notes|notebook|map))"
)


def standing_command(line: str, menu: Menu, ended: bool) -> str:
    """Its name, if the line is one. An option that reads the same comes first."""
    word, labels = slug(line), [Thing(option, option.label) for option in menu.options]
    if line.startswith("?") and line != "?":
        return ""
    if any(word in (option.id, slug(option.label)) for option in menu.options):
        return ""
    if word in _REVEAL and ended:
        return "reveal"
    if word.removeprefix("no-") in ("go-back", "back") and menu.back:
        return "back"
    if word in COMMANDS:
        return COMMANDS[word]
    if word == "note" or find(line, labels).doubt <= NEAR:
        return ""
    bare = english().opening.sub("", line)
    for name, pattern in english().standing.items():
        if pattern.fullmatch(" ".join(words_in(bare))):
            return name
    if panel := _LOOKED_UP.fullmatch(slug(bare)):
        word = next(filter(None, panel.groups()))
        return "" if find(word, labels).doubt <= NEAR and not panel[1] else COMMANDS[word]
    return next((name for name in WORDS if slip(word, name) == NEAR), "")
