"""The lines of play that a bank stores."""

from dataclasses import replace

from golfsolve.engine.dealing import decks_of, start_boards
from golfsolve.engine.solver import fewest_draws_line, line_within
from golfsolve.game.deal import Deal
from golfsolve.game.position import Position
from golfsolve.game.rules import Rules
from golfsolve.game.variant import Variant
from golfsolve.hidden.play import expert_line, perfect_line


def par_line(cards: str, rules: Rules, par: int | None = None, memory: float | None = None) -> str | None:
    """A win with the fewest draws of any that never passes up a play, if there is one.

    Working out that number is most of the cost, so pass `par` if it is known. The line is the same.
    """
    variant, stuck = rules.variant, replace(rules, draw="stuck")
    board = start_boards(decks_of([cards], variant), variant)[0]
    line = fewest_draws_line(board, stuck, memory) if par is None else line_within(board, stuck, par, memory)
    return _if_won(line, variant)


def winning_game(player: str, cards: str, *, rules: Rules, jobs: int | None) -> str | None:
    """The moves of a player who cannot see the stock, if they win."""
    start = Position.start(Deal(cards), rules)
    if player == "expert":
        return _if_won(expert_line(start), rules.variant)
    return _if_won(perfect_line(start, jobs=jobs, instead='won_by = "expert"'), rules.variant)


def _if_won(moves: str, variant: Variant) -> str | None:
    return moves if variant.plays_in(moves) == variant.tableau_size else None
