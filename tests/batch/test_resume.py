import json
import shutil
import signal

import pytest

import golfsolve
from golfsolve.batch import work

from helpers import rows_of, run, start, wait_until
from keys import DATA, PYSOL_2

resource = pytest.importorskip("resource", reason="these tests need POSIX signals and limits")

LONG_RUN = ("classify", "1-40000")


@pytest.fixture(scope="module")
def unbroken():
    return run(*LONG_RUN).stdout_bytes


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.csv"


def stop_after(deals, command, seeds, out, **options):
    """Leave `out` unfinished, as Ctrl-C does."""

    def interrupted():
        yield from seeds[:deals]
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        golfsolve.write_results(command, interrupted(), out, jobs=1, **options)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "kill-9"])
def test_a_stopped_run_resumes_to_the_bytes_of_an_unbroken_one(stop, out, unbroken):
    out.write_text("an earlier result\n")
    partial = out.with_name("out.csv.partial")
    process = start(
        *LONG_RUN, "-o", out, "--jobs", 1, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    wait_until(lambda: partial.exists() and partial.stat().st_size > 100_000)
    assert "another run is writing" in run(*LONG_RUN, "-o", out, "--resume", status=2).stderr
    process.send_signal(stop)
    messages = process.communicate()[1]
    if stop == signal.SIGINT:
        assert process.returncode == 130
        assert "run the same command with --resume" in messages
        assert "Traceback" not in messages
    assert out.read_text() == "an earlier result\n"

    assert "add --resume" in run(*LONG_RUN, "-o", out, status=2).stderr
    run(*LONG_RUN, "-o", out, "--resume", "--jobs", 2)
    assert out.read_bytes() == unbroken
    assert list(out.parent.iterdir()) == [out]


def test_a_full_disk_loses_nothing(out, unbroken):
    process = start(
        *LONG_RUN, "-o", out, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (300_001,) * 2)
    )
    messages = process.communicate()[1]
    assert process.returncode == 2
    assert "cannot write" in messages
    assert "--resume" in messages
    assert not out.exists()
    run(*LONG_RUN, "-o", out, "--resume")
    assert out.read_bytes() == unbroken


@pytest.fixture
def released(out):
    """An unfinished `classify 1-3000`, as the first release leaves it, with a torn last row."""
    for suffix in ("partial", "resume"):
        shutil.copy(DATA / "released" / f"verdicts.csv.{suffix}", f"{out}.{suffix}")
    return out


def test_the_first_releases_state_resumes(released):
    run("classify", "1-3000", "-o", released, "--resume")
    assert released.read_text() == run("classify", "1-3000").stdout


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("classify 1-3001", "seeds 1-3000, and this run has 1-3001"),
        ("classify 1-3000 --ranks wrap", "ranks standard"),
        ("classify 1-3000 --draw stuck", "draw any"),
        ("classify 1-3000 --deal-order rows", "dealer mulberry32"),
        ("classify 1-3000 --format jsonl", "output format csv"),
        ("rate 1-3000", "command classify"),
    ],
)
def test_another_run_is_refused_and_harms_nothing(command, cause, released):
    before = {path: path.read_bytes() for path in released.parent.iterdir()}
    assert cause in run(*command.split(), "-o", released, "--resume", status=2).stderr
    assert {path: path.read_bytes() for path in released.parent.iterdir()} == before


def test_another_rating_version_is_refused(out, monkeypatch):
    stop_after(200, "rate", range(300), out)
    monkeypatch.setattr(work, "RATING_VERSION", 99)
    with pytest.raises(golfsolve.InputError, match=r"rating version \d+, and this run has 99"):
        golfsolve.write_results("rate", list(range(300)), out, resume=True)


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [
        ("partial", lambda text: text[:100]),
        ("partial", lambda text: text.replace("true", "TRUE", 1)),
        ("resume", lambda text: text[:50]),
        ("resume", lambda text: "[]"),
        ("resume", lambda text: json.dumps({**json.loads(text), "size": -1})),
        ("resume", lambda text: json.dumps({**json.loads(text), "deals": 5})),
        ("resume", lambda text: json.dumps({**json.loads(text), "format": 2})),
    ],
)
def test_damage_is_refused_by_name(suffix, damage, released):
    path = released.with_name(f"out.csv.{suffix}")
    path.write_text(damage(path.read_text()))
    assert path.name in run("classify", "1-3000", "-o", released, "--resume", status=2).stderr


def test_an_input_may_change_only_after_the_deals_that_are_done(out, tmp_path):
    stop_after(1500, "classify", range(2000), out, format="jsonl")
    seeds = tmp_path / "seeds.txt"
    command = ("classify", "--input", seeds, "--format", "jsonl")
    seeds.write_text("\n".join(map(str, range(1, 2001))))
    assert "made from other deals" in run(*command, "-o", out, "--resume", status=2).stderr
    seeds.write_text("\n".join(map(str, range(2500))))
    run(*command, "-o", out, "--resume")
    assert out.read_text() == run(*command).stdout


def test_resuming_with_nothing_unfinished(out):
    run("classify", "1-50", "-o", out, "--resume")
    whole = out.read_text()
    assert len(rows_of(whole)) == 50
    run("classify", "1-50", "-o", out, "--resume")
    for other in (["1-49"], ["1-51"], ["1-50", "--ranks", "wrap"]):
        assert "other seeds, rules" in run("classify", *other, "-o", out, "--resume", status=2).stderr
    assert out.read_text() == whole


def test_a_bad_row_leaves_an_existing_output_untouched(out, tmp_path):
    deals = tmp_path / "deals.txt"
    deals.write_text(f"{PYSOL_2}\n" * 1500 + PYSOL_2.replace("6S", "4S") + f"\n{PYSOL_2}\n")
    out.write_text("precious")
    cause = "deals.txt, line 1501: 4S stands twice and 6S is missing"
    assert cause in run("classify", "--input", deals, "-o", out, status=2).stderr
    assert out.read_text() == "precious"
    assert sorted(tmp_path.iterdir()) == [deals, out]
    assert run("classify", "--input", deals, "-o", out, "--skip-invalid").stderr.count(cause) == 1
    assert [row["id"] for row in rows_of(out.read_text())][-2:] == ["1500", "1502"]


def test_an_unfinished_output_is_not_read_as_a_whole_one(released):
    assert "unfinished" in run("stats", f"{released}.partial", status=2).stderr


def test_a_whole_seed_space_starts_at_once_and_a_closed_pipe_ends_it_quietly(unbroken):
    process = start("classify", "1-100000000000000000000", "--dealer", "pysol", "--quiet")
    assert [process.stdout.readline() for _ in range(3)] == ["id,winnable\n", "1,false\n", "2,true\n"]
    process.stdout.close()
    assert process.wait() == 0
    assert [line for line in process.stderr if "Compiling" not in line] == []


def test_a_long_run_shows_a_rate_and_an_eta(out, tmp_path):
    log = tmp_path / "log"
    with log.open("w") as file:
        process = start("classify", "0-4294967295", "-o", out, stderr=file)
        wait_until(lambda: "deals/s" in log.read_text())
        process.kill()
        process.communicate()
    assert "/4.29G [" in log.read_text()
    assert "<?" not in log.read_text()
