"""Evidence that a player may well put against a statement, and that has only a stock reply."""

from collections import defaultdict
from collections.abc import Iterator

from msgspec.structs import replace

from solo.case import solver
from solo.engine import evidence
from solo.problems import Problem
from solo.script.episode import Episode
from solo.script.parts import Claim, Entry, Sighting, Statement
from solo.script.steps import Prose, words_of
from solo.script.times import minute_of
from solo.text import DAY, listed, slug
from solo.workbench.survey import Cut, Survey


def unruled(survey: Survey) -> list[Problem]:
    found: defaultdict[tuple[int, str], dict[str, None]] = defaultdict(dict)
    for cut in survey.cuts:
        for claim, entry, why in _pairs(cut):
            found[claim.line, claim.name][f'"{entry.name}" ({why})'] = None
    fix = 'Accept it in "broken by:", or answer it with "near:".'
    return [
        Problem(survey.file, line, f'"{name}" has no ruling on {listed([*entries])}.', fix, True)
        for (line, name), entries in sorted(found.items())
    ]


def _pairs(cut: Cut) -> Iterator[tuple[Claim, Entry, str]]:
    episode = cut.episode
    had = [part for name, part in episode.entries.items() if ("has", name) in cut.reached]
    claims = [part for part in had if isinstance(part, Claim)]
    users = defaultdict[str, set[str]](set)
    for name, deduction in episode.case.deductions.items():
        for part in (part for route in deduction.routes for part in route):
            users[part].add(name)
    rulings = {claim.id: _rulings(episode, claim, users) for claim in claims}
    replies = _replies(episode)
    for claim in claims:
        replies[claim.by] |= rulings[claim.id] if claim.by else set()
    listed_entries = [part for part in had if not isinstance(part, Statement)]
    concerning = defaultdict[str, list[Entry]](list)
    for entry in listed_entries:
        placed = (
            s.who
            for name in episode.case.with_statements(entry.id)
            for s in _placed(episode.entries[name])
        )
        for key in {*entry.about, *placed, *(["words"] if entry.things or entry.places else [])}:
            concerning[key].append(entry)
    for claim in claims:
        keys = ("words", claim.by, *claim.about[:1], *(line.who for line in claim.chart))
        prose = (words_of(step.text) for step in claim.body if isinstance(step, Prose))
        words = slug(claim.name if isinstance(claim, Statement) else " ".join((claim.name, *prose)))
        for entry in {each.id: each for key in keys for each in concerning[key]}.values():
            parts = {*episode.case.with_statements(entry.id)}
            if claim.id in parts or parts & rulings[claim.id]:
                continue
            if _clashes(_placed(claim), [s for e in parts for s in _placed(episode.entries[e])]):
                yield claim, entry, "somewhere else at that time"
            elif parts & replies[claim.by] or (isinstance(entry, Claim) and entry.by == claim.by):
                continue
            elif shared := [
                w for w in (*entry.things, *entry.places) if f"-{slug(w)}-" in f"-{words}-"
            ]:
                yield claim, entry, shared[0]
            elif claim.broken_by and _is_about(episode, claim, entry):
                yield claim, entry, f"about {episode.name_of(claim.by or claim.about[0])}"


def _is_about(episode: Episode, claim: Claim, entry: Entry) -> bool:
    """An account has several statements, and this is said of only its first false one."""
    told = episode.case.accounts[claim.account] if isinstance(claim, Statement) else (claim.id,)
    first = next(name for name in told if episode.case.claims[name].broken_by)
    subjects = (claim.by,) if claim.by else claim.about[:1]
    own = entry.people_named() == [claim.by] or entry.id in _brought_by(claim)
    return first == claim.id and not own and bool({*subjects} & {*entry.about})


def _brought_by(claim: Claim) -> set[str]:
    return {getattr(step, "name", "") for step in claim.steps()}


def _rulings(episode: Episode, claim: Claim, users: dict[str, set[str]]) -> set[str]:
    """The entries that break it, are a part of what does, or get a reply when put with it."""
    case = episode.case
    breakers = {*evidence.breakers(case, claim.id)}
    found = solver.parts_of(case, breakers) | {name for near in claim.near for name in near.to}
    built, queue = set[str](), [*breakers]
    for name in queue:
        queue += (new := users.get(name, set()) - built)
        built |= new
    found |= built
    routes = [route for each in case.deductions.values() for route in each.routes]
    routes += [route for hunch in episode.hunches.values() for route in hunch.routes]
    return found | {name for route in routes if claim.id in route for name in route}


def _replies(episode: Episode) -> defaultdict[str, set[str]]:
    """The entries that each person has something written for."""
    replies = defaultdict[str, set[str]](set)
    for part in episode.parts():
        named = {name for choice in part.choices for name in (*choice.shown, *choice.asked)}
        for who in (part.id, *part.people_named()) if named else ():
            replies[who] |= named
    return replies


def _placed(entry: Entry) -> list[Sighting]:
    speaker = next(iter(entry.people_named()), "")
    return [replace(line, who=line.who or speaker) for line in entry.chart]


def _clashes(claimed: list[Sighting], sightings: list[Sighting]) -> bool:
    return any(
        one.who == other.who and slug(one.where) != slug(other.where) and _overlap(one, other)
        for one in claimed
        for other in sightings
    )


def _overlap(one: Sighting, other: Sighting) -> bool:
    """Whether either begins in the middle of the other. To touch at an end is no clash."""
    times = [minute_of(each.when[end]) for each in (one, other) for end in (0, -1)]
    if None in times:
        return one.when == other.when
    a, b, c, d = (time or 0 for time in times)
    return a == c or 0 < (c - a) % DAY < (b - a) % DAY or 0 < (a - c) % DAY < (d - c) % DAY
