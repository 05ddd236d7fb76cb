"""Which of a blank's words a player means, by its name, a time of day or a near word."""

import re
from collections.abc import Sequence

from solo.commands.english import (
    Term,
    denies,
    telling,
)
from solo.commands.matching import (
    NEAR,
    Thing,
    described,
    find,
    leader,
    weighed,
    words_of,
)
from solo.commands.scenery import mentions, sentences_in
from solo.commands.scope import Scope
from solo.engine.offers import Candidate, Slot
from solo.text import slug

_HOURS = "one two three four five six seven eight nine ten eleven twelve"
_PARTS = {"half": 30, "quarter": 15, "twenty": 20, "ten": 10, "five": 5}
_PAST_OR_TO = re.compile(
    rf"(?i)\b(?:a )?({'|'.join(_PARTS)}) (past|after|to) ({_HOURS.replace(' ', '|')})\b"
)
_THOUSANDS = re.compile(rf"(?i)\b(\d+|{_HOURS.replace(' ', '|')}) (?:grand|thousand)\b")
_MONTHS = "january february march april august september october november december"
_MONTH = re.compile(rf"(?i)\b({'|'.join(name[:3] for name in _MONTHS.split())}|sept)\.?(?= \d)")


def is_the_hero(word: str) -> bool:
    """As the player says it, or as a list of people does."""
    return slug(word) in ("me", "i", "myself", "mine", "you", "yourself")


def picks_for(scope: Scope, word: str, slot: Slot) -> list[Candidate]:
    words = slot.candidates
    if exact := [each for each in words if slug(word) in (each.id, slug(each.label))]:
        return exact[:1]
    people = {person.id: scope.people.names(person) for person in scope.people.known}
    if is_the_hero(word):
        names = ((each, (each.label, *people.get(each.id, ()))) for each in words)
        return [each for each, own in names if any(map(is_the_hero, own))]
    kind = slot.filling.frame.kinds[len(slot.filling.words)] if slot.filling else ""
    if kind == "time":
        word = _in_figures(word)
    typed = slug(word)
    if typed[:1].isdecimal():
        if times := times_among(word, words):
            on_the_clock = [each for each in times if each.label[:1].isdecimal()]
            return (
                on_the_clock if on_the_clock and re.fullmatch(r"\d+(-o-?clock)?", typed) else times
            )
        if ":" in word:
            return []
        # "5 miles" is "five miles".
        words = [each for each in words if not each.label[:1].isdecimal()]
    found = find(word, (Thing(each, each.label, people.get(each.id, ())) for each in words))
    if found.doubt <= NEAR and telling(word):
        # Half of "company cab" is no better a match than a whole synonym, such as "hack".
        things = [each for each in words if each.id not in people and telling(each.label)]
        alike = [each for each in things if find(each.label, [Thing(None, word)]).doubt <= NEAR]
        whole = any(each in alike for each in found.values)
        return found.values if whole else [*found.values, *alike]
    starts = re.compile(".*".join(rf"\b{re.escape(part)}" for part in typed.split("-")))
    if begun := [each for each in words if starts.search(slug(each.label))]:
        return begun
    # "A key that didn't fit" is not the key that fitted.
    words, said = (
        [each for each in words if denies(each.label) == denies(word)] or words,
        words_of(word),
    )
    named = [each for each in words if (own := words_of(each.label).telling) and own <= said.stems]
    # "The Mill Bridge" has a name of its own, and is not the Iron Bridge.
    if not named and re.search(r"\w [A-Z]\w+ [A-Z]", word) and kind == "place":
        return []
    named = named or described(word, (Thing(each, each.label) for each in words), least=1).values
    named = named or (_likest(telling(word), words) if kind == "choice" else [])
    return named or (_noted_with(scope, word, words) if kind in ("thing", "choice") else [])


def _noted_with(scope: Scope, word: str, words: list[Candidate]) -> list[Candidate]:
    """The notebook may have this word in the same sentence or note as one of the blank's."""
    vague = len(telling(word)) > 2 or scope.people.find(word).values
    for entry in () if vague else scope.view.notebook[::-1]:
        prose = {each: each for line in entry.text.splitlines() for each in sentences_in(line)}
        if sentences := mentions(word, prose):
            for said in (words_of(*sentences), words_of(entry.name), words_of(entry.text)):
                if found := [each for each in words if words_of(each.label).stems <= said.stems]:
                    return found
    return []


def times_among(text: str, words: list[Candidate]) -> list[Candidate]:
    """The words that are this time of day, however either is written."""
    if not (typed := _compact(_in_figures(text)))[:1].isdecimal():
        return []
    time = re.compile(re.escape(typed) + r"(?![\d:])")
    return [each for each in words if time.match(_compact(_in_figures(each.label)))]


def _in_figures(time: str) -> str:
    """From "five in the morning" to "5 am"."""
    time = re.sub(r"(?i)\s*in the morning", " am", re.sub(r"(?i)^(at|about|around|by) ", "", time))
    time = as_listed(time)
    time = re.sub(r"(?i)\s*(at night|in the (evening|afternoon))", " pm", time)
    first, space, rest = time.partition(" ")
    hours = _HOURS.split()
    return f"{hours.index(first.lower()) + 1}{space}{rest}" if first.lower() in hours else time


def as_listed(text: str) -> str:
    """With times, sums and dates as a list has them: "6:30" for "half past six"."""

    def figures(match: re.Match[str]) -> str:
        part, way, hour = (each.lower() for each in match.groups())
        minutes = 60 * _HOURS.split().index(hour) + _PARTS[part] * (-1 if way == "to" else 1)
        return f"{minutes // 60 % 12 + 1}:{minutes % 60:02}"

    def thousands(match: re.Match[str]) -> str:
        count = match[1].lower()
        return f"{_HOURS.split().index(count) + 1 if count.isalpha() else count}000"

    def month(match: re.Match[str]) -> str:
        return next(name for name in _MONTHS.split() if name.startswith(match[1].lower()))

    text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", _THOUSANDS.sub(thousands, text))
    return _PAST_OR_TO.sub(figures, _MONTH.sub(month, text))


def _compact(time: str) -> str:
    return re.sub(r":00|[\s.,]|o'?clock", "", re.sub(r"(?<=\d)\.(?=\d)", ":", time.casefold()))


def _likest(terms: Sequence[Term], words: list[Candidate]) -> list[Candidate]:
    """A choice is a whole phrase, and one word that it alone has is enough to name it."""
    found = leader(weighed(terms, [Thing(each, each.label) for each in words]), least=2)
    return [found] if found else []
