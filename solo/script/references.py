"""Finds names that lead nowhere, which shows only once a whole cut is read."""

from collections.abc import Collection, Iterable

from solo.case.model import VERDICTS
from solo.problems import Report, did_you_mean
from solo.script.fields import spoken
from solo.script.kinds import kinds
from solo.script.model import Do, Episode, Part, Prose, steps_of, tests_in
from solo.script.passages import Reader
from solo.text import listed, slug


def check_part(part: Part, episode: Episode, reader: Reader) -> None:
    report, fields = reader.report, kinds(reader.names.vocabulary)[part.kind]
    if part.kind == "ending" and not part["result"] and not part["verdict"]:
        fix = 'Add "result: solved", "result: partial" or "result: failed".'
        if episode.case.questions:
            fix = f'Add "verdict:", with {listed([*map(spoken, VERDICTS)], "or")}.'
        report.error(part.line, "This ending does not say how things turned out.", fix)
    pinned = part.fields.get("oracle")
    if pinned and slug(pinned) not in ("on", "off", *(event.id for event in episode.events)):
        fix = 'Use "on", "off" or the name of one of this episode\'s events.'
        report.error(part.line, f'There is no event called "{pinned}".', fix)
    people = [
        (part.line, who)
        for key, field in fields.items()
        if field.type in ("person", "people") and part[key]
        for who in (part[key] if field.type == "people" else [part[key]])
    ]
    contest = reader.names.vocabulary.scenes.get(part.kind, {})
    outcomes = [key for key, field in contest.items() if field.type == "outcome"]
    for step in steps_of(part):
        if isinstance(step, Prose) and step.speaker in reader.names.known["person"]:
            people.append((step.line, step.speaker))
        elif not isinstance(step, Do):
            continue
        elif step.verb in ("meet", "arrest"):
            people.append((step.line, step.name))
        elif step.verb == "go" and step.name and step.name not in episode.scenes:
            report.error(step.line, f'That scene is not in the cut "{episode.cut}".')
        elif step.verb == "outcome" and step.name not in outcomes:
            fix = f"Use {listed(outcomes, 'or')}." if outcomes else 'Use "go:".'
            report.error(step.line, f'This {part.kind} has no outcome "{step.name}".', fix)
    for line, who in people:
        if who not in episode.cast:
            name = reader.names.known["person"][who]
            report.error(line, f'{name} is not in the cut "{episode.cut}".')


def check_flags(parts: Iterable[Part], readers: list[Reader], report: Report) -> None:
    vocabulary = readers[0].names.vocabulary
    known = {*vocabulary.facts, *vocabulary.traits} | {
        step.name
        for part in parts
        for step in steps_of(part)
        if isinstance(step, Do) and step.verb in ("set", "count")
    }
    asked = {
        (line, test.name)
        for reader in readers
        for line, condition in reader.conditions
        for test in tests_in(condition)
        if test.kind == "level" and test.name not in known
    }
    for line, name in asked:
        entry = readers[0].names.find("entry", name)
        fix = f'Did you mean "has {spoken(name)}"?' if entry else did_you_mean(name, known)
        said = f'"{spoken(name)}" is never set.'
        report.error(line, said, spoken(fix) or f'Add "set: {spoken(name)}" where it comes true.')


def check_tables_named(
    named: Iterable[tuple[int, str]], tables: Collection[str], report: Report
) -> None:
    for line, name in named:
        if slug(name) not in tables:
            fix = did_you_mean(name, map(spoken, tables)) or f'Add "## Table: {name}".'
            report.error(line, f'There is no table called "{name}".', fix)
