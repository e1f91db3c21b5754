"""Writing the game as a static site, without harming anything else in the folder."""

import hashlib
import json
from pathlib import Path

from golfsolve.atomic import cannot_write, replace_files
from golfsolve.errors import InputError
from golfsolve.formats.text.documents import read_json_document
from golfsolve.web.bundle import INDEX, game_files

# Holds the digest of each file written, which tells a later run what it may replace.
MANIFEST = ".golfsolve-site.json"


def write_site(folder: str | Path, banks: str | Path | None = None) -> Path:
    """Write the game into `folder` with the shipped banks, or those in `banks`. Returns its index page.

    A file is replaced only if an earlier run wrote it and it has not changed since. If any other file
    is in the way, this raises InputError before it writes anything. It never deletes a file, and a
    failure leaves the old site whole.
    """
    folder = Path(folder)
    files = game_files(banks)
    try:
        digests = _read_manifest(folder)
        changed = {name: content for name, content in files.items() if not _holds(folder / name, content)}
        for name in changed:
            _check_replaceable(folder / name, digests.get(name))
    except OSError as error:
        raise cannot_write(folder, error) from None
    if changed:
        digests |= {name: _digest(content) for name, content in changed.items()}
        replace_files(folder, changed | {MANIFEST: f"{json.dumps(digests, indent=1)}\n".encode()})
    return folder / INDEX


def _read_manifest(folder: Path) -> dict[str, str]:
    path = folder / MANIFEST
    if not path.exists():
        return {}
    try:
        digests = read_json_document(path)
    except InputError:
        digests = None
    if not isinstance(digests, dict):
        raise InputError(f"{path} is damaged: delete it, or choose another folder")
    return digests


def _holds(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() == content


def _check_replaceable(path: Path, digest_as_written: str | None) -> None:
    for parent in path.parents:
        if parent.exists() and not parent.is_dir():
            raise InputError(f"cannot write the site: {parent} is not a folder")
    if not path.exists() and not path.is_symlink():
        return
    if path.is_file() and _digest(path.read_bytes()) == digest_as_written:
        return
    reason = "has changed since golfsolve wrote it" if digest_as_written else "was not written by golfsolve"
    raise InputError(f"{path} {reason}, and the site would replace it: move it, or choose another folder")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
