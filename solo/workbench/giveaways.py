"""What would tell a player which cut they are in, before any clue does."""

from collections.abc import Iterator

from solo.script.parts import Part, Statement, Suspect
from solo.script.steps import Choice, Prose, Text
from solo.workbench.graph import Reached
from solo.workbench.survey import Cut, Survey

# What is seen, of what; the line that sets it; and how it looks.
Look = tuple[tuple[str, str], int, object]

_LEAD = {"lead": "label", "about": "subject", "takes": "cost", "warrant": "warrant"}
_LEAD |= {"closes": "closing time"}


def check_giveaways(survey: Survey) -> None:
    cuts = survey.cuts
    if len(cuts) < 2:
        return
    # Once the player holds what only some cuts have, the difference is earned.
    facts = [{fact for fact in cut.reached if fact[0] in ("has", "broke")} for cut in cuts]
    own = set.union(*facts) - set.intersection(*facts)
    early = [cut.graph.reach(lambda r: r.gives in own or r.tag == "verdict") for cut in cuts]
    common = {name for sort, name in early[0] if sort in ("scene", "here")}
    common = {n for n in common if all(("scene", n) in e or ("here", n) in e for e in early)}
    looks = [
        {what: (line, look) for what, line, look in _looks(cut, reached, common)}
        for cut, reached in zip(cuts, early, strict=True)
    ]
    for what in {what for each in looks for what in each}:
        versions = [each[what] for each in looks if what in each]
        line, fix = max(line for line, _ in versions), "Let only the prose and the clues differ."
        if len(versions) < len(cuts):
            said = "" if what[0] else f"Only some cuts have {what[1]}"
        elif any(look != versions[0][1] for _, look in versions):
            said = f"The {what[0]} of {what[1]} differs by cut"
        else:
            continue
        if said:
            survey.warn(line, f"{said}, which gives the truth away.", fix, waiver="tell")


def _looks(cut: Cut, reached: Reached, common: set[str]) -> Iterator[Look]:
    episode = cut.episode
    for place in (place for place in episode.places.values() if ("lead", place.id) in reached):
        name = f'the lead "{place.name}"'
        yield ("", name), place.line, None
        yield from (((said, name), place.line, getattr(place, key)) for key, said in _LEAD.items())
    part: Part
    for part in (*episode.scenes.values(), *episode.cast.values()):
        for choice in part.choices if part.id in common else ():
            if ("option", choice.key) in reached and choice.listed:
                yield from _option(part, choice)
    for part in episode.cast.values():
        if isinstance(part, Suspect) and ("known", part.id) in reached:
            yield ("", f"the suspect {part.name}"), part.line, None
            yield ("role", part.name), part.line, part.role
    for part in episode.entries.values():
        if isinstance(part, Statement) and ("has", part.account) in reached:
            name = f'"{part.name}" in "{episode.name_of(part.account)}"'
            yield ('"chart:" line', name), part.line, bool(part.chart)
            yield ("reply", name), part.line, bool(part.body)
    for challenge in episode.case.challenges:
        part = episode.challenges[challenge.id]
        name, words = f'the challenge "{part.name}"', [s for s in part.body if isinstance(s, Prose)]
        yield ("", name), part.line, None
        yield ("wording", name), part.line, [_plain(step.text) for step in words]
        yield ("sentence", name), part.line, challenge.sentence and challenge.sentence.frame
        yield ('"against:"', name), part.line, {*challenge.against}
    for stake in episode.stakes.values():
        yield ("", f'the stake "{stake.name}"'), stake.line, None
    for inquiry in episode.case.inquiries.values():
        deductions = [episode.case.deductions[each] for each in inquiry.deductions]
        line, sentence = episode.entries[inquiry.deductions[0]].line, deductions[0].sentence
        if any(("has", entry) in reached for d in deductions for r in d.routes for entry in r):
            yield ("sentence", f'the question "{inquiry.text}"'), line, sentence and sentence.frame
    for question in episode.questions.values():
        yield ("list of choices", f'"{question.name}"'), question.line, question.answers


def _option(part: Part, choice: Choice) -> Iterator[Look]:
    name = f'the option "{choice.id.replace("-", " ")}" of "{part.name}"'
    yield ("", name), choice.line, None
    yield ("label", name), choice.line, _plain(choice.label)
    yield ("cost", name), choice.line, choice.minutes
    yield ("subject", name), choice.line, choice.about
    yield ("roll", name), choice.line, choice.roll and choice.roll.check


def _plain(text: Text) -> str:
    return "".join(map(str, text))
