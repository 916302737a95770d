"""The Tour in lines of text."""

from collections.abc import Iterator
from contextlib import closing

from tui_blackjack.cli.console import show
from tui_blackjack.cli.plain.plain_mode import (
    MOVES,
    YES,
    PlainMode,
    run_plain_mode,
    say,
    say_topics,
)
from tui_blackjack.cli.plain.text import view_lines
from tui_blackjack.coach.judging.phrases import join_with_and
from tui_blackjack.engine import BadInput, Move, chips, parse_chips, pluralise, quoted, sentence
from tui_blackjack.engine.amounts import chips_with_unit
from tui_blackjack.engine.tricks import Trick
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.tour import starting
from tui_blackjack.play.tour.controller import TourController
from tui_blackjack.play.tour.seeds import NEWEST, format_seed
from tui_blackjack.play.tour.state import HOUSE_STAGES, STOP_STAGES, Stage
from tui_blackjack.play.tour.steps import DRIVE_ON, GIVE_UP
from tui_blackjack.play.tour.tour_config import favours_of
from tui_blackjack.reports.common.rounds import in_display_order, move_name
from tui_blackjack.reports.common.rules_text import glossary
from tui_blackjack.reports.records.achievements_report import milestones_text
from tui_blackjack.reports.tour import choices, ending_text, stop_text
from tui_blackjack.reports.tour.amounts import chance_text, target_text
from tui_blackjack.reports.tour.choosing import ChoiceController

_KEYS = {str(move): move.letter.upper() for move in Move}


def play_tour(player: Player, wanted: starting.TourRequest) -> None:
    run_plain_mode(player, lambda lines: _begin(player, wanted, lines))


def _begin(player: Player, wanted: starting.TourRequest, lines: Iterator[str]) -> None:
    if wanted is None:
        wanted = starting.tour_to_continue(player)
    if starting.would_give_up(player, wanted):
        say(f"{ending_text.ASK_TO_GIVE_UP} Y gives it up, N keeps it.")
        if next(lines, "") not in YES:
            say("Your unfinished tour is kept.")
            return
    elif wanted is None and not starting.unfinished_tour(player):
        _choose_start_options(player, lines)
    tour = starting.open_tour(player, wanted)
    tour.evaluator.waits = True  # lines cannot be filled in later
    with closing(tour.evaluator):
        PlainTour(tour, lines).play(lines)
        if tour.state.may_drive_on and _wants_to_drive_on(lines):
            tour.take(DRIVE_ON)
            PlainTour(tour, lines).play(lines)


def _wants_to_drive_on(lines: Iterator[str]) -> bool:
    say(f"Type 1 {ending_text.DRIVE_ON_TEXT} Enter ends the tour.")
    while (line := next(lines, "")) not in ("", "q", "quit", "1"):
        say("Type 1 to drive on, or Enter to end the tour.")
    return line == "1"


def _choose_start_options(player: Player, lines: Iterator[str]) -> None:
    """Ask for each of the options that a new tour starts with."""
    for kind, ways in starting.start_options(player).items():
        numbered = {str(number): way for number, way in enumerate(ways, 1)}
        usual = next(way for way in ways if way.number == starting.chosen_option(player, kind))
        say(*(f"{number}. {way.name}: {way.sentence}" for number, way in numbered.items()))
        say(f"Type a number; or Enter for {usual.name}.")
        starting.choose_option(player, numbered.get(next(lines, ""), usual))


class PlainTour(PlainMode):
    """A tour in plain mode."""

    def __init__(self, tour: TourController, lines: Iterator[str]) -> None:
        self.tour = tour
        self._lines = lines
        self._choosing = ChoiceController(tour)
        self._stops_announced = 0
        self._was_ended_elsewhere = False

    @property
    def is_over(self) -> bool:
        return self.tour.state.is_over or self._was_ended_elsewhere

    @property
    def needs_input(self) -> bool:
        return self.tour.state.stage not in HOUSE_STAGES

    @property
    def _tricks(self) -> dict[int, Trick]:
        """The tricks held, numbered from one like every list in plain mode."""
        return dict(enumerate(self.tour.state.held.tricks, 1))

    def welcome(self) -> None:
        tour, config = self.tour, self.tour.state.config
        say(f"{config.title}, seed {format_seed(config.seed)}. Type ? for help, or Q to leave.")
        if not tour.player.is_saved:
            say("Nothing is saved.")
        say(config.perk, *self._upcoming_stop_lines())
        if tour.state.stage in STOP_STAGES:
            self._announce_stop()
            self._show_round()

    def catch_up(self) -> None:
        self._choosing.keep_favours()
        self._was_ended_elsewhere = not self.tour.exists
        self._show_round()

    def part(self) -> None:
        if self.tour.state.is_over:
            self._show_ending()
        else:
            say("Your tour is saved." if self.tour.player.is_saved else "Not saved.")

    def prompt(self) -> None:
        tour, state = self.tour, self.tour.state
        if state.stage in STOP_STAGES:
            self._announce_stop()
        say(stop_text.lesson_text(tour.lesson, _KEYS))
        if state.stage is Stage.MOVE:
            say(stop_text.trick_warning(state), stop_text.double_note(state), self._move_prompt())
        elif state.stage is Stage.DEAL:
            say(self._deal_prompt())
        elif state.stage in STOP_STAGES:
            say(f"Enter: {stop_text.continue_label(state).lower()}.")
        else:
            say(*self._choice_lines())

    def _announce_stop(self) -> None:
        """Introduce the current stop, unless that has been done."""
        state, evaluator = self.tour.state, self.tour.evaluator
        if self._stops_announced != len(state.attempts):
            self._stops_announced = len(state.attempts)
            place = state.attempts[-1].place
            say(f"Stop {state.number + 1}, {place.name}: {place.twist.sentence}")
            if place.boss:
                say(stop_text.boss_says(state, "greets"))
            say(*self._inventory_lines())
            say(*(f"{name} does nothing here." for name in sorted(evaluator.overruled(state))))
            say(stop_text.tip_text(evaluator.tip(state)))

    def _choice_lines(self) -> Iterator[str]:
        choosing = self._choosing
        state, cards = self.tour.state, choosing.choices
        if state.stage is Stage.PICK and not choosing.is_parting:
            yield choices.changes_text(state)
        yield choosing.prompt
        if state.stage is Stage.ROAD:
            cards = list(map(choices.with_outlook, cards, self.tour.evaluator.roads(state)))
        for number, each in enumerate(cards, 1):
            deck = each.deck and choices.deck_text(each.deck)
            tag = each.tag if each.place else ""
            extras = filter(None, [tag, each.chance, each.note, deck])
            yield " ".join([f"{number}. {each.name}: {each.text}", *map(sentence, extras)])
        if choosing.last_choice:
            yield f"{len(cards) + 1}. {choosing.last_choice}."
        if state.stage is Stage.ROAD:
            yield from choices.prize_lines(state)
        if choosing.may_leave:
            leaving = "keep them all" if choosing.is_parting else "leave"
            yield f"Type a number; or Enter to {leaving}."

    def _deal_prompt(self) -> str:
        tour, state = self.tour, self.tour.state
        attempt = state.attempts[-1]
        other = ""
        if len(attempt.stakes) > 1:
            other = f"; or type {' or '.join(map(chips, attempt.stakes))}"
        toll = attempt.stop.toll
        standing = f"You have {chips_with_unit(attempt.purse)}, and the toll is {chips(toll)}"
        if attempt.stop.purse:
            standing = (
                f"{target_text(attempt.target)}: {stop_text.standing_text(toll, attempt.purse)}"
            )
        return (
            f"Round {len(attempt.rounds) + 1} of {attempt.most_rounds}. {standing}. "
            f"Your chance is {chance_text(tour.evaluator.chance(state))}. "
            f"Enter deals at {chips(tour.stake)} a hand{other}."
        )

    def _move_prompt(self) -> str:
        state = self.tour.state
        assert state.latest
        view = state.latest.round_.view()
        _, fired = stop_text.potential_win(state)
        moves = in_display_order(view.moves) if len(view.moves) > 1 else []
        keys = [f"{move.letter.upper()} {move_name(move, view.free_moves)}" for move in moves]
        playable = state.playable_tricks(self._tricks).items()
        keys += [f"{number} {choices.trick_name(trick)}" for trick, number in playable]
        if state.latest.default_play:
            keys.append(f"Enter {stop_text.continue_label(state).lower()}")
        names = join_with_and([each.boost.name for each in fired])
        prospect = f" {stop_text.potential_win_text(state)}, with {names}." if fired else ""
        return f"{stop_text.prompt_text(state)}{prospect} {', '.join(keys)}."

    def _inventory_lines(self) -> Iterator[str]:
        state, held = self.tour.state, self.tour.state.held
        yield from (f"You hold {each.name}: {choices.held_text(each)}" for each in held.favours)
        tricks = map(choices.trick_card, held.tricks)
        yield from (f"You hold the trick {each.name}: {each.text}" for each in tricks)
        yield choices.deck_text(state.table.rules.deck)
        counts = f"Lives: {held.lives}. Coins: {held.coins}. " if state.config.pays_early else ""
        yield f"{counts}Hints: {held.hints}."

    def _upcoming_stop_lines(self) -> Iterator[str]:
        """Yield a line for each remaining stop that has only one road."""
        state = self.tour.state
        for number in range(state.number, len(state.config.stops)):
            place, *others = state.roads(number)
            stop = state.config.stops[number]
            toll = (
                target_text(state.target_at(number))
                if stop.purse
                else f"The toll is {chips(stop.toll)}"
            )
            if not others:
                yield f"Stop {number + 1}, {place.name}: {place.twist.sentence} {toll}."

    def handle_line(self, line: str) -> None:
        tour, state = self.tour, self.tour.state
        if state.stage in HOUSE_STAGES:
            tour.take_house_steps()
            if tour.state.aim and not state.aim:
                say(stop_text.boss_says(tour.state, "reads"), stop_text.aim_text(tour.state))
        elif line in ("?", "help"):
            say_topics(stop_text.help_topics(state))
            say(*self._inventory_lines(), *self._upcoming_stop_lines())
            say('T spends a hint, "give up" ends the tour, and "words" explains the words.')
        elif line == "words":
            say_topics(glossary().items())
        elif line == "give up":
            say(f"{ending_text.give_up_question(state)} Y gives it up, N keeps it.")
            if next(self._lines, "") in YES:
                tour.take(GIVE_UP)
        elif line in ("t", "hint"):
            self._show_hint()
        elif state.stage in STOP_STAGES:
            self._handle_table_line(line)
        else:
            self._handle_choice_line(line)

    def _handle_choice_line(self, line: str) -> None:
        tour, before = self.tour, self.tour.state
        if not line and self._choosing.may_leave:
            self._choosing.leave()
        else:
            self._choosing.choose(_parse_number(line))
        if len(tour.state.picks) > len(before.picks):
            say("What each was worth, in chips:")
            for each, worth in zip(before.offers, tour.evaluator.worths(tour.state), strict=True):
                value = choices.offer_value_text(each, worth)
                say(f"{each.name}: {value}{choices.in_place_text(worth)}.")
        if (purchase := tour.state.purchase) and purchase is not before.purchase:
            say(choices.purchase_text(purchase, tour.evaluator.purchase_value(tour.state)))

    def _handle_table_line(self, line: str) -> None:
        tour, state = self.tour, self.tour.state
        if line in MOVES:
            tour.play(MOVES[line])
        elif line and state.stage is Stage.DEAL:
            tour.choose_stake(parse_chips(line, "the stake"))
            tour.go_on()
        elif line.isdecimal():
            tour.play_trick(_parse_number(line), self._tricks)
        elif line:
            raise BadInput(f"{quoted(line)} is not a move")
        else:
            tour.go_on()
        if state.stage is Stage.TOLL:
            say(*stop_text.reward_lines(state))
        elif state.stage in (Stage.DEAL, Stage.MOVE):
            if tour.state.was_sharp:
                say("A sharp move: you earn a coin.")
            self._show_round()

    def _show_hint(self) -> None:
        self.tour.spend_a_hint()
        state = self.tour.state
        hint = self.tour.evaluator.hint(state)
        say(f"Hint: {stop_text.hint_text(hint)}", stop_text.values_text(hint, self.tour.stake))
        say(f"You have {pluralise(state.held.hints, 'hint')} left.")

    def _show_round(self) -> None:
        tour, state = self.tour, self.tour.state
        latest = state.latest
        if not latest or state.stage not in (*STOP_STAGES, Stage.OUT):
            return
        say(*view_lines(latest.round_.view()))
        if latest.round_.outcome:
            say(stop_text.remark_text(tour.evaluator.judged(state)))
        say(milestones_text(tour.new_milestones, "New milestone,"))
        if state.stage is Stage.SHORT:
            say(f"{stop_text.shortfall_text(state)} Lives left: {state.held.lives}.")

    def _show_ending(self) -> None:
        tour = self.tour
        ending = tour.ending()
        say(ending_text.outcome_text(tour.state), ending_text.boss_farewell(tour.state))
        say(*ending_text.score_lines(tour, ending))
        say_topics(ending_text.highlight_lines(ending))
        say(ending_text.unlock_text(tour))
        for name in (name for each in tour.new_unlocks() for name in each.favours):
            say(f"{name}: {choices.favour_text(favours_of(NEWEST)[name])}")
        say("To share:")
        show(*ending_text.share_lines(tour))


def _parse_number(line: str) -> int:
    """Return the number typed, or 0 if the line is not a number."""
    return int(line) if line.isdecimal() else 0
