"""Plays a passage: its prose, its rolls and its effects."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from solo.engine import late_clues
from solo.engine.events import Event
from solo.engine.prose import as_first_told, blocks_of, filled, is_fixed, keeping, told
from solo.engine.rulebook import Way
from solo.engine.situation import side_scene
from solo.engine.state import Stranger
from solo.engine.turn import AnyTurn
from solo.markup.blocks import Block, Cell, Run, if_marked, in_paragraphs, paragraph, plain
from solo.script.effects import CHOOSE
from solo.script.parts import Account, Clue, ContestScene, Part
from solo.script.steps import Branch, Check, Do, Notice, Passage, Prose, Roll, Step
from solo.text import span

# The tag of the event that asks for a generated case begins so, and ends with a routine to add.
DEALING = "dealing "


def run(turn: AnyTurn, passage: Passage) -> None:
    for step in passage:
        if isinstance(step, Prose):
            _narrate(turn, step)
        elif isinstance(step, Do):
            _do(turn, step)
        elif isinstance(step, Branch):
            run(turn, step.then if turn.holds(step.condition) else step.otherwise)
        elif isinstance(step, Roll):
            resolve(turn, step, plain_way(turn, step.check).roll())
        elif isinstance(step, Notice):
            spot(turn, step, turn.rulebook.notice(turn, searching=False).roll())


def retell(turn: AnyTurn, passage: Passage) -> None:
    """A passage's words again, with none of its effects."""
    for step in live_steps(turn, passage):
        if isinstance(step, Prose):
            _narrate(turn, step)


def plain_way(turn: AnyTurn, check: Check) -> Way:
    return next(iter(turn.rulebook.ways(turn, check)))


def resolve(turn: AnyTurn, roll: Roll, success: bool) -> None:
    if not roll.check.secret:
        turn.chance.stir(-1 if success else 1)
    if not success:
        late_clues.miss(turn, [roll.success], roll.failure)
    run(turn, roll.success if success else roll.failure)


def notices(turn: AnyTurn) -> list[Notice]:
    return [step for step in live_steps(turn, turn.scene.body) if isinstance(step, Notice)]


def notice_key(turn: AnyTurn, notice: Notice) -> str:
    return f"{turn.story.at}/notice {sum(step.line < notice.line for step in notices(turn))}"


def spot(turn: AnyTurn, notice: Notice, noticed: bool) -> None:
    if noticed:
        turn.story.spent.append(notice_key(turn, notice))
        run(turn, notice.found)
    else:
        late_clues.miss(turn, [notice.found], ())


def live_steps(turn: AnyTurn, passage: Passage) -> Iterator[Step]:
    """A passage's steps as things stand, with each `if:` settled and no dice rolled."""
    for step in passage:
        if isinstance(step, Branch):
            yield from live_steps(turn, step.then if turn.holds(step.condition) else step.otherwise)
        else:
            yield step


def note_of(turn: AnyTurn, part: Part, **slots: str) -> list[Block]:
    """A part's prose, for the notebook."""
    blocks = prose_of(turn, part.body, **slots)
    if isinstance(part, Account):
        blocks.append(Block("list", tuple(_statement_rows(turn, part))))
    elif not blocks and (said := turn.state.case.said.get(part.id)):
        blocks.append(paragraph(Run(said)))
    return blocks


def prose_of(turn: AnyTurn, passage: Passage, **slots: str) -> list[Block]:
    blocks: list[Block] = []
    for step in live_steps(turn, passage):
        if isinstance(step, Prose) and (speaker := _speaker(turn, step)) is not None:
            said = [*blocks_of(turn, step, as_first_told(turn, step, slots))]
            if speaker and said and said[0].form == "paragraph":
                said[0] = paragraph(Run(f"{speaker}: "), *said[0].rows[0][0])
            elif speaker:
                blocks.append(paragraph(Run(f"{speaker}:")))
            blocks += said
    return blocks


def settle_stake(turn: AnyTurn, name: str, won: bool) -> None:
    """What is won or lost stays so."""
    if turn.story.stakes.get(name) is None:
        turn.story.stakes[name] = won
        turn.emit("stake", title=turn.episode.stakes[name].name, tag="won" if won else "lost")


def _statement_rows(turn: AnyTurn, account: Account) -> Iterator[tuple[Cell, Cell]]:
    for number, name in enumerate(account.statements, 1):
        words = turn.episode.name_of(name)
        if name in turn.state.case.broken:
            yield (Run(f"{number}."),), (Run(words, ("struck",)), Run(" (not true)"))
        else:
            yield (Run(f"{number}."),), (Run(words),)


def give(turn: AnyTurn, name: str, made_from: tuple[str, ...] = (), phoned: bool = False) -> None:
    """Puts an entry in the notebook."""
    name = turn.episode.listed_as(name)
    case, entry = turn.state.case, turn.episode.entries[name]
    case.late.pop(name, None)
    if name in case.notebook:
        if name in case.tainted and not case.trespassing:
            case.tainted.remove(name)
        return
    case.notebook += turn.episode.case.with_statements(name)
    hear_of(turn, *entry.about, *entry.people_named(), *(line.who for line in entry.chart))
    if made_from:
        case.made_from[name] = made_from
        pair, note = " + ".join(names_of(turn, made_from)), note_of(turn, entry)
        turn.events.append(
            Event("deduction", plain(note), entry.name, pair, blocks=in_paragraphs(note))
        )
    else:
        # What others found, they found lawfully.
        if case.trespassing and not phoned:
            case.tainted.append(name)
        unwritten = isinstance(entry, Clue) and entry.unwritten and not phoned
        note = [] if unwritten else note_of(turn, entry)
        note = [] if _just_told(turn, plain(note)) else note
        turn.events.append(Event("clue", plain(note), entry.name, blocks=if_marked(note)))
    for step in live_steps(turn, entry.body):
        if isinstance(step, Do | Roll):
            run(turn, (step,))
    if isinstance(entry, Account):
        turn.explain(
            "Accounts",
            "Press any statement for more, at no cost. If you hold something that contradicts "
            "one, show it to them against that statement.",
        )


def _just_told(turn: AnyTurn, note: str) -> bool:
    """Whether the story's last words were these, so that the player would read them twice."""
    last = turn.events[-1] if turn.events else None
    return bool(last and last.kind == "narration" and last.text.endswith(note))


@contextmanager
def unlawfully(turn: AnyTurn, unlawful: bool) -> Iterator[None]:
    """Whatever is found meanwhile is tainted, if it is found unlawfully."""
    case, before = turn.state.case, turn.state.case.trespassing
    case.trespassing = before or unlawful
    yield
    case.trespassing = before


def names_of(turn: AnyTurn, entries: Iterable[str]) -> list[str]:
    """What the notebook calls these entries."""
    return [*map(turn.episode.name_of, dict.fromkeys(map(turn.episode.listed_as, entries)))]


def hear_of(turn: AnyTurn, *people: str) -> None:
    known = turn.state.people.known
    for who in people:
        if who in turn.episode.cast and who not in known and not turn.alias(who):
            known.append(who)


def meet(turn: AnyTurn, who: str) -> None:
    if who not in turn.state.people.met:
        turn.state.people.met.append(who)
        hear_of(turn, who)
        run(turn, turn.person(who).body)


def go(turn: AnyTurn, scene: str, depth: int = 0) -> None:
    """Sets where the story goes next. The most deeply indented `go:` wins, then the first."""
    if turn.next is None or depth > turn.next[1]:
        turn.next = scene, depth


def call_scene(turn: AnyTurn, kind: str, foe: str = "", wheels: bool = False) -> None:
    """Starts a side scene against someone, or against a stranger rolled for it."""
    if not foe:
        stats = turn.rulebook.random_foe(turn.chance.stream("events"))
        foe = enlist(turn, turn.flavor("names"), stats)
    turn.cutting_in = side_scene(kind, foe, wheels)


def enlist(turn: AnyTurn, name: str, stats: dict[str, Any]) -> str:
    """Gives an id to someone whom the script does not know."""
    strangers = turn.state.people.strangers
    strangers[who := f"stranger-{len(strangers) + 1}"] = Stranger(name, stats)
    return who


def standing_in(turn: AnyTurn, outcome: str) -> tuple[str, ...]:
    """An outcome of the scene in hand, and then those that its rules play in its place."""
    return outcome, *turn.rulebook.contests[turn.scene.kind].FALLS_BACK.get(outcome, ())


def finish(turn: AnyTurn, *outcomes: str) -> None:
    """Ends the contest in hand with the first of these outcomes that its author wrote."""
    scene = turn.scene_as(ContestScene)
    written, ranked = scene.passages(), scene.outcomes()
    taken = next((written[name] for name in outcomes if name in written), ())
    better = ranked[: ranked.index(outcomes[0])]
    leave_contest(turn, outcomes[0])
    turn.chance.stir(1 if better else -1)
    late_clues.miss(turn, [written[name] for name in better if name in written], taken)
    run(turn, taken)


def leave_contest(turn: AnyTurn, outcome: str) -> None:
    """Ends the contest in hand, and plays nothing."""
    turn.contest = None
    turn.emit("change", outcome, turn.scene.name, "outcome", secret=True)


def sway_next_roll(turn: AnyTurn, steps: int) -> None:
    if steps > 0 and turn.state.luck.rig == "fail":
        # It could make a roll a sure thing, in a game where all are meant to fail.
        return
    turn.chance.bonus += steps
    turn.emit("change", f"Your next roll is {'easier' if steps > 0 else 'harder'}.")


def pass_time(turn: AnyTurn, minutes: int) -> None:
    """Spends time that no option showed beforehand, and says so."""
    clock = turn.state.clock
    before = clock.now - clock.slack
    turn.spend(minutes)
    if turn.episode.deadline and (change := clock.now - clock.slack - before):
        verb = "costs" if change > 0 else "will save"
        turn.emit("change", f"That {verb} you {span(abs(change))}.")


def _narrate(turn: AnyTurn, step: Prose) -> None:
    if (speaker := _speaker(turn, step)) is not None:
        if speaker:
            hear_of(turn, step.speaker)
        fill: Callable[[str], str] = turn.fill
        if not is_fixed(step.text) and step.line in turn.game.show.descriptions:
            dice, used = turn.chance.stream("flavor"), turn.state.luck.drawn
            keep = keeping(turn.story.described, step)
            fill = partial(filled, turn, slots={}, dice=dice, used=used, rolled=keep)
        text, blocks = told(turn, step, fill)
        turn.say(text, speaker, blocks)


def _speaker(turn: AnyTurn, step: Prose) -> str | None:
    """Who says a paragraph that is about to be shown. None leaves out an absent partner's line."""
    who = name = step.speaker
    if who and who in turn.episode.cast:
        name = turn.alias(who) or turn.name(who)
    elif who and not (name := turn.rulebook.partner(turn) if who == "partner" else turn.hero.name):
        return None
    if turn.game.on_prose:
        turn.game.on_prose(step)
    return name


def _do(turn: AnyTurn, step: Do) -> None:
    levels, name, number = turn.story.levels, step.name, step.number
    match step.verb:
        case "go":
            go(turn, name, number)
        case "clue":
            give(turn, name)
        case "set":
            levels[name] = number
        case "count":
            levels[name] = levels.get(name, 0) + number
        case "time":
            pass_time(turn, number)
        case "meet":
            meet(turn, name)
        case "arrest" | "escape":
            people = turn.state.people
            lists = people.arrested, people.escaped
            into, out_of = lists if step.verb == "arrest" else lists[::-1]
            into[:] = dict.fromkeys((*into, name))
            out_of[:] = (who for who in out_of if who != name)
        case "win" | "lose":
            settle_stake(turn, name, step.verb == "win")
        case "bonus":
            sway_next_roll(turn, number)
        case "setback":
            for _ in range(number):
                turn.rulebook.setback(turn)
        case "tip":
            late_clues.bring_forward(turn, number)
        case "call" if name == CHOOSE:
            turn.story.calling = True
        case "call":
            call_scene(turn, name, wheels=bool(number))
        case "deal-a-case":
            turn.emit("change", "A case is dealt.", tag=DEALING + name)
        case "outcome":
            if turn.contest:
                finish(turn, name)
        case _:
            turn.rulebook.effect(turn, step)
