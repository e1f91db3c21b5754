"""One entry of a bank, to and from JSON."""

from dataclasses import dataclass
from typing import Self

from golfsolve.errors import InputError
from golfsolve.formats.notation.seeds import parse_seed
from golfsolve.game.deal import Deal
from golfsolve.game.position import MOVES

_LARGEST_JAVASCRIPT_INTEGER = 2**53 - 1


@dataclass(frozen=True, slots=True)
class BankDeal:
    """One entry of a bank. A deal that no seed gives has an `id` instead."""

    seed: int | None
    cards: str
    solution: str
    difficulty: float
    id: str | None = None
    par: int | None = None
    """None in the banks of the first release."""
    player_moves: str | None = None
    """In a bank with a `won_by`: that player's game."""

    @classmethod
    def from_json(cls, entry: object) -> Self:
        """The entry that a JSON value spells. Raises InputError if it is malformed."""
        if not isinstance(entry, dict):
            raise InputError("it is not an object")
        if missing := [name for name in ("seed", "cards", "solution", "difficulty") if name not in entry]:
            raise InputError(f"it has no `{missing[0]}`")
        for key in ("solution", "player_moves"):
            if not isinstance(moves := entry.get(key, ""), str) or moves.strip(MOVES):
                raise InputError(f"its `{key}` is not a move string")
        if type(difficulty := entry["difficulty"]) not in (int, float) or not 0 <= difficulty <= 100:
            raise InputError("its `difficulty` is not a number from 0 to 100")
        if type(entry.get("par", 0)) is not int:
            raise InputError("its `par` is not a whole number")
        seed, name = entry["seed"], entry.get("id")
        return cls(
            None if seed is None else parse_seed(str(seed)),
            Deal(entry["cards"]).cards,
            entry["solution"],
            difficulty,
            None if name is None else str(name),
            entry.get("par"),
            entry.get("player_moves"),
        )

    def to_json(self) -> dict[str, object]:
        """The entry's members, in the order of the file."""
        members = {
            "id": self.id,
            "cards": self.cards,
            "solution": self.solution,
            "difficulty": self.difficulty,
            "par": self.par,
            "player_moves": self.player_moves,
        }
        return {"seed": json_seed(self.seed)} | {
            key: value for key, value in members.items() if value is not None
        }


def json_seed(seed: int | None) -> int | str | None:
    """A seed for a JSON file: a string if JavaScript would round it."""
    return str(seed) if seed is not None and abs(seed) > _LARGEST_JAVASCRIPT_INTEGER else seed
