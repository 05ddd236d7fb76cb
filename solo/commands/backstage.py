"""A GM's moves as they are typed, in watch mode or in a walk."""

from collections.abc import Iterable

from solo.commands.matching import Thing, find
from solo.engine import loop
from solo.engine.actions import Action, Worded
from solo.engine.backstage import backstage_offers
from solo.engine.ids import Move, id_of, read
from solo.engine.turn import AnyTurn
from solo.problems import SoloError
from solo.text import listed, single_line, slug

_EXAMPLES = {"/time": '"/time 2:30 pm" or "/time +40"', "/set": '"/set FLAG" or "/set COUNTER 3"'}


def backstage_move(turn: AnyTurn, line: str) -> Action | None:
    """The move that a line such as "/jump hall" stands for, if it begins as one does."""
    command, _, words = single_line(line).partition(" ")
    command, offers = command.lower(), list(backstage_offers(turn))
    if all(command != id_of(offer.action) for offer in offers):
        return None
    action = read(Move(command, words), offers)
    if isinstance(action, Worded) and not words:
        raise SoloError(f"Type {_EXAMPLES[command]}.")
    if slot := loop.offer_of(turn, action).slot(action):
        things = (Thing(each.id, each.label, (each.note,)) for each in slot.candidates)
        return action.filled(slot.field, named(words, things))
    return action


def named(text: str, things: Iterable[Thing[str]]) -> str:
    things = list(things)
    exact = [thing.value for thing in things if slug(text) in (thing.value, slug(thing.label))]
    found = exact or find(text, things).values
    if len(found) != 1:
        labels = [thing.label for thing in things if not found or thing.value in found]
        raise SoloError(
            f"Name one: {listed(labels, 'or')}." if labels else "This episode has none."
        )
    return found[0]
