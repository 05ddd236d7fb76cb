"""What in an ending would give away the answer, to this game or to another cut."""

import re

from solo.engine.turn import AnyTurn
from solo.script.parts import Part
from solo.script.steps import Prose, Step, steps_in, words_of


def spoiler_free(turn: AnyTurn, ending: Part) -> int:
    """How many of an ending's steps can play before one tells the answer."""
    telling = (n for n, step in enumerate(ending.body) if _tells(turn, ending, step))
    return next(telling, len(ending.body))


def in_other_cuts(turn: AnyTurn, entry: str) -> bool:
    """A generated case is not played again in another cut, so it has nothing to keep back."""
    game = turn.game
    return bool(game.cuts_played) and any(
        entry in found for cut, found in game.show.findable.items() if cut != game.cut
    )


def _tells(turn: AnyTurn, ending: Part, step: Step) -> bool:
    unknown = [q for q in turn.episode.case.questions if len(q.choices) > 1]
    if not unknown:
        return False
    prose = [each for each in steps_in((step,)) if isinstance(each, Prose)]
    words = " ".join(words_of(each.text) for each in prose)
    if "{culprit}" in words.lower():
        return True
    cuts = turn.game.show.script.cuts.values()
    if ending.line and any(
        ending.id not in cut.scenes or step not in cut.scenes[ending.id].body for cut in cuts
    ):
        return True
    # What every cut says alike can tell only an answer that they all share.
    shared = [q for q in unknown if all(q.answer in cut.case.truth for cut in cuts)]
    return any(
        any(each.speaker == question.answer for each in prose)
        or _names(words, question.choices[question.answer], [*question.choices.values()])
        for question in shared
    )


def _names(words: str, answer: str, choices: list[str]) -> bool:
    """Whether the words hold the answer, or a proper name that it shares with no other choice."""
    others = {word for choice in choices if choice != answer for word in choice.split()}
    names = [w for w in answer.split() if w[0].isupper() and w not in (*others, "The", "A")]
    whole = re.escape(answer.removeprefix("The ").removeprefix("the "))
    return bool(
        re.search(rf"(?<!\w)({'|'.join([f'(?i:{whole})', *map(re.escape, names)])})(?!\w)", words)
    )
