"""`solo episodes` and `solo heroes`."""

import json
import shutil
from collections.abc import Sequence
from typing import Any

import click
from rich.cells import cell_len, set_cell_size

from solo.engine.heroes import Hero, whole_sheet
from solo.library.episodes import all_episodes
from solo.library.heroes import all_heroes, find_hero
from solo.problems import Problem
from solo.rulebooks import rulebook
from solo.rulebooks.sheets import UNUSUAL
from solo.text import span

_HERO_COLUMNS = ("ID", "NAME", "ROLE", "RULES", "POINTS")
_EPISODE_COLUMNS = ("ID", "TITLE", "RULES", "HOW HARD", "HOW LONG")
_GAP = "  "
_NARROWEST = 10
_json = click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")


@click.command()
@_json
def episodes(as_json: bool) -> None:
    """List the episodes."""
    found, problems = all_episodes()
    listed = [
        {"id": e.id, "title": e.title, "rules": e.rules, "path": str(e.path), "case": e.case}
        | {"how_hard": e.how_hard or None, "how_long": e.how_long or None}
        for e in found
    ]
    lengths = {e.id: span(e.how_long) for e in found if e.how_long}
    rows = [(e.id, e.title, e.rules, e.how_hard, lengths.get(e.id, "")) for e in found]
    _print(listed if as_json else None, [_EPISODE_COLUMNS, *rows], problems)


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
    if as_json:
        _print(listed, [], problems)
    elif hero:
        _print_sheet(found[0])
    else:
        _print(None, _fitted([_HERO_COLUMNS, *map(_hero_row, found)]), problems)
        if any(each.note for each in found):
            click.echo(f'\n* {UNUSUAL}. "solo heroes ID" says how.')


def _hero_row(hero: Hero[Any], marked: bool = True) -> tuple[str, ...]:
    """A hero whose rules have no points shows none."""
    points = str(hero.points or "-") + ("*" if marked and hero.note else "")
    return hero.id, hero.name, hero.role, hero.rules, points


def _fitted(rows: Sequence[Sequence[str]]) -> list[list[str]]:
    """Cuts roles short, and names if that is not enough. An id must stay whole to be typed."""
    widths, room = _widths(rows), shutil.get_terminal_size().columns
    for column in (_HERO_COLUMNS.index("ROLE"), _HERO_COLUMNS.index("NAME")):
        over = sum(widths) + len(_GAP) * (len(widths) - 1) - room
        widths[column] = min(widths[column], max(_NARROWEST, widths[column] - over))
    return [list(map(_cut, row, widths)) for row in rows]


def _cut(text: str, width: int) -> str:
    return text if cell_len(text) <= width else set_cell_size(text, width - 1).rstrip(" ,") + "…"


def _print_sheet(hero: Hero[Any]) -> None:
    _print(None, [_HERO_COLUMNS, _hero_row(hero, marked=False)], [])
    for paragraph in filter(None, (hero.note, hero.blurb)):
        click.echo(f"\n{paragraph}")
    for part in whole_sheet(hero, rulebook(hero.rules).sheet_parts(hero.sheet)):
        if part.rows[0] == ("Name", hero.name):
            continue
        click.echo(f"\n{part.title}")
        _print(None, [("", *row) for row in part.rows], [])


def _widths(rows: Sequence[Sequence[str]]) -> list[int]:
    return [max(map(cell_len, column)) for column in zip(*rows, strict=True)]


def _print(data: object, rows: Sequence[Sequence[str]], problems: list[Problem]) -> None:
    if data is not None:
        click.echo(json.dumps(data, indent=2))
    else:
        widths = _widths(rows)
        for row in rows:
            click.echo(_GAP.join(map(set_cell_size, row, widths)).rstrip())
    for problem in problems:
        click.echo(str(problem), err=True)
