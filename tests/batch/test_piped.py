"""A file that is piped in is not replaced by the results."""

import os
import sys

import pytest

from helpers import run

SEEDS = "".join(f"{seed}\n" for seed in range(1, 21))


def refused(command, out, input, name="-"):
    before = out.read_bytes()
    assert "is the input too" in run(command, "--input", name, "-o", out, input=input, status=2).stderr
    assert (list(out.parent.iterdir()), out.read_bytes()) == ([out], before)


@pytest.mark.parametrize("command", ["classify", "rate", "simulate"])
def test_every_batch_spares_the_file_that_is_piped_in(command, tmp_path):
    (out := tmp_path / "f").write_text(SEEDS)
    refused(command, out, SEEDS)


@pytest.mark.parametrize(
    ("stored", "piped"),
    [
        pytest.param(SEEDS.encode(), "1\n2\n", id="head f"),
        pytest.param(SEEDS.encode(), SEEDS + "99\n", id="cat f g"),
        pytest.param(SEEDS.replace("\n", "\r\n").encode("utf-16"), SEEDS, id="recoded by PowerShell"),
        pytest.param(b"[1, 2,\n 3]", "[1, 2,\n 3]", id="JSON"),
        pytest.param(SEEDS.encode() * 2000, SEEDS * 2000, id="long"),
    ],
)
def test_the_file_is_known_by_its_start(stored, piped, tmp_path):
    (out := tmp_path / "f").write_bytes(stored)
    refused("classify", out, piped)


@pytest.mark.skipif(sys.platform == "win32", reason="needs /dev/fd")
def test_process_substitution_is_a_pipe_too(tmp_path):
    (out := tmp_path / "f").write_text(SEEDS)
    reading, writing = os.pipe()
    with os.fdopen(reading), os.fdopen(writing, "w") as pipe:
        pipe.write(SEEDS)
        pipe.close()
        refused("classify", out, None, f"/dev/fd/{reading}")


@pytest.mark.parametrize("stored", [b"", b"1\n3\n", b"id,winnable\n1,true\n", b"PAR1\x15\xff"])
def test_any_other_file_is_replaced(stored, tmp_path):
    (out := tmp_path / "f").write_bytes(stored)
    run("classify", "--input", "-", "-o", out, input=SEEDS)
    assert out.read_text() == run("classify", "1-20").stdout


def test_a_named_input_may_have_a_copy_replaced(tmp_path):
    for name in "fg":
        (tmp_path / name).write_text(SEEDS)
    run("classify", "--input", tmp_path / "f", "-o", tmp_path / "g")
    assert (tmp_path / "g").read_text() == run("classify", "1-20").stdout


@pytest.mark.slow
def test_a_bank_that_is_piped_in_is_not_rebuilt_in_place(tmp_path):
    (plan := tmp_path / "plan.toml").write_text('[[bank]]\nname = "any"\nsize = 2\ndifficulty = [0, 100]\n')
    command = ("bank", "build", "--plan", plan, "--out", tmp_path / "banks")
    run(*command)
    before = (bank := tmp_path / "banks" / "any.json").read_text()
    assert "is the input too" in run(*command, "--input", "-", input=before, status=2).stderr
    assert (list(bank.parent.iterdir()), bank.read_text()) == ([bank], before)
