"""Where each offer stands in the top menu: its group, and any fold that hides it."""

from collections.abc import Sequence

from solo.engine import actions as a
from solo.engine.offers import AnyOffer
from solo.engine.situation import AnySituation
from solo.present.options import Group

OTHER_WAYS = "Try it another way"
ELSEWHERE = "Go somewhere else"
BREAK_IN = "Skip the warrant, and break in"
SHOW = "Show someone evidence"


def group_of(now: AnySituation, offer: AnyOffer) -> Group:
    match offer.action:
        case a.Choose(who=who) | a.Enter(who=who) if who:
            return "talk"
        case a.AskAbout() | a.Press():
            return "talk"
        case a.Go():
            return "back" if offer.minor else "leads"
        case a.Show() | a.Connect() | a.Conclude() | a.Accuse() if not now.contest:
            return "case"
        case a.Wait() | a.LetGo():
            return "back"
        case a.Errand() if offer.minor and not offer.topic:
            return "back"
    return "here"


def fold_of(now: AnySituation, offer: AnyOffer, offers: Sequence[AnyOffer]) -> str:
    action = offer.action
    if isinstance(action, a.Go) and not offer.minor:
        # Leads stay out of the way while there is work here.
        if any(isinstance(other.action, a.Choose) for other in offers):
            return ELSEWHERE
        lawful = action.breaking_in and any(other.action == a.Go(action.place) for other in offers)
        return BREAK_IN if lawful else ""
    if not offer.minor or offer.topic:
        return offer.topic
    if now.contest or isinstance(action, a.Choose):
        return OTHER_WAYS
    if isinstance(action, a.AskAbout | a.Press | a.Show):
        talk = any(isinstance(other.action, a.AskAbout | a.Press) for other in offers)
        return f"Question {now.name(action.who)}" if talk else SHOW
    return ELSEWHERE if now.has_map and group_of(now, offer) == "back" else ""
