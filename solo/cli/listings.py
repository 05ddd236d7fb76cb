"""`solo episodes` and `solo heroes`."""

import json
from collections.abc import Sequence

import click

from solo.library.episodes import all_episodes
from solo.library.heroes import all_heroes, find_hero
from solo.problems import Problem
from solo.rulebooks import rulebook

_json = click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")


@click.command()
@_json
def episodes(as_json: bool) -> None:
    """List the episodes."""
    found, problems = all_episodes()
    listed = [
        {"id": e.id, "title": e.title, "rules": e.rules, "path": str(e.path), "case": e.case}
        for e in found
    ]
    rows = [(e.id, e.title, e.rules) for e in found]
    _print(listed if as_json else None, [("ID", "TITLE", "RULES"), *rows], problems)


@click.command()
@click.argument("hero", required=False)
@_json
def heroes(hero: str | None, as_json: bool) -> None:
    """List the heroes, or show the sheet of one, by id or path."""
    found, problems = ([find_hero(hero)], []) if hero else all_heroes()
    listed = [
        {"id": h.id, "name": h.name, "rules": h.rules, "points": h.points}
        | {"role": h.role, "note": h.note}
        for h in found
    ]
    rows = [(h.id, h.name, h.role, h.rules, f"{h.points} {h.note}") for h in found]
    _print(
        listed if as_json else None, [("ID", "NAME", "ROLE", "RULES", "POINTS"), *rows], problems
    )
    if hero and not as_json:
        for part in rulebook(found[0].rules).sheet_parts(found[0].sheet):
            click.echo(f"\n{part.title}")
            _print(None, [("", *row) for row in part.rows], [])


def _print(data: object, rows: Sequence[Sequence[str]], problems: list[Problem]) -> None:
    if data is not None:
        click.echo(json.dumps(data, indent=2))
    else:
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            click.echo("  ".join(map(str.ljust, row, widths)).rstrip())
    for problem in problems:
        click.echo(str(problem), err=True)
