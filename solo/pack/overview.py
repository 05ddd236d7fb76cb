"""The GM's first page: the truth, the cast, the proof, the stakes and the clock."""

from collections import defaultdict
from collections.abc import Iterator
from html import escape

from solo.case.model import WHO
from solo.pack.binder import Binder
from solo.pack.conditions import in_words
from solo.pack.passages import Teller
from solo.pack.tags import boxes, bullets, grid, noted, tag, titled
from solo.script.parts import Beat, Clue, ContestScene, EndingScene, Part, Place
from solo.script.steps import Do, Notice, Prose, Roll, words_of
from solo.text import capital, listed, sentence, span

# As much of the reasoning as leaves room for all else on one page.
REASONING_LETTERS = 1400


def overview(binder: Binder) -> str:
    game, header = binder.game, binder.episode.header
    facts = [
        game.rulebook.title,
        f"starring {game.hero.name}",
        binder.episode.cut and f"cut: {binder.episode.cut}",
        header.how_hard,
    ]
    top = [
        tag("p", "For the GM only", "stamp"),
        tag("h1", escape(binder.episode.title)),
        tag("p", escape(" · ".join(filter(None, facts))), "facts"),
        Teller(binder).passage(header.body),
    ]
    panels = [
        titled("h3", "The truth", _truth(binder)),
        titled("h3", "What the proof needs", [bullets(_proof(binder))]),
        titled("h3", "Cast", [bullets(_cast(binder))]),
        titled("h3", "Stakes", [bullets(_stakes(binder))]),
        titled("h3", "The clock", [grid((), _clock(binder), "clock")]),
        titled("h3", "Beats, which cut in once", [bullets(_beats(binder))]),
        titled("h3", "Late calls, if the dice withhold a clue", _late_calls(binder)),
        titled("h3", "Endings", [] if binder.case.questions else [bullets(_endings(binder))]),
    ]
    return tag("section", [tag("header", top), tag("div", panels, "columns")], "overview")


def _truth(binder: Binder) -> Iterator[str]:
    for question in binder.case.questions:
        answer = tag("b", binder.answer(question.answer))
        said = f"{answer} did it." if question.id == WHO else f"{escape(question.text)} {answer}"
        yield tag("p", said, "verdict")
    yield bullets(_conclusions(binder))
    wrong = (part for part in binder.deductions if part.id in binder.mistaken)
    yield noted("Seems so, and is not:", binder.refs(wrong))
    liars: defaultdict[str, list[str]] = defaultdict(list)
    for lie in binder.lies:
        liars[lie.by].append(binder.badge(lie) if lie.by else binder.ref(lie))
    told = (f"{binder.person(who)} {' '.join(lies)}" for who, lies in liars.items() if who)
    yield noted("Lies:", ", ".join(told))
    yield noted("False:", ", ".join(liars[""]))


def _conclusions(binder: Binder) -> Iterator[str]:
    """Each true deduction, and its first paragraph while there is room, the proof's own first."""
    asked = binder.case.challenges_for(binder.case.truth)
    proof = {name for challenge in asked for name in challenge.answered_by}
    sound = [part for part in binder.deductions if part.id not in binder.mistaken]
    reasons, room = {}, REASONING_LETTERS
    for part in sorted(sound, key=lambda part: part.id not in proof):
        first = next((s for s in part.body if isinstance(s, Prose) and not s.block), None)
        if first and len(words_of(first.text)) <= room:
            room -= len(words_of(first.text))
            reasons[part.id] = Teller(binder, part).line(first.text)
    return (f"<b>{binder.ref(part)}</b><br>{reasons.get(part.id, '')}" for part in sound)


def _proof(binder: Binder) -> Iterator[str]:
    for challenge in binder.case.challenges_for(binder.case.truth):
        part = binder.episode.challenges[challenge.id]
        yield f"{tag('b', binder.ref(part))} {proof_of(binder, challenge.id)}"


def proof_of(binder: Binder, challenge: str) -> str:
    answers = binder.map.answers(binder.episode.challenges[challenge])
    ways = [
        f"disproving {binder.ref(entry)}" if entry.id in binder.case.claims else binder.ref(entry)
        for entry in answers
    ]
    return capital(listed(ways, "or")) or "Nothing meets it in this cut."


def _cast(binder: Binder) -> Iterator[str]:
    for person in sorted(binder.episode.cast.values(), key=lambda p: p.kind != "suspect"):
        role = [person.role, "suspect" if person.kind == "suspect" else ""]
        said = "; ".join(Teller(binder).line((words,)) for words in role if words)
        yield ", ".join(filter(None, (tag("b", binder.ref(person)), said)))


def _stakes(binder: Binder) -> Iterator[str]:
    for stake in binder.episode.stakes.values():
        won = [binder.badge(part) for part in binder.episode.parts() if _wins(part, stake.id)]
        ways = [f"in {listed([*filter(None, won)], 'or')}"] if any(won) else []
        ways += [f"if {in_words(binder, stake.won_if)}"] if stake.won_if else []
        ways += ["unless it is lost"] if stake.otherwise == "won" else []
        how = f" Won {', or '.join(ways)}." if ways else ""
        if not isinstance(stake.known, bool):
            how = f" Tell them once {in_words(binder, stake.known, brief=True)}.{how}"
        yield f"{boxes(1)} <b>{escape(sentence(stake.name))}</b>{how}"


def _wins(part: Part, stake: str) -> bool:
    return any(isinstance(s, Do) and (s.verb, s.name) == ("win", stake) for s in part.steps())


def _clock(binder: Binder) -> Iterator[tuple[str, str]]:
    episode = binder.episode
    marks = [(0, f"Start at {binder.ref(episode.scenes[episode.start])}.")]
    for scene in binder.map.scenes.values():
        if isinstance(scene, Place) and scene.closes is not None:
            marks.append((scene.closes, f"{binder.ref(scene)} closes."))
    for stake in episode.stakes.values():
        if stake.until is not None:
            marks.append((stake.until, f"“{escape(stake.name)}” is lost, if still open."))
    if episode.deadline:
        marks.append((episode.deadline, "<b>Time is up.</b>"))
    for minutes, what in sorted(marks, key=lambda mark: mark[0]):
        yield binder.moment(minutes), what


def _beats(binder: Binder) -> Iterator[str]:
    for beat in binder.episode.beats:
        if binder.number(beat) and beat.when:
            due = f"when {in_words(binder, beat.when, brief=True)}"
            when = "at the start" if beat.when is True else due
            if isinstance(beat, Beat) and beat.delay:
                when = f"{span(beat.delay)} from {when.removeprefix('at ')}"
                if beat.unless:
                    when += f", unless {in_words(binder, beat.unless, brief=True)}"
            yield f"{boxes(1)} {tag('b', binder.ref(beat))} {when}"


def _endings(binder: Binder) -> Iterator[str]:
    for scene in binder.map.scenes.values():
        if isinstance(scene, EndingScene):
            yield ", ".join(filter(None, (binder.ref(scene), scene.result)))


def _late_calls(binder: Binder) -> Iterator[str]:
    waits: defaultdict[int, list[Clue]] = defaultdict(list)
    missable = missable_clues(binder)
    for card in binder.cards:
        if isinstance(card, Clue) and card.late is not None and card.id in missable:
            waits[card.late].append(card)
    for minutes, cards in sorted(waits.items()):
        yield noted(f"After {span(minutes)}:", binder.refs(cards))


def missable_clues(binder: Binder) -> set[str]:
    """The clues that a roll, a sharp eye or a contest leads to, and bad luck does not."""
    found, clues = set[str](), binder.episode.clues_from
    for part in binder.episode.parts():
        for step in part.steps() if binder.number(part) else ():
            if isinstance(step, Roll):
                found |= clues(step.success) - clues(step.failure, False)
            elif isinstance(step, Notice):
                found |= clues(step.found)
        if isinstance(part, ContestScene) and binder.number(part):
            written = part.passages()
            *better, worst = (written.get(key, ()) for key in part.outcomes())
            found |= clues(sum(better, ())) - clues(worst, False)
    return found
