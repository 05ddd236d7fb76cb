"""Puts an episode together with its rulebook, tables and events."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from solo.engine.game import Production
from solo.engine.heroes import Hero
from solo.library.files import read_text
from solo.library.heroes import carried_hero, find_hero
from solo.library.kinds import kind_of
from solo.library.oracle import IN_SCENE, laid_over, load_oracle
from solo.oracle.check import check_tables
from solo.oracle.links import pieces
from solo.oracle.read import read_tables
from solo.oracle.table import Table, Tables
from solo.problems import FileProblems, Problem, Report, SoloError, did_you_mean
from solo.rulebooks import rulebook
from solo.script.load import Script, load_events, load_script
from solo.script.references import check_tables_named
from solo.text import slug


class Sources(Struct, frozen=True):
    """All that a save must keep to put the same show on again, on any machine."""

    episode: str
    text: str
    tables: list[Table]
    events: dict[str, str]


class Loaded(NamedTuple):
    """`warnings` are the episode's own; `oracle_problems` are those of the user's tables and cards.

    A generated case has the `seed` that dealt it, and in `dealt_by` the flags that do so again.
    """

    show: Production[Any]
    sources: Sources
    hero: Hero[Any] | None
    warnings: list[Problem]
    oracle_problems: list[Problem]
    file: str
    seed: int | None = None
    dealt_by: tuple[str, ...] = ()

    def cast(self, hero: str | None = None) -> Hero[Any]:
        """The hero with this id, name or path, or else the episode's default."""
        book = self.show.rulebook
        if self.hero and (not hero or slug(hero) == self.hero.id):
            return self.hero
        return find_hero(hero or self.show.script.header.hero or book.default_hero, book.id)


def load_show(path: Path) -> Loaded:
    """Raises FileProblems, with every problem in the file, unless it is fit to play."""
    text = read_text(path)
    try:
        return show_from(text, str(path), slug(path.stem))
    except FileProblems:
        if (kind := kind_of(path, text)) == "an episode":
            raise
    fix = 'An episode has a heading such as "## Scene: The Bar".'
    raise FileProblems([Problem(str(path), 0, f"This looks like {kind}, not an episode.", fix)])


def show_from(text: str, file: str, episode: str, stored: Sources | None = None) -> Loaded:
    report = Report(file, strict=not stored)
    script = load_script(text, report, lambda rules: rulebook(rules).vocabulary)
    book = rulebook(script.header.rules)
    oracle = load_oracle(book.id)
    kept = {slug(table.name): table for table in stored.tables} if stored else {}
    tables = _with_own_tables(script, oracle.tables | kept, report)
    check_tables_named(script.tables, tables, report)
    hero = carried_hero(script.carried, book, report)
    if script.header.hero and not hero and not stored:
        try:
            find_hero(script.header.hero, book.id, paths=False)
        except SoloError as error:
            report.error(script.header.line, str(error))
    report.raise_errors()

    events = stored.events if stored else oracle.events
    stock = {
        part.id: part
        for name, source in events.items()
        for part in load_events(source, Report(name, strict=False), book.vocabulary, tables)
    }
    named = {*oracle.stock, *(slug(name) for _, name in script.tables)}
    named |= {key for key in tables if any(tables[key].name in each for each in events.values())}
    in_use = [replace(tables[key], file="") for key in sorted(_with_nested(named, tables))]
    show = Production(script, book, tables, tuple(stock.values()))
    sources = stored or Sources(episode, text, in_use, events)
    return Loaded(show, sources, hero, report.problems, oracle.problems, file)


def show_again(sources: Sources) -> Loaded:
    """The show as it was when a save began, whatever has been edited since."""
    return show_from(sources.text, sources.episode, sources.episode, sources)


def with_tables(sources: Sources, names: Iterable[str], tables: Tables) -> Sources:
    """The sources with copies of these tables as they are now, and of all that they call for."""
    kept = {slug(table.name): table for table in sources.tables}
    for key in sorted(_with_nested({*map(slug, names)}, tables)):
        # A copy with no file is one that the episode draws on, and stays as the game began.
        if key not in kept or kept[key].file:
            # A table can be rolled by its file's name, so that is kept, though not its folder.
            kept[key] = replace(tables[key], file=Path(tables[key].file).name)
    copies = [*kept.values()]
    return sources if copies == sources.tables else replace(sources, tables=copies)


def _with_own_tables(script: Script, tables: Tables, report: Report) -> dict[str, Table]:
    own: list[Table] = []
    for section in script.carried:
        if section.kind == "table":
            stock, _, scene = map(slug, section.name.partition(IN_SCENE))
            scenes = {part.id: part.name for cut in script.cuts.values() for part in cut.parts()}
            if scene and stock in tables and scene not in scenes:
                fix = did_you_mean(scene, scenes.values())
                report.error(section.line, "This table is for a scene that does not exist.", fix)
            body = "\n".join(section.source)
            own += read_tables(body, "table.md", report, section.line + 1, section.name)
    merged = laid_over(tables, (replace(table, file=report.file) for table in own), report)
    for problem in check_tables(merged) if own else ():
        if problem.file == report.file:
            (report.warn if problem.warning else report.error)(*problem[1:4])
    return merged


def _with_nested(named: set[str], tables: Tables) -> set[str]:
    found = {key for key in named if key in tables}
    queue = list(found)
    for key in queue:
        for row in tables[key].rows:
            links = pieces(row.text) if "{" in row.text or "[" in row.text else ()
            targets = {link.target(tables) for link in links if not isinstance(link, str)}
            queue += (new := {target for target in targets if target} - found)
            found |= new
    return found
