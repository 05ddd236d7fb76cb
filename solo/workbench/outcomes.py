"""Contests whose result changes nothing."""

from typing import Any

from solo.engine.game import Game
from solo.engine.loop import blank_state
from solo.engine.rulebook import Course, Rulebook
from solo.engine.turn import AnyTurn
from solo.script.episode import Episode
from solo.script.fields import spoken
from solo.script.parts import ContestScene, of_kind
from solo.script.steps import Do, Passage, steps_in
from solo.workbench.survey import Survey

# Outcomes that differ only by this much time, or by one of these effects, are soon forgotten.
SOON_MADE_UP = 10
_FLEETING = ("time", "bonus", "setback", "tip")


def approaches(
    game: Game[Any], book: Rulebook[Any, Any], scene: ContestScene
) -> list[list[Course]]:
    state = blank_state(game)
    state.story.at = scene.id
    return book.contests[scene.kind].approaches(AnyTurn(game, state))


def passages_of(book: Rulebook[Any, Any], scene: ContestScene, course: Course) -> list[Passage]:
    """What a course plays: any passages on the way, and last its outcome's."""
    written, instead = scene.passages(), book.contests[scene.kind].FALLS_BACK
    keys = (course.outcome, *instead.get(course.outcome, ()))
    last = next((written[key] for key in keys if key in written), ())
    return [*(written.get(key, ()) for key in course.before), last]


def check_outcomes(survey: Survey, game: Game[Any]) -> None:
    episode, book = game.episode, game.rulebook
    for scene in of_kind(ContestScene, episode.scenes.values()).values():
        courses = (course for each in approaches(game, book, scene) for course in each)
        results = [_result(episode, passages_of(book, scene, course)) for course in courses]
        times = [minutes for _, minutes in results]
        if (
            len({effects for effects, _ in results}) == 1
            and max(times) - min(times) <= SOON_MADE_UP
        ):
            said = f"This {spoken(scene.kind)} comes to the same thing, whether it is won or lost."
            fix = "Let a win give what nothing else does: a clue, a stake, a witness or an hour."
            survey.warn(scene.line, said, fix, waiver="same outcomes")


def _result(episode: Episode, passages: list[Passage]) -> tuple[frozenset[object], int]:
    """The effects that last, and the time. A scene that only passes the hero on counts as well."""
    steps, passed = [step for passage in passages for step in steps_in(passage)], set[str]()
    effects, minutes = set[object](), 0
    for step in (step for step in steps if isinstance(step, Do)):
        scene = episode.scenes.get(step.name) if step.verb == "go" else None
        if scene and scene.kind == "scene" and not scene.choices and not scene.people:
            steps += () if scene.id in passed else steps_in(scene.body)
            passed.add(scene.id)
        elif step.verb == "time":
            minutes += step.number
        elif step.verb not in _FLEETING and (step.verb != "go" or scene):
            effects.add((step.verb, step.name, 0 if step.verb == "go" else step.number))
    return frozenset(effects), minutes
