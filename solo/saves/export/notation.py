"""An event as lines of Lonelog's notation."""

import re

from solo.engine.events import OWN_DICE, Draw, Event, Throw
from solo.saves.export.told import is_document, line
from solo.text import sentence

# What would turn the player's text into a tag.
_TAG = re.compile(r"\[(?=#?\w+:)")
_FINDINGS = {
    "clue": "Notebook",
    "deduction": "It clicks",
    "broken": "Not true",
    "struck": "Struck out",
}
_CAUSES = {"broken": "Broken by", "struck": "It falls with"}


def untagged(text: str) -> str:
    return _TAG.sub(r"\\[", text)


def plain_line(text: str) -> str:
    return untagged(line(text))


def document(event: Event) -> list[str]:
    return ["\\---", *(untagged(each).rstrip() for each in event.text.split("\n")), "---\\"]


def consequence(event: Event) -> list[str]:
    label = f"{_FINDINGS[event.kind]}: " if event.kind in _FINDINGS else ""
    head, text = f"=> {label}{plain_line(sentence(event.title))}".rstrip(), event.text
    if is_document(event):
        return [head, *document(event)]
    if cause := _CAUSES.get(event.kind):
        text = f"{cause}: {sentence(text)}"
    return [f"{head} {plain_line(text)}".rstrip()]


def speech(event: Event, hero: str) -> str:
    who = "PC" if event.title == hero else f"N ({plain_line(event.title)})"
    return f'{who}: "{plain_line(event.text)}"'


def roll(throw: Throw) -> str:
    need = throw.need if throw.against is None else str(throw.against)
    need = f"TN {need}" if need.isdigit() and throw.against is None else need
    result = {True: "Success", False: "Fail", None: ""}[throw.success]
    detail = throw.detail.rstrip(".")
    # A total needs telling only once.
    detail = (
        ""
        if result and detail in (f"Total {throw.total}", f"{throw.total} against {throw.against}")
        else detail
    )
    outcome = f"{result} ({detail})" if result and detail else result or detail
    rolled = f"{_dice(throw)}{f' vs {need}' if need else ''}"
    rolled += f" ({OWN_DICE})" if throw.own else ""
    return plain_line(f"d: {rolled} -> {outcome}")


def _dice(throw: Throw) -> str:
    faces, sides, total = throw.faces, throw.sides, throw.total
    each = ",".join(map(str, faces))
    if not sides:
        # The player named these dice, and `trait` is how.
        return f"{throw.trait}={each if total is None else total}"
    if isinstance(sides, tuple):
        dice = ",".join(f"d{die}" for die in sides)
        return f"{throw.trait} {dice}={each}" + ("" if total is None else f" (total={total})")
    dice = f"{len(faces) if len(faces) > 1 else ''}d{sides}"
    if total is None:
        return f"{throw.trait} {dice}={each}"
    more = total - sum(faces)
    return f"{throw.trait} {dice}{f'{more:+}' if more else ''}={total}"


def oracle(event: Event, asked: bool) -> list[str]:
    """A question and its answer or, if nothing was `asked`, a roll on a table."""
    title, text, odds, draws = *map(plain_line, (event.title, event.text, event.tag)), event.draws
    if not asked:
        return [_looked_up(draws[0]) if draws else f"tbl: {title} ({odds}) -> {text}"]
    if not draws:
        # It was answered before, or by a version that kept no roll.
        return [f"? {title} ({odds})", f"-> {text}"]
    if (first := draws[0]).yes_on:
        rolled = f"d: {first.dice}={first.total} vs {first.yes_on} -> {plain_line(first.text)}"
        return [f"? {title} ({odds})", rolled, *map(_looked_up, draws[1:])]
    if len(draws) == 1:
        return [f"? {title}", _looked_up(first)]
    axes = (plain_line(f"{d.table}: {_die(d)} -> {d.text}") for d in draws)
    return [f"? {title}", "gen: Prompt", *(f"  {axis}" for axis in axes)]


def _looked_up(draw: Draw) -> str:
    return plain_line(f"tbl: {draw.table} {_die(draw)} -> {draw.text}")


def _die(draw: Draw) -> str:
    return f"{re.sub('^1d', 'd', draw.dice)}={draw.total}"
