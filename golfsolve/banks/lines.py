"""The lines of play that a bank stores."""

from dataclasses import replace

from golfsolve.game.deal import COLUMN_CARDS, Deal
from golfsolve.game.position import DRAW, Position
from golfsolve.game.rules import Rules
from golfsolve.rating.advice import solve_position


def par_line(cards: str, rules: Rules) -> str | None:
    """A win with the fewest draws of any that never passes up a play, if there is one."""
    solution = solve_position(Position.start(Deal(cards), replace(rules, draw="stuck")), fewest_draws=True)
    return solution.moves if solution.winnable else None


def winning_game(player: str, cards: str, *, rules: Rules, jobs: int | None) -> str | None:
    """The moves of a player who cannot see the stock, if they win."""
    from golfsolve.hidden.play import expert_line, perfect_line

    start = Position.start(Deal(cards), rules)
    moves = expert_line(start) if player == "expert" else perfect_line(start, jobs=jobs)
    return moves if len(moves.replace(DRAW, "")) == COLUMN_CARDS else None
