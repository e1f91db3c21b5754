"""A plan: the banks of a set, and what each should hold. The four usual banks are the default plan."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Integral, Real
from typing import TypeAlias

from golfsolve.errors import InputError
from golfsolve.formats.text.input import open_input
from golfsolve.formats.text.limits import MAX_JSON_LENGTH
from golfsolve.messages import error_at, quoted
from golfsolve.rating.model import CLASSIC_MODEL, Band

BANK_NAMES = ("winnable", "easy", "medium", "hard")
PLAYERS = ("expert", "perfect")
TOLERANCE = 3
"""How far from its target an entry of a ramp or a cycle may lie."""

LARGEST_BANK = MAX_JSON_LENGTH // 320  # Of the longest entries, a file with more could not be read back.

_SHAPES = ("difficulty", "ramp", "cycle")
_KEYS = ("name", "size", *_SHAPES, "won_by")
_LONGEST_NAME = 60
# What some system refuses in a file's name, or takes for a device or a hidden file.
_UNSAFE_NAME = re.compile(r'[/\\:*?"<>|]|^[. ]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)', re.IGNORECASE)
_BANK_HEADING = re.compile(r"\s*\[\[\s*bank\s*\]\]")


@dataclass(frozen=True, slots=True)
class BankPlan:
    """One bank, as first built. Without a `ramp` or a `cycle`, it takes any deals in its `bands`."""

    name: str
    size: int
    bands: tuple[Band, ...]
    ramp: tuple[float, ...] | None = None
    cycle: tuple[float, ...] | None = None
    won_by: str | None = None

    def target(self, index: int) -> float | None:
        """The difficulty that entry `index`, counted from 0, lies near. Past its end, a ramp stays level."""
        if self.ramp:
            first, last = self.ramp
            return last if index >= self.size else first + (last - first) * index / max(self.size - 1, 1)
        return self.cycle[index % len(self.cycle)] if self.cycle else None

    def shape(self) -> dict[str, object]:
        """What the bank's file says that it holds."""
        targets = {"ramp": self.ramp and list(self.ramp), "cycle": self.cycle and list(self.cycle)}
        return {"bands": [band._asdict() for band in self.bands], **targets, "won_by": self.won_by}

    def table(self) -> dict[str, object]:
        """The table that spells it in a plan."""
        in_range = None if self.ramp or self.cycle else list(self.bands[0][:2])
        stated = {"name": self.name, "size": self.size, "difficulty": in_range, **self.shape()}
        return {key: stated[key] for key in _KEYS if stated[key] is not None}


Plan: TypeAlias = tuple[BankPlan, ...]


def default_plan(size: int) -> Plan:
    """Winnable, Easy, Medium and Hard."""
    return tuple(BankPlan(name, size, CLASSIC_MODEL.bank_bands[name]) for name in BANK_NAMES)


def is_near(difficulty: float, target: float) -> bool:
    """Whether a deal may stand for a target. The margin keeps it so however a reader rounds the target."""
    return abs(difficulty - target) < TOLERANCE - 1e-6


def band_around(lowest: float, highest: float) -> Band:
    """The difficulties that may stand for the targets from `lowest` to `highest`."""
    return Band(max(round(lowest - TOLERANCE, 6), 0), min(round(highest + TOLERANCE, 6), 100))


def read_plan(path: str | os.PathLike[str]) -> Plan:
    """The plan in a TOML file. Every error starts with its place."""
    with open_input(path) as source:
        first, text = source.read_rest()
    lines = [""] * (first - 1) + re.split(r"\r\n|\r|\n", text)
    try:
        document = tomllib.loads("\n".join(lines))
    except (ValueError, RecursionError) as error:
        raise error_at(source.name, f"a plan must be valid TOML: {error}") from None
    headings = [number for number, line in enumerate(lines, start=1) if _BANK_HEADING.match(line)]

    def line_of(key: str, start: int, stop: int) -> int | None:
        pattern = re.compile(rf"""[\s\["']*{re.escape(key)}["']?\s*[=.\]]""")
        return next((number for number in range(start, stop) if pattern.match(lines[number - 1])), None)

    def place_of(index: int, key: str) -> str:
        if index >= len(headings):
            return source.name
        start, stop = [*headings, len(lines) + 1][index : index + 2]
        return source.place(line_of(key, start + 1, stop) or start)

    for key, value in document.items():
        if key != "bank" or isinstance(value, dict):
            cause = "with two brackets" if key == "bank" else f"and {quoted(key)} stands outside them"
            place = source.place(line_of(key, 1, len(lines) + 1) or first)
            raise error_at(place, f"a plan is made of tables that start with [[bank]], {cause}")
    return plan_of(document.get("bank"), source.name, place_of)


def plan_of(tables: object, source: str, place_of: Callable[[int, str], str] | None = None) -> Plan:
    """The plan that a list of tables spells. `place_of` finds a key of the table with a given index."""
    if not isinstance(tables, Sequence) or isinstance(tables, str | bytes) or not tables:
        raise error_at(source, "a plan needs one or more banks")
    banks: dict[str, BankPlan] = {}
    for index, table in enumerate(tables):
        try:
            bank = _bank_plan(table)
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
def _reading(key: str, table: Mapping[object, object]) -> Iterator[object]:
    if key not in table:
        raise _KeyedError(key, f"it needs a `{key}`")
    try:
        yield table[key]
    except InputError as error:
        raise _KeyedError(key, f"`{key}` {error}") from None


def _bank_plan(table: object) -> BankPlan:
    if not isinstance(table, Mapping):
        raise _KeyedError("", "a bank must be a table with a `name` and a `size`")
    for key in map(str, table):
        if key not in _KEYS:
            raise _KeyedError(key, f"{quoted(key)} is not a key of a bank: use {', '.join(_KEYS)}")
    with _reading("name", table) as value:
        name = _name(value)
    with _reading("size", table) as value:
        if not isinstance(value, Integral) or isinstance(value, bool) or not 1 <= int(value) <= LARGEST_BANK:
            raise InputError(f"must be a whole number from 1 to {LARGEST_BANK:,}, not {_shown(value)}")
        size = int(value)
    won_by = table.get("won_by")
    if won_by is not None and (not isinstance(won_by, str) or won_by not in PLAYERS):
        raise _KeyedError(
            "won_by", f"`won_by` must be {' or '.join(map(repr, PLAYERS))}, not {_shown(won_by)}"
        )
    shapes = [key for key in table if key in _SHAPES]
    if len(shapes) != 1:
        cause = "it needs one of `difficulty`, `ramp` and `cycle`" + (", and only one" if shapes else "")
        raise _KeyedError(shapes[-1] if shapes else "", cause)
    with _reading(shape := shapes[0], table) as value:
        points = _difficulties(value) if shape == "cycle" else _rising_pair(value)
    if shape == "difficulty":
        return BankPlan(name, size, (Band(*points),), won_by=won_by)
    ramp, cycle = (points, None) if shape == "ramp" else (None, points)
    return BankPlan(name, size, (band_around(min(points), max(points)),), ramp, cycle, won_by)


def _name(value: object) -> str:
    if not isinstance(value, str) or not 1 <= len(value) <= _LONGEST_NAME:
        raise InputError(f"must be text of 1 to {_LONGEST_NAME} characters, not {_shown(value)}")
    if not value.isprintable() or _UNSAFE_NAME.search(value):
        raise InputError("becomes a file's name, and some systems refuse this one: use letters, digits and -")
    return unicodedata.normalize("NFC", value)


def _difficulties(value: object) -> tuple[float, ...]:
    if not isinstance(value, list | tuple) or not value:
        raise InputError(f"must be a list of difficulties, such as [10, 40], not {_shown(value)}")
    for point in value:
        if not isinstance(point, Real) or isinstance(point, bool) or point < 0 or not point <= 100:
            raise InputError(f"must hold numbers from 0 to 100, not {_shown(point)}")
    return tuple(int(point) if isinstance(point, Integral) else float(point) for point in value)


def _rising_pair(value: object) -> tuple[float, ...]:
    points = _difficulties(value)
    if len(points) != 2 or points[0] > points[1]:
        raise InputError(f"must be two numbers, the lower one first, not {_shown(value)}")
    return points


def _shown(value: object) -> str:
    return quoted(value) if isinstance(value, str) else quoted(str(value))[1:-1]
