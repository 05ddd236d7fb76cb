"""Players who stand in for a perfect reader. They know no rulebook, and read no words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from random import Random

from msgspec.structs import replace

from solo.engine.accusation import NOTHING
from solo.engine.actions import (
    Accept,
    Accuse,
    Action,
    AskAbout,
    Begin,
    Choose,
    Conclude,
    Connect,
    Enter,
    Go,
    LetGo,
    Press,
    Search,
    Show,
    Wait,
)
from solo.engine.offers import AnyOffer, Candidate, Slot
from solo.engine.showing import NO_STATEMENT
from solo.text import slug
from solo.workbench.referee import Reading, Sight

FAIR_ODDS = 0.5
# How often a bot waits, or goes over old ground, with nothing new in the notebook.
MOST_WAITS, MOST_REPEATS = 48, 2
ENDS = (Accuse(), LetGo())


def any_action(offers: Sequence[AnyOffer], dice: Random) -> Action | None:
    """A move at random. As in a menu, all the lesser ones together count as one."""
    choices = [offer for offer in offers if not (offer.minor or offer.unlisted)]
    if (pick := int(dice.random() * (len(choices) + 1))) < len(choices):
        offer = choices[pick]
    elif lesser := [o for o in offers if (o.minor or o.others) and not o.unlisted] or choices:
        offer = dice.choice(lesser)
        offer = dice.choice([*offer.others()] or [offer]) if offer.others else offer
    else:
        return None
    action: Action = offer.action
    if isinstance(action, Enter):
        return replace(action, words=str(dice.randrange(1000)))
    while offer.ask and (slot := offer.ask(action)):
        action = action.filled(slot.field, dice.choice(slot.candidates).id)
    return action


def merit(offer: AnyOffer) -> float:
    """How good a gamble looks. With no odds, it is a step on the way or else giving up."""
    odds = 0.1 if offer.odds is None else offer.odds
    return (
        odds * (0.3 if offer.trouble else 1) - (0.15 if offer.spends else 0) - offer.minutes / 200
    )


def plainly(action: Action) -> Action:
    """The same thing, done in the ordinary way."""
    if isinstance(action, Choose):
        return replace(action, way="")
    return Go(action.place) if isinstance(action, Go) else action


def subjects(offer: AnyOffer) -> set[str]:
    return set(map(slug, offer.about))


class Sweeper:
    """Asks everything, reasons perfectly, and takes leads in any order."""

    sight: Sight
    reading: Reading

    def __init__(self, dice: Random) -> None:
        self.dice = dice
        self.taken = Counter[tuple[object, object]]()
        # What was tried with the notebook as it is, and how much of it was in this contest.
        self.lately = Counter[tuple[str, Action]]()
        self.bout = Counter[Action]()
        self.entries = 0
        self.named: set[str] = set()
        self.shown: set[Action] = set()

    def move(self, sight: Sight, reading: Reading) -> Action:
        self.sight, self.reading = sight, reading
        if sight.entries != self.entries:
            self.entries = sight.entries
            self.lately.clear()
        if not sight.contest:
            self.bout.clear()
        action = self.decide()
        action = reading.answers.get(action, action)
        offer = sight.offers[action.blank()]
        self.taken[sight.scene, offer.action] += 1
        self.lately[sight.scene, offer.action] += 1
        self.bout[offer.action] += 1
        while slot := offer.slot(action):
            action = action.filled(slot.field, self._answer(slot))
        return action

    def decide(self) -> Action:
        """The next move. Any slots that it leaves blank are filled afterwards."""
        offers = self.sight.offers
        if Begin() in offers:
            return Begin()
        if action := self._reason():
            return action
        if Accept() in offers:
            again = [
                offer for offer in offers.values() if not offer.trouble and merit(offer) > 0.25
            ]
            return max(again, key=merit).action if again else Accept()
        if self.sight.contest:
            offer = self._contest()
        elif self.reading.proven and self.reading.lawful and Accuse() in offers:
            offer = offers[Accuse()]
        else:
            offer = self._legwork() or self._last_resort()
        chosen: Action = offer.action
        return chosen

    # What tells one bot from another

    def wants(self, offer: AnyOffer) -> bool:
        """Whether something that costs time is worth doing while there are other leads."""
        return True

    def pick_lead(self, leads: Sequence[AnyOffer]) -> AnyOffer:
        return self.dice.choice(leads)

    def pick_choice(self, choices: Sequence[AnyOffer]) -> AnyOffer:
        # Authors put the way out last, so a bot that cannot read mostly works down the list.
        return self.dice.choices(choices, [0.08**rank for rank in range(len(choices))])[0]

    # Thinking

    def _reason(self) -> Action | None:
        offers, reading = self.sight.offers, self.reading
        ways = (way for _, _, ways in reading.lies for way in ways)
        for idea in (*reading.thoughts, *ways, *reading.answers.values()):
            if idea.blank() in offers and not self.lately[self.sight.scene, idea]:
                self.lately[self.sight.scene, idea] += 1
                return idea
        return self.not_yet_shown(reading.remarks)

    def not_yet_shown(self, ideas: Iterable[Action]) -> Action | None:
        for idea in ideas:
            if idea.blank() in self.sight.offers and idea not in self.shown:
                self.shown.add(idea)
                return idea
        return None

    def _answer(self, slot: Slot) -> str:
        """A name, the evidence for a challenge, or the answer to a rulebook's question."""
        reading = self.reading
        if slot.field == "evidence":
            picks = reading.evidence.get(slot.about)
            return picks[len(slot.filling.words) if slot.filling else 0] if picks else NOTHING.id
        if slot.field == "against":
            return NO_STATEMENT.id

        def belief(pick: Candidate) -> tuple[float, ...]:
            name = pick.id
            facts = name in reading.likeliest, name not in reading.cleared, name not in self.named
            return *facts, reading.implicated[name], pick.odds or 0, self.dice.random()

        self.named.add(best := max(slot.candidates, key=belief).id)
        return best

    # Doing

    def _contest(self) -> AnyOffer:
        def appeal(offer: AnyOffer) -> float:
            # Whatever keeps coming round is getting nowhere.
            return merit(offer) * 0.85 ** self.bout[offer.action] + self.dice.random() / 8

        offers = self.sight.offers.values()
        moves = [offer for offer in offers if not isinstance(offer.action, Show | Press)]
        free = [o for o in moves if isinstance(o.action, Choose) and o.odds is None and not o.risk]
        unasked = [o for o in free[:-1] if not self.taken[self.sight.scene, o.action]]
        return unasked[0] if unasked else max(moves or offers, key=appeal)

    def _legwork(self) -> AnyOffer | None:
        sight = self.sight
        fresh = self._best_ways(
            o for o in self._here() if not self.taken[sight.scene, plainly(o.action)]
        )
        leads = [o for o in sight.offers.values() if isinstance(o.action, Go) and not o.minor]
        lawful = [lead for lead in leads if not lead.trouble]
        errands = self._errands()
        if easy := [o for o in fresh if not o.trouble and (not o.minutes or self.wants(o))]:
            return self._take(self.pick_choice(easy))
        search = sight.offers.get(Search())
        if search and merit(search) >= FAIR_ODDS - 0.1 and self.wants(search):
            return search
        if pressing := [offer for offer in errands if self.wants(offer)]:
            return self._run(pressing[0])
        if promising := [lead for lead in lawful if self.wants(lead)]:
            return self.pick_lead(promising)
        # A break-in is for a door that no warrant will open in time.
        shut = [lead for lead in leads if plainly(lead.action) not in sight.offers]
        if promising := [lead for lead in shut if self.wants(lead)]:
            return self.pick_lead(promising)
        if fresh:
            return self._take(self.pick_choice(sorted(fresh, key=lambda offer: offer.trouble)))
        if errands:
            return self._run(errands[0])
        return search or (self.pick_lead(lawful or shut) if lawful or shut else None)

    def _here(self) -> list[AnyOffer]:
        left = self.sight.left
        here = [offer for offer in self.sight.offers.values() if isinstance(offer.action, Choose)]
        return [offer for offer in here if left is None or offer.minutes < left]

    def _best_ways(self, offers: Iterable[AnyOffer]) -> list[AnyOffer]:
        ways: dict[Action, AnyOffer] = {}
        for offer in offers:
            plain = plainly(offer.action)
            ways[plain] = max(ways.get(plain, offer), offer, key=merit)
        return list(ways.values())

    def _take(self, offer: AnyOffer) -> AnyOffer:
        self.taken[self.sight.scene, plainly(offer.action)] += 1
        return offer

    def _errands(self) -> list[AnyOffer]:
        """Ways back to someone to confront, or to something left undone."""
        sight, reading = self.sight, self.reading
        # An entry can tell its reader whom to take it to. That someone has a view on a name cannot.
        talkers = {r.who for r in reading.remarks if isinstance(r, Show) and r not in self.shown}
        wanted = {liar for _, liar, _ in reading.lies} | talkers
        return [
            sight.offers[go]
            for go, count in sight.to_do.items()
            if (wanted & subjects(sight.offers[go]) and not self.lately["errand", go])
            or (count and not self.taken[go, count])
        ]

    def _run(self, errand: AnyOffer) -> AnyOffer:
        self.lately["errand", errand.action] += 1
        self.taken[errand.action, self.sight.to_do[errand.action]] += 1
        return errand

    def _last_resort(self) -> AnyOffer:
        """Out of leads: old ground, favors, the telephone, and at last the best guess."""
        sight, offers = self.sight, self.sight.offers
        thinking = (Accuse, LetGo, Wait, Show, Connect, Conclude, AskAbout, Press)
        others = [offer for offer in offers.values() if not isinstance(offer.action, thinking)]
        stale = [o for o in others if o.action not in sight.to_do and not o.trouble]
        stale = [o for o in stale if self.lately[sight.scene, o.action] < MOST_REPEATS]
        if stale:
            return min(stale, key=lambda o: (self.taken[sight.scene, o.action], self.dice.random()))
        if Wait() in offers and self.lately[sight.scene, Wait()] < MOST_WAITS:
            return offers[Wait()]
        end = next((offers[action] for action in ENDS if action in offers), None)
        return end or self.dice.choice(others or list(offers.values()))


class Detective(Sweeper):
    """Picks leads by what is still open."""

    def __init__(self, dice: Random) -> None:
        super().__init__(dice)
        self.trips = 0
        self.opened: dict[Action, int] = {}

    def wants(self, offer: AnyOffer) -> bool:
        return not offer.about or not subjects(offer) <= self.reading.cleared

    def pick_lead(self, leads: Sequence[AnyOffer]) -> AnyOffer:
        self.trips += 1
        return max(leads, key=self.promise)

    def promise(self, lead: AnyOffer) -> float:
        reading, about = self.reading, subjects(lead)
        suspects = self.sight.suspects - reading.cleared
        prime = {who for who in suspects if reading.implicated[who] or len(suspects) == 1}
        if about & prime or any(reading.implicated[name] for name in about - self.sight.suspects):
            worth = 3.0
        elif about and about <= self.sight.suspects:
            worth = 0.5 if prime else 1.5
        else:
            worth = 2.0
        worth += 0.25 if self.opened.setdefault(lead.action, self.trips) == self.trips else 0
        worth += 0.5 if lead.action.place in self.sight.closing else 0
        return worth * (1 + self.dice.random() / 4) / (lead.minutes + 45)


class Quitter(Detective):
    """Reasons like the detective, and gives up or throws every contest."""

    def _contest(self) -> AnyOffer:
        def reluctance(offer: AnyOffer) -> tuple[bool, float]:
            # A move with no odds is a step on the way, which must not go round for ever.
            odds = 0.5 if offer.odds is None else offer.odds
            return not offer.quits, odds + self.bout[offer.action] / 20

        offers = list(self.sight.offers.values())
        moves = [o for o in offers if not isinstance(o.action, Show | Press | Choose | Enter)]
        return min(moves or offers, key=reluctance)

    def _reason(self) -> Action | None:
        return None if self.sight.contest else super()._reason()


class Rambler(Sweeper):
    """A sweeper with whims, who sees the text that sensible players miss."""

    def __init__(self, dice: Random) -> None:
        super().__init__(dice)
        self.maverick = dice.random() < 0.25

    def decide(self) -> Action:
        offers = self.sight.offers
        trouble = [action for action, offer in offers.items() if offer.trouble]
        if self.maverick and trouble and self.dice.random() < 0.9:
            return self.dice.choice(trouble)
        if hunch := self.not_yet_shown(self.reading.hunches):
            return hunch
        if self.dice.random() > (0.7 if self.sight.contest else 0.3):
            return super().decide()
        actions = [action for action in offers if action != Connect()]
        staying = [action for action in actions if action not in ENDS or self.dice.random() < 0.1]
        return self.dice.choice(staying or actions)

    def pick_choice(self, choices: Sequence[AnyOffer]) -> AnyOffer:
        return self.dice.choice(choices)


READERS: dict[str, type[Sweeper]] = {
    "detective": Detective,
    "sweeper": Sweeper,
    "rambler": Rambler,
    "quitter": Quitter,
}
