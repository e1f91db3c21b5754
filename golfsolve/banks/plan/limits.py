"""How large a set of banks may be: every file must be one that golfsolve can read back."""

from golfsolve.banks.plan.plans import BankPlan, Plan
from golfsolve.errors import InputError
from golfsolve.formats.text.limits import MAX_JSON_LENGTH
from golfsolve.game.variant import CLASSIC, Variant
from golfsolve.messages import quoted

# The most characters that an entry takes: a classic one, each further figure, and a tuned deal's origin.
_ENTRY_LENGTH, _FIGURE_LENGTH, _ORIGIN_LENGTH = 320, 40, 320

LARGEST_BANK = MAX_JSON_LENGTH // _ENTRY_LENGTH
MOST_BANKS = 2000  # Every file holds the whole plan.


def check_sizes(plan: Plan, variant: Variant, added: int = 0, tuned: bool = False) -> None:
    """Raise InputError if the banks would be too large with `added` more deals in each."""
    if not added and len(plan) > MOST_BANKS:
        raise InputError(f"a plan may have at most {MOST_BANKS:,} banks, not {len(plan):,}")
    for bank in plan:
        if (size := bank.size + added) > (most := _most_entries(bank, variant, tuned)):
            raise InputError(
                f"the bank {quoted(bank.name)} holds at most {most:,} deals, not {size:,}: "
                "a larger file could not be read back. Build several sets, each with --exclude of the others"
            )


def _most_entries(bank: BankPlan, variant: Variant, tuned: bool) -> int:
    for_each_card = 2 + (4 if variant.moves_by_place else 1)  # In `cards`, and in `solution`.
    longer = max(for_each_card * variant.card_count - 3 * CLASSIC.card_count, 0)
    figures = len({*bank.columns} - {"difficulty", "par", "min_draws"})
    length = _ENTRY_LENGTH + longer + _FIGURE_LENGTH * figures + _ORIGIN_LENGTH * tuned
    return min(MAX_JSON_LENGTH // length // 1000 * 1000, LARGEST_BANK)
