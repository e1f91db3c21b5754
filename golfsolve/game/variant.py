"""A variant: the layout and the cards of one game of the Golf family, and how its moves are spelled."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, pairwise
from typing import Any, Self

from golfsolve.errors import InputError
from golfsolve.game.cards import DECK, JOKER
from golfsolve.game.tableau import Point, points_of
from golfsolve.game.variant_keys import LARGEST_STOCK, VARIANT_KEYS, VariantError, checked
from golfsolve.messages import counted, quoted, suggestion

DRAW = "D"

_CLASSIC_COLUMNS = (5,) * 7
_MOST_NUMBERED_COLUMNS = 9
_SPACED_MOVE = re.compile(r"[0-9]+|\S")


@dataclass(frozen=True, kw_only=True, repr=False)
class Variant:
    """The keys of a variant file. With none, it is classic Golf.

    Two variants are equal if they are the same game, whatever their names, coordinates and default rules.
    """

    name: str = field(default="", compare=False)
    columns: tuple[int, ...] | None = None
    covered_by: tuple[tuple[int, ...], ...] | None = None
    coordinates: tuple[Point, ...] | None = field(default=None, compare=False)
    face_down: bool = False
    decks: int = 1
    jokers: int = 0
    stock: int | None = field(default=None, compare=False)
    start: str = "dealt"
    starter: str | None = None
    ranks: str = field(default="standard", compare=False)
    draw: str = field(default="any", compare=False)
    stock_size: int = field(init=False)
    """`stock`, or else the rest of the deck."""

    def __post_init__(self) -> None:
        for key in VARIANT_KEYS:
            if (value := getattr(self, key)) is not None or getattr(Variant, key) is not None:
                object.__setattr__(self, key, checked(key, value))
        if self.columns and self.covered_by:
            raise VariantError("give the layout once: as `columns`, or as `covered_by`", "covered_by")
        if not self.columns and not self.covered_by:
            object.__setattr__(self, "columns", _CLASSIC_COLUMNS)
        if self.starter and not self.has_starter:
            raise VariantError('a game with `start = "free"` has no `starter`', "starter")
        if self.coordinates is not None and len(self.coordinates) != self.tableau_size:
            cause = f"{counted(len(self.coordinates), 'point')} for {counted(self.tableau_size, 'card')}"
            raise VariantError(f"`coordinates` has {cause}", "coordinates")
        object.__setattr__(self, "stock_size", self._checked_stock_size())

    def __str__(self) -> str:
        return self.name or ("golf" if self.is_classic else "unnamed")

    def __repr__(self) -> str:
        return f"Variant({', '.join(f'{key}={value!r}' for key, value in self.to_record().items())})"

    @classmethod
    def from_record(cls, record: Mapping[str, Any] | str) -> Self:
        """The variant with these keys. A cell of a table holds them as JSON text."""
        try:
            keys = json.loads(record) if isinstance(record, str) else record
        except (ValueError, RecursionError):
            keys = None
        if not isinstance(keys, Mapping):
            raise VariantError(f"a variant must be an object with its keys, not {quoted(str(record))}")
        for key in map(str, keys):
            if key not in VARIANT_KEYS:
                raise VariantError(
                    f"{quoted(key)} is not a key of a variant: {suggestion(key, VARIANT_KEYS)}", key
                )
        return cls(**keys)

    def to_record(self) -> dict[str, Any]:
        """The whole game as JSON values, without the keys at their defaults. `Rules` adds ranks and draw."""
        stated = {key: getattr(self, key) for key in VARIANT_KEYS if key not in ("ranks", "draw")}
        stated["stock"] = self.stock_size
        record = {key: value for key, value in stated.items() if value != getattr(Variant, key)}
        return dict(json.loads(json.dumps(record)))

    @cached_property
    def as_cell(self) -> str:
        """The record as one cell of a table."""
        return json.dumps(self.to_record(), separators=(",", ":"))

    @cached_property
    def is_classic(self) -> bool:
        """Whether it is classic Golf."""
        return self == CLASSIC

    def require_classic(self, feature: str, instead: str) -> None:
        """Raise InputError for a `feature` that only classic Golf has, and say what works `instead`."""
        if not self.is_classic:
            raise InputError(f"{feature} is for classic Golf only. For the variant {self}, use {instead}")

    @cached_property
    def tableau_size(self) -> int:
        """How many cards must be played to win."""
        return self.piles[-1].stop

    @property
    def has_starter(self) -> bool:
        """Whether a card lies on the foundation before the first move."""
        return self.start == "dealt"

    @cached_property
    def stock_start(self) -> int:
        """The place of the first stock card in a card string, counted from 0."""
        return self.tableau_size + self.has_starter

    @cached_property
    def card_count(self) -> int:
        """How many cards a card string has."""
        return self.stock_start + self.stock_size

    @cached_property
    def deck(self) -> tuple[str, ...]:
        """Every card of the decks, dealt or not, by rank."""
        return (*(card for card in DECK for _ in range(self.decks)), *[JOKER] * self.jokers)

    @cached_property
    def piles(self) -> tuple[range, ...]:
        """The places of each column, from buried to exposed. With `covered_by`, each card is a pile."""
        heights = self.columns or [1] * len(self.covered_by or ())
        return tuple(range(*ends) for ends in pairwise(accumulate(heights, initial=0)))

    @cached_property
    def pile_at(self) -> tuple[int, ...]:
        """For each place of the tableau, the index of its pile."""
        return tuple(index for index, pile in enumerate(self.piles) for _ in pile)

    @cached_property
    def covers(self) -> tuple[tuple[int, ...], ...]:
        """For each place of the tableau, the places that lie directly on it. All count from 0."""
        if self.covered_by:
            return tuple(tuple(cover - 1 for cover in covers) for covers in self.covered_by)
        return tuple((place + 1,) if place + 1 in pile else () for pile in self.piles for place in pile)

    @cached_property
    def cover_masks(self) -> tuple[int, ...]:
        """`covers`, with each set of places as a mask."""
        return tuple(sum(1 << cover for cover in covers) for covers in self.covers)

    @cached_property
    def points(self) -> tuple[Point, ...]:
        """Where to draw each card of the tableau: its `coordinates`, or else a point that suits the shape."""
        return self.coordinates or points_of(self.covers)

    @cached_property
    def moves_by_place(self) -> bool:
        """Whether a play is spelled as its card's place, with spaces between moves, and not as a column."""
        return not self.columns or len(self.columns) > _MOST_NUMBERED_COLUMNS

    def move_at(self, place: int) -> str:
        """The move that plays the card at a place of the tableau."""
        return str((place if self.moves_by_place else self.pile_at[place]) + 1)

    def join_moves(self, moves: Iterable[str]) -> str:
        """The move string of some moves."""
        return (" " if self.moves_by_place else "").join(moves)

    def split_moves(self, text: str) -> list[str]:
        """The moves of a move string. A typed one may have spaces, commas and a lower-case `d`."""
        if not isinstance(text, str):
            raise InputError(f'the moves must be text, such as "3D2", not {type(text).__name__}')
        text = text.replace(",", " ").replace("d", DRAW)
        moves = _SPACED_MOVE.findall(text) if self.moves_by_place else list("".join(text.split()))
        for number, move in enumerate(moves, start=1):
            if move not in self._moves:
                plays = f"1-{len(self._moves) - 1} for a " + (
                    "card's place" if self.moves_by_place else "column"
                )
                raise InputError(f"move {number}, {quoted(move)}, is not a move: use {plays} and D to draw")
        return moves

    def plays_in(self, moves: str) -> int:
        """How many cards of the tableau a move string plays."""
        return len(moves.split() if self.moves_by_place else moves) - moves.count(DRAW)

    @cached_property
    def _moves(self) -> frozenset[str]:
        return frozenset((DRAW, *map(self.move_at, range(self.tableau_size))))

    def _checked_stock_size(self) -> int:
        rest = len(self.deck) - self.stock_start
        if rest < (self.stock or 0):
            needed = self.stock_start + (self.stock or 0)
            starter = ", a starter" * self.has_starter
            parts = f"{self.tableau_size} in the tableau{starter} and {self.stock or 0} in the stock"
            cause = f"the game needs {needed} cards ({parts}), and the decks hold {len(self.deck)}"
            key = "stock" if rest >= 0 else "columns" if self.columns else "covered_by"
            raise VariantError(f"{cause}: use fewer, or raise `decks`", key)
        if self.stock is None and rest > LARGEST_STOCK:
            cause = f"{rest} cards are left for the stock, and it may have at most {LARGEST_STOCK}"
            raise VariantError(f"{cause}: set `stock`", "decks")
        return rest if self.stock is None else self.stock


CLASSIC = Variant()
