"""The speed of each game of the family on one core: its verdicts, its slowest deals and its ratings.

Means are of whole chunks, with their dealing. The slowest deals are of the search alone, one deal at a time.
"""

import logging
import time
from typing import Any, NamedTuple

import numpy as np

from golfsolve.batch.work import NOTES, Job
from golfsolve.bench.rivals import OUR_ROUNDS, Peer, peer_flags, require_agreement, turns
from golfsolve.engine.dealing import deal_decks, start_boards
from golfsolve.engine.solver import UNKNOWN, decide_boards
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import Dealer
from golfsolve.game.rules import DEFAULT_RULES, Rules
from golfsolve.game.variant import Variant
from golfsolve.game.variant_files import VARIANT_NAMES

# A face-down card changes no verdict, but it makes the game a variant.
_GOLF_AS_A_VARIANT = Rules(variant=Variant(name="golf, general kernel", face_down=True))
_SECONDS_OF_RATING = 4  # Games differ ten thousandfold, so each rates what it can in about this long.
_log = logging.getLogger("golfsolve")


def named_games() -> list[Rules]:
    """Each named game, and classic Golf once more, forced through the general kernel."""
    games = [Rules(variant=name) for name in VARIANT_NAMES]
    return sorted([*games, _GOLF_AS_A_VARIANT], key=lambda rules: not rules.variant.name.startswith("golf"))


class Game(NamedTuple):
    """One game to time."""

    rules: Rules
    dealer: Dealer
    memory: float | None = None

    def timings(self, deals: int, compared: int, peer: Peer | None) -> dict[str, Any]:
        """Time the seeds from 1 up: `deals` of them, and `compared` against the peer if it has the game."""
        _log.info("Timing %s", self.rules.variant)
        seeds, classic = range(1, deals + 1), Game(DEFAULT_RULES, self.dealer)
        for game in (self, classic):
            game._seconds("classify", seeds[:1])  # Compiles.
        ours, classics = np.sum(
            [[game._seconds("classify", turn) for game in (self, classic)] for turn in turns(seeds)], axis=0
        ).tolist()
        singly, undecided = self._seconds_singly(seeds)
        timings = {
            "game": str(self.rules.variant),
            "deals": deals,
            "undecided": undecided,
            "verdict_ms": {
                "mean": 1000 * ours / deals,
                "percentile_99": 1000 * float(np.percentile(singly, 99)),
                "worst": 1000 * max(singly),
            },
            "times_classic": ours / classics,
            "rate": self._rating(seeds),
        }
        if peer and peer_flags(self._peers_rules):
            timings["peer"] = self._against(peer, range(1, compared + 1))
        return timings

    @property
    def _peers_rules(self) -> Rules:
        is_golf = self.rules.variant == _GOLF_AS_A_VARIANT.variant
        return Rules(self.rules.ranks, self.rules.draw) if is_golf else self.rules

    def _job(self, task: str) -> Job:
        return Job(task, self.dealer, self.rules, self.memory)

    def _seconds(self, task: str, seeds: range) -> float:
        job, started = self._job(task), time.perf_counter()
        for start in range(0, len(seeds), job.chunk_size):
            job.values(seeds[start : start + job.chunk_size])
        return time.perf_counter() - started

    def _seconds_singly(self, seeds: range) -> tuple[list[float], int]:
        """The time of each deal's verdict, and how many ran out of memory."""
        seconds, undecided = [], 0
        for board in start_boards(deal_decks(self.dealer, seeds, self.rules.variant), self.rules.variant):
            started = time.perf_counter()
            verdicts = decide_boards(board[None], self.rules, self.memory)
            seconds.append(time.perf_counter() - started)
            undecided += UNKNOWN in verdicts
        return seconds, undecided

    def _rating(self, seeds: range) -> dict[str, float]:
        job, rated, incomplete = self._job("rate"), 0, 0
        # Each game that is rated the same way shares its kernels, so a quick one can compile them.
        is_classic = self.rules.variant.is_classic
        (self if is_classic else Game(Rules(variant="tripeaks"), self.dealer))._seconds("rate", range(1, 9))
        started = time.perf_counter()
        while rated < len(seeds) and time.perf_counter() - started < _SECONDS_OF_RATING:
            chunk = seeds[rated : rated + min(rated + 1, job.chunk_size)]
            incomplete += sum(map(bool, job.values(chunk)[NOTES]))
            rated += len(chunk)
        return {
            "deals": rated,
            "ms": 1000 * (time.perf_counter() - started) / rated,
            "incomplete": incomplete,
        }

    def _against(self, peer: Peer, seeds: range) -> dict[str, float]:
        rules, theirs, ours = self._peers_rules, 0.0, 0.0
        for turn in turns(seeds):
            cards = [self.dealer.deal(seed, self.rules.variant).cards for seed in turn]
            timed = peer.classify([Deal(deal, variant=rules.variant) for deal in cards], rules)
            verdicts = self._job("classify").classify(turn).tolist()
            require_agreement(f"classify for {self.rules.variant}", turn, verdicts, timed.winnable)
            theirs += timed.seconds
            ours += sum(self._seconds("classify", turn) for _ in range(OUR_ROUNDS)) / OUR_ROUNDS
        count = len(seeds)
        return {
            "deals": count,
            "ms": 1000 * theirs / count,
            "our_ms": 1000 * ours / count,
            "ratio": theirs / ours,
        }
