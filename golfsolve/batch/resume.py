"""An output file that survives an interruption.

Rows go to `FILE.partial`, and `FILE.resume` says how many of its bytes are good and what run made them.
`FILE` itself appears, or changes, only when the run is whole.
"""

import json
import os
import time
import zlib
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from golfsolve.atomic import replace_file
from golfsolve.errors import InputError
from golfsolve.formats.text.documents import read_json_document
from golfsolve.formats.text.input import UNFINISHED_SUFFIX

STATE_FORMAT = 1
_CHECKPOINT_SECONDS = 1.0
_BLOCK = 1 << 20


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
        self.state_path = path.with_name(f"{path.name}.resume")
        self.checkpoint = Checkpoint()
        self._recipe = recipe
        self._save_at = 0.0

    def exists(self) -> bool:
        """Whether an earlier run left work to go on with."""
        return self.state_path.exists() and self.rows_path.exists()

    def load(self) -> None:
        """Take up an earlier run's checkpoint, if it is the same run and its rows are sound."""
        state = read_json_document(self.state_path)
        if not isinstance(state, dict) or state.get("format") != STATE_FORMAT:
            raise self.refusal(f"{self.state_path} is damaged, or comes from a later golfsolve")
        recipe, numbers = state.get("recipe"), [state.get(field.name) for field in fields(Checkpoint)]
        counts = [number for number in numbers if type(number) is int and number >= 0]
        if not isinstance(recipe, dict) or counts != numbers or state.get("crc") != _crc(counts):
            raise self.refusal(f"{self.state_path} is damaged")
        for name, value in self._recipe.items():
            if recipe.get(name) != value:
                label = name.replace("_", " ")
                raise self.refusal(f"it was made with {label} {recipe.get(name)}, and this run has {value}")
        self.checkpoint = Checkpoint(*counts)
        if self._crc_of_rows() != self.checkpoint.output_crc:
            raise self.refusal(f"{self.rows_path} has changed since the run stopped")

    def refusal(self, cause: str) -> InputError:
        """The error for an unfinished output that this run must leave alone."""
        return InputError(f"cannot resume {self.path}: {cause}. To start again, delete {self.rows_path}")

    def open(self) -> None:
        """Get ready to write after the checkpoint."""
        self.save_state()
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
        replace_file(self.state_path, json.dumps(state, indent=1).encode() + b"\n")
        self._save_at = time.monotonic() + _CHECKPOINT_SECONDS

    def finish(self) -> None:
        """Put the whole output in its place."""
        os.fsync(self._file.fileno())
        self._file.close()
        self.rows_path.replace(self.path)
        self.state_path.unlink()

    def close(self) -> None:
        """Stop writing. If no deal is done, leave nothing behind."""
        self._file.close()
        if self.checkpoint.deals == 0:
            self.rows_path.unlink(missing_ok=True)
            self.state_path.unlink(missing_ok=True)

    def _crc_of_rows(self) -> int | None:
        crc, left = 0, self.checkpoint.size
        with self.rows_path.open("rb") as file:
            while left and (block := file.read(min(left, _BLOCK))):
                crc, left = zlib.crc32(block, crc), left - len(block)
        return None if left else crc
