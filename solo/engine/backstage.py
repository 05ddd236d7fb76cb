"""A GM's moves. They are moves like any other, so that a rehearsal replays after an edit."""

from collections.abc import Iterable, Iterator
from functools import partial

from solo.engine.actions import Backstage, Force, Give, Jump
from solo.engine.offers import AnyOffer, Candidate, Offer, Slot
from solo.engine.passages import give, go
from solo.engine.turn import AnyTurn
from solo.script.parts import Clue, Part, of_kind

_RESULTS = [Candidate("pass", "pass"), Candidate("fail", "fail")]


def backstage_offers(turn: AnyTurn) -> Iterator[AnyOffer]:
    if not turn.game.rehearsal:
        return
    scenes = partial(_ask, _named(turn.episode.scenes.values()))
    clues = partial(_ask, _named(of_kind(Clue, turn.episode.entries.values()).values()))
    yield Offer(Jump(), "Jump", _jump, ask=scenes, unlisted=True)
    yield Offer(Give(), "Give", _give, ask=clues, unlisted=True)
    yield Offer(Force(), "Force", _force, ask=partial(_ask, _RESULTS), unlisted=True)


def _named(parts: Iterable[Part]) -> list[Candidate]:
    return [Candidate(part.id, part.name, note=part.kind) for part in parts]


def _ask(candidates: list[Candidate], action: Backstage) -> Slot | None:
    return None if action.what else Slot("what", "Name one.", candidates)


def _jump(turn: AnyTurn, action: Jump) -> None:
    story = turn.story
    story.started, story.calling, story.pending = True, False, []
    story.ending = story.failed = None
    turn.state.trial.verdict = ""
    go(turn, action.what)


def _give(turn: AnyTurn, action: Give) -> None:
    give(turn, action.what)


def _force(turn: AnyTurn, action: Force) -> None:
    turn.state.luck.rig = "pass-once" if action.what == "pass" else "fail-once"
