"""The choices between two stops of the Tour (favours, wares and roads), and their text."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from tui_blackjack.coach.judging.phrases import join_with_and
from tui_blackjack.config.boost_words import boost_effect_text
from tui_blackjack.config.files import read_asset
from tui_blackjack.engine import CHIP, chips, pluralise
from tui_blackjack.engine.cards import RANKS
from tui_blackjack.engine.tricks import Trick
from tui_blackjack.play.tour.favours import Favour, apply_changes
from tui_blackjack.play.tour.house import refusal_to_sell
from tui_blackjack.play.tour.inventory import HINTS_PER_WARE, Ware
from tui_blackjack.play.tour.state import Pick, Stage, TourState
from tui_blackjack.play.tour.tour_config import Place
from tui_blackjack.play.tour.valuing import OfferValue, RoadOutlook
from tui_blackjack.reports.tour.amounts import chance_text, short_chips, target_text

_RANKS = {"A": "aces", "T": "10s", "J": "jacks", "Q": "queens", "K": "kings"}


class ChoiceCard(NamedTuple):
    """One favour, ware or road as it is shown, with the step that chooses it."""

    step: str
    name: str
    text: str
    sign: str = ""
    ink: str = "slate"
    tag: str = ""  # its family, or its kind
    note: str = ""  # its price, or its prize
    deck: str = ""  # as it would be, if this changes it
    place: Place | None = None
    is_a_favour: bool = False
    refusal: str = ""  # why it cannot be had
    chance: str = ""  # of passing, for a road


_OTHER_WARES = {
    "hints": ChoiceCard("", "Hints", f"{HINTS_PER_WARE} more. Each tells you the best move."),
    "life": ChoiceCard(
        "", "A life", "One more stop that you can fail. It is the only one for sale.", ink="red"
    ),
    "restock": ChoiceCard("", "New wares", "The shop lays out a new shelf."),
}


def tour_text(part: str) -> Mapping[str, Any]:
    """Return one section of assets/tour/words.toml."""
    section: Mapping[str, Any] = read_asset("tour/words")[part]
    return section


def trick_name(trick: str) -> str:
    return "Leave it" if trick == Trick.LEAVE else str(tour_text("tricks")[trick]["name"])


def favour_text(favour: Favour) -> str:
    """Return a favour's description, with its current payout filled in."""
    if not (boost := favour.boost):
        return favour.sentence
    times = "twice" if boost.times == 2 else f"{boost.times} times"
    more = f"{boost.plus} more {'bets' if boost.plus > 1 else 'bet'}"
    pays = favour.sentence.format(pays=f"pays {more}" if boost.plus else f"pays {times} as much")
    return f"{pays} {_future_text(favour)}".strip()


def _future_text(favour: Favour) -> str:
    """Say when a favour grows and by how much, or how long it lasts."""
    if favour.streak:
        return f"Each such win adds {favour.grows} next stop, until you bust."
    if favour.grows:
        return f"Grows {favour.grows} after each stop where it pays."
    return f"It lasts for {pluralise(favour.lasts, 'more stop')}." if favour.lasts else ""


def paid_text(favour: Favour) -> str:
    """Say what a held favour has paid so far, or return "" if it is not one that pays."""
    if not (favour.boost or favour.repeats or favour.paid):
        return ""
    return f"paid {short_chips(favour.paid)}" if favour.paid else "not paid yet"


def held_card(favour: Favour, step: str = "") -> ChoiceCard:
    """Build the card for a favour that is held, with what it has paid."""
    return favour_card(favour, step)._replace(note=paid_text(favour))


def held_text(favour: Favour) -> str:
    """Describe a held favour, with what it has paid."""
    return favour_text(favour) + (f" It has paid {chips(favour.paid)}." if favour.paid else "")


def changes_text(state: TourState) -> str:
    """Say which favours grew or ran out at the last stop. It is for the pick that follows."""
    now = {each.name: each for each in state.held.favours}
    changes = []
    for was in state.attempts[-1].held.favours if state.attempts else ():
        if was.name not in now:
            changes.append(f"{was.name} has run out.")
        elif (boost := now[was.name].boost) and boost != was.boost:
            changes.append(f"{was.name} is now {boost_effect_text(boost)}.")
    return " ".join(changes)


def favour_card(favour: Favour, step: str = "") -> ChoiceCard:
    """Build the card for a favour, coloured by its family.

    A favour with no family, as in the first edition, is red if it has a price, blue if it changes
    the deck, and otherwise purple.
    """
    if favour.price:
        default_ink = "red"
    elif favour.ranks:
        default_ink = "blue"
    else:
        default_ink = "purple"
    ink = tour_text("families").get(favour.family, default_ink)
    tag = "rare" if favour.rare else favour.family
    sign = boost_effect_text(favour.boost) if favour.boost else favour.sign
    return ChoiceCard(step, favour.name, favour_text(favour), sign, ink, tag, is_a_favour=True)


def trick_card(trick: str) -> ChoiceCard:
    text = tour_text("tricks")[trick]["sentence"]
    return ChoiceCard("", trick_name(trick), text, ink="indigo", tag="trick")


def choices_at(state: TourState) -> list[ChoiceCard]:
    """Return the cards to choose from at a pick, the shop or a fork."""
    if state.stage is Stage.PICK:
        return [_offer_card(state, each, f"pick {each.name}") for each in state.offers]
    if state.stage is Stage.SHOP:
        return [_ware_card(state, ware) for ware in state.wares]
    roads = state.roads(state.number) if state.stage is Stage.ROAD else []
    return [_road_card(state, place) for place in roads]


def offer_value_text(favour: Favour, value: OfferValue) -> str:
    if not favour.has_a_value:
        return "pays no chips"
    places = 1 if abs(value.cents) < 100 * CHIP else 0
    return f"{value.cents / CHIP:+z,.{places}f} a round"


def in_place_text(value: OfferValue) -> str:
    """Name the favour that an offer would replace, as a clause, or return ""."""
    return f", in place of {value.in_place_of}" if value.in_place_of else ""


def pick_verdict_text(pick: Pick, values: list[OfferValue]) -> str:
    """Say whether the player took the most valuable offer, and if not, which it was."""
    if pick.taken and not pick.taken.has_a_value:
        return f"{pick.taken.name} pays in other ways than chips."
    best, favour = max(zip(values, pick.offered, strict=True), key=lambda each: each[0].cents)
    if best.cents <= 0:
        return "None was worth the favour that it would replace."
    if favour == pick.taken:
        return "You took the best of them."
    return f"{favour.name} was worth most{in_place_text(best)}, if you play for it."


def purchase_text(purchase: Pick, value: OfferValue) -> str:
    """Say what a favour that has just been bought is worth."""
    (favour,) = purchase.offered
    if not favour.has_a_value:
        return f"{favour.name} pays in other ways than chips."
    return f"{favour.name} is worth {offer_value_text(favour, value)}{in_place_text(value)}."


def prize_lines(state: TourState) -> list[str]:
    """Explain each trick that is a prize at the current fork."""
    tricks = (each.reward.get("trick") for each in state.roads(state.number))
    return [f"{card.name}, a trick: {card.text}" for card in map(trick_card, filter(None, tricks))]


def with_outlook(road: ChoiceCard, outlook: RoadOutlook) -> ChoiceCard:
    """Return a road's card with its chance of passing, and the favours that it disables."""
    assert road.place
    text, names = road.text, join_with_and(outlook.disabled)
    if names and road.place.twist.silences:
        text = f"{names} will do nothing here."
    elif names:
        text = f"{road.place.twist.brief.capitalize()}. That stops {names}."
    elif road.place.twist.silences:
        text += " You hold none."
    return road._replace(text=text, chance=f"{chance_text(outlook.chance)} to pass")


def reward_text(reward: Mapping[str, Any]) -> str:
    prizes = ["a life"] if reward.get("lives") else []
    if "trick" in reward:
        prizes.append(trick_name(reward["trick"]))
    for noun in ("coin", "hint"):
        if number := reward.get(f"{noun}s"):
            prizes.append(pluralise(number, noun))
    return join_with_and(prizes)


def deck_text(deck: str) -> str:
    """Say how a deck differs from a standard one, or return "" if it does not."""
    gone = [rank_name(rank) for rank in RANKS if rank not in deck]
    twice = [rank_name(rank) for rank in RANKS if deck.count(rank) > 1]
    changes = [f"no {join_with_and(gone).replace(' and ', ' or ')}"] if gone else []
    if twice:
        changes.append(f"twice the {join_with_and(twice)}")
    # "No 10s" alone would seem to take the face cards too.
    faces = " Its face cards still count 10." if "T" not in deck else ""
    return f"The deck has {', and '.join(changes)}.{faces}" if changes else ""


def rank_name(rank: str) -> str:
    """Return a rank's plural name, such as "aces"."""
    return _RANKS.get(rank, f"{rank}s")


def _offer_card(state: TourState, favour: Favour, step: str) -> ChoiceCard:
    deck = favour.applied_to(state.held.rules(state.config)).deck if favour.ranks else ""
    return favour_card(favour, step)._replace(deck=deck)


def _ware_card(state: TourState, ware: Ware) -> ChoiceCard:
    config, held = state.config, state.held
    if ware.kind == "favour":
        card = _offer_card(state, config.favours[ware.what], "")
    elif ware.kind == "trick":
        card = trick_card(ware.what)
    elif ware.deck_change:
        ranks = rank_name(ware.what)
        deck = apply_changes(held.rules(config), ware.deck_change).deck
        name, text = f"Twice the {ranks}", f"The deck has twice the {ranks}, which helps you."
        if ware.kind == "without":
            name, text = f"No more {ranks}", f"The {ranks} leave the deck, which helps you."
        card = ChoiceCard("", name, text, ink="teal", tag="deck", deck=deck)
    else:
        card = _OTHER_WARES[ware.kind]
    if ware in state.sold:
        return card._replace(note="Sold", refusal="that is sold")
    note = pluralise(ware.price(config), "coin")
    refusal = refusal_to_sell(state, ware) or ""
    return card._replace(step=f"buy {ware}", note=note, refusal=refusal)


def _road_card(state: TourState, place: Place) -> ChoiceCard:
    attempt = state.attempt_at(place)
    twist = place.twist
    prize = reward_text(place.reward)
    deck = attempt.rules.deck if attempt.rules.deck != state.held.rules(state.config).deck else ""
    return ChoiceCard(
        step=f"road {place.name}",
        name=place.name,
        text=twist.sentence,
        tag=f"{target_text(attempt.target)} in {attempt.most_rounds} rounds",
        note=f"Prize: {prize}" if prize else "No prize",
        deck=deck,
        place=place,
        chance="… to pass",
    )
