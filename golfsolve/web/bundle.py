"""The files that make up the game. The server and the static site offer exactly these."""

import hashlib
import html
import json
import re
from pathlib import Path

from golfsolve.banks.store.reading import Bank, load_banks, shipped_banks
from golfsolve.rating.model import model_for

STATIC = Path(__file__).parent / "static"
INDEX = "index.html"
CATALOGUE = "golf-site.json"
BANKS_FOLDER = "banks/"

# Spelled out because the system's table may be wrong, and browsers refuse a mislabelled module.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}

_SITE_ATTRIBUTES = b'data-ranks="standard" data-draw="any" data-banks=""'
_FILE_REFERENCE = re.compile(rb"""(?<=["`])[\w./-]+\.(?:css|js|svg)(?=["`#])""")


def game_files(banks: str | Path | None = None) -> dict[str, bytes]:
    """The content of each file by its relative URL. Raises InputError if a bank is missing or unsound."""
    loaded = _sound_banks(banks)
    contents = {name: bank.path.read_bytes() for name, bank in loaded.items()}
    rules = next(iter(loaded.values())).rules  # A set's banks share their rules.
    listings = [_listing(name, bank, contents[name]) for name, bank in loaded.items()]

    # The page carries the catalogue so that it can start at once, and fetches it to learn of updates.
    catalogue = {**rules.to_record(), "banks": listings}
    attributes = catalogue | {"banks": html.escape(json.dumps(listings))}
    files = _stamped_code()
    files[INDEX] = files[INDEX].replace(
        _SITE_ATTRIBUTES, " ".join(f'data-{name}="{value}"' for name, value in attributes.items()).encode()
    )
    files[CATALOGUE] = f"{json.dumps(catalogue, indent=1)}\n".encode()
    return files | {f"{BANKS_FOLDER}{name}.json": content for name, content in contents.items()}


def _sound_banks(folder: str | Path | None) -> dict[str, Bank]:
    if folder is None:
        return load_banks(shipped_banks())  # These are proved when they are built.
    from golfsolve.banks.check.verification import proved_banks  # It imports NumPy.

    return proved_banks(folder)


def _stamped_code() -> dict[str, bytes]:
    """The static files, naming each other with a digest of them all, so no cache mixes old with new."""
    files = {
        path.relative_to(STATIC).as_posix(): path.read_bytes()
        for path in sorted(STATIC.rglob("*"))
        if path.suffix in MEDIA_TYPES
    }
    stamped = rb"\g<0>?v=" + _digest(b"".join(files.values())).encode()
    return {name: _FILE_REFERENCE.sub(stamped, content) for name, content in files.items()}


def _listing(name: str, bank: Bank, content: bytes) -> dict[str, object]:
    plan = bank.plan
    any_order = "tier" if plan.bands == model_for(bank.rules).bank_bands.get(name) else "range"
    difficulties = [entry["difficulty"] for entry in bank.entries]
    return {
        "name": name,
        "kind": "ramp" if plan.ramp else "cycle" if plan.cycle else any_order,
        "size": len(difficulties),
        "lowest": round(min(difficulties)),
        "highest": round(max(difficulties)),
        "digest": _digest(content),
    }


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
