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
from golfsolve.errors import InputError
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
        self.state_path = path.with_name(f"{path.name}.resume")
        self.checkpoint = Checkpoint()
        self._recipe = recipe
        self._save_at = 0.0

    def is_unfinished(self) -> bool:
        """Whether an earlier run left work to go on with. Raises if another file has one of the two names."""
        # The state is written first and deleted last, so rows without it were not left by a run.
        has_state = os.path.lexists(self.state_path)
        if has_state and not self._holds_state():
            raise self._in_the_way(self.state_path)
        has_rows = os.path.lexists(self.rows_path)
        if has_rows and not (has_state and self.rows_path.is_file()):
            raise self._in_the_way(self.rows_path)
        return has_rows

    def _holds_state(self) -> bool:
        if not self.state_path.is_file():
            return False
        with self.state_path.open("rb") as file:
            return _STATE_START.match(file.read(100)) is not None

    def _in_the_way(self, path: Path) -> InputError:
        return InputError(
            f"cannot write {self.path}: it needs the name {path}, and that file is damaged or is not "
            "golfsolve's. Move it away, or choose another name for the output"
        )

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
        return InputError(
            f"cannot resume {self.path}: {cause}. "
            f"To start again, delete {self.rows_path} and {self.state_path}"
        )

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
        replace_file(self.state_path, json.dumps(state, indent=1).encode() + b"\n")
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
