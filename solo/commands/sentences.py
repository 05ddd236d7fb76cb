"""Cuts a line into its commands, and trims what people say before one."""

import re
from collections.abc import Container

from solo.commands import travel
from solo.commands.answering import whole_sentence
from solo.commands.english import clause_of, english, is_question, reworded, telling
from solo.commands.matching import NEAR, Thing, find
from solo.commands.scope import Scope
from solo.text import slug

MOST_BREAKS, LONGEST_LABEL = 20, 300

_BREAK = re.compile(
    r"(?i)(?P<hard>\s*;\s*|[,.]?\s+(?:and\s+)?(?:then|after that),?\s+"
    r"|(?<!\b[dm]r)(?<!\bmrs)(?<!\bms)(?<!\bst)(?<!\bsgt)(?<!\blt)(?<!\bno)(?<!\b[a-hj-km-y])"
    r"(?:[.!]|(?<=\?))\s+)|,?\s+and\s+|,\s*"
)
# In "Not a crumb? What about this bag?", the first part only throws their words back.
_ECHO = re.compile(r"(?i)(?:no|not|never|nothing|nobody)\b(?: [\w'’]+){0,5}\?\s+(?:then )?(?=\w)")
# "Go back and fetch the dog" is one wish, and says nothing of where the dog is.
_ERRAND = re.compile(
    r"(?i)(?:(?:go|head|run|drive)(?: back| over)?(?: and| to)? |(?=fetch |bring ))"
    r"(.+?)(?: and (?:bring|take) (?:him|her|it|them)\b.*)?"
)
# What follows these is the player's own text, whatever is in it.
_VERBATIM = re.compile(r"(?i)\?|(note|roll|answer(?! the))\s")


def first_command(scope: Scope, line: str, commands: Container[str]) -> tuple[str, str]:
    """The first command of a line, and what is left. `commands` are those that are one word."""
    if echo := _ECHO.match(line):
        return first_command(scope, line[echo.end() :], commands)
    errand = None if scope.menu.filling else _ERRAND.fullmatch(trimmed(line))
    deed = clause_of(errand[1] if errand else "")
    if deed.kinds - {"go"} and deed.verb != "confront" and (away := travel.elsewhere(scope, deed)):
        return away[0].label, away[1].label
    breaks = list(_BREAK.finditer(line))[:MOST_BREAKS]
    if not breaks or _VERBATIM.match(line) or scope.menu.filling:
        return line, ""
    if len(line) < LONGEST_LABEL and (_is_one_option(scope, line) or whole_sentence(scope, line)):
        return line, ""
    for gap in breaks:
        head, tail = line[: gap.start()], line[gap.end() :]
        first, second = clause_of(trimmed(head)), clause_of(trimmed(tail))
        # In "connect key and watch face", the "and" belongs to the verb.
        joins = "connect" in first.kinds and not re.search(r"(?i)\+|\b(and|with|to)\b", first.rest)
        begun = first.verb or slug(head) in commands
        begun = begun and trimmed(line) == trimmed(head) + line[gap.start() :]
        goes_on = (second.verb and second.rest) or slug(tail) in commands
        # "Call Marge and have her clear the road" is one call.
        joins = joins or bool(re.match(r"(?i)(have|get|let|make) (him|her|them) \w", tail))
        # "Go back and see Hal" is one trip, and "take him out back and find out" one deed.
        joins = joins or ("go" in first.kinds & second.kinds and not telling(first.rest))
        joins = joins or bool(re.match(r"(?i)find out\b|use the phone", tail))
        if first.kinds & {"look", "search"} and telling(first.rest) and re.match("(?i)the ", tail):
            # "Check the bed, then the light" is two looks.
            return head, f"{first.verb} {tail}"
        if head and (gap["hard"] or (begun and goes_on and not joins)):
            return head, tail
    return line, ""


def trimmed(line: str) -> str:
    """Without "I want to" and the like, if they lead up to a verb or a question."""
    rest = english().opening.sub("", line.replace("’", "'"))
    plain = clause_of(reworded(rest)).verb or is_question(rest.split(", ", 1)[-1])
    return rest if plain or line.casefold().startswith("please") else line


def _is_one_option(scope: Scope, line: str) -> bool:
    options = [*scope.menu.options, *(target.option for target in scope.targets)]
    labels = [*(option.label for option in options), *(entry.label for entry in scope.entries)]
    found = find(re.sub(r"^\d+[.)]\s", "", line), (Thing(label, label) for label in labels))
    return bool(found.values) and found.doubt <= NEAR
