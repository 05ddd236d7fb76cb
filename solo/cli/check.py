"""`solo check`."""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

from solo.problems import Problem, SoloError
from solo.text import clean, counted, listed

if TYPE_CHECKING:
    from solo.workbench.check import Findings

MOST_SHOWN = 120


@click.command()
@click.argument("episodes", metavar="[EPISODE|FILE]...", nargs=-1)
@click.option("--hero", help="Whom to prove it for. Default: the episode's own.")
@click.option("--walk", "walks", metavar="FILE", multiple=True, help="Also play this walk.")
@click.option("--json", "as_json", is_flag=True, help="Print the problems as JSON.")
def check(
    episodes: tuple[str, ...], hero: str | None, walks: tuple[str, ...], as_json: bool
) -> None:
    """Find what is broken or unfair. Default: all episodes, tables, events, cards and heroes."""
    if (walks or hero) and len(episodes) != 1:
        raise click.UsageError(f"Name the one episode that --{'walk' if walks else 'hero'} is for.")
    rows, broken = [], False
    for name, findings in _checked(episodes, hero, walks):
        broken = broken or any(not problem.warning for problem in findings.problems)
        rows += [_row(p, "warning" if p.warning else "error") for p in findings.problems]
        rows += [_row(note, "note") for note in findings.notes]
        if not as_json:
            _report(name, findings, with_notes=bool(episodes))
    if as_json:
        click.echo(json.dumps(rows, indent=2))
    sys.exit(int(broken))


def _checked(
    episodes: tuple[str, ...], hero: str | None, walks: tuple[str, ...]
) -> Iterator[tuple[str, "Findings"]]:
    from solo.library.episodes import episode_paths, find_episode
    from solo.workbench.check import check_file, check_library

    paths = [find_episode(name) for name in episodes] or episode_paths()
    yield from ((str(path), check_file(path, hero)) for path in paths)
    yield from ((walk, _walked(paths[0], Path(walk))) for walk in walks)
    if not episodes:
        yield "Tables, events, cards and heroes", check_library()


def _row(problem: Problem, severity: str) -> dict[str, object]:
    message = f"{problem.message} {problem.fix}".rstrip()
    return {"file": problem.file, "line": problem.line, "severity": severity, "message": message}


def _walked(episode: Path, walk: Path) -> "Findings":
    from solo.commands.walks.playing import play_walk
    from solo.library.shows import load_show
    from solo.workbench.check import Findings

    try:
        problems, moves = play_walk(load_show(episode), walk)
    except SoloError:
        return Findings([Problem(str(walk), 0, "It waits until the episode can be read.")])
    return Findings(problems, read_as=f"a walk: {counted(moves, 'move')} played")


def _report(name: str, findings: "Findings", with_notes: bool) -> None:
    """Prints each problem over its line, and then what the check can and cannot say."""
    from solo.library.files import read_text

    texts: dict[str, list[str]] = {}
    for problem in findings.problems:
        click.secho(clean(str(problem)), fg="yellow" if problem.warning else "red")
        if problem.file not in texts:
            texts[problem.file] = []
            with suppress(SoloError):
                texts[problem.file] = read_text(Path(problem.file)).split("\n")
        for line in texts[problem.file][problem.line - 1 : problem.line]:
            more = "…" if len(line) > MOST_SHOWN else ""
            click.echo(f"{problem.line:>6} | {line[:MOST_SHOWN]}{more}")
    warnings = sum(problem.warning for problem in findings.problems)
    errors = len(findings.problems) - warnings
    counts = [counted(errors, "error")] if errors else []
    if warnings:
        counts.append(counted(warnings, "warning"))
    click.secho(f"{clean(name)}: {listed(counts) or 'clean'}.", bold=True)
    labels = ("Proved", "Assumed", "Only sampled", "Not shown")
    for label, claims in zip(labels, findings.claims, strict=True):
        for claim in claims:
            click.echo(clean(f"  {label}: {claim}."))
    if findings.read_as:
        click.echo(f"  Read as {clean(findings.read_as)}.")
    elif errors:
        click.echo("  Mend these and check again: some checks run only on a sound episode.")
    if findings.notes and with_notes:
        click.secho("\nEvidence that a player may try, and that gets only a stock reply", bold=True)
        for note in findings.notes:
            click.echo(clean(f"{note.file}:{note.line}: {note.message}"))
        click.echo(f"  {findings.notes[0].fix}")
