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
from golfsolve.game.rules import ALL_RULES, Rules
from golfsolve.game.variant import Variant
from golfsolve.game.variant_files import VARIANT_NAMES, named_variant

from keys import key_rows, read_key
from reference import reference_answer

pytestmark = pytest.mark.slow

GAMES_PER_RULE_SET = 20
VARIANT_RULES = [Rules(variant=name) for name in VARIANT_NAMES if name != "golf"]
SMALL_VARIANTS = [
    Variant(columns=(3, 1, 4, 2), jokers=8, stock=5, start="free"),
    Variant(columns=(2,) * 10, decks=3, jokers=4, stock=6),
    Variant(covered_by=((3, 4), (4, 5, 6), (7,), (), (7, 8), (), (), ()), stock=9, starter="KD"),
]

PEEK = """async (games) => games.map((await import("./js/solver/advice.js")).peek)"""
APPRAISE = """async (games) => games.map((await import("./js/solver/advice.js")).appraise)"""
DEAL = """async ([seeds, variant]) => {
  const { dealSeed } = await import("./js/game/dealer.js");
  const { Variant } = await import("./js/game/variant.js");
  return seeds.map((seed) => dealSeed(seed, Variant.from(variant)));
}"""
NAMED = """async () => {
  const { NAMED_VARIANTS } = await import("./js/game/named-variants.js");
  return NAMED_VARIANTS;
}"""
POINTS = """async (keys) => {
  const { shapesOf } = await import("./js/ui/shape.js");
  const { Variant } = await import("./js/game/variant.js");
  return shapesOf(Variant.from(keys))[0].points.map(({ across }) => across);
}"""
REPLAY = """async (games) => {
  const { Position } = await import("./js/game/position.js");
  return games.map(Position.of).map((position) => [
    position.legalMoves(),
    position.columns.map((cards) => cards.length),
    position.draws,
    position.top ?? "",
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
    return {"cards": cards, "rules": rules.to_record(), "moves": moves}


def wander(position, steps, generator):
    moves = []
    while len(moves) < steps and (legal := position.legal_move_list()):
        moves.append(generator.choice(legal))
        position = position.after(moves[-1])
    return position.rules.variant.join_moves(moves)


@pytest.mark.parametrize("variant", [*map(named_variant, VARIANT_NAMES), *SMALL_VARIANTS], ids=str)
def test_the_dealers_agree(javascript, variant):
    keyed = [int(row["seed"]) for row in read_key("dealers") if row["dealer"] == "mulberry32"]
    seeds = [*keyed, 2**31, 2**32 - 1, *random.Random(1).sample(range(2**32), 50)]
    dealt = javascript(DEAL, [seeds, variant.to_record()])
    assert dealt == [Dealer().deal(seed, variant).cards for seed in seeds]


def test_the_named_variants_agree(javascript):
    named = javascript(NAMED)
    assert {name: Rules(variant=keys) for name, keys in named.items()} == {
        name: Rules(variant=name) for name in VARIANT_NAMES
    }


@pytest.mark.parametrize("variant", [named_variant("tripeaks"), SMALL_VARIANTS[-1]], ids=str)
def test_a_layout_is_drawn_in_the_same_shape(javascript, variant):
    drawn = javascript(POINTS, variant.to_record())
    assert [across - min(drawn) for across in drawn] == pytest.approx(
        [x for x, _ in variant.points], abs=0.01
    )


@pytest.mark.parametrize("rules", [*ALL_RULES, *VARIANT_RULES, Rules(None, "stuck", "free-start")], ids=str)
def test_the_rules_agree_at_every_step_of_random_games(javascript, rules):
    generator, variant = random.Random(2), rules.variant
    games, expected = [], []
    for seed in range(8):
        start = Position.start(Dealer().deal(seed, variant), rules)
        line = wander(start, 200, generator)
        for step, position in enumerate(start.along(line)):
            games.append(
                as_game(start.deal.cards, rules, variant.join_moves(variant.split_moves(line)[:step]))
            )
            expected.append(
                [position.legal_move_list(), [*position.heights], position.draws, position.foundation]
            )
    assert javascript(REPLAY, games) == expected


@pytest.mark.parametrize("variant", SMALL_VARIANTS, ids=["jokers", "three decks", "covered_by"])
def test_the_general_solver_matches_the_reference_under_every_rule_set(javascript, variant):
    starts = [
        Position.start(Dealer().deal(seed, variant), replace(rules, variant=variant))
        for rules in ALL_RULES
        for seed in range(25)
    ]
    answers = javascript(PEEK, [as_game(start.deal.cards, start.rules) for start in starts])
    fewest = [start.after(answer["line"]).cards_left for start, answer in zip(starts, answers, strict=True)]
    assert fewest == [reference_answer(start).min_cards_left for start in starts]
    assert [answer["winnable"] for answer in answers] == [left == 0 for left in fewest]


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
