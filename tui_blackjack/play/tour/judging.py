"""The moves of a tour: what each is worth, how the right play changes, and which are sharp."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple, TypeGuard

from tui_blackjack.coach.judging.phrases import format_up_cards
from tui_blackjack.coach.judging.prices import Decision, choices_in, price_from_values
from tui_blackjack.coach.judging.reasons import plain_reason
from tui_blackjack.engine import UP_CARDS, Micros, Move, Phase, Position, Round, Rules, micros
from tui_blackjack.engine.hands import hand_of
from tui_blackjack.engine.trick_round import TrickRound
from tui_blackjack.engine.tricks import Play, Trick
from tui_blackjack.engine.view import play_position
from tui_blackjack.play.tour.last_round import play_chances
from tui_blackjack.play.tour.state import TourState
from tui_blackjack.play.tour.stop_attempt import StopAttempt, TourRound
from tui_blackjack.play.tour.tour_config import TourConfig
from tui_blackjack.play.tour.valuing import advisor_at, ordinary_advisor
from tui_blackjack.strategy.advisor import Advisor
from tui_blackjack.strategy.chart import chart_for, taught_move
from tui_blackjack.strategy.chart_rows import ROWS, Cell, ChartRow, positions_in
from tui_blackjack.strategy.exact import play_values, trick_gains, trick_position


class JudgedMove(NamedTuple):
    """One of the player's moves, with its cost."""

    decision: Decision  # it is a mistake only if it is a slip
    was_hinted: bool
    may_be_tactical: bool  # the toll or a trick in reserve may have made it the wiser move


class TourHint(NamedTuple):
    """A hint in a tour: the value of each play and trick, and the reason for the best."""

    values: Mapping[Play, float]  # best first
    gains: Mapping[Trick, float]
    usual: Move  # the ordinary chart's
    reason: str
    chances: Mapping[Play, float]  # of passing, best first; only in a stop's last round


def hint_for(state: TourState) -> TourHint:
    """Return the hint for the current decision.

    It has no reason after a trick, since reasons assume a full shoe.
    """
    assert state.latest
    round_ = state.latest.round_
    values = round_play_values(round_)
    position = round_.position()
    chances = play_chances(state)
    # Of plays with the same chance, the one that wins most chips comes first.
    ranked = sorted(chances, key=lambda play: (-round(chances[play], 9), -values[play]))
    reason = "" if _needs_exact_values(round_) else plain_reason(advisor_at(round_.rules), position)
    gains, usual = round_trick_gains(round_), chart_moves(position)[0]
    return TourHint(values, gains, usual, reason, {play: chances[play] for play in ranked})


def _needs_exact_values(round_: Round) -> TypeGuard[TrickRound]:
    """Return whether tricks have led to a position that the solved tables do not cover."""
    return isinstance(round_, TrickRound) and (round_.has_tricked or len(round_.moves) == 1)


def round_play_values(round_: Round) -> Mapping[Play, float]:
    """Return the value of each legal play, best first.

    After a trick, the values allow for every card that has been seen.
    """
    if _needs_exact_values(round_):
        return play_values(trick_position(round_))
    return dict(advisor_at(round_.rules).move_values(round_.position()).items())


def round_trick_gains(round_: Round) -> Mapping[Trick, float]:
    """Return the expected gain from each trick that can be played now."""
    tricks = tuple(each for each in round_.tricks if each is not Trick.LEAVE)
    if isinstance(round_, TrickRound) and tricks:
        return trick_gains(trick_position(round_), tricks)
    return {}


def chart_moves(position: Position) -> list[Move]:
    """Return the moves that count as standard at the ordinary Switch table.

    The first is by its chart or points. At the switch or insurance, its best move follows.
    """
    ordinary = ordinary_advisor()
    if len(position.moves) == 1:
        return list(position.moves)
    if position.phase is not Phase.PLAY:
        return [taught_move(ordinary, position), ordinary.best_move(position)]
    plain = play_position(ordinary.rules, hand_of(*position.hands[0].cards), position.up)
    moves = tuple(move for move in plain.moves if move in position.moves)
    return [taught_move(ordinary, plain._replace(moves=moves))]


def is_sharp(state: TourState, play: Play) -> bool:
    """Return whether a move about to be made is the best one, and clearly beats the chart's.

    No move is sharp with a hint showing, or with the next card in sight. An edition may also allow
    only one for each hand, and none at a stop that is being tried again.
    """
    played = state.latest
    if not played or "sharp" not in state.config.earnings:
        return False
    round_ = played.round_
    if play not in round_.moves or state.shows_hint or Trick.LEAVE in round_.tricks:
        return False
    has_earned = state.is_retrying or played.hand_in_play in played.sharp_hands
    if state.config.one_sharp_a_hand and has_earned:
        return False
    usual = chart_moves(round_.position())
    if play in usual:
        return False
    values = round_play_values(round_)
    gain = values[play] - max(values[move] for move in usual)
    matters = gain * played.record.bet >= state.config.sharp_gain * state.attempts[-1].target
    return matters and values[play] == max(values.values())


def judge_round(config: TourConfig, attempt: StopAttempt, number: int) -> Iterator[JudgedMove]:
    """Judge each of the player's own moves in the attempt's round of that number."""
    played = attempt.rounds[number]
    for at, (round_, move) in enumerate(choices_in(played.record)):
        if move and at >= played.unasked:
            position = round_.position()
            values = round_play_values(round_)
            bet = played.record.bet
            decision = price_from_values(values, position, move, bet)
            usual = chart_moves(position)
            is_last = number == attempt.most_rounds - 1
            may_be_tactical = is_last or _has_a_trick_in_reserve(round_, move)
            if decision.loss and config.forgives_the_chart and (move in usual or may_be_tactical):
                decision = decision._replace(as_taught=True)
            yield JudgedMove(decision, at in played.hinted, may_be_tactical)


def tricks_played(played: TourRound) -> Iterator[tuple[Trick, Micros]]:
    """Yield each trick played in a round, with its expected gain."""
    for round_, play in zip(played.record.steps(), played.record.moves, strict=False):
        if isinstance(play, Trick) and play is not Trick.LEAVE:
            yield play, micros(round_trick_gains(round_)[play], played.record.bet)


def _has_a_trick_in_reserve(round_: Round, move: Move) -> bool:
    """Return whether a held trick could undo a bad card, making the move safer than its value."""
    return move in (Move.HIT, Move.DOUBLE) and isinstance(round_, TrickRound) and bool(round_.held)


def best_changed_play(rules: Rules) -> str:
    """Describe the play that gains most over the ordinary chart, or return "" if none differs.

    An example is "hit 17 against 2 to 6".
    """
    ordinary, here = ordinary_advisor(), advisor_at(rules)
    gains: dict[tuple[ChartRow, Move], dict[int, float]] = defaultdict(dict)
    for cell in ((row, up) for row in ROWS for up in UP_CARDS):
        values = dict(_cell_values(here, cell))
        move = max(values, key=values.__getitem__, default=None)
        usual = chart_for(ordinary).ranked[cell]
        usual_move = next((each for each in usual if each in values), None)
        if move and usual_move and move is not usual_move:
            gains[cell[0], move][cell[1]] = values[move] - values[usual_move]
    if not gains:
        return ""
    (row, move), ups = max(gains.items(), key=lambda each: sum(each[1].values()))
    hand = row.label if row.section == "hard" else row
    against = "anything" if len(ups) == len(UP_CARDS) else format_up_cards(list(ups))
    verb = f"{move} on" if move is Move.STAND else str(move)
    return f"{verb} {hand} against {against}"


def _cell_values(advisor: Advisor, cell: Cell) -> Iterator[tuple[Move, float]]:
    """Yield each move's value in a chart cell, weighted by the chances of the cell's hands."""
    positions = positions_in(advisor.rules, cell)
    if not positions:
        return
    for move in next(iter(positions)).moves:
        yield move, sum(advisor.move_values(p)[move] * chance for p, chance in positions.items())
