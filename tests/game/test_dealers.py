"""The rows of library-dealers.csv come from OpenJDK 17, CPython 3.11, Mono 6.12 and seedrandom 3.0.5.

Java's seed 186643064605892 makes `nextInt` throw its first roll away.
"""

import json
import random

import pytest

from golfsolve.api.dealers import identify, nearest_dealer
from golfsolve.errors import InputError
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import CHOICES, DEALERS, Dealer
from golfsolve.game.variant_files import VARIANT_NAMES

from helpers import rows_of, run
from keys import DATA, PYSOL_2, read_key

OPEN_TO_OPTIONS = [name for name, design in DEALERS.items() if not design.fixed]
KEY = read_key("dealers") + read_key("library-dealers")


@pytest.mark.parametrize("name", DEALERS)
def test_every_dealer_matches_the_key(name):
    rows = [row for row in KEY if row["dealer"].partition(":")[0] == name]
    assert len(rows) >= 5
    for row in rows:
        dealer = Dealer.from_label(row["dealer"])
        assert (dealer.label, dealer.deal(int(row["seed"])).cards) == (row["dealer"], row["cards"])


@pytest.mark.parametrize("variant", [name for name in VARIANT_NAMES if name != "free-start"])
def test_the_named_games_are_dealt_as_pysolfc_deals_them(variant):
    rows = [row for row in read_key("pysol-games") if row["variant"] == variant]
    assert len(rows) == 10
    for row in rows:
        assert Dealer(row["dealer"]).deal(int(row["seed"]), variant).cards == row["cards"]


@pytest.mark.parametrize("name", DEALERS)
def test_only_pysolfc_deals_the_ace_of_spades_last_in_all_in_a_row(name):
    places = {Dealer(name).deal(seed, "all-in-a-row").deck.index("AS") for seed in range(31950, 32050)}
    assert places == {51} if name in ("pysol", "ms") else len(places) > 35


def test_pysol_leaves_the_ms_shuffle_at_32000():
    assert Dealer("pysol").deal(31999) == Dealer("ms").deal(31999)
    assert Dealer("pysol").deal(32000) != Dealer("ms").deal(32000)


@pytest.mark.parametrize(
    ("name", "first", "last"),
    [
        ("mulberry32", 0, 2**32 - 1),
        ("ms", 1, 2**33 - 1),
        ("pysol", 1, 10**20),
        ("java", -(2**63), 2**63 - 1),
        ("python", 1 - 2**128, 2**128 - 1),
        ("seedrandom", 1 - 2**53, 2**53 - 1),
        ("seedrandom-number", 1 - 2**53, 2**53 - 1),
        ("csharp", -(2**31), 2**31 - 1),
    ],
)
def test_seeds_out_of_range_are_refused(name, first, last):
    assert Dealer(name).seeds == range(first, last + 1)
    assert Dealer(name).scan_seeds[0] == max(first, 0)
    for seed in (first - 1, last + 1):
        with pytest.raises(InputError, match=f"seed {seed} is out of range"):
            Dealer(name).deal(seed)


def test_a_reversed_stock_leaves_the_columns_and_the_starter():
    usual, other = Dealer().deal(7), Dealer(stock_order="reversed").deal(7)
    assert (other.columns, other.starter, other.stock) == (usual.columns, usual.starter, usual.stock[::-1])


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


def test_no_two_options_share_a_word():
    words = [word for choices in CHOICES.values() for word in choices]
    assert len(words) == len(set(words))


def test_the_first_releases_labels_keep_their_meaning():
    assert Dealer("mulberry32", "SHDC", "rows").label == "mulberry32:SHDC:rows"
    assert Dealer.from_label("mulberry32:SHDC") == Dealer("mulberry32", "SHDC", "columns")
    assert repr(Dealer("ms")) == "Dealer(name='ms', suit_order='CDHS', deal_order='columns')"


@pytest.mark.parametrize("turn", range(len(OPEN_TO_OPTIONS)))
def test_identify_finds_the_options_and_its_flags_deal_the_layout(turn):
    options = {option: choices[turn % len(choices)] for option, choices in CHOICES.items()}
    dealer = Dealer(OPEN_TO_OPTIONS[turn], "".join(random.Random(turn).sample("CDHS", 4)), **options)
    cards = dealer.deal(99).cards
    assert identify(99, cards) == [dealer]
    assert Dealer.from_label(dealer.label) == dealer
    flags = run("identify", 99, cards).stdout.split()
    assert run("deal", 99, *flags, "--format", "cards").stdout.strip() == cards


@pytest.mark.slow
def test_identify_lists_every_match_or_none():
    assert identify(2, Deal(PYSOL_2)) == [Dealer("ms"), Dealer("pysol")]
    assert identify(3, Deal(PYSOL_2)) == []
    assert "None does better than chance" in run("identify", 3, PYSOL_2).stdout


def test_a_stock_drawn_from_the_other_end_is_named_and_loses():
    board = DATA / "inputs" / "stock-from-the-other-end.txt"
    report = json.loads(run("identify", 1, "--input", board, "--format", "json").stdout)
    (match,) = report["matches"]
    assert (match["name"], match["stock_order"], report["nearest"]) == ("mulberry32", "reversed", None)
    (theirs,), (ours,) = (rows_of(run("rate", 1, *flags).stdout) for flags in (match["flags"].split(), []))
    assert (theirs["dealer"], theirs["min_cards_left"], ours["min_cards_left"]) == (match["dealer"], "2", "0")


def test_a_starter_that_is_dealt_first_is_identified():
    flags = run("identify", 5, "--input", DATA / "inputs" / "starter-dealt-first.txt").stdout.split()
    assert flags[1::2] == ["python", "CDHS", "columns-from-end", "starter-first"]


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["free-start", "thieves", "tripeaks", "black-hole"])
def test_identify_takes_a_variant_and_names_no_option_that_makes_no_difference(variant):
    cards = Dealer("pysol").deal(40000, variant).cards
    assert run("identify", 40000, cards, "--variant", variant).stdout == "--dealer pysol\n"
    dealer = Dealer("csharp", "SHDC", "columns-from-end", shuffle="up")
    assert identify(7, dealer.deal(7, variant)) == [dealer]
    assert nearest_dealer(8, dealer.deal(7, variant).cards, variant=variant) is None


@pytest.mark.slow
def test_identify_says_how_near_it_came_to_a_variant():
    deck = Dealer("java").deal(-5, "tripeaks").deck
    near = nearest_dealer(-5, "".join([*deck[27::-1], *deck[28:]]), variant="tripeaks")
    assert near.reason == "the starter and the stock match, and the tableau does not"
    with pytest.raises(InputError, match="variant tripeaks"):
        identify(-5, Dealer().deal(1, "tripeaks"), variant="thieves")


def test_a_board_without_suits_is_identified_by_its_ranks():
    flags = run("identify", 10, "--input", DATA / "inputs" / "ranks-only.txt").stdout
    assert flags == "--dealer mulberry32 --suit-order CDHS --deal-order columns\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("places", "reason"),
    [
        ([*range(36), *range(37, 52), 36], "the columns match, and the stock does not"),
        ([*range(35), *range(51, 34, -1)], "the columns match, and the stock does not; nor does the starter"),
        (
            [5 * (place // 5) + 4 - place % 5 for place in range(35)] + [*range(35, 52)],
            "each column matches upside down: list a column from its buried card to its exposed one",
        ),
        ([*range(5, 35), *range(5), *range(35, 52)], "the columns match, but stand in another order"),
        ([*range(1, 35), 0, *range(35, 52)], "the starter and the stock match, and the columns do not"),
        ([*range(1, 35), 0, *range(36, 52), 35], "the columns hold the same 35 cards, in other places"),
        ([51, *range(1, 51), 0], "50 of the 52 cards are in place"),
    ],
)
def test_identify_says_how_near_it_came(places, reason):
    deck = Dealer("java").deal(-5).deck
    near = nearest_dealer(-5, "".join(deck[place] for place in places))
    assert (near.dealer.name, near.reason) == ("java", reason)


@pytest.mark.slow
def test_the_nearest_dealer_is_printed_when_none_matches():
    cards = Dealer("java").deal(-5).cards
    cards = cards.replace("2C", "xx").replace("2D", "2C").replace("xx", "2D")
    text = run("identify", -5, cards).stdout
    assert "nearest is --dealer java --suit-order CDHS --deal-order columns: every rank matches" in text
    report = json.loads(run("identify", -5, cards, "--format", "json").stdout)
    assert (report["matches"], report["nearest"]["dealer"], report["nearest"]["cards_in_place"]) == (
        [],
        "java",
        50,
    )


@pytest.mark.parametrize(
    "label",
    [
        "dice",
        "mulberry32:CDHH",
        "mulberry32:CDHS:fan",
        "pysol:SHDC:rows",
        "ms:CDHS:columns:reversed",
        "java:CDHS:rows:rows",
        "java:CDHS:rows:up:down",
        "java:CDHS:rows:node deal.js",
    ],
)
def test_bad_dealers_are_refused(label):
    with pytest.raises(InputError):
        Dealer.from_label(label)
