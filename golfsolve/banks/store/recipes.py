"""A recipe: how a set of banks was made. Every file of the set holds the same one."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Self

from golfsolve.banks.plan.plans import Plan, plan_of
from golfsolve.errors import InputError
from golfsolve.formats.notation.seeds import format_seed_ranges, parse_seed_ranges


@dataclass(frozen=True, slots=True)
class Round:
    """One scan for deals: the build, or an extension that added `by` to each bank."""

    by: int
    seeds: list[range]
    """The seeds offered. Empty for an input."""
    scanned: int
    excluded: object

    @classmethod
    def from_json(cls, members: Mapping[str, object], by: int = 0) -> Self:
        """The round that part of a recipe spells."""
        seeds = members.get("seeds")
        if not isinstance(seeds, str | None):
            raise InputError("its recipe's `seeds` must be text or null")
        ranges = parse_seed_ranges([seeds]) if seeds else []
        return cls(by, ranges, _count(members, "scanned") if ranges else 0, members.get("excluded"))

    def to_json(self) -> dict[str, object]:
        """Its members in a recipe."""
        by = {"by": self.by} if self.by else {}
        seeds = format_seed_ranges(self.seeds) or None
        return {**by, "seeds": seeds, "scanned": self.scanned, "excluded": self.excluded}

    def split_seeds(self) -> tuple[list[range], list[range]]:
        """The seeds that it scanned, and those that it did not reach."""
        done, rest, left = [], [], self.scanned
        for seeds in self.seeds:
            done.append(seeds[:left])
            rest.append(seeds[left:])
            left = max(left - (seeds.stop - seeds.start), 0)
        return list(filter(None, done)), list(filter(None, rest))


@dataclass(frozen=True, slots=True)
class Recipe:
    """A recipe as its file spells it, and the parts of it that golfsolve acts on."""

    members: Mapping[str, object]
    plan: Plan | None
    """None for the default plan."""
    size: int | None
    """How many deals each bank of the default plan holds now."""
    rounds: tuple[Round, ...]

    @classmethod
    def from_json(cls, members: object) -> Self:
        """Raises InputError if the recipe is malformed."""
        if not isinstance(members, dict):
            raise InputError("a bank needs a `recipe` object")
        extensions = members.get("extensions", [])
        if not isinstance(extensions, list) or not all(isinstance(each, dict) for each in extensions):
            raise InputError("its recipe's `extensions` must be an array of objects")
        return cls(
            members,
            plan_of(members["plan"], "its recipe's plan") if "plan" in members else None,
            _count(members, "size") if "size" in members else None,
            (Round.from_json(members), *(Round.from_json(each, _count(each, "by")) for each in extensions)),
        )

    @property
    def added(self) -> int:
        """How many deals the extensions have added to each bank."""
        return sum(extension.by for extension in self.rounds)

    def extended(self, extension: Round) -> dict[str, object]:
        """The members after one more extension."""
        earlier = self.members.get("extensions", [])
        assert isinstance(earlier, list)
        size = {} if self.size is None else {"size": self.size + extension.by}
        return {**self.members, **size, "extensions": [*earlier, extension.to_json()]}


def digest(texts: Iterable[str]) -> str:
    """The hash that a recipe records of some card strings."""
    return hashlib.sha256("".join(texts).encode()).hexdigest()


def _count(members: Mapping[str, object], key: str) -> int:
    value = members.get(key)
    if type(value) is not int or value < 1:
        raise InputError(f"its recipe's `{key}` must be a whole number of 1 or more")
    return value
