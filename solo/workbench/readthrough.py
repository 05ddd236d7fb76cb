"""One cut, straight through, with its truth settled and every branch shown."""

from collections.abc import Iterator
from textwrap import wrap
from typing import Any

from solo.engine.rulebook import Rulebook
from solo.markup.blocks import plain
from solo.markup.read import read_blocks, read_line, unmarked
from solo.script.fields import spoken
from solo.script.model import Branch, Do, Episode, Notice, Passage, Prose, Roll, field_passages
from solo.workbench.routes import inner
from solo.workbench.trails import graph_of
from solo.workbench.wording import condition_words, name_of, text_words

WIDTH = 96

_NAMED = ("go", "clue", "meet", "arrest", "call", "outcome")
_LISTS = ("with", "broken-by", "answered-by", "clears")


def straight_through(episode: Episode, rulebook: Rulebook[Any, Any]) -> Iterator[str]:
    reached = graph_of(episode, rulebook).reach()
    facts = {id(part): ("scene", name) for name, part in episode.scenes.items()}
    facts |= {id(part): ("has", name) for name, part in episode.entries.items()}
    yield episode.title + f": {episode.cut}" * bool(episode.cut)
    yield from (f"{q.text} {q.choices[q.answer]}." for q in episode.case.questions)
    for part in sorted(episode.parts(), key=lambda part: part.line):
        if part.fields.get("unwritten") or (id(part) in facts and facts[id(part)] not in reached):
            continue
        yield f"\n{spoken(part.kind).upper()}: {part.name} (line {part.line})"
        notes = [f"lead: {part['lead']}"] if part.fields.get("lead") else []
        for key in ("opens", "when"):
            if not isinstance(condition := part.fields.get(key, True), bool):
                notes.append(f"{key}: {condition_words(episode, condition)}")
        for key, names in ((key, part.fields.get(key)) for key in _LISTS):
            if names:
                notes.append(f"{spoken(key)}: {', '.join(name_of(episode, n) for n in names)}")
        for pair in part.fields.get("from", ()):
            notes.append(f"from: {' + '.join(name_of(episode, name) for name in pair)}")
        yield from (f"  [{note}]" for note in notes)
        yield from _passage(episode, part.body, 1)
        for key, passage in field_passages(part).items():
            unused = "wrongly-accused" if part.id == episode.case.culprit else "cornered"
            if part.kind != "suspect" or key != unused:
                yield from _under(episode, f"[{spoken(key)}]", passage, 1)
        for choice in part.choices:
            only = f" [if {condition_words(episode, choice.condition)}]"
            label = unmarked(text_words(episode, choice.label))
            yield f"  > {label}{'' if choice.condition is True else only}"
            yield from _passage(episode, choice.body, 2)


def _under(episode: Episode, head: str, passage: Passage, depth: int) -> Iterator[str]:
    if passage:
        yield "  " * depth + head
        yield from _passage(episode, passage, depth + 1)


def _passage(episode: Episode, passage: Passage, depth: int) -> Iterator[str]:
    margin = "  " * depth
    for step in passage:
        if isinstance(step, Prose):
            speaker = episode.cast[step.speaker].name if step.speaker in episode.cast else ""
            said = f"{speaker or step.speaker.title()}: " * bool(step.speaker)
            words = said + text_words(episode, step.text)
            blocks = read_blocks(words) if step.block else [read_line(words)]
            for line in plain(blocks).split("\n"):
                yield from (
                    [margin + line]
                    if step.block
                    else wrap(line, WIDTH, initial_indent=margin, subsequent_indent=margin)
                )
        elif isinstance(step, Do):
            yield f"{margin}[{_effect(episode, step)}]"
        elif isinstance(step, Roll | Branch | Notice):
            if isinstance(step, Branch):
                heads = f"[if {condition_words(episode, step.condition)}]", "[else]"
            elif isinstance(step, Roll):
                heads = f"[{spoken(step.check.trait)}: success]", "[failure]"
            else:
                heads = "[if noticed]", ""
            for head, lines in zip(heads, inner(step), strict=True):
                yield from _under(episode, head, lines, depth)


def _effect(episode: Episode, step: Do) -> str:
    if step.verb in _NAMED:
        return f"{step.verb}: {name_of(episode, step.name) or 'back'}"
    if step.verb == "set":
        return f"{'set' if step.number else 'unset'}: {spoken(step.name)}"
    value = f"{spoken(step.name)} {f'{step.number:+}' * bool(step.number)}"
    return f"{step.verb}: {value.strip()}"
