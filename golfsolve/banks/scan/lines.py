"""The lines of play that a bank stores."""

from dataclasses import replace

from golfsolve.engine.dealing import decks_of, start_boards
from golfsolve.engine.solver import fewest_draws_line, line_within
from golfsolve.game.deal import COLUMN_CARDS, Deal
from golfsolve.game.position import DRAW, Position
from golfsolve.game.rules import Rules
from golfsolve.hidden.play import expert_line, perfect_line


def par_line(cards: str, rules: Rules, par: int | None = None) -> str | None:
    """A win with the fewest draws of any that never passes up a play, if there is one.

    Working out that number is most of the cost, so pass `par` if it is known. The line is the same.
    """
    board, stuck = start_boards(decks_of([cards]))[0], replace(rules, draw="stuck")
    return _if_won(fewest_draws_line(board, stuck) if par is None else line_within(board, stuck, par))


def winning_game(player: str, cards: str, *, rules: Rules, jobs: int | None) -> str | None:
    """The moves of a player who cannot see the stock, if they win."""
    start = Position.start(Deal(cards), rules)
    if player == "expert":
        return _if_won(expert_line(start))
    return _if_won(perfect_line(start, jobs=jobs, instead='won_by = "expert"'))


def _if_won(moves: str) -> str | None:
    return moves if len(moves.replace(DRAW, "")) == COLUMN_CARDS else None
