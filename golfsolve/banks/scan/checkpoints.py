"""The saved work of a build that has not finished."""

import json
import logging
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from golfsolve.atomic import replace_file
from golfsolve.banks.scan.candidates import Candidate
from golfsolve.banks.scan.places import Pick
from golfsolve.banks.store.entries import Origin
from golfsolve.banks.store.recipes import digest
from golfsolve.batch.stopped import StateFile, changed_setting

STATE_NAME = ".golfsolve-build"  # No bank's name starts with a dot.
_TITLE = "An unfinished golfsolve bank build, format 1\n"
_log = logging.getLogger("golfsolve")


class Checkpoint(NamedTuple):
    """How far a scan has got."""

    scanned: int = 0
    input_crc: int = 0
    """Of the deals scanned, unless they are one range of a named dealer's seeds."""
    last_kept_at: int = 0
    """How many deals had been scanned when a bank last took one."""
    rounds: int = 0
    """Of tuning."""


class SavedWork:
    """The file in `folder` for the build that `command` describes. With `insist`, it is never given up."""

    def __init__(self, folder: Path, command: Mapping[str, object], insist: bool) -> None:
        self.path, self.command, self.insist = folder / STATE_NAME, command, insist
        self.is_of_this_run = False
        self._file = StateFile(self.path, re.compile(re.escape(_TITLE.encode())), folder)

    def load(self) -> tuple[Checkpoint, list[Pick]]:
        """Where an earlier run of the same command stopped, and its picks. Otherwise, the start."""
        if not self._file.exists():
            return Checkpoint(), []
        checksum, _, body = self.path.read_text("ascii", "replace").removeprefix(_TITLE).partition("\n")
        if checksum != digest([body]):
            self.give_up("it is damaged")
            return Checkpoint(), []
        state = json.loads(body)
        if other := changed_setting(state["command"], self.command):
            self.give_up(f"this command differs from its own in the {other}")
            return Checkpoint(), []
        picks = [
            Pick(bank, _restored(Candidate(*candidate)), moves) for bank, candidate, moves in state["picks"]
        ]
        return Checkpoint(*state["checkpoint"]), picks

    def give_up(self, cause: str, can_start_again: bool = True) -> None:
        """Drop work that this run cannot use, or else refuse to run."""
        if self.insist or not can_start_again:
            raise self._file.refusal(cause)
        _log.info("Starting afresh: %s holds a stopped build, but %s.", self.path.parent, cause)
        self.remove()

    def save(self, checkpoint: Checkpoint, kept: Sequence[Pick]) -> None:
        """Record the checkpoint, and the picks that it covers."""
        body = json.dumps({"command": self.command, "checkpoint": checkpoint, "picks": kept})
        replace_file(self.path, f"{_TITLE}{digest([body])}\n{body}".encode())
        self.is_of_this_run = True

    def remove(self) -> None:
        """The work is done with. `load` has shown that the file is ours."""
        self.path.unlink(missing_ok=True)
        self.is_of_this_run = False


def _restored(candidate: Candidate) -> Candidate:
    """JSON has made a list of the named tuple inside it."""
    return candidate._replace(tuned_from=candidate.tuned_from and Origin(*candidate.tuned_from))
