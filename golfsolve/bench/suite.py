"""The benchmark. Every rate includes dealing and formatting the output, and leaves out compilation.

Whatever is compared takes short turns, and the times are added up, so that a noisy spell falls on all alike.
"""

import logging
import os
import statistics
import tempfile
import time
from dataclasses import dataclass
from functools import partial
from typing import Any

from golfsolve.api.banks import build_banks
from golfsolve.api.deals import solve
from golfsolve.batch.arrays import classify, rate
from golfsolve.batch.output import Run
from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import source_of
from golfsolve.batch.work import Job
from golfsolve.bench.machine import describe_machine
from golfsolve.bench.processes import peak_megabytes, start_up_seconds
from golfsolve.bench.rivals import Baseline, Peer
from golfsolve.errors import GolfError, InputError
from golfsolve.game.dealers import Dealer
from golfsolve.game.rules import DEFAULT_RULES, Rules
from golfsolve.machine import usable_cores

_RATE_SHARE = 8  # Rating is slower, so it runs on an eighth of the deals.
_BATCH_TURNS = 8
_BUILD_TURNS = 3
_COMPARED_IN_A_TURN = 100  # Fewer would add to the peer's time, since each turn starts a process.
# Our side of a turn is far shorter than a noisy spell, so it goes round several times.
_OUR_ROUNDS = 8
_REPEATS = {"classify": 12, "rate": 2}  # In a round, beside one solve of each deal.
_log = logging.getLogger("golfsolve")


def run_benchmark(
    *,
    deals: int = 20_000,
    compared: int = 100,
    peer: str | os.PathLike[str] | None = None,
    dealer: str = "mulberry32",
    rules: Rules = DEFAULT_RULES,
    processes: bool = True,
    bank_size: int = 0,
) -> dict[str, Any]:
    """Time seeds from 1 up: `deals` of them in batches, and `compared` singly and against the rival.

    Without `processes`, start-up and memory are left out. With a `bank_size`, building banks of that
    many deals is timed too. Raises GolfError if any verdicts differ.
    """
    if deals < 1 or compared < 1:
        raise InputError("a benchmark needs at least one deal")
    if bank_size < 0:
        raise InputError(f"bank_size must be 0 or more, not {bank_size}")
    rival = Baseline() if peer is None else Peer(peer)
    bench = _Bench(Dealer.from_label(dealer), rules)
    _log.info("Comparing with %s on %d deals", rival.describe()["name"], compared)
    comparison = bench.compare(rival, range(1, compared + 1))
    _log.info("Timing batches")
    sizes = {"classify": deals, "rate": max(deals // _RATE_SHARE, 1)}
    report = {
        "machine": describe_machine(),
        "dealer": dealer,
        "rules": rules.to_record(),
        "batches": {task: bench.scaling(task, size) for task, size in sizes.items()},
        **comparison,
    }
    if bank_size:
        _log.info("Timing a build of banks")
        report["bank_build"] = bench.bank_build(bank_size, sizes["rate"])
    if processes:
        _log.info("Timing start-up, with first runs that compile, and measuring memory")
        flags = ("--dealer", dealer, *rules.flags.split(), "--jobs", "2")
        report["peak_megabytes_two_jobs"] = {
            task: peak_megabytes(task, f"1-{size}", *flags) for task, size in sizes.items()
        }
        report["start_up_seconds"] = start_up_seconds()
    return report


@dataclass
class _Tally:
    deals: int = 0
    seconds: float = 0
    processor_seconds: float = 0

    @property
    def deals_a_second(self) -> float:
        return self.deals / self.seconds


@dataclass(frozen=True)
class _Bench:
    dealer: Dealer
    rules: Rules

    def compare(self, rival: Baseline | Peer, all_seeds: range) -> dict[str, object]:
        """Our three routes against the rival, on one core and the same deals."""
        their_seconds, solve_seconds = 0.0, dict.fromkeys(all_seeds, 0.0)
        tallies = {task: _Tally() for task in _REPEATS}
        for start in range(0, len(all_seeds), _COMPARED_IN_A_TURN):
            seeds = all_seeds[start : start + _COMPARED_IN_A_TURN]
            theirs = rival.classify([self.dealer.deal(seed) for seed in seeds], self.rules)
            their_seconds += theirs.seconds
            self._require_agreement(seeds, theirs.winnable)
            for _ in range(_OUR_ROUNDS):
                for seed in seeds:
                    solve_seconds[seed] += self._time_solve(seed)
                for task, repeats in _REPEATS.items():
                    for _ in range(repeats):
                        self._time_batch(task, seeds, 1, tallies[task])
        their_rate = len(all_seeds) / their_seconds
        solves = [seconds / _OUR_ROUNDS for seconds in solve_seconds.values()]
        ours = {task: tally.deals_a_second for task, tally in tallies.items()}
        ours["solve"] = len(solves) / sum(solves)
        summaries = {
            "mean": statistics.mean(solves),
            "median": statistics.median(solves),
            "worst": max(solves),
        }
        return {
            "single_solve_ms": {name: 1000 * seconds for name, seconds in summaries.items()},
            "comparison": {
                **rival.describe(),
                "deals": len(all_seeds),
                "deals_a_second": their_rate,
                "our_deals_a_second": ours,
                "ratios": {task: our_rate / their_rate for task, our_rate in ours.items()},
            },
        }

    def scaling(self, task: str, deals: int) -> dict[str, object]:
        """Speed on 1, 2, 4... threads. Scaling well below the busy cores is lost in the hardware."""
        self._time_batch(
            task, range(deals, deals + 1), 1, _Tally()
        )  # pysol's later seeds have their own kernel.
        cores = usable_cores()
        counts = sorted({cores, *(2**power for power in range(cores.bit_length()))})
        tallies = {jobs: _Tally() for jobs in counts}
        for _ in range(_BATCH_TURNS):
            for jobs, tally in tallies.items():
                self._time_batch(task, range(1, deals + 1), jobs, tally)
        threads = [
            {
                "jobs": jobs,
                "deals_a_second": tally.deals_a_second,
                "scaling": tally.deals_a_second / tallies[1].deals_a_second,
                "busy_cores": tally.processor_seconds / tally.seconds,
            }
            for jobs, tally in tallies.items()
        ]
        return {"deals": deals, "threads": threads}

    def bank_build(self, size: int, rated: int) -> dict[str, object]:
        """The deals that a build scans a second on one core, with `rate` before and after each build."""
        with tempfile.TemporaryDirectory() as folder:
            build = partial(build_banks, folder, dealer=self.dealer, rules=self.rules, jobs=1)
            build(size=1)  # Compiles.
            rating, building, seeds = _Tally(), _Tally(), range(1, rated + 1)
            self._time_batch("rate", seeds, 1, rating)
            for _ in range(_BUILD_TURNS):
                started = time.perf_counter()
                building.deals += build(size=size)
                building.seconds += time.perf_counter() - started
                self._time_batch("rate", seeds, 1, rating)
        return {
            "size": size,
            "deals": building.deals // _BUILD_TURNS,
            "deals_a_second": building.deals_a_second,
            "times_rate": building.deals_a_second / rating.deals_a_second,
        }

    def _require_agreement(self, seeds: range, theirs: list[bool]) -> None:
        """Check classify, rate and solve against the rival's verdicts. This also compiles them."""
        routes = {
            "classify": classify(seeds, dealer=self.dealer, rules=self.rules).tolist(),
            "rate": rate(seeds, dealer=self.dealer, rules=self.rules).winnable.tolist(),
            "solve": [solve(seed, dealer=self.dealer, rules=self.rules).winnable for seed in seeds],
        }
        for route, ours in routes.items():
            differing = [seed for seed, our, their in zip(seeds, ours, theirs, strict=True) if our != their]
            if differing:
                raise GolfError(f"{route} and the rival disagree on seeds {differing[:10]}")

    def _time_solve(self, seed: int) -> float:
        started = time.perf_counter()
        solve(seed, dealer=self.dealer, rules=self.rules)
        return time.perf_counter() - started

    def _time_batch(self, task: str, seeds: range, jobs: int, tally: _Tally) -> None:
        run = Run(source_of(seeds, self.dealer), Job(task, self.dealer, self.rules), Runner(jobs))
        started, processor_started = time.perf_counter(), time.process_time()
        run.to_stream(len)
        tally.deals += len(seeds)
        tally.seconds += time.perf_counter() - started
        tally.processor_seconds += time.process_time() - processor_started
