import pytest

from golfsolve.errors import InputError
from golfsolve.formats.notation.cards import parse_deal
from golfsolve.formats.notation.seeds import format_seed_ranges, parse_seed, parse_seed_ranges
from golfsolve.game.deal import Deal

from keys import PYSOL_2

SPACED = " ".join(Deal(PYSOL_2).deck)


@pytest.mark.parametrize(
    ("text", "seed"),
    [
        ("0", 0),
        (" 007\n", 7),
        ("1" + "0" * 20, 10**20),
        ("-3", -3),
        ("'-3", -3),
        ("\N{MINUS SIGN}3", -3),
        ("2.0", 2),
        ("-2.00", -2),
        (f"{2**53 - 1}.0", 2**53 - 1),
    ],
)
def test_seed(text, seed):
    assert parse_seed(text) == seed


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "missing"),
        ("2.64646E+19", "rounded by a spreadsheet"),
        ("2,64646E+19", "rounded by a spreadsheet"),
        ("1e5", "rounded by a spreadsheet"),
        ("--3", "digits 0-9"),
        ("-2.6E+19", "rounded by a spreadsheet"),
        (f"{2**53}.0", "loses digits"),
        ("12.5", "whole number"),
        ("12.000", "whole number"),
        ("1,000", "separators"),
        ("1_000", "digits 0-9"),
        ("+1", "digits 0-9"),
        ("\N{ARABIC-INDIC DIGIT THREE}", "digits 0-9"),
        ("\N{SUPERSCRIPT TWO}", "digits 0-9"),
        pytest.param("9" * 5000, "at most 100 digits", id="long"),
    ],
)
def test_bad_seed(text, cause):
    with pytest.raises(InputError, match=cause) as caught:
        parse_seed(text)
    assert len(str(caught.value)) < 200


def test_ranges_are_inclusive_and_keep_their_order():
    ranges = parse_seed_ranges(["7", "3,5,10-12", "4,", "2-2", "100,200"])
    assert [seed for seeds in ranges for seed in seeds] == [7, 3, 5, 10, 11, 12, 4, 2, 100, 200]


def test_negative_ranges_read_back():
    ranges = parse_seed_ranges(["-9--7,-3,-1-1"])
    assert ranges == [range(-9, -6), range(-3, -2), range(-1, 2)]
    assert parse_seed_ranges([format_seed_ranges(ranges)]) == ranges


def test_a_range_may_be_longer_than_len_allows():
    assert parse_seed_ranges([f"1-{10**20}"]) == [range(1, 10**20 + 1)]


@pytest.mark.parametrize(
    ("argument", "cause"),
    [
        ("9-3", "9-3 runs backwards"),
        ("1-", "'1-' is not a range"),
        ("1-2-3", "'1-2-3' is not a range"),
        ("1,x", "'x' is not a seed"),
        ("1,,2", "missing in '1,,2'"),
        ("", "missing"),
        ("-5--9", "runs backwards: write -9--5"),
        ("1-10,000", "thousands separators"),
    ],
)
def test_bad_range(argument, cause):
    with pytest.raises(InputError, match=cause):
        parse_seed_ranges([argument])


@pytest.mark.parametrize(
    "text",
    [
        PYSOL_2,
        PYSOL_2.lower(),
        PYSOL_2.replace("T", "10"),
        f'"{SPACED}"\n',
        SPACED.replace(" ", ", "),
        SPACED.replace(" ", "\N{NO-BREAK SPACE}"),
        SPACED.translate(str.maketrans("CDHS", "♣♦♥♠")),
        SPACED.translate(str.maketrans("CDHS", "♧♢♡♤")),
        PYSOL_2.replace("H", "♥\ufe0f").replace("S", "♠\ufe0e"),
    ],
)
def test_typed_cards(text):
    assert parse_deal(text).cards == PYSOL_2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "the cards are missing"),
        (SPACED.replace("6S", "4S"), "4S appears twice and 6S is missing"),
        (SPACED.replace("KC", "K"), "card 11, 'K', is not a card"),
        (PYSOL_2.replace("KC", "KX"), "card 11, 'KX', is not a card"),
        (PYSOL_2[:-2], "52 cards, not 51: JH is missing"),
        (PYSOL_2.replace("S", "\N{LATIN SMALL LETTER LONG S}"), "card 4"),
    ],
)
def test_bad_cards(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_deal(text)
