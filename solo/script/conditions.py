"""Reads conditions such as `has The cold chop and not (suspended or heat > 2)`."""

import re

from solo.script.fields import BadValue, number
from solo.script.mentions import Setting
from solo.script.names import Names
from solo.script.steps import Condition, Join, Test
from solo.text import slug

MAX_WORDS = 200

_TOKEN = re.compile(r"[()]|[<>!=]=|[<>=≤≥≠]|[^\s()<>=≤≥≠]+")
_COMPARE = {c: c for c in ("<", ">", "<=", ">=", "=", "!=")} | {
    "==": "=", "≤": "<=", "≥": ">=", "≠": "!=",
}  # fmt: skip
_ASKS = {
    "has": "entry", "broke": "entry", "seen": "scene", "met": "person", "arrested": "person",
    "accused": "person", "guilty": "person",
}  # fmt: skip
# These are also apt to open the name of a flag, such as "lost the tail".
_IF_NAMED = {"won": "stake", "lost": "stake", "escaped": "person"}
_VERDICTS = {f"verdict-{name}": name for name in ("conviction", "plea", "lucky-guess")}
CONSTANTS = {"always": True, "yes": True, "never": False, "no": False}
OPENERS = (*_ASKS, "not", "cut", "after", "before")
# The sort of name that follows each word.
NAMED_AFTER = {**_ASKS, **_IF_NAMED, "cut": "cut"}
WORDS = (*dict.fromkeys((*OPENERS, *NAMED_AFTER)), *_VERDICTS, "always", "never")
_LONGEST_NAME = 24


def read_condition(
    text: str, names: Names, guilty: str, cut: str, setting: Setting = "condition"
) -> Condition:
    """Parses a condition. What the cut settles is worked out now, so play never sees it."""
    tokens = _TOKEN.findall(text)
    if len(tokens) > MAX_WORDS:
        raise BadValue(f"This condition is over the limit of {MAX_WORDS} words.")
    parser = _Parser(tokens, names, guilty, cut, setting)
    condition = parser.joined("or")
    if parser.tokens:
        raise BadValue(
            f'The condition makes no sense from "{" ".join(parser.tokens)}".',
            'Join its parts with "and" or "or".',
        )
    return condition


class _Parser:
    def __init__(
        self, tokens: list[str], names: Names, guilty: str, cut: str, setting: Setting
    ) -> None:
        self.tokens, self.names, self.guilty, self.cut = tokens, names, guilty, cut
        self.setting = setting

    def take(self, word: str) -> bool:
        found = bool(self.tokens) and self.tokens[0].casefold() == word
        if found:
            del self.tokens[0]
        return found

    def joined(self, word: str) -> Condition:
        parts: list[Condition] = []
        while not parts or self.take(word):
            parts.append(self.joined("and") if word == "or" else self.single())
        decisive = word == "or"
        if any(part is decisive for part in parts):
            return decisive
        parts = [part for part in parts if not isinstance(part, bool)]
        return Join(word, tuple(parts)) if len(parts) > 1 else parts[0] if parts else not decisive

    def single(self) -> Condition:
        if self.take("not"):
            inner = self.single()
            return not inner if isinstance(inner, bool) else Join("not", (inner,))
        if self.take("("):
            inner = self.joined("or")
            if not self.take(")"):
                raise BadValue("A bracket in this condition is never closed.")
            return inner
        for word in _ASKS:
            if self.take(word):
                name = self.name(word)
                return name == self.guilty if word == "guilty" else Test(word, name)
        for word in _IF_NAMED:
            rest = self.tokens
            self.tokens = rest[:]
            if self.take(word) and (found := self.known(word)):
                return Test(word, found)
            self.tokens = rest
        if self.take("cut"):
            return self.name("cut") == self.cut
        for word, compare in (("after", ">="), ("before", "<")):
            if self.take(word):
                return Test("time", "", compare, self.names.moment(self.words()))
        name = slug(written := self.words())
        self.names.note("flag", name, written, self.setting)
        if self.tokens and self.tokens[0] in _COMPARE:
            return Test("level", name, _COMPARE[self.tokens.pop(0)], number(self.words()))
        if name in _VERDICTS:
            return Test("verdict", _VERDICTS[name])
        return CONSTANTS.get(name, Test("level", name))

    def ends_at(self, index: int) -> bool:
        return index == len(self.tokens) or self.tokens[index].casefold() in ("and", "or", ")")

    def name(self, cue: str) -> str:
        return self.known(cue) or self.names.one(NAMED_AFTER[cue], self.words())

    def known(self, cue: str) -> str:
        group = NAMED_AFTER[cue]
        # The longest name wins, so that one may hold "and" or "or".
        for end in range(min(len(self.tokens), _LONGEST_NAME), 0, -1):
            words = self.tokens[:end]
            whole = self.ends_at(end) and words.count("(") == words.count(")")
            if whole and (found := self.names.find(group, written := " ".join(words))):
                del self.tokens[:end]
                return self.names.note(group, found, written, self.setting, cue)
        return ""

    def words(self) -> str:
        words = []
        while not self.ends_at(0) and self.tokens[0] not in _COMPARE:
            words.append(self.tokens.pop(0))
        if not words:
            raise BadValue("This condition has a part missing.")
        return " ".join(words)
