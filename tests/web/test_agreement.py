"""The JavaScript dealer, rules and solver against the Python ones."""

import json
import random
from dataclasses import replace

import pytest
from web.browser import expect

import golfsolve
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import Dealer
from golfsolve.game.position import Position
from golfsolve.game.rules import ALL_RULES

from keys import key_rows, read_key

pytestmark = pytest.mark.slow

GAMES_PER_RULE_SET = 20

PEEK = """async (games) => games.map((await import("./js/solver/advice.js")).peek)"""
APPRAISE = """async (games) => games.map((await import("./js/solver/advice.js")).appraise)"""
DEAL = """async (seeds) => seeds.map((await import("./js/game/dealer.js")).dealSeed)"""
REPLAY = """async (games) => {
  const { Position } = await import("./js/game/position.js");
  return games.map(Position.of).map((position) => [
    position.legalMoves().join(""),
    position.columns.map((cards) => cards.length),
    position.draws,
    position.top,
  ]);
}"""


@pytest.fixture(scope="module")
def javascript(chromium, url):
    """Runs a function in the game's page."""
    with chromium.new_context() as context:
        page = context.new_page()
        page.goto(url)
        expect(page.locator("body")).to_have_class("ready")
        yield page.evaluate


def as_game(cards, rules, moves=""):
    return {"cards": cards, "rules": {"ranks": rules.ranks, "draw": rules.draw}, "moves": moves}


def wander(position, steps, generator):
    moves = ""
    while len(moves) < steps and (legal := position.legal_moves()):
        moves += generator.choice(legal)
        position = position.after(moves[-1])
    return moves


def test_the_dealers_agree(javascript):
    keyed = [int(row["seed"]) for row in read_key("dealers") if row["dealer"] == "mulberry32"]
    seeds = [*keyed, 2**31, 2**32 - 1, *random.Random(1).sample(range(2**32), 300)]
    assert javascript(DEAL, seeds) == [Dealer().deal(seed).cards for seed in seeds]


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_the_rules_agree_at_every_step_of_random_games(javascript, rules):
    generator = random.Random(2)
    games, expected = [], []
    for seed in range(GAMES_PER_RULE_SET):
        position = Position.start(Dealer().deal(seed), rules)
        moves = wander(position, 51, generator)
        for step, move in enumerate(moves, start=1):
            position = position.after(move)
            games.append(as_game(position.deal.cards, rules, moves[:step]))
            expected.append(
                [position.legal_moves(), [*position.heights], position.draws, position.foundation]
            )
    assert javascript(REPLAY, games) == expected


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_the_solver_matches_the_answer_keys(javascript, rules):
    rows = key_rows(rules)[-30:]
    answers = javascript(PEEK, [as_game(row["cards"], rules) for row in rows])
    assert [answer["lastWinnable"] == 0 for answer in answers] == [row["winnable"] == "true" for row in rows]
    for row, answer in zip(rows, answers, strict=True):
        end = Position.start(Deal(row["cards"]), rules).after(answer["line"])
        assert end.cards_left == answer["cardsLeft"] == int(row["min_cards_left"])


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_par_matches_the_answer_keys(javascript, rules):
    rows, never_passing = (key_rows(replace(rules, draw=draw))[:30] for draw in (rules.draw, "stuck"))
    assert javascript(APPRAISE, [as_game(row["cards"], rules) for row in rows]) == [
        {
            "winnable": row["winnable"] == "true",
            "par": json.loads(stuck["min_draws"] or "null"),
        }
        for row, stuck in zip(rows, never_passing, strict=True)
    ]


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_the_solvers_agree_on_and_off_winning_lines(javascript, rules):
    """Four positions a deal, asked in turn, so that the JavaScript solver also reuses its table."""
    generator = random.Random(3)
    games = []
    for row in [row for row in key_rows(rules) if row["winnable"] == "true"][:GAMES_PER_RULE_SET]:
        start = Position.start(Deal(row["cards"]), rules)
        solution = golfsolve.solve(row["cards"], rules=rules).moves
        for kept in generator.sample([0, 4, 15, 30], 4):
            detour = wander(start.after(solution[:kept]), generator.randrange(1, 8), generator)
            games.append(as_game(row["cards"], rules, solution[:kept] + detour))

    verdicts = []
    for game, answer in zip(games, javascript(PEEK, games), strict=True):
        cards, moves, line, kept = game["cards"], game["moves"], answer["line"], answer["lastWinnable"]
        solution = golfsolve.solve(cards, moves=moves, rules=rules)
        verdicts.append(solution.winnable)
        assert Position.start(Deal(cards), rules).after(moves + line).cards_left == solution.cards_left, game
        assert (kept == len(moves)) == solution.winnable, game
        if not solution.winnable:
            assert golfsolve.solve(cards, moves=moves[:kept], rules=rules).winnable, game
            assert not golfsolve.solve(cards, moves=moves[: kept + 1], rules=rules).winnable, game
    assert set(verdicts) == {True, False}
