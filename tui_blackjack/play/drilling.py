"""A drill for one player, joined to their saved progress."""

from tui_blackjack.coach.drills import Drill
from tui_blackjack.coach.topics import Topic
from tui_blackjack.engine.rules import Rules
from tui_blackjack.play.player import Player
from tui_blackjack.store.lessons import Lessons
from tui_blackjack.strategy.advisor import advisor_for


def drill_for(player: Player, rules: Rules, topic: Topic) -> Drill:
    saved = Lessons(player.database, rules)
    return Drill(
        advisor_for(rules), topic, saved.to_learn(), saved.clock(), saved.save_answer, player.source
    )
