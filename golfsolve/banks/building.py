"""Building a set of banks from a plan."""

from pathlib import Path

from golfsolve.banks.plan.plans import BankPlan, Plan, default_plan
from golfsolve.banks.scan.filling import Found, Order, Search, filled
from golfsolve.banks.store.recipes import digest
from golfsolve.banks.store.writing import write_banks, writing_in
from golfsolve.batch.dealing import AnyDealer
from golfsolve.formats.deals.banks import BANK_FORMAT
from golfsolve.game.rules import Rules
from golfsolve.rating.model import model_for


def build(folder: Path, plan: Plan, rules: Rules, dealer: AnyDealer, search: Search) -> int:
    """Fill and write the banks of a plan. Returns how many deals it took to fill them."""
    order = Order(folder, plan, rules, dealer, held={bank.name: [] for bank in plan})
    with writing_in(folder), filled(order, search) as found:
        recipe = _recipe(plan, found)
        headers = {bank.name: _header(bank, rules, found.dealer) | {"recipe": recipe} for bank in plan}
        write_banks(
            folder, headers, {name: [deal.to_json() for deal in found.deals[name]] for name in headers}
        )
    return found.round.scanned


def _recipe(plan: Plan, found: Found) -> dict[str, object]:
    size = plan[0].size
    banks = {"size": size} if plan == default_plan(size) else {"plan": [bank.table() for bank in plan]}
    picked = digest(deal.cards for deals in found.deals.values() for deal in deals)
    return {**banks, **found.round.to_json(), "picked_sha256": picked}


def _header(bank: BankPlan, rules: Rules, dealer: str) -> dict[str, object]:
    return {
        "format": BANK_FORMAT,
        "tier": bank.name,
        "rules": rules.to_record(),
        "dealer": dealer,
        "rating_version": model_for(rules).version,
        **{key: value for key, value in bank.shape().items() if value is not None},
    }
