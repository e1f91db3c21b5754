"""A plan from its tables: those of a TOML file, of a caller, or of a bank's recipe."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise
from numbers import Integral, Real
from typing import Any

from golfsolve.banks.plan.conditions import Condition
from golfsolve.banks.plan.limits import LARGEST_BANK
from golfsolve.banks.plan.plans import ANY_DIFFICULTY, PLAYERS, BankPlan, Plan
from golfsolve.errors import InputError
from golfsolve.game.rules import DEFAULT_RULES, RULE_KEYS, Rules
from golfsolve.messages import error_at, quoted, shown, suggestion
from golfsolve.rating.measures import MEASURES, Measure, measure_named
from golfsolve.rating.model import Band, model_for

_SHAPES = ("difficulty", "spread", "ramp", "cycle")
_KEYS = ("name", "size", *_SHAPES, "by", "where", "won_by")
_IN_EVERY_BANK = {"winnable": 1, "needs_pass": 0, "min_cards_left": 0}
_LONGEST_NAME = 60
# What some system refuses in a file's name, or takes for a device or a hidden file.
_UNSAFE_NAME = re.compile(r'[/\\:*?"<>|]|^[. ]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)


def plan_of(
    tables: object,
    source: str,
    rules: Rules = DEFAULT_RULES,
    place_of: Callable[[int, str], str] | None = None,
) -> Plan:
    """The plan that a list of tables spells. `place_of` finds a key of the table with a given index."""
    if not isinstance(tables, Sequence) or isinstance(tables, str | bytes) or not tables:
        raise error_at(source, "a plan needs one or more banks")
    banks: dict[str, BankPlan] = {}
    for index, table in enumerate(tables):
        try:
            bank = _bank_plan(table, rules)
            # Some file systems ignore case.
            if (earlier := banks.setdefault(bank.name.casefold(), bank)) is not bank:
                raise _KeyedError("name", f"an earlier bank is called {quoted(earlier.name)}")
        except _KeyedError as error:
            key, cause = error.args
            name = table.get("name") if isinstance(table, Mapping) else None
            which = f"bank {index + 1}" + (f" ({quoted(name)})" if isinstance(name, str) else "")
            raise error_at(f"{place_of(index, key) if place_of else source}, {which}", cause) from None
    return tuple(banks.values())


class _KeyedError(Exception):
    """The key of a table that is at fault, and why."""


@contextmanager
def _reading(key: str, table: Mapping[object, object], lead: str = "`{}` ") -> Iterator[object]:
    """The key's value. An error in the block is the key's, and its message follows `lead`."""
    if key not in table:
        raise _KeyedError(key, f"it needs a `{key}`")
    try:
        yield table[key]
    except InputError as error:
        raise _KeyedError(key, f"{lead.format(key)}{error}") from None


def _bank_plan(table: object, rules: Rules) -> BankPlan:
    if not isinstance(table, Mapping):
        raise _KeyedError("", "a bank must be a table with a `name` and a `size`")
    for key in map(str, table):
        if key not in _KEYS:
            raise _KeyedError(key, f"{quoted(key)} is not a key of a bank: {_instead_of(key)}")
    with _reading("name", table) as value:
        name = _name(value)
    with _reading("size", table) as value:
        if not isinstance(value, Integral) or isinstance(value, bool) or not 1 <= int(value) <= LARGEST_BANK:
            raise InputError(f"must be a whole number from 1 to {LARGEST_BANK:,}, not {shown(value)}")
        bank = BankPlan(name, int(value), (ANY_DIFFICULTY,))
    if table.get("won_by") is not None:
        with _reading("won_by", table, "") as value:
            if not isinstance(value, str) or value not in PLAYERS:
                raise InputError(f"`won_by` must be {' or '.join(map(repr, PLAYERS))}, not {shown(value)}")
            rules.variant.require_classic("`won_by`", "`where = { skilled_win = [0.2, 1] }`")
            bank = replace(bank, won_by=value)
    if "where" in table:
        with _reading("where", table, "in `{}`, ") as value:
            bank = replace(bank, where=_conditions(value, rules))
    return _shaped(bank, table, rules)


def _instead_of(key: str) -> str:
    if key in RULE_KEYS:
        return "put it at the top of the plan, before the first [[bank]]"
    return f"write `where = {{ {key} = [LOW, HIGH] }}`" if key in MEASURES else suggestion(key, _KEYS)


def _shaped(bank: BankPlan, table: Mapping[object, object], rules: Rules) -> BankPlan:
    shapes = [str(key) for key in table if key in _SHAPES]
    if len(shapes) > 1:
        raise _KeyedError(shapes[-1], f"it needs one of `{shapes[0]}` and `{shapes[-1]}`, and only one")
    if not shapes and not bank.where:
        raise _KeyedError("", "it needs one of `difficulty`, `ramp` and `cycle`, or a `where`")
    measure = MEASURES["difficulty"]
    if "by" in table:
        with _reading("by", table, "in `{}`, ") as value:
            measure = measure_named(str(value), rules)
            if measure.name in _IN_EVERY_BANK:
                raise InputError(f"`{measure.name}` is the same for every deal of a bank")
            if not {"ramp", "cycle"} & {*shapes}:
                raise InputError(
                    "the column needs a `ramp` or a `cycle` to measure: for a range, use `where`"
                )
    if not shapes:
        return bank
    with _reading(shape := shapes[0], table) as value:
        if shape == "spread":
            return replace(bank, bands=_spread(value, rules))
        points = _numbers(value, measure, rules)
        if shape != "cycle" and (
            len(points) != 2 or (measure.name == "difficulty" and points[0] > points[1])
        ):
            order = ", the lower one first" * (measure.name == "difficulty")
            raise InputError(f"must be two numbers{order}, not {shown(value)}")
    if shape == "difficulty":
        return replace(bank, bands=(Band(*points),))
    ramp, cycle = (points, None) if shape == "ramp" else (None, points)
    bank = replace(bank, ramp=ramp, cycle=cycle, by=measure.name)
    return replace(bank, bands=(bank.band_around(min(points), max(points)),))


def _conditions(where: object, rules: Rules) -> tuple[Condition, ...]:
    if not isinstance(where, Mapping) or not where:
        raise InputError(f"give a table such as {{ par = [0, 12] }}, not {shown(where)}")
    if "tier" in where and "difficulty" in where:
        raise InputError("`tier` is a range of `difficulty`: give only one of them")
    return tuple(
        _tier(value, rules) if column == "tier" else _condition(str(column), value, rules)
        for column, value in where.items()
    )


def _condition(column: str, value: object, rules: Rules) -> Condition:
    measure = measure_named(column, rules)
    least, greatest = measure.limits(rules.variant)
    ends = list(value) if isinstance(value, list | tuple) else [value, value]
    if len(ends) == 2 and ends[1] in (None, math.inf):
        ends[1] = greatest
    if len(ends) != 2 or not all(
        _is_number(end) or (measure.kind == "truth" and end in (0, 1)) for end in ends
    ):
        expected = "true or false" if measure.kind == "truth" else "a range [LOW, HIGH], or one number"
        raise InputError(f"`{column}` must be {expected}, not {shown(value)}")
    lowest, highest = map(_plain, ends)
    measure.check_range(lowest, highest, rules.variant)
    if lowest == highest and not isinstance(value, list | tuple):
        lowest, highest = measure.around(lowest)
    condition = Condition(column, max(lowest, least), min(highest, greatest))
    if column in _IN_EVERY_BANK and not condition.holds(_IN_EVERY_BANK):
        raise InputError(
            f"`{column}` cannot be {shown(value)}: every deal of a bank can be won without a pass"
        )
    return condition


def _tier(value: object, rules: Rules) -> Condition:
    ranges = model_for(rules).tier_ranges()
    if not isinstance(value, str) or value not in ranges:
        raise InputError(f"{shown(value)} is not a `tier` of a bank: {suggestion(str(value), ranges)}")
    return Condition("difficulty", *ranges[value])


def _spread(value: object, rules: Rules) -> tuple[Band, ...]:
    parts = value if isinstance(value, list | tuple) else ()
    if len(parts) < 2 or not all(isinstance(part, list | tuple) and len(part) == 3 for part in parts):
        example = "[[0, 40, 0.3], [40, 80, 0.7]]"
        raise InputError(
            f"must be ranges of difficulty with their shares, such as {example}, not {shown(value)}"
        )
    bands = tuple(Band(*_numbers(part, MEASURES["difficulty"], rules)) for part in parts)
    if any(low > high for low, high in pairwise(end for band in bands for end in band[:2])):
        raise InputError("must have its ranges in rising order, with no overlap")
    if not math.isclose(total := sum(band.share for band in bands), 1):
        raise InputError(f"must have shares that add up to 1, not {total:g}")
    return bands


def _name(value: object) -> str:
    if not isinstance(value, str) or not 1 <= len(value) <= _LONGEST_NAME:
        raise InputError(f"must be text of 1 to {_LONGEST_NAME} characters, not {shown(value)}")
    if not value.isprintable() or _UNSAFE_NAME.search(value):
        raise InputError("becomes a file's name, and some systems refuse this one: use letters, digits and -")
    return unicodedata.normalize("NFC", value)


def _numbers(value: object, measure: Measure, rules: Rules) -> tuple[float, ...]:
    if not isinstance(value, list | tuple) or not value:
        kind = (
            "difficulties, such as [10, 40]"
            if measure.name == "difficulty"
            else f"values of `{measure.name}`"
        )
        raise InputError(f"must be a list of {kind}, not {shown(value)}")
    least, greatest = (1, 1e100) if measure.name == "solutions" else measure.limits(rules.variant)
    for point in value:
        if not _is_number(point) or not least <= point <= greatest:
            raise InputError(f"must hold numbers from {least} to {greatest}, not {shown(point)}")
    return tuple(map(_plain, value))


def _is_number(value: object) -> bool:
    if isinstance(value, Integral):
        return not isinstance(value, bool) and int(value).bit_length() < 1000  # It must fit a float.
    return isinstance(value, Real) and not math.isnan(value)


def _plain(number: Any) -> float:
    """NumPy's numbers are not JSON."""
    return int(number) if isinstance(number, Integral) else float(number)
