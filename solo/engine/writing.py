"""The player's own narration and speech, which are story and never evidence."""

import re

from solo.engine.actions import Speak, Write
from solo.engine.company import PARTNER, extras
from solo.engine.events import OWN
from solo.engine.situation import AnySituation
from solo.engine.turn import AnyTurn
from solo.text import capital, paragraphs, single_line, slug

HERO = "me"

_SPEECH = re.compile(r"([^:.!?\"“]{1,100}|[^:!?\"“]{1,30}): +(.+)")
_QUOTED = re.compile(r'["“]([^"“”]+)["”]')
_SHORTEST_NAME = 3


def speak(turn: AnyTurn, action: Speak) -> None:
    who, _, words = map(single_line, action.words.partition("\n"))
    turn.emit("speech", _unquoted(words), speaker(turn, who) or capital(who), OWN)


def write(turn: AnyTurn, action: Write) -> None:
    for paragraph in paragraphs(action.words):
        for line in _lines(turn, paragraph):
            if said := _spoken(turn, line):
                turn.emit("speech", said[1], said[0], OWN)
            else:
                turn.emit("narration", line, tag=OWN)


def _lines(now: AnySituation, paragraph: str) -> list[str]:
    """Lines run on, as an editor may have wrapped them, but each speaker starts afresh."""
    lines: list[str] = []
    for line in paragraph.split("\n"):
        if lines and not _spoken(now, line):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
    return lines


def _spoken(now: AnySituation, line: str) -> tuple[str, str] | None:
    """The speaker and the words, after a name that is known or before words in quotes."""
    if not (found := _SPEECH.fullmatch(line)):
        return None
    who, words = found[1].strip(), found[2]
    if known := speaker(now, who):
        return known, _unquoted(words)
    named = _QUOTED.fullmatch(words) and len(who.split()) <= 3
    return (capital(who), _unquoted(words)) if named else None


def speaker(now: AnySituation, typed: str) -> str:
    """The whole name of the one known person who is called this, or nothing."""
    wanted, others = slug(typed), extras(now)
    if wanted in (HERO, "i", "hero"):
        return now.hero.name
    if wanted in ("partner", "my-partner"):
        return next((extra.name for extra in others if extra.id == PARTNER), "")
    names = [now.hero.name, *map(now.name, now.state.people.known), *(e.name for e in others)]
    whole = [name for name in names if slug(name) == wanted]
    wanted = wanted.removeprefix("the-")
    telling = len(wanted) >= _SHORTEST_NAME and wanted != "the"
    found = whole or [name for name in names if telling and f"-{wanted}-" in f"-{slug(name)}-"]
    return found[0] if len(found) == 1 else ""


def _unquoted(words: str) -> str:
    return found[1] if (found := _QUOTED.fullmatch(words)) else words
