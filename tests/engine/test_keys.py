"""Every row of the answer keys, by every route."""

import numpy as np
import pytest

import golfsolve
from golfsolve.bench.baseline import classify_plainly
from golfsolve.engine.dealing import decks_of, start_boards
from golfsolve.engine.search.depth_first import best_line, classify_depth_first
from golfsolve.engine.search.meet import classify_by_meeting
from golfsolve.game.rules import ALL_RULES

from keys import key_rows

each_rule_set = pytest.mark.parametrize("rules", ALL_RULES, ids=str)


def column(rows, name, convert=str):
    return [convert(row[name]) for row in rows]


def verdicts(rows):
    return column(rows, "winnable", "true".__eq__)


def boards(rows):
    return start_boards(decks_of(column(rows, "cards")))


@each_rule_set
def test_rate(rules):
    rows = key_rows(rules)
    ratings = golfsolve.rate(column(rows, "cards"), rules=rules)
    assert ratings.winnable.tolist() == verdicts(rows)
    assert ratings.min_cards_left.tolist() == column(rows, "min_cards_left", int)
    assert ratings.min_draws.tolist() == column(rows, "min_draws", lambda cell: int(cell or -1))
    assert ratings.solutions.tolist() == column(rows, "solutions", int)
    np.testing.assert_allclose(ratings.casual_win, column(rows, "casual_win", float), rtol=1e-11)


@each_rule_set
def test_classify(rules):
    rows = key_rows(rules)
    assert golfsolve.classify(column(rows, "cards"), rules=rules).tolist() == verdicts(rows)
    assert classify_depth_first(boards(rows), rules).tolist() == verdicts(rows)
    assert classify_plainly(boards(rows[:10]), rules) == verdicts(rows[:10])


@each_rule_set
def test_lines_leave_the_fewest_cards(rules):
    for row in key_rows(rules):
        solution = golfsolve.solve(row["cards"], rules=rules)
        assert golfsolve.check(row["cards"], solution.moves, rules=rules).cards_left == int(
            row["min_cards_left"]
        )


@each_rule_set
def test_the_depth_first_search_needs_no_waypoint(rules):
    rows = key_rows(rules)[-150:]
    for row, board in zip(rows, boards(rows), strict=True):
        end = golfsolve.check(row["cards"], best_line(board, rules), rules=rules)
        assert end.cards_left == int(row["min_cards_left"])


@pytest.mark.parametrize("probes", [(), ((1, 1), (2, 1), (5, 3))], ids=["none", "feeble"])
@pytest.mark.parametrize("rules", ALL_RULES[:3], ids=str)
def test_probes_change_no_verdict(rules, probes):
    rows = key_rows(rules)[-200:]
    assert classify_by_meeting(boards(rows), rules, probes=probes).tolist() == verdicts(rows)


@pytest.mark.parametrize("size", [0, 1, 15, 16, 17, 33])
def test_any_batch_size(size):
    rows = key_rows(golfsolve.Rules())[1 : size + 1]
    assert golfsolve.classify(column(rows, "cards")).tolist() == verdicts(rows)
    assert golfsolve.rate(column(rows, "cards")).solutions.tolist() == column(rows, "solutions", int)
