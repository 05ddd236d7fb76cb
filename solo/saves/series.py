"""A series: one TinyDB file, with a document for each game that has been finished in it.

A document holds only what its game changed. So a new ending can replace it, and games that were
open together both count.
"""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct, json, to_builtins
from tinydb import Query, TinyDB

from solo.case.model import Result
from solo.engine.own import key_of
from solo.engine.past import BEST_NAME, WORST_NAME, Fugitive, Past, Recalled
from solo.engine.state import Own
from solo.library.files import file_stem, files_in, own
from solo.library.writing import make_folder
from solo.problems import SoloError, did_you_mean
from solo.saves.packing import read
from solo.saves.places import MAX_NAME, SUFFIX, Claim
from solo.saves.records import MAX_FILE, BadSave, Card, distrusting
from solo.saves.shelf import info_from
from solo.saves.storage import AtomicStorage, Database, Unflushed
from solo.saves.store import Store
from solo.saves.tape import Tape
from solo.text import single_line, slug

WAIT_SECONDS = 10


class Star(Struct, frozen=True):
    """`text` is the sheet as it was last played, in case its file has gone."""

    rules: str
    id: str
    name: str
    file: str
    text: str


class Chapter(Struct, frozen=True):
    """`standing` is a change. `own` has what was added or edited, and `dropped` what was removed.

    `card` and `frames` are the save's, so that the series can be exported without it.
    """

    game: str
    rules: str
    result: Result
    stakes: dict[str, bool]
    standing: Annotated[int, Meta(ge=-99, le=99)]
    own: list[Own]
    dropped: list[Own]
    escaped: list[str]
    arrested: list[str]
    card: Card
    frames: list[str]


class Series(Struct, frozen=True):
    """There is a star for each rulebook that has been played, and the first is the lead."""

    path: Path
    name: str
    id: str
    stars: list[Star]
    chapters: list[Chapter]

    def star(self, rules: str) -> Star | None:
        return next((star for star in self.stars if star.rules == rules), None)

    def past(self, rules: str) -> Past:
        standing, mine, fugitives = 0, dict[str, Own](), dict[str, Fugitive]()
        for chapter in self.chapters:
            if chapter.rules == rules:
                standing = max(BEST_NAME, min(WORST_NAME, standing + chapter.standing))
            dropped, caught = {*map(key_of, chapter.dropped)}, {*map(slug, chapter.arrested)}
            mine = {key: each for key, each in mine.items() if key not in dropped}
            mine |= {key_of(each): each for each in chapter.own}
            fugitives = {key: each for key, each in fugitives.items() if key not in caught}
            fugitives |= {slug(n): Fugitive(n, chapter.card.title) for n in chapter.escaped}
        episodes = tuple(Recalled(c.card.title, c.result, c.stakes) for c in self.chapters)
        return Past(
            self.name, self.id, episodes, standing, (*mine.values(),), (*fugitives.values(),)
        )

    def tapes(self) -> list[Tape]:
        if not self.chapters:
            raise SoloError(f'No episode of "{self.name}" has been finished yet.')
        return [
            Tape.of(Store.holding(self.path, each.frames), info_from(self.path, each.card))
            for each in self.chapters
        ]


class _SeriesStorage(AtomicStorage):
    NOUN, MAKER, FORMAT = "series", "mean-streets-series", 1

    def read(self) -> Database | None:
        return super().read() if self.path and self.path.exists() else None


def series_paths() -> list[Path]:
    return files_in(own("series"), SUFFIX)


def path_of(name: str) -> Path:
    """Where a series is kept, or would be."""
    name = single_line(name).removesuffix(SUFFIX)
    if not file_stem(name) or len(name) > MAX_NAME:
        raise SoloError(f"A series' name is 1 to {MAX_NAME} characters, with a letter or a digit.")
    named = (path for path in series_paths() if slug(path.stem) == slug(file_stem(name)))
    return next(named, own("series") / f"{file_stem(name)}{SUFFIX}")


def find_series(name: str) -> Series:
    if not (path := path_of(name)).exists():
        fix = did_you_mean(name, (each.stem for each in series_paths()))
        fix = fix or 'Start one with "solo play pilot --series NAME".'
        raise SoloError(f'There is no series called "{single_line(name)}". {fix}')
    return read_series(path)


def read_series(path: Path) -> Series:
    return _series_in(_opened(path), path)


def all_series() -> tuple[list[Series], list[BadSave]]:
    """Those that can be read, and what is wrong with the others."""
    found, problems = [], []
    for path in series_paths():
        try:
            found.append(read_series(path))
        except BadSave as bad:
            problems.append(bad)
    return found, problems


def join(name: str, star: Star) -> Series:
    """Starts the series if it is new, and keeps this sheet as its star's. Raises OSError."""
    with _editing(path := path_of(name)) as database:
        if not path.exists():
            about = {"maker": _SeriesStorage.MAKER, "format": _SeriesStorage.FORMAT}
            title = single_line(name).removesuffix(SUFFIX)
            database.table("about").insert(about | {"name": title, "id": os.urandom(6).hex()})
        cast = next(iter(database.table("stars").search(Query().rules == star.rules)), None)
        if cast and cast.get("id") != star.id:
            raise SoloError(f"The series stars {cast.get('name')}. For {star.name}, start another.")
        database.table("stars").upsert(to_builtins(star), Query().rules == star.rules)
        return _series_in(database, path)


def record(past: Past, chapter: Chapter) -> None:
    """Adds a game, or replaces its earlier ending. Raises SoloError or OSError."""
    if not (path := path_of(past.name)).exists():
        raise SoloError(f'There is no series called "{past.name}" here.')
    with _editing(path) as database:
        if _series_in(database, path).id != past.id:
            raise SoloError(f"{path} holds another series of the same name.")
        document = to_builtins(chapter)
        if path.stat().st_size + len(json.encode(document)) > MAX_FILE:
            raise SoloError(f"The series has filled its file, of {MAX_FILE // 1_000_000} MB.")
        database.table("episodes").upsert(document, Query().game == chapter.game)


def _opened(path: Path) -> TinyDB:
    cache: Any = Unflushed(_SeriesStorage)  # type: ignore[no-untyped-call]
    return TinyDB(path, storage=cache)


@contextmanager
def _editing(path: Path) -> Iterator[TinyDB]:
    """Reads the file and writes it once, while no other window can."""
    make_folder(path.parent)
    claim = Claim(path)
    claim.take(WAIT_SECONDS)
    try:
        database = _opened(path)
        yield database
        database.close()
    finally:
        claim.release()


def _series_in(database: TinyDB, path: Path) -> Series:
    with distrusting(path, "The series is damaged."):
        (about,) = database.table("about")
        name, series_id = read(json.encode([about["name"], about["id"]]), tuple[str, str])
        stars = read(json.encode(database.table("stars").all()), list[Star])
        chapters = read(json.encode(database.table("episodes").all()), list[Chapter])
        if not stars:
            raise ValueError("nobody stars in it")
    return Series(path, single_line(name), series_id, stars, chapters)
