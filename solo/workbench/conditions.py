"""An author's conditions, taken apart for reasoning."""

from collections.abc import Iterator

from solo.script.episode import Episode
from solo.script.parts import Person, Place
from solo.script.steps import Condition, Join, Test
from solo.script.write import Writer
from solo.workbench.graph import Fact

_OPPOSITE = {">": "<=", ">=": "<", "<": ">=", "<=": ">", "=": "!=", "!=": "="}


def negated(condition: Condition) -> Condition:
    """Its opposite, with each `not` on a single test that has no opposite of its own."""
    if isinstance(condition, bool):
        return not condition
    if isinstance(condition, Test):
        if condition.kind not in ("time", "level"):
            return Join("not", (condition,))
        return Test(condition.kind, condition.name, _OPPOSITE[condition.compare], condition.number)
    if condition.word == "not":
        return plainly(condition.parts[0])
    return Join("or" if condition.word == "and" else "and", tuple(map(negated, condition.parts)))


def plainly(condition: Condition) -> Condition:
    """The same condition, with `not` as `negated` leaves it."""
    if not isinstance(condition, Join):
        return condition
    if condition.word == "not":
        return negated(condition.parts[0])
    return Join(condition.word, tuple(map(plainly, condition.parts)))


def in_words(episode: Episode, condition: Condition) -> str:
    """A plain condition as its author would have written it."""

    def as_written(each: Condition) -> Condition:
        if isinstance(each, Join):
            return Join(each.word, tuple(map(as_written, each.parts)))
        lowered = isinstance(each, Test) and (each.compare, each.number) == ("<=", 0)
        return Join("not", (negated(each),)) if lowered else each

    return Writer(episode).condition(as_written(condition))


def all_of(*conditions: Condition) -> Condition:
    parts = tuple(condition for condition in conditions if condition is not True)
    if any(part is False for part in parts):
        return False
    return Join("and", parts) if len(parts) > 1 else next(iter(parts), True)


def terms(condition: Condition) -> Iterator[Condition]:
    """All that must hold at once, of a plain condition."""
    if isinstance(condition, Join) and condition.word == "and":
        for part in condition.parts:
            yield from terms(part)
    elif condition is not True:
        yield condition


def leanings(condition: Condition) -> Iterator[tuple[Test, bool]]:
    """Each test of a plain condition, and whether more of what it tests can only help it hold."""
    if isinstance(condition, Test):
        yield condition, condition.compare in (">", ">=")
    elif isinstance(condition, Join) and condition.word == "not":
        yield from ((test, False) for test, _ in leanings(condition.parts[0]))
    elif isinstance(condition, Join):
        for part in condition.parts:
            yield from leanings(part)


def fact_of(test: Test) -> Fact:
    return test.kind, test.name


def opens_at(condition: Condition) -> int:
    times = (t for t in terms(condition) if isinstance(t, Test) and t.kind == "time")
    return max((test.number for test in times if test.compare == ">="), default=0)


def shuts_at(condition: Condition) -> int | None:
    times = (t for t in terms(condition) if isinstance(t, Test) and t.kind == "time")
    return min((test.number for test in times if test.compare == "<"), default=None)


def whereabouts(person: Person, place: Place) -> Iterator[tuple[Condition, int]]:
    """Each condition on which someone is at a place, with its line."""
    around, later = negated(person.away), list[Condition]()
    for move in reversed(person.goes):
        if move.place == place.id:
            yield all_of(plainly(move.condition), around, *later), person.line_of("goes")
        else:
            later.append(negated(move.condition))
    if person.id in place.people:
        yield all_of(around, *later), person.line_of("goes" if later else "away")
