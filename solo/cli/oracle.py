"""The oracle at the shell, for a GM at a real table."""

import json
import secrets
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path

import click

from solo.dice.notation import EXAMPLES, looks_like_dice, not_dice, parse_dice
from solo.dice.roller import Roller
from solo.library.files import is_file
from solo.library.oracle import shell_tables, tables_in
from solo.oracle import questions
from solo.oracle.draw import draw, no_such_table, tables_like
from solo.oracle.formats.rolls import is_all_dice
from solo.oracle.links import readable
from solo.oracle.read import SUFFIXES
from solo.oracle.table import Table, Tables, by_id, span
from solo.problems import FileProblems, Problem, SoloError
from solo.text import clean, counted, listed, slug

TWISTS = "twists"

_seed = click.option("--seed", type=int, help="The same seed gives the same result.")


@click.command()
@click.argument("question", nargs=-1, required=True)
@click.option(
    "--odds", help=f"{listed([*questions.LIKELIHOODS, 'a percentage'], 'or').capitalize()}."
)
@_seed
def ask(question: tuple[str, ...], odds: str | None, seed: int | None) -> None:
    """Answer a yes-or-no QUESTION, at even odds unless you say otherwise.

    A question of who, what, where, when, why or how gets an action and a theme.
    """
    line = clean(" ".join(question))
    asked, likelihood = (line.strip(), odds) if odds else questions.split_likelihood(line)
    if not asked:
        raise SoloError('Ask a question, like: solo ask "Is the back door open?"')
    likelihood = questions.parse_likelihood(likelihood)
    roller = _roller(seed)
    if questions.is_open(asked):
        click.echo(f"{questions.prompt(shell_tables()[0], roller, None, asked)}  (open question)")
        return
    answer = questions.ask(roller, likelihood)
    target = questions.highest_yes(likelihood)
    click.echo(f"{answer.text}  ({likelihood}: yes on 1-{target}, rolled {answer.face})")
    if answer.twist:
        known, _ = shell_tables()
        click.echo(f"Twist: {draw(known, TWISTS, roller).text}" if TWISTS in known else "Twist!")


@click.command()
@click.argument("what", metavar="DICE|TABLE", nargs=-1, required=True)
@_seed
def roll(what: tuple[str, ...], seed: int | None) -> None:
    """Roll DICE, such as 2d6+1, d66, 4d6kh3 or 4dF, or roll on a TABLE."""
    text = clean(" ".join(what))
    if looks_like_dice(text):
        dice = parse_dice(text)
        total, faces, dropped = dice.roll(_roller(seed))
        shown = "" if faces == (total,) else f": {' '.join(map(str, faces))}"
        if dropped:
            shown += f", dropping {listed([*map(str, dropped)])}"
        click.echo(f"{total}  ({dice}{shown})")
        return
    known, problems = shell_tables()
    if is_all_dice(text) and not tables_like(text, known):
        raise not_dice(text)
    table = _named(text, known, problems, f"Dice are written like {EXAMPLES}.")
    drawn = draw(known, table.name, _roller(seed))
    click.echo(f"{drawn.text}  ({table.name}, {table.dice}: {drawn.total})")
    if len(drawn.cells) > 1:
        for column, cell in zip(table.columns, drawn.cells, strict=False):
            if column and cell:
                click.echo(f"  {column}: {cell}")


@click.command()
@click.argument("words", metavar="[FILE|TABLE]", nargs=-1)
@click.option("--json", "as_json", is_flag=True, help="Print the tables as JSON.")
def tables(words: tuple[str, ...], as_json: bool) -> None:
    """List the tables in use, or show a FILE or TABLE with its true odds and its problems."""
    which = " ".join(words)
    known, problems = shell_tables()
    if not which:
        shown = sorted(known.values(), key=lambda table: slug(table.name))
    elif _means_file(which, known):
        shown, problems = tables_in(Path(which), known)
    else:
        shown = [_named(which, known, problems, '"solo tables" lists them all.')]
        problems = _about(shown[0], problems)
    if as_json:
        click.echo(json.dumps([_as_data(table) for table in shown], indent=2))
    elif shown:
        every = {**known, **by_id(shown)}
        click.echo("\n\n".join(_in_full(t, every) for t in shown) if which else _in_brief(shown))
    if which and any(not problem.warning for problem in problems):
        raise FileProblems(problems)
    for problem in problems:
        click.echo(clean(str(problem)), err=True)


def _roller(seed: int | None) -> Roller:
    return Roller(secrets.randbits(64) if seed is None else seed, "shell")


def _named(name: str, known: Tables, problems: list[Problem], hint: str) -> Table:
    if table := known.get(slug(name)):
        return table
    # A table that is broken is not in use. Why it is broken says more than that it is missing.
    about = slug(f"the table {name}")
    faults = [p for p in problems if slug(" ".join(p.message.split('"')[:2])) == about]
    if faults:
        raise FileProblems(faults)
    if len(like := tables_like(name, known)) == 1:
        return like[0]
    if not like and (faults := [p for p in problems if slug(Path(p.file).stem) == slug(name)]):
        raise FileProblems(faults)
    raise SoloError(f"{no_such_table(name, known)} {hint}")


def _means_file(which: str, known: Tables) -> bool:
    if is_file(which) or which.lower().endswith(SUFFIXES):
        return True
    return slug(which) not in known and any(mark in which for mark in "/\\")


def _about(table: Table, problems: Iterable[Problem]) -> list[Problem]:
    last = max(row.line for row in table.rows)
    return [p for p in problems if p.file == table.file and table.line <= p.line <= last]


def _as_data(table: Table) -> dict[str, object]:
    rows = [
        {"low": row.low, "high": row.high, "text": row.text, "odds": float(odds)}
        | ({"cells": row.cells} if row.cells else {})
        for row, odds in zip(table.rows, table.odds(), strict=True)
    ]
    return {"name": table.name, "dice": table.dice, "columns": table.columns, "rows": rows}


def _in_brief(shown: list[Table]) -> str:
    width = min(40, max(len(table.name) for table in shown))
    return "\n".join(f"{t.name:<{width}}  {t.dice:<6} {counted(len(t.rows), 'row')}" for t in shown)


def _in_full(table: Table, known: Tables) -> str:
    spans = [span(row.low, row.high) for row in table.rows]
    width = max(map(len, spans))
    lines = [f"{table.name}  ({table.dice}, {counted(len(table.rows), 'row')})"]
    if any(table.columns):
        lines.append(" " * (width + 12) + " · ".join(table.columns))
    for numbers, odds, row in zip(spans, table.odds(), table.rows, strict=True):
        lines.append(
            f"  {numbers:>{width}}  {_fine(odds):>6}  {readable(row.text, known)}".rstrip()
        )
    return "\n".join(lines)


def _fine(odds: Fraction) -> str:
    """To a tenth of a point, since whole points would hide the shape of 2d6."""
    return "<0.1%" if 0 < odds < Fraction(1, 1000) else f"{float(odds):.1%}"
