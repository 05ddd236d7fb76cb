"""The typed lines that put the player's words in the story, or turn to the oracle."""

import re

from msgspec.structs import replace

from solo.commands import drafts
from solo.commands.drafts import Draft
from solo.commands.english import clause_of
from solo.commands.matching import NEAR, find
from solo.commands.parser import parse
from solo.commands.scope import Parsed, Query, Scope, is_move, meanings_of
from solo.commands.sentences import first_command
from solo.commands.standing import standing_command
from solo.engine.actions import Ask, Choose, Enter, Go, Note, Prompt, Roll, Speak, Write
from solo.engine.own import wording
from solo.engine.writing import HERO, speaker
from solo.text import slug

_PROMPT = re.compile(
    r"(?:(?:give-me|roll|get|i-need)-)?(?:an?-|some-)?(?:prompt|inspiration|idea|spark)"
    r"|inspire-me|oracle|ask-the-oracle|(?:roll-)?action-(?:and-)?theme"
)
_ORACLE = re.compile(r"(?i)(?:ask (?:the )?oracle|oracle)[:,]? (.+)")
_PICK = re.compile(r"(?:roll|pick)-(?:a-|my-)?threads?")
_NARRATE = re.compile(r"(?i)(?:narrate[: ]|(?:write|story):) *(.+)")
_WRITE = re.compile(r"(?i:write) (?!(?:in|on|to|up|out|down)\b)(.+)")
_WRITE_DOWN = re.compile(r"(?i)(?:write|jot) down:? (.+)")
_SENTENCE = re.compile(r"[A-Z]\S*(?: \S+){3,}[.!…]")
_QUOTE = r'["“][^"“”]+["”]'
_SAYS = (
    re.compile(r"(?i)(?:say|speak) as (?P<who>[^:]{1,100}): *(?P<words>.+)"),
    re.compile(r"(?i)(?:me|(?:i )?say): *(?P<words>.+)"),
    re.compile(r'(?i)(?P<who>[^:"“,?]{1,60}) says?: *(?P<words>.+)'),
)
# These may as well be said to someone, or quote them.
_MAY_SAY = (
    re.compile(rf"(?i)(?:(?:i )?say,? )?(?P<words>{_QUOTE})"),
    re.compile(rf'(?i)(?P<who>[^:"“,?]{{1,60}}?)(?::| says,?) (?P<words>{_QUOTE})'),
)


def own_words(scope: Scope, line: str) -> Parsed | Draft | None:
    word = slug(line)
    if word in ("write", "narrate", "editor") and "?" not in line:
        wanted = replace(drafts.PASSAGE, outside=word == "editor")
        return None if word == "write" and _script_writes(scope) else wanted
    if found := _NARRATE.fullmatch(line):
        return Write(found[1])
    if (found := _WRITE.fullmatch(line)) and not _script_writes(scope):
        return Write(found[1])
    if found := _WRITE_DOWN.fullmatch(line):
        return None if isinstance(parse(scope, line)[0], Choose | Enter) else Note(found[1])
    return _oracle(scope, line) or _speech(scope, line) or _unscripted(scope, line)


def _unscripted(scope: Scope, line: str) -> Parsed | None:
    """In a free story, a question or a whole sentence that is no move is the player's own."""
    asks = line.endswith("?") and len(line.split()) > 2 and not line.startswith("?")
    if not scope.view.free or scope.menu.prompt or not (asks or _SENTENCE.fullmatch(line)):
        return None
    command = first_command(scope, line).command
    if standing_command(command, scope.menu, ended=False):
        return None
    parsed = parse(scope, command)[0]
    if asks:
        unheard = isinstance(parsed, Query) and not parsed.meanings
        return Ask(line) if unheard or not (scope.people.here or is_move(parsed)) else None
    # The two options at a place of the player's own are too few to be guessed at.
    if scope.turn.story.at in scope.turn.own_places and not isinstance(parsed, Go | list):
        return Write(line)
    looking = isinstance(parsed, list) and clause_of(command).kinds & {"look", "ask"}
    return None if looking or is_move(parsed) or meanings_of(parsed) else Write(line)


def _script_writes(scope: Scope) -> bool:
    """Whether the scene has something to write, or an answer to type."""
    return any("write" in t.kinds or isinstance(t.option.step, Enter) for t in scope.targets)


def _oracle(scope: Scope, line: str) -> Parsed | None:
    if line == "??" or _PROMPT.fullmatch(slug(line)):
        return None if find(line, scope.listed).doubt <= NEAR else Prompt()
    if _PICK.fullmatch(slug(line)) and "threads" not in scope.turn.game.rollable:
        return Roll("my threads")
    if (asked := _ORACLE.fullmatch(line)) and not scope.people.find("oracle").values:
        return Ask(asked[1])
    return Ask(line) if scope.view.free and line.lower().startswith("describe ") else None


def _is_extra(scope: Scope, who: str) -> bool:
    name = speaker(scope.turn, who)
    return any(person.origin and person.name == name for person in scope.view.people)


def _speech(scope: Scope, line: str) -> Parsed | None:
    if found := next(filter(None, (each.fullmatch(line) for each in _SAYS)), None):
        return Speak(wording(found.groupdict().get("who", HERO), found["words"]))
    # Nothing can be said to someone whom the script does not know, so it is theirs to say.
    who, _, words = line.partition(": ")
    if words and _is_extra(scope, who):
        return Speak(wording(who, words))
    if not (found := next(filter(None, (each.fullmatch(line) for each in _MAY_SAY)), None)):
        return None
    who = found.groupdict().get("who", HERO)
    extra = _is_extra(scope, who)
    if not extra and not scope.view.free and (scope.people.here or scope.menu.prompt):
        return None
    # In a free story only an option's very words are taken for it.
    parsed = None if extra else parse(scope, line)[0]
    named = not scope.view.free or find(found["words"], scope.listed).doubt <= NEAR
    meant = isinstance(parsed, Enter | Note | Ask) or (is_move(parsed) and named)
    return None if meant else Speak(wording(who, found["words"]))
