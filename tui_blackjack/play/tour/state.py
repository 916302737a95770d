"""The state of a tour, which follows from its config and its steps alone."""

from collections import Counter
from collections.abc import Iterator, Mapping
from enum import Enum
from typing import NamedTuple

from tui_blackjack.engine import Cents, Table
from tui_blackjack.engine.tricks import Trick
from tui_blackjack.play.tour.favours import NO_TWIST, Favour, Twist, is_compatible
from tui_blackjack.play.tour.inventory import Inventory, Ware
from tui_blackjack.play.tour.stop_attempt import TABLE, StopAttempt, TourRound
from tui_blackjack.play.tour.tour_config import Place, TourConfig


class Stage(Enum):
    """What the tour is waiting for. Each value is the message that refuses any other step."""

    BOSS = "the boss is reading you"
    OFFER = "the favours are being laid out"
    PICK = "pick a favour first"
    STOCK = "the shop is opening"
    SHOP = "leave the shop first"
    FORK = "the roads are being laid out"
    ROAD = "choose your road first"
    DEAL = "deal first"
    MOVE = "finish this round first"
    TOLL = "pay the toll first"
    SHORT = "this stop is over"
    WON = "this tour is won"
    OUT = "this tour is over"


HOUSE_STAGES = Stage.BOSS, Stage.OFFER, Stage.STOCK, Stage.FORK
STOP_STAGES = Stage.DEAL, Stage.MOVE, Stage.TOLL, Stage.SHORT


class Pick(NamedTuple):
    """A past choice of favour: what was offered, taken and given up."""

    stop: int  # the one that it came before
    held: Inventory  # before it
    offered: tuple[Favour, ...]
    taken: Favour | None
    dropped: str = ""


class BossChoice(NamedTuple):
    """The twist that the boss chose, and the favour that it hurts most."""

    twist: Twist
    favour: str  # that it costs most


class TourState(NamedTuple):
    """An immutable snapshot of a tour after some number of steps."""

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
    fork: tuple[Place, ...] = ()  # as the house laid it, until a road is taken
    purchase: Pick | None = None  # of a favour, if that was the latest step in this shop

    @property
    def is_over(self) -> bool:
        return self.stage in (Stage.WON, Stage.OUT)

    @property
    def has_won(self) -> bool:
        """Whether the boss has been beaten, whatever has happened since."""
        return self.furthest > self.config.last_stop

    @property
    def has_driven_on(self) -> bool:
        return self.has_won and self.stage is not Stage.WON

    @property
    def may_drive_on(self) -> bool:
        return self.stage is Stage.WON and bool(self.config.toll_growth)

    @property
    def furthest(self) -> int:
        """The furthest stop that was passed, counting from 1."""
        return max((each.number + 1 for each in self.attempts if each.is_paid), default=0)

    @property
    def is_retrying(self) -> bool:
        """Whether the current stop has been tried before."""
        earlier = self.attempts[:-1] if self.stage in STOP_STAGES else self.attempts
        return bool(earlier) and earlier[-1].number == self.number

    @property
    def rounds(self) -> list[TourRound]:
        return [each for attempt in self.attempts for each in attempt.rounds]

    @property
    def latest(self) -> TourRound | None:
        """The latest round of the latest stop, if it has one."""
        return self.attempts[-1].latest if self.attempts else None

    @property
    def number(self) -> int:
        """The index of the stop being played, or of the next.

        The boss's stop, and each beyond it, is tried again until it is passed.
        """
        if not self.attempts:
            return 0
        latest = self.attempts[-1]
        is_between = self.stage not in STOP_STAGES and not self.is_over
        moves_on = latest.is_paid or latest.number < self.config.last_stop
        return latest.number + 1 if is_between and moves_on else latest.number

    @property
    def purse(self) -> Cents:
        """The player's chips, less the latest toll if it has been paid."""
        if not self.attempts:
            return self.config.purse
        attempt = self.attempts[-1]
        return attempt.purse - attempt.stop.toll if attempt.is_paid else attempt.purse

    @property
    def shows_hint(self) -> bool:
        """Whether the latest step was to spend a hint."""
        return self.steps[-1:] == ("hint",)

    @property
    def was_sharp(self) -> bool:
        """Whether the latest step was a sharp move."""
        return any(step.startswith("sharp ") for step in self.steps[-1:])

    @property
    def trick_keys(self) -> dict[int, Trick]:
        """The tricks held at a stop, keyed by the number that each had on arriving."""
        keys = dict(enumerate(self.attempts[-1].held.tricks, 1))
        for played in (Counter(keys.values()) - Counter(self.held.tricks)).elements():
            del keys[next(number for number, trick in keys.items() if trick is played)]
        return keys

    def playable_tricks(self, numbered: Mapping[int, Trick]) -> dict[Trick, int]:
        """Return the tricks that can be played now, each with its first number."""
        now = self.latest.round_.tricks if self.latest else ()
        playable: dict[Trick, int] = {}
        for number, trick in numbered.items():
            if trick in now:
                playable.setdefault(trick, number)
        return playable

    @property
    def table(self) -> Table:
        """The table with the rules in force. Between stops it has the favours and no twist."""
        if self.stage in STOP_STAGES:
            return Table(TABLE, self.attempts[-1].place.name, self.attempts[-1].rules)
        return Table(TABLE, self.config.title, self.held.rules(self.config))

    def roads(self, number: int) -> list[Place]:
        """Return the places to choose from for a stop, with the boss's twist once it is chosen."""
        if self.fork and number == self.number:
            return list(self.fork)
        roads = self.config.stop(number).roads
        if self.aim and roads[0].boss:
            return [roads[0]._replace(twist=self.held.facing(self.aim.twist))]
        return roads

    def place_at(self, number: int) -> Place | None:
        """Return the place of a stop, or None if it is a fork that is still to come."""
        only, *others = self.roads(number)
        visited = (each.place for each in reversed(self.attempts) if each.number == number)
        return next(visited, None if others else only)

    def target_at(self, number: int) -> Cents:
        """Return what there is to win at a stop ahead, as far as its twist is known."""
        only, *others = self.roads(number)
        held = self.held if number == self.number else self.held._replace(spare_chips=0)
        stop, _ = held.terms(
            self.config, self.config.stop(number), NO_TWIST if others else only.twist
        )
        return stop.target

    def attempt_at(self, place: Place) -> StopAttempt:
        """Return a new attempt at the current stop, played at this place."""
        config, number = self.config, self.number
        usual = config.stop(number)._replace(roads=self.roads(number))
        stop, rounds = self.held.terms(config, usual, place.twist)
        rules = self.held.rules(config, place.twist)
        return StopAttempt(number, stop, place, self.held, rules, stop.purse or self.purse, rounds)

    def candidate_favours(self, purpose: str = "") -> Iterator[Favour]:
        """Yield the favours that could be offered, in the seed's order.

        `purpose` selects the shuffle, and defaults to that of the next pick.
        """
        config = self.config
        rules = self.held.rules(config)
        ahead = map(self.roads, range(self.number, max(self.number, config.last_stop) + 1))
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
