"""`solo saves` and `solo export`."""

import json
from pathlib import Path

import click
from msgspec.structs import asdict
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from solo.case.model import scored
from solo.cli import on_screen
from solo.library.files import is_file
from solo.library.writing import write_text
from solo.problems import SoloError
from solo.saves import shelf
from solo.saves.export import FORMATS, export
from solo.saves.guard import spare_records
from solo.saves.series import find_series, series_paths
from solo.saves.tape import Tape
from solo.text import clean, counted, slug

_COLUMNS = ("NAME", "EPISODE", "HERO", "MOVES", "PROGRESS", "RESULT", "SAVED")
_UNWRAPPED = 1000


@click.group(invoke_without_command=True)
@click.option("--json", "as_json", is_flag=True, help="Print a JSON list.")
@click.pass_context
def saves(ctx: click.Context, as_json: bool) -> None:
    """List the saved games, or rename or delete one."""
    if ctx.invoked_subcommand:
        return
    found = shelf.all_saves()
    if as_json:
        rows = [
            asdict(i)
            | {"path": str(i.path), "updated": i.updated.isoformat(), "result": scored(i.result)}
            for i in found
        ]
        click.echo(json.dumps(rows, indent=2))
    elif found:
        _print(found)
    else:
        click.echo('There are no saved games yet. Start one with "solo play pilot".')


@saves.command()
@click.argument("save")
@click.argument("name")
def rename(save: str, name: str) -> None:
    """Give a save another name."""
    click.echo(f'It is now "{shelf.rename(shelf.find_save(save), name).stem}".')


@saves.command()
@click.argument("save")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
def delete(save: str, yes: bool) -> None:
    """Delete a save, after asking."""
    path = shelf.find_save(save)
    name = clean(path.stem)
    if yes or click.confirm(f'Delete "{name}" for good?'):
        shelf.delete(path)
        click.echo(f'Deleted "{name}".')
    else:
        click.echo(f'Kept "{name}".')


@click.command("export")
@click.argument("save", required=False)
@click.option("--series", metavar="NAME", help="A whole series, in place of one game.")
@click.option(
    "--format",
    "kind",
    type=click.Choice(FORMATS, case_sensitive=False),
    help="Default: html if the output file ends in .html, or else markdown.",
)
@click.option("--output", "-o", type=click.Path(path_type=Path), help="Write to this file.")
@click.option("--force", "-f", is_flag=True, help="Replace the file if it is already there.")
def export_save(
    save: str | None, series: str | None, kind: str | None, output: Path | None, force: bool
) -> None:
    """Write a game or a series out as a story, a shooting script or a Lonelog."""
    page = output is not None and output.suffix.lower() in (".html", ".htm")
    tapes, title = _to_export(save, series)
    text = export(tapes, kind or ("html" if page else "markdown"), title)
    if output is None or str(output) == "-":
        click.echo(text, nl=False)
        return
    write_text(output, text, replace=is_file(str(output)) and may_replace(output, force))


def _to_export(save: str | None, series: str | None) -> tuple[list[Tape], str]:
    """A name that no save has may be that of a series."""
    if (save is None) == (series is None):
        raise click.UsageError("Name a save, or a series with --series, but not both.")
    if save is not None:
        try:
            return [Tape.open(shelf.find_save(save))], ""
        except SoloError:
            if slug(save) not in (slug(path.stem) for path in series_paths()):
                raise
    found = find_series(series or save or "")
    return found.tapes(), found.name


def may_replace(path: Path, force: bool) -> bool:
    spare_records(path)
    if force or (
        on_screen() and click.confirm(f"{clean(str(path))} is already there. Replace it?")
    ):
        return True
    raise SoloError(f"{path} is already there, and is untouched. Pick a new name, or add --force.")


def _print(found: list[shelf.SaveInfo]) -> None:
    """A table where that fits, and otherwise each name on a line of its own, to be copied whole."""
    rows = [_cells(info) for info in found]
    table = Table(*_COLUMNS, box=None, pad_edge=False)
    for row in rows:
        table.add_row(*map(Text, row))
    console = Console()
    wide = Console(width=_UNWRAPPED)
    if not console.is_terminal or wide.measure(table).maximum <= console.width:
        wide.print(table)
        return
    for info, (name, title, hero, _, progress, result, when) in zip(found, rows, strict=True):
        console.print(Text(name, "bold"), soft_wrap=True)
        moves = "" if info.problem else counted(info.moves, "move")
        for facts in ((title, hero, progress), (result, moves, when)):
            console.print(Padding.indent(Text(" · ".join(filter(None, facts))), 2))


def _cells(info: shelf.SaveInfo) -> tuple[str, ...]:
    progress = "Rerun: spoilers" if info.rerun else info.progress
    facts = (info.title, info.hero, str(info.moves), progress, info.result or "unfinished")
    cells = ("", "", "", info.problem, "unreadable") if info.problem else facts
    return (info.name, *cells, f"{info.updated:%Y-%m-%d %H:%M}")
