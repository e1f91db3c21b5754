import json
import os
import sys

import pytest

from golfsolve.formats.results.columns import RATE_COLUMNS

from helpers import rows_of, run, start
from keys import DATA, PYSOL_2, read_key

BOARDS = DATA / "boards"


def test_rate_prints_the_keys_own_text():
    rows = rows_of(run("rate", "1-200", "--dealer", "pysol").stdout)
    assert tuple(rows[0]) == RATE_COLUMNS
    for row, key in zip(rows, read_key("standard")[:200], strict=True):
        assert float(row.pop("casual_win")) == pytest.approx(float(key.pop("casual_win")), rel=1e-11)
        assert row.items() >= key.items()
        assert (row["difficulty"] == "") == (row["tier"] == "unwinnable") == (row["winnable"] == "false")


def test_rows_keep_the_order_of_the_seeds():
    assert [row["id"] for row in rows_of(run("classify", "9", "3,5,1-2", "3").stdout)] == list("935123")


def test_json_lines_have_json_types():
    extreme = read_key("extreme")[0]
    deals = f'id,cards\n"a ""b"" {{}}",{extreme["cards"]}\n2,{read_key("standard")[0]["cards"]}\n'
    won, lost = map(
        json.loads, run("rate", "--input", "-", "--format", "jsonl", input=deals).stdout.splitlines()
    )
    assert tuple(won) == RATE_COLUMNS
    assert (won["id"], won["dealer"], won["winnable"], won["min_draws"]) == ('a "b" {}', "input", True, 6)
    assert won["solutions"] == extreme["solutions"]
    assert (lost["winnable"], lost["min_draws"], lost["difficulty"]) == (False, None, None)
    assert json.loads(run("classify", 2, "--dealer", "ms", "--format", "jsonl").stdout) == {
        "id": "2",
        "winnable": True,
    }


@pytest.mark.parametrize("name", ["out.csv", "out.jsonl"])
def test_a_rating_file_reads_back_as_itself(name, tmp_path):
    first, second = tmp_path / name, tmp_path / f"again-{name}"
    run("rate", "1-20", "--suit-order", "SHDC", "-o", first)
    run("rate", "--input", first, "-o", second)
    assert "mulberry32:SHDC:columns" in first.read_text()
    assert first.read_text().startswith("{") == name.endswith("jsonl")
    assert second.read_text() == first.read_text()
    assert "is the input too" in run("rate", "--input", first, "-o", first, status=2).stderr
    assert "was made with --ranks standard" in run("classify", "--input", first, "--ranks", "wrap").stderr


@pytest.mark.parametrize("path", sorted(BOARDS.glob("good-*")), ids=lambda path: path.name)
def test_good_boards_rate_as_pysol_deal_2(path):
    (row,) = rows_of(run("rate", "--input", path).stdout)
    assert (row["cards"], row["solutions"]) == (PYSOL_2, "17054585")


@pytest.mark.parametrize("path", sorted(BOARDS.glob("bad-*")), ids=lambda path: path.name)
def test_bad_boards_exit_2(path):
    result = run("rate", "--input", path, status=2)
    assert path.name in result.stderr
    assert result.stdout == ""


def test_a_formula_stays_text():
    output = run("classify", "--input", "-", input=f"id,cards\n=1+1,{PYSOL_2}\n").stdout
    assert output == "id,winnable\n'=1+1,true\n"


def test_a_seed_for_another_dealer_is_refused_or_skipped():
    seeds = "seed,dealer\n2,pysol\n3,mulberry32\n"
    cause = "line 2: the seed is for the dealer 'pysol'"
    assert cause in run("classify", "--input", "-", input=seeds, status=2).stderr
    skipping = run("classify", "--input", "-", "--skip-invalid", input=seeds)
    assert cause in skipping.stderr
    assert [row["id"] for row in rows_of(skipping.stdout)] == ["3"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("seeds", "first_word"), [("1-3", "Deal"), ("1-101", "id,winnable")])
def test_a_terminal_gets_a_table_for_a_short_batch_only(seeds, first_word):
    ours, theirs = os.openpty()
    start("classify", seeds, stdout=theirs).communicate()
    assert os.read(ours, 100).decode().split()[0] == first_word
    os.close(ours)
    os.close(theirs)


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/stdout")
def test_a_name_for_standard_output_never_replaces_the_file_behind_it(tmp_path):
    log = tmp_path / "log"
    log.write_text("earlier\n")
    with log.open("a") as file:
        start("classify", 2, "--dealer", "ms", "-o", "/dev/stdout", stdout=file).communicate()
    assert log.read_text() == "earlier\nid,winnable\n2,true\n"
