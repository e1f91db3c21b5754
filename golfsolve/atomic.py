"""Writing files so that they are either whole or as they were."""

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from golfsolve.errors import GolfError


def is_stream(path: Path) -> bool:
    """Whether it is a device, a pipe or a name like /dev/stdout: something to write to, never to replace."""
    names_an_open_file = path.parent.as_posix() in ("/dev", "/dev/fd", "/proc/self/fd")
    return path.exists() and (names_an_open_file or not path.is_file())


def replace_file(path: Path, content: bytes) -> None:
    """Put `content` in place of the file in one step."""
    target = path.resolve()
    draft = target.parent / f".{target.name}.golfsolve-draft"
    try:
        if is_stream(path):
            with path.open("ab") as stream:
                stream.write(content)
        else:
            _write_durably(draft, content)
            draft.replace(target)
    except OSError as error:
        raise cannot_write(path, error) from None
    finally:
        if draft.is_file():
            draft.unlink()


def replace_files(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Put each content at its relative path in `folder`: all of them, or on a failure none."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from None
    with _staging_folder(folder, folder) as staging:
        drafts = {folder / name: staging / str(number) for number, name in enumerate(contents)}
        for (path, draft), content in zip(drafts.items(), contents.values(), strict=True):
            _write_durably(draft, content)
            if path.exists():
                _write_durably(draft.with_suffix(".old"), path.read_bytes())
        try:
            for path, draft in drafts.items():
                path.parent.mkdir(parents=True, exist_ok=True)
                draft.replace(path)
        except BaseException:
            for path, draft in drafts.items():
                if not draft.exists():
                    _put_back(draft.with_suffix(".old"), path)
            raise


def check_writable(folder: Path) -> None:
    """Raise now the error that `replace_files` would raise for a folder that it cannot make or write in."""
    nearest = next(place for place in (folder, *folder.absolute().parents) if place.exists())
    with _staging_folder(nearest, folder):
        pass


def cannot_write(path: Path, error: OSError) -> GolfError:
    """The error for a file that the system would not write."""
    return GolfError(f"cannot write {path}: {error.strerror or error}")


def _write_durably(path: Path, content: bytes) -> None:
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _put_back(old: Path, path: Path) -> None:
    if old.exists():
        old.replace(path)
    else:
        path.unlink()


@contextmanager
def _staging_folder(inside: Path, destination: Path) -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(prefix=".staging-", dir=inside) as staging:
            yield Path(staging)
    except OSError as error:
        raise cannot_write(destination, error) from None
