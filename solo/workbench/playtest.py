"""Many bot games, on all cores, added up."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from multiprocessing import get_context
from random import Random
from typing import Any, NamedTuple

from solo.case.model import VERDICTS, scored
from solo.engine.game import Game, Production
from solo.engine.heroes import Hero
from solo.engine.loop import blank_state
from solo.engine.state import Rig, State
from solo.engine.turn import AnyTurn
from solo.library.files import own
from solo.library.heroes import hero_paths, read_hero
from solo.library.shows import Loaded, Sources, show_again
from solo.script.episode import Episode
from solo.script.steps import Prose
from solo.workbench.games import Played, as_typed, play_out, player_for

BATCH = 20
SEEDS = 10**9

_READ = frozenset(("narration", "speech", "clue", "deduction"))
_SENTENCE_END = re.compile(r"(?<!\bM[rs])(?<!\b[DS][rt])(?<!\bMrs)(?<!\b[A-Z])[.!?]+[\"”]?(?: |$)")


class Run(NamedTuple):
    hero: Hero[Any]
    seed: int


class Stuck(NamedTuple):
    hero: str
    seed: int
    line: int
    why: str
    moves: str


class Totals:
    """Counts by topic. They add up the same however the games are shared out."""

    def __init__(self) -> None:
        self.counts: defaultdict[str, Counter[Any]] = defaultdict(Counter)
        self.lines: set[int] = set()
        self.stuck: list[Stuck] = []

    def add(self, other: "Totals") -> None:
        for topic, counts in other.counts.items():
            self.counts[topic].update(counts)
        self.lines |= other.lines
        self.stuck += other.stuck


def heroes_for(loaded: Loaded, name: str | None) -> list[Hero[Any]]:
    """The hero asked for, or the episode's own, or else all that come with the rulebook."""
    if name or loaded.hero or loaded.show.script.header.hero:
        return [loaded.cast(name)]
    paths = hero_paths(loaded.show.rulebook.id)
    return [read_hero(path) for path in paths if path.parent != own("heroes")]


def seeds_for(show: Production[Any], seed: int, cut: str | None = None) -> Iterator[int]:
    """`seed` itself and then others drawn from it, keeping those that deal the cut."""
    dice = Random(f"seeds {seed}")
    while True:
        if cut in (None, show.cut_for(seed)):
            yield seed
        seed = dice.randrange(SEEDS)


def prose_in(episode: Episode) -> Iterator[Prose]:
    steps = (step for part in episode.parts() for step in part.steps())
    return (step for step in steps if isinstance(step, Prose))


def playtest(
    loaded: Loaded,
    runs: Sequence[Run],
    bot: str,
    rig: Rig = "",
    jobs: int = 1,
    progress: Callable[[int], object] = lambda _: None,
) -> Totals:
    size = max(BATCH, len(runs) // 100)
    batches = [runs[start : start + size] for start in range(0, len(runs), size)]
    totals = Totals()
    for batch, counted in zip(batches, _shared_out(loaded, batches, bot, rig, jobs), strict=True):
        totals.add(counted)
        progress(len(batch))
    return totals


def _shared_out(
    loaded: Loaded, batches: list[Sequence[Run]], bot: str, rig: Rig, jobs: int
) -> Iterator[Totals]:
    if min(jobs, len(batches)) == 1:
        yield from map(partial(_Counter(loaded.show).batch, bot, rig), batches)
        return
    # Workers get the text, not the path, which the GM may be editing meanwhile.
    pool = ProcessPoolExecutor(
        min(jobs, len(batches)), get_context("spawn"), _open_worker, (loaded.sources,)
    )
    try:
        yield from pool.map(partial(_work, bot, rig), batches)
    finally:
        pool.shutdown(cancel_futures=True)


class _Counter:
    def __init__(self, show: Production[Any]) -> None:
        self.show = show
        # By identity, because stock events have line numbers of their own.
        cuts = show.script.cuts.values()
        self.lines = {id(step): step.line for episode in cuts for step in prose_in(episode)}

    def batch(self, bot: str, rig: Rig, runs: Sequence[Run]) -> Totals:
        totals, shown = Totals(), list[Prose]()
        for hero, seed in runs:
            game = Game(self.show, hero, seed)
            game.on_prose = shown.append
            _count(totals, game, play_out(game, player_for(game, bot), rig))
        totals.lines = {self.lines[key] for key in map(id, shown) if key in self.lines}
        return totals


_workers: list[_Counter] = []


def _open_worker(sources: Sources) -> None:
    _workers.append(_Counter(show_again(sources).show))


def _work(bot: str, rig: Rig, runs: Sequence[Run]) -> Totals:
    return _workers[0].batch(bot, rig, runs)


def _count(totals: Totals, game: Game[Any], played: Played) -> None:
    counts, state, episode = totals.counts, played.state, game.episode
    ending = state.story.ending
    result = scored(ending.result) if ending else "stuck"
    counts["results"][game.hero.id, game.cut, result] += 1
    counts["moves"][len(played.moves)] += 1
    counts["minutes"][min(state.clock.now, episode.deadline)] += 1
    counts["entries"].update((game.cut, name) for name in state.case.notebook)
    counts["broken"].update((game.cut, name) for name in state.case.broken)
    counts["leads"].update((game.cut, name) for name in episode.places if name in state.story.seen)
    if ending:
        counts["endings"][game.cut, ending.title, result] += 1
        won = [stake.name for name, stake in episode.stakes.items() if state.story.stakes.get(name)]
        counts["stakes"].update(won)
        if result == "solved" and len(won) == len(episode.stakes):
            counts["clean"][game.hero.id] += 1
        if is_proved(game, state):
            counts["proved"][game.hero.id] += 1
        counts["facts"].update(_new_facts(game, state))
    else:
        line, moves = episode.scenes[played.scene].line, as_typed(played.moves)
        totals.stuck.append(Stuck(game.hero.id, game.seed, line, str(played.stuck), moves))
    written = {scene.name for scene in episode.scenes.values()}
    told = Counter((e.kind, e.text) for e in played.events if e.kind in _READ)
    counts["words"][""] += sum((text.count(" ") + 1) * times for (_, text), times in told.items())
    sentences = Counter[str]()
    for (kind, text), times in told.items():
        for sentence in sentences_in(text) if kind == "narration" else ():
            sentences[sentence] += times
    for event in (e for e in played.events if e.tag == "outcome" and e.secret):
        name = event.title if event.title in written else event.title.partition(":")[0]
        counts["contests"][name, event.text] += 1
    counts["sentences"][""] += sentences.total()
    counts["repeats"].update({text: count - 1 for text, count in sentences.items() if count > 1})


def is_proved(game: Game[Any], state: State) -> bool:
    """Whether the right answer was named and every challenge met, whatever came after."""
    case, trial = game.episode.case, state.trial
    named = VERDICTS.get(trial.verdict, "failed") != "failed"
    return named and all(each.id in trial.proof for each in case.challenges_for(case.truth))


@lru_cache(maxsize=8192)
def sentences_in(text: str) -> list[str]:
    return list(filter(None, _SENTENCE_END.split(text)))


def _new_facts(game: Game[Any], state: State) -> list[str]:
    """The rulebook's facts that have come true since the start, such as a suspension."""
    book, after = game.rulebook, AnyTurn(game, state)
    before = AnyTurn(game, blank_state(game))
    return [f for f in book.facts if book.level(after, f) and not book.level(before, f)]
