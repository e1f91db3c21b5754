"""The files that make up the game. The server and the static site offer exactly these."""

import hashlib
import html
import json
import re
from pathlib import Path

from golfsolve.banks.store.reading import Bank, load_banks, shipped_banks
from golfsolve.errors import InputError
from golfsolve.game.rules import DEFAULT_RULES, Rules
from golfsolve.game.variant_files import VariantLike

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


def game_files(banks: str | Path | None = None, variant: VariantLike | None = None) -> dict[str, bytes]:
    """The content of each file by its relative URL. Raises InputError if a bank is missing or unsound.

    A `variant` needs no banks: without them, the page shuffles its own deals.
    """
    rules, loaded = _rules_and_banks(banks, variant)
    contents = {name: bank.path.read_bytes() for name, bank in loaded.items()}
    listings = [_listing(name, bank, contents[name]) for name, bank in loaded.items()]

    # The page carries the catalogue so that it can start at once, and fetches it to learn of updates.
    catalogue = {**rules.to_record(), "banks": listings}
    cells = rules.to_cells() | {"banks": json.dumps(listings)}
    attributes = {name: html.escape(cell) for name, cell in cells.items()}
    files = _stamped_code()
    files[INDEX] = files[INDEX].replace(
        _SITE_ATTRIBUTES, " ".join(f'data-{name}="{value}"' for name, value in attributes.items()).encode()
    )
    files[CATALOGUE] = f"{json.dumps(catalogue, indent=1)}\n".encode()
    return files | {f"{BANKS_FOLDER}{name}.json": content for name, content in contents.items()}


def _rules_and_banks(folder: str | Path | None, variant: VariantLike | None) -> tuple[Rules, dict[str, Bank]]:
    asked = DEFAULT_RULES if variant is None else Rules(variant=variant)
    if folder is None:  # The shipped banks are proved when they are built.
        return asked, load_banks(shipped_banks()) if asked == DEFAULT_RULES else {}
    from golfsolve.banks.check.verification import proved_banks  # It imports NumPy.

    banks = proved_banks(folder)
    rules = next(iter(banks.values())).rules  # A set's banks share their rules.
    if variant is not None and asked.variant != rules.variant:
        raise InputError(
            f"the banks in {folder} are for {rules.variant}, which is not the variant given"
            f" ({asked.variant}): leave out the variant, since banks record their own"
        )
    return rules, banks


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
    # The page says how often a tier is won. A variant's plain tiers promise no such thing.
    is_tier = plan.is_tier and (bank.rules.variant.is_classic or bool(plan.where))
    rated = [entry["difficulty"] for entry in bank.entries if entry.get("difficulty") is not None]
    return {
        "name": name,
        "kind": "ramp" if plan.ramp else "cycle" if plan.cycle else "tier" if is_tier else "range",
        "size": len(bank.entries),
        **({"lowest": round(min(rated)), "highest": round(max(rated))} if rated else {}),
        "digest": _digest(content),
    }


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]
