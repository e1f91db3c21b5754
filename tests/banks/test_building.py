import re
from pathlib import Path

import numpy as np
import pytest

import golfsolve
from golfsolve import Dealer
from golfsolve.banks.scan import sieve
from golfsolve.rating.model import MODELS

from banks.folders import bank, contents, deals
from helpers import rows_of, run
from keys import DATA
from reference import reference_answer

SEEDS = "0-2499"


@pytest.fixture(scope="module")
def ratings():
    return run("rate", SEEDS).stdout


@pytest.mark.slow
def test_the_same_recipe_gives_the_same_bytes(built, tmp_path):
    run("bank", "build", "--out", tmp_path, "--size", 12, "--jobs", 1)
    assert contents(tmp_path) == contents(built)
    assert len({deal["cards"] for deal in deals(built)}) == 48


@pytest.mark.parametrize(
    ("options", "dealer"),
    [
        ("--dealer ms --ranks wrap", "ms"),
        ("--dealer pysol --draw stuck 99999999999999000000-100000000000000000000", "pysol"),
        ("--suit-order shdc --deal-order rows --ranks no-queens-on-kings", "mulberry32:SHDC:rows"),
    ],
)
@pytest.mark.slow
def test_any_dealer_and_rules(options, dealer, tmp_path):
    run("bank", "build", "--out", tmp_path, "--size", 2, *options.split())
    run("bank", "verify", tmp_path)
    assert bank(tmp_path)["dealer"] == dealer
    # JavaScript would round a long seed that was written as a number.
    assert {type(deal["seed"]) for deal in deals(tmp_path)} == {str if dealer == "pysol" else int}


@pytest.mark.slow
def test_ratings_are_not_rated_again(ratings, built, tmp_path, monkeypatch):
    monkeypatch.setattr(sieve, "screen_winnable", None)
    run("bank", "build", "--out", tmp_path, "--size", 12, "--input", "-", input=ratings)
    assert deals(tmp_path) == deals(built)


@pytest.mark.parametrize(
    ("edit", "options", "cause"),
    [
        (str, ["--ranks", "wrap"], "line 2: the deal was rated under other rules: pass --ranks standard"),
        (lambda text: re.sub(r",1(,\w+\n)", r",0\1", text), [], "line 2: the rating has version '0'"),
        (lambda text: text.replace(",,unwinnable", ",5,easy"), [], "its rating is wrong"),
        (lambda text: text.replace(",,unwinnable", ",nan,easy"), [], "is not a number from 0 to 100"),
    ],
)
@pytest.mark.slow
def test_ratings_that_do_not_fit_are_refused(edit, options, cause, ratings, tmp_path):
    command = ("bank", "build", "--out", tmp_path, "--size", 12, "--input", "-", *options)
    assert cause in run(*command, input=edit(ratings), status=2).stderr
    assert contents(tmp_path) == {}


@pytest.mark.slow
def test_winnable_spans_every_band_unless_the_input_runs_out(ratings, tmp_path):
    def bands_used(folder):
        difficulties = [deal["difficulty"] for deal in bank(folder, "winnable")["deals"]]
        return [any(map(band.holds, difficulties)) for band in MODELS[1].bank_bands["winnable"]]

    assert all(bands_used(golfsolve.shipped_banks()))
    header, *rows = ratings.splitlines(keepends=True)
    easy_rows = [
        row
        for row, rating in zip(rows, rows_of(ratings), strict=True)
        if float(rating["difficulty"] or 100) <= 22
    ]
    scarce = header + "".join(row for row in rows if row not in easy_rows[12:])
    run("bank", "build", "--out", tmp_path, "--size", 12, "--input", "-", input=scarce)
    run("bank", "verify", tmp_path)
    assert bands_used(tmp_path) == [False, True, True, True]


@pytest.mark.slow
def test_a_games_own_deals_keep_their_ids_and_stand_once(tmp_path):
    lines = "".join(f"level-{seed} {Dealer('ms').deal(seed).cards}\n" * 2 for seed in range(1, 700))
    run("bank", "build", "--out", tmp_path, "--size", 3, "--input", "-", input=lines)
    run("bank", "verify", tmp_path)
    assert bank(tmp_path)["dealer"] == "input"
    for deal in deals(tmp_path):
        assert deal["seed"] is None
        assert Dealer("ms").deal(int(deal["id"].removeprefix("level-"))).cards == deal["cards"]


@pytest.mark.slow
def test_a_dealer_function_keeps_its_seeds(tmp_path):
    golfsolve.build_banks(tmp_path, range(1, 10**6), size=2, dealer=Dealer("ms").deal)
    assert golfsolve.verify_banks(tmp_path).faults == []
    assert bank(tmp_path)["dealer"] == "custom"
    assert all(Dealer("ms").deal(deal["seed"]).cards == deal["cards"] for deal in deals(tmp_path))


@pytest.mark.slow
def test_excluded_deals_stay_out(built, tmp_path):
    run("bank", "build", "--out", tmp_path, "--size", 12, "--exclude", built)
    assert not {deal["cards"] for deal in deals(tmp_path)} & {deal["cards"] for deal in deals(built)}
    assert bank(tmp_path)["recipe"]["excluded"]["deals"] == 48


@pytest.mark.slow
def test_a_shortfall_is_named_and_the_good_set_stays(banks, built):
    message = run("bank", "build", "0-399", "--out", banks, "--size", 12, status=2).stderr
    easy_found = sum(deal["seed"] < 400 for deal in bank(built)["deals"])
    assert f"easy is short by {12 - easy_found}" in message
    assert "hard" not in message
    assert contents(banks) == contents(built)


@pytest.mark.parametrize(
    ("failure", "status"), [(OSError(28, "No space left on device"), 2), (KeyboardInterrupt, 130)]
)
@pytest.mark.slow
def test_a_failure_between_two_files_puts_the_good_set_back(failure, status, banks, built, monkeypatch):
    replace = Path.replace

    def fail_on_the_third(path, target):
        if target.name == "medium.json":
            raise failure
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", fail_on_the_third)
    run("bank", "build", "--out", banks, "--size", 2, status=status)
    assert contents(banks) == contents(built)


def test_a_bad_destination_fails_before_the_scan(tmp_path):
    (tmp_path / "file").touch()
    assert (
        "cannot write" in run("bank", "build", "--out", tmp_path / "file", "--size", 10**5, status=2).stderr
    )


@pytest.mark.parametrize("size", [0, 1.5, 2.0, True, "2"])
def test_a_size_that_is_no_count_fails_before_the_scan(size, tmp_path):
    with pytest.raises(golfsolve.InputError, match="a bank's size"):
        golfsolve.build_banks(tmp_path / "banks", size=size)
    with pytest.raises(golfsolve.InputError, match="by"):
        golfsolve.extend_banks(tmp_path, size)
    assert contents(tmp_path) == {}


def test_the_first_releases_command_picks_the_same_deals(tmp_path):
    golfsolve.build_banks(tmp_path, size=np.int64(2), jobs=np.int64(1))
    for name in MODELS[1].bank_bands:
        new, old = bank(tmp_path, name), bank(DATA / "released" / "banks", name)
        for deal in new["deals"] + old["deals"]:
            deal.update(solution=None, par=None, min_draws=None)
        assert new == old


@pytest.mark.slow
def test_a_plain_build_picks_what_the_second_release_did(tmp_path):
    golfsolve.build_banks(tmp_path, size=20)
    picked = "6c7f3c46d129d255719d276a476bc2f7167061e9dba571055011e8d4e520032a"
    assert bank(tmp_path)["recipe"]["picked_sha256"] == picked


@pytest.mark.slow
def test_par_is_the_fewest_draws_without_a_pass(planned):
    for deal in deals(planned)[:3]:
        start = golfsolve.Position.start(golfsolve.Deal(deal["cards"]), golfsolve.Rules(draw="stuck"))
        assert start.after(deal["solution"]).won
        assert deal["par"] == deal["solution"].count("D") == reference_answer(start).min_draws
