"""Whether a condition holds in a game."""

from operator import eq, ge, gt, le, lt, ne
from typing import TYPE_CHECKING

from solo.script.model import Join, Test

if TYPE_CHECKING:
    from solo.engine.turn import AnyTurn

COMPARE = {">": gt, ">=": ge, "<": lt, "<=": le, "=": eq, "!=": ne}

_RECORDS = {
    "has": "notebook", "broke": "broken", "seen": "seen", "met": "met", "arrested": "arrested",
    "accused": "accused",
}  # fmt: skip


def holds(turn: "AnyTurn", condition: Test | Join) -> bool:
    if isinstance(condition, Join):
        if condition.word == "not":
            return not turn.holds(condition.parts[0])
        return (all if condition.word == "and" else any)(map(turn.holds, condition.parts))
    state, rulebook, name = turn.state, turn.rulebook, condition.name
    if record := _RECORDS.get(condition.kind):
        return name in getattr(state, record)
    if condition.kind == "time":
        level = state.now
    elif name not in state.levels and (name in rulebook.facts or name in rulebook.traits):
        level = rulebook.level(turn, name)
    else:
        level = state.levels.get(name, 0)
    return bool(COMPARE[condition.compare](level, condition.number))
