"""A table's rules in words, written from its data."""

from tui_blackjack.coach.phrases import listed, rule_phrase
from tui_blackjack.config.built_in import built_in_tables, usual_base
from tui_blackjack.engine.figures import counted, percent
from tui_blackjack.engine.rules import LIMITS, Rules, Table
from tui_blackjack.engine.settlement import INSURANCE_PAYS
from tui_blackjack.engine.super_match import MATCHES, super_match_edge

_PEEK_BRIEFLY = {"never": "no peek", "ace": "peek on A", "ace-or-ten": "peek on A/10"}
_PEEK = {
    "never": "There is no hole card and no peek, so a dealer blackjack takes doubles and splits.",
    "ace": "The dealer peeks under an ace only. Under a ten, a blackjack takes doubles and splits.",
    "ace-or-ten": "The dealer peeks under an ace or a ten, and a blackjack ends the round at once.",
}


def limits(rules: Rules) -> str:
    return f"{rules.min_bet:,}-{rules.max_bet:,}"


def rules_line(rules: Rules) -> str:
    parts = [
        counted(rules.decks, "deck"),
        f"BJ {rules.blackjack_pays}",
        "hits soft 17" if rules.dealer_hits_soft_17 else "stands on 17",
        _PEEK_BRIEFLY[rules.peek],
        rules.dealer_22_pushes
        and ("22 pushes" if rules.blackjack_beats_22 else "22 pushes BJ too"),
        rules.ties_lose and "ties lose",
        f"split to {rules.split_to}" if rules.split_to > 1 else "no split",
        not rules.double_after_split and "no double after",
        rules.double_on != "any" and f"double {rules.double_on}",
        rules.resplit_aces and "resplit aces",
        rules.hit_split_aces and "hit split aces",
        rules.surrender != "never" and _surrender(rules),
        f"{rules.penetration}% dealt" if rules.penetration else "",
    ]
    return ", ".join(part for part in parts if part)


def about(table: Table) -> str:
    """What is unusual about a table, in plain words."""
    if table.about:
        return table.about
    base = built_in_tables()[table.base or usual_base(table.rules)]
    changed = [key for key in table.rules.unlike(base.rules) if key not in LIMITS]
    phrases = [rule_phrase(table.rules, key) for key in changed]
    return f"As {base.name}, but {listed(phrases)}." if phrases else base.about


def whole_rules(rules: Rules) -> str:
    """With what `rules_line` takes for granted, so that nothing is assumed in silence."""
    usual = [
        rules.can_switch and "two hands",
        rules.can_switch and not rules.switched_blackjack and "no switched BJ",
        rules.double_on == "any" and "double any two",
        rules.double_after_split and "double after split",
        not rules.resplit_aces and "no resplit aces",
        not rules.hit_split_aces and "one card to split aces",
        rules.surrender == "never" and "no surrender",
        not rules.penetration and "a shuffle for every round",
    ]
    return f"Rules: {', '.join([rules_line(rules), *(part for part in usual if part)])}."


def _surrender(rules: Rules) -> str:
    when = "late" if rules.has_hole_card else "early"
    return f"{when} surrender" + (" but not on A" if rules.surrender == "not-ace" else "")


def felt_print(rules: Rules) -> list[str]:
    """What a casino prints on the cloth, the most important first."""
    parts = [
        f"Blackjack pays {rules.blackjack_pays}",
        rules.dealer_22_pushes and "Dealer 22 pushes",
        rules.ties_lose and "Ties lose",
        rules.can_switch and not rules.switched_blackjack and "Switched A,10 is 21",
        "Dealer hits soft 17" if rules.dealer_hits_soft_17 else "Dealer stands on 17",
    ]
    return [part.upper() for part in parts if part]


def switch_introduction(rules: Rules) -> list[str]:
    """The ways in which a Switch table differs from ordinary blackjack."""
    if rules.dealer_22_pushes:
        pushed = "all but a blackjack" if rules.blackjack_beats_22 else "every hand"
        catch = f"A dealer 22 is no bust: it pushes {pushed}."
    else:
        catch = "The dealer wins every tie." if rules.ties_lose else "A dealer 22 is a plain bust."
    wins, stake = rules.blackjack_pays
    usual = "" if 2 * wins == 3 * stake else ", not the usual 3:2"
    switched = [] if rules.switched_blackjack else ["A switched ace and ten is only 21."]
    return [
        "You play two hands, and may trade their second cards.",
        f"A blackjack pays {rules.blackjack_pays}{usual}.",
        catch,
        *switched,
    ]


def super_match_pays() -> str:
    return ", ".join(f"{match.name} {match.pays}:1" for match in MATCHES.values() if match.pays > 0)


def super_match_edge_text(rules: Rules) -> str:
    return f"house edge {percent(super_match_edge(rules.decks), 2)}"


def rules_in_full(table: Table) -> list[tuple[str, str]]:
    """Each topic, with its rule."""
    rules = table.rules
    bets = "Two equal bets" if rules.can_switch else "One bet"
    made_by_switch = "a blackjack" if rules.switched_blackjack else "a plain 21"
    but = ", except a blackjack" if rules.blackjack_beats_22 else ", even a blackjack"
    after_split = "also" if rules.double_after_split else "but not"
    soft_17 = "hits" if rules.dealer_hits_soft_17 else "stands on"
    doubled = (
        "Any two cards" if rules.double_on == "any" else f"A hard {rules.double_on} of two cards"
    )
    aces = "are played like other hands" if rules.hit_split_aces else "get one card each"
    if rules.resplit_aces or rules.hit_split_aces:
        aces += " and may be split again" if rules.resplit_aces else " but not split again"
    against = ", unless against an ace," if rules.surrender == "not-ace" else ""
    shuffle = "shuffled for every round"
    if rules.penetration:
        shuffle = f"shuffled once {rules.penetration}% has been dealt"
    topics = {
        "Aim": "Get nearer to 21 than the dealer, without going over. An ace is 1 or 11.",
        "Bets": f"{bets} of {limits(rules)} chips. {counted(rules.decks, 'deck')}, {shuffle}.",
        "Switch": rules.can_switch
        and f"You may trade the second cards. An ace and a ten made so are {made_by_switch}.",
        "Pays": f"A blackjack {rules.blackjack_pays}, any other win 1:1. "
        f"A tie {'loses' if rules.ties_lose else 'pushes'}.",
        "Dealer": f"Draws to 16, and {soft_17} soft 17.",
        "Dealer 22": rules.dealer_22_pushes and f"Pushes every hand that is not bust{but}.",
        "Peek": _PEEK[rules.peek],
        "Double": f"{doubled}, {after_split} after a split: a second bet for one card.",
        "Split": f"Two cards of equal value, up to {rules.split_to} hands. Split aces {aces}, and "
        "21 after a split is no blackjack."
        if rules.split_to > 1
        else "Not allowed.",
        "Surrender": rules.surrender != "never"
        and f"Give up your first two cards{against} for half the bet, after any peek.",
        "Insurance": f"Under an ace, for half your bets. Pays {INSURANCE_PAYS}:1 on a blackjack.",
        "Super Match": rules.can_switch
        and f"A side bet on your first four cards: {super_match_pays()}; "
        f"{super_match_edge_text(rules)}.",
    }
    return [(topic, rule) for topic, rule in topics.items() if rule]


GLOSSARY = {
    "Hit": "Take another card.",
    "Stand": "Take no more cards.",
    "Bust": "Go over 21. A hand that busts has lost.",
    "Push": "A tie: you keep your bet, and win nothing.",
    "Soft": "With an ace that counts 11, so that no one card can bust it. A,6 is soft 17.",
    "Hard": "With no ace that counts 11.",
    "Blackjack": "An ace and a ten, jack, queen or king, as the first two cards.",
    "Double": "Put out a second bet, and take exactly one more card.",
    "Split": "Make two hands of a pair, with a bet on each.",
    "Switch": "Trade the second cards of your two hands.",
    "Surrender": "Give up your first two cards, and get half the bet back.",
    "Insurance": "A side bet that the dealer, who shows an ace, has a blackjack.",
    "Hole card": "The dealer's card that is face down.",
    "Peek": "The dealer checks the hole card for a blackjack before you play.",
    "Shoe": "The decks that are dealt from, shuffled together.",
    "3:2": "What a bet pays: 3 chips for every 2.",
    "EV": "What a move wins on average, in bets. -0.10 loses a tenth of the bet.",
    "House edge": "The share of your bets that the casino keeps in the long run.",
}
