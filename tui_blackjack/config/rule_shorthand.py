"""How players and casinos' listings write each rule. A space in a pattern may be left out."""

from collections.abc import Mapping
from typing import NamedTuple

from tui_blackjack.engine.allowed import FULL_DECK, RATIO, SPANISH_DECK

NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
AMOUNT = r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,7}"
DEPTH = "(?:pen|penetration|dealt)"
_TO_ONE = r"[0-9]+ (?::|to) 1(?![0-9])"
# 25:1 12:1 6:1, 9 to 1 or 25/12/6. After a space, 1:1 and 2:1 are a blackjack's.
SIDE_ODDS = (
    rf"{_TO_ONE}(?:(?: / |,?\s+(?![12]\b)){_TO_ONE})+|[0-9]+(?:(?: (?:[/:]|to) |-)[0-9.]*[0-9])+"
)
SIDE_PAYS = "side bet pays"
_NO = "(?:no|not|non|never|without|cannot|can't|may not|does not|doesn't)"
BJ = "(?:bj|(?:a )?blackjacks?)"
_ACE = "(?:a|an ace|aces?)"
_DOUBLE = "doubl(?:e|ing)(?: down)?"
RESPLIT = "re split(?:s|ting)?"
_22 = "(?:a )?(?:dealer )?22"


class RulePatterns(NamedTuple):
    """The regular expressions that match each value of one rule.

    Each value's pattern starts with the word that a table's name uses.
    """

    words: Mapping[object, str] = {}
    figure: str = ""  # a pattern whose group holds the value
    written: str = "{}"  # such a value, in a table's name


def _not(pattern: str) -> str:
    return f"{_NO} (?:{pattern})|(?:{pattern}) not allowed"


def _yes_or_no(yes: str, no: str) -> RulePatterns:
    return RulePatterns({True: yes, False: f"{no}|{_not(yes)}"})


def _split_to(hands: int) -> str:
    return (
        f"SP{hands}|RS{hands}|(?:re )?split (?:up )?to (?:{hands}|{NUMBERS[hands - 1]})(?: hands)?"
    )


_PEEK = f"PEEK|(?:peeks?|checks?)(?: for {BJ})?|(?:a )?hole card"

# Surrender that is named late or early needs a hole card, or needs there to be none.
LATE = "LS|SR|late surrender"
EARLY = "ES|early surrender"
_NOT_ON_AN_ACE = f"(?:but not|not|except) (?:on|against) {_ACE}"

# What a table has once a rule card has said no to a value. True and false need no entry.
OPPOSITES: Mapping[str, Mapping[object, object]] = {
    "hands": {1: 2, 2: 1},
    "split_to": {2: 1, 3: 2, 4: 3},
    "peek": {"ace-or-ten": "never", "ace": "never", "never": "ace-or-ten"},
    "surrender": {"any": "never", "not-ace": "never", "never": "any"},
    "charlie": dict.fromkeys(range(4, 8), 0),
    "deck": {SPANISH_DECK: FULL_DECK},
    "side_bet": dict.fromkeys(
        ("usual", "super-match", "21+3", "perfect-pairs", "match-the-dealer"), "none"
    ),
}

RULE_PATTERNS = {
    "decks": RulePatterns(
        {decks: f"{decks}D|{word} decks?" for decks, word in enumerate(NUMBERS, 1)}
        | {1: "1D|SD|(?:one|single) deck", 2: "2D|DD|(?:two|double) decks?"},
        "([0-9]{1,3}) (?:d|decks?)|(?:number of )?decks: ([0-9]{1,3})",
    ),
    "dealer_hits_soft_17": _yes_or_no(
        "H17|hits? (?:on )?(?:a )?soft 17s?", "S17|stands? (?:on )?(?:a |all )?(?:soft )?17s?"
    ),
    "blackjack_pays": RulePatterns(
        figure=f"(?:{BJ} )?(?:pays?:? )?({RATIO})(?: (?:on )?{BJ}(?! beat| push))?"
    ),
    "double_after_split": _yes_or_no(
        f"DAS|DS|{_DOUBLE} after(?: a)?(?: split(?:s|ting)?)?", "NDAS|NDS"
    ),
    "double_on": RulePatterns(
        {
            "any": f"DA2|DOA|D2|{_DOUBLE} (?:on )?any(?:thing| (?:first )?(?:2|two)(?: cards)?)?",
            "9-11": f"D9|{_DOUBLE} (?:only )?(?:on )?9 (?:to |, 10,? (?:and |or )?)?11(?: only)?",
            "10-11": f"D10|{_DOUBLE} (?:only )?(?:on )?10 (?:to |and |or |/)?11(?: only)?",
        }
    ),
    "split_to": RulePatterns(
        {3: _split_to(3), 4: f"{_split_to(4)}|{RESPLIT}(?=\\s*[:=?])"}
        | {1: f"SP1|{_not('split(?:s|ting)?')}"}
        | {2: f"{_split_to(2)}|split (?:only )?once|{_not(RESPLIT)}"}
    ),
    "resplit_aces": _yes_or_no("RSA|re split(?:ting)? (?:of )?aces|split aces again", "NRSA"),
    "hit_split_aces": _yes_or_no(
        "HSA|(?:hit(?:ting)?|draw to) split aces", "NHSA|one card (?:to|on) split aces"
    ),
    "peek": RulePatterns(
        {
            "ace-or-ten": f"{_PEEK}|peeks? (?:on|under) {_ACE} (?:/|or|and) (?:a )?(?:10|ten)s?",
            "ace": f"peek on A|peeks? (?:only )?(?:on|under) {_ACE}(?: only)?",
            "never": f"ENHC|NHC|{_not(_PEEK)}",
        }
    ),
    "surrender": RulePatterns(
        {
            "any": f"{LATE}|{EARLY}|surrender",
            "not-ace": f"ES10|(?:{LATE}|{EARLY}|surrender) {_NOT_ON_AN_ACE}",
            "never": f"NS|NLS|NSR|{_not(f'{LATE}|surrender')}",
        }
    ),
    "hands": RulePatterns({1: "one hand", 2: "two hands"}),
    "switching": _yes_or_no("switching", "no switching"),
    "dealer_22_pushes": _yes_or_no(
        f"22 pushes|{_22} push(?:es)?|push(?:es)? (?:on )?{_22}",
        f"22 busts|{_22} (?:busts|is a bust|does not push)",
    ),
    "blackjack_beats_22": _yes_or_no(
        f"BJ beats 22|{BJ} beats? {_22}", f"BJ pushes 22|{BJ} push(?:es)? {_22}"
    ),
    "ties_lose": _yes_or_no("ties lose|wins (?:all )?ties", "ties push"),
    "switched_blackjack": _yes_or_no(f"switched BJ|switched {BJ}", "no switched BJ"),
    "free_doubles": _yes_or_no("free doubles|free double|free doubling", "no free doubles"),
    "free_splits": _yes_or_no("free splits|free split|free splitting", "no free splits"),
    "player_21_wins": _yes_or_no("21 wins|(?:a )?21 always wins", "21 may lose"),
    "bonus_21": _yes_or_no("bonus 21|bonus 21s|21 bonus(?:es)?|bonuses", "no bonus 21"),
    "double_any_cards": _yes_or_no(
        f"double any cards|DAN|{_DOUBLE} (?:on )?any (?:number of )?cards", "NDAN"
    ),
    "rescue": _yes_or_no(f"rescue|DDR|{_DOUBLE} (?:rescue|surrender)", "no rescue"),
    "charlie": RulePatterns(
        {0: f"no Charlie|{_not('charlies?')}"}
        | {n: f"{n}CC|(?:{n}|{NUMBERS[n - 1]}) card charlie" for n in range(4, 8)}
    ),
    "deck": RulePatterns(
        {FULL_DECK: "full deck", SPANISH_DECK: "no T|spanish (?:decks?|cards)"},
        "ranks ([a2-9tjqk]{1,26})",
        "ranks {}",
    ),
    "side_bet": RulePatterns(
        {
            "usual": "usual side bet",
            "none": "no side bet|no side bets",
            "super-match": "Super Match",
            "21+3": r"21\+3|21 \+ 3",
            "perfect-pairs": "PP|perfect pairs?",
            "match-the-dealer": "MTD|match the dealer",
        }
    ),
    "side_pays": RulePatterns(
        {(): "usual side pays"}, f"side (?:bet )?pays ({SIDE_ODDS}|[0-9]+)", f"{SIDE_PAYS} {{}}"
    ),
    "min_bet": RulePatterns(
        figure=rf"min(?:imum)?(?: bet)? [$€£]?({AMOUNT})|[$€£]({AMOUNT}) min(?:imum)?(?: bet)?",
        written="min {}",
    ),
    "max_bet": RulePatterns(
        figure=rf"max(?:imum)?(?: bet)? [$€£]?({AMOUNT})|[$€£]({AMOUNT}) max(?:imum)?(?: bet)?",
        written="max {}",
    ),
    "penetration": RulePatterns(
        {0: "CSM|continuous shuffl(?:er|e|ing)|(?:a )?shuffled? (?:for )?every (?:round|hand)"},
        rf"(?:{DEPTH}:? )?([0-9.]+) %(?: {DEPTH})?|{DEPTH}:? ([1-9][0-9]+\.?[0-9]*)",
        "{}%",
    ),
}
