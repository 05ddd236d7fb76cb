"""The player adds, edits, closes and removes their own people, places, threads and notes."""

from collections.abc import Iterator
from functools import partial
from typing import get_args

from solo.engine.actions import Add, Amend, BringIn, Close, Remove, Reopen
from solo.engine.company import about_town, extras, id_for
from solo.engine.events import OWN
from solo.engine.offers import AnyOffer, Candidate, IllegalMove, Offer, Slot
from solo.engine.situation import AnySituation, own_id
from solo.engine.state import Own, OwnKind
from solo.engine.turn import AnyTurn
from solo.problems import SoloError
from solo.text import paragraphs, single_line, slug

KINDS: tuple[OwnKind, ...] = get_args(OwnKind)
NOTE = "note"
MOST_OWN, LONGEST_NAME, LONGEST_TEXT = 300, 100, 2000

_CLOSED = {"person": "Out of the story", "place": "Shut", "thread": "Thread closed"}
_REOPENED = {"person": "Back in the story", "place": "Open again", "thread": "Thread reopened"}


def key_of(own: Own) -> str:
    return f"{own.kind}:{slug(own.name)}"


def note_key(number: int) -> str:
    return f"{NOTE}:{number}"


def wording(name: str, text: str) -> str:
    """The words of an `Add` or an `Amend`: a name on the first line, and any text under it."""
    return f"{name}\n{text}".rstrip()


def changeable(now: AnySituation) -> dict[str, Own]:
    """A stranger is among them, and becomes the player's own by being changed."""
    met = (Own("person", extra.name) for extra in extras(now) if extra.origin == "stranger")
    return {key_of(own): own for own in (*now.state.margin.own, *met)}


def own_offers(turn: AnyTurn) -> Iterator[AnyOffer]:
    for kind in KINDS:
        yield Offer(Add(kind=kind), f"Add a {kind}", _add, unlisted=True)
    things = changeable(turn)
    still_open = [Candidate(key, own.name) for key, own in things.items() if not own.closed]
    closed = [Candidate(key, own.name) for key, own in things.items() if own.closed]
    notes = [Candidate(note_key(n), note) for n, note in enumerate(turn.state.margin.notes, 1)]
    wanted = [Candidate(e.id, e.name) for e in about_town(turn)] if turn.is_free else []
    for action, label, act, candidates in (
        (Amend(), "Edit", _amend, still_open + closed + notes),
        (Remove(), "Remove", _remove, still_open + closed + notes),
        (Close(), "Close", _close, still_open),
        (Reopen(), "Reopen", _reopen, closed),
        (BringIn(), "Bring in", _bring_in, wanted),
    ):
        if candidates:
            ask = partial(_which, Slot("what", f"{label} which?", candidates))
            yield Offer(action, label, act, ask=ask, unlisted=True)


def _which(slot: Slot, action: Amend | Remove | Close | Reopen | BringIn) -> Slot | None:
    return None if action.what else slot


def _tell(turn: AnyTurn, head: str, name: str, text: str = "") -> None:
    turn.emit("change", f"{head}: {name}" + (f" — {text}" if text else ""), tag=OWN)


def _read(turn: AnyTurn, kind: OwnKind, words: str, was: str = "") -> Own:
    name, _, text = words.partition("\n")
    own = Own(kind, single_line(name), "\n".join(paragraphs(text)))
    if not 0 < len(own.name) <= LONGEST_NAME:
        raise IllegalMove(
            f"A {kind} needs a name of up to {LONGEST_NAME} characters. "
            f'Put the rest after a colon: "{kind} NAME: the rest".'
        )
    _keep_short(own.text)
    if key_of(own) == was:
        return own
    taken = [each.name for each in turn.state.margin.own if each.kind == kind]
    if kind == "person":
        taken += [*map(turn.name, turn.state.people.known), turn.hero.name]
        taken += [e.name for e in extras(turn) if was or e.origin == "partner"]
    elif kind == "place":
        taken += map(turn.title, turn.known_places)
    if slug(own.name) in map(slug, taken):
        raise IllegalMove(f'The story has a {kind} called "{own.name}" already.')
    return own


def _keep_short(text: str) -> None:
    if len(text) > LONGEST_TEXT:
        raise IllegalMove(f"That is {len(text):,} characters, and the limit is {LONGEST_TEXT:,}.")


def _adopted(turn: AnyTurn, key: str) -> Own:
    own = changeable(turn)[key]
    if own not in turn.state.margin.own:
        turn.state.margin.own.append(own)
    return own


def _note_index(key: str) -> int | None:
    kind, _, number = key.partition(":")
    return int(number) - 1 if kind == NOTE else None


def _add(turn: AnyTurn, action: Add) -> None:
    kept = turn.state.margin.own
    if len(kept) >= MOST_OWN:
        raise IllegalMove(f"A game holds {MOST_OWN} people, places and threads. Remove one first.")
    kept.append(own := _read(turn, action.kind, action.words))
    _tell(turn, f"New {own.kind}", own.name, own.text)
    turn.explain(
        "Your own",
        'They go on the case board, and the oracle may bring them up. You can "edit", "close" '
        'or "remove" one by its name. None is evidence.',
    )


def _amend(turn: AnyTurn, action: Amend) -> None:
    if (index := _note_index(action.what)) is not None:
        _keep_short(note := single_line(action.words))
        turn.state.margin.notes[index] = note
        _tell(turn, f"Note {index + 1} now reads", note)
        return
    own = _adopted(turn, action.what)
    new, old_name = _read(turn, own.kind, action.words, action.what), own.name
    if own.kind == "person":
        _rename_person(turn, old_name, new.name)
    elif own.kind == "place":
        _rename_place(turn, own_id(old_name), own_id(new.name))
    news = new.text if new.text != own.text else ""
    own.name, own.text = new.name, new.text
    _tell(turn, "Edited" if new.name == old_name else f"{old_name} is now", new.name, news)


def _rename_person(turn: AnyTurn, old_name: str, name: str) -> None:
    people, marks, old = turn.state.people, turn.state.margin.marks, id_for(turn, old_name)
    if old in people.strangers:
        people.strangers[old].name = name
        return
    new = id_for(turn, name)
    people.arrested = [new if who == old else who for who in people.arrested]
    if old in marks:
        marks[new] = marks.pop(old)


def _rename_place(turn: AnyTurn, old: str, new: str) -> None:
    story, renamed = turn.story, {old: new}
    story.at, story.announced = (renamed.get(name, name) for name in (story.at, story.announced))
    story.pending = [(renamed.get(name, name), fresh) for name, fresh in story.pending]
    story.seen = [renamed.get(name, name) for name in story.seen]


def _close(turn: AnyTurn, action: Close) -> None:
    own = _adopted(turn, action.what)
    _keep_short(how := single_line(action.words))
    own.closed, own.text = True, f"{own.text}\n{how}".strip()
    _tell(turn, _CLOSED[own.kind], own.name, how)


def _reopen(turn: AnyTurn, action: Reopen) -> None:
    own = _adopted(turn, action.what)
    own.closed = False
    _tell(turn, _REOPENED[own.kind], own.name)


def _remove(turn: AnyTurn, action: Remove) -> None:
    margin, people, story = turn.state.margin, turn.state.people, turn.story
    if (index := _note_index(action.what)) is not None:
        del margin.notes[index]
        turn.emit("change", f"Note {index + 1} is deleted.", tag=OWN)
        return
    own = _adopted(turn, action.what)
    if own.kind == "place":
        if (place := own_id(own.name)) in (story.at, *dict(story.pending)):
            raise SoloError(f"You are at {own.name}. Go somewhere else first.")
        story.seen = [name for name in story.seen if name != place]
    elif own.kind == "person":
        margin.marks.pop(who := id_for(turn, own.name), None)
        people.arrested = [each for each in people.arrested if each != who]
        if who in people.strangers:
            people.strangers[who].listed = False
    margin.own.remove(own)
    _tell(turn, "Removed", own.name)


def _bring_in(turn: AnyTurn, action: BringIn) -> None:
    if turn.contest and action.what in turn.scene.foes:
        raise SoloError("Play this scene out first.")
    _tell(turn, "Brought in", next(e.name for e in extras(turn) if e.id == action.what))
    turn.state.people.arrested.append(action.what)
