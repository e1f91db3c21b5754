"""The cache of machine code: a file for each key. A file that cannot be read or written only costs a compile.

A file is a checksum of the key and the rest, and then the pickled code. So a file that is damaged, cut short,
half written by another process or under the wrong name is never loaded.
"""

import hashlib
import os
import pickle
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from golfsolve.engine.runtime.calling import MachineCode

SUFFIX = ".kernel"
_CHECKSUM_BYTES = hashlib.sha256().digest_size


def read(key: str) -> MachineCode | None:
    """The code that was stored under `key`, if it is whole."""
    for folder in _folders():
        with suppress(OSError):
            content = (folder / f"{key}{SUFFIX}").read_bytes()
            checksum, pickled = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
            if checksum == _checksum(key, pickled):
                code: MachineCode = pickle.loads(pickled)
                return code
    return None


def write(key: str, code: MachineCode) -> None:
    """Store `code` in the first folder that takes it."""
    pickled = pickle.dumps(code)
    for folder in _folders():
        draft = folder / f"{key}.{os.getpid()}.draft"
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            try:
                draft.write_bytes(_checksum(key, pickled) + pickled)
                draft.replace(folder / f"{key}{SUFFIX}")
                return
            finally:
                draft.unlink(missing_ok=True)


def _checksum(key: str, pickled: bytes) -> bytes:
    return hashlib.sha256(key.encode() + pickled).digest()


def _folders() -> Iterator[Path]:
    if chosen := os.environ.get("NUMBA_CACHE_DIR"):
        yield Path(chosen, "golfsolve")
        return
    yield Path(__file__).with_name("__pycache__")
    from platformdirs import user_cache_path

    yield user_cache_path("golfsolve", appauthor=False)
