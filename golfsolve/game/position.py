"""A game in progress, and the moves that change it."""

from dataclasses import dataclass, replace
from typing import Self

from golfsolve.errors import IllegalMoveError, InputError
from golfsolve.game.cards import CARD_CODES, DECK, HIDDEN, rank_of
from golfsolve.game.deal import COLUMN_CARDS, COLUMN_HEIGHT, COLUMNS, STOCK_SIZE, Deal
from golfsolve.game.picture import ShownAsBoard, draw_board
from golfsolve.game.rules import DEFAULT_RULES, Rules, require_rules

DRAW = "D"
COLUMN_MOVES = "1234567"
MOVES = COLUMN_MOVES + DRAW


def parse_moves(text: str) -> str:
    """A move string from typed text, which may have spaces, commas and a lower-case `d`."""
    if not isinstance(text, str):
        raise InputError(f'the moves must be text, such as "3D2", not {type(text).__name__}')
    moves = "".join(text.replace(",", " ").split()).replace("d", DRAW)
    for number, move in enumerate(moves, start=1):
        if move not in MOVES:
            raise InputError(f"move {number}, {move!r}, is not a move: use 1-7 for a column and D to draw")
    return moves


@dataclass(frozen=True, slots=True)
class Position(ShownAsBoard):
    """A deal after some moves. Positions never change: `after` returns a new one."""

    deal: Deal
    rules: Rules
    heights: tuple[int, ...]
    draws: int
    foundation: str

    @classmethod
    def start(cls, deal: Deal, rules: Rules = DEFAULT_RULES) -> Self:
        """The position before the first move."""
        if not isinstance(deal, Deal):
            raise InputError(f"a position starts from a Deal, not {type(deal).__name__}")
        deal.require_whole()
        return cls(deal, require_rules(rules), (COLUMN_HEIGHT,) * COLUMNS, 0, deal.starter)

    def __str__(self) -> str:
        spell, unplaced = self.deal.spell, self.deal.unplaced
        return draw_board(
            [list(map(spell, column)) for column in self.columns],
            spell(self.foundation),
            [HIDDEN if card in unplaced else spell(card) for card in self._stock],
            [spell(card) for card in self.unseen if card in unplaced],
        )

    @property
    def columns(self) -> list[list[str]]:
        """What is left of each column, from its buried card to its exposed card."""
        return [column[:height] for column, height in zip(self.deal.columns, self.heights, strict=True)]

    @property
    def unseen(self) -> list[str]:
        """The cards that are still in the stock, by rank."""
        return sorted(self._stock, key=CARD_CODES.__getitem__)

    @property
    def gone(self) -> list[str]:
        """The cards under the foundation's top, by rank."""
        in_play = {self.foundation, *self._stock}.union(*self.columns)
        return [card for card in DECK if card not in in_play]

    @property
    def stock_hidden(self) -> bool:
        """Whether the order of the stock is unknown, in whole or in part."""
        return not self.deal.unplaced.isdisjoint(self._stock)

    @property
    def cards_left(self) -> int:
        """How many cards are still in the columns."""
        return sum(self.heights)

    @property
    def won(self) -> bool:
        """Whether the columns are empty."""
        return self.cards_left == 0

    def card_moved_by(self, move: str) -> str | None:
        """The card that `move` would put on the foundation, `??` if hidden, or None if its pile is empty."""
        if move == DRAW:
            card = self.deal.card_at(COLUMN_CARDS + 1 + self.draws) if self.draws < STOCK_SIZE else None
            return HIDDEN if card in self.deal.unplaced else card
        column = COLUMN_MOVES.index(move)
        height = self.heights[column]
        return self.deal.card_at(column * COLUMN_HEIGHT + height - 1) if height else None

    def legal_moves(self) -> str:
        """Every legal move, columns first. Empty once the game is won or lost."""
        if self.won:
            return ""
        plays = "".join(move for move in COLUMN_MOVES if self._plays(move))
        may_draw = self.draws < STOCK_SIZE and (self.rules.draw == "any" or not plays)
        return plays + DRAW if may_draw else plays

    def check_legal(self, move: str) -> None:
        """Raise IllegalMoveError, with the reason alone, unless `move` is legal."""
        if move not in self.legal_moves():
            raise IllegalMoveError(self._why_illegal(move))

    def after(self, moves: str) -> Self:
        """The position after `moves`. Raises IllegalMoveError at the first move that breaks the rules."""
        return self.along(moves)[-1]

    def along(self, moves: str) -> list[Self]:
        """This position, and then the one after each of `moves`."""
        positions = [self]
        for number, move in enumerate(parse_moves(moves), start=1):
            position = positions[-1]
            card = position.card_moved_by(move)
            if card is None or not (
                DRAW in position.legal_moves() if move == DRAW else position._plays(move)
            ):
                raise IllegalMoveError(f"move {number} ({move}) is illegal: {position._why_illegal(move)}")
            if card == HIDDEN:
                raise InputError(
                    f"move {number} draws a card that the board hides: "
                    "write that card in place of its `??`, or follow the game with `coach`"
                )
            heights, draws = list(position.heights), position.draws + (move == DRAW)
            if move != DRAW:
                heights[COLUMN_MOVES.index(move)] -= 1
            positions.append(type(self)(self.deal, self.rules, tuple(heights), draws, card))
        return positions

    def with_stock_hidden(self) -> Self:
        """This position as a player sees it, who knows the stock's cards and not their order."""
        return self._with_stock(self.unseen, self.deal.unplaced.union(self._stock), self.deal.suitless)

    def filled_in(self) -> Self:
        """This position, with whatever was filled in taken as true. For work that does not depend on it."""
        return replace(self, deal=Deal(self.deal.cards))

    def after_drawing(self, card: str) -> Self:
        """The position after a draw that turns up `card`, or a card of that rank if it has no suit."""
        self.check_legal(DRAW)
        suitless = self.deal.suitless
        matches = [other for other in self.unseen if other.startswith(card)]
        if card in suitless:  # An earlier card of its rank may have been given its suit.
            matches = matches or [other for other in self.unseen if self.deal.spell(other) == card[0]]
        if not matches:
            left = " ".join(map(self.deal.spell, self.unseen))
            raise InputError(f"the stock has no {card}: it holds {left}")
        if len(matches) > 1:
            suitless = suitless.union(matches)
        stock = sorted(self._stock, key=lambda other: other != matches[0])
        return self._with_stock(stock, self.deal.unplaced - {matches[0]}, suitless).after(DRAW)

    @property
    def _stock(self) -> list[str]:
        return self.deal.stock[self.draws :]

    def _with_stock(self, stock: list[str], unplaced: frozenset[str], suitless: frozenset[str]) -> Self:
        before = self.deal.deck[: COLUMN_CARDS + 1 + self.draws]
        return replace(self, deal=Deal("".join(before + stock), unplaced, suitless))

    def _plays(self, move: str) -> bool:
        card = self.card_moved_by(move)
        return card is not None and self.rules.plays_on(rank_of(card), rank_of(self.foundation))

    def _why_illegal(self, move: str) -> str:
        card = self.card_moved_by(move)
        if self.won:
            return "the game is already won"
        if card is None:
            return "the stock is empty" if move == DRAW else f"column {move} is empty"
        if move == DRAW:
            return f"column {self.legal_moves()[0]} plays, and these rules allow a draw only when stuck"
        return f"{self.deal.spell(card)} does not play on {self.deal.spell(self.foundation)}"
