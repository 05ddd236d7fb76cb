"""Words as the parser sees them: stems, synonyms and kinds of verb, from english.toml."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from solo.text import slug

LONGEST_VERB, LONGEST_SUBJECT, LONGEST_REPLY = 3, 4, 8

Kinds = frozenset[str]

_QUESTION = re.compile(
    r"(?i)(wh(o|at|ere|en|y|ich|ose)s?|hows?|tell (me|us)"
    r"|(do|have|can|will|would|could) (you|u|any\w+)"
    r"|(did|does|was|were|is|are|has)(n['’]?t)?(?= )"
    r"|(got |seen? |know |heard? )?any(one|body|thing)?|ever|am i)\b|.*\?$"
)


_STATEMENT = re.compile(
    r"(?i)(it|that|there|s?he|they|nobody|somebody|someone|nothing)(['’]\w+)? \w+"
    r"|[^?,]+ (is|was|were|are|ha[sd]|must)(n['’]t)? \w+"
)
# "What I heard was a car" asks nothing.
_CLEFT = re.compile(r"(?i)what (i|we|s?he|they) \w+ (was|were|is) [^?]+")
_NOT = re.compile(r"(?i)n['’]t\b|\b(not|never|no|dont|wont|refuse|without)\b")
# "No bingo" refuses nothing, and "Carrying on? Then what is this?" only throws their words back.
_NO_ORDER = re.compile(r"(?i)no (?!thank)\w|going by |(?!ask |tell |show )[^.,;?]+\?\s+\w")
_INTERJECTION = re.compile(
    r"(?i)^((ok(ay)?|well|yes|so|then|hm+|right|fine|but),|so|but) (?=\S+ \S)"
)
_ORDER = re.compile(r"(?i)([a-z]+) (the|an?|his|my|some) ")


class Term(NamedTuple):
    """Terms that share a sense are synonyms. An `implied` one stands for a turn of phrase."""

    word: str
    stem: str
    senses: frozenset[int]
    soft: bool = False
    implied: bool = False


class Clause(NamedTuple):
    """A command, split after its verb. With no known verb, all of it is `rest`."""

    verb: str
    kinds: Kinds
    rest: str

    @property
    def text(self) -> str:
        return f"{self.verb} {self.rest}".strip()


class English:
    def __init__(self) -> None:
        # Imported here so that the first frame does not wait for them.
        import tomllib

        from snowballstemmer.english_stemmer import EnglishStemmer

        data = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
        self.stem: Callable[[str], str] = lru_cache(16384)(EnglishStemmer().stemWord)
        self.filler, self.soft, self.negations, self.men, self.women = (
            frozenset(data[key].split()) for key in ("filler", "soft", "negations", "men", "women")
        )
        self.adverbs, self.anyone, self.contrasts = (
            frozenset(data[key].split()) for key in ("adverbs", "anyone", "contrasts")
        )
        self.soft |= self.adverbs
        self.pasts = frozenset(data["pasts"].split())
        openers = "|".join((*data["openers"].strip().splitlines(), *self.adverbs))
        self.opening = re.compile(rf"(?i)^(?:(?:{openers})[,.!]?\s+)+(?=\S)")
        self.opinion = re.compile(rf"(?i)^(?:{data['opinions']})(?: that)? ")
        self.yes, self.no = (
            re.compile(rf"(?:(?:{'|'.join(data[key].strip().splitlines())}) ?)+")
            for key in ("yes", "no")
        )
        self.rewordings = [(re.compile(f"(?i){p}"), plain) for p, plain in data["rewordings"]]
        self.standing: dict[str, re.Pattern[str]] = {
            name: re.compile("|".join(p)) for name, p in data["standing"].items()
        }
        self.places: list[str] = data["places"].split()
        self.fixtures, self.general, self.objecting, self.slight = (
            frozenset(map(self.stem, data[key].split()))
            for key in ("fixtures", "general", "objecting", "slight")
        )
        self.phrases = {word: re.compile(rf"\b(?:{p})\b") for word, p in data["phrases"].items()}
        self.favors = [(name, re.compile(p)) for name, ways in data["favors"].items() for p in ways]
        self.kin: dict[str, Kinds] = {k: Kinds(v.split()) for k, v in data["kin"].items()}
        self.moves: dict[str, Kinds] = {k: Kinds(v.split()) for k, v in data["moves"].items()}
        self.scenes: dict[str, Kinds] = {k: Kinds(v.split()) for k, v in data["scenes"].items()}
        self.move_words: dict[str, str] = data["move_words"]
        self.senses: dict[str, frozenset[int]] = {}
        sorts = (f"{sort} {one}" for sort, some in data["sorts"].items() for one in some.split())
        for sense, line in enumerate((*data["synonyms"].splitlines(), *sorts)):
            for stem in map(self.stem, line.split()):
                self.senses[stem] = self.senses.get(stem, frozenset()) | {sense}
        self.spellings = [v.strip() for verbs in data["verbs"].values() for v in verbs.split(",")]
        self.verbs: dict[tuple[str, ...], Kinds] = {}
        for kind, verbs in data["verbs"].items():
            for verb in verbs.split(","):
                stems = tuple(map(self.stem, verb.split()))
                self.verbs[stems] = self.verbs.get(stems, Kinds()) | {kind}

    def term(self, word: str, soft: bool = False, implied: bool = False) -> Term:
        stem = self.stem(word)
        senses = self.senses.get(stem, frozenset())
        return Term(word, stem, senses, soft or word in self.soft, implied)

    def knows(self, term: Term) -> bool:
        """Whether it is a word in its own right, and so no slip for another."""
        return bool(term.soft or term.senses) or (term.stem,) in self.verbs


english = cache(English)


def words_in(text: str) -> list[str]:
    """Without case, accents, punctuation, or the endings of "Gus's" and "4th"."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text) if not "\u0300" <= c <= "\u036f")
    bare = re.sub(r"(?i)(?<=\w)['’]s\b|(?<=\d)(st|nd|rd|th)\b", "", bare)
    return [word for word in slug(bare).split("-") if word]


@lru_cache(4096)
def terms_in(text: str) -> tuple[Term, ...]:
    known, words = english(), words_in(text)
    said = {w: m[0].split() for w, p in known.phrases.items() if (m := p.search(" ".join(words)))}
    spent = {word for phrase in said.values() for word in phrase}
    return (
        *(known.term(word, word in spent) for word in words if word not in known.filler),
        *(known.term(word, implied=True) for word in said),
    )


def telling(text: str) -> list[Term]:
    return [term for term in terms_in(text) if not term.soft]


@lru_cache(2048)
def clause_of(text: str) -> Clause:
    known, words = english(), text.split()
    if _NO_ORDER.match(text):
        return Clause("", Kinds(), text)
    for count in range(min(LONGEST_VERB, len(words)), 0, -1):
        verb = " ".join(words[:count])
        # "Mark's" and "Bill's" are people.
        kinds = known.verbs.get(tuple(map(known.stem, words_in(verb))))
        named = re.search("['’]", verb) or verb.casefold() in known.adverbs
        if kinds and not named and words_in(words[count - 1]):
            return Clause(" ".join(words_in(verb)), kinds, " ".join(words[count:]))
    return Clause("", Kinds(), text)


@lru_cache(1024)
def reworded(line: str) -> str:
    """The plain command that a turn of phrase comes to, or else the line as it is."""
    bare = line.replace("’", "'").rstrip(".!? ")
    for pattern, plain in english().rewordings:
        if said := pattern.fullmatch(bare):
            return " ".join(said.expand(plain).split())
    return line


def trimmed(line: str) -> str:
    """Without "I want to" and the like, if they lead up to a verb or a question."""
    rest = english().opening.sub("", line.replace("’", "'"))
    plain = clause_of(reworded(rest)).verb or is_question(rest.split(", ", 1)[-1])
    return rest if plain or line.casefold().startswith("please") else _INTERJECTION.sub("", line)


def agrees(line: str) -> bool:
    return _is_all(english().yes, line)


def declines(line: str) -> bool:
    return _is_all(english().no, line)


def _is_all(pattern: re.Pattern[str], line: str) -> bool:
    words = words_in(line)
    return len(words) <= LONGEST_REPLY and bool(pattern.fullmatch(" ".join(words)))


def is_question(text: str) -> bool:
    return bool(_QUESTION.match(text)) and not _CLEFT.fullmatch(text)


def is_open_question(text: str) -> bool:
    """One that yes or no would not answer."""
    asks = re.match(r"(?i)(ask about )?(wh(o|at|ere|en|y|ich|ose)|how)s?\b", text)
    return bool(asks) and not _CLEFT.fullmatch(text)


def is_opinion(text: str) -> bool:
    """As "I think he ran" is, and "maybe run" is not."""
    claim = english().opinion.sub("", text)
    return claim != text and not clause_of(claim).verb


def is_statement(text: str) -> bool:
    """Whether it says what is so, and asks for nothing to be done."""
    if re.match(r"(?i)(\w+, )?(don['’]?t|do not) ", text):
        return False
    stated = (_STATEMENT.match(text) or _has_a_past(text)) and not (
        clause_of(text).verb or is_order(text)
    )
    return is_opinion(text) or bool(stated and not is_question(text))


def _has_a_past(text: str) -> bool:
    """As "Junie pulled the cord" has, and "Gus's locked room" has not."""
    words = re.split(r"[,.?!] ", text)[0].casefold().split()[: LONGEST_SUBJECT + 1]
    for before, word, _ in zip(
        words, words[1:], [*words[2:], *text.split()[len(words) :]], strict=False
    ):
        past = "".join(words_in(word)) in english().pasts or re.fullmatch(r"\w{3,}ed", word)
        if past and before not in english().filler and not re.search(r"['’]s$", before):
            return True
    return False


def is_order(text: str) -> bool:
    """As "jiggle the handle" is, though its verb is not known."""
    order = _ORDER.match(text)
    return bool(order and telling(order[1]))


def is_negated(text: str) -> bool:
    denies = not english().negations.isdisjoint(words_in(text)[:2])
    return denies or (clause_of(text).kinds == {"refuse"} and words_in(text)[0] != "no")


def without_its_not(text: str) -> str:
    return re.sub(r"(?i)^(don['’]?t|do not|never) ", "", text)


def doubts(text: str) -> bool:
    return bool(
        re.search(r"(?i)\b(fake|faked|false|forged|phony|wrong|a lie|untrue|disproves?)\b", text)
    )


def denies(text: str) -> bool:
    return bool(_NOT.search(text))
