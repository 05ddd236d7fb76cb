"""What a folder of people's saved games says about an episode, with the episode's lines."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from solo.case.model import ASKED, WHO
from solo.engine.turn import AnyTurn
from solo.library.shows import Loaded
from solo.problems import SoloError
from solo.saves.history import History, history_of
from solo.saves.places import SUFFIX
from solo.saves.records import BadSave, Stumble
from solo.saves.store import Store
from solo.saves.stumbles import UNREAD, scene_of
from solo.script.episode import Episode
from solo.script.steps import words_of
from solo.text import counted, single_line, slug


class Played(Struct):
    """`result` is empty while it is unfinished, and `time` if the episode has no clock."""

    save: str
    hero: str
    cut: str
    moves: int
    result: str
    time: str
    hints: int
    undos: int
    notes: list[str]


class Skipped(Struct):
    save: str
    why: str


class Finding(Struct):
    """One thing that happened, `times` times, in these `saves`.

    `about` is the part of the episode that it concerns, at `line` of today's draft, or at 0 if
    that has no such part. `then` has the moves that followed a typed line.
    """

    kind: str
    about: str
    line: int
    text: str
    times: int = 0
    saves: list[str] = []
    then: list[str] = []


class Debrief(Struct):
    title: str
    file: str
    games: list[Played] = []
    skipped: list[Skipped] = []
    stalls: list[Finding] = []
    wrong: list[Finding] = []
    refused: list[Finding] = []


class _Part(NamedTuple):
    name: str
    line: int


_STREET = _Part("On the street", 0)


def debrief(loaded: Loaded, folder: Path) -> Debrief:
    found = Debrief(loaded.show.script.title, loaded.file)
    counted_so_far: list[tuple[str, History]] = []
    # The longest first, so that an earlier copy of a game is the one left out.
    for played, history in sorted(_games(loaded, folder, found), key=_longest_first):
        twins = [(save, other) for save, other in counted_so_far if other.game == history.game]
        if history.from_first_release:
            # Two friends may have been dealt one game, so only the very same moves make a copy.
            twins = [twin for twin in twins if _shared(history, twin[1]) == len(history.moves)]
        overlaps = ((_shared(history, other), save) for save, other in twins)
        shared, twin = max(overlaps, key=lambda overlap: overlap[0], default=(0, ""))
        known = {(s.kind, s.text, s.move) for _, other in twins for s in other.kept}
        kept = [s for s in history.kept if (s.kind, s.text, s.move) not in known]
        notes = _Notes(loaded, history.end, found, played.save)
        notes.stumbles(kept)
        counted_so_far.append((played.save, history))
        if twin and shared == len(history.moves):
            found.skipped.append(Skipped(played.save, f"It is a copy of {twin}."))
            continue
        if twin:
            played.notes.append(f"counted after move {shared}, where it parts from {twin}")
        found.games.append(played)
        notes.stumbles(stumble for stumble in history.stumbles if stumble.move >= shared)
        notes.stalls(history, shared)
    for findings in (found.stalls, found.wrong, found.refused):
        findings.sort(key=lambda each: (-len(each.saves), -each.times, each.line))
    found.games.sort(key=lambda game: game.save)
    found.skipped.sort(key=lambda skipped: skipped.save)
    return found


def _longest_first(game: tuple[Played, History]) -> tuple[int, int, int]:
    return -len(game[1].moves), -len(game[1].kept), len(game[0].save)


def _shared(one: History, other: History) -> int:
    pairs = enumerate(zip(one.moves, other.moves, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one.moves), len(other.moves)))


def _files(folder: Path) -> dict[str, Path]:
    """Each save by its name within the folder. Friends may each have a folder of their own."""
    if os.path.isfile(folder):  # noqa: PTH113 (Path's raises on a name that is too long)
        return {single_line(folder.stem): folder}
    if not os.path.isdir(folder):  # noqa: PTH112
        raise SoloError(f'There is no folder called "{folder}".')
    paths = (p for p in sorted(folder.rglob("[!.]*")) if p.suffix.lower() == SUFFIX and p.is_file())
    files = {
        single_line(path.relative_to(folder).as_posix()).removesuffix(SUFFIX): path
        for path in paths
    }
    if not files:
        raise SoloError(f'"{folder}" holds no saved games. Their names end in {SUFFIX}.')
    return files


def _games(loaded: Loaded, folder: Path, found: Debrief) -> list[tuple[Played, History]]:
    games, scenes = [], {name for cut in loaded.show.script.cuts.values() for name in cut.scenes}
    for save, path in _files(folder).items():
        try:
            store = Store(path)
            card, setup = store.card(), store.setup()
            # A friend may have renamed the file, and the author may have changed the title.
            retitled = slug(card.title) != slug(found.title)
            other = BadSave(path, f'It is a game of "{single_line(card.title)}".')
            if retitled and card.episode != loaded.sources.episode:
                raise other
            history = history_of(path, store, card, setup)
            if retitled and not scenes & history.end.episode.scenes.keys():
                raise other
        except BadSave as bad:
            found.skipped.append(Skipped(save, bad.problem))
            continue
        end, notes = history.end, []
        if setup.sources.text.split() != loaded.sources.text.split():
            notes.append("from another draft")
        if history.from_first_release:
            notes.append("begun in 0.1.0, which kept no refused lines")
        who = save, single_line(card.hero), end.episode.cut
        how = len(history.moves), card.result, end.time if end.has_clock else ""
        games.append((Played(*who, *how, card.hints, card.undos, notes), history))
    return games


class _Notes:
    """Adds one game's findings. Its ids are looked up in today's draft, and then in its own."""

    def __init__(self, loaded: Loaded, end: AnyTurn, found: Debrief, save: str) -> None:
        cuts = loaded.show.script.cuts
        self._drafts = [cuts[name] for name in sorted(cuts, key=lambda name: name != end.game.cut)]
        self._own, self._found, self._save = end.episode, found, save

    def stumbles(self, stumbles: Iterable[Stumble]) -> None:
        for each in stumbles:
            if each.kind in UNREAD:
                part = self._part("scene", each.scene)
                name = f"{part.name}, at “{each.prompt}”" if each.prompt else part.name
                finding = self._add(
                    self._found.refused, each.kind, _Part(name, part.line), each.text
                )
                if each.then and each.then not in finding.then:
                    finding.then.append(each.then)
            elif each.kind == "hint":
                part = self._part("hint", each.about, self._part("scene", each.scene))
                self._add(self._found.stalls, "hint", part)
            else:
                self._add(
                    self._found.wrong, each.kind, self._part(each.kind, each.about), each.text
                )

    def stalls(self, history: History, since: int) -> None:
        end, stalls = history.end, self._found.stalls
        if not end.story.ending:
            when = f", at {end.time}" if end.has_clock else ""
            said = f"after {counted(len(history.moves), 'move')}{when}"
            self._add(stalls, "stopped", self._part("scene", scene_of(end)), said)
        for run in history.dry_runs:
            if run.move >= since:
                said = f"{run.length} moves, from move {run.move + 1}"
                self._add(stalls, "nothing new", self._part("scene", run.scene), said)
        for question in history.unanswered:
            self._add(stalls, "unanswered", self._part("answer", question))

    def _add(self, findings: list[Finding], kind: str, part: _Part, text: str = "") -> Finding:
        text = single_line(text)
        new = Finding(kind, single_line(part.name), part.line, text)
        key = new.kind, new.about, new.line, text.casefold()
        same = (f for f in findings if (f.kind, f.about, f.line, f.text.casefold()) == key)
        if (finding := next(same, new)) is new:
            findings.append(new)
        finding.times += 1
        if self._save not in finding.saves:
            finding.saves.append(self._save)
        return finding

    def _part(self, kind: str, name: str, otherwise: _Part = _STREET) -> _Part:
        for draft in self._drafts:
            if part := _part_of(draft, kind, name):
                return part
        gone = _part_of(self._own, kind, name)
        return _Part(f"{gone.name} (not in this draft)", 0) if gone else otherwise


def _part_of(episode: Episode, kind: str, name: str) -> _Part | None:
    """What a stumble of this kind was about."""
    if kind == "hint" and (deduction := episode.case.deductions.get(name)) and deduction.inquiry:
        kind, name = "answer", deduction.inquiry
    if kind in ("answer", "near answer"):
        inquiry = episode.case.inquiries.get(name)
        first = episode.entries[inquiry.deductions[0]] if inquiry else None
        return _Part(inquiry.text, first.line_of("ask")) if inquiry and first else None
    if kind == "accusation" and name == WHO:
        culprit = episode.cast.get(episode.case.culprit)
        return _Part(f"Who did it? ({culprit.name})", culprit.line) if culprit else None
    for choice in (choice for part in episode.parts() for choice in part.choices):
        if kind in ("typed answer", "hint") and choice.key == name:
            return _Part(words_of(choice.label), choice.line)
    part = {
        "scene": episode.scenes.get(name),
        "evidence": episode.cast.get(name) or episode.entries.get(name),
        "pairing": episode.entries.get(name),
        "challenge": episode.challenges.get(name),
        "accusation": episode.questions.get(name.removeprefix(ASKED)),
        "hint": episode.entries.get(name) or episode.places.get(name.removeprefix("go:")),
    }.get(kind)
    return _Part(part.name, part.line) if part else None
