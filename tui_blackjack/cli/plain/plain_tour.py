"""The Tour in lines of text."""

from collections.abc import Iterator
from contextlib import closing

from tui_blackjack.cli.console import show
from tui_blackjack.cli.plain.talk import MOVES, YES, Talk, converse, say, say_topics
from tui_blackjack.cli.plain.text import view_lines
from tui_blackjack.coach.judging.phrases import listed
from tui_blackjack.engine import BadInput, Move, chips, number_of, parse_chips, quoted, sentence
from tui_blackjack.engine.amounts import so_many_chips
from tui_blackjack.engine.tricks import Trick
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.tour import starting
from tui_blackjack.play.tour.journey import AT_A_STOP, THE_HOUSES, Stage
from tui_blackjack.play.tour.keeper import TourKeeper
from tui_blackjack.play.tour.rulebook import favours_of
from tui_blackjack.play.tour.seeds import NEWEST, written
from tui_blackjack.play.tour.steps import GIVE_UP
from tui_blackjack.reports.common.rounds import in_shown_order, move_name
from tui_blackjack.reports.common.rules_text import glossary
from tui_blackjack.reports.records.honours_report import milestone_news
from tui_blackjack.reports.tour import choices, ending_text, stop_text

_KEYS = {str(move): move.letter.upper() for move in Move}


def play_tour(player: Player, wanted: starting.Wanted) -> None:
    converse(player, lambda lines: _begin(player, wanted, lines))


def _begin(player: Player, wanted: starting.Wanted, lines: Iterator[str]) -> None:
    if wanted is None:
        wanted = starting.tour_to_continue(player)
    if starting.would_give_up(player, wanted):
        say(f"{ending_text.ASK_TO_GIVE_UP} Y gives it up, N keeps it.")
        if next(lines, "") not in YES:
            say("Your unfinished tour is kept.")
            return
    elif wanted is None and not starting.unfinished_tour(player):
        _choose_ways(player, lines)
    tour = starting.open_tour(player, wanted)
    tour.appraisal.waits = True  # lines cannot be filled in later
    with closing(tour.appraisal):
        PlainTour(tour, lines).play(lines)


def _choose_ways(player: Player, lines: Iterator[str]) -> None:
    for kind, ways in starting.ways_to_start(player).items():
        numbered = {str(number): way for number, way in enumerate(ways, 1)}
        usual = next(way for way in ways if way.number == starting.chosen_way(player, kind))
        say(*(f"{number}. {way.name}: {way.sentence}" for number, way in numbered.items()))
        say(f"Type a number; or Enter for {usual.name}.")
        starting.choose_way(player, numbered.get(next(lines, ""), usual))


class PlainTour(Talk):
    def __init__(self, tour: TourKeeper, lines: Iterator[str]) -> None:
        self.tour, self._lines = tour, lines
        self._choosing = choices.Choosing(tour)
        self._stops_told = 0
        self._was_ended_elsewhere = False

    @property
    def is_over(self) -> bool:
        return self.tour.journey.is_over or self._was_ended_elsewhere

    @property
    def has_a_question(self) -> bool:
        return self.tour.journey.stage not in THE_HOUSES

    @property
    def _tricks(self) -> dict[int, Trick]:
        """Numbered from one, as every list in plain mode is."""
        return dict(enumerate(self.tour.journey.held.tricks, 1))

    def welcome(self) -> None:
        tour, book = self.tour, self.tour.journey.book
        say(f"{book.title}, seed {written(book.seed)}. Type ? for help, or Q to leave.")
        say("Nothing is saved." * (not tour.player.is_saved), book.perk, *self._way_ahead())
        if tour.journey.stage in AT_A_STOP:
            self._arrive()
            self._show_round()

    def catch_up(self) -> None:
        self._choosing.wanted, self._was_ended_elsewhere = None, not self.tour.exists
        self._show_round()

    def part(self) -> None:
        if self.tour.journey.is_over:
            self._end()
        else:
            say("Your tour is saved." if self.tour.player.is_saved else "Not saved.")

    def prompt(self) -> None:
        tour, journey = self.tour, self.tour.journey
        if journey.stage in AT_A_STOP:
            self._arrive()
        say(stop_text.lesson_text(tour.lesson, _KEYS))
        if journey.stage is Stage.MOVE:
            say(stop_text.trick_warning(journey), self._moves())
        elif journey.stage is Stage.DEAL:
            say(self._standing())
        elif journey.stage in AT_A_STOP:
            say(f"Enter: {stop_text.going_on_text(journey).lower()}.")
        else:
            say(*self._choices())

    def _arrive(self) -> None:
        journey, appraisal = self.tour.journey, self.tour.appraisal
        if self._stops_told != len(journey.visits):
            self._stops_told, place = len(journey.visits), journey.visits[-1].place
            say(f"Stop {journey.number + 1}, {place.name}: {place.twist.sentence}")
            say(stop_text.boss_says(journey, "greets") * bool(place.boss), *self._holdings())
            say(*(f"{name} does nothing here." for name in sorted(appraisal.overruled(journey))))
            say(stop_text.tip_text(appraisal.tip(journey)))

    def _choices(self) -> Iterator[str]:
        choosing = self._choosing
        yield choices.question(self.tour.journey, choosing.wanted)
        for number, each in enumerate(choosing.choices, 1):
            deck = each.deck and choices.deck_text(each.deck)
            extras = filter(None, [each.tag * bool(each.place), each.note, deck])
            yield " ".join([f"{number}. {each.name}: {each.text}", *map(sentence, extras)])
        if choosing.may_leave:
            yield f"Type a number; or Enter to {'keep them all' if choosing.wanted else 'leave'}."
        elif choosing.may_pass:
            yield f"{len(choosing.choices) + 1}. Pass."

    def _standing(self) -> str:
        tour, journey, visit = self.tour, self.tour.journey, self.tour.journey.visits[-1]
        other = f"; or type {' or '.join(map(chips, visit.stakes))}" * (len(visit.stakes) > 1)
        return (
            f"Round {len(visit.rounds) + 1} of {visit.most_rounds}. "
            f"You have {so_many_chips(visit.purse)}, and the toll is {chips(visit.stop.toll)}. "
            f"Your chance is {stop_text.chance_text(tour.appraisal.chance(journey))}. "
            f"Enter deals at {chips(tour.stake)} a hand{other}."
        )

    def _moves(self) -> str:
        journey = self.tour.journey
        assert journey.latest
        view, (_, fired) = journey.latest.round_.view(), stop_text.prospect(journey)
        moves = in_shown_order(view.moves) if len(view.moves) > 1 else []
        keys = [f"{move.letter.upper()} {move_name(move, view.free_moves)}" for move in moves]
        playable = journey.playable_tricks(self._tricks).items()
        keys += [f"{number} {choices.trick_name(trick)}" for trick, number in playable]
        if journey.latest.letting_go:
            keys.append(f"Enter {stop_text.going_on_text(journey).lower()}")
        names = listed([each.boost.name for each in fired])
        prospect = f" {stop_text.prospect_text(journey)}, with {names}." * bool(fired)
        return f"{stop_text.asking_text(journey)}{prospect} {', '.join(keys)}."

    def _holdings(self) -> Iterator[str]:
        journey, held = self.tour.journey, self.tour.journey.held
        yield from (f"You hold {each.name}: {choices.favour_text(each)}" for each in held.favours)
        tricks = map(choices.trick_card, held.tricks)
        yield from (f"You hold the trick {each.name}: {each.text}" for each in tricks)
        yield choices.deck_text(journey.table.rules.deck)
        counts = f"Lives: {held.lives}. Coins: {held.coins}. " * journey.book.pays_early
        yield f"{counts}Hints: {held.hints}."

    def _way_ahead(self) -> Iterator[str]:
        journey = self.tour.journey
        for number in range(journey.number, len(journey.book.stops)):
            place, *others = journey.roads(number)
            toll = chips(journey.book.stops[number].toll)
            if not others:
                yield f"Stop {number + 1}, {place.name}: {place.twist.sentence} The toll is {toll}."

    def obey(self, line: str) -> None:
        tour, journey = self.tour, self.tour.journey
        if journey.stage in THE_HOUSES:
            tour.let_the_house_move()
            if tour.journey.aim and not journey.aim:
                say(stop_text.boss_says(tour.journey, "reads"), stop_text.aim_text(tour.journey))
        elif line in ("?", "help"):
            say_topics(stop_text.how_it_goes(journey))
            say(*self._holdings(), *self._way_ahead())
            say('T spends a hint, "give up" ends the tour, and "words" explains the words.')
        elif line == "words":
            say_topics(glossary().items())
        elif line == "give up":
            say("Give this tour up, as a loss? Y gives it up, N keeps it.")
            if next(self._lines, "") in YES:
                tour.take(GIVE_UP)
        elif line in ("t", "hint"):
            self._hint()
        elif journey.stage in AT_A_STOP:
            self._at_the_table(line)
        else:
            self._choose(line)

    def _choose(self, line: str) -> None:
        tour, before = self.tour, self.tour.journey
        if not line and self._choosing.may_leave:
            self._choosing.leave()
        else:
            self._choosing.choose(_number(line))
        if len(tour.journey.picks) > len(before.picks):
            say("What each was worth, in chips:")
            for each, worth in zip(before.offers, tour.appraisal.worths(tour.journey), strict=True):
                say(f"{each.name}: {choices.worth_text(worth)}{choices.in_place_text(worth)}.")

    def _at_the_table(self, line: str) -> None:
        tour, journey = self.tour, self.tour.journey
        if line in MOVES:
            tour.play(MOVES[line])
        elif line and journey.stage is Stage.DEAL:
            tour.choose_stake(parse_chips(line, "the stake"))
            tour.go_on()
        elif line.isdecimal():
            tour.play_trick(_number(line), self._tricks)
        elif line:
            raise BadInput(f"{quoted(line)} is not a move")
        else:
            tour.go_on()
        if journey.stage is Stage.TOLL and (takings := stop_text.takings_text(journey)):
            say(f"You get {takings}.")
        elif journey.stage in (Stage.DEAL, Stage.MOVE):
            say("A sharp move: you earn a coin." * tour.journey.was_sharp)
            self._show_round()

    def _hint(self) -> None:
        self.tour.spend_a_hint()
        journey, hint = self.tour.journey, self.tour.appraisal.hint(self.tour.journey)
        say(f"Hint: {stop_text.hint_text(hint)}", stop_text.values_text(hint, self.tour.stake))
        say(f"You have {number_of(journey.held.hints, 'hint')} left.")

    def _show_round(self) -> None:
        tour, journey = self.tour, self.tour.journey
        if not (latest := journey.latest) or journey.stage not in (*AT_A_STOP, Stage.OUT):
            return
        say(*view_lines(latest.round_.view()))
        if latest.round_.outcome:
            say(stop_text.remark_text(tour.appraisal.judged(journey)))
        say(milestone_news(tour.new_milestones, "New milestone,"))
        if journey.stage is Stage.SHORT:
            say(f"{stop_text.shortfall_text(journey)} Lives left: {journey.held.lives}.")

    def _end(self) -> None:
        tour, ending = self.tour, self.tour.ending()
        say(ending_text.fate_text(tour.journey), ending_text.last_words(tour.journey))
        say(*ending_text.score_lines(tour, ending))
        say_topics(ending_text.story_lines(ending))
        say(ending_text.unlock_text(tour))
        for name in (name for each in tour.new_unlocks() for name in each.favours):
            say(f"{name}: {choices.favour_text(favours_of(NEWEST)[name])}")
        say("To share:")
        show(*ending_text.share_lines(tour))


def _number(line: str) -> int:
    return int(line) if line.isdecimal() else 0
