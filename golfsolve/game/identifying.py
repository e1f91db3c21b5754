"""Searching every named dealer, with every option, for one that gives a game's layout."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import permutations, product
from operator import eq, itemgetter

from golfsolve.game.cards import SUITS
from golfsolve.game.deal import COLUMN_CARDS, COLUMN_HEIGHT, DECK_SIZE, Deal
from golfsolve.game.dealers import CHOICES, DEALERS, SHUFFLES, Dealer, dealt_places, ordered_deck, shuffled

# Chance puts 1 card or 4 ranks in place on average, and more than these in under one search in 10,000.
_CARDS_BY_CHANCE, _RANKS_BY_CHANCE = 11, 20

_Deals = Iterator[tuple[tuple[str, ...], list[str]]]
"""Each dealer's arguments, and its cards."""


@dataclass(frozen=True, slots=True)
class NearMatch:
    """The dealer that comes nearest to a layout, how many cards it puts in place, and what it gets right."""

    dealer: Dealer
    cards_in_place: int
    reason: str


def identify_dealers(seed: int, deal: Deal) -> list[Dealer]:
    """Every dealer, with its options, that turns `seed` into `deal`. Filled-in suits do not count."""
    wanted, deals = _comparable(seed, deal)
    return [Dealer(*arguments) for arguments, cards in deals if cards == wanted]


def nearest_match(seed: int, deal: Deal) -> NearMatch | None:
    """The dealer whose deal for `seed` is most like `deal`, unless none does better than chance."""
    wanted, deals = _comparable(seed, deal)
    chance = _RANKS_BY_CHANCE if deal.suitless else _CARDS_BY_CHANCE
    matches = (
        (likeness, sum(map(eq, cards, wanted)), arguments)
        for arguments, cards in deals
        if (likeness := _likeness(cards, wanted, chance))
    )
    if best := max(matches, key=lambda match: (match[0][0], match[1]), default=None):
        (_, reason), in_place, arguments = best
        return NearMatch(Dealer(*arguments), in_place, reason)
    return None


def _comparable(seed: int, deal: Deal) -> tuple[list[str], _Deals]:
    if not deal.suitless:
        return deal.deck, _every_deal(seed, list(map("".join, permutations(SUITS))))
    return _ranks(deal.deck), ((arguments, _ranks(cards)) for arguments, cards in _every_deal(seed, [SUITS]))


def _ranks(cards: list[str]) -> list[str]:
    return [card[0] for card in cards]


def _likeness(dealt: list[str], wanted: list[str], chance: int) -> tuple[int, str] | None:
    """A grade, the higher the nearer, and its meaning."""
    in_place = sum(map(eq, dealt, wanted))
    if in_place == DECK_SIZE:
        return 7, "every card matches"
    if _ranks(dealt) == _ranks(wanted):
        return 6, "every rank matches, and the suits do not; suits play no part in Golf"
    if dealt[:COLUMN_CARDS] == wanted[:COLUMN_CARDS]:
        starter = "" if dealt[COLUMN_CARDS] == wanted[COLUMN_CARDS] else "; nor does the starter"
        return 5, f"the columns match, and the stock does not{starter}"
    if sorted(dealt[COLUMN_CARDS:]) == sorted(wanted[COLUMN_CARDS:]):
        if _columns(dealt) == [column[::-1] for column in _columns(wanted)]:
            return 4, "each column matches upside down: list a column from its buried card to its exposed one"
        if sorted(_columns(dealt)) == sorted(_columns(wanted)):
            return 4, "the columns match, but stand in another order"
        if dealt[COLUMN_CARDS:] == wanted[COLUMN_CARDS:]:
            return 3, "the starter and the stock match, and the columns do not"
        return 2, "the columns hold the same 35 cards, in other places"
    return (1, f"{in_place} of the {DECK_SIZE} cards are in place") if in_place > chance else None


def _columns(cards: list[str]) -> list[list[str]]:
    return [cards[start : start + COLUMN_HEIGHT] for start in range(0, COLUMN_CARDS, COLUMN_HEIGHT)]


def _every_deal(seed: int, suit_orders: list[str]) -> _Deals:
    """The thousands of options share a few shuffles."""
    decks = {orders: ordered_deck(*orders) for orders in product(suit_orders, CHOICES["deck_order"])}
    for name, design in DEALERS.items():
        if seed not in Dealer(name).seeds:
            continue
        if design.fixed:
            yield (name,), Dealer(name).deal(seed).deck
            continue
        for shuffle, swaps in SHUFFLES.items():
            mixed = shuffled(list(range(DECK_SIZE)), swaps(DECK_SIZE), design.generator(seed))
            for laying in product(CHOICES["deal_order"], CHOICES["stock_order"]):
                lay_out = itemgetter(*(mixed[place] for place in dealt_places(*laying)))
                for (suit_order, deck_order), deck in decks.items():
                    yield (name, suit_order, *laying, deck_order, shuffle), list(lay_out(deck))
