"""Which ending plays, and the figures that roll under it."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from solo.case import solver
from solo.engine import evidence
from solo.engine.actions import Reveal
from solo.engine.conclusions import wrong_answers
from solo.engine.events import DEAL, Ending, Event
from solo.engine.inquiries import labels_of, words_met
from solo.engine.offers import Offer
from solo.engine.passages import run
from solo.engine.recap import recap
from solo.engine.spoilers import in_other_cuts, spoiler_free
from solo.engine.stakes import close_stakes, stakes_of
from solo.engine.turn import AnyTurn
from solo.script.fields import spoken
from solo.script.parts import EndingScene, of_kind
from solo.script.steps import Prose
from solo.text import counted, sentence, slug, span

_TITLES = {
    "conviction": "Case Closed",
    "plea": "The Plea",
    "lucky-guess": "A Lucky Guess",
    "got-away": "The One That Got Away",
    "wrong-person": "The Wrong Answer",
    "let-go": "The Cold File",
}
# An author who wrote only some endings gets the nearest one.
_NEAREST = {"lucky-guess": "plea", "plea": "lucky-guess"}
# With these, the player has named the answer themselves.
_NAMED = ("conviction", "plea", "lucky-guess", "got-away")


def ending_for(turn: AnyTurn) -> EndingScene:
    verdict = turn.verdict
    endings = of_kind(EndingScene, turn.episode.scenes.values()).values()
    for wanted in (verdict, _NEAREST.get(verdict, verdict)):
        for ending in endings:
            if spoken(wanted) in ending.verdict and turn.holds(ending.when):
                return ending
    body = (Prose(0, (f"{{table: {verdict} endings}}",)),)
    return EndingScene(id="", kind="ending", name=_TITLES[verdict], body=body)


def end(turn: AnyTurn, scene: EndingScene) -> None:
    story, result = turn.story, turn.result
    assert result
    verdict = turn.verdict or slug(next(iter(scene.verdict), ""))
    sealed = bool(turn.episode.case.questions) and result != "solved" and verdict not in _NAMED
    safe = spoiler_free(turn, scene) if sealed else len(scene.body)
    run(turn, scene.body[:safe])
    told = len(turn.events)
    # To ask for a roll in what is held back would give it away.
    turn.chance.hand = None
    run(turn, scene.body[safe:])
    turn.events, story.held_back = turn.events[:told], turn.events[told:]
    story.seen.append(scene.id)
    close_stakes(turn)
    figures, stakes = _figures(turn), stakes_of(turn, told=False)
    ending = Ending(result, scene.name, spoken(verdict), [], [], figures, sealed, stakes)
    own_arrests = {*turn.state.people.arrested} - turn.episode.cast.keys()
    if turn.is_free and (result == "told" or turn.state.margin.own or own_arrests):
        ending = replace(ending, recap=recap(turn))
    story.ending, story.calling = ending if sealed else _opened(turn, ending), False
    turn.events.append(Event("ending", ending=story.ending))


def reveal_offers(turn: AnyTurn) -> Iterator[Offer[Reveal]]:
    if (ending := turn.story.ending) and ending.sealed:
        yield Offer(Reveal(), "Show the answer", partial(_reveal, ending), unlisted=True)


def _reveal(ending: Ending, turn: AnyTurn, _: Reveal) -> None:
    story = turn.story
    story.ending = ending = _opened(turn, ending)
    turn.events += story.held_back
    story.held_back = []
    missed = [f"You missed: {'; '.join(ending.missed)}."] if ending.missed else []
    turn.emit("aside", "\n".join([*ending.proof, *map(str, ending.stakes), *missed]), "The answer")


def _opened(turn: AnyTurn, ending: Ending) -> Ending:
    proof, missed = [*_truth(turn), *_proof(turn)], _missed(turn)
    if unheard := turn.story.unheard:
        missed.append(f"{counted(len(unheard), 'stake')} that you never heard of")
    return replace(ending, proof=proof, missed=missed, sealed=False, stakes=stakes_of(turn))


def _truth(turn: AnyTurn) -> Iterator[str]:
    case = turn.episode.case
    if case.culprit:
        yield f"It was {turn.name(case.culprit)}."
    for question in case.questions[1:] if case.culprit else case.questions:
        yield f"{question.text} {question.choices[question.answer]}."


def _proof(turn: AnyTurn) -> Iterator[str]:
    """Each challenge, with what met it or what would have."""
    episode, trial = turn.episode, turn.state.trial
    findable = turn.game.show.findable[turn.game.cut]
    for challenge in episode.case.challenges_for(episode.case.truth):
        asked, met = episode.challenges[challenge.id].name, trial.proof.get(challenge.id)
        wanted = [e for e in challenge.answered_by if e in findable and not in_other_cuts(turn, e)]
        needed = f" You needed: {sentence(episode.name_of(wanted[0]))}" if wanted else ""
        said = met and sentence(turn.state.case.said.get(challenge.id) or episode.name_of(met))
        if challenge.sentence and not in_other_cuts(turn, next(iter(challenge.answered_by), "")):
            frame, answer = challenge.sentence.frame, challenge.sentence.answers[0]
            words = labels_of(frame, answer, words_met(turn, frame))
            needed += "" if "…" in words else f" The answer: {frame.reading(words)}"
        yield f"{asked} {said or f'Not met.{needed}'}"
    if trial.thrown_out:
        yield "The judge threw out what you found unlawfully."


def _missed(turn: AnyTurn) -> list[str]:
    case, name_of = turn.episode.case, turn.episode.name_of
    findable = turn.game.show.findable[turn.game.cut]
    unbroken = [
        f"{name_of(name)} (never broken)"
        for name in turn.notebook
        if name not in turn.state.case.broken and {*evidence.breakers(case, name)} & {*findable}
    ]
    # A deduction whose parts were never found is no further miss.
    within_reach = solver.closure(case, turn.notebook)
    false = [name for name in case.claims if {*evidence.breakers(case, name)} & {*findable}]
    # Nor is a wrong answer that was never given.
    no_miss = {*turn.notebook, *solver.fallen_with(case, false)}
    lacking = (e for e in findable if e not in no_miss and turn.episode.listed_as(e) == e)
    missed = [name for name in lacking if name in within_reach or name not in case.deductions]
    if len(turn.game.show.script.cuts) == 1:
        return [*map(name_of, missed), *unbroken]
    # Even the name of a clue can tell whom another cut is about.
    deductions = sum(name in case.deductions for name in missed)
    counts = {
        "clue": len(missed) - deductions,
        "deduction": deductions,
        "false claim": len(unbroken),
    }
    return [counted(count, noun) for noun, count in counts.items() if count]


def _figures(turn: AnyTurn) -> list[tuple[str, str]]:
    clock, case, margin = turn.state.clock, turn.state.case, turn.state.margin
    figures = []
    if deadline := turn.episode.deadline:
        used = f"{span(min(clock.now, deadline))} of {span(deadline)}"
        figures.append(("Time", f"{used}, relaxed clock" if clock.relaxed else used))
    if case.notebook:
        figures += [
            ("Clues", str(len(turn.listed) - len(case.made_from))),
            ("Deductions", str(len(case.made_from.keys() - case.broken.keys()))),
            ("Claims broken", str(len(case.broken.keys() - case.made_from.keys()))),
        ]
    if case.raised:
        figures.append(("Wrong answers", str(len(wrong_answers(turn)))))
    figures += turn.rulebook.figures(turn)
    if len(cuts := turn.game.show.script.cuts) > 1 and turn.game.cuts_played:
        left = cuts.keys() - turn.game.cuts_played() - {turn.game.cut}
        offer = "play again for another truth" if left else "you have now played them all"
        figures.append(("Cut", f"one of {len(cuts)}: {offer}"))
    if margin.spoiled:
        figures.append(("Spoiled", "played on after the answer was shown"))
    if (luck := turn.state.luck).own_rolls:
        rolls = counted(luck.open_rolls, "open roll")
        figures.append(("Dice", f"your own for {luck.own_rolls} of {rolls}"))
    figures += [("Undos", str(margin.undos)), ("Hints", str(margin.hints))]
    return [*figures, (DEAL, turn.game.deal)] if turn.game.deal else figures
