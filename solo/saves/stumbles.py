"""What a player got wrong in a move, told from the move and the state on each side of it."""

from collections.abc import Iterator

from solo.engine import actions as a
from solo.engine import evidence, loop
from solo.engine.accusation import offerings
from solo.engine.choices import answered_by
from solo.engine.conclusions import wrong_answers
from solo.engine.evidence import Effect
from solo.engine.ids import Move, read
from solo.engine.offers import IllegalMove
from solo.engine.showing import statement_picked
from solo.engine.turn import AnyTurn
from solo.saves.records import MAX_TYPED, Stumble, StumbleKind

# The kinds that are typed lines, and no moves.
UNREAD = ("refused", "asked back", "no effect")

# A kind, what was tried, and the id of what it was tried on.
_Found = Iterator[tuple[StumbleKind, str, str]]


def scene_of(turn: AnyTurn) -> str:
    """A random event or a side scene has no line in the episode, so it counts as the last place."""
    story = turn.story
    return story.at if story.at in turn.episode.scenes else story.place


def stumbles_in(before: AnyTurn, move: Move, after: AnyTurn, moves_made: int) -> list[Stumble]:
    try:
        action = read(move, [*loop.offers(before), *loop.standing_offers(before)])
    except IllegalMove:
        # An earlier version may have offered what this one does not.
        return []
    whole = not loop.offer_of(before, action).slot(action)
    found = _stumbles(before, action, after) if whole else ()
    scene = scene_of(before)
    return [Stumble(kind, text[:MAX_TYPED], scene, moves_made, on) for kind, text, on in found]


def _stumbles(before: AnyTurn, action: a.Action, after: AnyTurn) -> _Found:
    match action:
        case a.Conclude(question):
            tried, wrong = before.state.case.tried.get(question, []), wrong_answers(after)
            for said in after.state.case.tried.get(question, [])[len(tried) :]:
                yield "answer" if (question, said) in wrong else "near answer", said, question
        case a.Enter():
            yield from _typed(before, action)
        case a.Show():
            yield from _shown(before, action)
        case a.Connect():
            yield from _paired(before, action, after)
        case a.Accuse():
            yield from _accused(before, action, after)
        case a.Hint() if before.state.margin.hint != after.state.margin.hint:
            yield "hint", "", after.state.margin.hint[0]


def _typed(before: AnyTurn, action: a.Enter) -> _Found:
    part = before.person(action.who) if action.who else before.scene
    alike = [choice for choice in part.choices if choice.id == action.choice]
    if not answered_by(action.words, alike):
        yield "typed answer", action.words, alike[0].key


def _shown(before: AnyTurn, action: a.Show) -> _Found:
    against = statement_picked(before, action.who, action.against)
    effect = evidence.effect_of(before, action.who, action.entry, against)
    refused = (Effect.NOTHING, Effect.MISPLACED, Effect.HALF)
    if effect in refused or (against and effect is Effect.NO_COMMENT):
        yield "evidence", before.episode.name_of(action.entry), against or action.who


def _paired(before: AnyTurn, action: a.Connect, after: AnyTurn) -> _Found:
    """Only a pairing that comes to nothing costs time."""
    was, now = before.state, after.state
    cost = now.clock.now - now.clock.slack > was.clock.now - was.clock.slack
    if cost and (was.case.made_from, was.case.broken) == (now.case.made_from, now.case.broken):
        pair = sorted(action.picks)
        yield "pairing", " + ".join(map(before.episode.name_of, pair)), pair[0]


def _accused(before: AnyTurn, action: a.Accuse, after: AnyTurn) -> _Found:
    case = before.episode.case
    if after.state.trial.misfires > before.state.trial.misfires:
        asked = [question for question in case.questions if len(question.choices) > 1]
        for question, answer in zip(asked, action.answers, strict=True):
            if answer != question.answer:
                yield "accusation", question.choices[answer], question.id
        return
    for challenge, offered in offerings(before, action):
        if challenge.id not in after.state.trial.proof:
            yield "challenge", offered.strip("“”"), challenge.id
