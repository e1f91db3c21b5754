"""Bank files: their names, and reading them."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from golfsolve.errors import InputError
from golfsolve.formats.deals.banks import open_bank
from golfsolve.formats.notation.seeds import parse_seed
from golfsolve.formats.text.documents import read_json_document
from golfsolve.game.deal import Deal
from golfsolve.game.dealers import FROM_FUNCTION, FROM_INPUT, Dealer
from golfsolve.game.position import MOVES
from golfsolve.game.rules import Rules
from golfsolve.messages import error_at, quoted

BANK_NAMES = ("winnable", "easy", "medium", "hard")


@dataclass(frozen=True, slots=True)
class BankDeal:
    """One entry of a bank. A deal that no seed gives has an `id` instead."""

    seed: int | None
    cards: str
    solution: str
    difficulty: float
    id: str | None = None

    @classmethod
    def from_json(cls, entry: object) -> "BankDeal":
        """The entry that a JSON value spells. Raises InputError if it is malformed."""
        if not isinstance(entry, dict):
            raise InputError("it is not an object")
        if missing := [name for name in ("seed", "cards", "solution", "difficulty") if name not in entry]:
            raise InputError(f"it has no `{missing[0]}`")
        seed, solution, difficulty, name = (
            entry["seed"],
            entry["solution"],
            entry["difficulty"],
            entry.get("id"),
        )
        if not isinstance(solution, str) or solution.strip(MOVES):
            raise InputError("its `solution` is not a move string")
        if type(difficulty) not in (int, float) or not 0 <= difficulty <= 100:
            raise InputError("its `difficulty` is not a number from 0 to 100")
        seed = None if seed is None else parse_seed(str(seed))
        return cls(
            seed, Deal(entry["cards"]).cards, solution, difficulty, None if name is None else str(name)
        )


@dataclass(frozen=True, slots=True)
class Bank:
    """A bank file whose header is sound. Its entries are as the file has them, still unchecked."""

    path: Path
    rules: Rules
    dealer: str
    rating_version: int
    recipe: Mapping[str, object]
    entries: list[object]

    def place_of(self, number: int) -> str:
        """Where entry `number`, counted from 1, stands."""
        entry = self.entries[number - 1]
        seed = entry.get("seed") if isinstance(entry, dict) else None
        return f"{self.path}, deal {number}" + (f" (seed {seed})" if str(seed).isdecimal() else "")

    def deals(self) -> list[BankDeal]:
        """The entries. Raises InputError at the first malformed one."""
        deals = []
        for number, entry in enumerate(self.entries, start=1):
            try:
                deals.append(BankDeal.from_json(entry))
            except InputError as error:
                raise error_at(self.place_of(number), error) from None
        return deals


def bank_path(folder: Path, name: str) -> Path:
    """Where the bank `name` lies in a folder of banks."""
    return folder / f"{name}.json"


def shipped_banks() -> Path:
    """The folder of the banks that come with golfsolve, in a wheel or in a checkout."""
    here = Path(__file__).resolve().parent
    return here / "shipped" if (here / "shipped").is_dir() else here.parents[1] / "banks"


def read_banks(folder: str | os.PathLike[str]) -> dict[str, Bank]:
    """The four banks in a folder, with only their headers checked."""
    if not Path(folder).is_dir():
        raise error_at(os.fspath(folder), "there is no such folder of banks")
    return {name: _read_bank(bank_path(Path(folder), name), name) for name in BANK_NAMES}


def load_banks(folder: str | os.PathLike[str]) -> dict[str, Bank]:
    """The four banks in a folder. Raises InputError if an entry is malformed or their rules differ."""
    banks = read_banks(folder)
    first = banks[BANK_NAMES[0]]
    for bank in banks.values():
        bank.deals()
        if bank.rules != first.rules:
            raise error_at(str(bank.path), f"its rules ({bank.rules}) differ from those of {first.path.name}")
    return banks


def _read_bank(path: Path, name: str) -> Bank:
    document = read_json_document(path)
    try:
        if not isinstance(document, dict):
            raise InputError("a bank must be a JSON object")
        entries, header = open_bank(document)
        if missing := [key for key in ("format", "tier", "rules", "dealer", "recipe") if key not in document]:
            raise InputError(f"the bank has no `{missing[0]}`")
        if document["tier"] != name:
            raise InputError(f"its tier is {quoted(str(document['tier']))}, not {name!r}")
        if not entries:
            raise InputError("the bank has no deals")
        if not isinstance(document["recipe"], dict) or not header.get("rating_version", "").isdecimal():
            raise InputError("a bank needs a `recipe` object and a whole-number `rating_version`")
        dealer = header.get("dealer", "")
        if dealer not in (FROM_INPUT, FROM_FUNCTION):
            Dealer.from_label(dealer)
        rules = Rules(header.get("ranks", ""), header.get("draw", ""))
        return Bank(path, rules, dealer, int(header["rating_version"]), document["recipe"], entries)
    except InputError as error:
        raise error_at(str(path), error) from None
