"""The function behind `variants`."""

from typing import overload

from golfsolve.game.variant import Variant
from golfsolve.game.variant_files import VARIANT_NAMES, named_file, named_variant


@overload
def variants() -> dict[str, Variant]: ...
@overload
def variants(name: str) -> str: ...
def variants(name: str | None = None) -> dict[str, Variant] | str:
    """The named games by name, or the text of one game's variant file."""
    if name is None:
        return {name: named_variant(name) for name in VARIANT_NAMES}
    return named_file(str(name).lower()).read_text(encoding="utf-8")
