"""Advice on one position: the best line, and what each move does to the win."""

from dataclasses import dataclass

from golfsolve.engine.board import boards_of
from golfsolve.engine.solver import classify_boards, fewest_draws_line, measure_boards, solve_board
from golfsolve.errors import InputError
from golfsolve.game.position import DRAW, Position


@dataclass(frozen=True, slots=True)
class Solution:
    """The best line from a position."""

    cards: str | None
    """The deal's card string. None for a typed board that does not give the whole deal."""
    winnable: bool
    moves: str
    """A line that wins, or else one that leaves the fewest cards."""
    cards_left: int


@dataclass(frozen=True, slots=True)
class Choice:
    """A legal move, the card that it puts on the foundation, and the number of wins that begin with it."""

    move: str
    card: str
    solutions: int

    @property
    def keeps_win(self) -> bool:
        """Whether the game can still be won after this move."""
        return self.solutions > 0


@dataclass(frozen=True, slots=True)
class Hint:
    """Every legal move in a position."""

    winnable: bool
    choices: tuple[Choice, ...]
    losing_move: int | None
    """The number, from 1, of the move that threw the win away. None if none did."""


def require_known_stock(position: Position) -> None:
    """Raise InputError if the order of the stock is unknown."""
    if position.stock_hidden:
        raise InputError(
            "this needs the order of the stock, and the board hides it: "
            "use `odds` for the best move with the stock hidden"
        )


def solve_position(position: Position, fewest_draws: bool = False) -> Solution:
    """The best line from `position`. With `fewest_draws`, no win draws fewer cards."""
    require_known_stock(position)
    moves = (fewest_draws_line if fewest_draws else solve_board)(boards_of([position])[0], position.rules)
    cards_left = position.cards_left - len(moves.replace(DRAW, ""))
    return Solution(position.deal.known_cards, cards_left == 0, moves, cards_left)


def hint_after(start: Position, moves: str) -> Hint:
    """What each move does after `moves` from `start`, and where the win went if it is gone."""
    require_known_stock(start)
    *earlier, position = start.along(moves)
    legal = position.legal_moves()
    following = [position.after(move) for move in legal]
    counts = measure_boards(boards_of(following), position.rules).solutions
    choices = tuple(map(Choice, legal, (start.deal.spell(after.foundation) for after in following), counts))
    if position.won or any(counts):
        return Hint(True, choices, None)
    # Once lost, always lost: the winnable positions of a line are its first ones.
    still_winnable = int(classify_boards(boards_of(earlier), start.rules).sum()) if earlier else 0
    return Hint(False, choices, still_winnable or None)


def count_only_moves(start: Position, line: str) -> tuple[int, int]:
    """Along a winning line: the turns at which one move alone keeps the win, and all turns with a choice."""
    turns = [position for position in start.along(line) if len(position.legal_moves()) > 1]
    only_moves = 0
    for turn in turns:
        following = [turn.after(move) for move in turn.legal_moves()]
        only_moves += int(classify_boards(boards_of(following), start.rules).sum() == 1)
    return only_moves, len(turns)
