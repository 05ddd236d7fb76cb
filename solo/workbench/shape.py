"""Faults in the shape of a story: what never plays, dead ends, and loops."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

from solo.script.episode import Episode
from solo.script.fields import spoken
from solo.script.parts import AnyScene, Part, Place
from solo.script.steps import Branch
from solo.text import DAY, time_of_day
from solo.workbench.exits import exits, leaves, targets
from solo.workbench.reachability import PROOF
from solo.workbench.survey import Cut, Survey

NO_WAY_OUT = 'The story can stop dead in "{}", with nothing left to choose.'
WAY_OUT_FIX = 'Give every option and outcome a "go:", or add a way out that stays open.'

_REACH_FIXES = {
    "place": 'Check that its "opens:" can come true, or lead there with "go:".',
    "beat": 'Check that its "when:" can come true.',
    "event": 'Check that its "when:" can come true.',
    "ending": 'Lead there with "go:" or, in a case, give it a "verdict:".',
}


def check_shape(survey: Survey) -> None:
    for cut in (cut for cut in survey.cuts if PROOF not in cut.reached and cut.blocked):
        if PROOF in cut.graph.reach():
            survey.beyond_limits(cut, PROOF, "The case cannot be proved")
    _never_played(survey)
    for cut in survey.cuts:
        _loops(survey, cut)
        _tomorrow(survey, cut)
        if not cut.episode.case.questions:
            _dead_ends(survey, cut)


def _tomorrow(survey: Survey, cut: Cut) -> None:
    """A time a little before the start is the next day's, and so never comes."""
    episode = cut.episode
    times = [(place.line_of("closes"), place.closes) for place in episode.places.values()]
    times += [(stake.line_of("until"), stake.until) for stake in episode.stakes.values()]
    for line, time in times:
        if time and episode.deadline and max(episode.deadline, DAY // 2) < time < DAY:
            start, then = time_of_day(episode.clock), time_of_day(episode.clock + time)
            said = f"The episode starts at {start}, so {then} comes only after time is up."
            survey.warn(line, said, "Give a time within the episode, or take the line out.")


def _never_played(survey: Survey) -> None:
    reached = {fact for cut in survey.cuts for fact in cut.reached}
    part: Part
    for cut in survey.cuts:
        episode = cut.episode
        for part in episode.scenes.values():
            if ("scene", part.id) not in reached:
                fix = _REACH_FIXES.get(part.kind, f'Lead there with "go: {part.name}".')
                said = f'The {spoken(part.kind)} "{part.name}" can never be reached'
                if not survey.beyond_limits(cut, ("scene", part.id), said):
                    survey.error(part.line, f"{said}.", fix)
            elif part.choices and part.kind != "place" and leaves(part.body):
                said = 'This option is never offered, because a "go:" above it always leaves first.'
                survey.warn(part.choices[0].line, said, 'Move the "go:" under an option.')
            else:
                _never_offered(survey, cut, part, reached)
        for part in episode.cast.values():
            if ("here", part.id) in reached or not any(choice.listed for choice in part.choices):
                _never_offered(survey, cut, part, reached)
            else:
                where = "place" if episode.places else "scene"
                said = f"The player never gets to choose among the options of {part.name}."
                survey.warn(part.line, said, f'Add "with: {part.name}" to a {where}.')


def _never_offered(survey: Survey, cut: Cut, part: Part, reached: set[tuple[str, str]]) -> None:
    for choice in part.choices:
        if ("option", choice.key) not in reached:
            key = "shown" if choice.shown else "asked" if choice.asked else "if"
            fix = f'Check that its "{key}:" can come true.'
            way = cut.graph.obstacle(("option", choice.key), cut.reached, cut.blocked.get)
            why = f": {cut.blocked[way[-1]]}" if way else ""
            if way and way[-1].line != choice.line and not survey.is_sound:
                continue
            survey.warn(choice.line, f"This option is never offered{why}.", fix)


def _loops(survey: Survey, cut: Cut) -> None:
    """Finds scenes that always go on at once, and only ever to others like them."""
    scenes = cut.episode.scenes
    arrivals = {
        name: part.again if isinstance(part, Place) else part.body
        for name, part in scenes.items()
        if ("scene", name) in cut.reached and part.kind != "ending"
    }
    onward = {name: targets(passage) for name, passage in arrivals.items() if leaves(passage)}
    trapped = {*onward} - _leading_to({*scenes} - {*onward}, onward)
    told: set[str] = set()
    for name in (name for name in onward if name in trapped):
        trail = set[str]()
        while name not in told:
            told.add(name)
            trail.add(name)
            name = onward[name][0]
        if name in trail:
            said = f'The story goes round in a circle at "{scenes[name].name}", with no move for '
            fix = 'Put one "go:" of the circle under an option.'
            survey.error(scenes[name].line, said + "the player.", fix, cut)


def _dead_ends(survey: Survey, cut: Cut) -> None:
    """In a case the player can always accuse or walk away. A story has only its endings."""
    episode, reached = cut.episode, cut.reached
    played = {name: part for name, part in episode.scenes.items() if ("scene", name) in reached}
    endings = [name for name, part in played.items() if part.kind == "ending"]
    if not endings and not episode.deadline:
        fix = 'Add an "## Ending:", and lead there with "go:".'
        survey.error(survey.show.script.header.line, "The story can never end.", fix, cut)
    elif _only_scenes(episode):
        dead = [name for name, part in played.items() if _runs_out(survey, part)]
        for name in dead:
            survey.error(played[name].line, NO_WAY_OUT.format(played[name].name), WAY_OUT_FIX, cut)
        onward = {name: [to for _, to in exits(part)] for name, part in played.items()}
        # A scene that goes straight on is either a loop, told above, or the way to one of these.
        traps = {*played} - _leading_to([*endings, *dead], onward) if endings else set()
        for part in (played[name] for name in traps if played[name].choices):
            if not episode.deadline:
                said = f'No ending can be reached from "{part.name}".'
                survey.error(part.line, said, 'Give it a "go:" that leads towards one.', cut)


def _only_scenes(episode: Episode) -> bool:
    """Whether nothing but a scene's own `go:` moves the story on. If not, bots must try it."""
    others = (*episode.beats, *episode.events, *episode.cast.values())
    return not episode.places and not any(any(exits(part)) for part in others)


def _runs_out(survey: Survey, part: AnyScene) -> bool:
    if part.kind in ("ending", "event") or part.when or targets(part.body):
        return False
    if part.kind in survey.show.rulebook.contests:
        return not any(exits(part))
    listed = [choice for choice in part.choices if choice.listed]
    if part.kind == "act":
        return not listed or any(not targets(choice.body) for choice in listed)
    return all(choice.once and not leaves(choice.body) for choice in listed) and not any(
        # What a condition allows, only play can tell.
        targets(choice.body) and any(isinstance(step, Branch) for step in choice.body)
        for choice in listed
    )


def _leading_to(goals: Iterable[str], onward: Mapping[str, list[str]]) -> set[str]:
    backward = defaultdict(list)
    for name, following in onward.items():
        for to in following:
            backward[to].append(name)
    queue = list(goals)
    found = set(queue)
    for name in queue:
        queue += (new := {*backward[name]} - found)
        found |= new
    return found
