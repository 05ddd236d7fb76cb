"""A game cut down to its story, for the short story and the shooting script to set."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile

from msgspec import Struct
from msgspec.structs import replace

from solo.engine import actions as a
from solo.engine.events import OWN, Ending, Event
from solo.engine.ids import Move, kind_of
from solo.engine.view import Person, View
from solo.saves.export.deeds import deed, shown
from solo.saves.export.told import is_document, line, told
from solo.saves.shelf import SaveInfo
from solo.saves.tape import Tape
from solo.text import sentence

# The tag of narration that the next paragraph continues.
RUNS_ON = "runs on"

_PROSE = ("narration", "speech")
_HEADINGS = ("act", "scene")
_FINDINGS = ("deduction", "broken", "struck")
# What follows one of these says all that there is to say of it.
_UNTOLD = (
    a.Begin,
    a.Go,
    a.Wait,
    a.Accept,
    a.Connect,
    a.Conclude,
    a.CallScene,
    a.Reveal,
    a.Backstage,
)


class Episode(Struct, frozen=True):
    """In `events`, a move has become narration. `cast` is each name and its role."""

    info: SaveInfo
    events: list[Event]
    ending: Ending | None
    cast: dict[str, str]


def episodes_of(tapes: Sequence[Tape], series: bool) -> list[Episode]:
    return [_episode(tape, recap=not series) for tape in tapes]


def cast_of(episodes: Sequence[Episode]) -> dict[str, str]:
    """The heroes, and then everybody else as they came on, in the role that they last had."""
    heroes = {each.info.hero: "our hero" for each in episodes}
    return heroes | {n: r for each in episodes for n, r in each.cast.items() if n not in heroes}


def summing_up(ending: Ending) -> list[str]:
    """How the case and its stakes came out, without the score."""
    stakes = [str(replace(stake, text="", due="")) for stake in ending.stakes]
    return [*ending.recap, *ending.proof, *stakes]


def _episode(tape: Tape, recap: bool) -> Episode:
    events: list[Event] = []
    for frame, happened in enumerate(told(tape, recap)):
        for event in _frame(tape, frame, happened):
            # A scene in which nothing was left to tell goes without its heading.
            if event.kind in _HEADINGS and events and events[-1].kind == "scene":
                events.pop()
            events.append(event)
    last = tape.view(-1)
    return Episode(
        tape.info, events, last.ending, {p.name: p.role or _billing(p) for p in last.people}
    )


def _billing(person: Person) -> str:
    return person.text.partition("\n")[0] if person.origin else ""


def _frame(tape: Tape, frame: int, happened: list[Event]) -> list[Event]:
    move = tape.moves[frame]
    chosen = next((event for event in happened if event.kind == "move"), None)
    after = [event for event in happened if event is not chosen]
    if kind_of(move.option) in (a.Connect, a.Conclude):
        rest = list(dropwhile(lambda event: event.kind in _PROSE, after))
        # The reply to a theory that came to nothing only tells the player what to try next.
        after = after if rest and rest[0].kind in _FINDINGS else rest
    if any(event.kind == "change" and event.tag == OWN for event in after):
        after = [*_jotted(tape.view(frame - 1), tape.view(frame)), *after]
    story = [each for event in after for each in _in_story(event, kind_of(move.option))]
    if frame and tape.view(frame - 1).picture and tape.view(frame).picture:
        # One exchange of a contest is one paragraph.
        story[:-1] = map(_running_on, story[:-1])
    if chosen and story and (words := _choice(tape, frame, move, chosen.text, story[0])):
        return [
            Event("narration", words, tag="" if kind_of(move.option) is a.Accuse else RUNS_ON),
            *story,
        ]
    return story


def _choice(tape: Tape, frame: int, move: Move, label: str, then: Event) -> str:
    """The move as a sentence, if what comes next would make no sense without it."""
    kind = kind_of(move.option)
    if (kind and issubclass(kind, _UNTOLD)) or (then.kind, then.title) == (
        "speech",
        tape.info.hero,
    ):
        return ""
    if kind is a.Show:
        return shown(move, tape.view(frame)) or deed(label)
    if kind is None and tape.view(frame - 1).picture:
        # A contest narrates its own tactics.
        return ""
    if kind is a.Choose and then.kind in _HEADINGS and _is_travel(tape.view(frame - 1), then):
        return ""
    # The way that a roll was made is a matter of rules, and follows the label's last colon.
    return deed(
        label.rpartition(": ")[0] or label if "~" in move.option or kind is a.Try else label
    )


def _is_travel(before: View, heading: Event) -> bool:
    """Whether a choice only moved the story on. One that starts a contest or an ending did more."""
    at_a_place = any(lead.name == before.scene for lead in before.leads)
    return (
        heading.kind == "act" or heading.tag == "place" or (heading.tag == "scene" and at_a_place)
    )


def _jotted(before: View, now: View) -> Iterator[Event]:
    """What the player has just written of their own people, places and threads."""
    had = {(own.kind, own.name): own.text for own in before.own}
    for own in now.own:
        was = had.get((own.kind, own.name))
        if news := line(own.text.removeprefix(was or "")):
            yield Event("clue", news, own.name)
        elif was is None and own.kind == "thread":
            yield Event("inquiry", title=sentence(own.name), tag="raised")


def _running_on(event: Event) -> Event:
    plain = event.kind == "narration" and not event.tag and not is_document(event)
    return replace(event, tag=RUNS_ON) if plain else event


def _in_story(event: Event, move: type[a.Action] | None) -> Iterator[Event]:
    match event.kind, event.tag:
        case ("question", _) if move is a.Prompt:
            return
        case ("question", _) if move is a.Ask:
            yield replace(event, title=f"{event.title.rstrip('?')}?")
        case ("act" | "scene" | "narration" | "speech" | "deduction" | "note" | "question", _):
            yield event
        case ("clue", _) if event.text:
            yield event
        case ("inquiry", "raised"):
            yield event
        case ("change", "challenge"):
            yield Event("narration", event.text)
        case ("broken", _) if move is a.Show:
            yield Event("narration", f"So much for {_quoted(event.title)}")
        case ("broken", _):
            yield Event("narration", f"“{event.title}” cannot stand beside {_quoted(event.text)}")
        case ("struck", _):
            yield Event("narration", f"You were wrong, and strike out {_quoted(event.title)}")


def _quoted(name: str) -> str:
    return f"“{sentence(name)}”"
