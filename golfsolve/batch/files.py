"""Writing a file so that it is either whole or as it was."""

import os
from pathlib import Path

from golfsolve.errors import GolfError


def is_stream(path: Path) -> bool:
    """Whether it is a device, a pipe or a name like /dev/stdout: something to write to, never to replace."""
    names_an_open_file = path.parent.as_posix() in ("/dev", "/dev/fd", "/proc/self/fd")
    return path.exists() and (names_an_open_file or not path.is_file())


def write_durably(path: Path, content: bytes) -> None:
    """Write a file, and return only once it is on the disk."""
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def replace_file(path: Path, content: bytes) -> None:
    """Put `content` in place of the file in one step."""
    target = path.resolve()
    draft = Path(f"{target}.draft")
    try:
        if is_stream(path):
            with path.open("ab") as stream:
                stream.write(content)
        else:
            write_durably(draft, content)
            draft.replace(target)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        if draft.is_file():
            draft.unlink()


def cannot_write(path: Path, error: OSError) -> GolfError:
    """The error for a file that the system would not write."""
    return GolfError(f"cannot write {path}: {error.strerror or error}")
