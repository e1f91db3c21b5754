"""A line that is written as its cards."""

import pytest

from golfsolve.errors import IllegalMoveError, InputError
from golfsolve.formats.notation.moves import moves_from
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import Dealer
from golfsolve.game.position import Position
from golfsolve.game.variant import Variant

from keys import DATA

START = Position.start(Dealer().deal(10))
LINE = (DATA / "inputs" / "line-as-cards.txt").read_text()


@pytest.mark.parametrize(
    "text",
    [LINE, LINE.replace(" ", ""), LINE.lower().replace(" ", " -> "), "JC " + LINE, LINE.replace("JS", "d")],
    ids=["spaced", "joined", "arrows", "with the starter", "with a draw"],
)
def test_a_line_as_cards(text):
    moves = moves_from(START, text)
    assert [position.foundation for position in START.along(moves)[1:]] == LINE.split()
    assert (len(moves), START.after(moves).won) == (50, True)


def test_what_can_be_moves_is_moves():
    assert moves_from(START, "4D 3d") == "4D3D"
    with pytest.raises(InputError, match="move 3, '9', is not a move"):
        moves_from(START, "3 D 9")


def test_ranks_do_where_only_one_card_fits():
    assert moves_from(START, "J 4 T") == "DDD"
    with pytest.raises(InputError, match=r"move 3 \(3\) is ambiguous, since it may be 6 or 7"):
        moves_from(START, "J 4 3")


def test_a_card_that_cannot_move_is_an_illegal_move():
    with pytest.raises(IllegalMoveError, match=r"move 2 \(7C\) is illegal: that card is neither exposed"):
        moves_from(START, "JS 7C")
    with pytest.raises(IllegalMoveError, match=r"move 2 \(1\) is illegal: 5H does not play on JS"):
        START.after(moves_from(START, "JS 5H 4D"))
    with pytest.raises(InputError, match="move 2 is not a card: '4X'"):
        moves_from(START, "JS 4X")


def test_two_cards_of_one_name_are_ambiguous():
    variant = Variant(covered_by=[[2], [], []], decks=2, stock=0)
    start = Position.start(Deal("3S2S2SAS", variant=variant))
    with pytest.raises(InputError, match=r"move 1 \(2S\) is ambiguous, since it may be 2 or 3"):
        moves_from(start, "2S 3S 2S")
    assert moves_from(start.after("2"), "3S 2S") == "1 3"
