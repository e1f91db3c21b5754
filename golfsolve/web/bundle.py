"""The files that make up the game. The server and the static site offer exactly these."""

from pathlib import Path

from golfsolve.banks.reading import load_banks, shipped_banks
from golfsolve.game.rules import DEFAULT_RULES, Rules

STATIC = Path(__file__).parent / "static"
INDEX = "index.html"

# Spelled out because the system's table may be wrong, and browsers refuse a mislabelled module.
MEDIA_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


def game_files(banks: str | Path | None = None) -> dict[str, bytes]:
    """The content of each file by its relative URL. Raises InputError if a bank is missing or damaged."""
    loaded = load_banks(shipped_banks() if banks is None else banks)
    rules = loaded["winnable"].rules  # The four banks share their rules.
    files = {
        path.relative_to(STATIC).as_posix(): path.read_bytes()
        for path in sorted(STATIC.rglob("*"))
        if path.suffix in MEDIA_TYPES
    }
    files[INDEX] = files[INDEX].replace(_rule_attributes(DEFAULT_RULES), _rule_attributes(rules))
    return files | {f"banks/{name}.json": bank.path.read_bytes() for name, bank in loaded.items()}


def _rule_attributes(rules: Rules) -> bytes:
    return f'data-ranks="{rules.ranks}" data-draw="{rules.draw}"'.encode()
