"""Reads the one-line effects, such as `clue:`, `time:` and `roll:`."""

import re

from solo.problems import did_you_mean
from solo.script.fields import BadValue, choice, minutes, number, plain_signs, plain_value, split
from solo.script.names import Names
from solo.script.steps import Check, Do
from solo.text import listed, slug

BACK = "back"
CHOOSE = "choose"
MANNERS = ("secret", "reversed")
# The effects that take a list of names, and the sort that each takes.
LISTS = {
    "clue": "entry", "win": "stake", "lose": "stake", "meet": "person", "arrest": "person",
    "escape": "person",
}  # fmt: skip

_SUM = re.compile(r"[+=<>*×]|(^| )- ?\d|-$")
_SIGNED = re.compile(r"(.*?)\s*([+-] ?\d+)?")


def read_check(text: str, names: Names) -> Check:
    """Reads `fast talking -1`, with `secret` or `reversed` before or after it."""
    words = re.sub("[(),]", " ", plain_signs(text)).split()
    rest = " ".join(word for word in words if word not in MANNERS)
    trait, modifier = _signed(rest)
    traits = [name.replace("-", " ") for name in names.vocabulary.traits]
    if slug(trait) not in names.vocabulary.traits:
        fix = did_you_mean(trait, traits) or f"Use {listed(traits, 'or')}."
        raise BadValue(f'These rules have no trait called "{trait}".', fix)
    return Check(slug(trait), modifier or 0, "secret" in words, "reversed" in words)


def read_effect(verb: str, text: str, line: int, depth: int, names: Names) -> list[Do]:
    if not text:
        raise BadValue(f'"{verb}:" needs something after the colon.')
    if verb in LISTS:
        return [Do(line, verb, name) for name in names.many(LISTS[verb], text)]
    match verb:
        case "go":
            back = slug(text) == BACK and not names.find("scene", text)
            return [Do(line, verb, "" if back else names.one("scene", text), depth)]
        case "set" | "unset":
            if names.strict and _SUM.search(plain_signs(text)):
                fix = 'A flag is only up or down. For a number, write "count: heat +1".'
                raise BadValue(f'"{text}" is no name for a flag.', fix)
            raised = verb == "set"
            flags = (names.note("flag", slug(flag), flag, defines=raised) for flag in split(text))
            return [Do(line, "set", flag, int(raised)) for flag in flags]
        case "count":
            counter, change = _signed(plain_signs(text))
            if names.strict and (
                not counter or _SUM.search(counter) or re.search("[,;:]", counter)
            ):
                fix = 'Write one counter and its change, such as "count: heat +1".'
                raise BadValue(f'"{text}" is not a counter and a change.', fix)
            counter = names.note("flag", slug(counter), counter, defines=True)
            return [Do(line, verb, counter, 1 if change is None else change)]
        case "time":
            return [Do(line, verb, number=minutes(text))]
        case "bonus":
            return [Do(line, verb, number=number(text, -3, 3))]
        case "setback" | "tip":
            return [Do(line, verb, number=number(text, 1, 3))]
        case "call":
            kind, wheels = re.subn(r"(?i),? on wheels\.?$", "", text)
            return [Do(line, verb, choice(kind, (*names.vocabulary.scenes, CHOOSE)), wheels)]
        case "outcome" | "deal-a-case":
            return [Do(line, verb, slug(text))]
    value = plain_value(names.vocabulary.effects[verb], text)
    return [Do(line, verb, number=value) if isinstance(value, int) else Do(line, verb, value)]


def _signed(text: str) -> tuple[str, int | None]:
    found = _SIGNED.fullmatch(text[:200])
    assert found
    return found[1], number(found[2]) if found[2] else None
