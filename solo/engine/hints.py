"""Nudges, each plainer than the last, drawn only from what the player holds."""

from solo.case import solver
from solo.engine.city import lead_offers
from solo.engine.turn import AnyTurn


def hint(turn: AnyTurn) -> None:
    topic, nudges = _next_step(turn)
    last, level = turn.state.hint
    level = min(level + 1, len(nudges)) if topic == last else 1
    turn.state.hints += (topic, level) != turn.state.hint
    turn.state.hint = topic, level
    more = " (Ask again for more.)" if level < len(nudges) else ""
    turn.emit("hint", nudges[level - 1] + more)


def _next_step(turn: AnyTurn) -> tuple[str, list[str]]:
    case, state = turn.episode.case, turn.state

    def quoted(entry: str) -> str:
        return f'"{turn.episode.entries[entry].name}"'

    for name, first, second in solver.ready(case, state.notebook):
        return name, [
            "Two entries in your notebook fit together.",
            f"Read {quoted(first)} again. What else bears on it?",
            f"Put {quoted(first)} together with {quoted(second)}.",
        ]
    for name in state.notebook:
        claim = case.claims.get(name)
        breakers = [e for e in claim.broken_by if e in state.notebook] if claim else []
        if claim and breakers and name not in state.broken:
            how = f"Put {quoted(breakers[0])} against {quoted(name)}"
            return name, [
                "Something in your notebook is not true, and you can already show it.",
                f"Do you believe {quoted(name)}?",
                f"{how}, with {turn.name(claim.liar)} in the room." if claim.liar else f"{how}.",
            ]
    truth = case.truth
    if case.challenges and solver.proves(case, truth, state.notebook, state.broken):
        proof = (
            next(e for e in solver.answers_to(case, challenge, state.broken) if e in state.notebook)
            for challenge in case.challenges_for(truth)
        )
        return "proof", [
            "You hold enough to make it stick.",
            f"Your case rests on {', '.join(map(quoted, proof))}.",
        ]
    return _next_lead(turn)


def _next_lead(turn: AnyTurn) -> tuple[str, list[str]]:
    cleared = {turn.name(who) for who in solver.cleared(turn.episode.case, turn.state.notebook)}
    leads = [o.option for o in lead_offers(turn, False) if o.option.group == "leads"]
    for lead in leads:
        if not lead.about or not cleared.issuperset(lead.about):
            ruled_out = [f"Your notes already rule out {', '.join(sorted(cleared))}."] * bool(
                cleared
            )
            return lead.id, [
                "You have got all you can from your notes. Finish here, then follow a lead.",
                *ruled_out,
                f"This is still open: {lead.label}.",
            ]
    return "none", [
        "Your notes hold no more. Try what is left here, go back over old ground, or wait."
    ]
