"""One cut, straight through, with its truth settled and every branch shown."""

from collections.abc import Iterator
from textwrap import wrap
from typing import Any

from solo.engine.rulebook import Rulebook
from solo.markup.blocks import plain
from solo.markup.read import read_blocks, read_line, unmarked
from solo.script.episode import Episode
from solo.script.fields import spoken
from solo.script.parts import Claim, Clue, Deduction, Hunch, Part, Place
from solo.script.steps import Branch, Do, Notice, Passage, Prose, Roll
from solo.script.write import Writer
from solo.workbench.exits import inner
from solo.workbench.maps import gates
from solo.workbench.reachability import graph_of

WIDTH = 96


def straight_through(episode: Episode, rulebook: Rulebook[Any, Any]) -> Iterator[str]:
    reached = graph_of(episode, rulebook).reach()
    facts = {id(part): ("scene", name) for name, part in episode.scenes.items()}
    facts |= {id(part): ("has", name) for name, part in episode.entries.items()}
    yield episode.title + (f": {episode.cut}" if episode.cut else "")
    yield from (f"{q.text} {q.choices[q.answer]}." for q in episode.case.questions)
    for part in sorted(episode.parts(), key=lambda part: part.line):
        unwritten = isinstance(part, Clue) and part.unwritten
        if unwritten or (id(part) in facts and facts[id(part)] not in reached):
            continue
        yield f"\n{spoken(part.kind).upper()}: {part.name} (line {part.line})"
        yield from (f"  [{note}]" for note in _notes(episode, part))
        yield from _passage(episode, part.body, 1)
        for key, passage in passages_in_play(episode, part).items():
            yield from _under(episode, f"[{spoken(key)}]", passage, 1)
        for reply in part.near if isinstance(part, Claim | Deduction) else ():
            near = ", ".join(
                map(episode.name_of, reply.to) if isinstance(part, Claim) else reply.to
            )
            yield from _under(episode, f"[near: {near}]", reply.body, 1)
        for choice in part.choices:
            only = f" [if {Writer(episode).condition(choice.condition)}]"
            label = unmarked(Writer(episode).text(choice.label))
            yield f"  > {label}{'' if choice.condition is True else only}"
            for key, names in (("asked", choice.asked), ("shown", choice.shown)):
                if names:
                    yield f"    [{key}: {', '.join(map(episode.name_of, names))}]"
            if choice.typed:
                yield f"    [typed: {', '.join(choice.typed)}]"
            yield from _passage(episode, choice.body, 2)
            yield from _under(episode, "[wrong]", choice.wrong, 2)


def passages_in_play(episode: Episode, part: Part) -> dict[str, Passage]:
    """A part's passages by key, less the one that a suspect's guilt or innocence rules out."""
    unused = "wrongly-accused" if part.id == episode.case.culprit else "cornered"
    passages = part.passages().items()
    return {key: passage for key, passage in passages if part.kind != "suspect" or key != unused}


def _notes(episode: Episode, part: Part) -> Iterator[str]:
    if isinstance(part, Place) and part.lead:
        yield f"lead: {part.lead}"
    yield from gates(episode, part)
    for key, names in part.values("people", "entries", "list").items():
        if key in ("with", "broken-by", "answered-by", "clears", "revealed-by"):
            yield f"{spoken(key)}: {', '.join(map(episode.name_of, names))}"
    if isinstance(part, Deduction) and part.ask:
        yield f"ask: {part.ask}"
    for key, lines in part.values("sentence", "words").items():
        yield f"{key}: {('; ' if key == 'says' else ', ').join(lines)}"
    for pair in part.routes if isinstance(part, Deduction | Hunch) else ():
        yield f"from: {' + '.join(map(episode.name_of, pair))}"


def _under(episode: Episode, head: str, passage: Passage, depth: int) -> Iterator[str]:
    if passage:
        yield "  " * depth + head
        yield from _passage(episode, passage, depth + 1)


def _passage(episode: Episode, passage: Passage, depth: int) -> Iterator[str]:
    margin = "  " * depth
    for step in passage:
        if isinstance(step, Prose):
            speaker = episode.cast[step.speaker].name if step.speaker in episode.cast else ""
            said = f"{speaker or step.speaker.title()}: " if step.speaker else ""
            words = said + Writer(episode).text(step.text)
            blocks = read_blocks(words) if step.block else [read_line(words)]
            for line in plain(blocks).split("\n"):
                yield from (
                    [margin + line]
                    if step.block
                    else wrap(line, WIDTH, initial_indent=margin, subsequent_indent=margin)
                )
        elif isinstance(step, Do):
            yield f"{margin}[{Writer(episode).effect(step)}]"
        elif isinstance(step, Roll | Branch | Notice):
            if isinstance(step, Branch):
                heads = f"[if {Writer(episode).condition(step.condition)}]", "[else]"
            elif isinstance(step, Roll):
                heads = f"[{spoken(step.check.trait)}: success]", "[failure]"
            else:
                heads = "[if noticed]", ""
            for head, lines in zip(heads, inner(step), strict=True):
                yield from _under(episode, head, lines, depth)
