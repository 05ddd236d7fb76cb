"""What the player was shown of a game, less the game's own talk. Every export starts from this."""

from collections.abc import Iterator

from msgspec.structs import replace

from solo.engine.events import Ending, Event
from solo.engine.previously import RECAP
from solo.markup.blocks import if_marked, plain, without_asides
from solo.saves.tape import Tape

UNFINISHED = "To be continued"


def told(tape: Tape, recap: bool) -> Iterator[list[Event]]:
    """Each frame's events. Without `recap`, a game of a series loses its "previously"."""
    recapping, notes = False, _notes_as_left(tape)
    for frame in range(len(tape)):
        events, advice = [], False
        for event in tape.events(frame):
            kept = _less_asides(event)
            advice = advice or not kept
            if event.kind in ("scene", "act", "move"):
                recapping = event.kind == "scene" and event.tag == RECAP
            if recapping and event.kind in ("scene", "narration"):
                events += [replace(event, tag=RECAP)] if recap else []
            elif event.kind == "note":
                events += [replace(event, text=notes[frame])] if frame in notes else []
            elif event.kind not in ("title", "rule", "aside", "ending"):
                events += kept
        # A move that only asked for advice goes with its answer.
        yield [] if advice and all(event.kind == "move" for event in events) else events


def _notes_as_left(tape: Tape) -> dict[int, str]:
    """The last wording of each note that was not deleted, by the frame in which it was made."""
    made = [n for n in range(len(tape)) if any(e.kind == "note" for e in tape.events(n))]
    frames, before = list[int](), list[str]()
    for frame in range(made[0], len(tape)) if made else ():
        notes = tape.view(frame).notes
        if len(notes) > len(before):
            frames.append(frame)
        elif len(notes) < len(before):
            changed = (n for n, note in enumerate(notes) if note != before[n])
            del frames[next(changed, len(notes))]
        before = notes
    return dict(zip(frames, before, strict=False))


def _less_asides(event: Event) -> list[Event]:
    blocks = without_asides(event.blocks)
    if blocks == event.blocks:
        return [event]
    if not blocks and event.kind in ("narration", "speech"):
        return []
    return [replace(event, text=plain(blocks).strip(), blocks=if_marked(blocks))]


def is_document(event: Event) -> bool:
    return any(block.form != "paragraph" for block in event.blocks)


def line(text: str) -> str:
    return " ".join(text.split())


def outcome(ending: Ending) -> str:
    return ending.result.capitalize() + (f" ({ending.verdict})" if ending.verdict else "")
