"""Which ending plays, and the figures that roll under it."""

from msgspec.structs import replace

from solo.case import solver
from solo.case.model import VERDICTS
from solo.engine.clock import span
from solo.engine.events import Ending, Event
from solo.engine.passages import run
from solo.engine.spoilers import in_other_cuts, spoiler_free
from solo.engine.turn import AnyTurn
from solo.script.fields import defaults, spoken
from solo.script.kinds import SCENES
from solo.script.model import Part, Prose
from solo.text import counted

_TITLES = {
    "conviction": "Case Closed",
    "plea": "The Plea",
    "lucky-guess": "A Lucky Guess",
    "wrong-person": "The Wrong Answer",
    "let-go": "The Cold File",
}
# An author who wrote only some endings gets the nearest one.
_NEAREST = {"lucky-guess": "plea", "plea": "lucky-guess"}
# With these, the player has named the answer themselves.
_NAMED = ("conviction", "plea", "lucky-guess")


def ending_for(turn: AnyTurn) -> Part:
    verdict = turn.state.verdict
    endings = [p for p in turn.episode.scenes.values() if p.kind == "ending"]
    for wanted in (verdict, _NEAREST.get(verdict, verdict)):
        for ending in endings:
            if spoken(wanted) in ending["verdict"] and turn.holds(ending["when"]):
                return ending
    body = (Prose(0, (f"{{table: {verdict} endings}}",)),)
    return Part("", "ending", _TITLES[verdict], 0, defaults(SCENES["ending"]), body)


def end(turn: AnyTurn, scene: Part) -> None:
    state = turn.state
    verdict = state.verdict or next(iter(scene["verdict"]), "").replace(" ", "-")
    result = VERDICTS[verdict] if state.verdict or not scene["result"] else scene["result"]
    sealed = bool(turn.episode.case.questions) and result != "solved" and verdict not in _NAMED
    safe = spoiler_free(turn, scene) if sealed else len(scene.body)
    run(turn, scene.body[:safe])
    told = len(turn.events)
    run(turn, scene.body[safe:])
    turn.events, state.held_back = turn.events[:told], turn.events[told:]
    state.seen.append(scene.id)
    ending = Ending(result, scene.name, spoken(verdict), [], [], _figures(turn), sealed)
    state.ending = ending if sealed else _opened(turn, ending)
    state.picking = None
    turn.events.append(Event("ending", ending=state.ending))


def reveal(turn: AnyTurn, ending: Ending) -> None:
    """Tells what a sealed ending held back."""
    state = turn.state
    state.ending = ending = _opened(turn, ending)
    turn.events += state.held_back
    state.held_back = []
    missed = [f"You missed: {'; '.join(ending.missed)}."] if ending.missed else []
    turn.emit("aside", "\n".join(ending.proof + missed), "The answer")


def _opened(turn: AnyTurn, ending: Ending) -> Ending:
    proof = [*_truth(turn), *_proof(turn)]
    return replace(ending, proof=proof, missed=_missed(turn), sealed=False)


def _truth(turn: AnyTurn) -> list[str]:
    case = turn.episode.case
    lines = [f"{q.text} {q.choices[q.answer]}." for q in case.questions[bool(case.culprit) :]]
    return [f"It was {turn.name(case.culprit)}."] * bool(case.culprit) + lines


def _proof(turn: AnyTurn) -> list[str]:
    """Each challenge, with what met it or what would have."""
    case, entries = turn.episode.case, turn.episode.entries
    findable, lines = turn.game.show.findable[turn.game.cut], []
    for challenge in case.challenges_for(case.truth):
        asked, met = turn.episode.challenges[challenge.id].name, turn.state.proof.get(challenge.id)
        wanted = [
            entries[name].name
            for name in challenge.answered_by
            if name in findable and not in_other_cuts(turn, name)
        ]
        needed = f" You needed: {wanted[0]}." if wanted else ""
        lines.append(f"{asked} {entries[met].name}." if met else f"{asked} Not answered.{needed}")
    return lines + ["The judge threw out what you found unlawfully."] * turn.state.thrown_out


def _missed(turn: AnyTurn) -> list[str]:
    state, entries, claims = turn.state, turn.episode.entries, turn.episode.case.claims
    findable = turn.game.show.findable[turn.game.cut]
    unbroken = [
        f"{entries[name].name} (never broken)"
        for name in state.notebook
        if name in claims and name not in state.broken and {*claims[name].broken_by} & {*findable}
    ]
    # A deduction whose parts were never found is no further miss.
    case, within_reach = turn.episode.case, solver.closure(turn.episode.case, state.notebook)
    lacking = (name for name in findable if name not in state.notebook)
    missed = [name for name in lacking if name in within_reach or name not in case.deductions]
    if len(turn.game.show.script.cuts) == 1:
        return [entries[name].name for name in missed] + unbroken
    # Even the name of a clue can tell whom another cut is about.
    deductions = sum(name in case.deductions for name in missed)
    counts = {
        "clue": len(missed) - deductions,
        "deduction": deductions,
        "false claim": len(unbroken),
    }
    return [counted(count, noun) for noun, count in counts.items() if count]


def _figures(turn: AnyTurn) -> list[tuple[str, str]]:
    state, episode = turn.state, turn.episode
    figures = []
    if episode.deadline:
        used = f"{span(min(state.now, episode.deadline))} of {span(episode.deadline)}"
        figures.append(("Time", used + ", relaxed clock" * state.relaxed))
    if state.notebook:
        figures += [
            ("Clues", str(len(state.notebook) - len(state.made_from))),
            ("Deductions", str(len(state.made_from))),
            ("Claims broken", str(len(state.broken))),
        ]
    figures += turn.rulebook.figures(turn)
    if (cuts := len(turn.game.show.script.cuts)) > 1:
        figures.append(("Cut", f"one of {cuts}: play again for another truth"))
    if state.spoiled:
        figures.append(("Spoiled", "played on after the answer was shown"))
    return [*figures, ("Undos", str(state.undos)), ("Hints", str(state.hints))]
