"""The benchmark. Every rate includes dealing and formatting the output, and leaves out compilation."""

import logging
import os
import statistics
import time
from dataclasses import asdict
from typing import Any, NamedTuple

from golfsolve.api import solve
from golfsolve.batch.arrays import classify, rate
from golfsolve.batch.output import Run
from golfsolve.batch.runner import Runner, usable_cores
from golfsolve.batch.sources import seed_source
from golfsolve.batch.work import Job
from golfsolve.bench.machine import describe_machine
from golfsolve.bench.processes import peak_megabytes, start_up_seconds
from golfsolve.bench.rivals import Baseline, Peer
from golfsolve.errors import GolfError, InputError
from golfsolve.game.dealers import Dealer
from golfsolve.game.rules import DEFAULT_RULES, Rules

_RATE_SHARE = 5  # Rating is slower, so it runs on a fifth of the deals.
_ROUNDS = 3
_SHORT_ROUNDS = 9
_log = logging.getLogger("golfsolve")


def run_benchmark(
    *,
    deals: int = 40_000,
    compared: int = 100,
    peer: str | os.PathLike[str] | None = None,
    dealer: str = "mulberry32",
    rules: Rules = DEFAULT_RULES,
    processes: bool = True,
) -> dict[str, Any]:
    """Time seeds from 1 up: `deals` of them in batches, and `compared` singly and against the rival.

    Without `processes`, start-up and memory are left out. Raises GolfError if any verdicts differ.
    """
    if deals < 1 or compared < 1:
        raise InputError("a benchmark needs at least one deal")
    rival = Baseline() if peer is None else Peer(peer)
    bench = _Bench(Dealer.from_label(dealer), rules)
    seeds = range(1, compared + 1)
    _log.info("Timing %s on %d deals", rival.describe()["name"], compared)
    theirs = rival.classify([bench.dealer.deal(seed) for seed in seeds], rules)
    bench.require_agreement(seeds, theirs.winnable)

    _log.info("Timing golfsolve")
    solves = bench.single_solves(seeds)
    ours = {
        task: statistics.median(bench.speed(task, compared, 1).deals_a_second for _ in range(_SHORT_ROUNDS))
        for task in ("classify", "rate")
    }
    ours["solve"] = 1 / statistics.mean(solves)
    their_rate = compared / theirs.seconds
    sizes = {"classify": deals, "rate": max(deals // _RATE_SHARE, 1)}
    report = {
        "machine": describe_machine(),
        "dealer": dealer,
        "rules": asdict(rules),
        "batches": {task: bench.scaling(task, size) for task, size in sizes.items()},
        "single_solve_ms": {
            name: 1000 * summarise(solves)
            for name, summarise in (("mean", statistics.mean), ("median", statistics.median), ("worst", max))
        },
        "comparison": {
            **rival.describe(),
            "deals": compared,
            "deals_a_second": their_rate,
            "our_deals_a_second": ours,
            "ratios": {task: our_rate / their_rate for task, our_rate in ours.items()},
        },
    }
    if processes:
        _log.info("Timing start-up, with first runs that compile, and measuring memory")
        flags = ("--dealer", dealer, "--ranks", rules.ranks, "--draw", rules.draw, "--jobs", "2")
        report["peak_megabytes_two_jobs"] = {
            task: peak_megabytes(task, f"1-{size}", *flags) for task, size in sizes.items()
        }
        report["start_up_seconds"] = start_up_seconds()
    return report


class _Speed(NamedTuple):
    deals_a_second: float
    busy_cores: float  # Scaling well below this is lost in the hardware, not in waiting for each other.


class _Bench:
    def __init__(self, dealer: Dealer, rules: Rules) -> None:
        self.dealer, self.rules = dealer, rules

    def require_agreement(self, seeds: range, theirs: list[bool]) -> None:
        """Hold each of our three routes to the rival's verdicts. This also compiles them."""
        routes = {
            "classify": classify(seeds, dealer=self.dealer, rules=self.rules).tolist(),
            "rate": rate(seeds, dealer=self.dealer, rules=self.rules).winnable.tolist(),
            "solve": [solve(seed, dealer=self.dealer, rules=self.rules).winnable for seed in seeds],
        }
        for route, ours in routes.items():
            if differing := [
                seed for seed, our, their in zip(seeds, ours, theirs, strict=True) if our != their
            ]:
                raise GolfError(f"{route} and the rival disagree on seeds {differing[:10]}")

    def single_solves(self, seeds: range) -> list[float]:
        """Seconds for each seed, from the seed to its line."""
        seconds = []
        for seed in seeds:
            started = time.perf_counter()
            solve(seed, dealer=self.dealer, rules=self.rules)
            seconds.append(time.perf_counter() - started)
        return seconds

    def speed(self, task: str, deals: int, jobs: int) -> _Speed:
        """Time one batch."""
        source = seed_source([range(1, deals + 1)], self.dealer)
        run = Run(source, Job(task, self.dealer, self.rules), Runner(jobs))
        started, processor_started = time.perf_counter(), time.process_time()
        run.to_stream(len)
        seconds = time.perf_counter() - started
        return _Speed(deals / seconds, (time.process_time() - processor_started) / seconds)

    def scaling(self, task: str, deals: int) -> dict[str, object]:
        """Speed on 1, 2, 4... threads. They take turns, so that a noisy spell falls on all alike."""
        cores = usable_cores()
        counts = sorted({cores, *(2**power for power in range(cores.bit_length()))})
        rounds = [[self.speed(task, deals, jobs) for jobs in counts] for _ in range(_ROUNDS)]
        speeds = [sorted(speeds)[_ROUNDS // 2] for speeds in zip(*rounds, strict=True)]
        threads = [
            {"jobs": jobs, **speed._asdict(), "scaling": speed.deals_a_second / speeds[0].deals_a_second}
            for jobs, speed in zip(counts, speeds, strict=True)
        ]
        return {"deals": deals, "threads": threads}
