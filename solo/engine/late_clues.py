"""Clues that the dice withheld, on their way to the hero by telephone."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from solo.engine.turn import AnyTurn
from solo.script.parts import Clue
from solo.script.steps import Branch, Do, Notice, Passage, Roll

SAVED_INSTEAD = 10


def miss(turn: AnyTurn, better: Iterable[Passage], taken: Passage) -> None:
    """Books a call for each clue that a better outcome would have led to, and this will not."""
    missed = _clues(turn, better)
    still = _clues(turn, [taken]) if missed else {}
    for name in missed:
        clue = turn.episode.entries[name]
        wanted = name not in still and name not in turn.notebook
        if wanted and isinstance(clue, Clue) and clue.late is not None:
            turn.state.case.late.setdefault(name, turn.state.clock.now + clue.late)
            turn.emit("change", f"{clue.name}.", "Missed, and to be phoned in", secret=True)


def bring_forward(turn: AnyTurn, count: int | None = 1) -> None:
    """So many calls come now, or all. With none on the way, the hero wins a little time."""
    late = turn.state.case.late
    if not late:
        turn.spend(-SAVED_INSTEAD)
        if turn.episode.deadline:
            turn.emit("change", "Nothing new, but it saves you a little legwork.")
    for name in sorted(late, key=late.__getitem__)[:count]:
        late[name] = turn.state.clock.now


@contextmanager
def hurrying(turn: AnyTurn) -> Iterator[None]:
    """Whatever is missed meanwhile is phoned in after half the usual wait."""
    late = turn.state.case.late
    waiting = set(late)
    yield
    for name in late.keys() - waiting:
        late[name] = (late[name] + turn.state.clock.now) // 2


def due(turn: AnyTurn) -> list[str]:
    return [name for name, time in turn.state.case.late.items() if turn.has_come(time, name)]


def _clues(turn: AnyTurn, passages: Iterable[Passage]) -> dict[str, None]:
    """The clues in these passages, and in the scenes that they lead to short of a place."""
    clues: dict[str, None] = {}
    visited = {turn.story.at}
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
                for passage in (scene.body, *scene.passages().values(), *options):
                    steps += passage
    return clues
