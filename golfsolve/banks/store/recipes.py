"""A recipe: how a set of banks was made. Every file of the set holds the same one."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from golfsolve.banks.plan.conditions import GAMES
from golfsolve.banks.plan.plans import Plan, default_plan, is_sampled
from golfsolve.banks.plan.tables import plan_of
from golfsolve.errors import InputError
from golfsolve.formats.notation.seeds import format_seed_ranges, parse_seed_ranges
from golfsolve.game.players import PLAYTEST_VERSION
from golfsolve.game.rules import Rules

PLAYTEST = {"version": PLAYTEST_VERSION, "games": GAMES}
"""What is behind the sampled figures of new entries."""


@dataclass(frozen=True, slots=True)
class Round:
    """One scan for deals: the build, or an extension that added `by` to each bank."""

    by: int
    seeds: list[range]
    """The seeds offered. Empty for an input."""
    scanned: int
    excluded: object
    tuned: str | None = None
    """If the deals were tuned: the dealer of those that they came from."""

    @classmethod
    def from_json(cls, members: Mapping[str, object], by: int = 0) -> Self:
        """The round that part of a recipe spells."""
        seeds, tuned = members.get("seeds"), members.get("tuned_from")
        if not isinstance(seeds, str | None) or not isinstance(tuned, str | None):
            key = "tuned_from" if isinstance(seeds, str | None) else "seeds"
            raise InputError(f"its recipe's `{key}` must be text or null")
        ranges = parse_seed_ranges([seeds]) if seeds else []
        return cls(by, ranges, _count(members, "scanned") if ranges else 0, members.get("excluded"), tuned)

    def to_json(self) -> dict[str, object]:
        """Its members in a recipe."""
        by = {"by": self.by} if self.by else {}
        seeds = format_seed_ranges(self.seeds) or None
        tuned = {"tuned_from": self.tuned} if self.tuned else {}
        return {**by, "seeds": seeds, "scanned": self.scanned, "excluded": self.excluded, **tuned}

    def split_seeds(self) -> tuple[list[range], list[range]]:
        """The seeds that it scanned, and those that it did not reach."""
        done, rest, left = [], [], self.scanned
        for seeds in self.seeds:
            done.append(seeds[:left])
            rest.append(seeds[left:])
            left = max(left - (seeds.stop - seeds.start), 0)
        return list(filter(None, done)), list(filter(None, rest))

    def with_seed(self, seed: int) -> Self:
        """The round as if it had scanned one more seed, so that an entry of it may have that seed."""
        done, rest = self.split_seeds()
        if not self.seeds or any(seed in seeds for seeds in done):
            return self
        halves = (
            (range(each.start, min(each.stop, seed)), range(max(each.start, seed + 1), each.stop))
            for each in rest
        )
        rest = [half for pair in halves for half in pair if half]
        return replace(self, seeds=[*done, range(seed, seed + 1), *rest], scanned=self.scanned + 1)


class Replacement(NamedTuple):
    """A deal that `bank replace` took out of entry `number`, counted from 1."""

    bank: str
    number: int
    cards: str


@dataclass(frozen=True, slots=True)
class Recipe:
    """A recipe as its file spells it, and the parts of it that golfsolve acts on."""

    members: Mapping[str, Any]
    plan: Plan | None
    """None for the default plan."""
    size: int | None
    """How many deals each bank of the default plan holds now."""
    rounds: tuple[Round, ...]
    replaced: tuple[Replacement, ...]

    @classmethod
    def from_json(cls, members: object, rules: Rules) -> Self:
        """Raises InputError if the recipe is malformed."""
        if not isinstance(members, dict):
            raise InputError("a bank needs a `recipe` object")
        plan = None
        if "plan" in members:
            plan = plan_of(members.get("full_plan", members["plan"]), "its recipe's plan", rules)
        extensions = (Round.from_json(each, _count(each, "by")) for each in _objects(members, "extensions"))
        replaced = (
            Replacement(str(each.get("bank")), _count(each, "number"), str(each.get("cards")))
            for each in _objects(members, "replaced")
        )
        size = _count(members, "size") if "size" in members else None
        return cls(members, plan, size, (Round.from_json(members), *extensions), tuple(replaced))

    @property
    def added(self) -> int:
        """How many deals the extensions have added to each bank."""
        return sum(extension.by for extension in self.rounds)

    @property
    def has_other_players(self) -> bool:
        """Whether its sampled figures come from other simulated players than this release's."""
        return bool(self.members.get("playtest", PLAYTEST) != PLAYTEST)

    def extended(self, extension: Round) -> dict[str, object]:
        """The members after one more extension."""
        size = {} if self.size is None else {"size": self.size + extension.by}
        return {
            **self.members,
            **size,
            "extensions": [*self.members.get("extensions", []), extension.to_json()],
        }

    def with_replacements(self, rounds: list[Round], removed: Iterable[Replacement]) -> dict[str, object]:
        """The members after a `bank replace`, which leaves the scans as `rounds`."""
        build, *extensions = (
            members if new == old else {**members, **new.to_json()}
            for members, old, new in zip(
                (self.members, *self.members.get("extensions", [])), self.rounds, rounds, strict=True
            )
        )
        replaced = [each._asdict() for each in (*self.replaced, *removed)]
        return {**build, **({"extensions": extensions} if extensions else {}), "replaced": replaced}


def plan_members(plan: Plan) -> dict[str, object]:
    """What a recipe says of its plan. Earlier releases refuse a `plan` with keys that they do not know."""
    if plan == default_plan(plan[0].size):
        return {"size": plan[0].size}
    outline, tables = [bank.outline().table() for bank in plan], [bank.table() for bank in plan]
    full = {} if tables == outline else {"full_plan": tables}
    return {"plan": outline, **full, **({"playtest": PLAYTEST} if is_sampled(plan) else {})}


def digest(texts: Iterable[str]) -> str:
    """The hash that a recipe records of some card strings."""
    return hashlib.sha256("".join(texts).encode()).hexdigest()


def _objects(members: Mapping[str, object], key: str) -> list[dict[str, object]]:
    value = members.get(key, [])
    if not isinstance(value, list) or not all(isinstance(each, dict) for each in value):
        raise InputError(f"its recipe's `{key}` must be an array of objects")
    return value


def _count(members: Mapping[str, object], key: str) -> int:
    value = members.get(key)
    if type(value) is not int or value < 1:
        raise InputError(f"its recipe's `{key}` must be a whole number of 1 or more")
    return value
