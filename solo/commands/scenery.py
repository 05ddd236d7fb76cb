"""Replies for what is only in the prose. None of them is a move."""

import re
from collections.abc import Sequence
from itertools import dropwhile, takewhile

from solo.commands.english import Clause, telling
from solo.commands.matching import PART, words_of
from solo.engine.events import Event
from solo.engine.view import View

MOST_QUOTED = 2

_REPLIES = {
    "search": "You find nothing more.",
    "open": "That will have to stay shut for now.",
    "take": "It would only weigh down your pockets.",
    "listen": "You listen, and learn nothing new.",
    "sense": "It passes a moment, and tells you nothing new.",
    "consume": "Not while you are working.",
    "rest": "There will be time for that when this is over.",
    "ask": "You get no answer that helps.",
    "go": "It is only a step away, and no different from close up.",
    "thank": "Manners cost nothing.",
    **dict.fromkeys(("hit", "shoot", "force", "threaten", "harm"), "You think better of it."),
}
_OTHERWISE = "That would not get you any further."


def arrival(view: View, transcript: Sequence[Event]) -> list[str]:
    """The narration with which this scene first opened."""
    here = dropwhile(lambda e: e.kind != "scene" or e.title != view.scene, transcript)
    next(here, None)
    opening = takewhile(lambda event: event.kind not in ("move", "scene", "act"), here)
    return [event.text for event in opening if event.kind == "narration"]


def scene_prose(view: View, transcript: Sequence[Event]) -> dict[str, str]:
    """Each sentence that has been told here on any visit, narration first, and how to quote it."""
    told, scene = [], ""
    last = max((n for n, event in enumerate(transcript) if event.kind == "move"), default=0)
    for index, event in enumerate(transcript):
        scene = event.title if event.kind == "scene" else scene
        # What the last move told is still on the screen, even if the scene has changed since.
        if (scene == view.scene or index > last) and event.kind in ("narration", "speech"):
            told.append(event)
    told.sort(key=lambda event: event.kind == "speech")
    told += [Event("narration", person.text) for person in view.people if person.here]
    return {
        sentence: f'{event.title}: "{sentence}"' if event.kind == "speech" else sentence
        for event in told
        for sentence in sentences_in(event.text)
    }


def sentences_in(text: str) -> list[str]:
    return re.split(r"(?<!\b[DM]r\.)(?<!\bMrs\.)(?<=[.!?])\s+", text)


def mentions(subject: str, prose: dict[str, str]) -> list[str]:
    """The sentences that say the most of it. They must have its last word, which is its noun."""
    terms = telling(re.split(r"(?i)(?<=\w)\s(?:with|for|from|on|in|to)\s", subject)[0])

    def doubts(sentence: str) -> list[int]:
        words = words_of(sentence)
        found = [words.doubt(term) for term in words.as_written(terms)]
        return [d for d in found if d is not None and d <= PART] if _has_noun(found) else []

    # One word of a long line is a coincidence.
    ranks = {s: (-len(f), sum(f)) for s in prose if (f := doubts(s)) and 3 * len(f) >= len(terms)}
    return [prose[s] for s, rank in ranks.items() if rank == min(ranks.values())][:MOST_QUOTED]


def reply(clause: Clause, said: Sequence[str]) -> list[Event]:
    """Looking repeats what was said of a thing. Anything else comes to nothing, politely."""
    if "look" in clause.kinds and "search" not in clause.kinds:
        return [Event("aside", "\n".join(said))]
    stock = next((text for kind, text in _REPLIES.items() if kind in clause.kinds), _OTHERWISE)
    return [Event("aside", "\n".join((*said[:1], stock)))]


def _has_noun(doubts: list[int | None]) -> bool:
    return bool(doubts) and doubts[-1] is not None and doubts[-1] <= PART
