"""Offering a source's deals to a selection, in order, until the banks are full."""

import logging
import time
from collections.abc import Generator, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, islice

from golfsolve.banks.plan.plans import is_sampled
from golfsolve.banks.scan.candidates import Candidate, CandidateFinder, Findings
from golfsolve.banks.scan.checkpoints import Checkpoint, SavedWork
from golfsolve.banks.scan.forecast import long_build_notice
from golfsolve.banks.scan.selection import Selection
from golfsolve.batch.items import Chunk, items_of
from golfsolve.batch.output import crc_of_items
from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import Source, seed_source
from golfsolve.engine.solver import out_of_memory
from golfsolve.game.rules import Rules
from golfsolve.progress import progress_bar

PATIENCE = 250_000
"""A scan of seeds that nobody named has no end, so it stops after this many in a row that no bank takes."""
VARIANT_PATIENCE = 50_000  # Its deals take longer.
TUNING_PATIENCE = 48

# The slower each deal, the less work should be under way when the banks turn out to be full.
_CHUNK_SIZE, _SAMPLED_CHUNK_SIZE, _VARIANT_CHUNK_SIZE = 1024, 512, 64
_FIRST_CHUNK_SHARE = 16
CHECKPOINT_SECONDS = 2.0
_SECONDS_FOR_EACH_PICK = 1e-4  # Saving takes about a thirtieth of this, so large banks are saved less often.
_SAMPLE_DEALS, _SAMPLE_SECONDS = 1000, 20  # A forecast waits for one or the other.
_log = logging.getLogger("golfsolve")
_Steps = Generator[None, None, None]


@dataclass
class Scan:
    """One pass over a source. What it picks depends on the order of the deals alone."""

    selection: Selection
    source: Source
    rules: Rules
    saved: SavedWork
    endless: bool
    memory: float | None = None
    tune: bool = False
    at: Checkpoint = field(default_factory=Checkpoint)
    lost_patience: bool = False
    _has_run_out: bool = False

    def run(self, runner: Runner, progress: bool) -> None:
        """Scan from where an earlier run stopped, saving the work now and then."""
        total = self.source.count()  # A bad row stops the build, even one past the deals that fill the banks.
        chunks, selection = self._chunks_after_saved_work(), self.selection
        finder = CandidateFinder(self.source.dealer, self.rules, selection.wanted(), self.memory)
        places = selection.missing + sum(len(bank.picks) for bank in selection.banks.values())
        clock = _Clock(self, total)
        steps = (self._tuning if self.tune else self._scanning)(runner, finder, chunks)
        with progress_bar(progress, "banked", places, places - selection.missing) as bar, closing(steps):
            for _ in steps:
                bar.set_postfix_str(
                    f"{self.at.scanned:,} {'tuned' if self.tune else 'scanned'}", refresh=False
                )
                bar.update(places - selection.missing - bar.n)
                if self.lost_patience or not selection.missing:
                    return
                clock.tick()

    @property
    def _chunk_size(self) -> int:
        if self.tune or not self.rules.variant.is_classic:
            return _VARIANT_CHUNK_SIZE
        plan = tuple(places.plan for places in self.selection.banks.values())
        return _SAMPLED_CHUNK_SIZE if is_sampled(plan) else _CHUNK_SIZE

    @property
    def _patience(self) -> int:
        return (
            TUNING_PATIENCE if self.tune else PATIENCE if self.rules.variant.is_classic else VARIANT_PATIENCE
        )

    def _scanning(self, runner: Runner, finder: CandidateFinder, chunks: Iterator[Chunk]) -> _Steps:
        with closing(runner.map(finder, _starting_small(chunks, self._chunk_size))) as results:
            for chunk, findings in results:
                yield from self._offer(chunk, self._noted(findings))
                finder.wanted = self.selection.wanted()

    def _tuning(self, runner: Runner, finder: CandidateFinder, chunks: Iterator[Chunk]) -> _Steps:
        """Pauses only between rounds, since a round's targets depend on the picks before it."""
        from golfsolve.banks.scan.tuning import Tuner, open_targets

        items = (item for chunk in chunks for item in items_of(chunk, self.source.dealer))
        while True:
            targets = open_targets(self.selection, self.at.rounds)
            if not (deals := list(islice(items, len(targets)))):
                return
            finder.wanted, at = self.selection.wanted(), self.at
            tuner, last_kept_at = Tuner(finder, list(zip(deals, targets, strict=False))), at.last_kept_at
            for index, (_, findings) in enumerate(
                runner.map(tuner, (range(n, n + 1) for n in range(len(deals))))
            ):
                if any(self.selection.offer(candidate) for _, candidate in self._noted(findings)):
                    last_kept_at = at.scanned + index + 1
            crc = at.input_crc if self._is_one_range else crc_of_items(deals, at.input_crc)
            self.at = Checkpoint(at.scanned + len(deals), crc, last_kept_at, at.rounds + 1)
            self.lost_patience = self.at.scanned >= last_kept_at + self._patience
            yield

    @property
    def _is_one_range(self) -> bool:
        return self.source.items is None and len(self.source.ranges) == 1

    def _noted(self, findings: Findings) -> list[tuple[int, Candidate]]:
        self.selection.tally.add(findings.tally)
        if findings.ran_out and not self._has_run_out:
            _log.warning("Some deals are passed over, since %s to take them too.", out_of_memory(self.memory))
            self._has_run_out = True
        return findings.candidates

    def _offer(self, chunk: Chunk, found: list[tuple[int, Candidate]]) -> Iterator[None]:
        """Offer a chunk's candidates. Pauses after each that is kept, and at the end."""
        start, done = self.at.scanned, 0
        for offset, candidate in found:
            if self._is_past_patience(start + offset):
                break
            if self.selection.offer(candidate):
                crc, done = _crc(chunk[done : offset + 1], self.at.input_crc), offset + 1
                self.at = Checkpoint(start + done, crc, start + done)
                yield
        self.lost_patience = self._is_past_patience(start + len(chunk))
        if self.lost_patience:
            self.at = self.at._replace(scanned=self.at.last_kept_at + self._patience)
        else:
            self.at = self.at._replace(
                scanned=start + len(chunk), input_crc=_crc(chunk[done:], self.at.input_crc)
            )
        yield

    def _is_past_patience(self, scanned: int) -> bool:
        return self.endless and scanned >= self.at.last_kept_at + self._patience

    def _chunks_after_saved_work(self) -> Iterator[Chunk]:
        """Take up the saved picks, if the deals that led to them are still the same."""
        at, picks = self.saved.load()
        chunks, left, crc = self.source.chunks(self._chunk_size), at.scanned, 0
        rest: Chunk = []
        while left and (chunk := next(chunks, None)):
            done, rest = chunk[:left], chunk[left:]
            left, crc = left - len(done), _crc(done, crc)
        if left or crc != at.input_crc:
            self.saved.give_up("it was made from other deals", can_start_again=bool(self.source.ranges))
            return seed_source(self.source.ranges, self.source.origin).chunks(self._chunk_size)
        if at.scanned:
            _log.info("Going on from the %s deals that an earlier run scanned.", f"{at.scanned:,}")
        for pick in picks:
            self.selection.keep(pick)
        self.at = at
        return chain(filter(None, [rest]), chunks)


class _Clock:
    """Every few seconds: save the work, and see whether the build will take long."""

    def __init__(self, scan: Scan, total: int | None) -> None:
        self._scan, self._total = scan, total
        self._start: tuple[float, int] | None = None
        self._due = 0.0
        self._has_warned = False

    def tick(self) -> None:
        scan, now = self._scan, time.monotonic()
        if self._start is None:  # Not sooner, since the first deals may have had to wait for the compiler.
            self._start, self._due = (now, scan.at.scanned), now + CHECKPOINT_SECONDS
        if now < self._due:
            return
        scan.saved.save(scan.at, scan.selection.kept)
        self._due = now + CHECKPOINT_SECONDS + _SECONDS_FOR_EACH_PICK * len(scan.selection.kept)
        seconds, deals = now - self._start[0], scan.at.scanned - self._start[1]
        is_sample = deals and (deals >= _SAMPLE_DEALS or seconds >= _SAMPLE_SECONDS)
        if is_sample and not self._has_warned and not scan.tune:
            left = None if self._total is None else self._total - scan.at.scanned
            banks = scan.selection.banks.values()
            if notice := long_build_notice(
                banks, scan.at.scanned, deals / seconds, left, scan.selection.tally
            ):
                _log.warning("%s", notice)
                self._has_warned = True


def _starting_small(chunks: Iterator[Chunk], size: int) -> Iterator[Chunk]:
    """The first chunk in growing parts, since a small plan may need only a few of its deals."""
    first, start = next(chunks, range(0)), 0
    while part := first[start : max(2 * start, size // _FIRST_CHUNK_SHARE)]:
        yield part
        start += len(part)
    yield from chunks


def _crc(chunk: Chunk, crc: int) -> int:
    return crc if isinstance(chunk, range) else crc_of_items(chunk, crc)
