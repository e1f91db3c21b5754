"""Why a deal rates as it does, in a sentence or two."""

from typing import NamedTuple

from golfsolve.engine.dealing import decks_of
from golfsolve.game.position import Position
from golfsolve.messages import counted
from golfsolve.rating.advice import Solution, count_only_moves, solve_position
from golfsolve.rating.ratings import rate_decks


class Explanation(NamedTuple):
    """A deal's rating, and the reason for it."""

    difficulty: float | None
    tier: str
    reason: str


def explain_deal(start: Position, solution: Solution | None = None) -> Explanation:
    """Rate the deal of a starting position, and say why. Its `solution` saves solving it again."""
    solution = solution or solve_position(start)
    if not solution.winnable:
        left = counted(solution.cards_left, "card")
        reason = f"Even with the stock known, every line leaves at least {left} in the columns."
        return Explanation(None, "unwinnable", reason)

    rating = rate_decks(decks_of([start.deal.cards]), start.rules)
    planner, casual = float(rating.planner_win[0]), float(rating.casual_win[0])
    players = f"Without seeing the stock, a simulated planner wins {_percent(planner)} of its games"
    if casual:
        players += f" and a simulated casual player {_percent(casual)}."
    else:
        players += ", and every win needs a draw while a card plays."
    only_moves, turns = count_only_moves(start, solution.moves)
    count = counted(rating.solutions[0], "winning line")
    choices = (
        f"The deal has {count}; on the solver's line from the start, "
        f"one move alone keeps the win at {only_moves} of the {turns} turns with a choice."
    )
    return Explanation(float(rating.difficulty[0]), rating.tier[0], f"{players} {choices}")


def _percent(chance: float) -> str:
    if chance < 0.001:
        return "under 0.1%"
    return f"{chance:.1%}" if chance < 0.1 or chance > 0.99 else f"{chance:.0%}"
