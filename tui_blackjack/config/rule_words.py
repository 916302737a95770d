"""Each rule in words, and as a row of the table builder."""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from tui_blackjack.config.boost_words import boost_text
from tui_blackjack.engine import ACE, TEN, Rules, pluralise, sentence
from tui_blackjack.engine.allowed import FULL_DECK, SPANISH_DECK, USUAL_PAYOUTS, odds_text
from tui_blackjack.engine.boosts import Boost
from tui_blackjack.engine.cards import RANKS
from tui_blackjack.engine.rules import ALLOWED, SIDE_BET_NAMES
from tui_blackjack.engine.side_bets import SIDE_BETS


class RuleText(NamedTuple):
    """The wordings of one value of a rule, for each place that shows it."""

    choice: str  # in the builder
    phrase: str  # to follow "here"
    brief: str = ""  # in a list of rules
    usual: bool = False  # so a short list leaves it out
    in_full: str | None = None  # in the rules of the table, if not the phrase
    printed: str = ""  # on the felt


class RuleDescription(NamedTuple):
    """How one rule is shown: its label, topic, choices and wordings."""

    label: str
    topic: str  # of the rules in full
    offered: Collection[object]  # in the builder; none for what is typed, as its `choice` is
    words: Callable[[Any], RuleText]
    applies: Callable[[Rules], bool] = lambda rules: True


def _rule_with_choices(label: str, topic: str, words: Mapping[Any, RuleText]) -> RuleDescription:
    return RuleDescription(label, topic, words, words.__getitem__)


def _allowed_or_not(label: str, topic: str, what: str, brief: str, usual: bool) -> RuleDescription:
    return _rule_with_choices(label, topic, {
        True: RuleText("yes", f"you may {what}", brief, usual),
        False: RuleText("no", f"you cannot {what}", f"no {brief}", not usual),
    })  # fmt: skip


def _decks(decks: int) -> RuleText:
    phrase = "there is one deck" if decks == 1 else f"there are {decks} decks"
    brief = pluralise(decks, "deck")
    return RuleText(str(decks), phrase, brief, in_full=f"{brief}.")


def _payout(ratio: object) -> RuleText:
    phrase = f"a blackjack pays {ratio}"
    return RuleText(str(ratio), phrase, f"blackjack {ratio}", printed=f"Blackjack pays {ratio}")


def _split_to(hands: int) -> RuleText:
    if hands == 1:
        return RuleText("no split", "you cannot split", "no split")
    return RuleText(f"{hands} hands", f"you may split to {hands} hands", f"split to {hands}")


def _depth(share: int) -> RuleText:
    if share:
        return RuleText(f"after {share}%", f"{share}% of the shoe is dealt", f"{share}% dealt")
    return RuleText(
        "for every round", "every round has a fresh shoe", "a shuffle for every round", True
    )


def _limit(which: str) -> RuleDescription:
    def words(chips: int) -> RuleText:
        return RuleText(str(chips), f"the {which} bet is {chips:,}")

    return RuleDescription(f"{which.title()} bet", "Bets", (), words)


def _optional_rule(label: str, topic: str, words: RuleText, otherwise: str) -> RuleDescription:
    """Describe an optional rule, which is not mentioned at a table that lacks it."""
    return _rule_with_choices(
        label, topic, {False: RuleText("no", otherwise, in_full=""), True: words}
    )


def _charlie(cards: int) -> RuleText:
    if not cards:
        return RuleText("no", "there is no Charlie", in_full="")
    said = f"A hand of {cards} cards that is not bust is a Charlie: it stands, and wins."
    wins = f"{cards} cards win"
    return RuleText(wins, wins, f"{cards}-card Charlie", in_full=said, printed=wins)


def _deck(ranks: str) -> RuleText:
    if ranks == FULL_DECK:
        return RuleText("all 52", "the deck is whole", in_full="")
    names = {rank: _RANK_NAMES.get(rank, rank) for rank in RANKS}
    changes = [f"no {names[rank]}s" for rank in RANKS if rank not in ranks]
    changes += [f"twice the {names[rank]}s" for rank in RANKS if ranks.count(rank) > 1]
    said = ", ".join(changes)
    has_only_faces = "T" not in ranks and any(face in ranks for face in "JQK")
    faces = " Its face cards still count 10." if has_only_faces else ""
    phrase = f"the deck has {said}"
    return RuleText(said, phrase, said, in_full=sentence(phrase) + faces, printed=said)


def _side_bet(name: str) -> RuleText:
    if name == "none":
        return RuleText("none", "there is no side bet", in_full="")
    if name not in SIDE_BETS:
        return RuleText("Super Match, if two hands", "the side bet is the usual one", in_full="")
    title = SIDE_BETS[name].title
    return RuleText(title, f"the side bet is {title}", title, True, in_full="")


def _side_pays(odds: tuple[int, ...]) -> RuleText:
    if not odds:
        return RuleText("", "the side bet pays as usual", in_full="")
    said = f"side bet pays {odds_text(odds)}"
    return RuleText(odds_text(odds), f"the {said}", said, True, in_full="")


def _boosts(boosts: tuple[Boost, ...]) -> RuleText:
    if not boosts:
        return RuleText("", "no win is boosted", in_full="")
    said = []
    for boost in boosts:
        text = sentence(boost_text(boost))
        said.append(f"{boost.name}: {text}" if boost.name else text)
    said.append("A + adds that many bets, and then each × multiplies. A double's chips win 1:1.")
    brief = pluralise(len(boosts), "boost")
    return RuleText("", "some wins are boosted", brief, in_full=" ".join(said), printed=brief)


def _has_side_bet(rules: Rules) -> bool:
    return rules.offered_side_bet != "none"


def _has_blackjacks(rules: Rules) -> bool:
    return {ACE, TEN} <= {card.value for card in rules.cards}


def _can_split(rules: Rules) -> bool:
    return rules.split_to > 1


_RANK_NAMES = {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}
_OTHER_DECKS = SPANISH_DECK, FULL_DECK.replace("5 ", ""), FULL_DECK[2:], f"A {FULL_DECK}"
_TAKES_ALL = "blackjack takes doubles and splits."
_AS_NOUNS = {
    "late surrender": "surrender",
    "stands on 17": "a stand on soft 17",
    "hits soft 17": "a hit on soft 17",
    "double any two": "doubles on any two",
    "double 9-11": "doubles on 9-11",
    "double 10-11": "doubles on 10-11",
    "double any cards": "doubles after a hit",
    "hit split aces": "hits on split aces",
    "22 pushes": "a push on 22",
    "blackjack pushes 22": "no win over 22",
    "ties lose": "ties that lose",
    "21 wins": "a sure win on 21",
}

# In the order of the builder's rows.
ROWS = {
    "hands": _rule_with_choices("Game", "Bets", {
        1: RuleText("one hand", "you play one hand", in_full="One bet."),
        2: RuleText("two hands", "you play two hands", "two hands", True, "Two equal bets."),
    }),
    "decks": RuleDescription("Decks", "Shoe", range(1, 9), _decks),
    "blackjack_pays": RuleDescription(
        "Blackjack pays", "Pays", USUAL_PAYOUTS, _payout, _has_blackjacks
    ),
    "dealer_hits_soft_17": _rule_with_choices("On soft 17 the dealer", "Dealer", {
        False: RuleText("stands", "the dealer stands on soft 17", "stands on 17",
                     in_full="Stands on soft 17.", printed="Dealer stands on 17"),
        True: RuleText("hits", "the dealer hits soft 17", "hits soft 17",
                    in_full="Hits soft 17.", printed="Dealer hits soft 17"),
    }),
    "peek": _rule_with_choices("Checks for blackjack", "Peek", {
        "ace-or-ten": RuleText(
            "under an ace or a ten", "the dealer checks for blackjack first", "peek under A or 10",
            in_full="The dealer peeks under an ace or a ten, and a blackjack ends the round."),
        "ace": RuleText(
            "under an ace", "the dealer checks for blackjack only under an ace", "peek under A",
            in_full=f"The dealer peeks under an ace only. Under a ten, a {_TAKES_ALL}"),
        "never": RuleText(
            "never: no hole card", "the dealer has not checked for blackjack", "no peek",
            in_full=f"There is no hole card and no peek, so a dealer {_TAKES_ALL}"),
    }),
    "surrender": _rule_with_choices("Surrender", "Surrender", {
        "never": RuleText("no", "you cannot surrender", "no surrender", True, ""),
        "any": RuleText("yes", "you may surrender", "{when} surrender",
                     in_full="Give up your first two cards for half the bet, after any peek."),
        "not-ace": RuleText(
            "not against an ace", "you may surrender", "{when} surrender but not on A",
            in_full="Give up your first two cards for half the bet, unless against an ace."),
    })._replace(applies=lambda rules: rules.hands == 1),
    "double_on": _rule_with_choices("Double on", "Double", {
        "any": RuleText("any two cards", "you may double any two cards", "double any two", True),
        "9-11": RuleText("9 to 11", "you may double only on 9-11", "double 9-11"),
        "10-11": RuleText("10 or 11", "you may double only on 10-11", "double 10-11"),
    }),
    "double_after_split": _allowed_or_not(
        "Double after a split", "Double", "double after a split", "double after split", True
    )._replace(applies=_can_split),
    "split_to": RuleDescription("Split to", "Split", range(1, 5), _split_to),
    "resplit_aces": _allowed_or_not(
        "Split aces again", "Split", "split aces again", "resplit aces", False
    )._replace(applies=lambda rules: rules.split_to > 2),
    "hit_split_aces": _rule_with_choices("Hit split aces", "Split", {
        True: RuleText("yes", "you may hit split aces", "hit split aces"),
        False: RuleText("no", "you cannot hit split aces", "one card to split aces", True,
                     "Split aces get one card each."),
    })._replace(applies=_can_split),
    "dealer_22_pushes": _rule_with_choices("A dealer 22 is a push", "Dealer 22", {
        True: RuleText("yes", "a dealer 22 is a push", "22 pushes",
                    in_full="Pushes every hand that is not bust.",
                    printed="Dealer 22 pushes"),
        False: RuleText("no", "a dealer 22 is a bust", in_full=""),
    }),
    "blackjack_beats_22": _rule_with_choices("A blackjack beats that 22", "Dealer 22", {
        True: RuleText("yes", "a blackjack beats 22", in_full="But a blackjack beats it."),
        False: RuleText("no", "a 22 pushes a blackjack too", "blackjack pushes 22",
                     in_full="Even a blackjack."),
    })._replace(applies=lambda rules: rules.dealer_22_pushes),
    "switching": _rule_with_choices("Switch the second cards", "Switch", {
        True: RuleText("yes", "you may switch", in_full="You may trade the second cards."),
        False: RuleText("no", "you cannot switch", "no switching"),
    })._replace(applies=lambda rules: rules.hands > 1),
    "switched_blackjack": _rule_with_choices("A switched A,10 is", "Switch", {
        True: RuleText("a blackjack", "a switched A,10 is a blackjack"),
        False: RuleText("21", "a switched A,10 is only 21", "no switched blackjack", True,
                     "A switched A,10 is a plain 21.", "Switched A,10 is 21"),
    })._replace(applies=lambda rules: rules.can_switch),
    "ties_lose": _rule_with_choices("A tie", "Pays", {
        False: RuleText("returns your bet", "a tie returns your bet"),
        True: RuleText("loses", "ties lose", "ties lose", printed="Ties lose"),
    }),
    "free_doubles": _optional_rule("Free doubles", "Double", RuleText(
        "yes", "doubles on 9 to 11 are free", "free doubles", printed="Free doubles",
        in_full="The house pays for your double when two cards make a hard 9, 10 or 11."),
        "you pay for every double"),
    "free_splits": _optional_rule("Free splits", "Split", RuleText(
        "yes", "splits are free", "free splits", printed="Free splits",
        in_full="The house pays for your split, but not of tens. Its chips can only win."),
        "you pay for every split")._replace(applies=_can_split),
    "double_any_cards": _optional_rule("Double after a hit", "Double", RuleText(
        "yes", "you may double after a hit", "double any cards"), "you double only two cards"),
    "rescue": _optional_rule("Rescue a double", "Double", RuleText(
        "yes", "you may rescue a double", "rescue",
        in_full="Once you see a double's card, you may take that bet back and give up the first."),
        "there is no rescue"),
    "player_21_wins": _optional_rule("Your 21 always wins", "Pays", RuleText(
        "yes", "your 21 always wins", "21 wins", printed="21 always wins"), "your 21 can tie"),
    "bonus_21": _optional_rule("Bonus 21s", "Bonus", RuleText(
        "yes", "some 21s pay a bonus", "bonus 21s",
        in_full="A winning 21 of five cards pays 3:2, of six 2:1, of more 3:1. 6-7-8 and 7-7-7 pay "
        "3:2, in one suit 2:1, in spades 3:1. Not after a double."), "no 21 pays a bonus"),
    "charlie": RuleDescription("So many cards win", "Pays", ALLOWED["charlie"].values, _charlie),
    "deck": RuleDescription("Cards", "Shoe", (FULL_DECK, *_OTHER_DECKS), _deck),
    "side_bet": RuleDescription("Side bet", "Bets", SIDE_BET_NAMES, _side_bet),
    "side_pays": RuleDescription("Side bet pays, to 1", "Bets", (), _side_pays, _has_side_bet),
    "penetration": RuleDescription("Shuffle", "Shoe", (0, *range(50, 91, 5)), _depth),
    "min_bet": _limit("lowest"),
    "max_bet": _limit("highest"),
}  # fmt: skip
# Boosts are written only in a file, so they have no row and no shorthand.
DESCRIPTIONS = ROWS | {"boosts": RuleDescription("Boosts", "Boosts", (), _boosts)}


def rule_text(rules: Rules, key: str) -> RuleText:
    """Return the wordings of one rule, as this table has it."""
    words = DESCRIPTIONS[key].words(getattr(rules, key))
    return words._replace(brief=words.brief.format(when="late" if rules.has_hole_card else "early"))


def name_of_rule(rules: Rules, key: str) -> str:
    """Name a rule as a noun phrase that can follow "with" in a title."""
    brief = rule_text(rules, key).brief or "a changed rule"
    return f"{rules.blackjack_pays} pay" if key == "blackjack_pays" else _AS_NOUNS.get(brief, brief)


def applicable_rules(rules: Rules) -> dict[str, RuleText]:
    """Return the wordings of the rules that make a difference at this table."""
    return {key: rule_text(rules, key) for key, each in DESCRIPTIONS.items() if each.applies(rules)}


def choices_for(key: str, value: object) -> dict[Any, str]:
    """Return the builder's choices for a rule, with their labels.

    The current `value` is included, since a table file may hold one that is not usually offered.
    """
    offered, words = DESCRIPTIONS[key].offered, DESCRIPTIONS[key].words
    return {each: words(each).choice for each in (*offered, value)} if offered else {}
