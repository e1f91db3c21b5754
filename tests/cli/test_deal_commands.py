import json
import re

import pytest

import golfsolve

from helpers import run
from keys import DATA, PYSOL_1, PYSOL_2

PYSOL = ("--dealer", "pysol")


def test_the_board_is_pysols_text():
    assert run("deal", 2, *PYSOL).stdout_bytes == (DATA / "boards" / "good-pysol.txt").read_bytes()


def test_the_json_is_solvitaires():
    expected = json.loads((DATA / "boards" / "good-solvitaire.json").read_text())
    assert json.loads(run("deal", 2, *PYSOL, "--format", "json").stdout) == expected


@pytest.mark.parametrize("format", ["board", "cards", "json"])
def test_every_format_of_a_range_reads_back(format):
    text = run("deal", "1-2", *PYSOL, "--format", format).stdout
    assert run("deal", "--input", "-", "--format", "cards", input=text).stdout.split() == [PYSOL_1, PYSOL_2]


def test_solve_as_json_goes_on_from_the_moves():
    result = json.loads(run("solve", 2, *PYSOL, "--moves", "3d", "--format", "json").stdout)
    assert (result["winnable"], result["cards"], result["played"]) == (True, PYSOL_2, "3D")
    assert golfsolve.check(PYSOL_2, "3D" + result["moves"]).won


def test_a_lost_deal_is_an_answer_with_its_best_line():
    result = json.loads(run("solve", PYSOL_1, "--format", "json").stdout)
    assert (result["winnable"], result["cards_left"], result["difficulty"]) == (False, 6, None)
    assert golfsolve.check(PYSOL_1, result["moves"]).cards_left == 6
    assert "Unwinnable. The best line leaves 6 cards" in run("solve", PYSOL_1).stdout


def test_a_person_who_follows_the_printed_runs_wins():
    text = run("solve", 2, *PYSOL).stdout
    position = golfsolve.check(PYSOL_2)
    for drawn, played, column in re.findall(r"Draw (\w\w)|(\w\w) \((\d)\)", text):
        position = position.after(column or "D")
        assert position.foundation == (played or drawn)
    assert position.won
    assert "one move alone" in text.replace("\n", " ")


def test_hint_lists_each_move_and_blames_the_losing_one():
    choices = json.loads(run("hint", 2, *PYSOL, "--format", "json").stdout)["choices"]
    assert sum(int(choice["solutions"]) for choice in choices) == 17_054_585
    number = golfsolve.hint(PYSOL_2, "D" * 9).losing_move
    assert f"Move {number} (draw, " in run("hint", 2, *PYSOL, "--moves", "D" * 9).stdout
    assert "cannot be won" in run("hint", 1, *PYSOL).stdout


def test_check():
    assert "the game is won" in run("check", 2, *PYSOL, "--moves", golfsolve.solve(PYSOL_2).moves).stdout
    assert "2 legal moves; 34 cards left" in run("check", 2, *PYSOL, "--moves", "3D").stdout
    assert (
        "move 2 (1) is illegal: 6S does not play on AC"
        in run("check", 2, *PYSOL, "--moves", "31", status=1).output
    )


def test_identify():
    options = ["--dealer", "mulberry32", "--suit-order", "HSDC", "--deal-order", "rows-from-end"]
    board = run("deal", 7, *options).stdout
    assert run("identify", 7, "--input", "-", input=board).stdout.split() == options
    assert run("identify", 2, PYSOL_2).stdout.splitlines() == ["--dealer ms", "--dealer pysol"]
    assert "None of the dealers" in run("identify", 8, "--input", "-", input=board).stdout
    assert "one layout" in run("identify", 7, "--input", "-", input=board * 2, status=2).stderr
    assert "only a seed" in run("identify", 7, "--input", "-", input="7", status=2).stderr


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("rate 12x", "'12x' is not a seed"),
        ("classify 9-3", "9-3 runs backwards"),
        ("classify 1-4294967296", "seed 4294967296 is out of range"),
        ("deal 0 --dealer pysol", "seed 0 is out of range"),
        (f"solve {PYSOL_2.replace('6S', '4S')}", "4S stands twice and 6S is missing"),
        (f"hint {PYSOL_2[:-2]}", "JH is missing"),
        ("solve 2 --dealer pysol --moves 31", "move 2 (1) is illegal"),
        ("hint 2 --dealer pysol --moves D --draw stuck", "only when stuck"),
        ("check 2 --moves 9", "'9', is not a move"),
        ("rate", "Give seeds or --input FILE"),
        ("rate 1 --input x", "not both"),
        ("rate --input no-such-file", "no-such-file"),
        ("rate 1 --resume", "--resume needs -o"),
        ("rate 1 -o no-such-folder/out.csv", "no-such-folder does not exist"),
        ("rate 1 -o .", "it is a folder"),
        ("deal 1 --suit-order CCHS", "name each of CDHS once"),
        ("deal 1 --dealer ms --deal-order columns", "are for mulberry32"),
        ("bank verify no-such-folder", "no such folder"),
    ],
)
def test_bad_input_exits_2_with_its_cause(command, cause):
    result = run(*command.split(), status=2)
    assert cause in result.stderr
    assert result.stdout == ""
