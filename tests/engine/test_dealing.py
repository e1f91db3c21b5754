import random

import pytest

from golfsolve import Dealer
from golfsolve.engine.dealing import card_strings_of, deal_decks, decks_of
from golfsolve.game.dealers import CHOICES

EDGES = [edge + step for edge in (0, 32000, 2**31, 2**32, 2**33, 2**63, 2**64, 10**20) for step in (-1, 0, 1)]
DEALERS = [
    Dealer(),
    Dealer("ms"),
    Dealer("pysol"),
    *(Dealer("mulberry32", "SCHD", order) for order in CHOICES["deal_order"]),
]


@pytest.mark.parametrize("dealer", DEALERS, ids=lambda dealer: dealer.label)
def test_the_compiled_dealers_match_the_plain_ones(dealer):
    generator = random.Random(3)
    candidates = EDGES + [generator.getrandbits(generator.randint(1, 67)) for _ in range(400)]
    seeds = [seed for seed in candidates if seed in dealer.seeds]
    expected = [dealer.deal(seed).cards for seed in seeds]
    assert card_strings_of(deal_decks(dealer, seeds)) == expected
    assert card_strings_of(decks_of(expected)) == expected
