import random

import pytest

import golfsolve
from golfsolve import Deal, Position, Rules
from golfsolve.game.rules import ALL_RULES
from golfsolve.rating.advice import count_only_moves

from helpers import random_position
from keys import DATA, PYSOL_1, PYSOL_2, key_rows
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


@pytest.mark.slow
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


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_the_fewest_draws_match_the_keys(rules):
    for row in key_rows(rules)[:12]:
        solution = golfsolve.solve(row["cards"], rules=rules, fewest_draws=True)
        end = golfsolve.check(row["cards"], solution.moves, rules=rules)
        assert end.cards_left == int(row["min_cards_left"])
        assert not end.won or end.draws == int(row["min_draws"])


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_a_typed_position_has_the_answers_of_the_game_that_it_came_from(rules):
    generator = random.Random(str(rules))
    for _ in range(6):
        position = random_position(generator, rules, 16)
        answer, typed = reference_answer(position), golfsolve.check(str(position), rules=rules)
        solution = golfsolve.solve(typed, fewest_draws=True)
        assert (solution.cards, position.after(solution.moves).cards_left) == (None, answer.min_cards_left)
        assert not solution.winnable or solution.moves.count("D") == answer.min_draws
        assert golfsolve.hint(typed) == golfsolve.hint(position)


def test_a_positions_own_rules_hold():
    position = golfsolve.check(PYSOL_2, "3", rules=Rules(draw="stuck"))
    assert golfsolve.hint(position) == golfsolve.hint(PYSOL_2, "3", rules=position.rules)
    assert golfsolve.explain(position) == golfsolve.explain(PYSOL_2, rules=position.rules)
    with pytest.raises(golfsolve.InputError, match="its own rules"):
        golfsolve.solve(position, rules=Rules(ranks="wrap"))


def test_what_a_board_leaves_out_is_never_used():
    (entry,) = golfsolve.read_deals(DATA / "inputs" / "hidden-stock.txt", in_progress=True)
    for function in (golfsolve.solve, golfsolve.hint):
        with pytest.raises(golfsolve.InputError, match="use `odds`"):
            function(entry)
    for function in (golfsolve.explain, golfsolve.deal, lambda entry: golfsolve.solve(entry.deal)):
        with pytest.raises(golfsolve.InputError, match="needs a whole deal"):
            function(entry)


@pytest.mark.parametrize("function", [golfsolve.solve, golfsolve.hint, golfsolve.check])
@pytest.mark.parametrize(
    "slip", [{"moves": None}, {"moves": 3}, {"deal": None}, {"deal": 1.5}, {"rules": None}, {"dealer": None}]
)
def test_an_argument_of_the_wrong_type_is_an_input_error(function, slip):
    with pytest.raises(golfsolve.InputError):
        function(**{"deal": 1, **slip})
