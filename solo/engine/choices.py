"""The options that an author wrote, with the rulebook's ways of making their rolls."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from msgspec.structs import replace

from solo.engine.actions import Accept, Choose, Enter, Retry, Search
from solo.engine.offers import A, AnyOffer, Offer
from solo.engine.passages import go, notice_key, notices, pass_time, plain_way, resolve, run, spot
from solo.engine.prose import is_fixed, label_of
from solo.engine.rulebook import Way
from solo.engine.situation import AnySituation
from solo.engine.state import FailedRoll
from solo.engine.turn import AnyTurn
from solo.script.effects import CHOOSE
from solo.script.fields import spoken
from solo.script.parts import Part
from solo.script.steps import Choice, Do, Roll
from solo.text import slug

SEARCH_MINUTES = 15
WRONG_MINUTES = 5
MOST_SPARE_WORDS = 3


def is_open(now: AnySituation, choice: Choice) -> bool:
    return choice.key not in now.story.spent and now.holds(choice.condition)


def has_choices(now: AnySituation) -> bool:
    return any(c.listed and is_open(now, c) for _, part in _owners(now) for c in part.choices)


def choice_offers(turn: AnyTurn, wanted: Choose | Enter | None = None) -> list[AnyOffer]:
    """To save their working, it leaves out those that are not `wanted`, if any is."""
    offers: list[AnyOffer] = []
    outlines, spent = turn.game.outlines, turn.story.spent
    for who, part in _owners(turn):
        for choice in part.choices:
            if choice.key in spent or not choice.listed or (wanted and wanted.choice != choice.id):
                continue
            if choice.condition is not True and not turn.holds(choice.condition):
                continue
            if choice.typed:
                typed = _typed_offer(turn, who, part, choice)
                offers += [] if any(o.action == typed.action for o in offers) else [typed]
                continue
            offer, steady = outlines.get(choice.key) or _outline(turn, who, choice)
            if not steady:
                label, cost = label_of(turn, choice.label), turn.cost(choice.minutes)
                offer = replace(offer, label=label, minutes=cost)
            if choice.roll:
                others = partial(_other_ways, turn, offer, choice)
                way = plain_way(turn, choice.roll.check)
                offer = _rolled(turn, offer.action, offer.label, offer, choice, way, others)
            offers.append(offer)
    return offers


def take(turn: AnyTurn, choice: Choice, way: Way | None = None) -> None:
    if choice.once:
        turn.story.spent.append(choice.key)
    turn.spend(choice.minutes)
    if turn.scene.kind in ("event", "beat", "act"):
        # What cuts in asks one question, and then the story moves on.
        go(turn, "", -1)
    roll = choice.roll
    if not roll or not way:
        run(turn, choice.body)
        return
    run(turn, choice.body[: choice.body.index(roll)])
    if _try(turn, way):
        _settle_roll(turn, choice, roll, True)
    elif any(turn.rulebook.second_chances(turn, roll.check, way.id)):
        turn.story.failed = FailedRoll(choice.key, way.id, turn.next)
        turn.next = None
    else:
        _settle_roll(turn, choice, roll, False)


def retry_offers(turn: AnyTurn) -> Iterator[AnyOffer]:
    failed = turn.story.failed
    assert failed
    parts = (turn.scene, *map(turn.person, (*turn.scene.people, *turn.state.people.moved)))
    choice = next(c for part in parts for c in part.choices if c.key == failed.choice)
    roll = choice.roll
    assert roll

    def conclude(way: Way | None, turn: AnyTurn, _: Retry | Accept) -> None:
        turn.story.failed, turn.next = None, failed.next
        _settle_roll(turn, choice, roll, bool(way and _try(turn, way)))

    for way in turn.rulebook.second_chances(turn, roll.check, failed.way):
        yield by_way(turn, Retry(way.id), way.label, partial(conclude, way), way)
    yield Offer(Accept(), "Let it ride", partial(conclude, None))


def search_offers(turn: AnyTurn) -> Iterator[Offer[Search]]:
    """Offered whatever the secret rolls found, or it would give them away."""
    if not (details := notices(turn)):
        return
    spent, key = turn.story.spent, f"{turn.story.at}/ search"
    if key in spent:
        return
    way = turn.rulebook.notice(turn, searching=True)

    def search(turn: AnyTurn, _: Search) -> None:
        spent.append(key)
        turn.spend(SEARCH_MINUTES)
        success = _try(turn, way)
        hidden = [notice for notice in details if notice_key(turn, notice) not in spent]
        for notice in hidden:
            spot(turn, notice, success)
        if not (success and hidden):
            turn.tell("nothing more to find" if success else "failed searches")

    yield by_way(turn, Search(), "Search the place", search, way, SEARCH_MINUTES)


def by_way(
    turn: AnyTurn,
    action: A,
    label: str,
    act: Callable[[AnyTurn, A], object],
    way: Way,
    minutes: int = 0,
) -> Offer[A]:
    cost, facts = turn.cost(minutes + way.minutes), (way.note, way.risk, way.trouble, way.spends)
    return Offer(action, label, act, way.odds, way.trait, cost, (), *facts)


def _owners(now: AnySituation) -> list[tuple[str, Part]]:
    """Whose options are on offer: the scene's and, between scenes, those of the people here."""
    scene = now.scene
    if not (scene.people or now.state.people.moved) or not now.roaming:
        return [("", scene)]
    return [("", scene), *((who, now.person(who)) for who in now.present())]


def _typed_offer(turn: AnyTurn, who: str, part: Part, first: Choice) -> Offer[Enter]:
    """One offer for all the options that share a label."""
    label, about = label_of(turn, first.label), first.about or ((who,) if who else ())

    def enter(turn: AnyTurn, action: Enter) -> None:
        turn.emit("move", f"{label}: {action.words}")
        alike = [choice for choice in part.choices if choice.id == first.id]
        right = answered_by(action.words, alike)
        if choice := next((choice for choice in right if is_open(turn, choice)), None):
            take(turn, choice)
        elif any(choice.key in turn.story.spent for choice in right):
            turn.emit("aside", "You have had all that there is from that one.")
        else:
            if wrong := next((choice.wrong for choice in alike if choice.wrong), ()):
                run(turn, wrong)
            else:
                turn.tell("wrong typed answers")
            pass_time(turn, WRONG_MINUTES)

    action, cost = Enter(choice=first.id, who=who), turn.cost(first.minutes)
    return Offer(action, label, enter, minutes=cost, about=about, note="type it", risk=first.risk)


def answered_by(text: str, choices: list[Choice]) -> list[Choice]:
    """The options that a typed answer is right for."""
    typed = letters(text)
    return [c for c in choices if typed in map(letters, c.typed)] or _within(text, choices)


def _within(text: str, choices: list[Choice]) -> list[Choice]:
    """The one option whose answer is in the text, with a few words around it and no rival."""
    said = slug(text)
    found = [
        choice
        for choice in choices
        if any(
            f"-{slug(answer)}-" in f"-{said}-"
            and said.count("-") - slug(answer).count("-") <= MOST_SPARE_WORDS
            for answer in choice.typed
        )
    ]
    # A list of guesses is no answer.
    listed = re.search(r"(?i),|\b(or|and|not)\b|\d\s+\d", text)
    return found if len({choice.typed for choice in found}) == 1 and not listed else []


def letters(text: str) -> str:
    """As much of a typed answer as has to be right."""
    return slug(text).removeprefix("the-").replace("-", "")


def _outline(turn: AnyTurn, who: str, choice: Choice) -> tuple[Offer[Choose], bool]:
    """As much of an offer as never changes, and whether its label and cost are part of that."""
    about, (risk, trouble) = choice.about or ((who,) if who else ()), _risk(turn, choice)
    label, act = label_of(turn, choice.label), partial(_choose, choice, None)
    offer = Offer(Choose(choice.id, who), label, act, about=about, risk=risk, trouble=trouble)
    outline = offer, is_fixed(choice.label) and not choice.minutes
    # What a rulebook warns of may depend on how the hero stands.
    if not any(isinstance(step, Do) and step.verb in turn.rulebook.effects for step in choice.body):
        turn.game.outlines[choice.key] = outline
    return outline


def _rolled(
    turn: AnyTurn,
    action: Choose,
    label: str,
    plain: Offer[Choose],
    choice: Choice,
    way: Way,
    others: Callable[[], Iterator[Offer[Choose]]] | None = None,
) -> Offer[Choose]:
    return Offer(
        action,
        label,
        partial(_choose, choice, way),
        way.odds,
        way.trait,
        turn.cost(choice.minutes + way.minutes),
        plain.about,
        way.note,
        plain.risk or way.risk,
        plain.trouble or way.trouble,
        way.spends,
        others,
    )


def _other_ways(turn: AnyTurn, plain: Offer[Choose], choice: Choice) -> Iterator[Offer[Choose]]:
    assert choice.roll
    for way in islice(turn.rulebook.ways(turn, choice.roll.check), 1, None):
        action, label = replace(plain.action, way=way.id), f"{plain.label}: {way.label}"
        yield replace(_rolled(turn, action, label, plain, choice, way), minor=True)


def _choose(choice: Choice, way: Way | None, turn: AnyTurn, _: Choose) -> None:
    take(turn, choice, way)


def _try(turn: AnyTurn, way: Way) -> bool:
    turn.spend(way.minutes)
    return way.roll()


def _settle_roll(turn: AnyTurn, choice: Choice, roll: Roll, success: bool) -> None:
    resolve(turn, roll, success)
    run(turn, choice.body[choice.body.index(roll) + 1 :])


def _risk(turn: AnyTurn, choice: Choice) -> tuple[str, bool]:
    """The warning that an option carries, and whether it is of trouble."""
    if choice.risk:
        return choice.risk, True
    book, costs, scenes, trouble = turn.rulebook, [], [], False
    for step in choice.body:
        if not isinstance(step, Do):
            continue
        if step.verb in book.effects:
            costs.append(book.risk(turn, step))
            trouble = trouble or book.is_misconduct(step)
        elif step.verb == "call" and step.name != CHOOSE:
            scenes.append(spoken(step.name))
    return ", ".join(filter(None, costs + scenes)), trouble or bool(scenes)
