"""What someone says to a question that names no subject of theirs: their story, or nothing."""

import re
from itertools import takewhile

from solo.commands.english import english, is_question, telling, words_in
from solo.commands.matching import words_of
from solo.commands.people import HE, SHE
from solo.commands.scenery import mentions, sentences_in
from solo.commands.scope import Parsed, Scope, Unanswered
from solo.commands.scoring import is_free
from solo.commands.targets import Target
from solo.engine.actions import Press
from solo.engine.events import Event
from solo.engine.showing import statements
from solo.engine.view import Person

_ABOUT = re.compile(r"(?i)(?:.*\b(?:about|regarding)|on) ([^?,]+)\W*")
_NOUN_PHRASE = re.compile(r"\b(?:([Tt]he|your|that|this|those|his|her) |(?<= )(?=[A-Z][a-z]))")
_WHEREABOUTS = re.compile(
    r"(?i)\b(where|when|what time) (were|was|did) (you|s?he) (?!get|buy|find|put|meet|learn)"
    r"|\b(where (were you|s?he was)|alibi|whereabouts|movements|your (story|side|version))\b"
)
LONGEST_SUBJECT = 5


def whereabouts(scope: Scope, person: Person, topic: str, theirs: list[Target]) -> Parsed | None:
    """Asked where they were, someone gives their account, or gives it again."""
    terms = [term for term in telling(topic) if term.stem not in english().general]
    bare = not terms and any(term.stem == "alibi" for term in telling(topic))
    present = person.here or scope.offer(Press(person.id))
    if not present or not (bare or _WHEREABOUTS.search(topic)):
        return None
    case, names = scope.turn.episode.case, scope.turn.episode.name_of
    accounts = {names(c.account) for c in case.claims.values() if c.account and c.liar == person.id}
    for target in theirs:
        if is_free(target) and not target.answer and accounts & {*target.gist}:
            return target.option.step
    said = " ".join(each.label.strip("“”") for each in statements(scope.turn, person.id).values())
    again = Event("aside", f"{scope.turn.short(person.id)} goes over it again.")
    return [again, Event("speech", said, person.name)] if said else None


def no_answer(scope: Scope, person: Person, topic: str, theirs: list[Target]) -> list[Event]:
    """It names the subject in the player's own words, so that it gives nothing away."""
    name, subject = scope.turn.short(person.id), _subject(scope, person, topic)
    spoken = (e.text for e in scope.transcript if e.kind == "speech" and e.title == person.name)
    quotes = {each: each for text in spoken for each in sentences_in(text)}
    if re.match(r"(?i)(not )?to \w|don['’]?t |do not |never ", topic):
        return [Event("aside", f"{name} hears you out, and promises nothing.")]
    if all(term.stem in english().general for term in telling(topic)):
        reply = f"{name} has nothing more to tell you for now."
    elif subject and (entry := scope.entry(subject)).sure:
        reply = f'{name} can add nothing to what you have in "{entry.values[0].name}".'
    elif said := [each for each in mentions(topic, quotes) if _has_most(each, topic)]:
        reply = f'{name} has no more to add to this: "{said[0]}"'
    elif subject and mentions(subject, scope.prose):
        reply = f"{name} has nothing to say about {subject}."
    elif subject.partition(" ")[0] in ("his", "her", "their"):
        reply = f"{name} will not be drawn on {subject}."
    else:
        reply = f"{name} thinks it over, but can tell you nothing about {subject or 'that'}."
    left = [t.option for t in theirs if not t.answer and not t.trip and "~" not in t.option.id]
    more = f"\nYou could still: {'; '.join(each.label for each in left)}." if left else ""
    return Unanswered([Event("aside", reply + more)], left)


def _has_most(sentence: str, topic: str) -> bool:
    terms = telling(topic)
    return 2 * sum(words_of(sentence).doubt(term) is not None for term in terms) > len(terms)


def _subject(scope: Scope, person: Person, topic: str) -> str:
    """What follows "about", or else the last name or thing in the question."""
    about = _ABOUT.fullmatch(topic)
    subject = about[1].strip(" .!") if about and not is_question(about[1]) else ""
    if not telling(subject) or len(subject.split()) > LONGEST_SUBJECT:
        story, subject = " ".join(words_in(" ".join(e.text for e in scope.transcript))), ""
        for start in _NOUN_PHRASE.finditer(topic):
            words = [*takewhile(telling, re.findall(r"[\w'’-]+", topic[start.end() :]))]
            # In "did the dog bark", only the story can tell where the thing ends.
            while words[1:] and " ".join(words_in(" ".join(words))) not in story:
                words.pop()
            words = [] if words[:1] in (["whole"], ["same"], ["only"], ["type"]) else words
            if words and words[-1] not in subject:
                subject = " ".join((start[1] or "", *words)).strip()
    theirs = {HE: "his", SHE: "her"}.get(scope.people.gender(person), "their")
    return "" if "you" in words_in(subject) else re.sub(r"(?i)\byour\b", theirs, subject)
