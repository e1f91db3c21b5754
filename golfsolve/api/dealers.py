"""The functions for a game's own shuffle."""

from typing import TYPE_CHECKING

from golfsolve.batch.sources import one_deal
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import Dealer, identify_dealers

if TYPE_CHECKING:
    pass


def identify(seed: int, layout: Deal | str) -> list[Dealer]:
    """Every dealer, with its options, that deals `layout` for `seed`."""
    return identify_dealers(seed, one_deal(layout, "mulberry32"))
