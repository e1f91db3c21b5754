"""The file in which a long run keeps its place: what a batch and a bank build share."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from golfsolve.errors import InputError


@dataclass(frozen=True)
class StateFile:
    """The state of the run that writes `output`. A file of ours begins as `signature` says."""

    path: Path
    signature: re.Pattern[bytes]
    output: Path
    beside: tuple[Path, ...] = ()
    """The other files that the run keeps."""

    def exists(self) -> bool:
        """Whether an earlier run left it. Raises InputError if another file has its name."""
        if not os.path.lexists(self.path):
            return False
        if self.path.is_file():
            with self.path.open("rb") as file:
                if self.signature.match(file.read(100)):
                    return True
        raise self.in_the_way(self.path)

    def in_the_way(self, path: Path) -> InputError:
        """The error for a file that has a name which the run needs."""
        return InputError(
            f"cannot write {self.output}: it needs the name {path}, and that file is damaged or is not "
            "golfsolve's. Move it away, or choose another name for the output"
        )

    def refusal(self, cause: str) -> InputError:
        """The error for stopped work that this run must leave alone."""
        files = " and ".join(map(str, (*self.beside, self.path)))
        return InputError(f"cannot resume {self.output}: {cause}. To start again, delete {files}")


def changed_setting(saved: Mapping[str, object], wanted: Mapping[str, object]) -> str | None:
    """The name of the first setting in which a stopped run differs from this one."""
    return next((name for name in (*wanted, *saved) if saved.get(name) != wanted.get(name)), None)
