"""The whole pack as one HTML file, with no scripts and nothing to fetch."""

from importlib.resources import files
from typing import Any

from solo.engine.game import Game
from solo.markup.html import page
from solo.pack import casework, scenes
from solo.pack.binder import Binder
from solo.pack.overview import overview
from solo.pack.players import players_pages
from solo.pack.running import running_it, timeline
from solo.pack.trail import clue_trail

_BODY = """\
<main id="gm">
{gm}
</main>
<div id="players">
{players}
</div>
"""


def pack_of(game: Game[Any], file: str) -> str:
    """`file` is the episode's, which tells its own tables from the stock ones."""
    binder = Binder(game)
    chapters = [
        overview(binder),
        running_it(binder),
        timeline(binder),
        clue_trail(binder),
        scenes.scenes(binder),
        scenes.people(binder),
        casework.answers(binder),
        casework.card_key(binder),
        casework.trial(binder),
        scenes.tables(binder, (table for table in game.tables.values() if table.file == file)),
    ]
    style = files(__package__).joinpath("pack.css").read_text(encoding="utf-8")
    body = _BODY.format(gm="\n".join(chapters), players=players_pages(binder))
    return page(game.episode.title, style, body)
