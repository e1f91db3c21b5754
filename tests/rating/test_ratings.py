import numpy as np

import golfsolve
from golfsolve import Dealer, Rules
from golfsolve.rating.model import BANK_BANDS, RATING_VERSION, TIER_LIMITS, TIERS, tier_of

from helpers import run
from keys import DATA


def test_a_rating_depends_on_the_deal_and_the_rules_alone():
    seeds = range(1, 301)
    in_order = golfsolve.rate(seeds, dealer="pysol", jobs=1).columns()
    backwards = golfsolve.rate([Dealer("ms").deal(seed) for seed in reversed(seeds)], jobs=3).columns()
    alone = golfsolve.rate([2], dealer="ms").columns()
    for name, values in in_order.items():
        np.testing.assert_array_equal(values, backwards[name][::-1], err_msg=name)
        np.testing.assert_array_equal(values[1:2], alone[name], err_msg=name)


def test_tiers_follow_their_definitions():
    ratings = golfsolve.rate(range(400))
    assert set(ratings.tier) == set(TIERS)
    assert ((ratings.tier == "unwinnable") == ~ratings.winnable).all()
    assert (np.isnan(ratings.difficulty) == ~ratings.winnable).all()
    assert 0 <= np.nanmin(ratings.difficulty) < np.nanmax(ratings.difficulty) <= 100
    needs_a_pass = ratings.winnable & ~golfsolve.classify(range(400), rules=Rules(draw="stuck"))
    assert set(ratings.tier[needs_a_pass]) == {"expert"}
    easy, medium, hard = (ratings.difficulty[ratings.tier == tier] for tier in TIER_LIMITS)
    assert easy.max() < medium.min() <= medium.max() < hard.min()


def test_each_tiers_bank_lies_inside_the_tier_with_gaps_between():
    easy, medium, hard = (BANK_BANDS[tier][0] for tier in TIER_LIMITS)
    for tier, band in zip(TIER_LIMITS, (easy, medium, hard), strict=True):
        assert tier_of(band.lowest, False) == tier_of(band.highest, False) == tier
    assert easy.highest + 10 < medium.lowest < medium.highest + 10 < hard.lowest


def test_ratings_change_only_with_the_rating_version():
    frozen = DATA / "released" / f"ratings-{RATING_VERSION}.csv"
    assert run("rate", "--input", frozen).stdout == frozen.read_text()
