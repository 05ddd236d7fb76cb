"""One version of an episode's text, as the loader reads it: its names and where they are used."""

from contextlib import suppress
from functools import cached_property

from solo.library.oracle import IN_SCENE
from solo.lsp.locate import Use, locate
from solo.lsp.source import Source
from solo.oracle.links import pieces
from solo.problems import FileProblems, Problem, Report
from solo.rulebooks import rulebook
from solo.script.drafts import line_of
from solo.script.fields import BadValue
from solo.script.kinds import Vocabulary
from solo.script.load import Script, header_value, load_script, read_header
from solo.script.mentions import Mention, Mentions
from solo.script.names import Names
from solo.script.outline import Section, outline
from solo.script.parts import Statement
from solo.script.slots import note_slots
from solo.text import slug

Name = tuple[str, str]


class Index:
    """Each part is worked out when it is first wanted. None needs a file that is fit to play."""

    def __init__(self, text: str) -> None:
        self.source, self._report = Source(text), Report("")

    @cached_property
    def sections(self) -> list[Section]:
        try:
            return outline(self.source.text, Report(""), fences=True)
        except FileProblems as error:
            self._report.error(*error.problems[0][1:4])
            return outline("", Report(""))

    @cached_property
    def rules(self) -> str:
        """The default rulebook stands in for one whose name is half typed."""
        header = read_header(self.sections, Report(""))
        try:
            return rulebook(header_value(header, "rules")).id
        except BadValue as bad:
            self._report.error(line_of(header, "rules"), bad.message)
            return rulebook().id

    @property
    def vocabulary(self) -> Vocabulary:
        return rulebook(self.rules).vocabulary

    @cached_property
    def names(self) -> Names:
        return Names([each for each in self.sections if each.name], self.vocabulary, strict=True)

    @cached_property
    def _loaded(self) -> tuple[Script | None, Mentions, list[Problem]]:
        script, mentions = None, Mentions()
        vocabulary = self.vocabulary
        with suppress(FileProblems):
            script = load_script(self.source.text, self._report, lambda _: vocabulary, mentions)
            self._note_tables(script.carried, mentions)
        return script, mentions, [each for each in self._report.problems if not each.warning]

    @property
    def script(self) -> Script | None:
        return self._loaded[0]

    @property
    def mentions(self) -> set[Mention]:
        return self._loaded[1].found

    @property
    def errors(self) -> list[Problem]:
        return self._loaded[2]

    @cached_property
    def _located(self) -> tuple[list[Use], list[Mention]]:
        return locate(self.source, self._loaded[1])

    @property
    def uses(self) -> list[Use]:
        return self._located[0]

    @property
    def lost(self) -> list[Mention]:
        """What the loader read in a form that is not on the page, such as a link's label."""
        return self._located[1]

    @cached_property
    def bullet_lines(self) -> set[int]:
        """The lines of all options and statements."""
        cuts = self.script.cuts.values() if self.script else ()
        parts = [part for cut in cuts for part in cut.parts()]
        options = {choice.line for part in parts for choice in part.choices}
        return options | {part.line for part in parts if isinstance(part, Statement)}

    def use_at(self, offset: int) -> Use | None:
        return next((use for use in self.uses if use.where.start <= offset <= use.where.end), None)

    def uses_of(self, name: Name) -> list[Use]:
        return [use for use in self.uses if use.name == name]

    def definitions(self, name: Name) -> list[Use]:
        """Its headings, one to a cut; the lines that set a flag or give a clue with no heading."""
        uses = self.uses_of(name)
        if (defining := [use for use in uses if use.mention.defines]) or name[0] != "entry":
            return defining
        entries = (cut.entries for cut in self.script.cuts.values()) if self.script else ()
        lines = {each[name[1]].line for each in entries if name[1] in each}
        return [use for use in uses if use.mention.lines[0] in lines]

    def _note_tables(self, carried: list[Section], mentions: Mentions) -> None:
        """The loader leaves tables unread, but their headings and rows hold names too."""
        names = Names([], self.vocabulary, True, mentions)
        names.known = self.names.known
        tables = {slug(section.name): section for section in carried if section.kind == "table"}
        for section in (section for section in carried if section.kind == "table"):
            names.lines = (section.line,)
            scene = slug(written := section.name.partition(IN_SCENE)[2])
            if scene in names.known["scene"]:
                names.note("scene", scene, written, "last")
            else:
                names.note("table", slug(section.name), section.name, "last", defines=True)
            for number, row in enumerate(section.source, section.line + 1):
                names.lines = (number,)
                note_slots(row, names)
                for link in pieces(row):
                    if not isinstance(link, str) and not link.required:
                        target = next((key for key in link.ids if key in tables), "")
                        names.note("table", target, link.label, "blank")
