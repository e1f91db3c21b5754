"""A game in progress, and the moves that change it."""

from dataclasses import dataclass
from typing import Self

from golfsolve.errors import IllegalMoveError, InputError
from golfsolve.game.cards import rank_of
from golfsolve.game.deal import COLUMN_CARDS, COLUMN_HEIGHT, COLUMNS, STOCK_SIZE, Deal
from golfsolve.game.rules import DEFAULT_RULES, Rules, require_rules

DRAW = "D"
COLUMN_MOVES = "1234567"
MOVES = COLUMN_MOVES + DRAW


def parse_moves(text: str) -> str:
    """A move string from typed text, which may have spaces, commas and a lower-case `d`."""
    moves = "".join(text.replace(",", " ").split()).replace("d", DRAW)
    for number, move in enumerate(moves, start=1):
        if move not in MOVES:
            raise InputError(f"move {number}, {move!r}, is not a move: use 1-7 for a column and D to draw")
    return moves


@dataclass(frozen=True, slots=True)
class Position:
    """A deal after some moves. Positions never change: `after` returns a new one."""

    deal: Deal
    rules: Rules
    heights: tuple[int, ...]
    draws: int
    foundation: str

    @classmethod
    def start(cls, deal: Deal, rules: Rules = DEFAULT_RULES) -> Self:
        """The position before the first move."""
        return cls(deal, require_rules(rules), (COLUMN_HEIGHT,) * COLUMNS, 0, deal.starter)

    @property
    def cards_left(self) -> int:
        """How many cards are still in the columns."""
        return sum(self.heights)

    @property
    def won(self) -> bool:
        """Whether the columns are empty."""
        return self.cards_left == 0

    def card_moved_by(self, move: str) -> str | None:
        """The card that `move` would put on the foundation, or None if its pile is empty."""
        if move == DRAW:
            return self.deal.card_at(COLUMN_CARDS + 1 + self.draws) if self.draws < STOCK_SIZE else None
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
            heights, draws = list(position.heights), position.draws + (move == DRAW)
            if move != DRAW:
                heights[COLUMN_MOVES.index(move)] -= 1
            positions.append(type(self)(self.deal, self.rules, tuple(heights), draws, card))
        return positions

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
        return f"{card} does not play on {self.foundation}"
