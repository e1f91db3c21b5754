"""Which dealer and seeds a set of banks may claim for its deals."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence

from golfsolve.banks.scan.candidates import Candidate
from golfsolve.batch.dealing import AnyDealer, chosen_dealer
from golfsolve.batch.sources import source_of
from golfsolve.errors import InputError
from golfsolve.formats.notation.seeds import parse_seed
from golfsolve.game.dealers import FROM_FUNCTION, FROM_INPUT
from golfsolve.game.variant import Variant
from golfsolve.messages import quoted

_log = logging.getLogger("golfsolve")


def named_dealer(label: str, variant: Variant | None = None) -> AnyDealer | None:
    """The dealer that a label names, if golfsolve can deal for it."""
    return None if label in (FROM_INPUT, FROM_FUNCTION) else chosen_dealer(label, variant)


def cards_by_seed(seeds: Iterable[int], dealer: AnyDealer) -> dict[int, str]:
    """The cards of each seed that the dealer takes. A named dealer deals in plain Python."""
    taken = [seed for seed in dict.fromkeys(seeds) if not dealer.named or seed in dealer.named.seeds]
    dealt = source_of(taken, dealer).each() if taken else ()
    return {seed: item.deal(dealer.variant).cards for seed, item in zip(taken, dealt, strict=True)}


def seed_in(text: str) -> int | None:
    """The seed that an id spells, if it spells one."""
    try:
        return parse_seed(text)
    except InputError:
        return None


def claimed_seed(candidate: Candidate) -> int | None:
    """Its seed, or else its id as one: a rating has no other column for it."""
    return seed_in(candidate.id) if candidate.seed is None else candidate.seed


def provenance(picks: Sequence[Candidate], chosen: AnyDealer) -> tuple[str, list[int | None]]:
    """The dealer of the picks, and the seed of each. The dealer is `input` unless one dealt them all."""
    origins = _origins(picks, chosen)
    dealers = {label for label, _ in origins} - {FROM_INPUT}
    seeds = [seed for _, seed in origins]
    if len(dealers) > 1:
        _log.warning(
            "The deals come from %s, so the banks hold ids and no seeds.", " and ".join(sorted(dealers))
        )
        return FROM_INPUT, [None] * len(picks)
    if None not in seeds:
        return dealers.pop(), seeds
    if dealers:
        odd = picks[seeds.index(None)]
        _log.warning(
            "%s: the id %s is not the deal's seed. The others keep theirs, but the banks name no dealer.",
            place_of(odd),
            quoted(odd.id),
        )
    return FROM_INPUT, seeds


def place_of(pick: Candidate) -> str:
    """Where a pick came from, for messages."""
    return pick.place or f"deal {pick.id}"


def _origins(picks: Sequence[Candidate], chosen: AnyDealer) -> list[tuple[str, int | None]]:
    """An input's word on a seed is checked where it can be, since `bank verify` will check it too."""
    origins: list[tuple[str, int | None]] = []
    to_check: defaultdict[str, dict[int, int]] = defaultdict(dict)
    for index, pick in enumerate(picks):
        seed = claimed_seed(pick)
        dealt_here = pick.place is None and pick.seed is not None
        if seed is not None and (dealt_here or pick.dealer == FROM_FUNCTION):
            origins.append((pick.dealer, seed))
            continue
        # A seed beside cards that no known dealer gives is the game's own. An id may be anything.
        is_own = pick.seed is not None and pick.dealer == FROM_INPUT
        origins.append((FROM_FUNCTION, seed) if is_own else (FROM_INPUT, None))
        if seed is not None:
            to_check[chosen.label if pick.dealer == FROM_INPUT else pick.dealer][index] = seed
    for label, claims in to_check.items():
        dealt = cards_by_seed(claims.values(), named_dealer(label, chosen.variant) or chosen)
        for index, seed in claims.items():
            if dealt.get(seed) == picks[index].cards:
                origins[index] = label, seed
    return origins
