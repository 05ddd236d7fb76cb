"""Typed requests to a contact, as in "pull Gus's record"."""

from solo.commands.english import english, words_in
from solo.commands.matching import find
from solo.commands.scope import Parsed, Scope, decide
from solo.engine.actions import Errand
from solo.engine.favors import FAVOR


def ask_favor(scope: Scope, line: str) -> Parsed | None:
    """With no subject that it can be done on, the list of them opens."""
    words = " ".join(words_in(line))
    for service, pattern in english().favors:
        asked = pattern.fullmatch(words)
        if not asked or not (offer := scope.offer(Errand(FAVOR, service))):
            continue
        # An informer who is in the room is asked in person.
        whom = scope.people.find(asked.groupdict().get("whom") or "")
        if any(person.here for person in whom.values):
            return None
        subject = asked["subject"] or ""
        found = find(subject, map(scope.named, scope.menus.at((offer.action,)).options[:-1]))
        return decide(found) or offer.action
    return None
