"""Finding the set of banks in a folder, and reading it."""

import json
import os
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from golfsolve.arguments import as_path
from golfsolve.atomic import recover
from golfsolve.banks.plan.plans import BANK_NAMES, BankPlan, default_plan
from golfsolve.banks.store.entries import BankDeal
from golfsolve.banks.store.recipes import Recipe
from golfsolve.errors import InputError
from golfsolve.formats.deals.banks import VARIANT_BANK_FORMAT, open_bank
from golfsolve.formats.text.documents import read_json_document
from golfsolve.game.dealers import FROM_FUNCTION, FROM_INPUT, Dealer
from golfsolve.game.rules import Rules
from golfsolve.messages import error_at, quoted
from golfsolve.rating.model import Band, model_for

_BANK_START = re.compile(rb'\{\s*"format": [12],\s*"tier": ("[^"]*")')
_LONGEST_START = 1024


@dataclass(frozen=True, slots=True)
class Bank:
    """A bank file whose header is sound. Its entries are as the file has them, still unchecked."""

    path: Path
    rules: Rules
    dealer: str
    rating_version: int
    recipe: Recipe
    plan: BankPlan
    header: Mapping[str, object]
    """Every member of the file but `deals`."""
    entries: list[Any]

    @property
    def seed_dealer(self) -> str:
        """Who dealt the entries that have seeds. `dealer` is `input` as soon as one entry has none."""
        return str(self.recipe.members.get("seed_dealer", self.dealer))

    def deal_of(self, entry: object) -> BankDeal:
        """One of the entries. Raises InputError if it is malformed."""
        return BankDeal.from_json(entry, self.rules.variant, self.plan.columns)

    def place_of(self, number: int) -> str:
        """Where entry `number`, counted from 1, stands."""
        entry = self.entries[number - 1]
        seed = str(entry.get("seed") if isinstance(entry, dict) else None)
        return f"{self.path}, deal {number}" + (
            f" (seed {seed})" if seed.removeprefix("-").isdecimal() else ""
        )

    def deals(self) -> list[BankDeal]:
        """The entries. Raises InputError at the first malformed one."""
        deals = []
        for number, entry in enumerate(self.entries, start=1):
            try:
                deals.append(self.deal_of(entry))
            except InputError as error:
                raise error_at(self.place_of(number), error) from None
        return deals


def bank_path(folder: Path, name: str) -> Path:
    """Where the bank `name` lies in a folder of banks."""
    return folder / f"{name}.json"


def shipped_banks() -> Path:
    """The folder of the banks that come with golfsolve, in a wheel or in a checkout."""
    here = Path(__file__).resolve().parents[1]
    return here / "shipped" if (here / "shipped").is_dir() else here.parents[1] / "banks"


def check_folder(folder: str | os.PathLike[str]) -> Path:
    """The path of a folder of banks that exists."""
    if not (path := as_path(folder, "the folder of banks")).is_dir():
        raise error_at(str(path), "there is no such folder of banks")
    return path


def bank_files(folder: Path) -> dict[str, Path]:
    """The files in a folder that are banks under their own names, whole or damaged. The rest are not ours."""
    recover(folder)
    paths = {unicodedata.normalize("NFC", path.stem): path for path in sorted(folder.glob("*.json"))}
    return {name: path for name, path in paths.items() if path.is_file() and _is_bank(path, name)}


def read_banks(folder: str | os.PathLike[str]) -> dict[str, Bank]:
    """The banks in a folder, in the order of their plan, with only their headers checked."""
    folder = check_folder(folder)
    found: dict[str, Bank] = {}
    for name, path in bank_files(folder).items():
        found[name] = _read_bank(path, name, next(iter(found.values()), None))
    if not found:
        for path in filter(Path.is_file, sorted(folder.glob("*.json"))):
            read_json_document(path)  # A file that cannot be read may be the bank, and says more.
        raise error_at(str(folder), "this folder holds no banks")
    first = next(iter(found.values()))
    names = [bank.name for bank in first.recipe.plan] if first.recipe.plan else BANK_NAMES
    if strays := [bank.path.name for name, bank in found.items() if name not in names]:
        raise error_at(
            str(folder), f"{strays[0]} and {first.path.name} are of two sets: give each its own folder"
        )
    return {name: found.get(name) or _read_bank(bank_path(folder, name), name, first) for name in names}


def load_banks(folder: str | os.PathLike[str]) -> dict[str, Bank]:
    """The banks in a folder. Raises InputError if an entry is malformed or their rules differ."""
    banks = read_banks(folder)
    first = next(iter(banks.values()))
    for bank in banks.values():
        bank.deals()
        if bank.rules != first.rules:
            raise error_at(str(bank.path), f"its rules ({bank.rules}) differ from those of {first.path.name}")
    return banks


def _is_bank(path: Path, name: str) -> bool:
    try:
        with path.open("rb") as file:
            start = _BANK_START.match(file.read(_LONGEST_START))
        if start and start[1] == json.dumps(name).encode():
            return True
        document = read_json_document(path)  # Another tool may have laid it out afresh.
    except (OSError, InputError):
        return False
    return (
        isinstance(document, dict) and document.get("tier") == name and {"recipe", "deals"} <= document.keys()
    )


def _read_bank(path: Path, name: str, other: Bank | None) -> Bank:
    """Every file holds the whole plan, so a recipe that is the `other` bank's is read and kept only once."""
    document = read_json_document(path)
    try:
        if not isinstance(document, dict):
            raise InputError("a bank must be a JSON object")
        entries, shared = open_bank(document)
        if missing := [key for key in ("format", "tier", "rules", "dealer", "recipe") if key not in document]:
            raise InputError(f"the bank has no `{missing[0]}`")
        if document["tier"] != name:
            raise InputError(f"its tier is {quoted(str(document['tier']))}, not {name!r}")
        if not entries:
            raise InputError("the bank has no deals")
        if not shared.get("rating_version", "").isdecimal():
            raise InputError("a bank needs a whole-number `rating_version`")
        dealer, version = shared.get("dealer", ""), int(shared["rating_version"])
        rules = Rules().as_stated_in(shared)
        if not rules.variant.is_classic and document["format"] != VARIANT_BANK_FORMAT:
            raise InputError(f"a variant's bank has format {VARIANT_BANK_FORMAT}")
        is_shared = other and other.recipe.members == document["recipe"]
        recipe = other.recipe if other and is_shared else Recipe.from_json(document["recipe"], rules)
        labels = {
            dealer,
            str(recipe.members.get("seed_dealer", dealer)),
            *(each.tuned for each in recipe.rounds),
        }
        for label in labels - {FROM_INPUT, FROM_FUNCTION, None}:
            Dealer.from_label(str(label))
        if missing := [key for key in rules.to_record() if not shared.get(key)]:
            raise InputError(f"its `rules` have no `{missing[0]}`")
        plans = recipe.plan or default_plan((recipe.size or len(entries)) - recipe.added)
        if not (plan := next((plan for plan in plans if plan.name == name), None)):
            raise InputError(f"its recipe has no bank called {quoted(name)}")
        if not recipe.plan and version != model_for(rules).version and "bands" in document:
            plan = replace(plan, bands=_bands(document["bands"]))  # Each version has its own default bands.
        header = {key: value for key, value in document.items() if key != "deals"} | {
            "recipe": recipe.members
        }
        return Bank(path, rules, dealer, version, recipe, plan, header, entries)
    except InputError as error:
        raise error_at(str(path), error) from None


def _bands(value: Any) -> tuple[Band, ...]:
    try:
        return tuple(Band(*(band[key] + 0 for key in Band._fields)) for band in value)
    except (TypeError, KeyError):
        raise InputError(
            "its `bands` must be objects with the numbers `lowest`, `highest` and `share`"
        ) from None
