"""Clues that the dice withheld, on their way to the hero by telephone."""

from collections.abc import Iterable

from solo.engine.turn import AnyTurn
from solo.script.model import Branch, Do, Notice, Passage, Roll, field_passages

SAVED_INSTEAD = 10


def miss(turn: AnyTurn, better: Iterable[Passage], taken: Passage) -> None:
    """Books a call for each clue that a better outcome would have led to, and this will not."""
    still = _clues(turn, [taken])
    for name in _clues(turn, better):
        late = turn.episode.entries[name].fields.get("late")
        if name not in still and name not in turn.state.notebook and late is not None:
            turn.state.tips.setdefault(name, turn.state.now + late)
            turn.emit(
                "change",
                f"{turn.episode.entries[name].name}.",
                "Missed, and to be phoned in",
                secret=True,
            )


def bring_forward(turn: AnyTurn, count: int = 1) -> None:
    """The next calls come now. With none on the way, the hero wins a little time instead."""
    tips = turn.state.tips
    if not tips:
        turn.spend(-SAVED_INSTEAD)
        if turn.episode.deadline:
            turn.emit("change", "Nothing new, but it saves you a little legwork.")
    for name in sorted(tips, key=tips.__getitem__)[:count]:
        tips[name] = turn.state.now


def due(turn: AnyTurn) -> list[str]:
    return [name for name, time in turn.state.tips.items() if time <= turn.state.now]


def _clues(turn: AnyTurn, passages: Iterable[Passage]) -> dict[str, None]:
    """The clues in these passages, and in the scenes that they lead to short of a place."""
    clues: dict[str, None] = {}
    visited = {turn.state.at}
    steps = [step for passage in passages for step in passage]
    for step in steps:
        if isinstance(step, Branch):
            steps += step.then if turn.holds(step.condition) else step.otherwise
        elif isinstance(step, Roll):
            steps += step.success + step.failure
        elif isinstance(step, Notice):
            steps += step.found
        elif isinstance(step, Do) and step.verb == "clue":
            clues[step.name] = None
        elif isinstance(step, Do) and step.verb == "go" and step.name not in visited:
            visited.add(step.name)
            scene = turn.episode.scenes.get(step.name)
            if scene and scene.kind != "place":
                options = (c.body for c in scene.choices if turn.holds(c.condition))
                for passage in (scene.body, *field_passages(scene).values(), *options):
                    steps += passage
    return clues
