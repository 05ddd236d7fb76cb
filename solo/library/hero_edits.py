"""Stores what the creator changed of a hero, and leaves the rest of their file as it was typed."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from solo.engine.heroes import Hero, whole_sheet
from solo.library.files import PACKAGE, file_stem, own, read_text
from solo.library.hero_text import file_from, rows_of, text_of
from solo.library.heroes import hero_from, read_hero
from solo.library.writing import write_beside, write_text
from solo.problems import FileProblems, SoloError
from solo.rulebooks import rulebook
from solo.script.outline import make_line
from solo.text import single_line, slug

_PARTNER = re.compile(r"(?i)#+ *partner *: *(.*)")
_FORMER = "<!-- formerly {} -->"

# The lines of each field, by its key.
Fields = dict[str, list[str]]


class Edited(NamedTuple):
    """`backup` has the old file, if its layout could not be kept."""

    hero: Hero[Any]
    backup: Path | None = None


def edit_hero(hero: Hero[Any], name: str, before: str, after: str) -> Edited:
    """`before` and `after` are the creator's lines. A renamed hero keeps their id."""
    theirs = bool(hero.file) and not Path(hero.file).resolve().is_relative_to(PACKAGE)
    path = Path(hero.file) if theirs else own("heroes") / f"{file_stem(hero.id)}.md"
    # A game may have added to the file since the creator opened.
    hero = read_hero(path) if theirs else hero
    name = single_line(name)
    if theirs and (name, before) == (hero.name, after):
        return Edited(hero)
    parts = whole_sheet(hero, rulebook(hero.rules).sheet_parts(hero.sheet))
    afresh = _changed(text_of(file_from(rows_of(parts)), hero.text), hero.name, name, before, after)
    try:
        wanted = hero_from(afresh, "", hero.id)
    except FileProblems as error:
        raise SoloError(error.problems[0].message) from None
    text, backup = _changed(hero.text, hero.name, name, before, after), None
    if not _reads_as(text, wanted, recast=wanted.role != hero.role):
        text = afresh
        if theirs:
            backup = write_beside(path.with_suffix(".bak"), read_text(path))
    if slug(name) != slug(hero.name):
        text += _FORMER.format(slug(hero.name)) + "\n"
    write_text(path, text, replace=theirs)
    return Edited(replace(hero_from(text, str(path), hero.id), file=str(path)), backup)


def has_been_called(hero: Hero[Any], name: str) -> bool:
    return slug(hero.name) == slug(name) or _FORMER.format(slug(name)) in hero.text


def _reads_as(text: str, wanted: Hero[Any], recast: bool) -> bool:
    """Unless it was `recast`, a role that the file leaves unsaid may follow the sheet."""

    def facts(hero: Hero[Any]) -> object:
        notes = sorted(row for part in hero.own_parts for row in part.rows)
        return hero.name, recast and hero.role, hero.blurb, hero.sheet, notes

    with suppress(FileProblems):
        return facts(hero_from(text, "", "")) == facts(wanted)
    return False


def _changed(text: str, old_name: str, name: str, before: str, after: str) -> str:
    """The text with each field that differs written anew, where it stood."""
    (mine, *partners), (was, *had), (now, *has) = map(_sheets, (text, before, after))
    mine = _patched(mine, _fields(was), _fields(now))
    named = [at for at, line in enumerate(mine) if old_name in line and "<!--" not in line]
    for at in named[:1]:
        mine[at] = mine[at].replace(old_name, name, 1)
    if had and has and partners:
        partners[0] = _patched(partners[0], _fields(had[0]), _fields(has[0]))
        partners[0][0] = partners[0][0] if had[0][0] == has[0][0] else has[0][0]
    elif had and partners:
        partners[0] = [line for line in partners[0] if line.startswith("<!--")]
    elif has:
        partners.append(["", *has[0]])
    return "\n".join(line for sheet in (mine, *partners) for line in sheet).rstrip() + "\n"


def _sheets(text: str) -> list[list[str]]:
    """The hero's lines, and then each partner's from their heading on."""
    sheets: list[list[str]] = [[]]
    for line in text.splitlines():
        sheets += [[]] if _PARTNER.fullmatch(line) else []
        sheets[-1].append(line)
    return sheets


def _key(line: str) -> str:
    """A list may be named in the singular or the plural."""
    return "" if line.startswith("#") else make_line(0, line.strip()).key.removesuffix("s")


def _fields(lines: list[str]) -> Fields:
    fields: Fields = {}
    for line in filter(_key, lines):
        fields.setdefault(_key(line), []).append(line)
    return fields


def _patched(lines: list[str], was: Fields, now: Fields) -> list[str]:
    changed = {key: now.get(key, []) for key in was | now if was.get(key) != now.get(key)}
    patched: list[str] = []
    end, listing = 1, False
    for line in lines:
        key = _key(line)
        if listing and line.lstrip().startswith("- "):
            continue
        listing = key in changed and line.rstrip().endswith(":")
        if key in changed:
            comment = line[line.index("<!--") :] if "<!--" in line else ""
            patched += [*changed[key], *filter(None, [comment])]
            changed[key] = []
        else:
            patched.append(line)
        if key in was and not line.rstrip().endswith(":"):
            end = len(patched)
    return [*patched[:end], *(line for new in changed.values() for line in new), *patched[end:]]
