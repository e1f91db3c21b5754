import pytest

import golfsolve
from golfsolve import Deal, Position, Rules
from golfsolve.rating.advice import count_only_moves

from keys import PYSOL_1, PYSOL_2
from reference import reference_answer


@pytest.mark.parametrize(("draw", "solutions"), [("any", 17_054_585), ("stuck", 115)])
def test_the_hints_share_out_every_solution(draw, solutions):
    rules = Rules(draw=draw)
    hint = golfsolve.hint(PYSOL_2, rules=rules)
    assert (
        "".join(choice.move for choice in hint.choices) == golfsolve.check(PYSOL_2, rules=rules).legal_moves()
    )
    assert sum(choice.solutions for choice in hint.choices) == solutions
    assert (hint.winnable, hint.losing_move) == (True, None)


def test_following_hints_wins():
    moves = ""
    while choices := golfsolve.hint(PYSOL_2, moves).choices:
        moves += [choice.move for choice in choices if choice.keeps_win][-1]
    assert golfsolve.check(PYSOL_2, moves).won
    assert golfsolve.hint(PYSOL_2, moves).winnable


def test_the_move_that_lost_the_game_is_named():
    number = golfsolve.hint(PYSOL_2, "D" * 16).losing_move
    assert golfsolve.solve(PYSOL_2, "D" * (number - 1)).winnable
    assert not golfsolve.solve(PYSOL_2, "D" * number).winnable
    assert golfsolve.hint(PYSOL_2, "D" * number).losing_move == number


@pytest.mark.parametrize("moves", ["", "DD"])
def test_no_move_is_blamed_in_an_unwinnable_deal(moves):
    hint = golfsolve.hint(PYSOL_1, moves)
    assert (hint.winnable, hint.losing_move) == (False, None)


def test_only_moves_match_the_reference():
    rules = Rules(draw="stuck")
    start, line = Position.start(Deal(PYSOL_2), rules), golfsolve.solve(PYSOL_2, rules=rules).moves
    winning_moves = [
        sum(reference_answer(turn.after(move)).solutions > 0 for move in turn.legal_moves())
        for turn in start.along(line)
        if len(turn.legal_moves()) > 1
    ]
    assert count_only_moves(start, line) == (winning_moves.count(1), len(winning_moves))


def test_explanations_give_the_deals_own_figures():
    explanation, rating = golfsolve.explain(PYSOL_2), golfsolve.rate([PYSOL_2])
    assert (explanation.difficulty, explanation.tier) == (rating.difficulty[0], rating.tier[0])
    assert "17,054,585 winning lines" in explanation.reason
    assert "at least 6 cards" in golfsolve.explain(PYSOL_1).reason
