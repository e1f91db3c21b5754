"""Writing a set of banks: all four files, or none."""

import json
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

from golfsolve.banks.files import BANK_NAMES, BankDeal, bank_path
from golfsolve.batch.files import cannot_write, write_durably
from golfsolve.errors import InputError
from golfsolve.formats.banks import BANK_FORMAT

_LARGEST_JAVASCRIPT_INTEGER = 2**53 - 1


def format_bank(name: str, header: Mapping[str, object], deals: Sequence[BankDeal]) -> bytes:
    """A bank file, with one deal a line so that changes read well in a diff."""
    members = {"format": BANK_FORMAT, "tier": name, **header}
    head = "".join(f' "{key}": {json.dumps(value)},\n' for key, value in members.items())
    entries = ",\n".join(f"  {json.dumps(_entry(deal), separators=(',', ':'))}" for deal in deals)
    return f'{{\n{head} "deals": [\n{entries}\n ]\n}}\n'.encode()


def check_destination(folder: Path) -> None:
    """Fail before the long work if the banks could not be written."""
    for name in BANK_NAMES:
        if bank_path(folder, name).is_dir():
            raise InputError(f"cannot write {bank_path(folder, name)}: it is a folder")
    with _staging_folder(
        next(place for place in (folder, *folder.absolute().parents) if place.exists()), folder
    ):
        pass


def write_banks(folder: Path, contents: Mapping[str, bytes]) -> None:
    """Write every file in full beside its place, then swap them in. A failure puts the old ones back."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise cannot_write(folder, error) from None
    with _staging_folder(folder, folder) as staging:
        paths = [bank_path(folder, name) for name in contents]
        for path, content in zip(paths, contents.values(), strict=True):
            write_durably(staging / path.name, content)
            if path.exists():
                write_durably(staging / f"{path.name}.old", path.read_bytes())
        try:
            for path in paths:
                (staging / path.name).replace(path)
        except BaseException:
            for path in (path for path in paths if not (staging / path.name).exists()):
                if (old := staging / f"{path.name}.old").exists():
                    old.replace(path)
                else:
                    path.unlink()
            raise


@contextmanager
def _staging_folder(inside: Path, destination: Path) -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(prefix=".staging-", dir=inside) as staging:
            yield Path(staging)
    except OSError as error:
        raise cannot_write(destination, error) from None


def _entry(deal: BankDeal) -> dict[str, object]:
    too_long = deal.seed is not None and deal.seed > _LARGEST_JAVASCRIPT_INTEGER
    name = {} if deal.id is None else {"id": deal.id}
    seed = str(deal.seed) if too_long else deal.seed
    return {
        "seed": seed,
        **name,
        "cards": deal.cards,
        "solution": deal.solution,
        "difficulty": deal.difficulty,
    }
