"""All that the player may know of a game, as data. Front ends and bots see nothing else."""

from typing import Any

from msgspec import Struct

from solo.engine.city import closing_time, is_closed, is_known, things_to_do
from solo.engine.events import Ending
from solo.engine.game import Game
from solo.engine.loop import menu_of, offers
from solo.engine.offers import Option
from solo.engine.passages import note_of
from solo.engine.picture import Gauge, Picture, SheetPart
from solo.engine.reasoning import unlawful_entries
from solo.engine.state import State
from solo.engine.turn import AnyTurn, Turn
from solo.markup.blocks import Blocks, if_marked, plain
from solo.script.model import Part


class Clock(Struct, frozen=True):
    time: str
    left: int
    total: int
    relaxed: bool


class Entry(Struct, frozen=True, omit_defaults=True):
    """A line of the notebook. A claim looks like any clue until `broken_by` is set."""

    id: str
    name: str
    text: str
    about: tuple[str, ...] = ()
    made_from: tuple[str, ...] = ()
    broken_by: str = ""
    item: bool = False
    unlawful: bool = False
    blocks: Blocks = ()


class Person(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    role: str = ""
    text: str = ""
    suspect: bool = False
    here: bool = False
    arrested: bool = False
    mark: str = ""
    blocks: Blocks = ()


class Lead(Struct, frozen=True, omit_defaults=True):
    """A place on the map. `status` is here, new, visited or closed; `to_do` counts its options."""

    id: str
    name: str
    status: str
    about: tuple[str, ...] = ()
    closes: str = ""
    to_do: int = 0


class View(Struct, frozen=True):
    """`options` answer `prompt`. `folded` are unlisted now, but can be played by id too."""

    title: str
    act: str
    scene: str
    hero: str
    clock: Clock | None
    condition: list[Gauge]
    picture: Picture | None
    prompt: str
    options: list[Option]
    folded: list[Option]
    notebook: list[Entry]
    people: list[Person]
    leads: list[Lead]
    notes: list[str]
    sheet: list[SheetPart]
    ending: Ending | None


def view(game: Game[Any], state: State) -> View:
    turn: AnyTurn = Turn(game, state)
    episode, menu, left = game.episode, menu_of(turn), turn.minutes_left
    shown = {option.id for option in menu.options}
    unlawful = unlawful_entries(turn)
    offered = () if state.ending else offers(turn)
    luck = [Gauge("Next roll", note="easier" if state.bonus > 0 else "harder")] * bool(state.bonus)
    return View(
        title=episode.title,
        act=state.act,
        scene=state.ending.title if state.ending else _where(turn),
        hero=game.hero.name,
        clock=None
        if left is None or state.verdict
        else Clock(turn.time, left, episode.deadline, state.relaxed),
        condition=game.rulebook.condition(turn) + luck,
        picture=turn.contest.picture(turn) if turn.contest else None,
        prompt=menu.prompt,
        options=menu.options,
        folded=[o.option for o in offered if not o.typed and o.option.id not in shown],
        notebook=[_entry(turn, episode.entries[name], name in unlawful) for name in state.notebook],
        people=[_person(turn, episode.cast[who]) for who in state.known],
        leads=[_lead(turn, place) for place in episode.places if is_known(turn, place)],
        notes=state.notes,
        sheet=[*game.rulebook.sheet_parts(game.rulebook.current_sheet(turn)), *game.hero.own_parts],
        ending=state.ending,
    )


def _where(turn: AnyTurn) -> str:
    if not turn.state.started:
        return turn.episode.title
    # An event's heading is the author's label for it, and no place.
    behind = turn.scene.kind in ("event", "act")
    return turn.title(turn.scene_called(turn.state.place) if behind else turn.scene)


def _entry(turn: AnyTurn, part: Part, unlawful: bool) -> Entry:
    state, note = turn.state, note_of(turn, part)
    return Entry(
        part.id,
        part.name,
        plain(note),
        tuple(map(turn.name, part["about"])),
        state.made_from.get(part.id, ()),
        state.broken.get(part.id, ""),
        bool(part.fields.get("item")),
        unlawful,
        if_marked(note),
    )


def _person(turn: AnyTurn, part: Part) -> Person:
    state = turn.state
    note = note_of(turn, part) if part.id in state.met else []
    return Person(
        part.id,
        turn.title(part),
        turn.steady(part["role"]),
        plain(note),
        part.kind == "suspect",
        part.id in turn.present(),
        part.id in state.arrested,
        state.marks.get(part.id, ""),
        if_marked(note),
    )


def _lead(turn: AnyTurn, place: Part) -> Lead:
    visited = place.id in turn.state.seen
    status = "closed" if is_closed(turn, place) else "visited" if visited else "new"
    return Lead(
        place.id,
        turn.title(place),
        "here" if place.id == turn.state.place else status,
        tuple(map(turn.name, place["about"])),
        closing_time(turn, place),
        things_to_do(turn, place) if visited else 0,
    )
