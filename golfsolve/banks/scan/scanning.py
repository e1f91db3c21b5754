"""Offering a source's deals to a selection, in order, until the banks are full."""

import logging
import time
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain

from golfsolve.banks.scan.candidates import Candidate, CandidateFinder
from golfsolve.banks.scan.checkpoints import Checkpoint, SavedWork
from golfsolve.banks.scan.forecast import long_build_notice
from golfsolve.banks.scan.selection import Selection
from golfsolve.batch.items import Chunk
from golfsolve.batch.output import crc_of_items
from golfsolve.batch.runner import Runner
from golfsolve.batch.sources import Source, seed_source
from golfsolve.game.rules import Rules
from golfsolve.progress import progress_bar

PATIENCE = 250_000
"""A scan of seeds that nobody named has no end, so it stops after this many in a row that no bank takes."""

_CHUNK_SIZE, _FIRST_CHUNK_SIZE = 1024, 64
CHECKPOINT_SECONDS = 2.0
_SECONDS_FOR_EACH_PICK = 1e-4  # Saving takes about a thirtieth of this, so large banks are saved less often.
_SAMPLE_DEALS, _SAMPLE_SECONDS = 1000, 20  # A forecast waits for one or the other.
_log = logging.getLogger("golfsolve")


@dataclass
class Scan:
    """One pass over a source. What it picks depends on the order of the deals alone."""

    selection: Selection
    source: Source
    rules: Rules
    saved: SavedWork
    endless: bool
    at: Checkpoint = field(default_factory=Checkpoint)
    lost_patience: bool = False

    def run(self, runner: Runner, progress: bool) -> None:
        """Scan from where an earlier run stopped, saving the work now and then."""
        total = self.source.count()  # A bad row stops the build, even one past the deals that fill the banks.
        chunks, selection = self._chunks_after_saved_work(), self.selection
        finder = CandidateFinder(self.source.dealer, self.rules, selection.wanted())
        places = selection.missing + sum(len(bank.picks) for bank in selection.banks.values())
        clock = _Clock(self, total)
        with (
            progress_bar(progress, "banked", places, places - selection.missing) as bar,
            closing(runner.map(finder, _starting_small(chunks))) as results,
        ):
            for chunk, found in results:
                for _ in self._offer(chunk, found):
                    bar.set_postfix_str(f"{self.at.scanned:,} scanned", refresh=False)
                    bar.update(places - selection.missing - bar.n)
                    if self.lost_patience or not selection.missing:
                        return
                    clock.tick()
                finder.wanted = selection.wanted()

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
            self.at = self.at._replace(scanned=self.at.last_kept_at + PATIENCE)
        else:
            self.at = self.at._replace(
                scanned=start + len(chunk), input_crc=_crc(chunk[done:], self.at.input_crc)
            )
        yield

    def _is_past_patience(self, scanned: int) -> bool:
        return self.endless and scanned >= self.at.last_kept_at + PATIENCE

    def _chunks_after_saved_work(self) -> Iterator[Chunk]:
        """Take up the saved picks, if the deals that led to them are still the same."""
        at, picks = self.saved.load()
        chunks, left, crc = self.source.chunks(_CHUNK_SIZE), at.scanned, 0
        rest: Chunk = []
        while left and (chunk := next(chunks, None)):
            done, rest = chunk[:left], chunk[left:]
            left, crc = left - len(done), _crc(done, crc)
        if left or crc != at.input_crc:
            self.saved.give_up("it was made from other deals", can_start_again=bool(self.source.ranges))
            return seed_source(self.source.ranges, self.source.origin).chunks(_CHUNK_SIZE)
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
        if not self._has_warned and deals and (deals >= _SAMPLE_DEALS or seconds >= _SAMPLE_SECONDS):
            left = None if self._total is None else self._total - scan.at.scanned
            banks = scan.selection.banks.values()
            if notice := long_build_notice(banks, scan.at.scanned, deals / seconds, left):
                _log.warning("%s", notice)
                self._has_warned = True


def _starting_small(chunks: Iterator[Chunk]) -> Iterator[Chunk]:
    """The first chunk in growing parts, since a small plan may need only a few of its deals."""
    first, start = next(chunks, range(0)), 0
    while part := first[start : max(2 * start, _FIRST_CHUNK_SIZE)]:
        yield part
        start += len(part)
    yield from chunks


def _crc(chunk: Chunk, crc: int) -> int:
    return crc if isinstance(chunk, range) else crc_of_items(chunk, crc)
