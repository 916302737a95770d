"""A tour as far as it has got. It follows from its itinerary and the player's steps alone."""

from collections.abc import Iterable
from enum import Enum, auto
from functools import reduce
from typing import NamedTuple

from tui_blackjack.engine.bets import least_stake, nearest_bet
from tui_blackjack.engine.errors import BadInput, IllegalMove, quoted
from tui_blackjack.engine.money import Cents, chips, parse_chips
from tui_blackjack.engine.moves import as_meant, parse_move
from tui_blackjack.engine.recorded_rounds import RecordedRound
from tui_blackjack.engine.round import Round
from tui_blackjack.engine.rules import Rules, Table
from tui_blackjack.engine.shoe import named_shoe
from tui_blackjack.play.tour.favours import Favour, changed, is_worth_offering, with_favours
from tui_blackjack.play.tour.itinerary import Itinerary, Stop

OFFERS = 3
_TABLE = "tour"


class Stage(Enum):
    """What the tour waits for."""

    PICK = auto()
    DEAL = auto()
    MOVE = auto()
    TOLL = auto()
    WON = auto()
    OUT = auto()


_WAITING_FOR = {
    Stage.PICK: "pick a favour first",
    Stage.DEAL: "deal first",
    Stage.MOVE: "finish this round first",
    Stage.TOLL: "pay the toll first",
    Stage.WON: "this tour is over",
    Stage.OUT: "this tour is over",
}


class TourRound(NamedTuple):
    record: RecordedRound
    round_: Round
    hinted: frozenset[int] = frozenset()  # the numbers of those decisions


class Visit(NamedTuple):
    """One stop, from the pick before it to its toll."""

    stop: Stop
    offered: list[Favour]
    picked: Favour
    before: Rules  # with the favours held until then
    rules: Rules  # with the pick and the twist too
    rounds: tuple[TourRound, ...] = ()
    is_paid: bool = False


class Journey(NamedTuple):
    """A step is "pick NAME", "deal STAKE", "hint", "pay", or a move."""

    itinerary: Itinerary
    steps: tuple[str, ...] = ()
    visits: tuple[Visit, ...] = ()

    @property
    def rounds(self) -> list[TourRound]:
        return [each for visit in self.visits for each in visit.rounds]

    @property
    def latest(self) -> TourRound | None:
        """Of the latest stop."""
        return self.visits[-1].rounds[-1] if self.visits and self.visits[-1].rounds else None

    @property
    def winnings(self) -> Cents:
        return sum(each.round_.outcome.net for each in self.rounds if each.round_.outcome)

    @property
    def tolls_paid(self) -> Cents:
        return sum(visit.stop.toll for visit in self.visits if visit.is_paid)

    @property
    def purse(self) -> Cents:
        """With any chips that are staked."""
        return self.itinerary.purse + self.winnings - self.tolls_paid

    @property
    def passed(self) -> int:
        return sum(visit.is_paid for visit in self.visits)

    @property
    def held(self) -> list[Favour]:
        return [*self.itinerary.starts_with, *(visit.picked for visit in self.visits)]

    @property
    def hints_left(self) -> int:
        return self.itinerary.hints - self.steps.count("hint")

    @property
    def shows_hint(self) -> bool:
        return self.steps[-1:] == ("hint",)

    @property
    def is_over(self) -> bool:
        return self.stage in (Stage.WON, Stage.OUT)

    @property
    def stage(self) -> Stage:
        if self.latest and not self.latest.round_.outcome:
            return Stage.MOVE
        if self.passed == len(self.itinerary.stops):
            return Stage.WON
        visit = self.visits[-1] if self.passed < len(self.visits) else None
        if visit and len(visit.rounds) == self.itinerary.rounds:
            return Stage.TOLL if self.purse >= visit.stop.toll else Stage.OUT
        if self.purse < least_stake(self.itinerary.rules):
            return Stage.OUT
        return Stage.DEAL if visit else Stage.PICK

    @property
    def stakes(self) -> list[Cents]:
        """Of the latest stop. All that is left stands in for one that is too high."""
        visit = self.visits[-1]
        return sorted({nearest_bet(visit.rules, each, self.purse) for each in visit.stop.stakes})

    @property
    def favoured_rules(self) -> Rules:
        return with_favours(self.itinerary.rules, self.held)

    @property
    def table(self) -> Table:
        """With the rules in force. Between two stops, it has the favours and no twist."""
        if self.passed < len(self.visits):
            return Table(_TABLE, self.visits[-1].stop.name, self.visits[-1].rules)
        return Table(_TABLE, self.itinerary.title, self.favoured_rules)

    def offers(self) -> list[Favour]:
        """Before the next stop. They are settled as soon as the last pick is."""
        plan, number, rules = self.itinerary, len(self.visits), self.favoured_rules
        twists, offers = [stop.changes for stop in plan.stops[number:]], list[Favour]()
        favours = {each.name: each for each in plan.favours}
        for name in plan.in_any_order(favours, f"offer {number}") if twists else ():
            is_new = all(favours[name].gives != each.gives for each in offers)
            if is_new and is_worth_offering(favours[name], self.held, rules, twists):
                offers.append(favours[name])
            if len(offers) == OFFERS:
                break
        return offers

    def after(self, step: str) -> "Journey":
        kind, _, word = step.partition(" ")
        stage = {"pick": Stage.PICK, "deal": Stage.DEAL, "pay": Stage.TOLL}.get(kind, Stage.MOVE)
        if stage is not self.stage:
            raise IllegalMove(_WAITING_FOR[self.stage])
        if stage is Stage.PICK:
            return Journey(self.itinerary, (*self.steps, step), (*self.visits, self._pick(word)))
        *earlier, visit = self.visits
        if stage is Stage.TOLL:
            visit = visit._replace(is_paid=True)
        elif stage is Stage.DEAL:
            visit = visit._replace(rounds=(*visit.rounds, self._deal(visit, word)))
        else:
            visit = visit._replace(rounds=(*visit.rounds[:-1], self._play(visit.rounds[-1], kind)))
        return Journey(self.itinerary, (*self.steps, step), (*earlier, visit))

    def _pick(self, name: str) -> Visit:
        offers, stop = self.offers(), self.itinerary.stops[len(self.visits)]
        for favour in offers:
            if favour.name == name:
                rules = changed(favour.applied_to(self.favoured_rules), stop.changes)
                return Visit(stop, offers, favour, self.favoured_rules, rules)
        raise BadInput(f"{quoted(name)} is not on offer")

    def _deal(self, visit: Visit, stake: str) -> TourRound:
        if (bet := parse_chips(stake, "the stake")) not in self.stakes:
            raise IllegalMove(f"the stake here is {' or '.join(map(chips, self.stakes))}")
        name = f"tour {self.itinerary.seed} {len(self.visits)} {len(visit.rounds) + 1}"
        shoe = named_shoe(visit.rules, name)
        record = RecordedRound(_TABLE, visit.rules, bet, shoe, bankroll=self.purse)
        return _replayed(record, frozenset())

    def _play(self, played: TourRound, word: str) -> TourRound:
        record, round_, hinted = played
        if word == "hint":
            if not self.hints_left:
                raise IllegalMove("you have used all of this tour's hints")
            return played._replace(hinted=hinted | {len(record.moves)})
        if reason := round_.refusal(move := as_meant(parse_move(word), round_.moves)):
            raise IllegalMove(reason)
        moves = (*record.moves, move)
        return _replayed(record._replace(moves=moves, first_choices=moves), hinted)


def journey_of(itinerary: Itinerary, steps: Iterable[str]) -> Journey:
    return reduce(Journey.after, steps, Journey(itinerary))


def _replayed(record: RecordedRound, hinted: frozenset[int]) -> TourRound:
    """A finished round needs only the cards that it used."""
    round_ = record.replay()
    if round_.outcome:
        record = record._replace(cards=tuple(round_.dealt))
    return TourRound(record, round_, hinted)
