"""Text in, every cut of the episode out, with all problems told at once."""

from collections.abc import Callable, Collection

from msgspec import Struct
from msgspec.structs import replace

from solo.problems import Report, SoloError, did_you_mean
from solo.script import parts as kinds
from solo.script.cases import build_case, unwritten_clues
from solo.script.drafts import Draft, account_parts, check_only, finish, line_of, read_draft
from solo.script.episode import Episode
from solo.script.fields import BadValue, fields_of, minutes, spoken, time_of_day
from solo.script.flags import check_flags
from solo.script.kinds import CARRIED, Vocabulary
from solo.script.mentions import Mentions
from solo.script.names import Names
from solo.script.outline import Section, outline
from solo.script.parts import Part, RandomEvent, Title, of_kind
from solo.script.passages import Reader
from solo.script.references import check_part, check_tables_named
from solo.script.sentences import Lexicon
from solo.script.steps import Do, Prose
from solo.script.typos import HEADINGS
from solo.text import listed, nearest, slug

MAX_CUTS = 12


class Script(Struct):
    """A whole file. `cuts` is keyed by id, and has one entry, "", if the file names none."""

    title: str
    header: Title
    cuts: dict[str, Episode]
    carried: list[Section]
    tables: list[tuple[int, str]]

    def cut_named(self, name: str) -> str:
        """The id of a cut, by its own name or its culprit's, or by a word of either."""
        cuts, typed = {key: episode for key, episode in self.cuts.items() if key}, slug(name)
        near = [k for k, e in cuts.items() if f"-{typed}-" in f"-{k}- -{e.case.culprit}-"]
        if typed in cuts or len(near) == 1:
            return typed if typed in cuts else near[0]
        names = [episode.cut for episode in cuts.values()]
        fix = did_you_mean(name, names) or f"Use {listed(names, 'or')}."
        fix = fix if cuts else "The episode has none."
        raise SoloError(f'There is no cut called "{name}". {fix}')


def read_header(sections: list[Section], report: Report) -> Section:
    """The title's section, with anything typed above the title."""
    above, *rest = sections
    titled = bool(rest) and rest[0].level == 1
    if not titled:
        report.error(1, "The episode has no title.", 'Begin with a line such as "# Pier Nine".')
    title = rest[0] if titled else above
    typed = [line for line in above.lines if not line.front or line.key in fields_of(Title)]
    lines = typed + title.lines if titled else typed
    return Section("", title.heading, title.heading, title.line or 1, 1, lines)


def header_value(header: Section, key: str) -> str:
    return next((line.value for line in header.lines if line.key == key), "")


def load_script(
    text: str,
    report: Report,
    vocabulary_of: Callable[[str], Vocabulary],
    mentions: Mentions | None = None,
) -> Script:
    """Reads an episode. The script is fit to play only if `report` gains no error.

    `mentions` gains each name that is read, even in a file with errors.
    """
    sections = outline(text, report, fences=True)
    header = read_header(sections, report)
    try:
        vocabulary = vocabulary_of(header_value(header, "rules"))
    except BadValue as bad:
        report.error(line_of(header, "rules"), bad.message, bad.fix)
        report.raise_errors()
        raise
    body = [s for s in sections[1:] if s.line != header.line or not header.name]
    carried = [section for section in body if section.kind in CARRIED]
    common, cuts = _by_cut(_known(body, vocabulary, report), report)
    names = Names([*common, *(s for cut in cuts for s in cut)], vocabulary, report.strict, mentions)
    reader = Reader(names, report)
    head = finish(read_draft(header, fields_of(Title), reader), Title, reader)
    for step in head.body:
        if not isinstance(step, Prose):
            report.error(step.line, "Nothing happens under the title.", "Move this into a scene.")
    deadline = 0
    with reader.at(line_of(header, "clock")):
        names.clock = time_of_day(head.clock)
    with reader.at(line_of(header, "hours")):
        if head.hours and (deadline := minutes(head.hours, "h")) <= 0:
            raise BadValue("This leaves the player no time.", 'For no deadline, drop "hours:".')

    episodes, readers = {}, [reader]
    for cut in cuts or [[]]:
        readers.append(Reader(names, report, head.guilty))
        if cut:
            draft = read_draft(cut[0], vocabulary.fields["cut"], reader)
            truth = finish(draft, kinds.Cut, reader).guilty
            readers[-1].guilty, readers[-1].cut = truth or readers[-1].guilty, slug(cut[0].name)
        episodes[readers[-1].cut] = _episode(head, deadline, common, cut, readers[-1])
    if cuts and (head.guilty or any(section.kind == "question" for section in common)):
        episodes = _uncut(head, deadline, common, episodes, readers) | episodes
    check_flags((p for episode in episodes.values() for p in episode.parts()), readers, report)
    named = frozenset(n for e in episodes.values() for n in (*e.cast, *e.scenes, *e.entries))
    episodes = {cut: replace(episode, named=named) for cut, episode in episodes.items()}
    tables = sorted({table for each in readers for table in each.tables})
    return Script(head.name, head, episodes, carried, tables)


def _uncut(
    head: Title,
    deadline: int,
    common: list[Section],
    cuts: dict[str, Episode],
    readers: list[Reader],
) -> dict[str, Episode]:
    """The truth told outside the cuts, as a cut named for its answer, unless one repeats it."""
    names, report, guilty = readers[0].names, readers[0].report, head.guilty
    truths = [cut.case.truth for cut in cuts.values()]
    if (guilty,) in truths:
        return {}
    reader = Reader(names, Report(report.file), guilty)
    episode = _episode(head, deadline, common, [], reader)
    truth = episode.case.truth
    whole = all(truth) and len(truth) == len(truths[0])
    if not whole or truth in truths or (reader.report.has_errors and not report.strict):
        return {}
    name = ", ".join(q.choices.get(q.answer, q.answer) for q in episode.case.questions)
    readers.append(Reader(names, report, guilty, slug(name)))
    heading = Section("cut", name, name, head.line, 2)
    return {slug(name): _episode(head, deadline, common, [heading], readers[-1])}


def load_events(
    text: str, report: Report, vocabulary: Vocabulary, tables: Collection[str]
) -> list[RandomEvent]:
    """Reads a file of `## Event:` sections that any episode may draw on."""
    sections = [
        s for s in outline(text, report, fences=True)[1:] if s.level > 1 or s.kind == "event"
    ]
    for section in sections:
        if section.kind != "event":
            fix = "Keep tables in a file of their own."
            report.error(section.line, 'A file of events holds only "## Event:" headings.', fix)
    events = [section for section in sections if section.kind == "event"]
    reader = Reader(Names(events, vocabulary, report.strict), report)
    parts = list(of_kind(RandomEvent, _parts(events, [], reader)).values())
    for part in parts:
        for step in part.steps():
            if isinstance(step, Do) and step.verb == "clue":
                report.error(step.line, "Only an episode's own events can give a clue.")
    check_flags(parts, [reader], report)
    check_tables_named(reader.tables, tables, report)
    return parts


def _known(sections: list[Section], vocabulary: Vocabulary, report: Report) -> list[Section]:
    known, found = vocabulary.kinds, []
    for section in sections:
        if section.kind in known and section.name:
            found.append(section)
        elif section.kind in known:
            report.error(section.line, f"This {spoken(section.kind)} has no name.")
        elif section.kind and section.kind not in CARRIED:
            meant = HEADINGS.get(section.kind) or nearest(section.kind, (*known, *CARRIED))
            choices = listed([spoken(kind).title() for kind in (*known, *CARRIED)], "or")
            fix = f'Did you mean "{spoken(meant).title()}"?' if meant else f"Use {choices}."
            report.error(section.line, f'"{section.heading}" is no kind of heading.', fix)
            # Read as what was meant, so that one slip does not set off a dozen errors.
            if meant in known and section.name:
                found.append(replace(section, kind=meant))
        elif not section.kind and section.lines:
            # An empty one only groups what follows.
            fix = f'Write "## Scene: {section.name}".'
            report.error(section.line, "This heading does not say what it opens.", fix)
    return found


def _by_cut(sections: list[Section], report: Report) -> tuple[list[Section], list[list[Section]]]:
    """The common sections, and each cut's heading with the deeper ones under it."""
    common: list[Section] = []
    cuts: list[list[Section]] = []
    inside = False
    for section in sections:
        inside = inside and section.level > cuts[-1][0].level
        if section.kind == "cut":
            if any(slug(cut[0].name) == slug(section.name) for cut in cuts):
                report.error(section.line, "There is already a cut with this name.")
            if len(cuts) == MAX_CUTS:
                report.error(section.line, f"This is over the limit of {MAX_CUTS} cuts.")
                break
            cuts.append([section])
            inside = True
        else:
            (cuts[-1] if inside else common).append(section)
    return common, cuts


def _parts(common: list[Section], cut: list[Section], reader: Reader) -> list[Part]:
    vocabulary = reader.names.vocabulary
    drafts: dict[tuple[str, str], Draft] = {}
    for layer in (common, cut):
        lines: dict[tuple[str, str], int] = {}
        for section in layer:
            draft = read_draft(section, vocabulary.fields[section.kind], reader)
            check_only(draft, reader)
            if not draft.fields.get("only", True):
                continue
            key = vocabulary.group(section.kind), slug(section.name)
            if lines.setdefault(key, section.line) != section.line:
                said = f'The name "{section.name}" is already used on line {lines[key]}.'
                reader.report.error(section.line, said, "Give each its own name.")
            drafts[key] = drafts[key].under(draft) if key in drafts else draft
    parts: list[Part] = []
    for draft in list(drafts.values()):
        if draft.section.kind != "account":
            parts.append(finish(draft, vocabulary.kinds[draft.section.kind], reader))
            continue
        parts += account_parts(draft, reader)
        for name, statement in draft.statements.items():
            if (other := drafts.setdefault(("entry", name), statement)) is not statement:
                said = f"This statement's name is already used on line {other.section.line}."
                reader.report.error(statement.section.line, said, "Give each its own name.")
    return parts


def _episode(
    head: Title, deadline: int, common: list[Section], cut: list[Section], reader: Reader
) -> Episode:
    parts = _parts(common, cut[1:], reader)
    scenes, entries = of_kind(kinds.AnyScene, parts), of_kind(kinds.Entry, parts)
    unwritten_clues(parts, entries, reader)
    lexicon = Lexicon(parts, reader)
    openers = (p.id for p in scenes.values() if p.kind not in ("beat", "event", "ending"))
    episode = Episode(
        header=head,
        cut=cut[0].name if cut else "",
        start=head.start or next(openers, ""),
        clock=reader.names.clock,
        deadline=deadline,
        scenes=scenes,
        places=of_kind(kinds.Place, parts),
        beats=tuple(p for p in scenes.values() if p.kind in ("beat", "act") and p.when),
        events=tuple(of_kind(RandomEvent, parts).values()),
        cast=of_kind(kinds.Person, parts),
        entries=entries,
        challenges=of_kind(kinds.Challenge, parts),
        questions=of_kind(kinds.Question, parts),
        hunches=of_kind(kinds.Hunch, parts),
        stakes=of_kind(kinds.Stake, parts),
        case=build_case(parts, entries, lexicon, reader, cut[0].line if cut else head.line),
        words=lexicon.given,
        talks=any(choice.asked for part in parts for choice in part.choices),
    )
    if episode.start not in scenes:
        fix = 'Add a heading such as "## Scene: The Alley".'
        reader.report.error(head.line, "The episode has no scene to start in.", fix)
    for part in parts:
        check_part(part, episode, reader)
    return episode
