"""One cut's scenes and trail of clues, drawn for a terminal or written in Mermaid."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import accumulate
from typing import Any, NamedTuple

from solo.engine.rulebook import Rulebook
from solo.script.episode import Episode
from solo.script.fields import spoken
from solo.script.parts import (
    Account,
    AnyScene,
    Challenge,
    Deduction,
    EndingScene,
    Entry,
    P,
    Part,
    Place,
)
from solo.script.steps import Do, steps_in, tests_in
from solo.script.write import Writer
from solo.text import listed, span, time_of_day
from solo.workbench.reachability import graph_of

# Past this depth a trail starts again at the margin.
DEEPEST = 10

_SHAPES = {"place": "([{}])", "ending": "[[{}]]", "deduction": "{{{{{}}}}}", "claim": "[/{}/]"}
_SHAPES |= {"clue": "({})", "challenge": ">{}]"}


class Link(NamedTuple):
    start: Part
    label: str
    end: Part


class Map:
    """The parts that can play in a cut, with the story's links and the case's."""

    def __init__(self, episode: Episode, rulebook: Rulebook[Any, Any]) -> None:
        self.episode, self.reached = episode, graph_of(episode, rulebook).reach()
        self.scenes = self._live("scene", episode.scenes)
        self.entries = self._live("has", episode.entries)
        self.people = self._live("known", episode.cast)
        givers = (*self.scenes.values(), *self.people.values(), *self.entries.values())
        self.story = [link for part in givers for link in self._effects(part)]
        self.case = list(self._reasons())
        self._into: defaultdict[int, list[Link]] = defaultdict(list)
        for link in self.story:
            self._into[id(link.end)].append(link)

    def _live(self, sort: str, parts: dict[str, P]) -> dict[str, P]:
        return {name: part for name, part in parts.items() if (sort, name) in self.reached}

    def _effects(self, part: Part) -> Iterator[Link]:
        passages = [("", part.body), *((spoken(k), p) for k, p in part.passages().items())]
        passages += [(Writer(self.episode).text(c.label), c.body) for c in part.choices]
        for label, passage in passages:
            effects = {(s.verb, s.name): None for s in steps_in(passage) if isinstance(s, Do)}
            for verb, name in effects:
                ends: dict[str, Mapping[str, Part]] = {"go": self.scenes, "clue": self.entries}
                if end := ends.get(verb, {}).get(name):
                    yield Link(part, label, end)

    def _reasons(self) -> Iterator[Link]:
        entries = self.entries
        for part in (*entries.values(), *self.episode.challenges.values()):
            yield from (Link(each, "", part) for route in self.routes(part) for each in route)
            for name in part.statements if isinstance(part, Account) else ():
                yield Link(part, "states", entries[name])
            label = "answers" if isinstance(part, Challenge) else "breaks"
            yield from (Link(each, label, part) for each in self.answers(part))

    def routes(self, part: Part) -> list[list[Entry]]:
        """The ways to a deduction that this cut has all the parts of."""
        routes = part.routes if isinstance(part, Deduction) else ()
        whole = (route for route in routes if all(name in self.entries for name in route))
        return [[self.entries[name] for name in route] for route in whole]

    def answers(self, part: Part) -> list[Entry]:
        """The entries of this cut that break a claim or meet a challenge."""
        names = (name for names in part.values("entries").values() for name in names)
        return [self.entries[name] for name in names if name in self.entries]

    def sources(self, entry: Part) -> list[Link]:
        """Each passage that gives an entry."""
        return self._into[id(entry)]

    def openers(self) -> Iterator[Link]:
        groups: dict[str, Mapping[str, Part]]
        groups = {"has": self.entries, "broke": self.entries, "seen": self.scenes}
        for part in self.scenes.values():
            for test in tests_in(part.opens if isinstance(part, Place) else part.when):
                if start := groups.get(test.kind, {}).get(test.name):
                    yield Link(start, "opens", part)
            for name in part.revealed_by if isinstance(part, Place) else ():
                if name in self.entries:
                    yield Link(self.entries[name], "reveals", part)
            here = (self.people[who] for who in part.people if who in self.people)
            yield from (Link(part, "with", person) for person in here)


def drawn(episode: Episode, rulebook: Rulebook[Any, Any]) -> Iterator[str]:
    chart = Map(episode, rulebook)
    yield episode.title + (f": {episode.cut}" if episode.cut else "")
    yield "\nSCENES"
    onward: defaultdict[int, list[str]] = defaultdict(list)
    for start, label, end in chart.story:
        found = end is chart.entries.get(end.id)
        onward[id(start)].append(f"{label} {'+' if found else '→'} {end.name}".strip())
    for part in chart.scenes.values():
        yield f"\n{part.name} ({'; '.join(_facts(episode, part))})"
        people = [chart.people[who] for who in part.people if who in chart.people]
        rows = onward[id(part)] + [f"{p.name}: {row}" for p in people for row in onward[id(p)]]
        yield from (f"{'└' if n == len(rows) else '├'}─ {row}" for n, row in enumerate(rows, 1))
    if chart.entries:
        yield "\nCLUE TRAILS"
        yield from _trails(chart)
    if idle := [part.name for name, part in episode.scenes.items() if name not in chart.scenes]:
        yield f"\nNever reached{' in this cut' if episode.cut else ''}: {listed(idle)}."


def gates(episode: Episode, part: Part) -> Iterator[str]:
    """The conditions on which a part comes into play."""
    for key, condition in part.values("condition").items():
        if key in ("opens", "when") and condition is not True:
            yield f"{key}: {Writer(episode).condition(condition)}"


def _facts(episode: Episode, part: AnyScene) -> Iterator[str]:
    yield spoken(part.kind) + (", the start" if part.id == episode.start else "")
    if isinstance(part, Place) and part.opens and part.id != episode.start:
        yield span(part.takes) + (", warrant" if part.warrant is not None else "")
        if part.closes is not None:
            yield f"until {time_of_day(episode.clock + part.closes)}"
    yield from gates(episode, part)
    if isinstance(part, EndingScene):
        yield listed(part.verdict, "or") or part.result


def _trails(chart: Map) -> Iterator[str]:
    """Each challenge over all that leads to it, and then whatever else there is to find."""
    below: defaultdict[int, list[Link]] = defaultdict(list)
    for link in chart.case:
        below[id(link.end)].append(link)
    used = {id(link.start) for link in chart.case}
    roots: list[Part] = [*chart.episode.challenges.values()]
    roots += sorted(chart.entries.values(), key=lambda part: id(part) in used)
    roots.reverse()
    told: set[int] = set()
    while roots:
        if id(root := roots.pop()) in told:
            continue
        yield ""
        stack = [(root, "", "", "")]
        while stack:
            part, word, stem, margin = stack.pop()
            links = below[id(part)]
            line = f"{stem}{word}{part.name} ({_about(chart, part)})"
            if links and (id(part) in told or len(margin) > 3 * DEEPEST):
                yield f"{line}, see {'above' if id(part) in told else 'below'}"
                roots.append(part)
                continue
            yield line
            told.add(id(part))
            firsts = {0, *accumulate(map(len, chart.routes(part)))}
            for index, link in reversed(list(enumerate(links))):
                paired = "and " if index not in firsts else "or from " if index else "from "
                word = {"breaks": "broken by ", "answers": ""}.get(link.label, paired)
                fork, rest = ("└─ ", "   ") if index == len(links) - 1 else ("├─ ", "│  ")
                stack.append((link.start, word, margin + fork, margin + rest))


def _about(chart: Map, part: Part) -> str:
    if part.kind == "challenge":
        return part.kind
    givers = (
        start.name + (", once broken" if label == "broken" else "")
        for start, label, _ in chart.sources(part)
    )
    where = listed(list(dict.fromkeys(givers)), "or")
    clears = part.clears if isinstance(part, Deduction) else ()
    return (
        part.kind
        + (f": {where}" if where else "")
        + (f"; clears {listed(clears)}" if clears else "")
    )


def in_mermaid(episode: Episode, rulebook: Rulebook[Any, Any]) -> Iterator[str]:
    chart = Map(episode, rulebook)
    givers = {id(link.start) for link in chart.story}
    people = [part for part in chart.people.values() if id(part) in givers]
    parts = [*chart.scenes.values(), *people, *chart.entries.values(), *episode.challenges.values()]
    nodes = {id(part): f"n{number}" for number, part in enumerate(parts)}
    yield "```mermaid\nflowchart LR"
    for part in parts:
        yield f"  {nodes[id(part)]}{_SHAPES.get(part.kind, '[{}]').format(_quoted(part.name))}"
    arrows: dict[str, None] = {}
    for arrow, links in (("-->", chart.story), ("==>", chart.case), ("-.->", chart.openers())):
        for start, label, end in (link for link in links if id(link.end) in nodes):
            words = f"|{_quoted(label)}|" if label else ""
            arrows[f"  {nodes[id(start)]} {arrow}{words} {nodes[id(end)]}"] = None
    yield from arrows
    yield "```"


def _quoted(text: str) -> str:
    """Mermaid reads HTML and Markdown even inside quotes, so all but plain signs go as codes."""
    return '"' + re.sub(r"[^\w ,.?!'-]|_", lambda sign: f"#{ord(sign[0])};", text) + '"'
