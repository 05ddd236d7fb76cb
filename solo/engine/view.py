"""All that the player may know of a game, as data. A rerun is made of these."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct, field

from solo.engine import company, evidence, inquiries
from solo.engine.chart import Chart, chart_of
from solo.engine.events import Ending, Stake
from solo.engine.game import Game
from solo.engine.heroes import whole_sheet
from solo.engine.leads import closing_time, is_closed, things_to_do
from solo.engine.offscript import tension_of
from solo.engine.passages import note_of
from solo.engine.picture import Gauge, Picture, SheetPart
from solo.engine.prose import steady
from solo.engine.stakes import stakes_of
from solo.engine.state import Own, State
from solo.engine.turn import AnyTurn, Turn
from solo.markup.blocks import Blocks, if_marked, plain
from solo.script import parts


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


class Blank(Struct, frozen=True):
    kind: str
    words: list[str]


class Question(Struct, frozen=True):
    """A question on the board. It shows its sentence once it is `ready`.

    `announced` is whether the player has been told so. `answer` is the sentence as they completed
    it, which earned `entry`. `tried` are those that failed, or were struck out.
    """

    id: str
    text: str
    ready: bool
    answered: bool
    sentence: str | None = None
    blanks: list[Blank] = []
    announced: bool = False
    answer: str = ""
    entry: str = ""
    tried: list[str] = []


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
    # Where they come from, if not from the script.
    origin: company.Origin = ""
    closed: bool = False


class Lead(Struct, frozen=True, omit_defaults=True):
    """A place on the map. `status` is here, new, visited or closed; `to_do` counts its options."""

    id: str
    name: str
    status: str
    about: tuple[str, ...] = ()
    closes: str = ""
    to_do: int = 0


class View(Struct, frozen=True):
    title: str
    act: str
    scene: str
    hero: str
    clock: Clock | None
    condition: list[Gauge]
    picture: Picture | None
    notebook: list[Entry]
    people: list[Person]
    leads: list[Lead]
    notes: list[str]
    sheet: list[SheetPart]
    ending: Ending | None
    questions: list[Question] = []
    stakes: list[Stake] = []
    chart: Chart = field(default_factory=Chart)
    own: list[Own] = []
    tension: int | None = None
    free: bool = False


def view(game: Game[Any], state: State) -> View:
    turn: AnyTurn = Turn(game, state)
    episode, book, story, left = game.episode, game.rulebook, state.story, turn.minutes_left
    unlawful, condition = evidence.unlawful(turn), book.condition(turn)
    if bonus := turn.chance.bonus:
        condition.append(Gauge("Next roll", note="easier" if bonus > 0 else "harder"))
    return View(
        title=episode.title,
        act=story.act,
        scene=story.ending.title if story.ending else _where(turn),
        hero=game.hero.name,
        clock=None
        if left is None or state.trial.verdict
        else Clock(turn.time, left, episode.deadline, state.clock.relaxed),
        condition=condition,
        picture=turn.contest.picture(turn) if turn.contest else None,
        notebook=[_entry(turn, episode.entries[name], name in unlawful) for name in turn.listed],
        people=[
            *(_person(turn, episode.cast[who]) for who in state.people.known),
            *(_extra(turn, extra) for extra in company.extras(turn)),
        ],
        leads=[*(_lead(turn, place) for place in turn.known_places), *_own_leads(turn)],
        notes=state.margin.notes,
        sheet=whole_sheet(game.hero, book.sheet_parts(book.current_sheet(turn) or turn.sheet)),
        ending=story.ending,
        questions=[_question(turn, name) for name in state.case.raised],
        stakes=story.ending.stakes if story.ending else stakes_of(turn, told=False),
        chart=chart_of(turn),
        own=state.margin.own,
        tension=tension_of(turn),
        free=turn.is_free,
    )


def _question(turn: AnyTurn, name: str) -> Question:
    case, inquiry = turn.state.case, turn.episode.case.inquiries[name]
    entry, sentence = inquiries.answer_to(turn, name), inquiries.sentence_of(turn, name)
    ready, shown, blanks = bool(entry or inquiries.within_reach(turn, name)), None, []
    if ready and sentence:
        words, shown = inquiries.words_met(turn, sentence.frame), sentence.frame.reading()
        blanks = [Blank(kind, [*words[kind].values()]) for kind in sentence.frame.kinds]
    struck = [case.said[each] for each in inquiry.deductions if each in case.said and each != entry]
    told = (
        name in case.announced,
        case.said.get(entry, ""),
        entry,
        case.tried.get(name, []) + struck,
    )
    return Question(name, inquiry.text, ready, bool(entry), shown, blanks, *told)


def _where(turn: AnyTurn) -> str:
    if not turn.story.started:
        return turn.episode.title
    # An event's heading is the author's label for it, and no place.
    behind = turn.scene.kind in ("event", "act")
    return turn.title(turn.scene_called(_place_now(turn)) if behind else turn.scene)


def subjects_of(part: parts.Entry) -> tuple[str, ...]:
    return part.about or ((part.by,) if isinstance(part, parts.Account) else ())


def _entry(turn: AnyTurn, part: parts.Entry, unlawful: bool) -> Entry:
    case, note, listed_as = turn.state.case, note_of(turn, part), turn.episode.listed_as
    return Entry(
        part.id,
        part.name,
        plain(note),
        tuple(map(turn.name, subjects_of(part))),
        tuple(dict.fromkeys(map(listed_as, case.made_from.get(part.id, ())))),
        listed_as(case.broken.get(part.id, "")),
        isinstance(part, parts.Clue) and part.item,
        unlawful,
        if_marked(note),
    )


def _person(turn: AnyTurn, part: parts.Person) -> Person:
    people = turn.state.people
    note = note_of(turn, part) if part.id in people.met else []
    return Person(
        part.id,
        turn.title(part),
        steady(turn, part.role),
        plain(note),
        part.kind == "suspect",
        part.id in turn.present(),
        part.id in people.arrested,
        turn.state.margin.marks.get(part.id, ""),
        if_marked(note),
    )


def _extra(turn: AnyTurn, extra: company.Extra) -> Person:
    return Person(
        extra.id,
        extra.name,
        {"partner": "your partner", "stranger": "a stranger"}.get(extra.origin, ""),
        extra.text,
        arrested=extra.id in turn.state.people.arrested,
        mark=turn.state.margin.marks.get(extra.id, ""),
        origin=extra.origin,
        closed=extra.closed,
    )


def _own_leads(turn: AnyTurn) -> Iterator[Lead]:
    for name, own in turn.own_places.items() if turn.is_free else ():
        status = "closed" if own.closed else "visited" if name in turn.story.seen else "new"
        yield Lead(name, own.name, "here" if name == _place_now(turn) else status)


def _place_now(turn: AnyTurn) -> str:
    """The hero is still at a place of the player's own while a scene cuts in there."""
    story = turn.story
    scenes = (story.at, *dict(story.pending)) if turn.state.margin.own else ()
    return next((name for name in scenes if name in turn.own_places), story.place)


def _lead(turn: AnyTurn, place: parts.Place) -> Lead:
    visited = place.id in turn.story.seen
    status = "closed" if is_closed(turn, place) else "visited" if visited else "new"
    return Lead(
        place.id,
        turn.title(place),
        "here" if place.id == _place_now(turn) else status,
        tuple(map(turn.name, place.about)),
        closing_time(turn, place),
        things_to_do(turn, place) if visited else 0,
    )
