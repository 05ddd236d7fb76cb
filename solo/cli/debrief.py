"""The report of `solo playtest --saves`, for 80 columns."""

from textwrap import fill

import click

from solo.saves.debrief import Debrief, Finding, Played
from solo.saves.stumbles import UNREAD
from solo.text import clean, counted, listed

WIDTH = 79
MOST_SHOWN, MOST_NAMED = 8, 3

_SECTIONS: dict[tuple[str, ...], str] = {
    ("stopped",): "Where unfinished games stopped",
    ("nothing new",): "Long runs with nothing new",
    ("unanswered",): "Questions that were ready, and never answered",
    ("hint",): "Hints, by what they pointed to",
    ("answer",): "Wrong answers",
    ("near answer",): "Near answers, which cost nothing",
    ("typed answer",): "Wrong typed answers",
    ("evidence",): "Evidence that was refused, by whom or what it was put to",
    ("pairing",): "Wrong pairings",
    ("accusation",): "Wrong accusations",
    ("challenge",): "Challenges that were not met, with what was offered",
    UNREAD: "Typed lines that were refused, were asked back or had no effect",
}


def print_debrief(found: Debrief) -> None:
    finished = sum(bool(game.result) for game in found.games)
    _say(
        f"{found.title}: {counted(len(found.games), 'saved game')}, {finished} finished", bold=True
    )
    for game in found.games:
        _say(f"{game.save}: {_summary(game)}", 2, 4)
    findings = [*found.stalls, *found.wrong, *found.refused]
    if findings:
        click.echo()
        _say(f"Each number is a line of {found.file}.")
    elif found.games:
        click.echo("\nNobody stalled, answered wrongly or had a line refused.")
    for kinds, title in _SECTIONS.items():
        if section := [finding for finding in findings if finding.kind in kinds]:
            click.secho(f"\n{title}", bold=True)
            _print_section(section)
    if found.skipped:
        click.secho("\nLeft out", bold=True)
    for why in dict.fromkeys(skipped.why for skipped in found.skipped):
        saves = ", ".join(skipped.save for skipped in found.skipped if skipped.why == why)
        _say(f"{saves}: {why}", 2, 4)


def _summary(game: Played) -> str:
    facts = [game.result or "unfinished", counted(game.moves, "move"), f"as {game.hero}"]
    facts += [f'cut "{game.cut}"'] if game.cut else []
    facts += [counted(n, noun) for noun, n in (("hint", game.hints), ("undo", game.undos)) if n]
    return "; ".join((", ".join(facts), *game.notes))


def _print_section(findings: list[Finding]) -> None:
    parts: dict[tuple[int, str], list[Finding]] = {}
    for finding in findings:
        pair = finding.kind == "pairing"
        parts.setdefault((finding.line, finding.text if pair else finding.about), []).append(
            finding
        )
    for (line, name), group in parts.items():
        first, margin = group[0], f"{line or '':>6}  "
        if first.kind == "pairing" or not first.text:
            _say(f"{name} {_who(first)}", margin)
            continue
        _say(name, margin)
        for finding in group[:MOST_SHOWN]:
            typed = finding.kind in (*UNREAD, "typed answer")
            text = f'"{finding.text}"' if typed else finding.text
            how = f", {finding.kind}" if finding.kind in UNREAD else ""
            _say(f"{text}{how} {_who(finding)}", 10, 12)
            for move in finding.then[:MOST_NAMED]:
                _say(f"next: {move}", 12, 18)
        if more := len(group[MOST_SHOWN:]):
            _say(f"and {more} more, which --json lists", 10)


def _who(finding: Finding) -> str:
    saves = finding.saves
    who = listed(saves) if len(saves) <= MOST_NAMED else counted(len(saves), "game")
    return f"({who}; {finding.times} times)" if finding.times > len(saves) else f"({who})"


def _say(text: str, margin: int | str = 0, hang: int = 8, bold: bool = False) -> None:
    first = margin if isinstance(margin, str) else " " * margin
    rest = " " * hang if margin else ""
    lines = fill(
        clean(text), WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )
    click.secho(lines, bold=bold or None)
