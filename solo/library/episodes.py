"""The episode guide: what there is to play, read from title pages alone."""

import os
import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from solo.library.files import bundled, files_in, is_file, own, read_text
from solo.markup.hidden import uncommented
from solo.markup.read import unmarked
from solo.problems import FileProblems, Problem, Report, SoloError, did_you_mean
from solo.rulebooks import REGISTRY
from solo.script.fields import BadValue, fields_of, minutes, number
from solo.script.load import header_value, read_header
from solo.script.outline import flattened, outline
from solo.script.parts import Title
from solo.text import slug

SUFFIXES = (".md", ".txt")
LAST = 1000

_SECOND_HEADING = re.compile(r"^ {0,3}##", re.MULTILINE)
_CASE = re.compile(r"^\s*(guilty|#+\s*question)\s*:", re.IGNORECASE | re.MULTILINE)


class Listing(Struct, frozen=True):
    id: str
    title: str
    rules: str
    path: Path
    case: bool
    blurb: str
    own: bool
    order: int
    how_hard: str
    # In minutes of the player's own time, or 0 if its author does not say.
    how_long: int


def episode_paths() -> list[Path]:
    return [*files_in(bundled("scenarios"), *SUFFIXES), *files_in(own("scenarios"), *SUFFIXES)]


def all_episodes() -> tuple[list[Listing], list[Problem]]:
    """The shipped episodes in running order, then the user's own."""
    listings, problems = {}, []
    for path in episode_paths():
        try:
            listings[slug(path.stem)] = _listing(path)
        except FileProblems as error:
            problems += error.problems
    return sorted(listings.values(), key=lambda e: (e.own, e.order, e.id)), problems


def find_episode(name: str) -> Path:
    """An episode's file, from its path, its id or its title."""
    if is_file(name):
        return Path(name)
    if path := {slug(path.stem): path for path in episode_paths()}.get(slug(name)):
        return path
    listings = all_episodes()[0]
    for listing in listings:
        if slug(listing.title) == slug(name):
            return listing.path
    if os.path.isdir(name):  # noqa: PTH112 (as in is_file)
        raise SoloError(f'"{name}" is a folder. Name an episode\'s file.')
    fix = did_you_mean(name, (e.id for e in listings)) or '"solo episodes" lists them.'
    raise SoloError(f'There is no episode or file called "{name}". {fix}')


def _listing(path: Path) -> Listing:
    report = Report(str(path))
    text = "\n".join(line for _, line, _ in uncommented(read_text(path), report))
    header = read_header(outline(_SECOND_HEADING.split(text, maxsplit=1)[0], report), report)
    order, how_long = LAST, 0
    with suppress(BadValue):
        how_long = minutes(header_value(header, "how-long"))
    with suppress(BadValue):
        order = number(header_value(header, "order"))
    return Listing(
        id=slug(path.stem),
        title=unmarked(header.name) or path.stem,
        rules=slug(header_value(header, "rules")) or REGISTRY[0],
        path=path,
        case=bool(_CASE.search(text)),
        blurb=unmarked(
            " ".join(
                line.text for line in flattened(header.lines) if line.key not in fields_of(Title)
            )
        ),
        own=path.parent == own("scenarios"),
        order=order,
        how_hard=header_value(header, "how-hard").lower(),
        how_long=how_long,
    )
