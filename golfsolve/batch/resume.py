"""An output file that survives an interruption.

Rows go to `FILE.partial`, and `FILE.resume` says how many of its bytes are good and what run made them.
`FILE` itself appears, or changes, only when the run is whole.
"""

import json
import os
import re
import time
import zlib
from collections.abc import Callable
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import BinaryIO

from golfsolve.atomic import cannot_write, create_like, drafting, put_in_place, replace_file
from golfsolve.batch.stopped import StateFile, changed_setting
from golfsolve.formats.text.documents import read_json_document
from golfsolve.formats.text.input import UNFINISHED_SUFFIX

STATE_FORMAT = 1
_CHECKPOINT_SECONDS = 1.0
_BLOCK = 1 << 20
_STATE_START = re.compile(rb'\{\s*"format": [0-9]+,\s*"recipe": \{\s*"command": ')


@dataclass(frozen=True)
class Checkpoint:
    """How far a run has got."""

    deals: int = 0
    input_crc: int = 0
    """Of the deals done, when they come from a file: the rest of the file may change, to mend a bad row."""
    size: int = 0
    output_crc: int = 0


def _crc(numbers: list[int]) -> int:
    return zlib.crc32(json.dumps(numbers).encode())


class PartialOutput:
    """The unfinished form of the output at `path`, for the run that `recipe` describes."""

    def __init__(self, path: Path, recipe: dict[str, object]) -> None:
        self.path = path
        self.rows_path = path.with_name(path.name + UNFINISHED_SUFFIX)
        self.state = StateFile(path.with_name(f"{path.name}.resume"), _STATE_START, path, (self.rows_path,))
        self.checkpoint = Checkpoint()
        self._recipe = recipe
        self._save_at = 0.0

    def is_unfinished(self) -> bool:
        """Whether an earlier run left work to go on with. Raises if another file has one of the two names."""
        # The state is written first and deleted last, so rows without it were not left by a run.
        has_state, has_rows = self.state.exists(), os.path.lexists(self.rows_path)
        if has_rows and not (has_state and self.rows_path.is_file()):
            raise self.state.in_the_way(self.rows_path)
        return has_rows

    def load(self) -> None:
        """Take up an earlier run's checkpoint, if it is the same run and its rows are sound."""
        state = read_json_document(self.state.path)
        if not isinstance(state, dict) or state.get("format") != STATE_FORMAT:
            raise self.state.refusal(f"{self.state.path} is damaged, or comes from a later golfsolve")
        recipe, numbers = state.get("recipe"), [state.get(field.name) for field in fields(Checkpoint)]
        counts = [number for number in numbers if type(number) is int and number >= 0]
        if not isinstance(recipe, dict) or counts != numbers or state.get("crc") != _crc(counts):
            raise self.state.refusal(f"{self.state.path} is damaged")
        # The first release knew a strategy function by its name alone.
        recipe.setdefault("strategy_digest", self._recipe.get("strategy_digest"))
        if name := changed_setting(recipe, self._recipe):
            was, now = (settings.get(name, "none") for settings in (recipe, self._recipe))
            raise self.state.refusal(
                f"it was made with {name.replace('_', ' ')} {was}, and this run has {now}"
            )
        self.checkpoint = Checkpoint(*counts)
        if self._crc_of_rows() != self.checkpoint.output_crc:
            raise self.state.refusal(f"{self.rows_path} has changed since the run stopped")

    def open(self) -> None:
        """Get ready to write after the checkpoint."""
        self.save_state()
        if not self.rows_path.exists():
            create_like(self.rows_path, self.path).close()
        self._file = self.rows_path.open("ab", buffering=0)
        self._file.truncate(self.checkpoint.size)

    def append(self, rows: bytes, deals: int, input_crc: int) -> None:
        """Add the rows of `deals` more deals."""
        unwritten = memoryview(rows)
        while unwritten:
            unwritten = unwritten[self._file.write(unwritten) :]
        was = self.checkpoint
        # One assignment, so that Ctrl-C cannot leave the checkpoint half updated.
        self.checkpoint = Checkpoint(
            was.deals + deals, input_crc, was.size + len(rows), zlib.crc32(rows, was.output_crc)
        )
        if time.monotonic() >= self._save_at:
            self.save()

    def save(self) -> None:
        """Record the checkpoint, once the rows that it covers are on the disk."""
        os.fsync(self._file.fileno())
        self.save_state()

    def save_state(self) -> None:
        """Record the checkpoint."""
        numbers = asdict(self.checkpoint)
        state = {
            "format": STATE_FORMAT,
            "recipe": self._recipe,
            **numbers,
            "crc": _crc(list(numbers.values())),
        }
        replace_file(self.state.path, json.dumps(state, indent=1).encode() + b"\n")
        self._save_at = time.monotonic() + _CHECKPOINT_SECONDS

    def finish(self, convert: Callable[[BinaryIO, BinaryIO], None] | None = None) -> None:
        """Put the whole output in its place, or else what `convert` reads from it and writes."""
        self.save()
        self._file.close()
        try:
            if convert is None:
                put_in_place(self.rows_path, self.path)
            else:
                with self.rows_path.open("rb") as rows, drafting(self.path) as file:
                    convert(rows, file)
                self.rows_path.unlink()
        except OSError as error:
            raise cannot_write(self.path, error) from None
        self.state.path.unlink()

    def close(self) -> None:
        """Stop writing. If no deal is done, leave nothing behind."""
        self._file.close()
        if self.checkpoint.deals == 0:
            self.rows_path.unlink(missing_ok=True)
            self.state.path.unlink(missing_ok=True)

    def _crc_of_rows(self) -> int | None:
        crc, left = 0, self.checkpoint.size
        with self.rows_path.open("rb") as file:
            while left and (block := file.read(min(left, _BLOCK))):
                crc, left = zlib.crc32(block, crc), left - len(block)
        return None if left else crc
