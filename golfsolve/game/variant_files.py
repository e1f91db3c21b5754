"""Variant files: the named games, and a user's own."""

import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeAlias

from golfsolve.errors import InputError
from golfsolve.formats.text.toml import read_toml
from golfsolve.game.variant import Variant
from golfsolve.game.variant_keys import VariantError
from golfsolve.messages import error_at, quoted, suggestion

VARIANT_NAMES = (
    "golf",
    "free-start",
    "thieves",
    "double-golf",
    "tripeaks",
    "elevator",
    "escalator",
    "black-hole",
    "all-in-a-row",
)

VariantLike: TypeAlias = Variant | str | os.PathLike[str] | Mapping[str, Any]
"""A variant, the name of a named game, the path of a variant file, or such a file's keys."""


def as_variant(given: VariantLike) -> Variant:
    """The variant that a caller gave. A name comes before a file of that name."""
    if isinstance(given, Variant):
        return given
    if isinstance(given, Mapping):
        return Variant.from_record(given)
    if not isinstance(given, str | os.PathLike):
        raise InputError(f"the variant must be a name, a file or a Variant, not {type(given).__name__}")
    if isinstance(given, str) and given.lower() in VARIANT_NAMES:
        return named_variant(given.lower())
    if isinstance(given, str) and not os.path.lexists(given) and not {".", "/", "\\"} & set(given):
        raise InputError(
            f"{quoted(given)} is neither a named variant nor a file: {suggestion(given, VARIANT_NAMES)}"
        )
    return _read_variant(given)


@cache
def named_variant(name: str) -> Variant:
    """One of the named games."""
    return _read_variant(named_file(name))


def named_file(name: str) -> Path:
    """The file of a named game."""
    if name not in VARIANT_NAMES:
        raise InputError(f"{quoted(name)} is not a named variant: {suggestion(name, VARIANT_NAMES)}")
    return Path(__file__).with_name("variants") / f"{name}.toml"


def _read_variant(path: str | os.PathLike[str]) -> Variant:
    file = read_toml(path, "a variant")
    stem = "".join(filter(str.isprintable, Path(path).stem))[:40]
    try:
        return Variant.from_record({"name": stem, **file.document})
    except VariantError as error:
        raise error_at(file.place_of(error.key), error) from None
