"""A plan's TOML file: its banks, and any rules that it states for them."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from golfsolve.banks.plan.plans import Plan
from golfsolve.banks.plan.tables import plan_of
from golfsolve.errors import InputError
from golfsolve.formats.text.toml import TomlFile, read_toml
from golfsolve.game.rules import RULE_KEYS, Rules
from golfsolve.game.variant_files import VARIANT_NAMES
from golfsolve.messages import error_at, quoted

_BANK_HEADING = re.compile(r"\s*\[\[\s*bank\s*\]\]")


def read_plan(path: str | os.PathLike[str], given: Mapping[str, Any] | None = None) -> tuple[Plan, Rules]:
    """The plan, and its rules together with those `given`. Every error starts with its place."""
    file = read_toml(path, "a plan")
    for key, value in file.document.items():
        if key not in RULE_KEYS and (key != "bank" or isinstance(value, dict)):
            cause = "with two brackets" if key == "bank" else f"and {quoted(key)} stands outside them"
            raise error_at(file.place_of(key), f"a plan is made of tables that start with [[bank]], {cause}")
    rules = _rules(file, Path(path).parent, given or {})
    headings = [number for number, line in enumerate(file.lines, start=1) if _BANK_HEADING.match(line)]

    def place_of(index: int, key: str) -> str:
        if index >= len(headings):
            return file.name
        start, stop = [*headings, len(file.lines) + 1][index : index + 2]
        return file.place_of(key, start, stop)

    return plan_of(file.document.get("bank"), file.name, rules, place_of), rules


def _rules(file: TomlFile, folder: Path, given: Mapping[str, Any]) -> Rules:
    stated = dict(given)
    for key in RULE_KEYS:
        if (value := file.document.get(key)) is None:
            continue
        if key == "variant" and isinstance(value, str) and value.lower() not in VARIANT_NAMES:
            value = folder / value if Path(value).suffix or (folder / value).exists() else value
        alone: dict[str, Any] = {key: value}
        try:
            own = getattr(Rules(**alone), key)
        except InputError as error:
            raise error_at(file.place_of(key), error) from None
        if stated.setdefault(key, own) != own:
            cause = (
                f"the plan is for {key} {own}, and the build asks for {stated[key]}: leave out one of them"
            )
            raise error_at(file.place_of(key), cause)
    return Rules(**stated)
