"""Finds, reads and stores hero files."""

import re
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from solo.engine.heroes import Hero
from solo.engine.rulebook import Rulebook
from solo.library.files import PACKAGE, file_stem, files_in, is_file, own, read_text
from solo.library.hero_text import COMMENT, file_from, text_of
from solo.library.printouts import printout_in
from solo.library.writing import write_text
from solo.markup.read import unmarked
from solo.problems import FileProblems, Problem, Report, SoloError, did_you_mean
from solo.rulebooks import REGISTRY, folder_of, rulebook
from solo.script.fields import BadValue
from solo.script.layout import GROUPS, HEADING, PERSONAL
from solo.script.outline import Line, Section, make_line, outline
from solo.text import clean, single_line, slug

SUFFIXES = (".md", ".txt")
MAX_NAME, MAX_ID = 60, 50
MAX_PRINTOUT = 100_000

# The lines that say whose sheet it is and by which rules, however they are marked up.
_OWN_LINE = re.compile(r"[>| ]*(name|rules)(?: *[:：=|\t]| +[-–—]| {2}) *(.*?)[ |]*", re.IGNORECASE)
_NAME_AND_ROLE = re.compile(r"(.+?) [-–—] (.+)")
# Marks around a whole name are an editor's. Any within it are part of the name.
_MARKED_NAME = re.compile(r"([*_`]+)[^*_`]+\1|\[.+[])]")


def hero_from(text: str, file: str, hero_id: str) -> Hero[Any]:
    """A printed sheet is read as the file that it stands for, which becomes the hero's text."""
    bare = COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), clean(text[:MAX_PRINTOUT]))
    rows = printout_in(bare.replace("\xa0", " "), file) if len(text) <= MAX_PRINTOUT else None
    if not rows:
        return _read(text, file, hero_id)
    lines = file_from(rows)
    try:
        return _read(text_of(lines, text), file, hero_id)
    except FileProblems as error:
        printed = {number: at for number, (at, _) in enumerate(lines, 1)}
        raise FileProblems(
            Problem(file, printed.get(p.line, 1), p.message, p.fix, p.warning)
            for p in error.problems
        ) from None


def _read(text: str, file: str, hero_id: str) -> Hero[Any]:
    report = Report(file)
    first, *others = _sheets(outline(text, report), report)
    rules = _taken(first.lines, "rules")
    try:
        book = rulebook(rules.value if rules else "")
    except BadValue as bad:
        raise FileProblems(
            [Problem(file, rules.number if rules else 1, bad.message, bad.fix)]
        ) from None
    name = first.name
    if not 0 < len(name) <= MAX_NAME:
        report.error(first.line, f"A hero's name is 1 to {MAX_NAME} characters long.")
    hero = book.read_hero(first, others, report)
    report.raise_errors()
    return replace(hero, id=hero_id, text=text)


def _taken(lines: list[Line], key: str) -> Line | None:
    """Takes out the first line that gives this key, and leaves any lines under it."""
    for at, line in enumerate(lines):
        found = _OWN_LINE.fullmatch(unmarked(line.text))
        if found and found[1].lower() == key and (found[2] or not line.front):
            lines[at : at + 1] = line.children
            quoted = line.front and found[2][0] in "\"'"
            return replace(line, value=found[2][1:-1] if quoted else found[2].strip())
    return None


def _label(section: Section) -> Line:
    return Line(section.line, f"{section.heading.rstrip(':')}:", gap=True, key=HEADING)


def _sheets(sections: list[Section], report: Report) -> list[Section]:
    """The hero's own sheet, and then any other, however the file heads them."""
    above, *headed = sections
    named = _taken(above.lines, "name")
    front = [line for line in above.lines if line.front and (line.key or line.bullet)]
    lines = [line for line in above.lines if line not in front]
    if named:
        at, name = named.number, named.value
        if headed and slug(headed[0].name) == slug(name):
            lines += headed.pop(0).lines
    elif headed and headed[0].kind != "partner" and slug(headed[0].heading) not in GROUPS:
        top = headed.pop(0)
        at, name = top.line, top.name if top.kind == "hero" else top.heading
        if named := _taken(top.lines, "name"):
            # The heading was a title, such as "Character sheet", unless it is the name again.
            lines += [] if slug(named.value) in slug(name) else [Line(at, name, bullet=True)]
            name = name if slug(named.value) in slug(name) else named.value
        lines = [*lines, *top.lines]
    elif lines and not lines[0].key and not re.search(r"\d$", lines[0].text):
        at, name, lines = lines[0].number, lines[0].text, [*lines[0].children, *lines[1:]]
    else:
        fix = 'Begin with a line such as "# Dana Cole".'
        raise FileProblems(
            [*report.problems, Problem(report.file, 1, "The hero has no name.", fix)]
        )
    name = unmarked(name) if _MARKED_NAME.fullmatch(name) else name
    lines = [*front, *lines]
    both = _NAME_AND_ROLE.fullmatch(name)
    if both and not any(line.key in ("role", "rules") for line in lines):
        name, lines = both[1], [make_line(at, f"role: {both[2]}"), *lines]
    sheets = [Section("hero", name, name, at, 1, lines)]
    for section in headed:
        if section.kind == "partner" or (section.name and section.kind not in ("", *PERSONAL)):
            sheets.append(section)
        else:
            sheets[-1].lines += [_label(section), *section.lines]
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
    return replace(hero_from(read_text(path), str(path), slug(path.stem)), file=str(path))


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
    stem = slug(file_stem(name)[:MAX_ID]) or "hero"
    taken = {slug(path.stem) for path in hero_paths()}
    ids = (stem, *(f"{stem}-{number}" for number in range(2, len(taken) + 3)))
    hero = hero_from(text, "The new hero", next(each for each in ids if each not in taken))
    write_text(own("heroes") / f"{file_stem(hero.id)}.md", text)
    return hero
