"""Cuts a line into its commands."""

import re
from typing import NamedTuple

from solo.commands import travel
from solo.commands.answering import whole_sentence
from solo.commands.english import (
    agrees,
    clause_of,
    declines,
    english,
    is_order,
    is_question,
    is_statement,
    telling,
    trimmed,
    words_in,
)
from solo.commands.matching import NEAR, Thing, find, words_of
from solo.commands.objections import is_a_charge
from solo.commands.parser import parse
from solo.commands.scope import Query, Scope, is_move, meanings_of
from solo.commands.standing import COMMANDS
from solo.engine.actions import Go
from solo.text import slug

MOST_BREAKS, LONGEST_LABEL = 20, 300

_BREAK = re.compile(
    r"(?i)(?P<hard>\s*;\s*|: (?=put |connect |show |ask )"
    r"|(?<!\bby)(?<!since)(?<!until)[,.]?\s+(?:and\s+)?(?:then|after that),?\s+"
    r"|(?<!\b[dm]r)(?<!\bmrs)(?<!\bms)(?<!\bst)(?<!\bsgt)(?<!\blt)(?<!\bno)(?<!\b[a-hj-km-y])"
    r"(?:[.!]|(?<=\?))\s+)|,?\s+and\s+|,\s*"
)
# "Go back and fetch the dog" is one wish, and says nothing of where the dog is.
_ERRAND = re.compile(
    r"(?i)(?:(?:go|head|run|drive)(?: back| over)?(?: and| to)? |(?=fetch |bring |get ))"
    r"(.+?)(?: and (?:bring|take) (?:him|her|it|them)\b.*)?"
)
_SEQUENCE = re.compile(r"(?i);|(?<!by )(?<!since )(?<!until )\b(then|after that)\b")
# This "then" draws a conclusion, and does not begin another command.
_INFERENCE = re.compile(r"(?i)\?\s+\w+|\bthen (wh\w+|how|explain|tell me)\b")
_EVERYONE = re.compile(
    r"(?i)(ask) (?:(?:both|all|each) of them|them (?:both|all)|every(?:one|body)|both) (.+)"
)
# "Case Nine has no dust on it" is no order to case anything.
_HAS_A_SUBJECT = re.compile(r"(?i)\S+( (?!who|what|if|he |she )\S+)? (is|was|were|has|had) ")
_REASON = re.compile(r"(?<=\w{4})[.!] |, (?!.*, )")
# These do not say where to, and what follows them does.
_SETTING_OFF = re.compile(r"(?i)(go|head|run|drive|walk) (back|over|in|down|up)")
# After an objection, these begin another command.
_NEW_BUSINESS = {"go", "leave", "ask", "accuse", "press", "search", "connect"}
# What follows these is the player's own text, whatever is in it.
_VERBATIM = re.compile(r"(?i)\?|(note|roll|answer(?! the))\s")


class Cut(NamedTuple):
    """A `loose` rest was only tacked on, and may be no more than the command's purpose."""

    command: str
    rest: str = ""
    loose: bool = False


def first_command(scope: Scope, line: str) -> Cut:
    if scope.known_as(line):
        return Cut(line)
    if (everyone := _EVERYONE.fullmatch(line)) and len(scope.people.here) > 1:
        first, *others = (f"{everyone[1]} {p.name} {everyone[2]}" for p in scope.people.here)
        return Cut(first, "; ".join(others))
    # In "not yet. Go to the garage", the first part only waves something away.
    aside, stop, rest = line.partition(". ")
    if stop and (declines(aside) or agrees(aside)) and not (declines(rest) or agrees(rest)):
        return first_command(scope, rest)
    errand = None if scope.menu.filling else _ERRAND.fullmatch(trimmed(line))
    deed = clause_of(errand[1] if errand else "")
    if deed.kinds - {"go"} and deed.verb != "confront" and (away := travel.elsewhere(scope, deed)):
        return Cut(away[0].label, away[1].label)
    # A deed that is a lead makes its own trip.
    lone = deed.verb and "go" not in deed.kinds and not _BREAK.search(deed.text)
    if lone and isinstance(parse(scope, deed.text)[0], Go):
        return Cut(deed.text)
    breaks = list(_BREAK.finditer(line))[:MOST_BREAKS]
    if not breaks or _VERBATIM.match(line) or scope.menu.filling:
        return Cut(line)
    if len(line) < LONGEST_LABEL and (_is_one_option(scope, line) or whole_sentence(scope, line)):
        return Cut(line)
    if _is_one_speech(line):
        return Cut(line)
    reason, order = _REASON.split(line, maxsplit=1) if _REASON.search(line) else ("", line)
    # In "Ray is alone, go back to the yard", the first part only says why.
    if is_statement(reason) and not _BREAK.search(reason) and _is_ordered(scope, order):
        return first_command(scope, order)
    cut = next(filter(None, (_cut_at(scope, line, gap) for gap in breaks)), Cut(line))
    if (
        cut.rest
        and (cut.loose or not _SEQUENCE.search(line))
        and not _stands_alone(scope, cut.command)
    ):
        # In "roll up my sleeves and wash the kids", the first part only leads up to the deed.
        for whole in (line, cut.rest) if len(line) < LONGEST_LABEL else ():
            if is_move(parsed := parse(scope, whole)[0]) or len(meanings_of(parsed)) == 1:
                return Cut(line) if whole == line else first_command(scope, whole)
    return cut


def adds_nothing(scope: Scope, command: str, made: str) -> bool:
    """Whether a loose command is only a part or the purpose of the move that was just `made`."""
    if slug(command) in COMMANDS:
        return False
    clause, done = clause_of(trimmed(command)), words_of(made)
    things = telling(clause.rest)
    if scope.turn.contest or scope.turn.story.failed or not (things or clause.verb):
        return True
    parsed, _ = parse(scope, command)
    if isinstance(parsed, Query):
        return len(parsed.meanings) < 2 or not clause.verb
    said = bool(things) and all(done.doubt(term) is not None for term in things)
    return isinstance(parsed, list) and (said or "look" not in clause.kinds)


def _cut_at(scope: Scope, line: str, gap: re.Match[str]) -> Cut | None:
    head, tail = line[: gap.start()], line[gap.end() :]
    first, second = clause_of(trimmed(head)), clause_of(trimmed(tail))
    if first.kinds & {"look", "search"} and telling(first.rest) and re.match("(?i)the ", tail):
        # "Check the bed, then the light" is two looks.
        return Cut(head, f"{first.verb} {tail}")
    if head and gap["hard"]:
        speech = (
            not second.verb or bool(scope.turn.contest and not first.verb)
        ) and not _SEQUENCE.search(gap["hard"])
        speech = speech and len(tail.split()) > 2
        name, comma, _ = head.partition(", ")
        # All of a speech is made to the one whose name opened it.
        whom = f"{name}, " if speech and comma and scope.people.find(name).sure else ""
        speech = speech or bool(scope.turn.contest and head.endswith("?"))
        return Cut(head, whom + tail if telling(tail) or not whom else "", speech)
    # In "connect key and watch face", the "and" belongs to the verb.
    joins = "connect" in first.kinds and not re.search(r"(?i)\+|\b(and|with|to)\b", first.rest)
    # "Call Marge and have her clear the road" is one call.
    joins = joins or bool(re.match(r"(?i)(have|get|let|make) (him|her|them) \w", tail))
    # "Go back and see Hal" is one trip, and "take him out back and find out" one deed.
    joins = joins or ("go" in first.kinds & second.kinds and not telling(first.rest))
    joins = joins or bool(re.match(r"(?i)find out\b|use the phone", tail))
    begun = first.verb or slug(head) in COMMANDS
    begun = begun and trimmed(line) == trimmed(head) + line[gap.start() :]
    # What follows a trip is its purpose, whether or not its verb is known.
    purpose = "go" in first.kinds and telling(first.rest) and is_move(parse(scope, head)[0])
    goes_on = (second.verb and second.rest) or slug(tail) in COMMANDS or purpose
    return Cut(head, tail, loose=True) if head and begun and goes_on and not joins else None


def _is_one_speech(line: str) -> bool:
    """As a charge and its proof are, or a theory and its reason, in however many sentences."""
    if re.match(r"(?i)first (came |was )?(the|an?) |an? ", line):
        return True
    head, *others = _BREAK.split(trimmed(line))[::2]
    opening, later = (
        clause_of(trimmed(line)),
        [clause_of(trimmed(part)) for part in others if not _HAS_A_SUBJECT.match(part)],
    )
    if any(each.kinds & _NEW_BUSINESS for each in later) or _SEQUENCE.search(
        _INFERENCE.sub("", line)
    ):
        return False
    if opening.verb:
        confronts = opening.kinds & {"show", "contradict", "tell"} and not any(
            c.verb for c in later
        )
        return bool(confronts or (is_a_charge(line) and "you" in words_in(line)))
    if sum(is_question(part.rstrip("?")) for part in (head, *others) if part.endswith("?")) > 1:
        return False
    return not (head.rstrip(".)").isdecimal() or slug(head) in COMMANDS or is_order(head))


def _is_ordered(scope: Scope, text: str) -> bool:
    """As "go home" is, and "going by the stub" is not."""
    plain = "?" not in text and clause_of(trimmed(text)).verb in english().spellings
    return plain and is_move(parse(scope, text)[0])


def _stands_alone(scope: Scope, command: str) -> bool:
    if slug(command) in COMMANDS:
        return True
    parsed, _ = parse(scope, command)
    # What was to be done at a place is not done here instead.
    if (
        isinstance(parsed, Query)
        and not parsed.meanings
        and command.casefold().startswith("go to ")
    ):
        return True
    if isinstance(parsed, Query) or _SETTING_OFF.fullmatch(command):
        return False
    return is_move(parsed) or bool(clause_of(trimmed(command)).kinds & {"look", "ask"})


def _is_one_option(scope: Scope, line: str) -> bool:
    options = [*scope.menu.options, *(target.option for target in scope.targets)]
    labels = [*(option.label for option in options), *(entry.label for entry in scope.entries)]
    found = find(re.sub(r"^\d+[.)]\s", "", line), (Thing(label, label) for label in labels))
    return bool(found.values) and found.doubt <= NEAR
