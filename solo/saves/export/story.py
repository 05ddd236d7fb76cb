"""What every export tells, whatever it looks like."""

from collections.abc import Iterator

from solo.engine.events import STAKE_LABELS, Ending, Event
from solo.saves.tape import Tape
from solo.text import sentence

UNFINISHED = "To be continued"

LABELS = {
    "clue": "Notebook",
    "deduction": "It clicks",
    "broken": "Not true",
    "inquiry": "Question",
    "struck": "Struck out",
    "warning": "Warning",
    "note": "Note",
    "hint": "Hint",
}


def label_of(event: Event) -> str:
    return STAKE_LABELS[event.tag] if event.kind == "stake" else LABELS.get(event.kind, "")


def told(tape: Tape, frame: int) -> list[Event]:
    """A frame without the title, which each export sets itself, or prompts to the player."""
    events = (event for event in tape.events(frame) if event.kind not in ("title", "rule"))
    return [event for event in events if (event.kind, event.tag) != ("inquiry", "ready")]


def whole(tape: Tape) -> Iterator[Event]:
    return (event for frame in range(len(tape)) for event in told(tape, frame))


def line(text: str) -> str:
    return " ".join(text.split())


def finding(event: Event) -> str:
    """A notebook entry, or any other event that is a title and some text."""
    if event.kind == "inquiry":
        return event.title
    cause = {"broken": "Broken by", "struck": "It falls with"}.get(event.kind)
    text = f"{cause}: {sentence(event.text)}" if cause else event.text
    return f"{sentence(event.title)} {text}".strip()


def outcome(ending: Ending) -> str:
    return ending.result.capitalize() + (f" ({ending.verdict})" if ending.verdict else "")


def summing_up(ending: Ending) -> list[str]:
    missed = [f"You missed: {'; '.join(ending.missed)}."] if ending.missed else []
    return [*map(str, ending.stakes), *ending.proof, *missed]
