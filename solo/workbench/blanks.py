"""Faults in the questions that a player answers with a sentence."""

from collections.abc import Iterable
from functools import partial

from solo.case import solver
from solo.case.model import Challenge, Deduction
from solo.text import counted
from solo.workbench.conditions import opens_at
from solo.workbench.graph import Fact, Reached, Rule
from solo.workbench.reachability import PROOF, word_facts
from solo.workbench.survey import Cut, Survey

FEWEST_WORDS = 3


def mistaken(cut: Cut) -> set[str]:
    """The conclusions that are struck out once every claim that can be broken is."""
    case = cut.episode.case
    return solver.fallen_with(
        case, [name for name in case.claims if ("broke", name) in cut.reached]
    )


def uncollected(cut: Cut, asker: Deduction | Challenge | None) -> str:
    """What to do about a word of an answer that the player can never have, if there is one."""
    if not asker or not (sentence := asker.sentence):
        return ""
    lacking = [
        [f for f in word_facts(sentence, a) if f not in cut.reached] for a in sentence.answers
    ]
    if not all(lacking):
        return ""
    word = cut.episode.name_of(lacking[0][0][1])
    return f'The player never meets the word "{word}". List it in something that they can reach.'


def check_blanks(survey: Survey, cut: Cut) -> None:
    episode, case, false = cut.episode, cut.episode.case, mistaken(cut)
    opening = cut.graph.reach(_is_optional)
    for inquiry in case.inquiries.values():
        parts = [episode.entries[name] for name in inquiry.deductions]
        had = [part for part in parts if ("has", part.id) in cut.reached]
        true = [part for part in had if part.id not in false]
        routes = (route for name in inquiry.deductions for route in case.deductions[name].routes)
        raised = any(("has", entry) in cut.reached for route in routes for entry in route)
        if had and not true:
            said = f'Every answer to "{inquiry.text}" is struck out in the end.'
            fix = 'Add a deduction with the same "ask:" for the truth, or write "stands: yes".'
            survey.warn(had[0].line, said, fix, cut)
        elif len(true) > 1:
            said = f'"{inquiry.text}" has another true answer on line {true[0].line}.'
            fix = 'A player can give only one. Make them one deduction with two "says:" lines.'
            survey.error(true[1].line, said, fix, cut)
        elif raised and not had and len(survey.cuts) > 1 and survey.is_sound:
            said = f'"{inquiry.text}" is raised, and can never be answered.'
            survey.warn(parts[0].line, said, 'Answer it here too, or add "only:".', cut)
        for part in had:
            deduction, line = case.deductions[part.id], part.line_of("says")
            _few_words(survey, cut, opening, deduction, ("has", part.id), line)
    for challenge in case.challenges:
        line = episode.challenges[challenge.id].line_of("says")
        _few_words(survey, cut, opening, challenge, PROOF, line)


def _few_words(
    survey: Survey, cut: Cut, opening: Reached, asker: Deduction | Challenge, goal: Fact, line: int
) -> None:
    """Counts the words of a player who has done no more than it takes to get to the sentence."""
    blanks = asker.sentence.frame.kinds if asker.sentence else ()
    kinds = dict.fromkeys(kind for kind in blanks if kind != "choice")
    if all(_count(opening, kind) >= FEWEST_WORDS for kind in kinds):
        return
    if not (plan := cut.graph.cheapest([goal], partial(_effort, cut), {})):
        return
    taken = {id(rule) for rule in plan.rules}

    def skipped(rule: Rule) -> bool:
        return rule.gives == goal or (_is_optional(rule) and id(rule) not in taken)

    met = cut.graph.reach(skipped)
    for kind in kinds:
        if (count := _count(met, kind)) < FEWEST_WORDS:
            words = counted(count, kind, "people" if kind == "person" else "")
            said = f"The player may have met only {words} by now, so a blank here can be guessed."
            fix = (
                f"Give them {FEWEST_WORDS} or more that could fit, in the entries that it is from."
            )
            survey.warn(line, said, fix, cut)


def _is_optional(rule: Rule) -> bool:
    return bool(rule.move or rule.tag or rule.minutes or opens_at(rule.guard))


def _count(facts: Iterable[Fact], kind: str) -> int:
    return sum(sort == f"{kind} word" for sort, _ in facts)


def _effort(cut: Cut, rule: Rule) -> float | None:
    unsure = rule.tag in ("chance", "verdict", "favor")
    return None if rule in cut.blocked else rule.minutes + bool(rule.move) + 1000 * unsure
