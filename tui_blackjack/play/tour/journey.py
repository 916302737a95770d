"""A tour as far as it has got. It follows from its rulebook and its steps alone."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import NamedTuple

from tui_blackjack.engine import Cents, Table
from tui_blackjack.engine.tricks import Trick
from tui_blackjack.play.tour.favours import Favour, Twist, goes_with
from tui_blackjack.play.tour.holdings import Holdings, Ware
from tui_blackjack.play.tour.rulebook import Place, Rulebook, toll_of
from tui_blackjack.play.tour.visit import TABLE, TourRound, Visit


class Stage(Enum):
    """What the tour waits for, and what it says to any other step."""

    BOSS = "the boss is reading you"
    OFFER = "the favours are being laid out"
    PICK = "pick a favour first"
    STOCK = "the shop is opening"
    SHOP = "leave the shop first"
    ROAD = "choose your road first"
    DEAL = "deal first"
    MOVE = "finish this round first"
    TOLL = "pay the toll first"
    SHORT = "this stop is over"
    WON = "this tour is won"
    OUT = "this tour is over"


THE_HOUSES = Stage.BOSS, Stage.OFFER, Stage.STOCK
AT_A_STOP = Stage.DEAL, Stage.MOVE, Stage.TOLL, Stage.SHORT


class Pick(NamedTuple):
    stop: int  # the one that it came before
    held: Holdings  # before it
    offered: tuple[Favour, ...]
    taken: Favour | None
    dropped: str = ""


class Aim(NamedTuple):
    """What the boss chose."""

    twist: Twist
    favour: str  # that it costs most


class Journey(NamedTuple):
    book: Rulebook
    stage: Stage
    held: Holdings
    steps: tuple[str, ...] = ()
    visits: tuple[Visit, ...] = ()
    picks: tuple[Pick, ...] = ()
    offers: tuple[Favour, ...] = ()
    wares: tuple[Ware, ...] = ()
    sold: frozenset[Ware] = frozenset()  # of those
    stockings: int = 0  # of any shop so far
    aim: Aim | None = None

    @property
    def is_over(self) -> bool:
        return self.stage in (Stage.WON, Stage.OUT)

    @property
    def rounds(self) -> list[TourRound]:
        return [each for visit in self.visits for each in visit.rounds]

    @property
    def latest(self) -> TourRound | None:
        """Of the latest stop."""
        return self.visits[-1].latest if self.visits else None

    @property
    def passed(self) -> int:
        return sum(visit.is_paid for visit in self.visits)

    @property
    def number(self) -> int:
        """Of the stop that is being played, or is next. The last is played until it is won."""
        is_between = self.stage not in AT_A_STOP and not self.is_over
        return min(max(len(self.visits) - 1 + is_between, 0), len(self.book.stops) - 1)

    @property
    def purse(self) -> Cents:
        if not self.visits:
            return self.book.purse
        return (visit := self.visits[-1]).purse - visit.stop.toll * visit.is_paid

    @property
    def shows_hint(self) -> bool:
        return self.steps[-1:] == ("hint",)

    @property
    def was_sharp(self) -> bool:
        return any(step.startswith("sharp ") for step in self.steps[-1:])

    @property
    def trick_keys(self) -> dict[int, Trick]:
        """The tricks held at a stop, each with the number that it had on arriving."""
        keys = dict(enumerate(self.visits[-1].held.tricks, 1))
        for played in (Counter(keys.values()) - Counter(self.held.tricks)).elements():
            del keys[next(number for number, trick in keys.items() if trick is played)]
        return keys

    def playable_tricks(self, numbered: Mapping[int, Trick]) -> dict[Trick, int]:
        """Those that can be played now, each with its first number."""
        now = self.latest.round_.tricks if self.latest else ()
        playable: dict[Trick, int] = {}
        for number, trick in numbered.items():
            if trick in now:
                playable.setdefault(trick, number)
        return playable

    @property
    def table(self) -> Table:
        """With the rules in force. Between two stops, it has the favours and no twist."""
        if self.stage in AT_A_STOP:
            return Table(TABLE, self.visits[-1].place.name, self.visits[-1].rules)
        return Table(TABLE, self.book.title, self.held.rules(self.book))

    def roads(self, number: int) -> list[Place]:
        """The boss's has the twist that it chose, once it has."""
        roads, aim = self.book.stops[number].roads, self.aim
        return [each._replace(twist=aim.twist) if each.boss and aim else each for each in roads]

    def place_at(self, number: int) -> Place | None:
        """None at a fork that is still to come."""
        only, *others = self.roads(number)
        visited = (visit.place for visit in self.visits if visit.number == number)
        return next(visited, None if others else only)

    def arriving_at(self, place: Place) -> Visit:
        book, twist, stop = self.book, place.twist, self.book.stops[self.number]
        stop = stop._replace(toll=toll_of(stop, twist.toll))
        rules, purse = self.held.rules(book, twist), stop.purse or self.purse
        return Visit(self.number, stop, place, self.held, rules, purse, book.rounds + twist.rounds)

    def could_be_offered(self, purpose: str = "") -> Iterator[Favour]:
        """In the order in which they come up, for the next pick unless for some other purpose."""
        book, rules = self.book, self.held.rules(self.book)
        ahead = map(self.roads, range(self.number, len(book.stops)))
        twists = [roads[0].twist.changes if len(roads) == 1 else {} for roads in ahead]
        purpose = purpose or f"offer {len(self.picks)}"
        rares = book.in_any_order([n for n, f in book.favours.items() if f.rare], f"{purpose} rare")
        given: list[object] = []
        for name in book.in_any_order(book.favours, purpose):
            favour = book.favours[name]
            if name in rares[len(rares) // 3 :] or (favour.gives, favour.boost) in given:
                continue
            if goes_with(favour, self.held.favours, rules, twists):
                given.append((favour.gives, favour.boost))
                yield favour
