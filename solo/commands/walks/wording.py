"""A move in a walk's words: an option, then each pick after a ">".

Words that may change while the move stays the same have its id after them, in square brackets.
"""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from solo.commands.walks.reading import Line, read_line
from solo.engine import actions as a
from solo.engine import loop
from solo.engine.ids import id_of
from solo.engine.offers import AnyOffer, IllegalMove, every_way
from solo.engine.turn import AnyTurn
from solo.problems import did_you_mean
from solo.text import single_line, slug

THEN = " > "
_WITH_ID = re.compile(r"(.*?) ?\[([^\s\[\]]+)\]")


def worded(turn: AnyTurn, action: a.Action) -> str:
    offer = loop.offer_of(turn, action)
    picks = offer.fill(offer.action, action.picks)[1]
    words = [action.words] if isinstance(action, a.Worded) else []
    if isinstance(action, a.Backstage):
        names = (each.label if slug(each.label) == each.id else each.id for each in picks)
        return " ".join((id_of(action), *words, *names))
    label, own = _names(turn, offer)[0], id_of(action)
    rest = [p.label if slug(p.label) == p.id else f"{p.label} [{p.id}]" for p in picks]
    heads = [f"{label} [{own}]"] if _may_change(turn, offer) else [label, f"{label} [{own}]"]
    for head in heads:
        text = single_line(THEN.join((head, *rest, *words)))
        if read_line(0, text) == Line(0, "", text) and _reads_as(turn, text, action):
            return text
    return THEN.join((*(f"[{each}]" for each in (own, *action.picks)), *words))


def meant(turn: AnyTurn, text: str) -> a.Action | None:
    """The move, if the line begins with an option's own words. It may have slots left to fill."""
    head, *rest = text.split(THEN)
    offers = [*every_way(loop.offers(turn))]
    offers += [offer for offer in loop.standing_offers(turn) if offer.action == a.Hint()]
    found = _fitting(head, ((id_of(o.action), _names(turn, o)) for o in offers))
    if not found:
        if _WITH_ID.fullmatch(head) or rest:
            raise IllegalMove("")
        return None
    offer = next(offer for offer in offers if id_of(offer.action) == found)
    action: a.Action = offer.action
    if isinstance(action, a.Worded):
        return replace(action, words=THEN.join(rest))
    for piece in rest:
        if not (slot := offer.slot(action)):
            raise IllegalMove(f'Nothing is left to pick, so "{bare(piece)}" is one too many.')
        if not (pick := _fitting(piece, ((c.id, [c.label, c.id]) for c in slot.candidates))):
            labels = [each.label for each in slot.candidates]
            said = f'"{bare(piece)}" is not among the choices for "{slot.prompt}"'
            raise IllegalMove(f"{said} {did_you_mean(bare(piece), labels)}".strip())
        action = action.filled(slot.field, pick)
    return action


def bare(text: str) -> str:
    """The words of an option or a pick, without its id."""
    found = _WITH_ID.fullmatch(head := text.split(THEN)[0])
    return (found[1] or found[2]) if found else head


def _fitting(text: str, things: Iterable[tuple[str, list[str]]]) -> str:
    """The words decide. The id is for when they fit nothing, or several."""
    names = dict(things)
    tagged = _WITH_ID.fullmatch(text)
    words, own = (slug(tagged[1]), tagged[2]) if tagged else (slug(text), "")
    found = [name for name, labels in names.items() if words and words in map(slug, labels)]
    return found[0] if len(found) == 1 else own if own in names else ""


def _names(turn: AnyTurn, offer: AnyOffer) -> list[str]:
    """A lead's label is prose, so a trip goes by the name of its place."""
    if isinstance(trip := offer.action, a.Go):
        verb = "Break into" if trip.breaking_in else "Go to"
        return [f"{verb} {turn.place(trip.place).name}", offer.label]
    return [offer.label]


def _may_change(turn: AnyTurn, offer: AnyOffer) -> bool:
    action = offer.action
    if isinstance(action, a.Choose | a.Enter):
        return slug(offer.label) != action.choice
    if isinstance(action, a.Show | a.AskAbout | a.Press):
        return bool(turn.person(action.who).called)
    return isinstance(action, a.Tactic | a.Errand | a.Retry)


def _reads_as(turn: AnyTurn, text: str, action: a.Action) -> bool:
    try:
        return not text.startswith("/") and meant(turn, text) == action
    except IllegalMove:
        return False
