"""The options that an author wrote, with the rulebook's ways of making their rolls."""

from collections.abc import Iterator
from functools import partial

from solo.engine.offers import OTHER_WAYS, Offer, Option
from solo.engine.passages import go, live_steps, notice_key, resolve, run, spot
from solo.engine.rulebook import Way
from solo.engine.state import Retry
from solo.engine.turn import AnyTurn
from solo.script.effects import CHOOSE
from solo.script.fields import spoken
from solo.script.model import Choice, Do, Notice, Roll

SEARCH_MINUTES = 15


def written_choices(turn: AnyTurn) -> Iterator[tuple[str, Choice]]:
    """Every option of this scene and, between scenes, of the people here, with whose it is."""
    for choice in turn.scene.choices:
        yield "", choice
    for who in turn.present() if turn.roaming else ():
        for choice in turn.person(who).choices:
            yield who, choice


def is_open(turn: AnyTurn, choice: Choice) -> bool:
    return choice.key not in turn.state.spent and turn.holds(choice.condition)


def has_choices(turn: AnyTurn) -> bool:
    return any(is_open(turn, c) and not c.shown for _, c in written_choices(turn))


def choice_offers(turn: AnyTurn, folded: bool) -> Iterator[Offer]:
    """With `folded` off, it says only whether there are other ways, and saves their working."""
    for who, choice in written_choices(turn):
        if choice.shown or not is_open(turn, choice):
            continue
        name = f"do:{who}:{choice.id}" if who else f"do:{choice.id}"
        label, group = turn.label(choice.label), "talk" if who else "here"
        about = tuple(map(turn.name, choice.about or (who,) * bool(who)))
        risk, roll = _risk(turn, choice), _roll_of(choice)
        if not roll:
            cost = turn.cost(choice.minutes)
            option = Option(name, label, None, "", cost, about, risk, "", group)
            yield Offer(option, partial(take, turn, choice))
            continue
        for index, way in enumerate(turn.rulebook.ways(turn, roll.check)):
            option = Option(
                f"{name}~{way.id}" if index else name,
                f"{label}: {way.label}" if index else label,
                way.odds,
                way.trait,
                turn.cost(choice.minutes + way.minutes),
                about,
                risk or way.risk,
                way.note,
                group,
            )
            yield Offer(option, partial(take, turn, choice, way), fold=OTHER_WAYS * bool(index))
            if index and not folded:
                break


def take(turn: AnyTurn, choice: Choice, way: Way | None = None) -> None:
    turn.state.spent += [choice.key] * choice.once
    turn.spend(choice.minutes)
    if turn.scene.kind in ("event", "beat", "act"):
        # What cuts in asks one question, and then the story moves on.
        go(turn, "", -1)
    roll = _roll_of(choice)
    if not roll or not way:
        run(turn, choice.body)
        return
    run(turn, choice.body[: choice.body.index(roll)])
    if _try(turn, way):
        _settle_roll(turn, choice, True)
    elif any(turn.rulebook.second_chances(turn, roll.check, way.id)):
        turn.state.retry = Retry(choice.key, way.id, turn.next)
        turn.next = None
    else:
        _settle_roll(turn, choice, False)


def retry_offers(turn: AnyTurn, retry: Retry) -> Iterator[Offer]:
    people = (turn.person(who) for who in turn.scene.fields.get("with", ()))
    choice = next(
        c for part in (turn.scene, *people) for c in part.choices if c.key == retry.choice
    )
    roll = _roll_of(choice)
    assert roll

    def conclude(way: Way | None) -> None:
        turn.state.retry, turn.next = None, retry.next
        _settle_roll(turn, choice, bool(way and _try(turn, way)))

    for way in turn.rulebook.second_chances(turn, roll.check, retry.way):
        yield Offer(_way_option(turn, f"retry:{way.id}", way.label, way), partial(conclude, way))
    yield Offer(Option("accept", "Let it ride", group="here"), partial(conclude, None))


def search_offer(turn: AnyTurn) -> Iterator[Offer]:
    """Offered whatever the secret rolls found, or it would give them away."""
    key = f"{turn.state.at}/ search"
    if key in turn.state.spent:
        return
    notices = [step for step in live_steps(turn, turn.scene.body) if isinstance(step, Notice)]
    if not notices:
        return
    way = turn.rulebook.notice(turn, searching=True)

    def search() -> None:
        turn.state.spent.append(key)
        turn.spend(SEARCH_MINUTES)
        success = _try(turn, way)
        hidden = [step for step in notices if notice_key(turn, step) not in turn.state.spent]
        for notice in hidden:
            spot(turn, notice, success)
        if not (success and hidden):
            turn.say(turn.flavor("nothing more to find" if success else "failed searches"))

    yield Offer(_way_option(turn, "search", "Search the place", way, SEARCH_MINUTES), search)


def _way_option(turn: AnyTurn, name: str, label: str, way: Way, minutes: int = 0) -> Option:
    cost = turn.cost(minutes + way.minutes)
    return Option(name, label, way.odds, way.trait, cost, (), way.risk, way.note, "here")


def _try(turn: AnyTurn, way: Way) -> bool:
    turn.spend(way.minutes)
    return way.roll()


def _settle_roll(turn: AnyTurn, choice: Choice, success: bool) -> None:
    roll = _roll_of(choice)
    assert roll
    resolve(turn, roll, success)
    run(turn, choice.body[choice.body.index(roll) + 1 :])


def _roll_of(choice: Choice) -> Roll | None:
    return next((s for s in choice.body if isinstance(s, Roll) and not s.check.secret), None)


def _risk(turn: AnyTurn, choice: Choice) -> str:
    effects = [step for step in choice.body if isinstance(step, Do)]
    book = turn.rulebook
    risks = [book.risk(turn, step) for step in effects if step.verb in book.effects]
    risks += [spoken(step.name) for step in effects if step.verb == "call" and step.name != CHOOSE]
    return choice.risk or ", ".join(filter(None, risks))
