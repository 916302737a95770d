"""The Tour in lines of text."""

from collections.abc import Iterator
from contextlib import closing, suppress

from tui_blackjack.cli.console import show
from tui_blackjack.cli.plain.talk import MOVES, converse, say
from tui_blackjack.cli.plain.text import hint_said, question, view_lines
from tui_blackjack.coach.judging.reasons import reason
from tui_blackjack.engine.errors import BadInput, quoted, sentence
from tui_blackjack.engine.figures import number_of
from tui_blackjack.engine.money import chips, parse_chips
from tui_blackjack.play.player import PlayedElsewhere, Player
from tui_blackjack.play.tour import tour as tours
from tui_blackjack.play.tour.journey import Stage
from tui_blackjack.reports import tour_text
from tui_blackjack.reports.remarks import costliest_slip, remark
from tui_blackjack.reports.rules_text import glossary, rules_in_full
from tui_blackjack.store.tours import Tours


def play_tour(player: Player, seed: int | None) -> None:
    converse(player, lambda lines: _begin(player, seed, lines))


def _begin(player: Player, seed: int | None, lines: Iterator[str]) -> None:
    if tours.would_give_up(player, seed):
        say(f"{tour_text.GIVE_UP} Y gives it up, N keeps it.")
        if next(lines, "") not in ("y", "yes"):
            say("Your unfinished tour is kept.")
            return
    elif seed is None and not Tours(player.database).unfinished():
        _choose_ways(player, lines)
    tour = tours.open_tour(player, seed)
    tour.appraisal.waits = True  # lines cannot be filled in later
    with closing(tour.appraisal):
        PlainTour(tour).play(lines)


def _choose_ways(player: Player, lines: Iterator[str]) -> None:
    for kind, ways in tours.ways_to_start(player).items():
        numbered = {str(number): way for number, way in enumerate(ways, 1)}
        usual = next(way for way in ways if way.number == tours.chosen_way(player, kind))
        say(*(f"{number}. {way.name}: {way.sentence}" for number, way in numbered.items()))
        say(f"Type a number; or Enter for {usual.name}.")
        tours.choose_way(player, numbered.get(next(lines, ""), usual))


class PlainTour:
    def __init__(self, tour: tours.Tour) -> None:
        self.tour = tour

    def play(self, lines: Iterator[str]) -> None:
        plan = self.tour.journey.itinerary
        say(f"{plan.title}, seed {plan.seed}. Type ? for the rules and the map, or Q to leave.")
        if not self.tour.player.is_saved:
            say("Nothing is saved.")
        say(*tour_text.introduction(plan), *self._map())
        self._show_round()
        with suppress(KeyboardInterrupt):
            while not self.tour.journey.is_over:
                self._prompt()
                if (line := next(lines, "q")) in ("q", "quit"):
                    break
                self._try(line)
        if self.tour.journey.is_over:
            self._end()
        else:
            say("Your tour is saved." if self.tour.player.is_saved else "Not saved.")

    def _map(self) -> Iterator[str]:
        journey = self.tour.journey
        yield from (f"You hold {each.name}: {each.sentence}" for each in journey.held)
        for number, stop in enumerate(
            journey.itinerary.stops[journey.passed :], journey.passed + 1
        ):
            yield f"Stop {number}, {stop.name}: {stop.twist} The toll is {chips(stop.toll)}."

    def _prompt(self) -> None:
        tour, journey = self.tour, self.tour.journey
        have = f"You have {chips(journey.purse)} chips"
        if journey.stage is Stage.PICK:
            stop = journey.itinerary.stops[journey.passed]
            say(f"{have}. Next is stop {journey.passed + 1}, {stop.name}: {stop.twist}")
            say(*(f"{n}. {f.name}: {f.sentence}" for n, f in enumerate(journey.offers(), 1)))
            say("Pick a favour by its number.")
        elif journey.stage is Stage.MOVE and journey.latest:
            say(question(journey.latest.round_.view()))
        elif journey.stage is Stage.TOLL:
            say(f"{have}. Enter pays the toll of {chips(journey.visits[-1].stop.toll)}.")
        else:
            visit, stakes = journey.visits[-1], " or ".join(map(chips, journey.stakes))
            say(
                f"Round {len(visit.rounds) + 1} of {journey.itinerary.rounds}, before a toll of "
                f"{chips(visit.stop.toll)}. {have}. "
                f"Enter deals at {chips(tour.stake)} a hand; or type {stakes}."
            )

    def _try(self, line: str) -> None:
        try:
            self._obey(line)
        except BadInput as refusal:
            say(sentence(refusal))
            if isinstance(refusal, PlayedElsewhere):
                self._show_round()

    def _obey(self, line: str) -> None:
        tour, journey = self.tour, self.tour.journey
        if line in ("?", "help"):
            say(*(f"{topic}: {rule}" for topic, rule in rules_in_full(journey.table)), *self._map())
            say(f"T spends a hint: you have {journey.hints_left}.")
        elif line == "words":
            say(*(f"{word}: {meaning}" for word, meaning in glossary().items()))
        elif line in ("t", "hint"):
            self._hint()
        elif journey.stage is Stage.PICK:
            tour.pick(int(line) if line.isdecimal() else 0)
            self._show_worths()
        elif line in MOVES:
            tour.play(MOVES[line])
            self._show_round()
        elif line and journey.stage is not Stage.DEAL:
            raise BadInput(f"{quoted(line)} is not a move")
        elif journey.stage is Stage.TOLL:
            tour.pay()
        else:
            if line:
                tour.choose_stake(parse_chips(line, "the stake"))
            tour.deal()
            self._show_round()

    def _hint(self) -> None:
        self.tour.spend_a_hint()
        journey = self.tour.journey
        assert journey.latest
        advisor = self.tour.appraisal.advisor(len(journey.visits) - 1)
        say(*hint_said(advisor, journey.latest.round_.position()))
        say(f"You have {number_of(journey.hints_left, 'hint')} left.")

    def _show_worths(self) -> None:
        tour, visit = self.tour, self.tour.journey.visits[-1]
        say(f"You take {visit.picked.name}. What each would add to your edge:")
        for favour, worth in zip(visit.offered, tour.appraisal.worths(visit), strict=True):
            say(f"{favour.name}: {tour_text.worth_text(worth)}.")
        say(tour_text.edge_text(tour), tour_text.twisted_edge_text(tour), *tour_text.tips(tour))

    def _show_round(self) -> None:
        journey, appraisal = self.tour.journey, self.tour.appraisal
        if not (latest := journey.latest) or journey.stage is Stage.PICK:
            return
        say(*view_lines(latest.round_.view()))
        number = len(journey.visits) - 1
        if latest.round_.outcome and (decisions := appraisal.decisions(number, latest)):
            say(remark(decisions))
            if slip := costliest_slip(decisions):
                say(reason(appraisal.advisor(number), slip.position, slip.move))

    def _end(self) -> None:
        tour, ending = self.tour, self.tour.score()
        say(tour_text.fate_text(tour.journey), *tour_text.score_lines(tour, ending))
        say(*(f"At {each.stop.name} you took {each.picked.name}." for each in tour.journey.visits))
        say(*(f"{topic}: {words}" for topic, words in tour_text.skill_lines(ending)))
        say(*tour_text.unlock_lines(tour), "To share:")
        show(*tour_text.share_lines(ending))
