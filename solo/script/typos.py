"""Points out prose that looks like a field, a speaker or an option gone wrong."""

import re
from collections.abc import Collection
from itertools import takewhile

from solo.script.fields import spoken
from solo.script.names import Names
from solo.script.outline import NUMBERED, Line
from solo.text import listed, nearest

AS_PROSE = "If it is prose, start the line with a backslash."
_AS_OPTION = 'If it is an option, start it with "- ".'

# What GMs guess before they have read the reference.
_KEYS = {
    "fail": "failure", "pass": "success", "succeed": "success", "goto": "go", "go-to": "go",
    "next": "go", "cost": "takes", "requires": "if", "needs": "if", "otherwise": "else",
}  # fmt: skip
HEADINGS = {
    "location": "place", "room": "place", "lead": "place", "npc": "witness", "person": "witness",
    "character": "witness", "victim": "cast", "lie": "claim", "alibi": "claim", "evidence": "clue",
    "end": "ending",
}  # fmt: skip

_IN_LABEL = re.compile(r"(?i)[(\[]\s*(?:(if|requires)\s|\d+ ?(?:min|h\b|hour))[^)\]]*[)\]]$")


def doubt(
    line: Line, keys: Collection[str], elsewhere: Collection[str], names: Names, opens: bool
) -> tuple[str, str] | None:
    """A warning and its fix. A line that `opens` no sentence gets more benefit of the doubt."""
    if opens and line.text.startswith("1") and NUMBERED.match(line.text):
        return "This numbered line is read as prose.", _AS_OPTION
    if not line.key or line.key.count("-") > 2 or not line.text[0].isalpha():
        return None
    said, typed = f'"{spoken(line.key)}:" is read as prose.', re.split("[:：]", line.text)[0]
    short = len(line.value.split()) < 8
    if line.key in elsewhere and short and opens:
        return said, f"That field does not belong here. {AS_PROSE}"
    guessed = _KEYS.get(line.key) if opens else None
    if (close := guessed or nearest(line.key, keys, cutoff=0.8)) and close in keys:
        return said, f'Did you mean "{spoken(close)}:"? {AS_PROSE}'
    if not opens or not line.value:
        return None
    if typed.istitle() and len(people := names.shared_by(line.key)) > 1:
        return said, f"It could be {' or '.join(people)}, so use the full name."
    if typed.istitle() and (close := nearest(line.key, names.speakers(), cutoff=0.8)):
        return said, f'Is "{spoken(close).title()}" speaking? {AS_PROSE}'
    if line.key.count("-") < 2 and (typed.islower() or (short and line.value[-1].isalnum())):
        if close := nearest(line.key.partition("-")[0], keys, cutoff=0.8):
            return said, f'Did you mean "{spoken(close)}:"? {AS_PROSE}'
        return said, f"The keys here are {listed(sorted(map(spoken, keys)))}. {AS_PROSE}"
    if typed.istitle() and re.fullmatch(r"[^\W\d]+\.?( [^\W\d]+)?", typed):
        return said, f'If someone is speaking, add "## Cast: {typed}". {AS_PROSE}'
    return None


def list_doubt(lines: list[Line], options: list[Line]) -> tuple[int, str, str] | None:
    """A list that was probably meant as options, or options that were meant as a list."""
    numbered = list(takewhile(lambda line: NUMBERED.match(line.text), reversed(lines)))
    if not options and len(numbered) > 1 and not numbered[-1].escaped:
        return numbered[-1].number, "These numbered lines are read as a list.", _AS_OPTION
    if len(options) < 2 or options[0].children or options[1].children:
        return None
    above = [line for line in lines if line.number < options[0].number]
    if above and above[-1].text.endswith(":"):
        fix = "If they are a list, put prose under it."
        return options[0].number, "These bullets are read as options.", fix
    return None


def label_doubt(label: str) -> tuple[str, str] | None:
    if found := _IN_LABEL.search(label[-200:]):
        key = "if" if found[1] else "takes"
        return f'"{found[0]}" is only part of the label.', f'Put "{key}:" on a line under it.'
    return None
