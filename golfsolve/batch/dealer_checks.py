"""Catching a game's own dealer whose cards do not follow from its seed."""

from collections.abc import Callable, Sequence

from golfsolve.errors import InputError
from golfsolve.game.cards import RANKS
from golfsolve.game.variant import Variant

_MOST_SEEDS_KEPT = 32768  # Enough to show up `seed % 10000`.
_SEEDS_FOR_ONE_DEAL = 3
_COINCIDENCE = 1e-12


class DealerWatch:
    """A dealer's recent deals. A fault raises InputError with the rest of a sentence about it."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.cards: dict[int, str] = {}
        self._first_seeds: dict[str, int] = {}
        self._unsigned_seeds: set[int] = set()  # Python's and C#'s generators ignore a seed's sign.
        self._possible_deals = len(RANKS) ** (variant.card_count - bool(variant.starter))

    @property
    def extra_seeds(self) -> list[int]:
        """Seeds to deal as well, if those so far are too few to show a dealer that repeats one deal."""
        return (
            list(range(1, _SEEDS_FOR_ONE_DEAL + 1)) if len(self._unsigned_seeds) < _SEEDS_FOR_ONE_DEAL else []
        )

    def note(self, seed: int, cards: str) -> None:
        """Check one more deal against those before it."""
        if self.cards.get(seed, cards) != cards:
            raise InputError(
                f"gave other cards when it dealt the same seed, {seed}, again. A deal must depend on its "
                "seed alone: seed a new generator, and shuffle a new deck, for each"
            )
        if len(self.cards) == _MOST_SEEDS_KEPT:
            for kept in (self.cards, self._first_seeds, self._unsigned_seeds):
                kept.clear()
        self.cards[seed] = cards
        self._unsigned_seeds.add(abs(seed))
        earlier = self._first_seeds.setdefault(cards, seed)
        if self._has_too_few_deals():
            deals = len(self._first_seeds)
            raise InputError(
                f"repeats the same cards for different seeds, such as {earlier} and {seed}: "
                f"{len(self.cards)} seeds gave {'one deal' if deals == 1 else f'only {deals} deals'}. "
                "Check that the whole seed reaches its generator"
            )

    def check_in_a_new_process(self, cards_of: Callable[[int], str]) -> None:
        """Check that a function's deals do not depend on the process that runs it."""
        from golfsolve.batch.new_process import results_in_a_new_process

        seeds = seeds_to_deal_again(list(self.cards))
        first = results_in_a_new_process(cards_of, seeds)
        if first is None or first == [self.cards[seed] for seed in seeds]:
            return
        # The caller may have set its module up in this process alone, so two new ones must differ as well.
        if results_in_a_new_process(cards_of, seeds) not in (None, first):
            raise InputError(
                "gave other cards when it dealt the same seeds in another process. A deal must depend on "
                "its seed alone, and `hash()` of a string, for one, changes from process to process"
            )

    def _has_too_few_deals(self) -> bool:
        """A sound dealer may repeat a deal, as with `seed || 1`, and it must in a game of very few cards."""
        seeds, deals = len(self._unsigned_seeds), len(self._first_seeds)
        if seeds < _SEEDS_FOR_ONE_DEAL * deals or 2 * deals >= self._possible_deals:
            return False
        return bool((deals / self._possible_deals) ** (seeds - deals) < _COINCIDENCE)


def seeds_to_deal_again(seeds: Sequence[int]) -> list[int]:
    """A few of `seeds`, in an order that shows up any state that is carried from one seed to the next.

    The first comes after another, if only after itself. The one nearest to 0 is there too, since many
    programs take 0 for no seed at all.
    """
    first, others = seeds[0], (seeds[-1], seeds[len(seeds) // 2], min(seeds, key=abs))
    return [*([seed for seed in dict.fromkeys(others) if seed != first] or [first]), first]
