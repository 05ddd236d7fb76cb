"""Everything that can be found wrong with an episode, or with the files that episodes draw on."""

from pathlib import Path

from msgspec import Struct, field

from solo.engine.game import Game
from solo.library.files import bundled, read_text
from solo.library.heroes import all_heroes, read_hero
from solo.library.kinds import kind_of, rules_for
from solo.library.oracle import load_oracle, tables_in
from solo.library.shows import Loaded, load_show
from solo.oracle.check import check_tables
from solo.problems import FileProblems, Problem, Report
from solo.rulebooks import REGISTRY, rulebook
from solo.script.load import load_events
from solo.text import counted, listed
from solo.workbench.cards import check_cards, check_deck
from solo.workbench.claims import Claims, search
from solo.workbench.fairness import check_case
from solo.workbench.giveaways import check_giveaways
from solo.workbench.outcomes import check_outcomes
from solo.workbench.rulings import unruled
from solo.workbench.shape import check_shape
from solo.workbench.survey import Survey

MOST_NAMED = 6


class Findings(Struct):
    """`notes` are for the author to look over, and need not be faults."""

    problems: list[Problem]
    claims: Claims = field(default_factory=lambda: Claims([], [], [], []))
    notes: list[Problem] = []
    # What the file was taken for, unless it is an episode.
    read_as: str = ""


def check_file(path: Path, hero: str | None = None) -> Findings:
    """Checks an episode, a hero, or a file of tables, events or cards, as whichever it is."""
    read_as = ""
    try:
        text = read_text(path)
        if (kind := kind_of(path, text)) == "an episode":
            return check_episode(load_show(path), str(path), hero)
        read_as = kind
        if kind == "a file of cards":
            cards, problems = check_cards(text, str(path), _problems_of)
            return Findings(problems, read_as=_holding(kind, [card.name for card in cards]))
        if kind == "a hero":
            star = read_hero(path)
            points = f", {counted(star.points, 'point')}" if star.points else ""
            about = f"{star.name}, {star.role}{points}. {star.note}"
            return Findings([], read_as=f"{kind}: {about.rstrip('. ')}")
        rules = rules_for(path)
        known = load_oracle(rules).tables
        if kind == "a file of tables":
            tables, problems = tables_in(path, known)
            found = [f"{table.name} ({counted(len(table.rows), 'row')})" for table in tables]
        else:
            report = Report(str(path))
            events = load_events(text, report, rulebook(rules).vocabulary, known)
            problems, found = report.problems, [event.name for event in events]
        return Findings(problems, read_as=_holding(kind, found))
    except FileProblems as error:
        return Findings(error.problems, read_as=read_as)


def _holding(kind: str, names: list[str]) -> str:
    if len(names) > MOST_NAMED:
        names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} more"]
    return f"{kind}: {listed(names)}" if names else kind


def _problems_of(loaded: Loaded) -> list[Problem]:
    return check_episode(loaded, loaded.file).problems


def errors_without_play(loaded: Loaded, file: str) -> list[Problem]:
    """The errors that following the trails finds, which is quick."""
    survey = Survey(loaded.show, file)
    check_shape(survey)
    check_case(survey)
    return [problem for problem in survey.problems if not problem.warning]


def check_episode(loaded: Loaded, file: str, hero: str | None = None) -> Findings:
    survey, star, findings = Survey(loaded.show, file), loaded.cast(hero), Findings([])
    check_shape(survey)
    check_case(survey)
    check_giveaways(survey)
    for cut in survey.cuts:
        check_outcomes(survey, Game(loaded.show, star, 0, cut.id))
    # Games of an episode already known to be broken would only tell the same faults again.
    if survey.is_sound:
        claims = search(survey, star)
        findings = Findings([], claims, unruled(survey)) if survey.is_sound else findings
    findings.problems = sorted({*loaded.warnings, *survey.problems})
    return findings


def check_library() -> Findings:
    """Every table, file of events, card and hero, shipped or the user's own."""
    heroes, problems = all_heroes()
    tables, files = set[str](), set[str]()
    for rules in REGISTRY:
        oracle = load_oracle(rules)
        problems += [*oracle.problems, *check_tables(oracle.tables)]
        tables |= {*oracle.tables}
        files |= {*oracle.events}
        for name, text in oracle.events.items():
            # The user's own were checked as they were loaded.
            if not name.startswith("own/"):
                report = Report(str(bundled("oracle") / name.removeprefix("oracle/")))
                load_events(text, report, rulebook(rules).vocabulary, oracle.tables)
                problems += report.problems
    read = [counted(len(tables), "table"), counted(len(files), "file of events", "files of events")]
    cards, faults = check_deck(_problems_of)
    problems += faults
    read += [counted(len(cards), "card"), counted(len(heroes), "hero", "heroes")]
    return Findings(sorted(set(problems)), Claims([f"{listed(read)} can be used"], [], [], []))
