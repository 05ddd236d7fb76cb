"""What the player may type at any time. None of it moves the rules' dice, or is evidence."""

from collections.abc import Iterator
from functools import partial

from solo.dice.faces import rolled_by_hand
from solo.dice.notation import looks_like_dice, parse_dice
from solo.engine import company
from solo.engine.actions import Ask, Hint, Mark, Note, Prompt, Roll, Speak, Try, Write
from solo.engine.chance import Chance
from solo.engine.events import Draw, Event, Throw
from solo.engine.hints import hint
from solo.engine.offers import AnyOffer, Candidate, Offer, Slot
from solo.engine.passages import plain_way
from solo.engine.prose import steady
from solo.engine.state import Luck, copy_of
from solo.engine.turn import AnyTurn, Turn
from solo.engine.writing import speak, write
from solo.oracle.draw import Drawn, draw, tables_like
from solo.oracle.formats.rolls import is_all_dice
from solo.oracle.questions import (
    ask,
    highest_yes,
    is_open,
    prompt_of,
    prompt_rows,
    split_likelihood,
)
from solo.problems import SoloError
from solo.script.fields import spoken
from solo.script.steps import Check
from solo.text import listed, slug

STREAM = "offscript"
MARKS = ("unmarked", "prime suspect", "lying", "in the clear")
TENSION = "Tension"
# The lists of the player's own that `roll` picks from.
LISTS = {"my-people": "person", "my-places": "place", "my-threads": "thread"}
# Of this many twists, all but one are about something of the player's own, if they have any.
TWIST_DIE = 3


def offscript_offers(turn: AnyTurn) -> Iterator[AnyOffer]:
    yield Offer(Ask(), "Ask the oracle", _ask, unlisted=True)
    yield Offer(Roll(), "Roll", _roll, unlisted=True)
    yield Offer(Note(), "Make a note", _note, unlisted=True)
    yield Offer(Prompt(), "Ask for a prompt", _prompt, unlisted=True)
    yield Offer(Write(), "Write", write, unlisted=True)
    yield Offer(Speak(), "Speak", speak, unlisted=True)
    yield Offer(Hint(), "Ask for a hint", hint, unlisted=True)
    yield Offer(Try(), "Try", _try, ask=partial(_what_it_takes, turn), unlisted=True)
    yield Offer(Mark(), "Mark", _mark, ask=partial(_how_to_mark, turn), unlisted=True)


def _ask(turn: AnyTurn, action: Ask) -> None:
    question, likelihood = split_likelihood(action.words)
    if not question:
        raise SoloError('Ask a question, like "? Is the back door open".')
    answers, key, dice = turn.state.margin.answers, slug(question), turn.chance.stream(STREAM)
    draws: list[Draw] = []
    if is_open(question):
        if key not in answers:
            drawn = prompt_rows(turn.game.tables, dice, turn.state.luck.drawn, question)
            answers[key] = steady(turn, prompt_of(drawn)), "open question"
            draws = [_draw_of(turn, row, label) for label, row in drawn.items()]
        _answer(turn, question, *answers[key], draws)
        turn.explain(
            "Open questions",
            "Make of the action and the theme whatever answer fits. It is color, never evidence.",
        )
        _show_tension(turn)
        return
    if key not in answers:
        answer = ask(dice, likelihood)
        more = "..." if answer.text.endswith(("and", "but")) else "."
        draws, twist = (
            [Draw("", "d100", answer.face, answer.text + more, highest_yes(likelihood))],
            "",
        )
        if answer.twist:
            row = _twist(turn)
            draws.append(Draw("Twist", row.table.dice, row.total, " ".join(row.cells)))
            twist = f" Twist: {draws[-1].text}"
        share = f"{highest_yes(likelihood)}%"
        odds = share if likelihood == share else f"{likelihood}, {share}"
        answers[key] = f"{answer.text}{more}{twist}", odds
    _answer(turn, question, *answers[key], draws)
    turn.explain(
        "The oracle",
        "Its answers are color for your story, never evidence. "
        'After an "and" or a "but", you decide the rest.',
    )
    _show_tension(turn)


def _twist(turn: AnyTurn) -> Drawn:
    dice, own = turn.chance.stream(STREAM), company.subjects(turn, strangers=True)
    own["partner"] = [name for name in [turn.rulebook.partner(turn)] if name]
    about = [(need, name) for need, names in own.items() for name in names]
    if not about or turn.chance.stream("own").die(TWIST_DIE) == 1:
        return turn.drawn("twists", STREAM)
    need, name = dice.pick(about)
    return turn.drawn(f"{need} twists", STREAM, **{need: name})


def _prompt(turn: AnyTurn, _: Prompt) -> None:
    drawn = prompt_rows(turn.game.tables, turn.chance.stream(STREAM), turn.state.luck.drawn)
    draws = [_draw_of(turn, row, label) for label, row in drawn.items()]
    _answer(turn, "What now?", steady(turn, prompt_of(drawn)), "prompt", draws)
    _show_tension(turn)


def _show_tension(turn: AnyTurn) -> None:
    turn.explain(
        TENSION, "Failure raises it and success lowers it. The higher it is, the more happens."
    )


def tension_of(turn: AnyTurn) -> int | None:
    """It is kept from a player who has never turned to the oracle."""
    return turn.state.luck.tension if turn.is_free or TENSION in turn.story.told else None


def _answer(turn: AnyTurn, asked: str, text: str, odds: str, draws: list[Draw]) -> None:
    turn.events.append(Event("question", text, asked, odds, draws=tuple(draws)))


def _draw_of(turn: AnyTurn, row: Drawn, name: str) -> Draw:
    return Draw(name, row.table.dice, row.total, steady(turn, row.text))


def _roll(turn: AnyTurn, action: Roll) -> None:
    what, tables, stream = action.words, turn.game.rollable, turn.chance.stream(STREAM)
    named, own, faces = what.partition("=")
    what = named.strip() if own and looks_like_dice(named) else what
    if slug(what) in LISTS and slug(what) not in tables:
        kind = LISTS[slug(what)]
        if not (names := company.subjects(turn, strangers=True)[kind]):
            raise SoloError(f'There is none to pick. Add one with "new {kind} NAME".')
        turn.emit("question", stream.pick(names), what.capitalize(), f"one of {len(names)}")
    elif looks_like_dice(what) or (is_all_dice(what) and not tables_like(what, tables)):
        dice = parse_dice(what)
        rolled = rolled_by_hand(dice, faces) if own else dice.roll(stream)
        less = f", dropping {listed([*map(str, rolled.dropped)])}" if rolled.dropped else ""
        detail = f"Total {rolled.total}{less}."
        turn.rolled(
            Throw("", str(dice), rolled.faces, 0, detail=detail, total=rolled.total, own=bool(own))
        )
        if turn.chance.hand and not own:
            turn.explain("Your own dice", 'To write down a throw of yours, type "roll 2d6 = 3 5".')
    else:
        like = [] if slug(what) in tables else tables_like(what, tables)
        drawn = draw(tables, like[0].name if len(like) == 1 else what, stream)
        row = _draw_of(turn, drawn, drawn.table.name)
        _answer(turn, row.table, row.text, f"rolled {row.total}", [row])


def _note(turn: AnyTurn, action: Note) -> None:
    turn.state.margin.notes.append(action.words)
    turn.emit("note", action.words)


def _how_to_mark(turn: AnyTurn, action: Mark) -> Slot | None:
    if not action.who:
        people = [Candidate(who, turn.name(who)) for who in turn.state.people.known]
        people += [Candidate(extra.id, extra.name) for extra in company.extras(turn)]
        return Slot("who", "Mark whom?", people)
    marks = [Candidate(slug(mark), mark) for mark in MARKS]
    return None if action.mark else Slot("mark", "Mark them how?", marks)


def _mark(turn: AnyTurn, action: Mark) -> None:
    turn.state.margin.marks[action.who] = "" if action.mark == MARKS[0] else spoken(action.mark)


def _what_it_takes(turn: AnyTurn, action: Try) -> Slot | None:
    if action.trait:
        return None
    aside, traits = _aside(turn), turn.rulebook.traits_of(turn.sheet)
    odds = {trait: plain_way(aside, Check(trait)).odds for trait in traits}
    possible = [Candidate(trait, traits[trait], odds[trait]) for trait in traits if odds[trait]]
    return Slot("trait", "What does it take?", possible)


def _aside(turn: AnyTurn) -> AnyTurn:
    """A copy with the off-script dice and no luck in hand, so that trying changes nothing else."""
    aside: AnyTurn = Turn(turn.game, copy_of(turn.state))
    luck = turn.state.luck
    aside.chance = Chance(turn.game.seed, Luck(dict(luck.dice), rig=luck.rig), STREAM)
    return aside


def _try(turn: AnyTurn, action: Try) -> None:
    aside = _aside(turn)
    aside.chance.hand = turn.chance.hand
    success = plain_way(aside, Check(action.trait)).roll()
    turn.chance.catch_up(aside.chance)
    turn.events += [event for event in aside.events if event.kind == "roll"]
    turn.say(" ".join(turn.row("tries that work" if success else "tries that fail", STREAM)))
    turn.explain(
        "Off the script", "What you try here is color. It finds no clue and costs no time."
    )
