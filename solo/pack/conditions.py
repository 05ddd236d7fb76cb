"""A condition in plain words. "They" are the players."""

from html import escape
from itertools import groupby

from solo.pack.binder import Binder
from solo.script.fields import spoken
from solo.script.parts import Statement
from solo.script.steps import Condition, Join, Test
from solo.text import listed

_COMPARED = {
    ">": "over {}", "<": "under {}", ">=": "{} or more", "<=": "{} or less",
    "=": "{}", "!=": "other than {}",
}  # fmt: skip
# What a test says when it holds, and when it does not.
_SAID = {
    "has": ("they have {}", "they lack {}"),
    "broke": ("they have disproved {}", "they have yet to disprove {}"),
    "seen": ("{} has played", "{} has not played"),
    "met": ("they have met {}", "they have yet to meet {}"),
    "accused": ("they have accused {}", "they have yet to accuse {}"),
    "arrested": ("{} is under arrest", "{} is not under arrest"),
    "escaped": ("{} has escaped", "{} has not escaped"),
    "won": ("“{}” is won", "“{}” is not won"),
    "lost": ("“{}” is lost", "“{}” is not lost"),
    "verdict": ("the verdict is “{}”", "the verdict is not “{}”"),
    "flag": ("“{}” is ticked", "“{}” is not ticked"),
    "fact": ("“{}” fits the hero", "“{}” does not fit the hero"),
}
_LACKS = {fails for _, fails in _SAID.values()}
# The frame of several tests together, which take brackets among others.
_JOINED = "{0}"


def in_words(binder: Binder, condition: Condition, holds: bool = True, brief: bool = False) -> str:
    """With `brief`, an entry or a scene goes by its number alone."""
    frame, name = _phrase(binder, settled(binder, condition), holds, brief)
    return frame.format(name)


def settled(binder: Binder, condition: Condition) -> Condition:
    """A condition, less what it asks about entries that this cut does not have."""
    if isinstance(condition, Test):
        absent = condition.kind in ("has", "broke") and condition.name not in binder.map.entries
        return False if absent else condition
    if not isinstance(condition, Join):
        return condition
    parts = [settled(binder, part) for part in condition.parts]
    if condition.word == "not":
        return not parts[0] if isinstance(parts[0], bool) else Join("not", (parts[0],))
    decisive = condition.word == "or"
    if decisive in parts:
        return decisive
    left = tuple(part for part in parts if not isinstance(part, bool))
    return Join(condition.word, left) if len(left) > 1 else left[0] if left else not decisive


def _phrase(binder: Binder, condition: Condition, holds: bool, brief: bool) -> tuple[str, str]:
    """A frame and what goes in it, so that "they have" is said once for a run of entries."""
    if isinstance(condition, bool):
        return "{}", "always" if condition == holds else "never"
    if isinstance(condition, Test):
        return _test(binder, condition, holds, brief)
    if condition.word == "not":
        return _phrase(binder, condition.parts[0], not holds, brief)
    word = "and" if (condition.word == "and") == holds else "or"
    phrases = (_phrase(binder, part, holds, brief) for part in condition.parts)
    said = []
    for frame, run in groupby(phrases, key=lambda phrase: phrase[0]):
        names = [name for _, name in run]
        # "They lack this or that" would read as lacking both.
        if frame.startswith("they ") and (word == "and" or frame not in _LACKS):
            said.append(frame.format(listed(names, word)))
        else:
            said += (f"({name})" if frame == _JOINED else frame.format(name) for name in names)
    return _JOINED, f", {word} ".join(said)


def _test(binder: Binder, test: Test, holds: bool, brief: bool) -> tuple[str, str]:
    episode, kind, name = binder.episode, test.kind, escape(spoken(test.name))
    match kind:
        case "time":
            early = (test.compare == "<") == holds
            return "it is before {}" if early else "it is {} or later", binder.moment(test.number)
        case "has" | "broke" | "seen":
            if part := (episode.scenes if kind == "seen" else episode.entries).get(test.name):
                short = brief or isinstance(part, Statement)
                name = (short and binder.badge(part)) or binder.ref(part)
        case "won" | "lost" if test.name in episode.stakes:
            name = escape(episode.stakes[test.name].name)
        case "met" | "accused" | "arrested" | "escaped":
            name = binder.person(test.name)
        case "level":
            kind = "fact" if test.name in binder.game.show.hero_words else "flag"
            if (test.compare, test.number) != (">", 0):
                whose = f"the hero’s {name}" if kind == "fact" else f"“{name}”"
                amount = _COMPARED[test.compare].format(test.number)
                return "{}", f"{whose} {'is' if holds else 'is not'} {amount}"
    return _SAID[kind][not holds], name
