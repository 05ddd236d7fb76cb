"""Flags and counters: what they may be called, and names that are set or asked in vain."""

from collections.abc import Iterable

from solo.problems import Report, did_you_mean
from solo.script.conditions import CONSTANTS, OPENERS
from solo.script.fields import spoken
from solo.script.kinds import Vocabulary
from solo.script.parts import Part
from solo.script.passages import Reader
from solo.script.steps import Do, tests_in
from solo.text import nearest, slug

# Enough to catch a slip, without slowing a huge file.
MOST_COMPARED = 50


def check_flags(parts: Iterable[Part], readers: list[Reader], report: Report) -> None:
    names = readers[0].names
    changes = [
        step
        for part in parts
        for step in part.steps()
        if isinstance(step, Do) and step.verb in ("set", "count")
    ]
    changed = {step.name for step in changes}
    known = {*names.vocabulary.facts, *names.vocabulary.traits, *changed}
    asked = {
        (line, test.name)
        for reader in readers
        for line, condition in reader.conditions
        for test in tests_in(condition)
        if test.kind == "level"
    }
    for line, name in asked:
        if name not in known:
            entry = names.find("entry", name)
            fix = f'Did you mean "has {spoken(name)}"?' if entry else did_you_mean(name, known)
            if name.startswith(("won-", "lost-")) and not fix:
                fix = names.guess("stake", name.partition("-")[2])
            fix = spoken(fix) or f'Add "set: {spoken(name)}" where it comes true.'
            report.error(line, f'"{spoken(name)}" is never set.', fix)
    shown = {(line, slug(name)) for reader in readers for line, name in reader.counters}
    for line, name in shown:
        if name not in changed:
            said = f'"{spoken(name)}" is never counted, so this always shows 0.'
            report.warn(line, said, spoken(did_you_mean(name, changed)))
    _check_unread(changes, changed & {name for _, name in asked | shown}, report)
    if report.strict:
        _check_taken(changes, names.vocabulary, report)


def _check_unread(changes: list[Do], read: set[str], report: Report) -> None:
    for step in [step for step in changes if step.name not in read][:MOST_COMPARED]:
        if meant := nearest(step.name, read, cutoff=0.75):
            said = f'Nothing ever asks about "{spoken(step.name)}".'
            report.warn(step.line, said, f'Did you mean "{spoken(meant)}"?')


def _check_taken(changes: list[Do], vocabulary: Vocabulary, report: Report) -> None:
    counters = {step.name: step.line for step in reversed(changes) if step.verb == "count"}
    for name, line in {step.name: step.line for step in reversed(changes)}.items():
        if name in vocabulary.newer_words:
            said = f'The rules also have "{spoken(name)}". Conditions here will mean your flag.'
            report.warn(line, said, "To ask about the hero, give the flag another name.")
    for step in changes:
        name, words = step.name, step.name.split("-")
        fix = "Choose another."
        if name not in vocabulary.newer_words and name in (*vocabulary.facts, *vocabulary.traits):
            owner = "the rules, which use it for something about the hero"
        elif name in CONSTANTS or words[0] in OPENERS:
            owner = f'conditions, in which "{words[0]}" has a meaning of its own'
        elif step.verb == "set" and step.number and name in counters:
            owner = f"the counter on line {counters[name]}"
            fix = f'Choose another, or write "count: {spoken(name)} +1".'
        else:
            continue
        report.error(step.line, f'The name "{spoken(name)}" is taken by {owner}.', fix)
