"""Nudges, each plainer than the last, drawn only from what the player holds."""

from functools import partial

from solo.case import solver
from solo.engine import evidence, inquiries
from solo.engine.actions import Hint
from solo.engine.choices import is_open
from solo.engine.ids import id_of
from solo.engine.leads import lead_offers
from solo.engine.passages import names_of
from solo.engine.prose import label_of
from solo.engine.turn import AnyTurn
from solo.text import listed

# What they are about, and each in turn.
Nudges = tuple[str, list[str]]


def hint(turn: AnyTurn, _: Hint) -> None:
    margin, (topic, nudges) = turn.state.margin, _next_step(turn)
    last, level = margin.hint
    level = min(level + 1, len(nudges)) if topic == last else 1
    if (topic, level) != margin.hint:
        margin.hint, margin.hints = (topic, level), margin.hints + 1
    more = " (Ask again for more.)" if level < len(nudges) else ""
    turn.emit("hint", nudges[level - 1] + more)


def _next_step(turn: AnyTurn) -> Nudges:
    """A mistaken answer comes after all that might show it up."""
    waiting = list(inquiries.unanswered(turn))
    sound = [inquiry for inquiry in waiting if not inquiries.awaited(turn, inquiry)]
    return (
        _question(turn, sound)
        or _in_the_notebook(turn)
        or _question(turn, waiting)
        or _unlisted(turn)
        or _next_lead(turn)
    )


def _quoted(turn: AnyTurn, entry: str) -> str:
    return f'"{turn.episode.name_of(turn.episode.listed_as(entry))}"'


def _question(turn: AnyTurn, among: list[str]) -> Nudges | None:
    case = turn.episode.case
    for inquiry in among:
        name = min(inquiries.within_reach(turn, inquiry), key=lambda n: case.deductions[n].on_trust)
        if sentence := case.deductions[name].sentence:
            inquiries.announce(turn, inquiry)
            route = solver.held_route(turn.case, name, turn.held)
            parts = listed([*dict.fromkeys(_quoted(turn, entry) for entry in route)])
            frame, words = sentence.frame, inquiries.words_met(turn, sentence.frame)
            labels = inquiries.labels_of(frame, inquiries.sayable(sentence, words), words)
            return name, [
                f"You hold enough to answer this: {case.inquiries[inquiry].text}",
                f"Read {parts} again.",
                *(frame.reading(labels[: count + 1]) for count in range(len(labels))),
            ]
    return None


def _in_the_notebook(turn: AnyTurn) -> Nudges | None:
    case, held, quoted = turn.episode.case, turn.held, partial(_quoted, turn)
    for name, route in solver.ready(evidence.arguable(turn), held):
        first, second = quoted(route[0]), quoted(route[-1])
        return name, [
            "Two entries in your notebook fit together.",
            f"Read {first} again. What else bears on it?",
            f"Put {first} together with {second}.",
        ]
    for claim, breaker in evidence.breakable(turn):
        words_of_it, liar = f'"{turn.episode.name_of(claim)}"', case.claims[claim].liar
        how = f"Put {quoted(breaker)} against {words_of_it}"
        return claim, [
            "Something in your notebook is not true, and you can already show it.",
            f"Do you believe {quoted(claim)}?",
            f"{how}, with {turn.name(liar)} in the room." if liar else f"{how}.",
        ]
    if proof := evidence.proof_of(turn, case.truth):
        return "proof", [
            "You hold enough to make it stick.",
            f"Your case rests on {', '.join(map(quoted, proof))}.",
        ]
    return None


def _unlisted(turn: AnyTurn) -> Nudges | None:
    """Something to type, or somewhere to go, that the notebook tells of and no list does."""

    def nudges(entries: tuple[str, ...], what: str, how: str) -> list[str]:
        names = listed([f'"{name}"' for name in names_of(turn, entries)])
        return [f"Your notebook tells you of {what}.", f"Read {names} again, line by line.", how]

    for lead in lead_offers(turn):
        place = turn.place(lead.action.place)
        if lead.unlisted and turn.has_all(place.revealed_by):
            how = f'Type "go to {turn.title(place)}".'
            return place.id, nudges(place.revealed_by, "a place that is not on your map", how)
    for part in (turn.scene, *map(turn.person, turn.present())):
        for choice in part.choices:
            if choice.revealed_by and is_open(turn, choice) and turn.has_all(choice.revealed_by):
                how = f'Take "{label_of(turn, choice.label)}", and type "{choice.typed[0]}".'
                return choice.key, nudges(choice.revealed_by, "something to try here", how)
    return None


def _next_lead(turn: AnyTurn) -> Nudges:
    cleared = solver.cleared(turn.episode.case, turn.held)
    names = ", ".join(sorted(map(turn.name, cleared)))
    for lead in lead_offers(turn):
        if not (lead.minor or lead.unlisted) and not (
            lead.about and cleared.issuperset(lead.about)
        ):
            return id_of(lead.action), [
                "You have got all you can from your notes. Finish here, then follow a lead.",
                *([f"Your notes already rule out {names}."] if cleared else []),
                f"This is still open: {lead.label}.",
            ]
    return "none", [
        "Your notes hold no more. Try what is left here, go back over old ground, or wait."
    ]
