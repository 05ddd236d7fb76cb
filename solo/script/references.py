"""Finds names that lead nowhere, which shows only once a whole cut is read."""

from collections.abc import Collection, Iterable

from solo.case.model import VERDICTS
from solo.problems import Report, did_you_mean
from solo.script.episode import Episode
from solo.script.fields import spoken
from solo.script.parts import (
    AnyScene,
    Beat,
    Claim,
    Clue,
    ContestScene,
    EndingScene,
    Entry,
    Hunch,
    Part,
    Person,
)
from solo.script.passages import Reader
from solo.script.steps import Do, Prose, steps_in
from solo.text import listed, slug


def check_part(part: Part, episode: Episode, reader: Reader) -> None:
    report = reader.report
    if isinstance(part, EndingScene) and not part.result and not part.verdict:
        fix = 'Add "result: solved", "result: partial" or "result: failed".'
        if episode.case.questions:
            fix = f'Add "verdict:", with {listed([*map(spoken, VERDICTS)], "or")}.'
        report.error(part.line, "This ending does not say how things turned out.", fix)
    if isinstance(part, Claim):
        check_speakers(part, episode, report)
    if isinstance(part, Hunch) and any(len(route) != 2 for route in part.routes):
        fix = 'For another route, add a second "from:" line.'
        report.error(part.line_of("from"), "A hunch comes from two different entries.", fix)
    unnamed = isinstance(part, Entry) and not all(line.who for line in part.chart)
    if unnamed and not part.people_named():
        said = "This line of the chart does not say whom it is about."
        report.error(part.line_of("chart"), said, "Start it with a name.")
    for move in part.goes if isinstance(part, Person) else ():
        if move.condition and move.place not in episode.places:
            said = f'"{episode.name_of(move.place)}" is not a place.'
            report.error(part.line_of("goes"), said, 'Name a "## Place:".')
    for favor in part.favors if isinstance(part, Clue) else ():
        named = (reader.names.known[group] for group in ("person", "entry", "scene"))
        if not any(favor.subject in names for names in named):
            fix = (
                'Write the service and then a person, a place or an entry, as in "lab, The glove".'
            )
            report.error(part.line_of("favor"), "This favor is done on nothing that is known.", fix)
    if isinstance(part, Beat) and part.threatens and not part.delay:
        said = "A threat needs time in which it can be stopped."
        report.error(part.line_of("threatens"), said, 'Add a line such as "delay: 1 hour".')
    pinned = part.oracle if isinstance(part, AnyScene) else ""
    if pinned and slug(pinned) not in ("on", "off", *(event.id for event in episode.events)):
        fix = 'Use "on", "off" or the name of one of this episode\'s events.'
        report.error(part.line, f'There is no event called "{pinned}".', fix)
    elif pinned and slug(pinned) not in ("on", "off"):
        reader.names.lines = part.lines_of("oracle")
        reader.names.note("scene", slug(pinned), pinned)
    people = [(part.line, who) for who in part.people_named()]
    outcomes = part.outcomes() if isinstance(part, ContestScene) else []
    for step in part.steps():
        if isinstance(step, Prose) and step.speaker in reader.names.known["person"]:
            people.append((step.line, step.speaker))
        elif not isinstance(step, Do):
            continue
        elif step.verb in ("meet", "arrest", "escape"):
            people.append((step.line, step.name))
        elif step.verb == "go" and step.name and step.name not in episode.scenes:
            report.error(step.line, f'That scene is not in the cut "{episode.cut}".')
        elif step.verb in ("win", "lose") and step.name not in episode.stakes:
            report.error(step.line, f'That stake is not in the cut "{episode.cut}".')
        elif step.verb == "outcome" and step.name not in outcomes:
            fix = f"Use {listed(outcomes, 'or')}." if outcomes else 'Use "go:".'
            report.error(step.line, f'This {part.kind} has no outcome "{step.name}".', fix)
    for line, who in people:
        if who not in episode.cast:
            name = reader.names.known["person"][who]
            report.error(line, f'{name} is not in the cut "{episode.cut}".')


def check_speakers(claim: Claim, episode: Episode, report: Report) -> None:
    """A claim breaks wherever the hero is, unless a liar must be shown the evidence."""
    staged = {who for scene in episode.scenes.values() for who in scene.people_named()}
    staged |= {who for who, person in episode.cast.items() if person.goes}
    for step in steps_in(claim.broken):
        speaker = episode.cast.get(step.speaker) if isinstance(step, Prose) else None
        # The rest of the cast may well be a voice on the radio.
        if not speaker or speaker.kind == "cast":
            continue
        said = f"{speaker.name} speaks here, but the claim can break where {speaker.name} is not."
        if not claim.by:
            fix = f'Add "by: {speaker.name}", so that the evidence must be shown to them.'
            report.warn(step.line, said, fix)
        elif speaker.id not in staged:
            report.warn(step.line, said, f'Add "with: {speaker.name}" to a place.')


def check_tables_named(
    named: Iterable[tuple[int, str]], tables: Collection[str], report: Report
) -> None:
    for line, name in named:
        if slug(name) not in tables:
            fix = did_you_mean(name, map(spoken, tables)) or f'Add "## Table: {name}".'
            report.error(line, f'There is no table called "{name}".', fix)
