"""Fills `{hero}`, `{table: names}` and their like. Any other braces are only text."""

import re
from typing import TYPE_CHECKING

from solo.dice.roller import Roller
from solo.oracle.draw import draw
from solo.oracle.table import Tables
from solo.script.slots import SLOT
from solo.text import slug

if TYPE_CHECKING:
    from solo.engine.turn import AnyTurn

Used = dict[str, list[int]]

_MAX_NESTING = 3


def fill_slots(
    turn: "AnyTurn", text: str, slots: dict[str, str], dice: Roller, used: Used, depth: int = 0
) -> str:
    tables = turn.game.tables

    # One pass, so that a name which looks like a slot is never filled in its turn.
    def value(slot: re.Match[str]) -> str:
        word, name = slot[1].lower(), slug(slot[2] or "")
        if not slot[2]:
            known = slots[word] if word in slots else _standing(turn, word)
            opens = text[: slot.start()].rstrip(' "“')[-1:] in ("", *".!?")
            if word == "place" and known and not opens:
                return re.sub("^The ", "the ", known)
            return slot[0] if known is None else known
        if word in ("table", "same") and name in tables and depth < _MAX_NESTING:
            roller, seen = (dice, used) if word == "table" else (Roller(turn.game.seed, name), {})
            row = draw(tables, name, roller, seen).text
            return fill_slots(turn, row, slots, roller, seen, depth + 1)
        part = turn.episode.cast.get(name) or turn.episode.scenes.get(name)
        if word == "name" and part:
            return turn.title(part)
        return str(turn.state.levels.get(name, 0)) if word == "count" else slot[0]

    return SLOT.sub(value, text)


def deal(tables: Tables, text: str, dice: Roller, used: Used) -> str:
    """Fills only `{table: ...}`, which needs no game in progress."""

    def value(slot: re.Match[str]) -> str:
        rolled = slot[1].lower() == "table" and slug(slot[2] or "") in tables
        return draw(tables, slot[2], dice, used).text if rolled else slot[0]

    return SLOT.sub(value, text)


def _standing(turn: "AnyTurn", word: str) -> str | None:
    match word:
        case "hero":
            return turn.game.hero.name
        case "partner":
            return turn.rulebook.partner(turn) or "your partner"
        case "time":
            return turn.time
        case "accused" if turn.state.accused:
            return turn.name(turn.state.accused[-1])
        case "culprit" if culprit := turn.episode.case.culprit:
            # Whoever wrote the line, it never gives the game away.
            over = turn.state.verdict or turn.scene.kind == "ending"
            known = (
                culprit in turn.state.accused or len(turn.episode.case.questions[0].choices) == 1
            )
            return turn.name(culprit) if over or known else "somebody"
    return turn.state.subjects.get(word)
