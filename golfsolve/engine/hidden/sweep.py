"""The exact sweep: `reach` down from the start and `wins` up from the empty layout, wave by wave."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np

from golfsolve.engine.board import FOUNDATION, HEIGHTS, NO_RANK, STOCK, accepts_table
from golfsolve.engine.hidden.reach import Game, Reach, reach_room, reach_tile
from golfsolve.engine.hidden.tiles import Tiling, cut_into_tiles, neighbours, numbers_of, ring_rows, waves
from golfsolve.engine.hidden.unseen import LANES, cell_of, lay_out
from golfsolve.engine.hidden.wins import Kept, Stream, wins_room, wins_tile
from golfsolve.engine.runtime.arrays import Array, aligned_zeros
from golfsolve.game.deal import COLUMN_CARDS, COLUMNS, DECK_SIZE
from golfsolve.game.rules import DEFAULT_RULES, Rules

TILE_BLOCKS = 1_500_000  # Layouts times blocks in a tile: some milliseconds' work, so Ctrl-C is prompt.
_MASK_WORD, _COUNT = np.dtype(np.int64).itemsize, np.dtype(np.float32).itemsize


class Sweep:
    """One sweep from a board. Call `reach`, and then `count`. Each can first say what memory it needs."""

    def __init__(self, board: Array, rules: Rules, threads: int = 1, tile_blocks: int = TILE_BLOCKS) -> None:
        columns = board[:COLUMN_CARDS].reshape(COLUMNS, -1)
        rank_at = np.full((COLUMNS, HEIGHTS), NO_RANK, np.uint8)
        rank_at[:, 1:] = columns
        self._game = Game(rank_at.ravel(), int(board[FOUNDATION]), accepts_table(rules), rules.draw == "any")
        stock = [rank for rank in board[STOCK:].tolist() if rank != NO_RANK]
        self._unseen = lay_out(stock, _spare(board, rules))
        heights = (columns != NO_RANK).sum(axis=1).tolist()
        self._tiling = cut_into_tiles(heights, tile_blocks // self._unseen.blocks)
        self._waves = waves(self._tiling)
        self._threads = min(threads, max(map(len, self._waves)))
        self._ring_rows = [ring_rows(self._tiling, column) for column in range(COLUMNS)]
        self.tiles = self._tiling.layouts // self._tiling.size

    def reach_bytes(self) -> int:
        """The most memory that `reach` holds at once."""
        row = self._unseen.words * LANES * _MASK_WORD
        return self._held_bytes(lambda _: self._tiling.size * row, row)

    def reach(self, report: Callable[[], object] = int) -> None:
        """Find the states that a game can reach. `report` is called after each tile."""
        unseen, tiling = self._unseen, self._tiling
        self._reach = Reach(
            np.empty((tiling.layouts, unseen.words), np.int64), np.zeros(tiling.layouts, np.int64)
        )
        waiting: dict[tuple[int, int], Array] = {}

        def worker() -> Callable[[int], None]:
            room = reach_room(unseen)
            rings = [aligned_zeros(np.int64, rows, unseen.words, LANES) for rows in self._ring_rows]

            def work(first: int) -> None:
                received, sent = list(rings), list(rings)
                for column, _ in neighbours(tiling, first, 1):
                    received[column] = waiting.pop((column, first))
                for column, below in neighbours(tiling, first, -1):
                    sent[column] = waiting[column, below] = np.empty(
                        (tiling.size, unseen.words, LANES), np.int64
                    )
                reach_tile(self._game, unseen, tiling, room, self._reach, first, tuple(received), tuple(sent))

            return work

        self._run(self._waves[::-1], worker, report)

    def count_bytes(self, multisets: int) -> int:
        """The most memory that `count` can hold at once. It holds less where no win is left."""
        mask, vector = self._unseen.words * _MASK_WORD, LANES * _COUNT
        rows = self._held_bytes(
            lambda first: self._tiling.size * mask + self._reached_in(first) * vector,
            mask + self._unseen.blocks * vector,
        )
        return rows + self._tiling.layouts * multisets * _COUNT

    def count(self, multisets: Sequence[Sequence[int]], report: Callable[[], object] = int) -> "Chances":
        """Find the chance of a win at every layout, with each of these parts of the stock unseen."""
        unseen, tiling = self._unseen, self._tiling
        cells = np.array([cell_of(unseen, cards) for cards in multisets], np.int64)
        kept = Kept(cells, np.zeros((tiling.layouts, len(cells)), np.float32))
        waiting: dict[tuple[int, int], tuple[Array, Array]] = {}

        def new_rows(rows: int, vectors: int) -> tuple[Array, Array]:
            return np.empty((rows, unseen.words), np.int64), np.empty(vectors * LANES, np.float32)

        def worker() -> Callable[[int], None]:
            room, rings = (
                wins_room(unseen),
                [new_rows(rows, rows * unseen.blocks) for rows in self._ring_rows],
            )

            def work(first: int) -> None:
                received, sent = list(rings), list(rings)
                for column, _ in neighbours(tiling, first, -1):
                    received[column] = waiting.pop((column, first))
                above = dict(neighbours(tiling, first, 1))
                for column in above:
                    sent[column] = waiting[column, above[column]] = new_rows(
                        tiling.size, self._reached_in(first)
                    )
                streams = (Stream(*zip(*rows, strict=True)) for rows in (received, sent))
                wins_tile(self._game, unseen, tiling, room, self._reach.masks, kept, first, *streams)
                for column in above:
                    sent[column][1].resize(room.write_at[column] * LANES, refcheck=False)

            return work

        self._run(self._waves, worker, report)
        return Chances(tiling, kept.counts, unseen.orders.ravel()[cells])

    def _reached_in(self, first: int) -> int:
        return int(self._reach.sizes[first : first + self._tiling.size].sum())

    def _held_bytes(self, sent_by: Callable[[int], int], ring_row: int) -> int:
        """The peak of the rows that wait between tiles, with the rings and the table of `reach`."""
        waiting: dict[tuple[int, int], int] = {}
        peak = 0
        for wave in self._waves:
            for first in wave:
                waiting |= dict.fromkeys(neighbours(self._tiling, first, 1), sent_by(first))
            peak = max(peak, sum(waiting.values()))
            for first in wave:
                for column in range(COLUMNS):
                    waiting.pop((column, first), None)
        rings = self._threads * (sum(self._ring_rows) + HEIGHTS + COLUMNS) * ring_row
        return peak + rings + self._tiling.layouts * (self._unseen.words + 1) * _MASK_WORD

    def _run(
        self,
        in_order: list[list[int]],
        worker: Callable[[], Callable[[int], None]],
        report: Callable[[], object],
    ) -> None:
        local = threading.local()

        def work(first: int) -> None:
            if not hasattr(local, "work"):
                local.work = worker()
            local.work(first)

        with _pool(self._threads) as pool:
            for wave in in_order:
                # The first wave is one tile. It runs here, where Ctrl-C can stop the compiler.
                for _ in (pool.map if pool and len(wave) > 1 else map)(work, wave):
                    report()


def _spare(board: Array, rules: Rules) -> list[int]:
    """For each rank: the least slack of the ranks in the columns that play on it."""
    plays_on = accepts_table(rules)[:, None] >> np.arange(NO_RANK + 1) & 1
    in_columns = np.bincount(board[:COLUMN_CARDS], minlength=NO_RANK + 1)
    slack = (in_columns + np.bincount(board[STOCK:], minlength=NO_RANK + 1)) @ plays_on - in_columns
    return list(np.where(plays_on * in_columns, slack, DECK_SIZE).min(axis=1).tolist())


def compile_sweep() -> None:
    """Sweep an empty board, so that the time which compiling takes is not mistaken for that of the work."""
    sweep = Sweep(np.full(DECK_SIZE, NO_RANK, np.uint8), DEFAULT_RULES)
    sweep.reach()
    sweep.count([[]])


class Chances(NamedTuple):
    """What a sweep found."""

    tiling: Tiling
    counts: Array
    orders: Array

    def of(self, layouts: Array, multiset: int) -> Array:
        """The chance before a draw at each of `layouts`, by index. A game must be able to reach them."""
        counts = self.counts[numbers_of(self.tiling, layouts), multiset]
        return np.asarray(np.minimum(counts / float(self.orders[multiset]), 1, dtype=float))


@contextmanager
def _pool(threads: int) -> Iterator[ThreadPoolExecutor | None]:
    pool = ThreadPoolExecutor(threads, thread_name_prefix="golfsolve") if threads > 1 else None
    try:
        yield pool
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)
