import pytest

from golfsolve.errors import IllegalMoveError, InputError
from golfsolve.game.deal import Deal
from golfsolve.game.position import Position
from golfsolve.game.rules import ALL_RULES, Rules

from keys import PYSOL_2, key_rows
from reference import reference_answer

ACE, TWO, QUEEN, KING = 0, 1, 11, 12


@pytest.mark.parametrize(
    ("ranks", "queen_on_king", "ace_joins_king"),
    [("standard", True, False), ("no-queens-on-kings", False, False), ("wrap", True, True)],
)
def test_rank_rules(ranks, queen_on_king, ace_joins_king):
    plays_on = Rules(ranks).plays_on
    assert all([plays_on(ACE, TWO), plays_on(TWO, ACE), plays_on(KING, QUEEN)])
    assert not plays_on(TWO, TWO)
    assert plays_on(QUEEN, KING) == queen_on_king
    assert plays_on(ACE, KING) == plays_on(KING, ACE) == ace_joins_king


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        (PYSOL_2.replace("6S", "4S"), "^4S appears twice and 6S is missing$"),
        (PYSOL_2[:-2], "52 cards, not 51: JH is missing"),
        (PYSOL_2 + "JH", "52 cards, not 53: JH appears twice"),
        (PYSOL_2.replace("KC", "KX"), "card 11, 'KX', is not a card"),
        ("", "52 cards, not 0"),
    ],
)
def test_bad_deals_name_their_fault(cards, cause):
    with pytest.raises(InputError, match=cause):
        Deal(cards)


def test_a_draw_is_legal_beside_a_play_only_under_draw_any():
    assert Position.start(Deal(PYSOL_2)).legal_moves() == "35D"
    assert Position.start(Deal(PYSOL_2), Rules(draw="stuck")).legal_moves() == "35"


@pytest.mark.parametrize(
    ("draw", "moves", "cause"),
    [
        ("any", "31", r"move 2 \(1\) is illegal: 6S does not play on AC"),
        ("any", "D" * 17, "move 17 .* the stock is empty"),
        ("stuck", "D", "move 1 .* column 3 plays"),
    ],
)
def test_illegal_moves_are_named(draw, moves, cause):
    with pytest.raises(IllegalMoveError, match=cause):
        Position.start(Deal(PYSOL_2), Rules(draw=draw)).after(moves)


def test_typed_moves_may_have_spaces_but_no_other_letters():
    start = Position.start(Deal(PYSOL_2))
    assert start.after("3, d 2") == start.after("3D2")
    with pytest.raises(InputError, match="move 2, '8', is not a move"):
        start.after("38")


@pytest.mark.slow
@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_the_reference_solver_matches_the_keys(rules):
    # Under `draw any` a whole deal takes plain Python many seconds, so only the rule's cheapest one runs.
    rows = key_rows(rules)
    rows = rows[:8] if rules.draw == "stuck" else [max(rows, key=lambda row: int(row["min_cards_left"]))]
    for row in rows:
        answer = reference_answer(Position.start(Deal(row["cards"]), rules))
        assert answer.min_cards_left == int(row["min_cards_left"])
        assert answer.min_draws == (int(row["min_draws"]) if row["min_draws"] else None)
        assert answer.solutions == int(row["solutions"])
        assert float(answer.casual_win) == pytest.approx(float(row["casual_win"]), rel=1e-10)


def test_deals_and_positions_print_as_boards():
    start = Position.start(Deal(PYSOL_2))
    assert str(start) == str(start.deal)
    assert str(start.after("3D")).splitlines()[5:] == [
        "  6S  4H      8H  AH  9S  TC",
        "",
        "Foundation: 3S",
        "Stock, next card first: TS 9H 2H 3H AD 7H 3D 5H 8D KH 7D AS 5S TH JH",
    ]


def test_a_hidden_stock_shows_no_order_and_cannot_be_drawn_blind():
    hidden = Position.start(Deal(PYSOL_2)).after("D" * 13).with_stock_hidden()
    assert str(hidden).endswith("?? ?? ??\nUnseen: 5S TH JH")
    assert "5S" not in str(hidden.deal)
    with pytest.raises(InputError, match="move 1 draws a card that the board hides"):
        hidden.after("D")
    assert hidden.after_drawing("JH").foundation == "JH"
    assert hidden.after_drawing("JH").unseen == ["5S", "TH"]
    with pytest.raises(InputError, match="the stock has no 2C: it holds 5S TH JH"):
        hidden.after_drawing("2C")


def test_a_card_drawn_by_rank_shows_a_suit_only_if_that_is_sure():
    hidden = Position.start(Deal(PYSOL_2)).with_stock_hidden()
    assert "Foundation: KH\n" in str(hidden.after_drawing("K"))
    seven = hidden.after_drawing("7")
    assert "Foundation: 7\n" in str(seven)
    for other in ("7D", "7H"):
        assert "7" not in str(seven.after_drawing(other)).splitlines()[-1]


@pytest.mark.parametrize("moves", [None, 3, ["3"], b"3"])
def test_moves_must_be_text(moves):
    with pytest.raises(InputError, match="the moves must be text"):
        Position.start(Deal(PYSOL_2)).after(moves)
