"""Time start-up, the first compile, the odds and the batches beside an EARLIER release's checkout.

It also times one deal as a whole process beside the PEER, black-hole-solve. Whatever is compared takes turns.
It needs an idle machine, and about six minutes.

\b
  git worktree add ../earlier e7154cb
  python -m benchmarks.start_up ../earlier path/to/black-hole-solve
"""

import compileall
import math
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import click

from benchmarks.saved import save
from golfsolve import Dealer, Rules
from golfsolve.bench.machine import describe_machine
from golfsolve.bench.processes import GOLFSOLVE, process_seconds, start_up_ratios, with_cache
from golfsolve.bench.rivals import Peer

FIRST_RUNS, OPENINGS, SINGLE_DEALS, BATCH_TURNS = 3, 15, 20, 20
OPENING_TURNS = 3  # A median rests on one deal, and one timing of it varies by a fifth.
BATCHES = {"classify": 3000, "rate": 400}

# For each line, prints the seconds that the expression takes, its value, and the peak of memory so far.
_TIMER = """
import golfsolve, resource, sys, time
for line in sys.stdin:
    started = time.perf_counter()
    value = float(eval(line))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    print(time.perf_counter() - started, value, peak, flush=True)
"""


class Release(NamedTuple):
    """A checkout, and a cache of its own."""

    cache: Path
    checkout: Path

    def seconds(self, command: str) -> float:
        """The time of a command as a whole process."""
        return process_seconds((*GOLFSOLVE, *command.split()), self.cache, self.checkout)


class Timing(NamedTuple):
    """One line of the timer's output."""

    seconds: float
    value: float
    peak_megabytes: float


def in_turns(releases: list[Release], warm_up: str, expressions: Iterable[str]) -> list[list[Timing]]:
    """Each release's timings of the expressions, from one process each. Their values must agree."""
    command, pipe = [sys.executable, "-c", _TIMER], subprocess.PIPE
    timers = [
        subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=checkout, env=with_cache(cache))
        for cache, checkout in releases
    ]

    def timed(timer: "subprocess.Popen[str]", expression: str) -> Timing:
        assert timer.stdin
        assert timer.stdout
        print(expression, file=timer.stdin, flush=True)
        return Timing(*map(float, timer.stdout.readline().split()))

    turns = []
    for expression in (warm_up, *expressions):
        turns.append([timed(timer, expression) for timer in timers])
        if not math.isclose(*(timing.value for timing in turns[-1]), abs_tol=1e-5):
            raise click.ClickException(f"the releases differ on {expression}: {turns[-1]}")
    for timer in timers:
        timer.communicate()
    return [list(timings) for timings in zip(*turns[1:], strict=True)]


def side_by_side(figures: Iterable[float]) -> dict[str, float]:
    """A figure of each release."""
    return dict(zip(("earlier", "now"), figures, strict=True))


def compare(checkouts: list[Path], peer: Peer, folder: Path) -> dict[str, Any]:
    """All the figures. The last of the first runs leaves the caches for the rest."""
    for checkout in checkouts:
        compileall.compile_dir(checkout / "golfsolve", quiet=1)  # As pip does when it installs.
    first_runs = []
    for run in range(FIRST_RUNS):
        releases = [Release(folder / f"{run}-{side}", checkout) for side, checkout in enumerate(checkouts)]
        first_runs.append(
            [release.seconds("rate 1-20") + release.seconds("solve 10") for release in releases]
        )
    earlier, now = (start_up_ratios(*release) for release in releases)  # This compiles the odds too.
    odds = "golfsolve.odds({}, jobs=1).chance"
    seeds = [*range(1, OPENINGS + 1)] * OPENING_TURNS
    openings = in_turns(releases, odds.format("1, 'D' * 14"), map(odds.format, seeds))

    speeds = {}
    for task, deals in BATCHES.items():
        batch = f"golfsolve.{task}(range(1, {deals} + 1), jobs=1){'.winnable' * (task == 'rate')}.sum()"
        turns = in_turns(releases, batch, [batch] * BATCH_TURNS)
        speeds[task] = side_by_side(deals / statistics.mean(turn.seconds for turn in side) for side in turns)

    singles = []
    for seed in range(1, SINGLE_DEALS + 1):
        releases[1].seconds(f"solve {seed}")  # A lost deal may have another kernel to compile.
        theirs = peer.classify([Dealer("mulberry32").deal(seed)], Rules())
        singles.append((releases[1].seconds(f"solve {seed}"), theirs.seconds))
    return {
        "start_up_ratios": {command: side_by_side((earlier[command], now[command])) for command in now},
        "first_run_seconds": side_by_side(map(statistics.median, zip(*first_runs, strict=True))),
        "opening_seconds": side_by_side(
            statistics.median(
                statistics.median(turn.seconds for turn in side[deal::OPENINGS]) for deal in range(OPENINGS)
            )
            for side in openings
        ),
        "opening_peak_megabytes": side_by_side(side[-1].peak_megabytes for side in openings),
        "deals_a_second": speeds,
        "one_deal_seconds": {
            name: {
                "median": statistics.median(seconds),
                "mean": statistics.mean(seconds),
                "worst": max(seconds),
            }
            for name, seconds in zip(("golfsolve", "peer"), zip(*singles, strict=True), strict=True)
        },
    }


@click.command(help=__doc__)
@click.argument("earlier", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("peer")
def main(earlier: Path, peer: str) -> None:
    """Measure, and save the figures."""
    if not (earlier / "golfsolve" / "__main__.py").is_file():
        raise click.BadParameter(f"{earlier} is not a checkout of golfsolve")
    with tempfile.TemporaryDirectory() as folder:
        figures = compare([earlier, Path(__file__).parents[1]], Peer(peer), Path(folder))
    save("start-up", {"machine": describe_machine(), "openings": OPENINGS, "deals": SINGLE_DEALS, **figures})


if __name__ == "__main__":
    main()
