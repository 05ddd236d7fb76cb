"""What the names in a file refer to."""

import re
from collections import defaultdict
from collections.abc import Iterable

from solo.problems import did_you_mean
from solo.script.fields import BadValue, minutes, plain_signs, split, time_of_day
from solo.script.kinds import Vocabulary
from solo.script.mentions import Mention, Mentions, Setting
from solo.script.outline import Line, Section, flattened
from solo.text import slug

_NOT_NAMES = {"the", "a", "an", "of", "mr", "mrs", "ms", "miss", "dr"}
_BARE_TIME = re.compile(r"([1-9]|1[0-2])[:.]\d\d")
_MAX_PIECES = 60
# Looking for a likely fix is slow, and nobody reads past the first screens of errors.
_MAX_GUESSES = 50


class Names:
    """The scenes, people and entries of a whole file, all cuts together."""

    def __init__(
        self,
        sections: Iterable[Section],
        vocabulary: Vocabulary,
        strict: bool,
        mentions: Mentions | None = None,
    ) -> None:
        self.vocabulary, self.strict, self.mentions = vocabulary, strict, mentions
        # Where the names now being read stand.
        self.lines: tuple[int, ...] = ()
        self.clock = 0
        self.known: dict[str, dict[str, str]] = defaultdict(dict)
        self._nicknames: dict[str, set[str]] = {}
        self._spoken_as: dict[str, str] = {}
        self._place_names: dict[str, str] = {}
        self._guesses = 0
        # All that is said on the lines that give words for blanks.
        self.words = ""
        sections = list(sections)
        for section in sections:
            if group := vocabulary.group(section.kind):
                self.known[group].setdefault(slug(section.name), section.name)
                self.lines = (section.line,)
                self.note(group, slug(section.name), section.name, "last", defines=True)
            if group == "person":
                self._add_nicknames(section)
            if section.kind == "account":
                for line in flattened(section.lines):
                    if line.key == "name":
                        self.known["entry"].setdefault(slug(line.value), line.value)
                        self.lines = (line.number,)
                        self.note("entry", slug(line.value), line.value, "last", defines=True)
            for line in section.lines:
                if section.kind == "place" and line.key == "aka":
                    self._place_names |= dict.fromkeys(
                        map(slug, split(line.value)), slug(section.name)
                    )
        for section in sections:
            for line in flattened(section.lines):
                self._add_given(line)
                if line.key in ("things", "times", "places", "chart"):
                    self.words += f"-{slug(line.value)}-"
                if line.key and line.text[0].isupper() and (who := self.find("person", line.key)):
                    self._spoken_as.setdefault(who, re.split("[:：]", line.text)[0].strip())

    def _add_given(self, line: Line) -> None:
        given = re.match(r"(?:[^:]{1,20}:\s*)?clue\s*:(.+)", line.text, re.IGNORECASE)
        if given and not self.all_known("entry", given[1]):
            self.known["entry"].setdefault(slug(given[1]), given[1].strip())

    def _add_nicknames(self, section: Section) -> None:
        words = slug(section.name).split("-")
        names = {*words, "-".join(words[1:]), "-".join(words[:-1])} - _NOT_NAMES - {""}
        for line in section.lines:
            if line.key in ("aka", "short"):
                names.update(map(slug, split(line.value)))
        for name in names:
            self._nicknames.setdefault(name, set()).add(slug(section.name))

    def note(
        self,
        group: str,
        name: str,
        written: str,
        setting: Setting = "item",
        cue: str = "",
        defines: bool = False,
    ) -> str:
        """Records that `written` was taken for the id `name`, which it returns."""
        if self.mentions and name:
            mention = Mention(self.lines, group, name, written.strip(), setting, cue, defines)
            self.mentions.found.add(mention)
        return name

    def find(self, group: str, name: str) -> str | None:
        key = slug(name)
        for form in (key, key.removeprefix("the-"), f"the-{key}"):
            if form in self.known[group]:
                return form
        people = self._nicknames.get(key, ()) if group == "person" else ()
        return next(iter(people)) if len(people) == 1 else None

    def short(self, section: Section) -> str:
        """What the author calls a person when they first speak."""
        said = self._spoken_as.get(slug(section.name), section.name)
        return (
            said if said in section.name and not section.name.startswith("The ") else section.name
        )

    def speakers(self) -> list[str]:
        return [*self.known["person"], *self._nicknames]

    def shared_by(self, name: str) -> list[str]:
        return sorted(self.known["person"][who] for who in self._nicknames.get(slug(name), ()))

    def one(self, group: str, name: str) -> str:
        if found := self.find(group, name):
            return self.note(group, found, name)
        if group == "person" and (people := self.shared_by(name)):
            raise BadValue(
                f'"{name.strip()}" could be {" or ".join(people)}.', "Use the full name."
            )
        raise BadValue(f'There is no {group} called "{name.strip()}".', self.guess(group, name))

    def guess(self, group: str, name: str) -> str:
        self._guesses += 1
        if self._guesses > _MAX_GUESSES:
            return ""
        return did_you_mean(name, self.known[group].values())

    def many(self, group: str, text: str) -> tuple[str, ...]:
        """The names in a list. A name may itself hold a comma or an "and"."""
        found, unknown = self._listed(group, text)
        known = [self.note(group, name, written) for name, written in found]
        return (*known, *(self.one(group, name) for name in unknown))

    def unknown_among_known(self, group: str, text: str) -> list[str]:
        """The names in a list that lead nowhere, if any of the others leads somewhere."""
        pieces = split(text)
        unknown = [piece for piece in pieces if not self.find(group, piece)]
        return unknown if len(unknown) < len(pieces) else []

    def all_known(self, group: str, text: str) -> bool:
        return not self._listed(group, text)[1]

    def _listed(self, group: str, text: str) -> tuple[list[tuple[str, str]], list[str]]:
        pieces = re.split(r"([,;+，、]|\s(?:and|or|&)\s)", text, maxsplit=_MAX_PIECES)
        found, unknown, start = [], [], 0
        while start < len(pieces):
            for end in range(len(pieces), start, -2):
                if name := self.find(group, written := "".join(pieces[start:end])):
                    found.append((name, written))
                    break
            else:
                end = start + 1
                if pieces[start].strip():
                    unknown.append(pieces[start])
            start = end + 1
        return found, unknown

    def subject(self, text: str) -> str:
        """What a lead or an entry is about: a person's id, or the author's own words."""
        return self.note("person", self.find("person", text) or "", text) or text

    def place(self, name: str) -> str | None:
        return self.find("scene", name) or self._place_names.get(slug(name))

    def topic(self, text: str, setting: Setting = "item") -> str:
        """What someone is asked about: a person, an entry, a place or the author's own words."""
        return self.first_of(("person", "entry", "scene"), text, setting) or slug(text)

    def first_of(self, groups: Iterable[str], text: str, setting: Setting = "item") -> str:
        """The id in the first of these groups that has the name. A place answers to its `aka`."""
        for group in groups:
            if found := self.place(text) if group == "scene" else self.find(group, text):
                return self.note(group, found, text, setting)
        return ""

    def moment(self, text: str) -> int:
        """Minutes into the episode, from "3 hours" or from the first time it is "2:00 am"."""
        if re.search(r"\d\s*(h|min|day)", text, re.IGNORECASE):
            return minutes(text)
        wait = (time_of_day(text) - self.clock) % 1440
        # With no am or pm it is a 24-hour time, which only misleads if its twin comes sooner.
        if self.strict and wait >= 720 and (bare := _BARE_TIME.fullmatch(plain_signs(text))):
            raise BadValue(
                f'"{text}" could be am or pm.', f'Write "{bare[0]} am" or "{bare[0]} pm".'
            )
        return wait
