"""What the player may type at any time. None of it moves the rules' dice, or is evidence."""

from collections.abc import Iterator
from functools import partial

from solo.dice.notation import looks_like_dice, parse_dice
from solo.engine.events import Throw
from solo.engine.hints import hint
from solo.engine.offers import Menu, Offer, Option, Picks, asking
from solo.engine.passages import call_scene
from solo.engine.state import copy_of
from solo.engine.turn import AnyTurn, Turn
from solo.oracle.draw import draw, tables_like
from solo.oracle.formats.rolls import is_all_dice
from solo.oracle.questions import ask, highest_yes, is_open, prompt, split_likelihood
from solo.problems import SoloError
from solo.script.fields import spoken
from solo.script.model import Check
from solo.text import listed, slug

STREAM = "offscript"
ASIDES = ("ask", "roll", "note", "hint", "try", "mark")
MARKS = ("unmarked", "prime suspect", "lying", "in the clear")
STRANGER = Option("-", "A stranger, rolled by the oracle")


def offscript_offers(turn: AnyTurn) -> Iterator[Offer]:
    yield Offer(Option("ask", "Ask the oracle"), partial(_ask, turn), typed=True, words=True)
    yield Offer(Option("roll", "Roll"), partial(_roll, turn), typed=True, words=True)
    yield Offer(Option("note", "Make a note"), partial(_note, turn), typed=True, words=True)
    yield Offer(Option("hint", "Ask for a hint"), partial(hint, turn), typed=True)
    traits = asking(partial(_traits, turn))
    yield Offer(Option("try", "Try"), partial(_try, turn), traits, typed=True, words=True)
    marks = asking(
        lambda _: Menu("Mark whom?", [Option(w, turn.name(w)) for w in turn.state.known]),
        lambda _: Menu("Mark them how?", [Option(slug(mark), mark) for mark in MARKS]),
    )
    yield Offer(Option("mark", "Mark"), partial(_mark, turn), marks, typed=True)
    # Only an episode's own `call: choose` opens this menu.
    if turn.state.picking and turn.state.picking.offer == "call":
        menu = asking(partial(_kinds, turn), partial(_foes, turn))
        yield Offer(Option("call", "Call a scene"), partial(_call, turn), menu, typed=True)


def _ask(turn: AnyTurn, line: str) -> None:
    question, likelihood = split_likelihood(line)
    if not question:
        raise SoloError('Ask a question, like "? Is the back door open".')
    answers, key = turn.state.answers, slug(question)
    if is_open(question):
        if key not in answers:
            drawn = prompt(turn.game.tables, turn.stream(STREAM), turn.state.drawn)
            answers[key] = turn.steady(drawn), "open question"
        turn.emit("question", answers[key][0], question, answers[key][1])
        turn.explain(
            "Open questions",
            "Make of the action and the theme whatever answer fits. It is color, never evidence.",
        )
        return
    if key not in answers:
        answer = ask(turn.stream(STREAM), likelihood)
        twist = f" Twist: {' '.join(turn.row('twists', STREAM))}" if answer.twist else ""
        more = "..." if answer.text.endswith(("and", "but")) else "."
        share = f"{highest_yes(likelihood)}%"
        odds = share if likelihood == share else f"{likelihood}, {share}"
        answers[key] = f"{answer.text}{more}{twist}", odds
    turn.emit("question", answers[key][0], question, answers[key][1])
    turn.explain(
        "The oracle",
        "Its answers are color for your story, never evidence. "
        'After an "and" or a "but", you decide the rest.',
    )


def _roll(turn: AnyTurn, what: str) -> None:
    if looks_like_dice(what) or (is_all_dice(what) and not tables_like(what, turn.game.tables)):
        dice = parse_dice(what)
        rolled = dice.roll(turn.stream(STREAM))
        less = f", dropping {listed([*map(str, rolled.dropped)])}" if rolled.dropped else ""
        turn.rolled(Throw("", str(dice), rolled.faces, 0, detail=f"Total {rolled.total}{less}."))
    else:
        tables = turn.game.tables
        like = [] if slug(what) in tables else tables_like(what, tables)
        drawn = draw(tables, like[0].name if len(like) == 1 else what, turn.stream(STREAM))
        turn.emit("question", turn.steady(drawn.text), drawn.table.name, f"rolled {drawn.total}")


def _note(turn: AnyTurn, words: str) -> None:
    turn.state.notes.append(words)
    turn.emit("note", words)


def _mark(turn: AnyTurn, who: str, mark: str) -> None:
    turn.state.marks[who] = "" if mark == MARKS[0] else spoken(mark)


def _traits(turn: AnyTurn, _: Picks) -> Menu:
    aside = _aside(turn)
    ways = {t: next(iter(turn.rulebook.ways(aside, Check(t)))) for t in turn.rulebook.traits}
    options = [Option(t, turn.rulebook.traits[t], way.odds) for t, way in ways.items() if way.odds]
    return Menu("What does it take?", options)


def _aside(turn: AnyTurn) -> AnyTurn:
    """A copy with its own dice and no luck in hand, so that trying things changes nothing."""
    aside: AnyTurn = Turn(turn.game, copy_of(turn.state))
    aside.dice, aside.state.bonus = turn.stream(STREAM), 0
    return aside


def _try(turn: AnyTurn, _: str, trait: str) -> None:
    aside = _aside(turn)
    success = next(iter(turn.rulebook.ways(aside, Check(trait)))).roll()
    turn.events += [event for event in aside.events if event.kind == "roll"]
    turn.say(" ".join(turn.row("tries that work" if success else "tries that fail", STREAM)))
    turn.explain(
        "Off the script", "What you try here is color. It finds no clue and costs no time."
    )


def _kinds(turn: AnyTurn, _: Picks) -> Menu:
    kinds = [Option(kind, spoken(kind).capitalize()) for kind in turn.rulebook.contests]
    return Menu("What kind of scene?", kinds)


def _foes(turn: AnyTurn, _: Picks) -> Menu:
    people = [*turn.state.known, *turn.state.strangers]
    foes = [
        Option(w, turn.name(w), note=turn.person(w)["role"]) for w in people if turn.at_large(w)
    ]
    return Menu("Against whom?", [STRANGER, *foes])


def _call(turn: AnyTurn, kind: str, foe: str) -> None:
    call_scene(turn, kind, "" if foe == STRANGER.id else foe)
