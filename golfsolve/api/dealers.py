"""The functions for a game's own shuffle."""

from golfsolve.arguments import whole_seed
from golfsolve.errors import InputError
from golfsolve.formats.deals.entry import Entry
from golfsolve.formats.notation.cards import parse_deal
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import Dealer
from golfsolve.game.identifying import NearMatch, identify_dealers, nearest_match
from golfsolve.game.variant import CLASSIC
from golfsolve.game.variant_files import VariantLike, as_variant


def identify(seed: int, layout: Deal | str, *, variant: VariantLike | None = None) -> list[Dealer]:
    """Every dealer, with its options, that deals `layout` for `seed`.

    A card string is read as a deal of `variant`, or else of classic Golf. A `Deal` knows its own.
    """
    return identify_dealers(whole_seed(seed), _spelled_out(layout, variant))


def nearest_dealer(seed: int, layout: Deal | str, *, variant: VariantLike | None = None) -> NearMatch | None:
    """The dealer that comes nearest to dealing `layout` for `seed`. None if none does better than chance."""
    return nearest_match(whole_seed(seed), _spelled_out(layout, variant))


def _spelled_out(layout: Deal | str | Entry, variant: VariantLike | None) -> Deal:
    given = layout.deal if isinstance(layout, Entry) else layout
    if isinstance(given, str):
        return parse_deal(given, CLASSIC if variant is None else as_variant(variant))
    if not isinstance(given, Deal):
        raise InputError(f"the layout must be a Deal or a card string, not {type(given).__name__}")
    given.require_whole()
    if variant is not None:
        given.require_variant(as_variant(variant))
    return given
