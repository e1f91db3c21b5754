import random

import pytest

from golfsolve.errors import InputError
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import CHOICES, Dealer
from golfsolve.game.identifying import identify_dealers

from keys import PYSOL_2, read_key


@pytest.mark.parametrize("row", read_key("dealers"), ids=lambda row: f"{row['dealer']}-{row['seed']}")
def test_dealers_match_the_key(row):
    assert Dealer(row["dealer"]).deal(int(row["seed"])).cards == row["cards"]


def test_pysol_leaves_the_ms_shuffle_at_32000():
    assert Dealer("pysol").deal(31999) == Dealer("ms").deal(31999)
    assert Dealer("pysol").deal(32000) != Dealer("ms").deal(32000)


@pytest.mark.parametrize(
    ("name", "seed"),
    [
        ("mulberry32", -1),
        ("mulberry32", 2**32),
        ("ms", 0),
        ("ms", 2**33),
        ("pysol", 0),
        ("pysol", 10**20 + 1),
    ],
)
def test_seeds_out_of_range_are_refused(name, seed):
    with pytest.raises(InputError, match=f"seed {seed} is out of range"):
        Dealer(name).deal(seed)


def test_deal_orders_lay_out_the_same_shuffled_deck():
    deck = Dealer().deal(7).deck
    by_rows = Dealer(deal_order="rows").deal(7)
    assert by_rows.columns == [deck[column:35:7] for column in range(7)]
    assert [by_rows.starter, *by_rows.stock] == deck[35:]
    assert Dealer(deal_order="columns-from-end").deal(7).deck == deck[::-1]
    assert Dealer(deal_order="rows-from-end").deal(7).columns[0] == deck[::-1][0:35:7]


def test_suit_order_relabels_the_suits():
    relabelled = Dealer().deal(7).cards.translate(str.maketrans("CDHS", "SHCD"))
    assert Dealer(suit_order="SHCD").deal(7).cards == relabelled


@pytest.mark.parametrize("deal_order", CHOICES["deal_order"])
def test_identify_finds_the_options_and_labels_round_trip(deal_order):
    dealer = Dealer("mulberry32", "".join(random.Random(deal_order).sample("CDHS", 4)), deal_order)
    assert identify_dealers(99, dealer.deal(99)) == [dealer]
    assert Dealer.from_label(dealer.label) == dealer


def test_identify_lists_every_match_or_none():
    assert identify_dealers(2, Deal(PYSOL_2)) == [Dealer("ms"), Dealer("pysol")]
    assert identify_dealers(3, Deal(PYSOL_2)) == []


@pytest.mark.parametrize("label", ["dice", "mulberry32:CDHH", "mulberry32:CDHS:fan", "pysol:SHDC:rows"])
def test_bad_dealers_are_refused(label):
    with pytest.raises(InputError):
        Dealer.from_label(label)
