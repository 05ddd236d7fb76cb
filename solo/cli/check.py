"""`solo check`."""

import sys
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
@click.option("--walk", "walks", metavar="FILE", multiple=True, help="Also play this walk.")
def check(episodes: tuple[str, ...], walks: tuple[str, ...]) -> None:
    """Find what is broken or unfair. Default: all episodes, tables, events and heroes."""
    from solo.library.episodes import episode_paths, find_episode
    from solo.workbench.check import check_file, check_library

    paths = [find_episode(name) for name in episodes] or episode_paths()
    if walks and len(episodes) != 1:
        raise click.UsageError("Name the one episode that --walk goes through.")
    errors = sum(_report(str(path), check_file(path)) for path in paths)
    errors += sum(_report(walk, _walked(paths[0], Path(walk))) for walk in walks)
    if not episodes:
        errors += _report("Tables, events and heroes", check_library())
    if errors:
        sys.exit(1)


def _walked(episode: Path, walk: Path) -> "Findings":
    from solo.commands.walks.playing import play_walk
    from solo.library.shows import load_show
    from solo.workbench.check import Findings

    try:
        problems, moves = play_walk(load_show(episode), walk)
    except SoloError:
        return Findings([Problem(str(walk), 0, "It waits until the episode can be read.")], [], [])
    return Findings(problems, [], [], f"a walk: {counted(moves, 'move')} played")


def _report(name: str, findings: "Findings") -> int:
    """Prints each problem over its line, and returns the number of errors."""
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
    for label, claims in (("Proved", findings.proved), ("Only sampled", findings.sampled)):
        for claim in claims:
            click.echo(f"  {label}: {claim}.")
    if findings.read_as:
        click.echo(f"  Read as {clean(findings.read_as)}.")
    elif errors and not findings.proved:
        click.echo("  Mend these and check again: some checks run only on a sound episode.")
    return errors
