"""Building a set of banks from a plan."""

from pathlib import Path

from golfsolve.banks.plan.limits import check_sizes
from golfsolve.banks.plan.plans import BankPlan, Plan
from golfsolve.banks.scan.filling import Found, Order, Search, filled
from golfsolve.banks.store.recipes import digest, plan_members
from golfsolve.banks.store.writing import write_banks, writing_in
from golfsolve.batch.dealing import AnyDealer, chosen_dealer
from golfsolve.formats.deals.banks import BANK_FORMAT, VARIANT_BANK_FORMAT
from golfsolve.game.rules import Rules
from golfsolve.rating.model import model_for


def build(folder: Path, plan: Plan, rules: Rules, dealer: AnyDealer, search: Search) -> int:
    """Fill and write the banks of a plan. Returns how many deals it took to fill them."""
    check_sizes(plan, rules.variant, tuned=search.tune)
    order = Order(
        folder, plan, rules, chosen_dealer(dealer, rules.variant), held={bank.name: [] for bank in plan}
    )
    with writing_in(folder), filled(order, search) as found:
        recipe = _recipe(plan, found)
        headers = {bank.name: _header(bank, rules, found.dealer, recipe) for bank in plan}
        write_banks(
            folder, headers, {name: [deal.to_json() for deal in found.deals[name]] for name in headers}
        )
    return found.round.scanned


def _recipe(plan: Plan, found: Found) -> dict[str, object]:
    picked = digest(deal.cards for deals in found.deals.values() for deal in deals)
    return {**plan_members(plan), **found.round.to_json(), "picked_sha256": picked}


def _header(bank: BankPlan, rules: Rules, dealer: str, recipe: dict[str, object]) -> dict[str, object]:
    return {
        "format": BANK_FORMAT if rules.variant.is_classic else VARIANT_BANK_FORMAT,
        "tier": bank.name,
        "rules": rules.to_record(),
        "dealer": dealer,
        "rating_version": model_for(rules).version,
        **{key: value for key, value in bank.shape("plan" in recipe).items() if value is not None},
        "recipe": recipe,
    }
