"""Faults in a case: what cannot be had, what proves too little or too much, and filler."""

from solo.case import solver
from solo.case.model import ASKED, WHO, Challenge, Question
from solo.engine.evidence import answers_to
from solo.script.parts import Deduction, Part, Statement
from solo.text import listed
from solo.workbench.blanks import check_blanks, mistaken, uncollected
from solo.workbench.graph import Fact
from solo.workbench.reachability import PROOF, answer_facts
from solo.workbench.survey import ANOTHER_WAY, Cut, Survey
from solo.workbench.suspicion import Suspicion, likeliest


def check_case(survey: Survey) -> None:
    for cut in survey.cuts:
        _entries(survey, cut)
        check_blanks(survey, cut)
        _stakes(survey, cut)
        if not cut.episode.case.questions:
            continue
        _innocents(survey, cut)
        if PROOF in cut.reached:
            _no_reasoning(survey, cut)
            _singled_out(survey, cut)
        else:
            _no_proof(survey, cut)
    _pasted_answers(survey)
    if all(cut.episode.case.challenges and PROOF in cut.reached for cut in survey.cuts):
        _filler(survey)


def _entries(survey: Survey, cut: Cut) -> None:
    def lacking(sort: str, part: Part) -> bool:
        # What every cut shares may be meant for some of them: one suspect's alibi is true.
        twins = [other.episode.entries.get(part.id) for other in survey.cuts]
        shared = all(twin and twin.line == part.line for twin in twins)
        return not any((sort, part.id) in c.reached for c in (survey.cuts if shared else [cut]))

    entries = cut.episode.entries
    for part in entries.values():
        what = f'The {part.kind} "{part.name}" can never be'
        if lacking("has", part):
            if survey.beyond_limits(cut, ("has", part.id), f"{what} had"):
                continue
            routes = part.routes if isinstance(part, Deduction) else ()
            parts = [entry for route in routes for entry in route]
            missing = [
                entries[e].name for e in parts if e in entries and lacking("has", entries[e])
            ]
            if missing:
                fix = f'It needs "{missing[0]}", which cannot be had either.'
            elif unsaid := uncollected(cut, cut.episode.case.deductions.get(part.id)):
                fix = unsaid
            elif ring := _circle(cut, ("has", part.id)):
                needed = cut.episode.name_of(ring[1])
                said = f'{what} had: the way to it needs "{needed}", which needs it in turn.'
                survey.error(ring[0], said, ANOTHER_WAY, cut)
                continue
            elif parts:
                fix = 'Its entries are never in the same cut. Check their "only:" lines.'
            else:
                fix = f'Put "clue: {part.name}" in a passage that can be reached.'
            survey.error(part.line, f"{what} had.", fix, cut)
        elif _false(part) and ("has", part.id) in cut.reached and lacking("broke", part):
            if survey.beyond_limits(cut, ("broke", part.id), f"{what} broken"):
                continue
            fix = 'Name an entry that can be had in "broken by:", or make it a "## Clue:".'
            survey.error(part.line, f'Nothing breaks the claim "{part.name}".', fix, cut)


def _circle(cut: Cut, goal: Fact) -> tuple[int, str] | None:
    """An entry that a goal needs and that needs the goal, after the line that asks for it."""
    graph = cut.graph
    queue, freed = [goal], graph.reach(given=[goal])
    for fact in queue:
        for rule in graph.sources.get(fact, ()):
            for need in (n for n in rule.needs if n not in cut.reached and n not in queue):
                if need[0] == "has" and need in freed and rule.line:
                    return rule.line, need[1]
                queue.append(need)
    return None


def _pasted_answers(survey: Survey) -> None:
    """One cut's own answer that names its culprit, left standing in a cut where it clears them."""
    false = {cut.id: mistaken(cut) for cut in survey.cuts}
    said = [
        (cut, name, each)
        for cut in survey.cuts
        for name, each in cut.episode.case.deductions.items()
        if each.sentence and name not in false[cut.id]
    ]
    charges = {
        (name, each.sentence.frame, each.sentence.answers[0]): cut.episode
        for cut, name, each in said
        if each.sentence and cut.episode.case.culprit in each.sentence.answers[0]
    }
    for cut, name, each in said:
        assert each.sentence
        other = charges.get((name, each.sentence.frame, each.sentence.answers[0]))
        if other and (who := other.case.culprit) in each.clears:
            assert who
            words = (
                f'This clears {other.name_of(who)} in the words that accuse them in "{other.cut}".'
            )
            line = cut.episode.entries[name].line_of("says")
            survey.warn(line, words, "Change the answer in brackets to this cut's.", cut)


def _stakes(survey: Survey, cut: Cut) -> None:
    for name, stake in cut.episode.stakes.items():
        if ("won", name) not in cut.reached:
            if survey.beyond_limits(cut, ("won", name), f'"{stake.name}" can never be won'):
                continue
            fix = f'Put "win: {stake.name}" in a passage that can be reached, or add "won if:".'
            survey.error(stake.line, f'The stake "{stake.name}" can never be won.', fix, cut)
        elif ("lost", name) not in cut.reached:
            fix = f'Put "lose: {stake.name}" in a passage that can be reached, or add "lost if:".'
            survey.warn(stake.line, f'The stake "{stake.name}" can never be lost.', fix, cut)


def _false(part: Part) -> bool:
    """A statement may simply be true, unless its author says what breaks it."""
    return part.kind == "claim" or (isinstance(part, Statement) and bool(part.broken_by))


def _no_proof(survey: Survey, cut: Cut) -> None:
    episode, case = cut.episode, cut.episode.case
    if PROOF in cut.graph.reach():
        return
    if case.culprit and ("known", case.culprit) not in cut.reached:
        part = episode.cast[case.culprit]
        said = f"The player never hears of {part.name}, and so cannot accuse them."
        survey.error(part.line, said, f'Add "with: {part.name}" to a scene or place.', cut)
    for challenge in case.challenges_for(case.truth):
        if ("answer", challenge.id) not in cut.reached:
            said = "Nothing that can be had meets this challenge, so the case cannot be proved."
            fix = uncollected(cut, challenge) or 'Name an entry that can be had in "answered by:".'
            survey.error(episode.challenges[challenge.id].line, said, fix, cut)


def _innocents(survey: Survey, cut: Cut) -> None:
    episode, case = cut.episode, cut.episode.case
    truth = case.truth
    false = mistaken(cut)
    for name, deduction in case.deductions.items():
        sound = ("has", name) in cut.reached and name not in false
        if sound and {*deduction.clears} & {*truth}:
            fix = 'Keep it out of this cut with "only:", or change "clears:".'
            survey.error(episode.entries[name].line, "This clears the right answer.", fix, cut)
    for index, question in enumerate(case.questions):
        for wrong in (name for name in question.choices if name != question.answer):
            asked = case.challenges_for((*truth[:index], wrong, *truth[index + 1 :]))
            cases = [_points_at(cut, challenge, question, wrong) for challenge in asked]
            if "" not in cases and "them" in cases:
                said = f"Every challenge can be met against {question.choices[wrong]}, wrongly."
                fix = "Leave one that only the truth can meet, or the player is punished for proof."
                survey.error(episode.challenges[asked[0].id].line, said, fix, cut)


def _points_at(cut: Cut, challenge: Challenge, question: Question, wrong: str) -> str:
    """Whether a challenge can be met against a wrong answer: by evidence that singles out `them`,
    by evidence that fits `anyone`, or not at all."""
    facts = [fact for fact in answer_facts(cut.episode, challenge) if fact in cut.reached]
    if challenge.against and question.answer not in challenge.against:
        return (
            ("them" if facts else "") if wrong in challenge.against else ("anyone" if facts else "")
        )
    # The culprit is asked this too, so only `about:` says whom an answer fits.
    named = [{*cut.episode.entries[name].about} & {*question.choices} for _, name in facts]
    if {wrong} in named and any(question.answer in subjects for subjects in named):
        return "them"
    return "anyone" if any(question.answer not in subjects for subjects in named) else ""


def _no_reasoning(survey: Survey, cut: Cut) -> None:
    if PROOF in cut.graph.reach(lambda rule: rule.tag in ("reasoning", "verdict")):
        first = next(iter(cut.episode.challenges.values()), survey.show.script.header)
        said = "The case can be won with no deduction made and no claim broken."
        fix = 'Add a "## Challenge:" that only a deduction or a broken claim answers.'
        survey.warn(first.line, said, fix, cut, "no reasoning")


def _singled_out(survey: Survey, cut: Cut) -> None:
    episode, case = cut.episode, cut.episode.case
    held = {name for sort, name in cut.reached if sort == "has"} - mistaken(cut)
    broken = {name for sort, name in cut.reached if sort == "broke"}
    meeting = {c.id: [*held.intersection(answers_to(case, c, broken))] for c in case.challenges}
    for question in case.questions:
        found = likeliest(Suspicion(episode, question).weights(held, meeting))
        others = [question.choices[name] for name in found if name != question.answer]
        if not others or question.answer in solver.cleared(case, held):
            continue
        truth, asked = question.choices[question.answer], case.challenges_for(case.truth)
        said = (
            f"Nothing in the evidence tells {truth} from {listed(others, 'or')}."
            if question.answer in found
            else f"The evidence points at {listed(others)} more than at {truth}."
        )
        fix = f'Let an entry with "about: {truth}" meet a challenge, or use "clears:".'
        if question.id != WHO:
            line = episode.questions[question.id.removeprefix(ASKED)].line
        elif asked:
            line = episode.challenges[asked[0].id].line_of("answered-by")
        else:
            line = episode.cast[question.answer].line
        survey.error(line, said, fix, cut)


def _filler(survey: Survey) -> None:
    useful: set[Fact] = set()
    for _, episode, graph, reached, _ in survey.cuts:
        goals = [("answer", challenge.id) for challenge in episode.case.challenges]
        goals += [("has", name) for name, each in episode.case.deductions.items() if each.clears]
        goals += [
            ("has", name) for each in episode.case.inquiries.values() for name in each.deductions
        ]
        goals += [("won", name) for name in episode.stakes]
        goals += [("lead", place.id) for place in episode.places.values()]
        goals += [("scene", part.id) for part in episode.scenes.values() if part.kind == "ending"]
        useful |= graph.behind(goals, reached)
    for cut in survey.cuts:
        for place in cut.episode.places.values():
            lead = ("lead", place.id) in cut.reached and place.id != cut.episode.start
            if lead and ("scene", place.id) not in useful:
                said = f'"{place.name}" is filler: it feeds no proof, clears nobody, opens no lead.'
                fix = "Give it a clue that a deduction, a claim or a challenge uses."
                survey.warn(place.line, said, fix, waiver="filler")
