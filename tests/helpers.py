import json
from contextlib import suppress
from pathlib import Path
from random import Random

from tools.players import play_rounds
from tui_blackjack.config.built_in import built_in_tables
from tui_blackjack.config.files import read_shipped
from tui_blackjack.config.rule_words import DESCRIPTIONS
from tui_blackjack.config.tables import find_table
from tui_blackjack.counting.analysis_cache import SHIPPED_ANALYSES, study_key
from tui_blackjack.counting.study import unpack_study
from tui_blackjack.counting.system_files import find_system
from tui_blackjack.engine import CHIP, BadInput, Move, Round, shuffled
from tui_blackjack.engine.cards import parse_cards
from tui_blackjack.engine.rules import HIGHEST_BET, read_rules
from tui_blackjack.engine.seating import Seating
from tui_blackjack.engine.shoe import random_source
from tui_blackjack.play.common.player import Player
from tui_blackjack.play.counting.card_counter import counter_for
from tui_blackjack.play.learning.learner import Learner
from tui_blackjack.play.lobby.plans import read_goal
from tui_blackjack.play.table.session import TableSession
from tui_blackjack.store.database import Database, saved_file
from tui_blackjack.store.goals import save_goals
from tui_blackjack.strategy.advisor import advisor_for
from tui_blackjack.strategy.chart import taught_move
from tui_blackjack.strategy.question import answer_question, read_question

DATA = Path(__file__).parent / "data"
ROOT = Path(__file__).parent.parent
TABLES = built_in_tables()
DECK = TABLES["switch"].rules.cards
SIX_TO_FIVE = 'base = "single-deck"\nblackjack_pays = "6:5"\nsplit_to = 1\n'


def cases(name):
    return [json.loads(line) for line in (DATA / name).read_text("utf-8").splitlines()]


def rules_of(table, **changes):
    return read_rules(changes, TABLES[table].rules)


def table_with(key, value):
    """A table at which that rule makes a difference."""
    has_words = key in DESCRIPTIONS  # a new rule is proved before it has any
    is_for_switch = key == "side_bet" or (
        has_words and not DESCRIPTIONS[key].applies(rules_of("six-deck"))
    )
    widest = {"min_bet": 1, "max_bet": HIGHEST_BET}
    return rules_of("switch" if is_for_switch else "six-deck", **widest | {key: value})


def deal(table, cards, moves="", bet=10, bankroll=None, side_stake=0, **changes):
    rules = rules_of(table, **changes)
    shoe = shuffled(rules, random_source(0), parse_cards(cards))
    round_ = Round(rules, bet * CHIP, shoe, bankroll and bankroll * CHIP, side_stake * CHIP)
    for move in moves.split():
        round_.play(Move(move))
    return round_


def sit(table="single-deck", cards="", style=None, player=None, count=None, others=0, spots=1):
    player, table = player or Player(Database(None), seed=1), find_table(table)
    counter = count and counter_for(player, table.rules, count)
    return TableSession(player, table, style, parse_cards(cards), counter, Seating(others, spots))


def play(session, moves=""):
    """Deal and make the moves. Gives the last verdict."""
    session.deal()
    verdicts = [session.play(Move(move)) for move in moves.split()]
    return verdicts[-1] if verdicts else None


def shipped_study(system):
    return unpack_study(
        read_shipped(SHIPPED_ANALYSES)[study_key(TABLES["six-deck"].rules, find_system(system))]
    )


def with_a_trip(player=None, table="switch-vegas", bet="15", bankroll="400", hours="12"):
    player = player or on_disk()
    save_goals(player.database, [read_goal(find_table(table), bet, bankroll, hours)])
    return player


def on_disk(seed=1):
    return Player(Database(saved_file()), seed)


def ask(rules, hand, dealer, seen=""):
    return {
        row.move: row.value
        for row in answer_question(read_question(rules, [hand], dealer, seen)).rows
    }


def advice(round_):
    return advisor_for(round_.rules).move_values(round_.position())


def best_in(rules, position):
    return advisor_for(rules).best_move(position)


def with_a_history(rounds=12):
    session = sit("switch", player=on_disk())
    play_rounds(session, rounds, lambda session: session.rounds.view.moves[1])
    return session.player


def hands_of(view):
    return [*(each.hand for each in view.hands), view.dealer]


def random_rules(seed):
    random, offers = (
        Random(seed),
        {k: list(d.offered) for k, d in DESCRIPTIONS.items() if d.offered},
    )
    while True:
        with suppress(BadInput):  # some mixtures cannot be played
            return rules_of("switch", **{key: random.choice(each) for key, each in offers.items()})


def learner_at(table, player=None):
    return Learner(player or on_disk(), find_table(table))


def answered(drill, choose=None):
    """To its end, by the chart and the points unless `choose` says otherwise."""
    while position := drill.next_position():
        drill.answer(position, (choose or taught_move)(drill.advisor, position))
    return drill
