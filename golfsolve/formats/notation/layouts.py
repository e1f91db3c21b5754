"""From the piles of a board to a position, whichever format spells them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from golfsolve.errors import InputError
from golfsolve.formats.notation.cards import fill_suits
from golfsolve.game.cards import DECK, HIDDEN, RANKS, rank_of
from golfsolve.game.deal import COLUMN_CARDS, COLUMN_HEIGHT, COLUMNS, DECK_SIZE, STOCK_SIZE, Deal
from golfsolve.game.position import Position
from golfsolve.game.rules import DEFAULT_RULES
from golfsolve.messages import counted

BLACK_HOLE_PILES = 17
_BLACK_HOLE_PILE_HEIGHT = 3
TRIPEAKS_ROWS = [3, 6, 9, 10]
_TRIPEAKS_STOCK = 23
_NO_STARTER = (
    "the board has no starter, which is ambiguous. If the game opens with a draw, its first stock card is "
    "the starter: move it to the foundation. A game where any card may start is not supported"
)


class Pile(NamedTuple):
    """Cards as `split_cards` gives them, with their name in messages, and their line if they have one."""

    name: str
    cards: list[str]
    line: int = 0


class PileError(InputError):
    """A fault that lies on one line of a board."""

    def __init__(self, cause: object, line: int = 0) -> None:
        super().__init__(str(cause))
        self.line = line


@dataclass(frozen=True, slots=True)
class Layout:
    """What a player sees. Columns end with their exposed card, and the stock starts with its next one."""

    columns: Sequence[Pile]
    foundation: Pile
    stock: Pile
    unseen: Pile | None = None
    """The stock's hidden cards, in any order."""
    gone: Pile | None = None
    """The cards under the foundation's top, in any order."""


def refuse_other_games(pile_heights: Sequence[int], stock_size: int = 0) -> None:
    """Raise InputError for the relatives of Golf whose boards are written in the same formats."""
    heights = list(pile_heights)
    if heights == [_BLACK_HOLE_PILE_HEIGHT] * BLACK_HOLE_PILES:
        game = f"a Black Hole board ({BLACK_HOLE_PILES} piles of {_BLACK_HOLE_PILE_HEIGHT})"
    elif heights[: len(TRIPEAKS_ROWS)] == TRIPEAKS_ROWS or (
        stock_size == _TRIPEAKS_STOCK and sum(heights) == sum(TRIPEAKS_ROWS) and len(heights) != COLUMNS
    ):
        game = f"a TriPeaks board ({sum(TRIPEAKS_ROWS)} cards in three peaks)"
    else:
        return
    raise InputError(f"this is {game}, and golfsolve solves only Golf")


def check_starter(foundation_size: int, stock_size: int) -> None:
    """Raise InputError if the card that should be the starter is still in the stock."""
    if not foundation_size and stock_size == STOCK_SIZE + 1:
        raise InputError(_NO_STARTER)


def position_of(layout: Layout, in_progress: bool) -> Position:
    """The position that `layout` shows. Unless `in_progress`, it must be a whole deal at its start."""
    _check_sizes(layout, in_progress)
    shown = [*layout.columns, layout.foundation, layout.stock]
    piles = [*shown, *filter(None, (layout.unseen, layout.gone))]
    cards = [card for pile in piles for card in pile.cards if card != HIDDEN]
    check_no_repeats(piles)
    if len(piles) == len(shown) and len("".join(cards)) == 2 * DECK_SIZE:
        return Position.start(Deal("".join(cards)))  # The usual board.

    filled, suitless = fill_suits(cards)
    suited = iter(filled)
    *columns, (foundation,), stock, unseen, gone = (
        [card if card == HIDDEN else next(suited) for card in pile.cards] if pile else []
        for pile in (*shown, layout.unseen, layout.gone)
    )
    rest = [card for card in DECK if card not in filled]
    _check_hidden(layout, [card[0] if card in suitless else card for card in rest])
    if HIDDEN in stock and not layout.unseen:
        unseen = rest
    else:
        gone += rest
    position = _filled_in(columns, foundation, stock, unseen, gone, suitless)
    _check_runs(position)
    return position


def layout_of(position: Position) -> Layout:
    """What a player sees of `position`, which leaves out the order of the stock."""

    def pile(name: str, cards: Sequence[str]) -> Pile:
        return Pile(name, list(map(position.deal.spell, cards)))

    return Layout(
        [pile(f"column {number}", column) for number, column in enumerate(position.columns, start=1)],
        pile("the foundation", [position.foundation]),
        Pile("the stock", [HIDDEN] * len(position.unseen)),
        gone=pile("the gone cards", position.gone),
    )


def check_no_repeats(piles: Sequence[Pile]) -> None:
    """Raise PileError on the first line that repeats a card."""
    cards = [card for pile in piles for card in pile.cards if card != HIDDEN]
    if len(set(cards)) == len(cards):
        return
    first_lines: dict[str, int] = {}
    for pile in sorted(piles, key=lambda pile: pile.line):
        for card in pile.cards:
            if card in first_lines:
                cause = f"{card} appears twice"
                if len("".join(cards)) == 2 * DECK_SIZE:
                    try:
                        Deal("".join(cards))
                    except InputError as error:  # It knows which card is missing, too.
                        cause = str(error)
                other = first_lines[card]
                raise _fault(pile, cause + f" ({card} is also on line {other})" * (other != pile.line))
            if card in DECK:
                first_lines[card] = pile.line


def _fault(pile: Pile, cause: str) -> PileError:
    return PileError(cause, pile.line)


def _check_sizes(layout: Layout, in_progress: bool) -> None:
    refuse_other_games([len(column.cards) for column in layout.columns], len(layout.stock.cards))
    if len(layout.columns) != COLUMNS:
        raise InputError(f"the board has {counted(len(layout.columns), 'column')}, not {COLUMNS}")
    check_starter(len(layout.foundation.cards), len(layout.stock.cards))
    sizes = [(column, COLUMN_HEIGHT) for column in layout.columns]
    for pile, size in (*sizes, (layout.foundation, 1), (layout.stock, STOCK_SIZE)):
        if len(pile.cards) != size:
            cause = f"{pile.name} has {counted(len(pile.cards), 'card')}, not {size}"
            if len(pile.cards) > size or (not pile.cards and pile is layout.foundation):
                raise _fault(pile, cause)
            if not in_progress:
                raise _fault(pile, f"{cause} (`solve`, `hint`, `check` and `odds` take a game in progress)")
    if not in_progress and HIDDEN in layout.stock.cards:
        raise _fault(layout.stock, "the stock is hidden, and this needs the whole deal: try `odds`")


def _check_hidden(layout: Layout, rest: list[str]) -> None:
    """The cards that no pile names, `rest`, must be either all in the stock or all gone."""
    hidden = layout.stock.cards.count(HIDDEN)
    if layout.unseen and len(layout.unseen.cards) != hidden:
        listed = counted(len(layout.unseen.cards), "card")
        raise _fault(layout.unseen, f"{layout.unseen.name} has {listed}, but the stock has {hidden} `??`")
    unnamed = 0 if layout.unseen else hidden
    if layout.gone and len(rest) != unnamed:
        raise _fault(
            layout.gone,
            f"{layout.gone.name} has {counted(len(layout.gone.cards), 'card')}, but this board needs "
            f"{len(layout.gone.cards) + len(rest) - unnamed}"
            + f"; no line names {' '.join(rest)}"
            * bool(rest),
        )
    if unnamed and len(rest) != unnamed:
        raise _fault(
            layout.stock,
            f"{counted(len(rest), 'card')} are out of sight, and only {hidden} in the stock: "
            "list those on an `Unseen:` line, or the others on a `Gone:` line",
        )


def _filled_in(
    columns: list[list[str]],
    foundation: str,
    stock: list[str],
    unseen: list[str],
    gone: list[str],
    suitless: frozenset[str],
) -> Position:
    """A position whose deal has the unseen cards in the stock's gaps, and the gone cards in the others."""
    hidden, used = iter(sorted(unseen)), iter([*sorted(gone), foundation])
    draws = STOCK_SIZE - len(stock)
    deck = []
    for column in columns:
        deck += [*column, *(next(used) for _ in range(COLUMN_HEIGHT - len(column)))]
    deck += [*used, *(next(hidden) if card == HIDDEN else card for card in stock)]
    unplaced = [*gone, foundation] * bool(gone) + unseen * (len(unseen) > 1)
    deal = Deal("".join(deck), frozenset(unplaced), suitless)
    return Position(deal, DEFAULT_RULES, tuple(map(len, columns)), draws, foundation)


def _check_runs(position: Position) -> None:
    """Raise InputError if the cards that have gone cannot account for the number of plays.

    Each play puts a card on a neighbour in rank. A card under the top touches two others, and the top card
    touches one. Aces and Kings count as neighbours here, to suit any rules.
    """
    ends = [0] * len(RANKS)
    for card in position.gone:
        ends[rank_of(card)] += 2
    ends[rank_of(position.foundation)] += 1

    def most_joins(ace_to_king: int) -> int:
        free = [ends[0] - ace_to_king, *ends[1:-1], ends[-1] - ace_to_king]
        joins, below = ace_to_king, 0
        for count in free:  # What the rank below has left over can join nothing else.
            joined = min(below, count)
            joins, below = joins + joined, count - joined
        return joins

    plays = COLUMN_CARDS - position.cards_left
    if all(most_joins(count) < plays for count in range(min(ends[0], ends[-1]) + 1)):
        number, height = next(item for item in enumerate(position.heights, 1) if item[1] < COLUMN_HEIGHT)
        spell = position.deal.spell
        raise InputError(
            f"column {number} has {counted(height, 'card')}, not {COLUMN_HEIGHT}, and this cannot be a game "
            f"in progress: {counted(plays, 'play')} and {counted(position.draws, 'draw')} cannot put "
            f"{spell(position.foundation)} on top of what has gone, {' '.join(map(spell, position.gone))}"
        )
