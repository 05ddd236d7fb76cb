"""Scenes and people that no author wrote, made up from the defaults of their kind."""

from collections.abc import Callable
from typing import Any

from solo.engine.rulebook import Rulebook
from solo.engine.state import Stranger
from solo.script.fields import defaults, spoken
from solo.script.kinds import CONTEST, PEOPLE
from solo.script.model import Part


def improvised_id(kind: str, foe: str) -> str:
    return f"{kind} {foe}"


def improvised_scene(name: str, rulebook: Rulebook[Any, Any], called: Callable[[str], str]) -> Part:
    kind, foe = name.split(" ")
    contest = rulebook.contests[kind]
    fields = defaults({**CONTEST, **contest.FIELDS})
    fields[contest.FOE] = (foe,) if contest.FIELDS[contest.FOE].type == "people" else foe
    return Part(name, kind, f"{spoken(kind).capitalize()}: {called(foe)}", 0, fields)


def stranger_part(who: str, stranger: Stranger, rulebook: Rulebook[Any, Any]) -> Part:
    fields = defaults({**PEOPLE["cast"], **rulebook.person_fields}) | stranger.fields
    return Part(who, "cast", stranger.name, 0, fields)
