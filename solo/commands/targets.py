"""Each option as a typed line meets it: its kinds of verb, its other names, whom it is put to."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from solo.commands.english import Kinds, clause_of, english, reworded, words_in
from solo.commands.matching import Thing
from solo.commands.people import People
from solo.engine import actions as a
from solo.engine.events import Event
from solo.engine.ids import id_of
from solo.engine.prose import label_of, steady
from solo.engine.turn import AnyTurn
from solo.present.options import Menu, Option
from solo.script.steps import Choice, Do, Passage, Prose, steps_in, words_of

VICTIM = "victim"
SPEAKING = Kinds(("ask", "tell", "phone"))

# What a label may set out to do, as in "Ask to see her book".
_ASKED = Kinds(("ask", "look"))
_TOPIC = re.compile(r"\b(?:about|wh(?:at|y|o|ere|en|ether|ich)|how|if|that)\b.*|\S+['’]s\b")
# "Have the room searched" is a way to search it.
_HAVE_DONE = re.compile(r"(?:Have|Get) (?:the|your|his|her|an?) .*?\b(\w+ed)\b")


class Target(NamedTuple):
    """One with an `answer` has been played already, and can only be recalled."""

    option: Option
    verbs: tuple[str, ...]
    kinds: Kinds
    # The kinds of verb for which it is the obvious move.
    stock: Kinds
    names: tuple[str, ...]
    # Those of its names that its author gave it.
    aka: tuple[str, ...]
    # The people whom it is put to or, for a trip, who will be found there.
    hosts: tuple[str, ...]
    # What it leads to, which helps to place a topic. The player has not seen it.
    gist: tuple[str, ...]
    folded: bool
    answer: list[Event]

    @property
    def thing(self) -> Thing[Option]:
        return Thing(self.option, self.option.label, self.names)

    @property
    def rules(self) -> list[str]:
        """The phrases of its note, such as "bid 5". A lone word, such as "sure", names nothing."""
        phrases = (phrase.strip() for phrase in re.split("[,;:]", self.option.note))
        return [phrase for phrase in phrases if " " in phrase]

    @property
    def trait(self) -> str:
        """Without its modifier or its dice."""
        return re.split(r",| [-+]?d?\d| EF\b", self.option.trait)[0]

    @property
    def trip(self) -> bool:
        return isinstance(self.option.step, a.Go)

    @property
    def harmless(self) -> bool:
        return not self.option.risk and self.option.odds is None

    @property
    def costless(self) -> bool:
        return self.harmless and not (self.option.minutes or self.trip)


def targets(turn: AnyTurn, menu: Menu, people: People, story: Sequence[Event]) -> list[Target]:
    owners = [("", turn.scene), *((who, turn.person(who)) for who in turn.present())]
    choices = {a.Choose(c.id, who): c for who, part in owners for c in part.choices}
    shown, playable = {o.id for o in menu.options}, {o.id for o in menu.playable}

    # Everyone knows who the victim is, even before the notebook does.
    dead = (person for person in turn.episode.cast.values() if VICTIM in words_in(person.role))
    victims = [word for person in dead for word in turn.title(person).split() if word != "The"]

    sorts = sorts_in(story)

    def target(option: Option, answer: list[Event]) -> Target:
        step, label = option.step, option.label
        own = isinstance(step, a.Choose | a.Enter) and choices.get(a.Choose(step.choice, step.who))
        # Options that take a typed answer may share a label, and are then offered as one.
        alike = (
            c for _, part in owners for c in part.choices if own and c.typed and c.id == own.id
        )
        aka = tuple(name for choice in (*alike, own) if choice for name in choice.aka)
        if isinstance(step, a.Go) and not step.breaking_in:
            aka = tuple(filter(_is_deed, turn.place(step.place).aka))
        clauses = [clause_of(part) for part in (*re.split(r",? and |, |: ", label), *aka)]
        clauses += [each for each in map(clause_of, label.split(" to ")[1:]) if each.kinds & _ASKED]
        clauses += [clause_of("read")] if re.match(r"Ask [\w. ]+ for ", label) else []
        clauses += [clause_of(plain)] if (plain := reworded(label)) != label else []
        if done := _HAVE_DONE.match(label):
            clauses += [clause_of(done[1]), clause_of("send")]
        verbs = tuple(clause.verb for clause in clauses if clause.verb)
        kinds = Kinds(kind for clause in clauses for kind in clause.kinds)
        leads_to = turn.place(step.place) if isinstance(step, a.Go) else own
        begun = _contests_in(turn, leads_to.body) if leads_to else []
        stock = Kinds(kind for name in begun for kind in english().scenes[name])
        names, hosts = [*option.about, *aka, *begun], people.named_in(_TOPIC.sub("", label))
        if isinstance(step, a.Tactic | a.Retry | a.Accept | a.Begin):
            move = re.split("[:~]", option.id)[0]
            stock = english().moves.get(move, stock)
            names += english().move_words.get(move, "").split()
        if isinstance(step, a.Go):
            place = turn.place(step.place)
            names += [*place.aka, steady(turn, place.lead), turn.title(place)]
            stock = Kinds(("burgle",)) if step.breaking_in else stock
            kinds |= {"go"}
            if step.place in turn.story.seen:
                hosts = [person for person in people.known if person.name in option.about]
            hosts += people.named_in(names[-1]) if not hosts else []
        elif isinstance(step, a.Choose | a.Enter) and step.who:
            hosts = [person for person in people.known if person.id == step.who]
            kinds = kinds or Kinds(("ask",))
        elif turn.contest and not (isinstance(step, a.Tactic) and step.target in turn.episode.cast):
            names += [turn.alias(foe) or turn.name(foe) for foe in turn.scene.foes]
        # "Help her" does not say whom, so it may be anyone here.
        faced = people.here if re.search(r"\b(him|her|his|them)\b", label) and not hosts else []
        for person in (*hosts, *faced, *people.named_in(" ".join((label, *names)))):
            names += people.names(person)
        names += people.jobs_of_strangers(" ".join((label, *option.about)))
        if re.search(r"\b(your|the|a) suspect", label):
            names += [name for p in people.known if p.suspect for name in people.names(p)]
        names += [sort for sort, name in sorts if re.search(rf"\b{name}\b", label)]
        names += [VICTIM for name in victims if re.search(rf"\b{re.escape(name)}\b", label)]
        gist = tuple(gist_of(turn, own.body)) if own and isinstance(step, a.Choose) else ()
        if isinstance(step, a.Go):
            gist = tuple(islice(gist_of(turn, turn.place(step.place).body), 2))
        who, folded = tuple(person.id for person in hosts), option.id not in shown
        first = verbs or tuple(words_in(label)[:1])
        # "Shoot the gap" is driving, whatever its verb.
        kinds = (kinds - (clauses[0].kinds & {"shoot", "hit"}) if stock else kinds) | stock
        return Target(option, first, kinds, stock, tuple(names), aka, who, gist, folded, answer)

    found = [target(option, []) for option in menu.playable]
    for action, choice in choices.items():
        if choice.key in turn.story.spent and id_of(action) not in playable:
            label = label_of(turn, choice.label)
            if answer := _answer(story, label, turn.name(action.who) if action.who else ""):
                found.append(target(Option(action, id_of(action), label), answer))
    return found


def _contests_in(turn: AnyTurn, passage: Passage) -> list[str]:
    """Whatever its label says, an option that begins a stakeout answers to "stake out"."""
    steps = (step for step in steps_in(passage) if isinstance(step, Do) and step.verb == "go")
    scenes = filter(None, (turn.episode.scenes.get(step.name) for step in steps))
    return [scene.kind for scene in scenes if scene.kind in english().scenes]


def _is_deed(name: str) -> bool:
    """As "check the roof" is, and "watch tower" is not."""
    clause = clause_of(name)
    return bool(clause.verb) and (len(name.split()) > 2 or clause.rest[:1].isupper())


def sorts_in(story: Sequence[Event]) -> list[tuple[str, str]]:
    """After "a dog named Deacon", the one word will do for the other."""
    told = " ".join(event.text for event in story if event.kind == "narration")
    return re.findall(r"(\w+) (?:named|called) ([A-Z]\w+)", told)


def names_of(reply: Choice | None) -> tuple[str, ...]:
    """A reply's label is never shown, but "About the bags" is one more name for its subject."""
    if not reply or reply.listed:
        return ()
    return (*reply.aka, re.sub(r"(?i)^.*?\babout ", "", words_of(reply.label)))


def gist_of(turn: AnyTurn, passage: Passage) -> Iterator[str]:
    for step in steps_in(passage):
        if isinstance(step, Prose):
            yield words_of(step.text)
        elif isinstance(step, Do) and step.verb == "clue":
            yield turn.episode.name_of(step.name)


def _answer(story: Sequence[Event], label: str, speaker: str) -> list[Event]:
    """What was told when this option was taken. Two people may have been asked the same thing."""
    answers = []
    for index, event in enumerate(story):
        if event.kind == "move" and (event.text == label or event.text.startswith(f"{label}: ")):
            after = takewhile(lambda e: e.kind not in ("move", "scene", "act"), story[index + 1 :])
            answers.append([e for e in after if e.kind in ("speech", "narration")])
    theirs = [answer for answer in answers if any(e.title == speaker for e in answer)]
    return (theirs or answers or [[]])[-1]
