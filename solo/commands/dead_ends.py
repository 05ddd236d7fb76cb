"""Says why a command cannot be carried out, in terms of what was asked for."""

import re

from solo.commands import (
    entering,
    looking,
    scenery,
    statements,
    talking,
    travel,
)
from solo.commands.english import (
    Clause,
    Kinds,
    english,
    is_open_question,
    is_opinion,
    is_order,
    telling,
)
from solo.commands.scope import Parsed, Query, Scope, meanings_of, settled

_PHONING = ("phone", "telephone", "ring", "dial", "call", "call up")


def come_to_nothing(scope: Scope, clause: Clause, near: Parsed | None) -> Parsed:
    """No option is meant for certain. `near` asks about those that the line came close to."""
    # With no verb that is known, the first word is taken for one.
    subject = clause.rest if clause.verb else clause.rest.split(" ", 1)[-1]
    if not near and clause.verb and (away := travel.elsewhere(scope, clause)):
        return Query(f'"{away[1].label}" is not done from here. Do you mean this?', away[:1])
    if not near and (brought := travel.bring(scope, clause)):
        return brought
    if not near and clause.kinds == {"go"} and travel.is_far(scope, subject):
        return travel.no_way(scope, subject)
    if refusal := _no_call(scope, clause, near):
        return refusal
    if clause.verb == "look up" and not looking.read(scope, subject):
        return Query(f"You have nothing here in which to look up {subject.rstrip('.?!')}.")
    if clause.verb in ("show", "confront") and not (near or statements.audience(scope)):
        person, _ = scope.people.addressed(subject)
        if person and not person.here:
            return talking.away(scope, person, sure=False)
        return Query(statements.NOBODY)
    if clause.kinds == {"go"} and not (near or scope.turn.roaming):
        return Query("You cannot leave until this is settled. Pick one of the options.")
    if "thank" in clause.kinds:
        return scenery.reply(clause, [])
    # A whole sentence is more likely said to someone than about the furniture.
    speech = not (clause.verb or near) and len(telling(subject)) > 2 and bool(scope.people.here)
    speech = speech and not (is_opinion(clause.text) or is_order(clause.text))
    speech = speech and any(term.stem in scope.nouns.stems for term in telling(subject))
    asking = Clause("ask", talking.ASKING, f"about {clause.text}")
    if speech and (spoken := settled(talking.talk(scope, asking))):
        return spoken
    if is_open_question(clause.text) and (known := looking.recall(scope, clause.rest)):
        return known
    if said := scenery.mentions(subject, scope.prose):
        alone = Clause("look", Kinds(("look",)), subject) if subject == clause.text else clause
        return scenery.reply(alone, said)
    noted = clause.verb and "go" not in clause.kinds and looking.read(scope, subject)
    if noted and len(meanings_of(near)) != 1:
        return scenery.reply(clause._replace(kinds=clause.kinds - {"look"}), [])
    if near:
        return near
    if clause.verb and any(term.stem in english().fixtures for term in telling(subject)[-1:]):
        return scenery.reply(clause, ["There is nothing special about it."])
    if clause.kinds & {"sense", "listen", "rest"} and not telling(subject):
        return scenery.reply(clause, [])
    if "look" in clause.kinds:
        return scope.suggest(subject, "Nothing there catches your eye.")
    return scope.suggest(clause.text)


def _no_call(scope: Scope, clause: Clause, near: Parsed | None) -> Query | None:
    dials = any(map(entering.is_a_telephone, scope.targets))
    if "phone" in clause.kinds and dials and not re.search(r"\d|bell", clause.rest):
        return Query('You need the number. Once you have read it, type "dial" and the number.')
    if clause.verb not in _PHONING or not telling(clause.rest) or (near and not scope.turn.roaming):
        return None
    if re.search(r"\d{3}", clause.rest):
        return Query("There is no telephone here that you can use for that.")
    return Query("That is not a call that you can make just now.")
