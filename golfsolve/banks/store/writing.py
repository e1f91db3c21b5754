"""Writing a set of banks: every file, or none."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from golfsolve.atomic import cannot_write, replace_files, sole_writer
from golfsolve.banks.store.reading import bank_files, bank_path
from golfsolve.batch.sources import Source
from golfsolve.errors import InputError
from golfsolve.formats.text.limits import MAX_JSON_LENGTH


@contextmanager
def writing_in(folder: Path) -> Iterator[None]:
    """The sole use of a folder of banks. If it is new and stays empty, it goes again."""
    new_folders = [place for place in (folder, *folder.parents) if not place.exists()]
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise InputError(f"cannot write {folder}: it is not a folder") from None
    except OSError as error:
        raise cannot_write(folder, error) from None
    try:
        with sole_writer(folder):
            yield
    finally:
        with suppress(OSError):
            for place in new_folders:
                place.rmdir()


def check_destination(folder: Path, names: Sequence[str], source: Source) -> None:
    """Raise InputError if writing these banks would harm what the folder holds."""
    banks = bank_files(folder)
    for name in names:
        path = bank_path(folder, name)
        if path.is_dir():
            raise InputError(f"cannot write {path}: it is a folder")
        if name not in banks and (path.exists() or path.is_symlink()):
            raise InputError(f"cannot write {path}: it is not this bank. Move it, or choose another folder")
        if name in banks and source.comes_from(path):
            raise InputError(f"{path} is the input too: choose another folder for the banks")
    if others := [path.name for name, path in banks.items() if name not in names]:
        raise InputError(
            f"{folder} holds banks that this build does not replace ({', '.join(others)}), "
            "and a folder holds one set: move or delete them, or choose another folder"
        )


def write_banks(
    folder: Path, headers: Mapping[str, Mapping[str, object]], entries: Mapping[str, Sequence[object]]
) -> None:
    """Write each bank, by its name. A failure leaves the old ones in place."""
    files = {bank_path(folder, name).name: _format_bank(headers[name], entries[name]) for name in headers}
    for name, content in files.items():
        if (
            len(content) > MAX_JSON_LENGTH
        ):  # Long ids or seeds can do it, in a bank of a size that is allowed.
            raise InputError(f"{folder / name} would be too large to read back: ask for fewer deals")
    replace_files(folder, files)


def _format_bank(header: Mapping[str, object], entries: Sequence[object]) -> bytes:
    """A bank file, with one deal a line so that changes read well in a diff."""
    head = "".join(f" {json.dumps(key)}: {json.dumps(value)},\n" for key, value in header.items())
    lines = ",\n".join(f"  {json.dumps(entry, separators=(',', ':'))}" for entry in entries)
    return f'{{\n{head} "deals": [\n{lines}\n ]\n}}\n'.encode()
