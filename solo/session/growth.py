"""Adds what a game earned to the hero as stored now, once, however often the game is ended.

The hero's own file notes what each game gave it. So the gain and the note are one write, and every
copy of a game finds the same note.
"""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from solo.engine.heroes import Hero, Record
from solo.engine.turn import AnyTurn
from solo.library.files import PACKAGE, file_stem, files_in, own
from solo.library.hero_edits import has_been_called
from solo.library.heroes import SUFFIXES, hero_from, hero_paths, read_hero
from solo.library.writing import write_bytes
from solo.problems import FileProblems, SoloError
from solo.rulebooks import rulebook
from solo.saves.records import Growth, Setup
from solo.text import listed, slug

_NOTE = re.compile(r"<!-- game ([0-9a-f]+) gave (.*) -->\s*")
_GAIN = re.compile(r"(\w[\w -]*) ([+-]\d{1,9})")
_ITEM = re.compile(r"\s*[-*+] |\s+\S")


def own_hero_file(hero: str) -> Path | None:
    return {slug(path.stem): path for path in files_in(own("heroes"), *SUFFIXES)}.get(hero)


def outside_file(hero: Hero[Any]) -> str:
    """The hero's path, if it is one that their id would not find."""
    folder = Path(hero.file).parent.resolve()
    by_id = folder == own("heroes").resolve() or folder.is_relative_to(PACKAGE)
    return "" if by_id or not hero.file else str(folder / Path(hero.file).name)


def gain_of(turn: AnyTurn) -> Record:
    """What a finished game adds to the hero who began it."""
    before = turn.rulebook.record(turn.sheet)
    return _less(turn.rulebook.advance(turn, before), before)


def store_growth(turn: AnyTurn, setup: Setup, growth: Growth) -> tuple[Growth, str]:
    """Also returns anything that the epilogue could not know. Raises SoloError or OSError."""
    book = turn.rulebook
    if growth.gave is None or not book.record(turn.sheet):
        return replace(growth, owed=False), ""
    path, hero = _stored(turn.game.hero, setup)
    lines = hero.text.splitlines()
    notes = {note[1]: note[2] for line in lines if (note := _NOTE.fullmatch(line))}
    noted = notes.get(growth.game)
    gave = growth.gave if noted is None else {k: int(n) for k, n in _GAIN.findall(noted)}
    now = book.record(hero.sheet)
    without = _less(now, gave)
    wanted = book.record_lines(hero.sheet, book.advance(turn, without))
    if wanted != book.record_lines(hero.sheet, now):
        text = _rewritten(hero, [line for line in lines if not _NOTE.fullmatch(line)], wanted)
        gave = _less(_read_back(text, hero, wanted), without)
        notes[growth.game] = ", ".join(f"{key} {n:+}" for key, n in gave.items()) or "nothing"
        text += "".join(f"<!-- game {game} gave {said} -->\n" for game, said in notes.items())
        write_bytes(path, text.encode(), replace=True)
    news = ""
    if _less(without, book.record(turn.sheet)):
        holds = listed([line.replace(":", "") for line in wanted])
        news = f"{hero.name}'s file has changed since this game began. It now has {holds}."
    return replace(growth, gave=gave, owed=False), news


def _stored(played: Hero[Any], setup: Setup) -> tuple[Path, Hero[Any]]:
    """Where the hero is kept, and how they stand there."""
    path = Path(setup.hero_file) if setup.hero_file else own_hero_file(setup.hero)
    if path and not path.is_file():
        raise SoloError(f"{path} is gone.")
    if path:
        try:
            hero = read_hero(path)
        except FileProblems as error:
            raise SoloError(str(error.problems[0])) from None
    else:
        # The id comes from the save, and is about to become a path.
        if setup.own_hero or not setup.hero or slug(file_stem(setup.hero)) != setup.hero:
            raise SoloError(f'There is no longer a hero called "{setup.hero}".')
        path = own("heroes") / f"{file_stem(setup.hero)}.md"
        shipped = (read_hero(each) for each in hero_paths() if slug(each.stem) == setup.hero)
        hero = next(shipped, played)
    if hero.rules != played.rules or not has_been_called(hero, played.name):
        raise SoloError(f"{hero.file} holds another hero, {hero.name}.")
    return path, hero


def _less(record: Record, other: Record) -> Record:
    return {key: n for key in record | other if (n := record.get(key, 0) - other.get(key, 0))}


def _rewritten(hero: Hero[Any], lines: list[str], wanted: list[str]) -> str:
    """The file with the fields that have changed written anew, and all else as it was typed."""
    book = rulebook(hero.rules)
    old = book.record_lines(hero.sheet, book.record(hero.sheet))
    changed = {
        line.partition(":")[0] for line in old + wanted if old.count(line) != wanted.count(line)
    }
    for numbers in reversed(_fields(lines, changed)):
        fewer = lines[: numbers.start] + lines[numbers.stop :]
        # "Experience: 20 years at sea" may be the player's own note, and not the field.
        if _own_words(fewer) == _own_words(lines):
            lines = fewer
    added = [line for line in wanted if line.partition(":")[0] in changed]
    return "\n".join(["\n".join(lines).rstrip(), "", *added, ""])


def _fields(lines: list[str], keys: set[str]) -> list[range]:
    """Each line that looks like one of these fields, with any items listed under it."""
    field = re.compile(rf"(?i)(?:\[x\]|[\W\d_])*(?:{'|'.join(keys)})(?![^\W\d_])(.*)")
    found: list[range] = []
    takes_items = False
    for at, line in enumerate(lines):
        if named := field.match(line):
            found.append(range(at, at + 1))
            takes_items = not any(map(str.isalnum, named[1]))
        elif takes_items := takes_items and bool(_ITEM.match(line)):
            found[-1] = range(found[-1].start, at + 1)
    return found


def _own_words(lines: list[str]) -> object:
    with suppress(FileProblems):
        hero = hero_from("\n".join(lines), "", "")
        return hero.name, hero.role, hero.blurb, hero.own_parts
    return None


def _read_back(text: str, hero: Hero[Any], wanted: list[str]) -> Record:
    """Makes sure, before a player's file is replaced, that the new one says what it should."""
    book = rulebook(hero.rules)
    with suppress(FileProblems):
        sheet = hero_from(text, hero.file, hero.id).sheet
        if book.record_lines(sheet, record := book.record(sheet)) == wanted:
            return record
    raise SoloError(f'{hero.file} needs its record on plain lines, such as "{wanted[0]}".')
