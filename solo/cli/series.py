"""`solo series`."""

import json
from typing import Any

import click

from solo.case.model import scored
from solo.present.series import facts_of, history_of
from solo.saves.series import Series, all_series, find_series
from solo.text import counted


@click.command()
@click.argument("name", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def series(name: str | None, as_json: bool) -> None:
    """List your series, or show how one stands."""
    if name is not None:
        found = find_series(name)
        click.echo(json.dumps(_as_data(found), indent=2) if as_json else _described(found))
        return
    every, problems = all_series()
    for bad in problems:
        click.echo(str(bad), err=True)
    if as_json:
        click.echo(json.dumps(list(map(_as_data, every)), indent=2))
    elif not every:
        click.echo('There is no series yet. Start one with "solo play pilot --series NAME".')
    for each in () if as_json else every:
        click.echo(f"{each.name}: {each.stars[0].name}, {counted(len(each.chapters), 'episode')}")


def _described(found: Series) -> str:
    facts = [f"{label}: {text}" for label, text in facts_of(found)]
    episodes = [
        "\n".join([f"{number}. {title} ({result})", *(f"   {stake}" for stake in stakes)])
        for number, (title, result, stakes) in enumerate(history_of(found), 1)
    ]
    return "\n\n".join([found.name, "\n".join(facts), *episodes])


def _as_data(found: Series) -> dict[str, Any]:
    past = found.past(found.stars[0].rules)
    return {
        "name": found.name,
        "path": str(found.path),
        "hero": found.stars[0].name,
        "standing": past.standing,
        "episodes": [
            {"title": each.title, "result": scored(each.result)}
            | {"stakes": [{"name": name, "won": won} for name, won in each.stakes.items()]}
            for each in past.episodes
        ],
        "at_large": [{"name": each.name, "episode": each.episode} for each in past.fugitives],
        "own": [
            {"kind": each.kind, "name": each.name, "text": each.text, "closed": each.closed}
            for each in past.own
        ],
    }
