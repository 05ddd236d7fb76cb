"""A playtest's totals as plain figures, which are its JSON and the source of its charts."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from solo.engine.game import Production
from solo.script.fields import spoken
from solo.script.parts import Claim, Part, Statement
from solo.script.steps import Either, Prose
from solo.workbench.playtest import Totals, prose_in

RESULTS = ("solved", "partial", "failed")
MOST_REPEATS = 5

Figures = dict[str, Any]


def figures(show: Production[Any], totals: Totals) -> Figures:
    counts, cuts = totals.counts, show.script.cuts
    games = _summed(counts["results"], 1)
    runs, played = games.total(), [cut for cut in cuts if games[cut]]

    everyone = _summed(counts["results"], 2)

    def results(column: int, value: str) -> dict[str, int]:
        found = _summed(counts["results"], 2, (column, value))
        return {"runs": found.total()} | {result: found[result] for result in RESULTS}

    def shares(topic: str, parts: Iterable[tuple[str, Part]]) -> dict[str, dict[str, float]]:
        rows: dict[str, dict[str, float]] = {}
        for cut, part in parts:
            share = round(counts[topic][cut, part.id] / games[cut], 4)
            # Two people may say the same words.
            name = part.known_as or part.name if isinstance(part, Statement) else part.name
            rows.setdefault(name, {})[cuts[cut].cut] = share
        return rows

    entries = [(cut, entry) for cut in played for entry in cuts[cut].entries.values()]
    prose = {step.line: step for cut in played for step in prose_in(cuts[cut])}
    return {
        "runs": runs,
        "moves": sum(moves * count for moves, count in counts["moves"].items()),
        "stuck": len(totals.stuck),
        "results": {result: everyone[result] for result in RESULTS},
        "clean": counts["clean"].total(),
        "proved": counts["proved"].total(),
        "stakes": {
            stake.name: round(counts["stakes"][stake.name] / runs, 4)
            for cut in played
            for stake in cuts[cut].stakes.values()
        },
        "heroes": {
            hero: results(0, hero) | {key: counts[key][hero] for key in ("clean", "proved")}
            for hero in sorted(_summed(counts["results"], 0))
        },
        "cuts": {cuts[cut].cut: results(1, cut) for cut in played},
        "endings": [
            {"cut": cuts[cut].cut, "title": title, "result": result, "count": count}
            for (cut, title, result), count in _ranked(counts["endings"])
        ],
        "length": {
            "moves": _spread(counts["moves"]),
            "minutes": _spread(counts["minutes"]),
            "words": counts["words"].total() // runs,
        },
        "leads": shares(
            "leads", ((cut, place) for cut in played for place in cuts[cut].places.values())
        ),
        "entries": shares("entries", entries),
        "broken": shares(
            "broken", (pair for pair in entries if isinstance(pair[1], Claim) and pair[1].broken_by)
        ),
        "contests": _contests(show, counts["contests"]),
        "facts": {spoken(fact): count for fact, count in _ranked(counts["facts"])},
        "repeated": round(counts["repeats"].total() / max(1, counts["sentences"].total()), 4),
        "repeats": dict(_ranked(counts["repeats"])[:MOST_REPEATS]),
        "paragraphs": len(prose),
        "unseen": [
            {"line": line, "text": _words(prose[line])} for line in sorted({*prose} - totals.lines)
        ],
    }


def _summed(
    counts: Counter[Any], column: int, where: tuple[int, str] | None = None
) -> Counter[str]:
    sums = Counter[str]()
    for key, count in counts.items():
        if not where or key[where[0]] == where[1]:
            sums[key[column]] += count
    return sums


def _ranked(counts: Counter[Any]) -> list[tuple[Any, int]]:
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))


def _spread(counts: Counter[int]) -> dict[str, int]:
    values = sorted(counts.elements())
    marks = {"least": 0, "tenth": 0.1, "median": 0.5, "ninetieth": 0.9, "most": 1}
    return {name: values[round(share * (len(values) - 1))] for name, share in marks.items()}


def _contests(show: Production[Any], counts: Counter[Any]) -> dict[str, dict[str, int]]:
    """Each scene's outcomes, best first. Side scenes go by the name of their kind."""
    books = show.rulebook.contests
    kinds = {spoken(kind).capitalize(): kind for kind in books}
    for episode in show.script.cuts.values():
        kinds |= {s.name: s.kind for s in episode.scenes.values() if s.kind in books}
    contests = {}
    for name in sorted({name for name, _ in counts}):
        ranked = books[kinds[name]].SCENE.outcomes() if name in kinds else []
        happened = sorted(outcome for scene, outcome in counts if scene == name)
        contests[name] = {spoken(key): counts[name, key] for key in (*ranked, *happened)}
    return contests


def _words(step: Prose) -> str:
    return "".join(piece.then if isinstance(piece, Either) else piece for piece in step.text)
