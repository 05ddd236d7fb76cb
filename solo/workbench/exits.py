"""Where a passage can send the story, and which scenes can play twice."""

from collections import Counter
from collections.abc import Iterator

from solo.script.episode import Episode
from solo.script.parts import Part, Place
from solo.script.steps import Branch, Do, Notice, Passage, Roll, steps_in


def targets(passage: Passage) -> list[str]:
    """Every scene that a passage names with `go:`. Going back is the empty name."""
    return [step.name for step in steps_in(passage) if isinstance(step, Do) and step.verb == "go"]


def leaves(passage: Passage) -> bool:
    """Whether it goes on to a named scene, whatever the dice and the conditions say."""
    return "" not in targets(passage) and _always_goes(passage)


def _always_goes(passage: Passage) -> bool:
    return any(
        (isinstance(step, Do) and step.verb == "go")
        or (isinstance(step, Roll) and _always_goes(step.success) and _always_goes(step.failure))
        or (isinstance(step, Branch) and _always_goes(step.then) and _always_goes(step.otherwise))
        for step in passage
    )


def exits(part: Part) -> Iterator[tuple[str, str]]:
    """Each way on from a part: the outcome or option that takes it, and the scene."""
    passages = {"": part.body} | part.passages()
    yield from ((key, to) for key, passage in passages.items() for to in targets(passage) if to)
    yield from ((choice.key, to) for choice in part.choices for to in targets(choice.body) if to)


def replayed(episode: Episode) -> set[str]:
    """Scenes that may play twice: those on a loop or past one, or past a repeatable option."""
    scenes = {name: part for name, part in episode.scenes.items() if part.kind != "place"}
    onward = {name: [to for _, to in exits(part)] for name, part in scenes.items()}
    ways_in = Counter(to for names in onward.values() for to in names)
    for part in (*episode.places.values(), *episode.cast.values()):
        again = [
            part.again if isinstance(part, Place) else (),
            *(c.body for c in part.choices if not c.once),
        ]
        ways_in.update(to for passage in again for to in targets(passage))
    single = [name for name in scenes if not ways_in[name]]
    for name in single:
        for to in onward[name]:
            ways_in[to] -= 1
            if to in scenes and not ways_in[to]:
                single.append(to)
    return {*scenes} - {*single}


def inner(step: Roll | Branch | Notice) -> tuple[Passage, Passage]:
    """What plays when a step comes off, and what plays when it does not."""
    if isinstance(step, Roll):
        return step.success, step.failure
    return (step.then, step.otherwise) if isinstance(step, Branch) else (step.found, ())
