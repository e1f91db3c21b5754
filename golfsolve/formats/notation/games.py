"""Telling a user that an input is of another game than the one that they asked for."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

from golfsolve.errors import InputError
from golfsolve.game.rules import stated_variant, variant_flag
from golfsolve.game.variant import CLASSIC, Variant
from golfsolve.game.variant_files import VARIANT_NAMES, named_variant

OTHER_GAME = ". For another game, pass `--variant`"
"""Ends the message of a fault that would be none in another game."""

_MOST_GAMES_NAMED = 3


@contextmanager
def naming_other_games(variant: Variant, fits: Callable[[Variant], object]) -> Iterator[None]:
    """Add to a block's error the named games that the input `fits`, which may raise InputError for no."""
    try:
        yield
    except InputError as error:
        names = []
        for other in map(named_variant, VARIANT_NAMES):
            with suppress(InputError):
                names += [other.name] if other != variant and fits(other) else []
        if 0 < len(names) <= _MOST_GAMES_NAMED:
            error.args = (f"{str(error).removesuffix(OTHER_GAME)}. {looks_like(names)}",)
        raise


def looks_like(names: list[str]) -> str:
    """The advice for an input that has the shape of these games."""
    *others, last = names
    if not others:
        return f"It looks like {last}: pass `--variant {last}`"
    return f"It looks like {', '.join(others)} or {last}: pass `--variant` with the right one"


def recorded_variant(row: Mapping[str, str]) -> Variant | None:
    """The variant that a row records. In a user's own table, `variant` may mean something else."""
    cell = row.get("variant", "")
    if cell.startswith("{") or cell in VARIANT_NAMES:
        return stated_variant(row)
    # Our own files record no variant for classic Golf.
    is_versioned = row.get("rating_version") or row.get("playtest_version")
    return CLASSIC if is_versioned or row.keys() >= {"ranks", "draw", "winnable"} else None


def check_recorded(recorded: Variant | None, variant: Variant) -> None:
    """Raise InputError if an input records another variant than `variant`."""
    if recorded is None or recorded is variant or recorded == variant:
        return
    flag = variant_flag(recorded)
    advice = "leave out `--variant`" if recorded.is_classic else f"pass `{flag}`"
    if flag.endswith("FILE"):
        advice += f", with a file of these keys: {recorded.as_cell}"
    run = "another variant of that name" if str(recorded) == str(variant) else variant
    raise InputError(f"this is a deal of the variant {recorded}, and the run is of {run}: {advice}")
