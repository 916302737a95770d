"""Rules as players write them: "6D S17 DAS LS", "H17 ds 5/6", "double deck, late surrender"."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import ROUND_HALF_UP, Decimal
from functools import cache, partial

from tui_blackjack.config.rule_shorthand import (
    AMOUNT,
    BJ,
    DEPTH,
    EARLY,
    LATE,
    OPPOSITES,
    RESPLIT,
    RULE_PATTERNS,
    SIDE_ODDS,
    SIDE_PAYS,
)
from tui_blackjack.engine import BadInput, Rules, quoted
from tui_blackjack.engine.allowed import RATIO, USUAL_PAYOUTS, odds_text
from tui_blackjack.engine.pay_tables import USUAL_PAYS
from tui_blackjack.engine.rules import ALLOWED, LIMITS, read_rules

# What a word says of the rules, from the figures in it and the table's number of decks.
_Parser = Callable[[list[str], int], dict[str, object]]

_DECIMAL = r"([0-9]{0,3}\.?[0-9]{1,3})"
_ANY_DECKS = 1_000  # while the words are searched for the true number
_CUT = "(?:cut(?: off)?|behind(?: the cut card)?)"
_ALWAYS_NAMED = list(RULE_PATTERNS)[: list(RULE_PATTERNS).index("hands")]
_OTHER_SURRENDERS = {("any", False): "ES", ("not-ace", True): "LS not on A"}  # by hole card
_BLACKJACK_ODDS = [tuple(map(Decimal, odds.split(":"))) for odds in USUAL_PAYOUTS]
_A_SIDE_BET = "|".join(RULE_PATTERNS["side_bet"].words[name] for name in USUAL_PAYS)
# A casino's rule card lists each rule with a yes or a no.
_ANSWER, _YES, _NO = r"\s*[:=?]\s*", "yes|y|true|allowed", r"not\s+allowed|none|no|n|false"
_DENIED = re.compile(rf"{_ANSWER}(?:{_NO})\.?$", re.IGNORECASE)
_EXAMPLE = 'write rules such as "6D H17 DAS LS 75%" or "double deck, late surrender"'


def split_words(text: str) -> list[str]:
    """Split shorthand into words, taking the longest match for a rule each time.

    So "6 decks" and "no resplit aces" are one word each.
    """
    words: list[str] = []
    at, follows_side_bet = 0, False
    while word := re.compile(r"[^\s,;]+").search(text, at):
        found = (pattern.match(text, word.start()) for pattern, _ in _vocabulary())
        at = max(
            [
                word.end(),
                *(each.end() for each in found if each and not _ends_in_next_rules_no(each)),
            ]
        )
        if follows_side_bet and (odds := _side_odds(text, word.start(), at)):
            words.append(_as_side_pays(odds[1] or odds[2]))
            at = odds.end()
        else:
            words.append(text[word.start() : at])
            follows_side_bet |= bool(_compiled(_A_SIDE_BET).fullmatch(words[-1]))
    return words


def _ends_in_next_rules_no(word: re.Match[str]) -> bool:
    """Return whether a match wrongly ends in a "no" that begins the next rule.

    In "double deck: no surrender", the "no" is not an answer to "double deck".
    """
    denial = _DENIED.search(word[0])
    if not denial or not denial[0].lower().endswith("no"):
        return False
    rules = (pattern.match(word.string, word.end() - len("no")) for pattern, _ in _vocabulary())
    return any(each and not re.search(_ANSWER, each[0]) for each in rules)


def _side_odds(text: str, start: int, end: int) -> re.Match[str] | None:
    """Match side bet odds at `start`, unless the word up to `end` is plainly another rule."""
    pattern = rf"\(?(?:(?:pays?|paying|at) )?({SIDE_ODDS})\)?|pays? ([0-9]+)"
    if not (odds := _compiled(pattern).match(text, start)):
        return None
    figures = tuple(map(Decimal, re.findall(r"[0-9]+(?:\.[0-9]+)?", odds[0])))
    if figures in _BLACKJACK_ODDS or _are_limits_or_decks(figures, "/" in odds[0]):
        return None
    # "3:1 blackjack" is one word, but in "9:1 blackjack pays 6:5" the blackjack has its own odds.
    has_its_own = _compiled(f" {BJ} (?:pays? )?{RATIO}").match(text, odds.end())
    return odds if odds.end() >= end or has_its_own else None


def _are_limits_or_decks(figures: tuple[Decimal, ...], is_a_fraction: bool) -> bool:
    """Return whether two figures are limits (5-500) or decks dealt (5/6), and not odds."""
    if len(figures) != 2:
        return False
    first, last = figures
    if is_a_fraction:
        return first < last and last in ALLOWED["decks"].values
    return first <= last


def _as_side_pays(odds: str) -> str:
    """Rewrite odds as a word that means the same anywhere. 9/1 and 9-1 are 9 to 1."""
    odds = re.sub("^([0-9]+) *[/-] *1$", r"\1:1", odds)
    pays = ALLOWED["side_pays"].read(odds)
    if isinstance(pays, tuple) and pays[0] < pays[-1]:
        raise BadInput(f"a side bet's best result comes first: write {odds_text(pays[::-1])}")
    return f"{SIDE_PAYS} {odds}"


def is_shorthand(word: str) -> bool:
    """Return whether one word from `split_words` is known shorthand."""
    return any(pattern.fullmatch(word) for pattern, _ in _vocabulary())


def is_all_shorthand(text: str) -> bool:
    return all(map(is_shorthand, split_words(text)))


def read_shorthand(words: Sequence[str], base: Rules) -> Rules:
    """Apply words of shorthand to `base`, and return the rules."""
    if not all(map(is_shorthand, words)):
        raise _unknown_rule_error(words)
    denials = [word for word in words if _DENIED.search(word)]
    words = [word for word in words if word not in denials]
    named_decks = (_parse_rule(word, _ANY_DECKS).get("decks") for word in words)
    decks = next((each for each in named_decks if isinstance(each, int)), base.decks)
    said: dict[str, tuple[str, object]] = {}
    for word in words:
        for key, value in _parse_rule(word, decks).items():
            first_word, first_value = said.setdefault(key, (word, value))
            if first_value != value:
                raise BadInput(f"{first_word} and {word} contradict each other")
    rules = read_rules({key: value for key, (_, value) in said.items()}, base)
    for word in denials:
        rules = _apply_denial(word, rules, said)
    if rules.surrender == "never":
        return rules
    for word in words:
        if _compiled(f"(?:{EARLY}|ES10).*").match(word) and rules.has_hole_card:
            raise BadInput(
                f"{word} is early surrender, but this dealer peeks: add ENHC, or write LS"
            )
        if _compiled(f"(?:{LATE}).*").match(word) and not rules.has_hole_card:
            raise BadInput(
                f"{word} comes after a peek, but this table has no hole card: write ES or ES10"
            )
    return rules


def _apply_denial(word: str, rules: Rules, said: Mapping[str, tuple[str, object]]) -> Rules:
    """Apply a line such as "Surrender: No". A table without that rule stays as it is."""
    rule = _DENIED.sub("", word)
    key, value = next(iter(_parse_rule(word, rules.decks).items()), ("", None))
    if not key:
        raise BadInput(f"unknown rule {quoted(word)}: {_EXAMPLE}")
    if _compiled(RESPLIT).fullmatch(rule):
        value = 3  # hands, or more
    if not _has_rule(rules, rule, key, value):
        return rules
    if key in said:
        raise BadInput(f"{said[key][0]} and {word} contradict each other")
    instead = not value if isinstance(value, bool) else OPPOSITES.get(key, {}).get(value)
    if instead is None:
        raise BadInput(f"{quoted(word)} does not say what the rule is instead: {_EXAMPLE}")
    return read_rules({key: instead}, rules)


def _has_rule(rules: Rules, rule: str, key: str, value: object) -> bool:
    if key == "surrender" and value == "any":
        is_late, is_early = (_compiled(each).fullmatch(rule) for each in (LATE, EARLY))
        return rules.surrender != "never" and not (is_early if rules.has_hole_card else is_late)
    if key == "split_to" and value != 1:
        return isinstance(value, int) and rules.split_to >= value
    if key == "side_bet":
        return rules.offered_side_bet == value or value == "usual"
    if key == "peek" and value == "ace-or-ten":
        return rules.has_hole_card
    return rules.every_rule()[key] == value


def shorthand_of(rules: Rules, base: Rules) -> str:
    """Write rules in shorthand.

    It has the rules that listings always give, any other that differs from `base`, and last the
    penetration.
    """
    named = {*_ALWAYS_NAMED, *rules.unlike(base), "penetration"}
    if rules.side_pays:  # the base's are dropped if the bet is another
        named.add("side_pays")
    return " ".join(word_for(rules, key) for key in RULE_PATTERNS if key in named)


def word_for(rules: Rules, key: str) -> str:
    """Return the shorthand for one rule, as this table has it."""
    value = getattr(rules, key)
    spelling = RULE_PATTERNS[key]
    if key == "surrender" and (value, rules.has_hole_card) in _OTHER_SURRENDERS:
        return _OTHER_SURRENDERS[value, rules.has_hole_card]
    figure = odds_text(value) if key == "side_pays" else str(value).replace(" ", "")
    pattern = spelling.words.get(value, spelling.written.format(figure))
    return pattern.partition("|")[0].replace("\\", "")


def _parse_rule(word: str, decks: int) -> dict[str, object]:
    matches = ((pattern.fullmatch(word), parser) for pattern, parser in _vocabulary())
    found, parser = next((match, parser) for match, parser in matches if match)
    return parser([figure for figure in found.groups() if figure], decks)


@cache
def _vocabulary() -> list[tuple[re.Pattern[str], _Parser]]:
    return [(_compiled(pattern), parser) for pattern, parser in _parsers()]


def _compiled(pattern: str) -> re.Pattern[str]:
    whole = f"(?:(?:the )?(?:dealer|player|you) )?(?:(?:may|can|must) )?(?:{pattern})"
    whole += rf"(?: (?:is )?(?:allowed|offered))?(?:{_ANSWER}(?:{_YES}|{_NO}))?\.?(?![^\s,;])"
    return re.compile(whole.replace(" ", r"[\s-]*+"), re.IGNORECASE)


def _parsers() -> Iterator[tuple[str, _Parser]]:
    """Yield each pattern with its parser. Where two match a word, the first wins."""
    yield rf"(?:{DEPTH}:? )?{_DECIMAL} / ([0-9]{{1,3}})(?: {DEPTH})?", _parse_fraction
    yield rf"{DEPTH}:? ([0-9]|[0-9]?\.[0-9]{{1,3}})|{_DECIMAL} decks? {_CUT}", _parse_decks_cut
    yield "([0-9]{1,3}) to ([0-9]{1,3})|([1-9])-([1-9])", _parse_payout_or_limits
    yield rf"(?:limits? |bets )?[$€£]?({AMOUNT})\s*(?:-|–|to)\s*[$€£]?({AMOUNT})", _parse_limits
    yield "and|with", lambda *_: {}
    yield "N?DSA|(?:no )?doubl(?:e|ing) (?:on )?split aces", _reject_double_split_aces
    yield "OBO|(?:loses? )?original bets? only", _reject_original_bets_only
    yield (
        f"(?:{BJ} )?pays?:? even money|{BJ}:? even money",
        partial(_parse_word, "blackjack_pays", "1:1"),
    )
    for key, spelling in RULE_PATTERNS.items():
        for value, pattern in spelling.words.items():
            yield pattern, partial(_parse_word, key, value)
        if spelling.figure:
            yield spelling.figure, partial(_parse_figure, key)


def _parse_word(key: str, value: object, figures: list[str], decks: int) -> dict[str, object]:
    return {key: value}


def _parse_figure(key: str, figures: list[str], decks: int) -> dict[str, object]:
    if key == "blackjack_pays":
        return {key: ":".join(figures[1:])}
    if key in ("deck", "side_pays"):
        return {key: ALLOWED[key].read(figures[0]) or figures[0]}
    with suppress(ArithmeticError):
        return {key: _round_half_up(Decimal(figures[0].replace(",", "")))}
    return {key: figures[0]}


def _parse_fraction(figures: list[str], decks: int) -> dict[str, object]:
    """Parse a fraction: 6/5 is a blackjack payout, and 5/6 is five decks of six dealt."""
    dealt, held = map(Decimal, figures)
    if dealt >= held:
        return {"blackjack_pays": ":".join(figures)}
    return {"decks": int(held), "penetration": _round_half_up(100 * dealt / held) or "under 1%"}


def _parse_decks_cut(figures: list[str], decks: int) -> dict[str, object]:
    if not 0 < (cut := Decimal(figures[0])) < decks:
        raise BadInput(f"a cut card cannot leave {cut} of {decks} decks behind it")
    return {"penetration": _round_half_up(100 - 100 * cut / decks) or "under 1%"}


def _parse_payout_or_limits(figures: list[str], decks: int) -> dict[str, object]:
    """Parse "A to B": 6 to 5 is a blackjack payout, and 5 to 500 are the limits."""
    is_payout = int(figures[0]) >= int(figures[1])
    return {"blackjack_pays": ":".join(figures)} if is_payout else _parse_limits(figures, decks)


def _parse_limits(figures: list[str], decks: int) -> dict[str, object]:
    return {key: int(each.replace(",", "")) for key, each in zip(LIMITS, figures, strict=True)}


def _reject_double_split_aces(figures: list[str], decks: int) -> dict[str, object]:
    raise BadInput(
        "doubling split aces (DSA) is no rule of its own here: split aces get one card each, "
        "or with HSA they may both hit and double"
    )


def _reject_original_bets_only(figures: list[str], decks: int) -> dict[str, object]:
    raise BadInput(
        "original bets only (OBO) is no rule here: the nearest is PEEK, "
        "under which a dealer's blackjack also takes only your first bet"
    )


def _round_half_up(number: Decimal) -> int:
    return int(number.to_integral_value(ROUND_HALF_UP))


def _unknown_rule_error(words: Sequence[str]) -> BadInput:
    """Build the error for unknown words, with a suggested spelling if there is one.

    Only a long word or a doubled letter is corrected, since one letter turns HSA into RSA.
    """
    from difflib import get_close_matches

    known = set(re.findall("[a-z]{4,}", " ".join(pattern for pattern, _ in _parsers())))

    def corrected(word: re.Match[str]) -> str:
        alike = [each for each in known if each[0] == word[0][0]]
        return next(iter(get_close_matches(word[0], alike, cutoff=0.8)), word[0])

    wrong = " ".join(word for word in words if not is_shorthand(word))
    typed = (re.sub(r"([A-Z])\1", r"\1", w) if not is_shorthand(w) else w for w in words)
    guess = split_words(re.sub("[a-z]{5,}", corrected, " ".join(typed)))
    new = " ".join(word for word in guess if word not in words)
    advice = f"did you mean {quoted(new)}?" if all(map(is_shorthand, guess)) else _EXAMPLE
    return BadInput(f"unknown rule {quoted(wrong)}: {advice}")
