"""Cuts a line into its commands, and trims what people say before one."""

import re
from collections.abc import Container

from solo.commands.answering import whole_sentence
from solo.commands.english import clause_of, words_in
from solo.commands.matching import NEAR, Thing, find
from solo.commands.scope import Scope
from solo.text import slug

MOST_BREAKS, LONGEST_LABEL = 20, 300

_BREAK = re.compile(
    r"(?i)(?P<hard>\s*;\s*|[,.]?\s+(?:and\s+)?(?:then|after that),?\s+"
    r"|(?<!\b[dm]r)(?<!\bmrs)(?<!\bms)(?<!\bst)(?<!\bsgt)(?<!\blt)(?<!\bno)(?<!\b[a-hj-km-y])"
    r"(?:[.!]|(?<=\?))\s+)|,?\s+and\s+|,\s*"
)
_OPENING = re.compile(
    r"(?i)^(?:(?:please|now|ok(?:ay)?|so|just|first|next|then|carefully|quietly|quickly|let['’]?s"
    r"|let me|i['’]d like to|i would like to|i (?:want|need|am going) to|i wanna|i['’]ll|i will"
    r"|go(?: and)?(?= (?:look|ask|check|search|examine|question|interview|show|read)\b)"
    r"|can i|could i|may i|i(?! think)|we"
    r"|(?:keep|continue|start)(?: on)?(?= \w+ing\b)),?\s+)+(?=\S)"
)
# What follows these is the player's own text, whatever is in it.
_VERBATIM = re.compile(r"(?i)\?|(note|roll|answer(?! the))\s")


def first_command(scope: Scope, line: str, commands: Container[str]) -> tuple[str, str]:
    """The first command of a line, and what is left. `commands` are those that are one word."""
    breaks = list(_BREAK.finditer(line))[:MOST_BREAKS]
    if not breaks or _VERBATIM.match(line) or scope.menu.filling:
        return line, ""
    if len(line) < LONGEST_LABEL and (_is_one_option(scope, line) or whole_sentence(scope, line)):
        return line, ""
    for gap in breaks:
        head, tail = line[: gap.start()], line[gap.end() :]
        first, second = clause_of(trimmed(head)), clause_of(tail)
        # In "connect key and watch face", the "and" belongs to the verb.
        joins = "connect" in first.kinds and not re.search(r"(?i)\+|\b(and|with|to)\b", first.rest)
        begun = first.verb or slug(head) in commands
        goes_on = (second.verb and second.rest) or slug(tail) in commands
        if head and (gap["hard"] or (begun and goes_on and not joins)):
            return head, tail
    return line, ""


def trimmed(line: str) -> str:
    """Without "I want to" and the like, if a verb is what they lead up to."""
    rest = _OPENING.sub("", line)
    return rest if clause_of(rest).verb or words_in(line)[:1] == ["please"] else line


def _is_one_option(scope: Scope, line: str) -> bool:
    options = [*scope.menu.options, *(target.option for target in scope.targets)]
    labels = [*(option.label for option in options), *(entry.label for entry in scope.entries)]
    found = find(re.sub(r"^\d+[.)]\s", "", line), (Thing(label, label) for label in labels))
    return bool(found.values) and found.doubt <= NEAR
