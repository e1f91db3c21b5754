"""What the benchmark compares with: the user's own black-hole-solve, or else a plain compiled search."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from golfsolve.bench.baseline import classify_plainly
from golfsolve.engine.dealing import decks_of, start_boards
from golfsolve.errors import InputError
from golfsolve.formats.deals.boards import format_board
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import Dealer
from golfsolve.game.rules import Rules

SOUND_STATES = 197_611  # For PySol deal 1. A build that strict aliasing has broken checks twice as many.

# The order matters: `--game golf` resets the rank flags before it.
_RANK_FLAGS = {
    "standard": ["--queens-on-kings"],
    "no-queens-on-kings": [],
    "wrap": ["--queens-on-kings", "--wrap-ranks"],
}
_MANY_BOARDS_PROGRAM = "multi-bhs-solver"
_BOARDS_IN_A_PROCESS = 500
_VERDICT = re.compile(r"^(Solved|Unsolved)!", re.MULTILINE)
_STATES = re.compile(r"states checked is (\d+)")


class Timed(NamedTuple):
    """A rival's verdicts, and the time that it took."""

    winnable: list[bool]
    seconds: float


class Baseline:
    """A plain compiled memoised search."""

    def describe(self) -> dict[str, object]:
        """What the report says of this rival."""
        return {"name": "plain memoised search", "kind": "baseline"}

    def classify(self, deals: list[Deal], rules: Rules) -> Timed:
        """Time the verdicts of `deals`, compilation left out."""
        boards = start_boards(decks_of([deal.cards for deal in deals]))
        classify_plainly(boards[:1], rules)
        started = time.perf_counter()
        return Timed(classify_plainly(boards, rules), time.perf_counter() - started)


class Peer:
    """black-hole-solve. If its many-boards sibling lies beside it, that runs in its place."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        found = shutil.which(os.path.join(os.curdir, path) if Path(path).is_file() else path)  # noqa: PTH118
        if found is None:
            raise InputError(f"the peer {os.fspath(path)} is not a program that can be run")
        sibling = shutil.which(Path(found).absolute().with_name(_MANY_BOARDS_PROGRAM))
        self._program = sibling or found
        self._boards_in_a_process = _BOARDS_IN_A_PROCESS if sibling else 1
        states = _STATES.search(self._run([Dealer("pysol").deal(1)], Rules())[0])
        if states is None:
            raise InputError(f"{self._program} does not answer as black-hole-solve does")
        self._states = int(states[1])

    def describe(self) -> dict[str, object]:
        """What the report says of this rival."""
        return {
            "name": "black-hole-solve",
            "kind": "peer",
            "program": Path(self._program).name,
            "boards_in_a_process": self._boards_in_a_process,
            "states_for_pysol_1": self._states,
            "sound_build": self._states == SOUND_STATES,
        }

    def classify(self, deals: list[Deal], rules: Rules) -> Timed:
        """Time the verdicts of `deals`. Writing the boards is left out."""
        if rules.draw != "any":
            raise InputError("black-hole-solve has no `--draw stuck`: leave out --peer to use the baseline")
        output, seconds = self._run(deals, rules)
        winnable = [verdict == "Solved" for verdict in _VERDICT.findall(output)]
        if len(winnable) != len(deals):
            raise InputError(f"{self._program} gave {len(winnable)} verdicts for {len(deals)} deals")
        return Timed(winnable, seconds)

    def _run(self, deals: list[Deal], rules: Rules) -> tuple[str, float]:
        command = [self._program, "--game", "golf", *_RANK_FLAGS[rules.ranks], "--quiet"]
        with tempfile.TemporaryDirectory() as folder:
            boards = [Path(folder, f"{number}.txt") for number in range(len(deals))]
            for board, deal in zip(boards, deals, strict=True):
                board.write_bytes(format_board(deal).encode())
            output, started = b"", time.perf_counter()
            for start in range(0, len(boards), self._boards_in_a_process):
                arguments = [*command, *map(str, boards[start : start + self._boards_in_a_process])]
                # It exits with a failure for a deal that cannot be won, so the status says nothing.
                output += subprocess.run(arguments, stdin=subprocess.DEVNULL, capture_output=True).stdout
            return output.decode(errors="replace"), time.perf_counter() - started
