"""A tour as far as it has got. It follows from its rulebook and its steps alone."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import NamedTuple

from tui_blackjack.engine import Cents, Table
from tui_blackjack.engine.tricks import Trick
from tui_blackjack.play.tour.favours import Favour, Twist, is_compatible
from tui_blackjack.play.tour.inventory import Inventory, Ware
from tui_blackjack.play.tour.stop_attempt import TABLE, StopAttempt, TourRound
from tui_blackjack.play.tour.tour_config import Place, TourConfig, toll_of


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
    held: Inventory  # before it
    offered: tuple[Favour, ...]
    taken: Favour | None
    dropped: str = ""


class BossChoice(NamedTuple):
    """What the boss chose."""

    twist: Twist
    favour: str  # that it costs most


class TourState(NamedTuple):
    config: TourConfig
    stage: Stage
    held: Inventory
    steps: tuple[str, ...] = ()
    attempts: tuple[StopAttempt, ...] = ()
    picks: tuple[Pick, ...] = ()
    offers: tuple[Favour, ...] = ()
    wares: tuple[Ware, ...] = ()
    sold: frozenset[Ware] = frozenset()  # of those
    stockings: int = 0  # of any shop so far
    aim: BossChoice | None = None

    @property
    def is_over(self) -> bool:
        return self.stage in (Stage.WON, Stage.OUT)

    @property
    def rounds(self) -> list[TourRound]:
        return [each for attempt in self.attempts for each in attempt.rounds]

    @property
    def latest(self) -> TourRound | None:
        """Of the latest stop."""
        return self.attempts[-1].latest if self.attempts else None

    @property
    def passed(self) -> int:
        return sum(attempt.is_paid for attempt in self.attempts)

    @property
    def number(self) -> int:
        """Of the stop that is being played, or is next. The last is played until it is won."""
        is_between = self.stage not in AT_A_STOP and not self.is_over
        return min(max(len(self.attempts) - 1 + is_between, 0), len(self.config.stops) - 1)

    @property
    def purse(self) -> Cents:
        if not self.attempts:
            return self.config.purse
        return (attempt := self.attempts[-1]).purse - attempt.stop.toll * attempt.is_paid

    @property
    def shows_hint(self) -> bool:
        return self.steps[-1:] == ("hint",)

    @property
    def was_sharp(self) -> bool:
        return any(step.startswith("sharp ") for step in self.steps[-1:])

    @property
    def trick_keys(self) -> dict[int, Trick]:
        """The tricks held at a stop, each with the number that it had on arriving."""
        keys = dict(enumerate(self.attempts[-1].held.tricks, 1))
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
            return Table(TABLE, self.attempts[-1].place.name, self.attempts[-1].rules)
        return Table(TABLE, self.config.title, self.held.rules(self.config))

    def roads(self, number: int) -> list[Place]:
        """The boss's has the twist that it chose, once it has."""
        roads, aim = self.config.stops[number].roads, self.aim
        return [each._replace(twist=aim.twist) if each.boss and aim else each for each in roads]

    def place_at(self, number: int) -> Place | None:
        """None at a fork that is still to come."""
        only, *others = self.roads(number)
        visited = (attempt.place for attempt in self.attempts if attempt.number == number)
        return next(visited, None if others else only)

    def attempt_at(self, place: Place) -> StopAttempt:
        config, twist, stop = self.config, place.twist, self.config.stops[self.number]
        stop = stop._replace(toll=toll_of(stop, twist.toll))
        rules, purse = self.held.rules(config, twist), stop.purse or self.purse
        return StopAttempt(
            self.number, stop, place, self.held, rules, purse, config.rounds + twist.rounds
        )

    def candidate_favours(self, purpose: str = "") -> Iterator[Favour]:
        """In the order in which they come up, for the next pick unless for some other purpose."""
        config, rules = self.config, self.held.rules(self.config)
        ahead = map(self.roads, range(self.number, len(config.stops)))
        twists = [roads[0].twist.changes if len(roads) == 1 else {} for roads in ahead]
        purpose = purpose or f"offer {len(self.picks)}"
        rares = config.shuffled([n for n, f in config.favours.items() if f.rare], f"{purpose} rare")
        given: list[object] = []
        for name in config.shuffled(config.favours, purpose):
            favour = config.favours[name]
            if name in rares[len(rares) // 3 :] or (favour.gives, favour.boost) in given:
                continue
            if is_compatible(favour, self.held.favours, rules, twists):
                given.append((favour.gives, favour.boost))
                yield favour
