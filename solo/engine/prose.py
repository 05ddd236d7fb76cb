"""An author's words as they read now: conditions settled, and `{hero}` and its like filled in."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import count

from solo.dice.roller import Roller
from solo.engine.chance import dealt
from solo.engine.situation import AnySituation
from solo.markup.blocks import Blocks, if_marked, plain
from solo.markup.read import read_blocks, read_line, unmarked
from solo.oracle.draw import draw
from solo.script.slots import SLOT
from solo.script.steps import Prose, Text, closed_up
from solo.text import capital, slug

_MAX_NESTING = 3

# Is given a table's id and what it has just rolled, and returns the words to show.
Rolled = Callable[[str, str], str]


def blocks_of(now: AnySituation, step: Prose, fill: Callable[[str], str]) -> Blocks:
    """Marks are read before slots are filled, so that a name is never taken for Markdown."""
    text = _chosen(now, step.text)
    blocks = read_blocks(text) if step.block else (read_line(text),)
    return tuple(block.reworded(fill) for block in blocks) if "{" in text else blocks


def is_fixed(text: Text) -> bool:
    """Whether it reads the same in every game, as most text does."""
    return len(text) == 1 and isinstance(text[0], str) and "{" not in text[0]


def told(now: AnySituation, step: Prose, fill: Callable[[str], str]) -> tuple[str, Blocks]:
    """A paragraph as plain text, and as blocks if it has any marks."""
    if is_fixed(step.text):
        return _told_plainly(step.text[0], step.block)
    blocks = blocks_of(now, step, fill)
    return plain(blocks), if_marked(blocks)


@lru_cache(maxsize=4096)
def _told_plainly(text: str, block: bool) -> tuple[str, Blocks]:
    blocks = read_blocks(text) if block else (read_line(text),)
    return plain(blocks), if_marked(blocks)


def label_of(now: AnySituation, text: Text) -> str:
    return steady(now, unmarked(_chosen(now, text)))


def steady(now: AnySituation, text: str, /, **slots: str) -> str:
    """Text that reads the same each time and moves no dice, for labels and notes."""
    return filled(now, text, slots, dealt(now.game.seed, text), {}) if "{" in text else text


def keeping(described: dict[str, str], step: Prose) -> Rolled:
    """Notes what each `{table: ...}` in a paragraph gives, the first time that it is told."""
    key = _keys(step)

    def keep(table: str, row: str) -> str:
        described.setdefault(key(table), row)
        return row

    return keep


def as_first_told(now: AnySituation, step: Prose, slots: Mapping[str, str]) -> Callable[[str], str]:
    """Fills a paragraph steadily, but with the rows that were noted for it."""
    key = _keys(step)

    def recall(table: str, row: str) -> str:
        return now.story.described.get(key(table), row)

    return lambda text: filled(now, text, slots, dealt(now.game.seed, text), {}, rolled=recall)


def _keys(step: Prose) -> Callable[[str], str]:
    counts: defaultdict[str, Iterator[int]] = defaultdict(count)
    return lambda table: f"{step.line} {table} {next(counts[table])}"


def filled(
    now: AnySituation,
    text: str,
    slots: Mapping[str, str],
    dice: Roller,
    used: dict[str, list[int]],
    depth: int = 0,
    rolled: Rolled | None = None,
) -> str:
    """Braces that hold no slot are only text."""
    tables = now.game.tables

    # One pass, so that a name which looks like a slot is never filled in its turn.
    def value(slot: re.Match[str]) -> str:
        word, name = slot[1].lower(), slug(slot[2] or "")
        if not slot[2]:
            known = slots[word] if word in slots else _standing(now, word)
            opens = text[: slot.start()].rstrip(' "“')[-1:] in ("", *".!?")
            if word == "place" and known and not opens:
                return re.sub("^The ", "the ", known)
            if opens and word in ("foe", "person") and known:
                return capital(known)
            return slot[0] if known is None else known
        if word in ("table", "same") and name in tables and depth < _MAX_NESTING:
            roller, seen = (dice, used) if word == "table" else (dealt(now.game.seed, name), {})
            row = filled(now, draw(tables, name, roller, seen).text, slots, roller, seen, depth + 1)
            return rolled(name, row) if rolled and word == "table" else row
        part = now.episode.cast.get(name) or now.episode.scenes.get(name)
        if word == "name" and part:
            return now.title(part)
        return str(now.story.levels.get(name, 0)) if word == "count" else slot[0]

    return SLOT.sub(value, text)


def _chosen(now: AnySituation, text: Text) -> str:
    if len(text) == 1 and isinstance(text[0], str):
        return text[0]
    pieces = (
        p if isinstance(p, str) else p.then if now.holds(p.condition) else p.otherwise for p in text
    )
    return closed_up("".join(pieces))


def _standing(now: AnySituation, word: str) -> str | None:
    trial, case = now.state.trial, now.episode.case
    match word:
        case "hero":
            return now.hero.name
        case "partner":
            return now.rulebook.partner(now) or "your partner"
        case "time":
            return now.time
        case "accused" if trial.accused:
            return now.name(trial.accused[-1])
        case "culprit" if case.culprit:
            # Whoever wrote the line, it never gives the game away.
            over = trial.verdict or now.scene.kind == "ending"
            known = case.culprit in trial.accused or len(case.questions[0].choices) == 1
            return now.name(case.culprit) if over or known else "somebody"
    return now.story.subjects.get(word)
