"""A bank file as an input: its deals, and the fields that they share."""

from collections.abc import Mapping

from golfsolve.errors import InputError
from golfsolve.formats.text.json_values import as_row, named_members
from golfsolve.game.rules import RULE_KEYS
from golfsolve.messages import quoted

BANK_FORMAT = 1
VARIANT_BANK_FORMAT = 2
"""Its `rules` have a `variant`. Classic banks keep format 1, which earlier releases read."""


def open_bank(members: Mapping[str, object]) -> tuple[list[object], dict[str, str]]:
    """A bank's deals, and the fields that they share: dealer, rules and rating version."""
    shared = as_row(members, frozenset(("format", "dealer", "rating_version")))
    version = shared.pop("format", str(BANK_FORMAT))
    if version not in (str(BANK_FORMAT), str(VARIANT_BANK_FORMAT)):
        found = version if version.isdecimal() and len(version) < 10 else quoted(version)
        raise InputError(
            f"this bank has format {found}, and this golfsolve reads up to format {VARIANT_BANK_FORMAT}"
        )
    deals, rules = members.get("deals"), members.get("rules", {})
    if not isinstance(deals, list):
        raise InputError("a bank needs an array of `deals`")
    if not isinstance(rules, dict):
        raise InputError("a bank's `rules` must be an object with `ranks` and `draw`")
    stated = as_row(named_members(rules), frozenset(RULE_KEYS))
    if version == str(VARIANT_BANK_FORMAT) and not stated.get("variant", "").startswith("{"):
        raise InputError(f"a bank of format {VARIANT_BANK_FORMAT} needs a `variant` object in its `rules`")
    return deals, shared | stated
