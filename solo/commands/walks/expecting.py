"""What a walk expects, held against the game as it stands."""

import re
from collections.abc import Iterator, Mapping

from solo.case.model import RESULTS
from solo.commands.walks.reading import Line
from solo.engine.backstage import flags_of
from solo.engine.events import Event
from solo.engine.game import Game
from solo.engine.turn import AnyTurn
from solo.problems import Report, did_you_mean
from solo.script.conditions import read_condition
from solo.script.fields import BadValue, choice, spoken, time_of_day, unquoted
from solo.script.names import Names
from solo.script.outline import outline
from solo.script.parts import Part
from solo.script.steps import Condition, Do, Join, Test, tests_in
from solo.text import sentence, slug

MOST_QUOTED = 160


def names_in(text: str, game: Game[object]) -> Names:
    """The names that the episode's own conditions may use."""
    sections = outline(text, Report(""), fences=True)[1:]
    names = Names(sections, game.rulebook.vocabulary, strict=True)
    names.clock = game.episode.clock
    for group, parts in (("entry", game.episode.entries), ("scene", game.episode.scenes)):
        for name, part in parts.items():
            names.known[group].setdefault(name, part.name)
    return names


def cited(file: str, line: int) -> str:
    return f" ({file}:{line})" if line else ""


def whereabouts(turn: AnyTurn, file: str) -> str:
    scene = turn.scene
    if not turn.story.at:
        return "on the street"
    line = scene.line if scene.id in turn.episode.scenes else 0
    at = "in the random event" if scene.kind == "event" else "at"
    return f'{at} "{scene.name}"{cited(file, line)}'


class Expecting:
    """`told` is what the last move showed, and `file` is the episode's."""

    def __init__(self, turn: AnyTurn, told: list[Event], names: Names, file: str) -> None:
        self._turn, self._told, self._names, self._file = turn, told, names, file

    def difference(self, line: Line) -> str:
        """Nothing, if it is as expected. Raises BadValue if the line makes no sense."""
        turn, text = self._turn, unquoted(line.text)
        match line.key:
            case "at":
                there = self._names.one("scene", text) in (turn.story.at, turn.story.place)
                found = f"the hero is {whereabouts(turn, self._file)}"
                return "" if there else f'Expected to be at "{text}", but {found}.'
            case "time":
                same = time_of_day(text) == turn.minute_of_day
                return "" if same else f"Expected it to be {text}, but it is {turn.time}."
            case "result":
                return self._result(choice(text, RESULTS))
            case "told" | "not told":
                return self._phrase(text, wanted=line.key == "told")
        return self._condition(line.text)

    def _result(self, wanted: str) -> str:
        ending, where = self._turn.story.ending, whereabouts(self._turn, self._file)
        if not ending:
            return f'Expected the result "{wanted}", but the game goes on, {where}.'
        verdict = f" ({ending.verdict})" if ending.verdict else ""
        found = f'it is "{ending.result}"{verdict}, {where}'
        return "" if ending.result == wanted else f'Expected the result "{wanted}", but {found}.'

    def _phrase(self, phrase: str, wanted: bool) -> str:
        told = [f"{e.title} {e.text}".strip() for e in self._told if e.kind not in ("move", "rule")]
        if (f"-{slug(phrase)}-" in f"-{slug(' '.join(told))}-") == wanted:
            return ""
        if not wanted:
            return f'Expected not to be told "{phrase}", but it was told.'
        words = {*slug(phrase).split("-")}
        near = max(told, key=lambda each: len(words & {*slug(each).split("-")}), default="")
        near = re.sub(r"\s+", " ", near[:MOST_QUOTED]) + ("…" if len(near) > MOST_QUOTED else "")
        found = f'the nearest is "{near}"' if near else "the move told nothing."
        return f'Expected to be told "{phrase}", but {found}'

    def _condition(self, text: str) -> str:
        turn = self._turn
        condition = read_condition(text, self._names, turn.episode.case.culprit, turn.game.cut)
        for name in (test.name for test in tests_in(condition) if test.kind == "level"):
            if name not in (known := {*flags_of(turn), *turn.game.show.hero_words}):
                entry = self._names.find("entry", name)
                fix = f'Did you mean "has {name}"?' if entry else did_you_mean(name, known)
                raise BadValue(f'There is no flag or counter called "{spoken(name)}".', spoken(fix))
        if turn.holds(condition):
            return ""
        facts = dict.fromkeys(map(self._fact, self._to_blame(condition, True)))
        found = ", and ".join(facts) or "that is never so in this cut"
        return f'Expected "{text}", but {sentence(found)}'

    def _to_blame(self, condition: Condition, wanted: bool) -> Iterator[Test]:
        if self._turn.holds(condition) == wanted:
            return
        if isinstance(condition, Test):
            yield condition
        elif isinstance(condition, Join):
            for part in condition.parts:
                yield from self._to_blame(part, wanted != (condition.word == "not"))

    def _fact(self, test: Test) -> str:
        """How things stand with what a test asks about."""
        turn, episode, name = self._turn, self._turn.episode, test.name
        is_so = "is" if turn.holds(test) else "is not"
        match test.kind:
            case "time":
                return f"it is {turn.time}"
            case "verdict":
                return (
                    f'the verdict is "{spoken(turn.verdict)}"'
                    if turn.verdict
                    else "there is no verdict"
                )
            case "level" if name in (flags := flags_of(turn)):
                level = turn.story.levels.get(name, 0)
                return f'"{spoken(name)}" is {level}{cited(self._file, flags[name])}'
            case "level":
                return f"the hero's {spoken(name)} is {turn.rulebook.level(turn, name)}"
            case "won" | "lost" if stake := episode.stakes.get(name):
                standing = {None: "still open", True: "won", False: "lost"}
                how = standing[turn.story.stakes.get(name)]
                return f'"{stake.name}" is {how}{cited(self._file, stake.line)}'
            case "has" if name in episode.entries:
                late = ", though it will be phoned in" if name in turn.state.case.late else ""
                where = cited(self._file, self._given_at(name))
                return f'"{episode.name_of(name)}"{where} {is_so} in the notebook{late}'
        groups: dict[str, Mapping[str, Part]] = {"broke": episode.entries, "seen": episode.scenes}
        if not (part := groups.get(test.kind, episode.cast).get(name)):
            return f'"{spoken(name)}" is not in this cut'
        state = "broken" if test.kind == "broke" else test.kind
        return f'"{part.name}"{cited(self._file, part.line)} {is_so} {state}'

    def _given_at(self, entry: str) -> int:
        """The line that gives an entry, here if there is one, or else its heading's."""
        turn = self._turn
        parts = (turn.scene, *map(turn.person, turn.present()), *turn.episode.parts())
        steps = (step for part in parts for step in part.steps() if isinstance(step, Do))
        giving = (step.line for step in steps if (step.verb, step.name) == ("clue", entry))
        return next(giving, turn.episode.entries[entry].line)
