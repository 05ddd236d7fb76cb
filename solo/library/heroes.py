"""Finds, reads and stores hero files."""

import re
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from solo.engine.heroes import Hero
from solo.engine.rulebook import Rulebook
from solo.library.files import PACKAGE, files_in, is_file, own, read_text, write_text
from solo.problems import FileProblems, Problem, Report, SoloError, did_you_mean
from solo.rulebooks import REGISTRY, folder_of, rulebook
from solo.script.fields import BadValue
from solo.script.layout import GROUPS
from solo.script.outline import Line, Section, make_line, outline
from solo.text import single_line, slug

SUFFIXES = (".md", ".txt")
MAX_NAME = 60

_PRINTED = "id-name-role-rules-points"
_NAME_AND_ROLE = re.compile(r"(.+?) [-–—] (.+)")


def hero_from(text: str, file: str, hero_id: str) -> Hero[Any]:
    report = Report(file)
    first, *others = _sheets(outline(text, report), report)
    lines = first.lines
    rules = next((line for line in lines if line.key == "rules"), None)
    try:
        book = rulebook(rules.value if rules else "")
    except BadValue as bad:
        raise FileProblems(
            [Problem(file, rules.number if rules else 1, bad.message, bad.fix)]
        ) from None
    name = first.name
    if not 0 < len(name) <= MAX_NAME:
        report.error(first.line, f"A hero's name is 1 to {MAX_NAME} characters long.")
    sheet = replace(first, lines=[line for line in lines if line is not rules])
    hero = book.read_hero(sheet, others, report)
    report.raise_errors()
    return replace(hero, id=hero_id, text=text)


def _sheets(sections: list[Section], report: Report) -> list[Section]:
    """The hero's own sheet, and then any other, however the file heads them."""
    above, *headed = sections
    lines = above.lines
    named = next((line for line in lines if line.key == "name"), None)
    if len(lines) > 1 and slug(lines[0].text) == _PRINTED:
        # As "solo heroes ID" prints it.
        at, cells = lines[1].number, re.split(r"\t+| {2,}", lines[1].text)[1:]
        given = zip(("role", "rules"), cells[1:], strict=False)
        if len(cells) > 2 and cells[2] in REGISTRY[1:]:
            said = f"A printed {cells[2]} sheet shows totals, which cannot be read back."
            fix = f"Copy the layout of a hero file in docs/{cells[2]}.md."
            raise FileProblems([Problem(report.file, at, said, fix)])
        name = cells[0] if cells else ""
        lines = [*(make_line(at, f"{key}: {cell}") for key, cell in given), *lines[2:]]
    elif named:
        at, name, lines = named.number, named.value, [ln for ln in lines if ln is not named]
    elif headed and headed[0].kind != "partner" and slug(headed[0].heading) not in GROUPS:
        top = headed.pop(0)
        at, name = top.line, top.name if top.kind == "hero" else top.heading
        lines = [*lines, *top.lines]
    elif lines and not lines[0].key and not re.search(r"\d$", lines[0].text):
        at, name, lines = lines[0].number, lines[0].text, [*lines[0].children, *lines[1:]]
    else:
        fix = 'Begin with a line such as "# Dana Cole".'
        raise FileProblems(
            [*report.problems, Problem(report.file, 1, "The hero has no name.", fix)]
        )
    both = _NAME_AND_ROLE.fullmatch(name)
    if both and not any(line.key in ("role", "rules") for line in lines):
        name, lines = both[1], [make_line(at, f"role: {both[2]}"), *lines]
    sheets = [Section("hero", name, name, at, 1, lines)]
    for section in headed:
        if section.kind == "partner" or (section.kind and section.name):
            sheets.append(section)
        else:
            # Headings such as "Skills" only lay the sheet out.
            label = Line(section.line, f"{section.heading.rstrip(':')}:", gap=True, key="heading")
            sheets[-1].lines += [label, *section.lines]
    for line in [line for line in lines if line.key == "partner" and line.children]:
        lines.remove(line)
        sheets.append(Section("partner", line.value, line.text, line.number, 2, line.children))
    return sheets


def carried_hero(
    carried: list[Section], book: Rulebook[Any, Any], report: Report
) -> Hero[Any] | None:
    """The hero that an episode brings with it, as if it had a file of its own."""
    sections = [section for section in carried if section.kind != "table"]
    heroes = [section for section in sections if section.kind == "hero"]
    for extra in heroes[1:] if heroes else sections:
        report.error(extra.line, 'An episode carries one "## Hero:", and any partner under it.')
    if len(heroes) != 1:
        return None
    others = [section for section in sections if section is not heroes[0]]
    hero = book.read_hero(heroes[0], others, report)
    lines = [hero_file(hero.name, book.id, ""), *heroes[0].source]
    for section in others:
        lines += [f"## {section.heading}", *section.source]
    return replace(hero, id=slug(hero.name), text="\n".join(lines))


def hero_paths(rules: str = "") -> list[Path]:
    shipped = (PACKAGE / "rulebooks" / folder_of(name) / "heroes" for name in REGISTRY)
    folders = [f for f in shipped if not rules or f.parent.name == folder_of(rules)]
    return [path for folder in (*folders, own("heroes")) for path in files_in(folder, *SUFFIXES)]


def read_hero(path: Path) -> Hero[Any]:
    return hero_from(read_text(path), str(path), slug(path.stem))


def all_heroes(rules: str = "") -> tuple[list[Hero[Any]], list[Problem]]:
    """Every hero, or those of one rulebook. The user's own replace shipped ones of the same id."""
    heroes, problems = {}, []
    for path in hero_paths(rules):
        try:
            heroes[slug(path.stem)] = read_hero(path)
        except FileProblems as error:
            problems += error.problems
    return [hero for hero in heroes.values() if rules in ("", hero.rules)], problems


def find_hero(name: str, rules: str = "", paths: bool = True) -> Hero[Any]:
    """A hero by id, name or path. An episode may not name a path: it reads no other file."""
    by_id = {slug(path.stem): path for path in (*hero_paths(), *hero_paths(rules))}
    if paths and is_file(name):
        hero = read_hero(Path(name))
    elif slug(name) in by_id:
        hero = read_hero(by_id[slug(name)])
    else:
        heroes = all_heroes(rules)[0]
        named = [hero for hero in heroes if f"-{slug(name)}-" in f"-{slug(hero.name)}-"]
        if len(named) != 1:
            fix = did_you_mean(name, (h.id for h in heroes)) or '"solo heroes" lists them.'
            raise SoloError(f'There is no hero called "{name}". {fix}')
        hero = named[0]
    if rules not in ("", hero.rules):
        raise SoloError(
            f"{hero.name} plays by the {hero.rules} rules, and this episode by {rules}."
        )
    return hero


def hero_file(name: str, rules: str, lines: str) -> str:
    return f"# {single_line(name)}\nrules: {rules}\n{lines}"


def add_hero(name: str, rules: str, lines: str) -> Hero[Any]:
    """Stores a new hero among the user's own, under an id that nobody has."""
    text = hero_file(name, rules, lines)
    stem = slug(name) if any(map(str.isalnum, name)) else "hero"
    taken = {slug(path.stem) for path in hero_paths()}
    ids = (stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 3)))
    hero = hero_from(text, "The new hero", next(each for each in ids if each not in taken))
    write_text(own("heroes") / f"{hero.id}.md", text)
    return hero
