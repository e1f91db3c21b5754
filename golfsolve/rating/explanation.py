"""Why a deal rates as it does, in a sentence or two."""

from dataclasses import replace
from typing import NamedTuple

from golfsolve.engine.board import boards_of
from golfsolve.engine.dealing import decks_of
from golfsolve.engine.solver import classify_boards
from golfsolve.game.position import Position
from golfsolve.messages import counted
from golfsolve.rating.advice import Solution, count_only_moves, solve_position
from golfsolve.rating.model import model_for
from golfsolve.rating.playtesting import variant_difficulty
from golfsolve.rating.ratings import rate_decks


class Grade(NamedTuple):
    """A deal's rating, and the reason for it."""

    difficulty: float | None
    tier: str
    reason: str


def explain_deal(start: Position, solution: Solution | None = None, memory: float | None = None) -> Grade:
    """Rate the deal of a starting position, and say why. Its `solution` saves solving it again."""
    solution = solution or solve_position(start, memory=memory)
    if not solution.winnable:
        left = counted(solution.cards_left, "card")
        known, where = (
            ("the stock", "columns") if start.rules.variant.is_classic else ("every card", "tableau")
        )
        return Grade(
            None, "unwinnable", f"Even with {known} known, every line leaves at least {left} in the {where}."
        )
    if not start.rules.variant.is_classic:
        return _grade_variant(start, memory)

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
    return Grade(float(rating.difficulty[0]), rating.tier[0], f"{players} {choices}")


def _grade_variant(start: Position, memory: float | None) -> Grade:
    """As `rate` would, but without counting the wins, which can take seconds."""
    rules, boards = start.rules, boards_of([start])
    difficulty = float(variant_difficulty(boards, rules)[0])
    may_pass = rules.draw == "any" and rules.variant.stock_size > 0
    needs_pass = may_pass and not classify_boards(boards, replace(rules, draw="stuck"), memory)[0]
    wins = f"{_percent(1 - difficulty / 100)} of their" if difficulty < 100 else "none of their"
    reason = f"Simulated skilled players win {wins} games"
    reason += ", and every win needs a draw while a card plays." if needs_pass else "."
    return Grade(difficulty, model_for(rules).tier_of(difficulty, needs_pass), reason)


def _percent(chance: float) -> str:
    if chance < 0.001:
        return "under 0.1%"
    return f"{chance:.1%}" if chance < 0.1 or chance > 0.99 else f"{chance:.0%}"
