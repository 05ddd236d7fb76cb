"""Plays a passage: its prose, its rolls and its effects."""

from collections.abc import Iterator
from functools import partial

from solo.engine import tips
from solo.engine.clock import span
from solo.engine.events import Event
from solo.engine.improvised import improvised_id
from solo.engine.state import Picking, Stranger
from solo.engine.turn import AnyTurn
from solo.markup.blocks import Block, Run, if_marked, paragraph, plain
from solo.script.effects import CHOOSE
from solo.script.model import Branch, Do, Notice, Part, Passage, Prose, Roll, Step, field_passages

MAX_BONUS = 3


def run(turn: AnyTurn, passage: Passage | None) -> None:
    for step in passage or ():
        if isinstance(step, Prose):
            if (speaker := _speaker(turn, step.speaker)) or not step.speaker:
                hear_of(turn, (step.speaker,))
                turn.game.on_prose(step)
                blocks = turn.prose(step, turn.fill)
                turn.say(plain(blocks), speaker, if_marked(blocks))
        elif isinstance(step, Do):
            _do(turn, step)
        elif isinstance(step, Branch):
            run(turn, step.then if turn.holds(step.condition) else step.otherwise)
        elif isinstance(step, Roll):
            way = next(iter(turn.rulebook.ways(turn, step.check)))
            resolve(turn, step, way.roll())
        elif isinstance(step, Notice):
            spot(turn, step, turn.rulebook.notice(turn, searching=False).roll())


def resolve(turn: AnyTurn, roll: Roll, success: bool) -> None:
    if not roll.check.secret:
        turn.stir(-1 if success else 1)
    if not success:
        tips.miss(turn, [roll.success], roll.failure)
    run(turn, roll.success if success else roll.failure)


def notice_key(turn: AnyTurn, notice: Notice) -> str:
    before = (step for step in live_steps(turn, turn.scene.body) if isinstance(step, Notice))
    return f"{turn.state.at}/notice {sum(step.line < notice.line for step in before)}"


def spot(turn: AnyTurn, notice: Notice, noticed: bool) -> None:
    if noticed:
        turn.state.spent.append(notice_key(turn, notice))
        run(turn, notice.found)
    else:
        tips.miss(turn, [notice.found], ())


def live_steps(turn: AnyTurn, passage: Passage) -> Iterator[Step]:
    """A passage's steps as things stand, with each `if:` settled and no dice rolled."""
    for step in passage:
        if isinstance(step, Branch):
            yield from live_steps(turn, step.then if turn.holds(step.condition) else step.otherwise)
        else:
            yield step


def note_of(turn: AnyTurn, part: Part, **slots: str) -> list[Block]:
    """A part's prose, for the notebook."""
    blocks: list[Block] = []
    for step in live_steps(turn, part.body):
        if isinstance(step, Prose) and (
            (speaker := _speaker(turn, step.speaker)) or not step.speaker
        ):
            turn.game.on_prose(step)
            if speaker:
                blocks.append(paragraph(Run(f"{speaker}:")))
            blocks += turn.prose(step, partial(turn.steady, **slots))
    return blocks


def give(
    turn: AnyTurn, name: str, made_from: tuple[str, str] | None = None, phoned: bool = False
) -> None:
    """Puts an entry in the notebook."""
    state, entry = turn.state, turn.episode.entries[name]
    state.tips.pop(name, None)
    if name in state.notebook:
        if name in state.tainted and not state.trespassing:
            state.tainted.remove(name)
        return
    state.notebook.append(name)
    hear_of(turn, (*entry["about"], entry.fields.get("by", "")))
    if made_from:
        state.made_from[name] = made_from
        pair = " + ".join(turn.episode.entries[part].name for part in made_from)
        note = note_of(turn, entry)
        turn.events.append(
            Event("deduction", plain(note), entry.name, pair, blocks=if_marked(note))
        )
    else:
        # What others found, they found lawfully.
        state.tainted += [name] * (state.trespassing and not phoned)
        just_said = entry.fields.get("unwritten") and not phoned
        note = [] if just_said else note_of(turn, entry)
        turn.events.append(Event("clue", plain(note), entry.name, blocks=if_marked(note)))
    for step in live_steps(turn, entry.body):
        if isinstance(step, Do | Roll):
            run(turn, (step,))


def hear_of(turn: AnyTurn, people: tuple[str, ...]) -> None:
    for who in people:
        if who in turn.episode.cast and who not in turn.state.known and not turn.alias(who):
            turn.state.known.append(who)


def meet(turn: AnyTurn, who: str) -> None:
    if who not in turn.state.met:
        turn.state.met.append(who)
        hear_of(turn, (who,))
        run(turn, turn.person(who).body)


def go(turn: AnyTurn, scene: str, depth: int = 0) -> None:
    """Sets where the story goes next. The most deeply indented `go:` wins, then the first."""
    if turn.next is None or depth > turn.next[1]:
        turn.next = scene, depth


def call_scene(turn: AnyTurn, kind: str, foe: str = "") -> None:
    """Starts a side scene against someone, or against a stranger rolled for it."""
    if not foe:
        foe = f"stranger-{len(turn.state.strangers) + 1}"
        fields = turn.rulebook.random_foe(turn.stream("events"))
        turn.state.strangers[foe] = Stranger(turn.flavor("names"), fields)
    turn.cutting_in = improvised_id(kind, foe)


def finish(turn: AnyTurn, *outcomes: str) -> None:
    """Ends the contest in hand with the first of these outcomes that its author wrote."""
    scene, written = turn.scene, field_passages(turn.scene)
    taken = next((written[name] for name in outcomes if name in written), ())
    fields = turn.rulebook.contests[scene.kind].FIELDS
    ranked = [key for key, field in fields.items() if field.type == "outcome"]
    better = ranked[: ranked.index(outcomes[0])]
    turn.contest = None
    turn.emit("change", outcomes[0], scene.name, "outcome", secret=True)
    turn.stir(1 if better else -1)
    tips.miss(turn, [written[name] for name in better if name in written], taken)
    run(turn, taken)


def _speaker(turn: AnyTurn, who: str) -> str:
    if who in turn.episode.cast or not who:
        return who and (turn.alias(who) or turn.name(who))
    return turn.rulebook.partner(turn) if who == "partner" else turn.game.hero.name


def _do(turn: AnyTurn, step: Do) -> None:
    state, name, number = turn.state, step.name, step.number
    match step.verb:
        case "go":
            go(turn, name, number)
        case "clue":
            give(turn, name)
        case "set":
            state.levels[name] = number
        case "count":
            state.levels[name] = state.levels.get(name, 0) + number
        case "time":
            pass_time(turn, number)
        case "meet":
            meet(turn, name)
        case "arrest":
            state.arrested += [name] * (name not in state.arrested)
        case "bonus":
            sway_next_roll(turn, number)
        case "setback":
            for _ in range(number):
                turn.rulebook.setback(turn)
        case "tip":
            tips.bring_forward(turn, number)
        case "call" if name == CHOOSE:
            state.picking = Picking("call")
        case "call":
            call_scene(turn, name)
        case "outcome":
            if turn.contest:
                finish(turn, name)
        case _:
            turn.rulebook.effect(turn, step)


def sway_next_roll(turn: AnyTurn, steps: int) -> None:
    if steps > 0 and turn.state.rig == "fail":
        # It could make a roll a sure thing, in a game where all are meant to fail.
        return
    turn.state.bonus = max(-MAX_BONUS, min(MAX_BONUS, turn.state.bonus + steps))
    turn.emit("change", f"Your next roll is {'easier' if steps > 0 else 'harder'}.")


def pass_time(turn: AnyTurn, minutes: int) -> None:
    """Spends time that no option showed beforehand, and says so."""
    before = turn.state.now - turn.state.slack
    turn.spend(minutes)
    if turn.episode.deadline and (change := turn.state.now - turn.state.slack - before):
        turn.emit(
            "change", f"That {'costs' if change > 0 else 'will save'} you {span(abs(change))}."
        )
