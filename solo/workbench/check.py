"""Everything that can be found wrong with an episode, or with the files that episodes draw on."""

from pathlib import Path
from typing import NamedTuple

from solo.library.files import bundled, read_text
from solo.library.heroes import all_heroes, read_hero
from solo.library.kinds import kind_of, rules_for
from solo.library.oracle import load_oracle, tables_in
from solo.library.shows import Loaded, load_show
from solo.oracle.check import check_tables
from solo.problems import FileProblems, Problem, Report
from solo.rulebooks import REGISTRY, rulebook
from solo.script.load import load_events
from solo.text import counted, listed, span
from solo.workbench.fairness import check_case
from solo.workbench.giveaways import check_giveaways
from solo.workbench.sampling import race_the_clock, wander
from solo.workbench.shape import check_shape
from solo.workbench.survey import Survey

MOST_NAMED = 6


class Findings(NamedTuple):
    """`proved` holds for every game. `sampled` held in the games that were played."""

    problems: list[Problem]
    proved: list[str]
    sampled: list[str]
    # What the file was taken for, unless it is an episode.
    read_as: str = ""


def check_file(path: Path) -> Findings:
    """Checks an episode, a hero, or a file of tables or events, as whichever it is."""
    read_as = ""
    try:
        text = read_text(path)
        if (kind := kind_of(path, text)) == "an episode":
            return check_episode(load_show(path), str(path))
        read_as = kind
        if kind == "a hero":
            hero = read_hero(path)
            points = f", {counted(hero.points, 'point')}" if hero.points else ""
            about = f"{hero.name}, {hero.role}{points}. {hero.note}"
            return Findings([], [], [], f"{kind}: {about.rstrip('. ')}")
        rules = rules_for(path)
        known = load_oracle(rules).tables
        if kind == "a file of tables":
            tables, problems = tables_in(path, known)
            found = [f"{table.name} ({counted(len(table.rows), 'row')})" for table in tables]
        else:
            report = Report(str(path))
            events = load_events(text, report, rulebook(rules).vocabulary, known)
            problems, found = report.problems, [event.name for event in events]
        if len(found) > MOST_NAMED:
            found[MOST_NAMED - 1 :] = [f"{len(found) - MOST_NAMED + 1} more"]
        return Findings(problems, [], [], f"{kind}: {listed(found)}" if found else kind)
    except FileProblems as error:
        return Findings(error.problems, [], [], read_as)


def errors_without_play(loaded: Loaded, file: str) -> list[Problem]:
    """The errors that following the trails finds, which is quick."""
    survey = Survey(loaded.show, file)
    check_shape(survey)
    check_case(survey)
    return [problem for problem in survey.problems if not problem.warning]


def check_episode(loaded: Loaded, file: str) -> Findings:
    survey = Survey(loaded.show, file)
    check_shape(survey)
    check_case(survey)
    check_giveaways(survey)
    proved, sampled = [], []
    # Games of an episode already known to be broken would only tell the same faults again.
    if _sound(survey):
        hero, cuts = loaded.cast(), survey.cuts
        games = wander(survey, hero)
        cases = [cut for cut in cuts if cut.episode.case.challenges] if _sound(survey) else []
        times = [race_the_clock(survey, cut, hero) for cut in cases]
        proved.append("every scene and entry has a trail that leads to it")
        if cases:
            each = " in each cut" if len(cuts) > 1 else ""
            proved.append(f"every claim can be broken, and only the truth has a proof{each}")
        if cases and None not in times:
            deadline = cases[0].episode.deadline
            took = f" in {listed([span(time or 0) for time in times])}, of {span(deadline)}"
            proved.append(
                f"with every roll failed, {hero.name} can hold a proof{took if deadline else ''}"
            )
        sampled.append(f"none of {counted(games, 'game')} of random play stopped dead")
    if not _sound(survey):
        proved, sampled = [], []
    return Findings(sorted({*loaded.warnings, *survey.problems}), proved, sampled)


def check_library() -> Findings:
    """Every table, file of events and hero, shipped or the user's own."""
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
    read.append(counted(len(heroes), "hero", "heroes"))
    return Findings(sorted(set(problems)), [f"{listed(read)} can be used"], [])


def _sound(survey: Survey) -> bool:
    return all(problem.warning for problem in survey.problems)
