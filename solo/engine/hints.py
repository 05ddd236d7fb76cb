"""Nudges, each plainer than the last, drawn only from what the player holds."""

from solo.case import solver
from solo.engine import evidence
from solo.engine.actions import Hint
from solo.engine.ids import id_of
from solo.engine.leads import lead_offers
from solo.engine.turn import AnyTurn


def hint(turn: AnyTurn, _: Hint) -> None:
    margin, (topic, nudges) = turn.state.margin, _next_step(turn)
    last, level = margin.hint
    level = min(level + 1, len(nudges)) if topic == last else 1
    if (topic, level) != margin.hint:
        margin.hint, margin.hints = (topic, level), margin.hints + 1
    more = " (Ask again for more.)" if level < len(nudges) else ""
    turn.emit("hint", nudges[level - 1] + more)


def _next_step(turn: AnyTurn) -> tuple[str, list[str]]:
    case = turn.episode.case

    def quoted(entry: str) -> str:
        return f'"{turn.episode.name_of(entry)}"'

    for name, first, second in solver.ready(case, turn.notebook):
        return name, [
            "Two entries in your notebook fit together.",
            f"Read {quoted(first)} again. What else bears on it?",
            f"Put {quoted(first)} together with {quoted(second)}.",
        ]
    for claim, breaker in evidence.breakable(turn):
        how, liar = f"Put {quoted(breaker)} against {quoted(claim)}", case.claims[claim].liar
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
    return _next_lead(turn)


def _next_lead(turn: AnyTurn) -> tuple[str, list[str]]:
    cleared = solver.cleared(turn.episode.case, turn.notebook)
    names = ", ".join(sorted(map(turn.name, cleared)))
    for lead in lead_offers(turn):
        if not lead.minor and not (lead.about and cleared.issuperset(lead.about)):
            return id_of(lead.action), [
                "You have got all you can from your notes. Finish here, then follow a lead.",
                *([f"Your notes already rule out {names}."] if cleared else []),
                f"This is still open: {lead.label}.",
            ]
    return "none", [
        "Your notes hold no more. Try what is left here, go back over old ground, or wait."
    ]
