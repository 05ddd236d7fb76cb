"""The kinds of card, and the fields that each holds. docs/cards.md says what each field is for."""

from msgspec import Struct

from solo.text import slug

FACTS = ("hour", "room", "access", "identity")
# What a frame's suspects can hide: a card of one of these kinds, or what the frame itself writes.
HIDDEN, ITS_OWN = ("secret", "skeleton"), "its-own"
# What any card may say of the others that it can be dealt with.
TERMS = ("has", "needs", "excludes")
PRONOUNS = {"he": "he him his his himself man", "she": "she her her hers herself woman"}
PRONOUN_SLOTS = ("he", "him", "his", "hers", "himself", "man")


class Kind(Struct, frozen=True):
    """A card that lacks an `optional` field is not dealt to a frame that uses it.

    No two cards of a hand share one of their `names`, or any word of their `people`'s names.
    """

    required: tuple[str, ...]
    optional: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    people: tuple[str, ...] = ()
    # Whether it holds sections of an episode, and fields of its own invention.
    is_plot: bool = False


def _ids(names: str) -> tuple[str, ...]:
    return tuple(map(slug, names.split(",")))


KINDS = {
    "frame": Kind(_ids("people, uses"), _ids("tricks, hiding"), is_plot=True),
    "routine": Kind((), is_plot=True),
    "trick": Kind(
        _ids(
            "bends, showy, show, look, detail, honest, faked, source, lead, teller, teller role,"
            "told, fact, fact note, ask, honest answer, faked answer, things, honest reveal,"
            "faked reveal"
        ),
        _ids("seems, really, choices"),
        names=_ids("showy, detail, source, fact"),
        people=_ids("teller"),
    ),
    "setting": Kind(
        _ids(
            "house, business, night, opening, front, room, room look, back room, back room look,"
            "boss, boss name, boss pronoun, boss role, boss look, boss rages, boss thanks,"
            "witness, witness name, witness pronoun, witness role, witness look, witness shrug,"
            "witness on boss, witness opinion, witness recalls, directory, directory found, prize,"
            "prize look, post, way out, terrain, roads, flight, collared, slipped, closing"
        ),
        names=_ids("house, room, back room, directory, prize"),
        people=_ids("boss, boss name, witness, witness name"),
    ),
    "person": Kind(
        _ids(
            "short, pronoun, role, garment, haunt, visit, entrance, again, shrug, grudge, motive,"
            "gossip, opinion, said, alibi, alibi place, bluster, parry, denial,"
            "swears, caves, pleads, bolts, pulled over, grilled, stonewalls, wrongly accused,"
            "at bay, why"
        ),
        _ids("aka, traits"),
        names=_ids("haunt, garment"),
        people=_ids("name, short"),
    ),
    "secret": Kind(
        _ids(
            "truth, token, token seen, token look, cover, rumor, glimpse, blurt, errand, sign,"
            "decoy, decoy sign, decoy reply, herring, herring sign, herring reply, click, keeper,"
            "keeper role, inside, regular, in the act, confession, kept, exposed, without"
        ),
        _ids(
            "things, that night, incident, true story, false story, slip, vouched, trace,"
            "trace source, trace explained, sound, sound source, sound explained, code name,"
            "code explained, knowing remark, remark explained, idle remark, threat,"
            "threat explained"
        ),
        names=_ids("token, errand, decoy, herring"),
        people=_ids("keeper"),
    ),
    "skeleton": Kind(
        _ids(
            "truth, verdict, guesses, habit, habit explained, lapse, lapse explained, rumor,"
            "rumor explained, token look, token explained, glimpse, blurt, test, fails, passes,"
            "mark seen, mark explained, mark forged, forgery explained, feat seen,"
            "feat explained, things, confession, kept, exposed, without"
        ),
        names=_ids("verdict"),
    ),
}
