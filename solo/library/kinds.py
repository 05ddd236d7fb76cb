"""Tells episodes, heroes, tables and events apart, since all may be Markdown."""

import re
from pathlib import Path
from typing import Literal

from solo.library.episodes import SUFFIXES as EPISODE_SUFFIXES
from solo.library.files import bundled, own
from solo.library.oracle import EVENT, holds_cards
from solo.oracle.read import SUFFIXES, read_tables
from solo.problems import FileProblems, Report
from solo.rulebooks import REGISTRY, rulebook
from solo.script.fields import fields_of
from solo.script.outline import Section, flattened, outline
from solo.script.parts import Title
from solo.text import nearest, slug

Kind = Literal["an episode", "a hero", "a file of tables", "a file of events", "a file of cards"]

_STORY_KEYS = {*fields_of(Title), "go", "success", "failure", "clue"} - {"rules"}
_LEAST_TRAITS = 3


def kind_of(path: Path, text: str) -> Kind:
    """By the folder that it is kept in, or else by what it holds. In doubt it is an episode."""
    folders = path.resolve().parents
    if path.suffix.lower() in {*SUFFIXES} - {*EPISODE_SUFFIXES, ".markdown"}:
        return "a file of tables"
    if holds_cards(path, text) and folders[0] != own("scenarios").resolve():
        return "a file of cards"
    if any(place("oracle").resolve() in folders for place in (own, bundled)):
        return "a file of events" if EVENT.search(text) else "a file of tables"
    if folders[0] == own("heroes").resolve():
        return "a hero"
    try:
        sections = outline(text, Report(""))
    except FileProblems:
        return "an episode"
    if folders[0] == own("scenarios").resolve() or _has_scenes(sections):
        return "an episode"
    if EVENT.search(text):
        return "a file of events"
    lines = [line for section in sections for line in flattened(section.lines)]
    if any(line.key in _STORY_KEYS for line in lines):
        return "an episode"
    traits = "|".join(trait for rules in REGISTRY for trait in rulebook(rules).traits)
    rated = re.compile(rf"({traits})-[^-]+(-[^-]+){{0,2}}")
    if sum(bool(rated.fullmatch(slug(line.text))) for line in lines) >= _LEAST_TRAITS:
        return "a hero"
    if any(line.key == "occupation" for line in lines):
        return "a hero"
    rows = sum(len(table.rows) for table in read_tables(text, path.name, Report("")))
    story = rows < 2 or any(line.key == "rules" for line in lines)
    return "an episode" if story else "a file of tables"


def rules_for(path: Path) -> str:
    """The rulebook that a file of tables or events serves."""
    home, folders = own("oracle").resolve(), path.resolve().parents
    folder = slug(next((each for each in folders if each.parent == home), folders[0]).name)
    return folder if folder in REGISTRY else REGISTRY[0]


def _has_scenes(sections: list[Section]) -> bool:
    headed = {section.kind for section in sections if section.kind and section.level > 1}
    # Most episodes are known by these, with no need to load every rulebook.
    if headed & {"scene", "place"}:
        return True
    known = {kind for rules in REGISTRY for kind in rulebook(rules).vocabulary.kinds}
    # A slip such as "Scen" counts, but not a table called "Chase ends: caught".
    meant = (kind if "-" in kind else nearest(kind, known, 0.8) for kind in headed)
    return any(kind in known - {"event"} for kind in meant)
